//! What is concluded from a check. `wit/audit.wit` explains the fields of a judgement.
//!
//! A report is stored as JSON, so a field may be added, with a default, but never renamed.

use serde::{Deserialize, Serialize};

use super::record::{Certificate, SiteRecord};
use super::{Ending, Masked, Pairs, Site};
use crate::clock::Millis;

/// A report with what goes with it: its record, while that is kept, and the report before it.
pub struct Audit {
    pub site: Site,
    pub report: Report,
    pub record: Option<Masked<SiteRecord>>,
    pub previous: Option<Report>,
}

/// All that is kept of a check once its record is deleted.
#[derive(Clone, Serialize, Deserialize)]
pub struct Report {
    pub checked_at: Millis,
    pub ending: Ending,
    /// Whether it was made from an earlier check's record, with no request.
    pub cached: bool,
    pub certificate: Option<Certificate>,
    pub judgement: Judgement,
    /// The hash of the module that judged.
    pub module: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Judgement {
    pub score: Option<u8>,
    pub scores: Vec<(String, u8)>,
    pub findings: Vec<Finding>,
    pub checks: Vec<(String, CheckState)>,
    #[serde(default)]
    pub cleared: Vec<String>,
    pub preview: Pairs,
    pub pages: Vec<PageLine>,
    pub platform: Option<String>,
    pub speed: Vec<(String, f64)>,
    pub extra: Pairs,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Finding {
    pub id: String,
    pub severity: Severity,
    pub count: u32,
    pub pages: Vec<String>,
    pub evidence: Vec<Evidence>,
    pub extra: Pairs,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CheckState {
    Pass,
    Fail,
    NotApplicable,
    Unknown,
}

/// How serious a finding is. The variants are ordered from the most serious to the least.
#[derive(
    Clone,
    Copy,
    PartialEq,
    PartialOrd,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Severity {
    Critical,
    High,
    Medium,
    Low,
    Info,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Evidence {
    pub page: Option<String>,
    pub value: Option<String>,
    pub limit: Option<String>,
    pub extra: Pairs,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PageLine {
    pub url: String,
    pub status: Option<u16>,
    pub title: Option<String>,
    pub failure: Option<String>,
    pub extra: Pairs,
}

impl Finding {
    /// A finding without evidence.
    pub fn bare(id: &str, severity: Severity, count: u32) -> Self {
        Self { id: id.into(), severity, count, pages: Vec::new(), evidence: Vec::new(), extra: Vec::new() }
    }

    /// The finding with only what its title depends on: whether it is on one page alone, and the kinds of its evidence.
    pub fn for_title(&self) -> Self {
        let kinds_alone = |evidence: &Evidence| {
            let extra =
                evidence.extra.iter().filter(|(name, _)| name == "fault" || name == "target").cloned().collect();
            Evidence { page: None, value: None, limit: None, extra }
        };
        let mut evidence: Vec<_> = self.evidence.iter().map(kinds_alone).collect();
        evidence.dedup_by(|one, other| one.extra == other.extra);
        Self { pages: self.pages.iter().take(2).cloned().collect(), evidence, ..self.clone() }
    }
}

impl Report {
    /// Fills the undecided results of this unscored report from the last scored one. The next report is compared with
    /// the result, so it shows the end of the outage and also the faults that were fixed during it.
    pub fn completed_by(mut self, scored: Self) -> Self {
        let Judgement { findings, checks, .. } = scored.judgement;
        let is_undecided = |id: &str| self.judgement.state_of(id).is_none_or(|state| state == CheckState::Unknown);
        let findings: Vec<_> =
            findings.into_iter().filter(|it| it.severity != Severity::Info && is_undecided(&it.id)).collect();
        let checks: Vec<_> = checks.into_iter().filter(|(id, _)| is_undecided(id)).collect();
        self.judgement.checks.retain(|(_, state)| *state != CheckState::Unknown);
        self.judgement.checks.extend(checks);
        self.judgement.findings.extend(findings);
        self
    }

    /// The host at which the home page was found.
    pub fn home_host(&self) -> Option<String> {
        Some(super::Link::parse(super::lookup(&self.judgement.preview, "url")?)?.host().into())
    }
}

impl Judgement {
    /// The state of the check with this id. None if the judging module has no such check.
    pub fn state_of(&self, check: &str) -> Option<CheckState> {
        self.checks.iter().find(|(id, _)| id == check).map(|(_, state)| *state)
    }

    /// Returns a copy that keeps only the context that is needed to word the titles of findings.
    pub fn for_titles(&self) -> Self {
        let preview = self.preview.iter().filter(|(name, _)| name == "url").cloned().collect();
        Self { preview, platform: self.platform.clone(), ..Self::default() }
    }

    /// Whether an earlier finding of this check counts as mended here.
    pub fn shows_mended(&self, check: &str) -> bool {
        self.state_of(check) == Some(CheckState::Pass) || self.cleared.iter().any(|id| id == check)
    }

    /// Whether a finding is at least as serious as `least`.
    pub fn has_finding(&self, least: Severity) -> bool {
        self.findings.iter().any(|finding| finding.severity <= least)
    }
}
