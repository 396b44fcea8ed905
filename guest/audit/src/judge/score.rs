//! Scores. Each finding takes a share of what is left, so many small faults never add up to a fatal one.

use super::check::{Goal, Severity};
use super::reach::Weighed;

/// A site with a critical fault is never shown as half good.
const CRITICAL_CEILING: u8 = 49;
/// The part of its share that a fault takes even on one page of very many.
const LEAST_WEIGHT: f64 = 0.5;

pub struct Scores {
    pub overall: u8,
    pub found: u8,
    pub customers: u8,
}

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

pub fn of(faults: &[Weighed]) -> Scores {
    let left = |fault: &Weighed| 1.0 - share_lost(fault.severity) * (LEAST_WEIGHT + (1.0 - LEAST_WEIGHT) * fault.reach);
    let score = |goal| {
        let own = faults.iter().filter(|fault| [goal, Goal::Both].contains(&fault.check.goal));
        (own.map(left).product::<f64>() * 100.0).round() as u8
    };
    let (found, customers) = (score(Goal::Found), score(Goal::Customers));
    let ceiling = if faults.iter().any(|fault| fault.severity == Severity::Critical) { CRITICAL_CEILING } else { 100 };
    Scores { overall: found.midpoint(customers).min(ceiling), found, customers }
}
