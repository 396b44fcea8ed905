//! The index of a folder of reports: `index.html` and `index.csv`. A later run adds to it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context as _, Result};
use serde_json::json;

use super::Context;
use export::audits::{self, SHEET_COLUMNS};
use export::write_whole;
use files::site_list::Table;
use model::report::Judgement;
use model::{Ending, Outcome, Pairs, Report, Site};
use sandbox::{Layout, REASON_CHARS, RankedReport, Style, TextKind};
use store::OPERATOR;

const SHEET: &str = "index.csv";
const MAX_SHEET_BYTES: usize = 256 << 20;

/// The index by site name: each site's report, and its cells from the input list.
#[derive(Default)]
pub struct Index(BTreeMap<String, (RankedReport, Pairs)>);

impl Index {
    /// Reads the sites in the folder's `index.csv`, each with its newest stored report. Forgotten sites are left out.
    pub async fn read(context: &Context, folder: &Path) -> Result<Self> {
        let (file, mut index, store) = (folder.join(SHEET), Self::default(), context.store().await?);
        if !file.exists() {
            return Ok(index);
        }
        let tables = Table::read(files::read(&file, MAX_SHEET_BYTES)?).with_context(|| file.display().to_string())?;
        let mut rows = tables.iter().flat_map(|(_, table)| table.rows());
        let header = rows.next().map(|row| row.cells).unwrap_or_default();
        anyhow::ensure!(
            header.iter().any(|name| name == "site"),
            "{} is no index of reports, and would be overwritten; name another folder",
            file.display()
        );
        for row in rows {
            let (ours, own): (Pairs, Pairs) =
                header.iter().cloned().zip(row.cells).partition(|(name, _)| SHEET_COLUMNS.contains(&name.as_str()));
            let cell = |name| model::lookup(&ours, name).filter(|cell| !cell.is_empty());
            let Some(site) = cell("site").and_then(|name| name.parse::<Site>().ok()) else { continue };
            if store.sites.ban_of(&site.domain()).await?.is_some_and(|block| block.outcome == Outcome::Forgotten) {
                continue;
            }
            // A check that never reached its site is not stored, so its report is rebuilt from the row in `index.csv`.
            let sandbox = context.sandbox()?;
            let reason =
                cell("reason").map(|text| sandbox.mask_one(TextKind::Prose, text, REASON_CHARS)).transpose()?;
            let unstored = || {
                let ending =
                    Ending::new(cell("outcome").and_then(|word| word.parse().ok()).unwrap_or_default(), reason);
                let checked_at = cell("checked_at")
                    .and_then(|time| time.parse::<jiff::Timestamp>().ok())
                    .map_or(0, |time| time.as_millisecond());
                let judgement =
                    Judgement { score: cell("score").and_then(|score| score.parse().ok()), ..Judgement::default() };
                Report { checked_at, ending, cached: true, certificate: None, judgement, module: String::new() }
            };
            let (stored, listed) = (store.reports.newest(OPERATOR, &site).await?, unstored());
            let mut report = stored.filter(|stored| stored.checked_at >= listed.checked_at).unwrap_or(listed);
            context.sandbox()?.hide_checks(&mut report, &context.config.audit.ignore)?;
            let own = own
                .into_iter()
                .map(|(name, text)| (name.strip_suffix(" (list)").map_or(name.clone(), String::from), text));
            index.add(&site, report, cell("report").map(String::from), own.collect());
        }
        Ok(index)
    }

    /// Keeps only what an index shows, since a list can be long. Cells that the new list lacks stay as they were.
    pub fn add(&mut self, site: &Site, mut report: Report, file: Option<String>, mut cells: Pairs) {
        let judgement = &mut report.judgement;
        (judgement.pages, judgement.checks) = (Vec::new(), Vec::new());
        judgement
            .findings
            .iter_mut()
            .skip(1)
            .for_each(|finding| (finding.pages, finding.evidence) = (Vec::new(), Vec::new()));
        for (name, text) in self.0.remove(&site.name()).into_iter().flat_map(|(_, cells)| cells) {
            cells.extend(model::lookup(&cells, &name).is_none().then_some((name, text)));
        }
        self.0.insert(site.name(), (RankedReport { site: site.name(), report, file }, cells));
    }

    /// Writes the index, unless it has fewer than two sites.
    pub fn write(self, context: &Context, folder: &Path, style: &Style) -> Result<()> {
        let mut lines: Vec<_> = self.0.into_values().collect();
        if lines.len() < 2 {
            return Ok(());
        }
        let rank = |score: u8| if style.layout == Layout::WorstFirst { u8::MAX - score } else { score };
        lines.sort_by_key(|(line, _)| std::cmp::Reverse(line.report.judgement.score.map(rank)));
        let (lines, cells): (Vec<_>, Vec<_>) = lines.into_iter().unzip();
        let row = |RankedReport { site, report, file }: &RankedReport| {
            let mut row = audits::row(site, report);
            row["report"] = json!(file);
            row
        };
        let page = folder.join("index.html");
        write_whole(&page, context.sandbox()?.render_index(&lines, style)?.as_bytes())?;
        write_whole(&folder.join(SHEET), &audits::sheet(&lines.iter().map(row).zip(cells).collect::<Vec<_>>())?)?;
        tracing::info!("The sites are ranked in {}, and in {SHEET} beside it.", page.display());
        Ok(())
    }
}
