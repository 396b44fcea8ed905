//! Faults that a visitor sees on opening a page.

use kit::lookup;

use super::prelude::*;

/// Pairs of phrases that stand together only in a real error message.
const ERROR_PHRASES: [(&str, &str); 9] = [
    ("Fatal error:", ".php"),
    ("Parse error:", ".php"),
    ("Warning:", ".php on line"),
    ("Notice:", ".php on line"),
    ("Deprecated:", ".php on line"),
    ("MySQL Query Error", ""),
    ("SQLSTATE[", ""),
    ("Error establishing a database connection", ""),
    ("Lorem ipsum dolor", ""),
];

pub const CHECKS: &[Check] = &[
    Check::new("page.mojibake", High, Both, mojibake),
    Check::new("mobile.no-viewport", High, Both, no_viewport),
    Check::new("page.error-text", High, Customers, error_text),
    Check::new("page.mixed-active", High, Customers, mixed_active),
    Check::new("page.no-charset", Medium, Both, no_charset),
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
        let text = &page.facts.text;
        // An article about an error names it in its title.
        let is_subject = |phrase: &str| {
            page.title().to_lowercase().contains(&phrase.trim_end_matches([':', '[']).to_lowercase())
                && page.count("words") > 100
        };
        let (phrase, _) = ERROR_PHRASES
            .iter()
            .find(|(first, second)| text.contains(first) && text.contains(second) && !is_subject(first))?;
        Some(at(&page.url).value(phrase.trim_end_matches([':', '['])))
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
            .filter(|page| page.says_not_found() && !page.place.is_utility())
            .map(|page| at(&page.url).value(page.title())),
    )
}
