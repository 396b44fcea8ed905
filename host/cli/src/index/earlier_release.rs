//! Converts the index of a folder that has only its `index.csv`, as release 0.1 wrote it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};

use super::Check;
use files::site_list::{MAX_BYTES, Table};
use model::firm::Standing;
use model::report::{Finding, Judgement, Severity};
use model::{Pairs, Site};

/// The checks in the file, by the site's name without `www`. Of a name and its twin, the later check is kept.
pub fn checks(file: &Path) -> Result<BTreeMap<String, Check>> {
    let tables = Table::read_all(files::read(file, MAX_BYTES)?).with_context(|| file.display().to_string())?;
    let mut rows = tables.iter().flat_map(|(_, table)| table.rows());
    let header = rows.next().map(|row| row.cells).unwrap_or_default();
    let mut checks: Vec<_> =
        rows.filter_map(|row| check_of(&header.iter().cloned().zip(row.cells).collect())).collect();
    checks.sort_by_key(|check| check.standing.checked_at);
    Ok(checks.into_iter().map(|check| (check.site.shop_name(), check)).collect())
}

fn check_of(row: &Pairs) -> Option<Check> {
    let cell = |name: &str| model::lookup(row, name).filter(|cell| !cell.is_empty());
    let score = |name: &str| cell(name)?.parse::<u8>().ok();
    let counts = Standing::COUNTED.map(|severity| score(&severity.to_string()).map_or(0, usize::from));
    // Findings are listed from the most serious on, so the counts give each its severity.
    let severities = Standing::COUNTED.into_iter().zip(counts).flat_map(|(severity, count)| vec![severity; count]);
    let ids = cell("top_findings").into_iter().flat_map(|ids| ids.split(" | "));
    let finding = |(id, severity): (&str, Severity)| Finding::bare(id, severity, 0);
    let judgement = Judgement {
        score: score("score"),
        scores: ["found", "customers"].into_iter().filter_map(|name| Some((name.into(), score(name)?))).collect(),
        findings: ids.zip(severities.chain(std::iter::repeat(Severity::Info))).map(finding).collect(),
        platform: cell("platform").map(String::from),
        ..Judgement::default()
    };
    let standing = Standing {
        checked_at: cell("checked_at")?.parse::<jiff::Timestamp>().ok()?.as_millisecond(),
        outcome: cell("outcome")?.parse().ok()?,
        reason: cell("reason").map(String::from),
        judgement,
        counts,
    };
    Some(Check { site: cell("site")?.parse::<Site>().ok()?, standing, file: cell("report").map(String::from) })
}
