//! Whether the owner can see where visitors come from.

use std::collections::BTreeSet;

use super::prelude::*;
use crate::vendors;

const DEAD_COUNTER: &str = "universal-analytics";

pub const CHECKS: &[Check] = &[
    Check::of_markup("analytics.none", Medium, Customers, none).proving(Strength::Counter),
    Check::of_markup("analytics.dead-ua", Medium, Customers, dead_ua).proving(Strength::Counter),
    Check::new("analytics.partial", Medium, Customers, partial).proving(Strength::Counter),
    Check::of_markup("stack.detected", Info, Both, stack),
];

fn is_counted(page: &Page) -> bool {
    !vendors_of(page, Role::Counter).is_empty()
}

fn none(site: &Site) -> Verdict {
    site.somewhere(is_counted).doubted(site.has_unseen_scripts())
}

fn dead_ua(site: &Site) -> Verdict {
    let uses = |page: &Page, id: &str| page.facts.vendors.iter().any(|vendor| vendor == id);
    let has_successor = site.read().any(|page| uses(page, "ga4"));
    let has_live_counter = site.vendors(Role::Counter).any(|vendor| vendor.id != DEAD_COUNTER);
    Verdict::of(site.read().filter(|page| uses(page, DEAD_COUNTER) && !has_successor).map(|page| at(&page.url)))
        .graded(has_live_counter, Low)
        .doubted(site.uses(Role::TagManager))
}

fn partial(site: &Site) -> Verdict {
    if !site.uses(Role::Counter) {
        return Verdict::NotApplicable;
    }
    site.each(|page| {
        (!is_counted(page) && vendors_of(page, Role::TagManager).is_empty() && !page.has("bundle"))
            .then(|| at(&page.url))
    })
}

fn stack(site: &Site) -> Verdict {
    let names: BTreeSet<_> = site
        .read()
        .flat_map(|page| &page.facts.vendors)
        .filter_map(|id| vendors::named(id))
        .map(|vendor| vendor.name)
        .collect();
    Verdict::fails_if(!names.is_empty(), sitewide().value(Vec::from_iter(names).join(", ")))
}
