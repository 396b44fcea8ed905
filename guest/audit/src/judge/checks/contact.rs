//! Contacts that are there and do not work. These lose the very visitor who has decided to get in touch.

use super::prelude::*;

const FLAWS: [&str; 5] = ["short", "long", "prefix", "code", "spelling"];

pub const CHECKS: &[Check] = &[
    Check::new("lead.contact-placeholder", High, Customers, placeholder)
        .gainsaying(&[Strength::Call, Strength::Whatsapp]),
    Check::new("lead.contact-mismatch", High, Customers, mismatch).gainsaying(&[Strength::Call, Strength::Whatsapp]),
    Check::new("lead.call-link-broken", High, Customers, |site| malformed(site, &[LinkKind::Phone]))
        .proving(Strength::Call),
    Check::new("lead.whatsapp-broken", High, Customers, |site| malformed(site, &[LinkKind::Whatsapp]))
        .proving(Strength::Whatsapp),
    Check::new("lead.dead-button", High, Customers, dead_button).gainsaying(&[Strength::Call, Strength::Whatsapp]),
];

/// The first of `kinds` that the page has a count for under `prefix`, with that count.
fn first_counted(page: &Page, prefix: &str, kinds: &[&'static str]) -> Option<(&'static str, u32)> {
    kinds.iter().map(|kind| (*kind, page.count(&format!("{prefix}_{kind}")))).find(|(_, count)| *count > 0)
}

fn placeholder(site: &Site) -> Verdict {
    let total = |name: &str| site.read().map(|page| page.count(name)).sum::<u32>();
    let pages = site.read().filter_map(|page| {
        Some(at(&page.url).with("fault", first_counted(page, "placeholder", &["phone", "email"])?.0))
    });
    Verdict::of(pages)
        .graded(total("placeholder_phone") == 0, Medium)
        .graded(total("blank_numbers") > 0 && total("working_numbers") == 0, Critical)
}

fn mismatch(site: &Site) -> Verdict {
    Verdict::of(site.read().filter_map(|page| {
        let (kind, count) = first_counted(page, "mismatch", &["phone", "whatsapp", "email"])?;
        Some(at(&page.url).value(count).with("fault", kind))
    }))
}

fn malformed(site: &Site, kinds: &'static [LinkKind]) -> Verdict {
    if site.read().all(|page| page.links_of(kinds).next().is_none()) {
        return Verdict::NotApplicable;
    }
    Verdict::of(site.read().filter_map(|page| {
        let broken = page.links_of(kinds).filter(|link| !link.well_formed).count();
        let flaw = first_counted(page, &format!("broken_{}", kinds[0].as_ref()), &FLAWS).map_or("", |(flaw, _)| flaw);
        // A sample number is reported as that.
        let is_reported = broken > 0 && (!flaw.is_empty() || page.count("placeholder_phone") == 0);
        is_reported.then(|| at(&page.url).value(broken).limit(page.links_of(kinds).count()).with("fault", flaw))
    }))
}

fn dead_button(site: &Site) -> Verdict {
    let has = |kind| site.read().any(|page| page.flagged_links("dead", kind).next().is_some());
    let pages = site.read().filter_map(|page| {
        let (kind, link) = ["contact", "language"]
            .into_iter()
            .find_map(|kind| Some((kind, page.flagged_links("dead", kind).next()?)))?;
        Some(at(&page.url).with("fault", kind).with("text", &link.text))
    });
    match Verdict::of(pages) {
        Verdict::Pass if has("perhaps") => Verdict::Cleared,
        verdict => verdict.graded(!has("contact"), Medium).doubted(site.read().any(|page| page.has("app-root"))),
    }
}
