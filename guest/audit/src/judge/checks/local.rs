//! What customers in Kazakhstan expect of a firm's site. These checks advise, and claim no legal duty.

use super::prelude::*;
use super::{language, lead};
use crate::cities::City;
use crate::topics::CONTACTS;

/// `.kz` and `.қаз`.
const NATIONAL_ENDINGS: [&str; 2] = [".kz", ".xn--80ao21a"];

pub const CHECKS: &[Check] = &[
    Check::new("lang.no-kazakh", Low, Customers, no_kazakh),
    Check::new("content.old-city-name", Low, Customers, old_city_name),
    Check::new("lead.no-2gis", Info, Customers, no_2gis),
];

fn is_in_kazakhstan(site: &Site) -> bool {
    let has_national_domain = NATIONAL_ENDINGS.iter().any(|ending| site.home().place.domain.ends_with(ending));
    has_national_domain || site.city().is_some_and(City::is_in_kazakhstan) && has_street(site)
}

fn has_street(site: &Site) -> bool {
    site.addressed_pages().any(|page| page.has("street-address"))
}

fn no_kazakh(site: &Site) -> Verdict {
    if !is_in_kazakhstan(site) {
        return Verdict::NotApplicable;
    }
    let may_switch = |page: &Page| page.has("kazakh-switch") || page.has("scripted-languages") || page.has("mojibake");
    site.somewhere(language::offers_kazakh).doubted(site.has_scripted_layout() || site.read().any(may_switch))
}

fn old_city_name(site: &Site) -> Verdict {
    // An old piece of news may rightly give the address that an event had then.
    Verdict::of(site.addressed_pages().filter(|page| page.has("former-capital")).map(|page| at(&page.url)))
}

fn no_2gis(site: &Site) -> Verdict {
    if !is_in_kazakhstan(site) || !has_street(site) {
        return Verdict::NotApplicable;
    }
    site.somewhere(|page| page.facts.vendors.iter().any(|vendor| vendor == "2gis"))
        .doubted(site.has_scripted_layout() || site.has_unread(CONTACTS))
        .excused(!site.read().any(lead::has_map))
}
