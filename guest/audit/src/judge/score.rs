//! Scores. Each finding takes a share of what is left, so many small faults never add up to a fatal one.

use super::check::{Goal, Severity};
use crate::wit::audit_types::{Finding, Judgement};

/// A site with a critical fault is never shown as half good.
const CRITICAL_CEILING: f64 = 49.0;
/// Brings the best mean that a critical fault leaves down to the ceiling, so that lesser fixes still show below it.
const CRITICAL_FACTOR: f64 = 0.73;
/// The part of its share that a fault takes even on one page of very many.
const LEAST_WEIGHT: f64 = 0.5;

/// The shares are a judgement, not a measurement.
fn share_lost(severity: Severity) -> f64 {
    match severity {
        Severity::Critical => 0.65,
        Severity::High => 0.18,
        Severity::Medium => 0.07,
        Severity::Low => 0.02,
        Severity::Info => 0.0,
    }
}

/// Gives the judgement the scores that its findings lead to.
pub fn set(judgement: &mut Judgement) {
    // A finding from another audit module, or from release 0.1, may not say how much of the site it affects.
    let left = |finding: &Finding| {
        let reach: f64 = kit::lookup(&finding.extra, "reach").and_then(|reach| reach.parse().ok()).unwrap_or(1.0);
        1.0 - share_lost(finding.severity) * (LEAST_WEIGHT + (1.0 - LEAST_WEIGHT) * reach)
    };
    let score = |goal| {
        let own = judgement.findings.iter().filter(|finding| [goal, Goal::Both].contains(&super::goal_of(&finding.id)));
        (own.map(left).product::<f64>() * 100.0).round() as u8
    };
    let (found, customers) = (score(Goal::Found), score(Goal::Customers));
    let has_critical = judgement.findings.iter().any(|finding| finding.severity == Severity::Critical);
    let mean = f64::from(found).midpoint(customers.into());
    let overall = if has_critical { (mean * CRITICAL_FACTOR).round().min(CRITICAL_CEILING) } else { mean };
    judgement.score = Some(overall as u8);
    judgement.scores = vec![("found".into(), found), ("customers".into(), customers)];
}
