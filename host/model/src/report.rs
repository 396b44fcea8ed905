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
}

impl Report {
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

    /// Whether a finding is at least as serious as `least`.
    pub fn has_finding(&self, least: Severity) -> bool {
        self.findings.iter().any(|finding| finding.severity <= least)
    }
}
