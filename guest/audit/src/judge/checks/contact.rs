//! Contacts that are there and do not work. These lose the very visitor who has decided to get in touch.

use std::collections::BTreeSet;

use super::prelude::*;

const FLAWS: [&str; 6] = ["short", "long", "prefix", "code", "spelling", "dials"];

pub const CHECKS: &[Check] = &[
    Check::new("lead.contact-placeholder", High, Customers, placeholder)
        .gainsaying(&[Strength::Call, Strength::Whatsapp]),
    Check::new("lead.contact-mismatch", High, Customers, mismatch).gainsaying(&[Strength::Call, Strength::Whatsapp]),
    Check::new("lead.call-link-broken", High, Customers, |site| malformed(site, &[LinkKind::Phone]))
        .proving(Strength::Call),
    Check::new("lead.whatsapp-broken", High, Customers, broken_whatsapp).proving(Strength::Whatsapp),
    Check::new("lead.dead-button", High, Customers, dead_button).gainsaying(&[Strength::Call, Strength::Whatsapp]),
];

/// The first of `kinds` that the page has a count for under `prefix`, with that count.
fn first_counted(page: &Page, prefix: &str, kinds: &[&'static str]) -> Option<(&'static str, u32)> {
    kinds.iter().map(|kind| (*kind, page.count(&format!("{prefix}_{kind}")))).find(|(_, count)| *count > 0)
}

fn placeholder(site: &Site) -> Verdict {
    let total = |name: &str| site.read().map(|page| page.count(name)).sum::<u32>();
    let pages = site.read().filter_map(|page| {
        let (kind, _) = first_counted(page, "placeholder", &["phone", "email"])?;
        Some(at(&page.url).with("fault", kind).of_counted_link(page, &format!("placeholder_{kind}")))
    });
    Verdict::of(pages)
        .graded(total("placeholder_phone") == 0, Medium)
        .graded(total("blank_numbers") > 0 && total("working_numbers") == 0, Critical)
}

fn mismatch(site: &Site) -> Verdict {
    Verdict::of(site.read().filter_map(|page| {
        let (kind, count) = first_counted(page, "mismatch", &["phone", "whatsapp", "email"])?;
        Some(at(&page.url).value(count).with("fault", kind).of_counted_link(page, &format!("mismatch_{kind}")))
    }))
}

/// How many links say WhatsApp and start a call.
pub fn dialling_chats(page: &Page) -> usize {
    page.count("broken_whatsapp_dials") as usize
}

fn malformed(site: &Site, kinds: &'static [LinkKind]) -> Verdict {
    let prefix = format!("broken_{}", kinds[0].as_ref());
    let posing = |page: &Page| if kinds == [LinkKind::Whatsapp] { dialling_chats(page) } else { 0 };
    if site.read().all(|page| page.links_of(kinds).count() + posing(page) == 0) {
        return Verdict::NotApplicable;
    }
    Verdict::of(site.read().filter_map(|page| {
        let broken = page.links_of(kinds).filter(|link| !link.well_formed).count() + posing(page);
        let flaw = first_counted(page, &prefix, &FLAWS).map_or("", |(flaw, _)| flaw);
        // A sample number is reported as that.
        let is_reported = broken > 0 && (!flaw.is_empty() || page.count("placeholder_phone") == 0);
        let evidence =
            at(&page.url).value(broken).limit(page.links_of(kinds).count() + posing(page)).with("fault", flaw);
        let evidence = evidence.of_counted_link(page, &format!("{prefix}_{flaw}"));
        let has_twin = kinds == [LinkKind::Phone] && page.count("chat_repeats_broken_call") > 0;
        is_reported.then(|| if has_twin { evidence.with("also", "whatsapp") } else { evidence })
    }))
}

/// One wrong number in both a call link and a WhatsApp link is one fault, which the call link's finding names.
fn broken_whatsapp(site: &Site) -> Verdict {
    let has_own_fault = |page: &Page| {
        let is_broken = page.links_of(&[LinkKind::Whatsapp]).any(|link| !link.well_formed);
        dialling_chats(page) > 0 || is_broken && page.count("chat_repeats_broken_call") == 0
    };
    malformed(site, &[LinkKind::Whatsapp]).excused(!site.read().any(has_own_fault))
}

fn dead_button(site: &Site) -> Verdict {
    let has = |kind| site.read().any(|page| page.flagged_links("dead", kind).next().is_some());
    let pages = site.read().filter_map(|page| {
        let (kind, link) = ["contact", "language"]
            .into_iter()
            .find_map(|kind| Some((kind, page.flagged_links("dead", kind).next()?)))?;
        let icons = page.flagged_links("dead", kind).filter(|link| link.text.is_empty());
        let channels: BTreeSet<_> = icons.filter_map(|link| kit::lookup(&link.extra, "channel")).collect();
        Some(at(&page.url).value(Vec::from_iter(channels).join(", ")).with("fault", kind).of_link(page, link))
    });
    match Verdict::of(pages) {
        Verdict::Pass if has("perhaps") => Verdict::Cleared,
        verdict => verdict.graded(!has("contact"), Medium).doubted(site.read().any(|page| page.has("app-root"))),
    }
}
