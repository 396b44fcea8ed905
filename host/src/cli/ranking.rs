//! The sites of a list, by score: the best first, and those without a score last.

use std::path::Path;

use anyhow::Result;
use clap::ValueEnum;
use serde_json::json;

use crate::clock::rfc3339;
use crate::export::Columns;
use crate::export::Kind::{Text, Texts, Time, Whole};
use crate::export::sink::{Format, Sink};
use crate::json::object;
use crate::model::Audit;
use crate::model::report::Severity;
use crate::sandbox::RankedReport;

const TOP_FINDINGS: usize = 3;

#[rustfmt::skip]
const COLUMNS: &Columns = &[
    ("site", Text), ("score", Whole), ("found", Whole), ("customers", Whole), ("critical", Whole), ("high", Whole),
    ("medium", Whole), ("low", Whole), ("top_findings", Texts), ("outcome", Text), ("reason", Text),
    ("checked_at", Time), ("report", Text),
];

#[derive(Default)]
pub struct Ranking(Vec<RankedReport>);

impl Ranking {
    /// Keeps only what an index shows, since a list can be long.
    pub fn add(&mut self, Audit { site, mut report, .. }: Audit, file: Option<String>) {
        let judgement = &mut report.judgement;
        (judgement.pages, judgement.checks) = (Vec::new(), Vec::new());
        for finding in &mut judgement.findings {
            (finding.pages, finding.evidence) = (Vec::new(), Vec::new());
        }
        self.0.push(RankedReport { site: site.name(), report, file });
    }

    pub fn reports(&mut self) -> &[RankedReport] {
        self.0.sort_by_cached_key(|line| (std::cmp::Reverse(line.report.judgement.score), line.site.clone()));
        &self.0
    }

    pub fn write_csv(&mut self, file: &Path) -> Result<()> {
        let mut sink = Sink::new(Format::Csv, COLUMNS, Some(file))?;
        for RankedReport { site, report, file } in self.reports() {
            let (findings, scores) = (&report.judgement.findings, object(&report.judgement.scores));
            let mut row = json!({
                "site": site,
                "score": report.judgement.score,
                "found": scores.get("found"),
                "customers": scores.get("customers"),
                "top_findings": findings.iter().take(TOP_FINDINGS).map(|finding| &finding.id).collect::<Vec<_>>(),
                "outcome": report.ending.outcome,
                "reason": report.ending.reason,
                "checked_at": rfc3339(report.checked_at),
                "report": file,
            });
            for &severity in Severity::value_variants() {
                let count = findings.iter().filter(|finding| finding.known_severity() == Some(severity)).count();
                row[severity.to_string()] = json!(count);
            }
            sink.write(row)?;
        }
        sink.finish()
    }
}
