//! The answer that a check gives, and the evidence for a fault.

use crate::wit::audit_types::{Evidence, Severity};

const MANY_CASES: usize = 4;

pub struct Fault {
    /// The severity that replaces the check's own, if this fault is graded differently.
    pub severity: Option<Severity>,
    pub evidence: Vec<Evidence>,
    /// Whether the fault harms the whole site, however few pages show it.
    pub is_sitewide: bool,
}

pub enum Verdict {
    Pass,
    NotApplicable,
    Unknown,
    /// No confirmed fault remains, but inconclusive evidence prevents a pass. The state is reported as unknown.
    Cleared,
    Fail(Fault),
}

impl Verdict {
    /// Fails if there is any evidence.
    pub fn of(evidence: impl IntoIterator<Item = Evidence>) -> Self {
        let evidence: Vec<_> = evidence.into_iter().collect();
        if evidence.is_empty() {
            Self::Pass
        } else {
            Self::Fail(Fault { severity: None, evidence, is_sitewide: false })
        }
    }

    pub fn fails_if(holds: bool, evidence: Evidence) -> Self {
        Self::of(holds.then_some(evidence))
    }

    /// Gives a failure another severity if `holds`.
    pub fn graded(mut self, holds: bool, severity: Severity) -> Self {
        if let (Self::Fail(fault), true) = (&mut self, holds) {
            fault.severity = Some(severity);
        }
        self
    }

    /// Gives a failure another severity if it was seen in many of the `total` places that were looked at, and in half
    /// of them or more.
    pub fn graded_by_extent(self, total: usize, severity: Severity) -> Self {
        let cases = if let Self::Fail(fault) = &self { fault.evidence.len() } else { 0 };
        let is_widespread = cases >= MANY_CASES && 2 * cases >= total;
        self.graded(is_widespread, severity)
    }

    pub fn sitewide(mut self) -> Self {
        if let Self::Fail(fault) = &mut self {
            fault.is_sitewide = true;
        }
        self
    }

    /// Turns a failure into `Unknown` if `holds`, which means that something the audit did not see could explain it.
    pub fn doubted(self, holds: bool) -> Self {
        if holds && self.failed() { Self::Unknown } else { self }
    }

    /// Turns a failure into `NotApplicable` if `holds`, which means that its cause is already reported or that it does
    /// not matter on this site.
    pub fn excused(self, holds: bool) -> Self {
        if holds && self.failed() { Self::NotApplicable } else { self }
    }

    pub fn failed(&self) -> bool {
        matches!(self, Self::Fail(_))
    }
}

/// Evidence seen at one address.
pub fn at(page: impl AsRef<str>) -> Evidence {
    Evidence { page: Some(page.as_ref().into()), ..sitewide() }
}

pub fn sitewide() -> Evidence {
    Evidence { page: None, value: None, limit: None, extra: Vec::new() }
}

impl Evidence {
    pub(super) fn value(self, value: impl ToString) -> Self {
        Self { value: Some(value.to_string()), ..self }
    }

    pub(super) fn limit(self, limit: impl ToString) -> Self {
        Self { limit: Some(limit.to_string()), ..self }
    }

    /// Adds a named value that the finding's message can quote.
    pub(super) fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.extra.push((name.into(), value.to_string()));
        self
    }
}
