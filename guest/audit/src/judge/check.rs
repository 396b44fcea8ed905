//! What a check is, and what it must see before it can be decided.

use super::saved::Scope;
use super::site::Site;
use super::verdict::Verdict;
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
#[derive(Clone, Copy, PartialEq, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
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
