//! Faults that a visitor sees on opening a page.

use kit::lookup;

use super::prelude::*;
use crate::mishaps;

pub const CHECKS: &[Check] = &[
    Check::of_markup("page.mojibake", High, Both, mojibake),
    Check::of_markup("mobile.no-viewport", High, Both, no_viewport).proving(Strength::Mobile),
    Check::new("page.error-text", High, Customers, error_text),
    Check::of_markup("page.mixed-active", High, Customers, mixed_active)
        .of(KnownAddress)
        .gainsaying(&[Strength::Https]),
    Check::of_markup("page.no-charset", Medium, Both, no_charset).of(WholeSite),
    Check::new("page.soft-404", Medium, Found, soft_404),
];

fn mojibake(site: &Site) -> Verdict {
    Verdict::of(site.read().filter(|page| page.has("mojibake")).map(|page| at(&page.url)))
}

fn no_charset(site: &Site) -> Verdict {
    Verdict::of(site.read().filter(|page| page.has("no-charset")).map(|page| at(&page.url)))
}

fn no_viewport(site: &Site) -> Verdict {
    let mobile_host = format!("m.{}", site.home().place.domain);
    let has_mobile_site = site
        .read()
        .any(|page| page.has("mobile-version") || page.web_links.iter().any(|(.., place)| place.domain == mobile_host));
    site.each(|page| (!page.has("viewport")).then(|| at(&page.url))).excused(has_mobile_site)
}

fn error_text(site: &Site) -> Verdict {
    Verdict::of(site.read().filter_map(|page| {
        // An extractor that names no mishap still gives the start of the text.
        let text = &page.facts.text;
        let phrase = lookup(&page.facts.extra, "mishap").or_else(|| mishaps::find(text, &text.to_lowercase()))?;
        // An article about an error names it in its title.
        let is_subject = page.title().to_lowercase().contains(&phrase.to_lowercase()) && page.count("words") > 100;
        (!is_subject).then(|| {
            at(&page.url).value(phrase).with("fault", if mishaps::is_filler(phrase) { "filler" } else { "error" })
        })
    }))
}

fn mixed_active(site: &Site) -> Verdict {
    if !site.home().is_secure() {
        return Verdict::NotApplicable;
    }
    let upgrades = |page: &Page| {
        page.has("upgrades-requests")
            || lookup(&page.record.headers, "content-security-policy")
                .is_some_and(|policy| policy.contains("upgrade-insecure-requests"))
    };
    Verdict::of(site.read().filter(|page| page.is_secure() && !upgrades(page)).filter_map(|page| {
        let insecure = page.facts.scripts.iter().chain(&page.facts.frames).find(|url| url.starts_with("http:"))?;
        Some(at(&page.url).value(insecure))
    }))
}

fn soft_404(site: &Site) -> Verdict {
    Verdict::of(
        site.read()
            .filter(|page| page.says_not_found() && !page.is_utility() && !page.place.path.starts_with("/404"))
            .map(|page| at(&page.url).value(page.title())),
    )
}
