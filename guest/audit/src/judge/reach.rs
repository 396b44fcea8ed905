//! How much of a site a fault touches. One on the home page meets every visitor; one on a page of 24 meets few.

use std::collections::BTreeSet;

use super::check::{Check, Goal, Severity};
use super::site::Site;
use super::verdict::Fault;
use crate::address::Place;
use crate::topics;

/// A fault with this reach or less is one step less severe.
const NARROW: f64 = 0.2;

/// A fault with its weight on this site.
pub struct Weighed {
    pub check: &'static Check,
    pub fault: Fault,
    pub severity: Severity,
    /// From 0 to 1.
    pub reach: f64,
}

pub fn weigh(site: &Site, check: &'static Check, fault: Fault) -> Weighed {
    let (severity, reach) = (fault.severity.unwrap_or(check.severity), reach(site, check, &fault));
    Weighed { check, fault, severity: if reach <= NARROW { severity.lowered() } else { severity }, reach }
}

fn reach(site: &Site, check: &Check, fault: &Fault) -> f64 {
    let asked: Vec<_> = site.record.pages.iter().filter_map(|answer| Place::parse(&answer.url)).collect();
    let touched: BTreeSet<_> = fault.evidence.iter().map(|evidence| Place::parse(evidence.page.as_ref()?)).collect();
    // Evidence that is on no page, or in a file such as robots.txt, is about the whole site.
    let meets_everyone = |place: &Option<Place>| {
        place.as_ref().is_none_or(|place| {
            asked.iter().position(|it| it == place).is_none_or(|index| index == 0)
                || check.goal == Goal::Customers && topics::is_about(topics::CONTACTS, place, "")
        })
    };
    if fault.is_sitewide || touched.iter().any(meets_everyone) {
        return 1.0;
    }
    let linking_pages =
        fault.evidence.iter().filter_map(|evidence| kit::lookup(&evidence.extra, "sources")?.parse().ok());
    (linking_pages.fold(touched.len(), usize::max) as f64 / asked.len() as f64).min(1.0)
}
