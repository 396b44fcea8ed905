//! Reports as rows: for `export audits`, and for the sheet of a list of sites.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use serde_json::{Value, json};
use strum::VariantArray;

use super::sink::{Format, Sink};
use super::{Filter, columns, csv};
use crate::json::object;
use model::clock::rfc3339;
use model::report::Severity;
use model::{Pairs, Report, Site, lookup};
use sandbox::Sandbox;
use store::{OPERATOR, Store};

const TOP_FINDINGS: usize = 3;
/// The fixed columns of a sheet. The columns of the input list follow them.
pub const SHEET_COLUMNS: [&str; 14] = [
    "site", "score", "found", "customers", "critical", "high", "medium", "low", "top_findings", "outcome", "reason",
    "checked_at", "report", "platform",
];

pub fn row(site: &str, report: &Report) -> Value {
    let (findings, scores) = (&report.judgement.findings, object(&report.judgement.scores));
    let faults =
        findings.iter().filter(|finding| report.judgement.score.is_none() || finding.severity != Severity::Info);
    let mut row = json!({
        "site": site,
        "score": report.judgement.score,
        "found": scores.get("found"),
        "customers": scores.get("customers"),
        "top_findings": faults.take(TOP_FINDINGS).map(|finding| &finding.id).collect::<Vec<_>>(),
        "outcome": report.ending.outcome,
        "reason": report.ending.reason,
        "checked_at": rfc3339(report.checked_at),
        "platform": report.judgement.platform,
    });
    for &severity in Severity::VARIANTS.iter().filter(|severity| **severity != Severity::Info) {
        row[severity.to_string()] = json!(findings.iter().filter(|finding| finding.severity == severity).count());
    }
    row
}

/// A CSV file of rows, each with its cells from the input list. A list header that clashes with ours gets " (list)".
pub fn sheet(rows: &[(Value, Pairs)]) -> Result<Vec<u8>> {
    let mut own_names = Vec::<&str>::new();
    for (name, _) in rows.iter().flat_map(|(_, cells)| cells) {
        own_names.extend((!own_names.contains(&name.as_str())).then_some(name.as_str()));
    }
    let marked = own_names
        .iter()
        .map(|name| if SHEET_COLUMNS.contains(name) { json!(format!("{name} (list)")) } else { json!(name) });
    let header = SHEET_COLUMNS.iter().map(|name| json!(name)).chain(marked).collect();
    let cells = |(row, own): &(Value, Pairs)| {
        SHEET_COLUMNS
            .iter()
            .map(|name| row[name].clone())
            .chain(own_names.iter().map(|name| json!(lookup(own, name))))
            .collect()
    };
    csv::in_memory([header].into_iter().chain(rows.iter().map(cells)))
}

/// Writes every account's reports, without the checks that the operator ignores or the account hides.
pub async fn write(
    store: &Store,
    sandbox: &Arc<Sandbox>,
    ignored: &[String],
    filter: &Filter,
    format: Format,
    out: Option<&Path>,
) -> Result<()> {
    let (mut sink, mut last_id) = (Sink::new(format, columns::AUDITS, out)?, String::new());
    loop {
        let reports = store.reports.after(&last_id).await?;
        let Some((id, ..)) = reports.last() else { return sink.finish() };
        last_id = id.clone();
        for (_, account, address, mut report) in reports {
            let site: Site = address.parse()?;
            let is_wanted = filter.shops.is_empty() || filter.shops.iter().any(|it| it.shop_name() == site.shop_name());
            if is_wanted && filter.takes_period(report.checked_at, report.checked_at) {
                let hidden = store.clients.get(&account, &site).await?.map(|client| client.hidden).unwrap_or_default();
                sandbox.hide_checks(&mut report, &[ignored, &hidden].concat())?;
                let mut row = row(&site.name(), &report);
                row["account"] = json!((account != OPERATOR).then_some(account));
                sink.write(row)?;
            }
        }
    }
}
