//! What a check is, and how it answers.

use super::saved::Scope;
use super::site::Site;
use crate::wit::audit_types::Evidence;
pub use crate::wit::audit_types::Severity;

impl Severity {
    /// A critical fault is critical on any page, and a minor one is already as low as a fault goes.
    pub fn lowered(self) -> Self {
        match self {
            Self::High => Self::Medium,
            Self::Medium => Self::Low,
            other => other,
        }
    }
}

/// The score that a fault lowers.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Found,
    Customers,
    Both,
}

/// What must have been seen for a check to be decided.
#[derive(Clone, Copy)]
enum Needs {
    Nothing,
    Markup,
    Content,
}

/// What a report praises a site for.
#[derive(Clone, Copy, PartialEq, strum::AsRefStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Strength {
    Search,
    Https,
    Mobile,
    Call,
    Whatsapp,
    Counter,
}

pub struct Check {
    pub id: &'static str,
    pub severity: Severity,
    pub goal: Goal,
    /// The strength that is praised only if this check passes.
    pub proves: Option<Strength>,
    /// The strengths that are not praised if this check finds a fault.
    pub gainsays: &'static [Strength],
    needs: Needs,
    scope: Scope,
    test: fn(&Site) -> Verdict,
}

impl Check {
    /// A check that is unknown if a block, a challenge or a script-only page hides the site from us.
    pub const fn new(id: &'static str, severity: Severity, goal: Goal, test: fn(&Site) -> Verdict) -> Self {
        Self { id, severity, goal, proves: None, gainsays: &[], needs: Needs::Content, scope: Scope::AnyPage, test }
    }

    /// A check of what the server sends, which holds on a script-only page too.
    pub const fn of_markup(id: &'static str, severity: Severity, goal: Goal, test: fn(&Site) -> Verdict) -> Self {
        Self { needs: Needs::Markup, ..Self::new(id, severity, goal, test) }
    }

    /// A check that can be decided without any page.
    pub const fn always(id: &'static str, severity: Severity, goal: Goal, test: fn(&Site) -> Verdict) -> Self {
        Self { needs: Needs::Nothing, ..Self::new(id, severity, goal, test) }
    }

    /// Makes the check unknown for a saved page that does not show this much.
    pub const fn of(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    pub const fn proving(self, strength: Strength) -> Self {
        Self { proves: Some(strength), ..self }
    }

    pub const fn gainsaying(self, strengths: &'static [Strength]) -> Self {
        Self { gainsays: strengths, ..self }
    }

    pub fn run(&self, site: &Site) -> Verdict {
        let is_seen = match self.needs {
            Needs::Nothing => true,
            Needs::Markup => site.has_own_markup(),
            Needs::Content => site.is_readable(),
        };
        if is_seen && self.scope.is_covered_by(site) { (self.test)(site) } else { Verdict::Unknown }
    }
}

pub struct Fault {
    /// In place of the check's own.
    pub severity: Option<Severity>,
    pub evidence: Vec<Evidence>,
    /// It harms the whole site, on however few pages it shows.
    pub is_sitewide: bool,
}

pub enum Verdict {
    Pass,
    NotApplicable,
    Unknown,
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

    pub fn sitewide(mut self) -> Self {
        if let Self::Fail(fault) = &mut self {
            fault.is_sitewide = true;
        }
        self
    }

    /// Takes back a failure if something out of our sight could explain it.
    pub fn doubted(self, holds: bool) -> Self {
        if holds && self.failed() { Self::Unknown } else { self }
    }

    /// Takes back a failure that follows from a cause already reported, or that does not matter here.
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

    /// A further named value for the message.
    pub(super) fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.extra.push((name.into(), value.to_string()));
        self
    }
}
