//! Signs that a site has been broken into, or was never finished or kept up.
//!
//! A false "hacked" is the worst alarm that a report can raise, so each such rule needs two signs that agree.

use std::collections::BTreeSet;

use kit::lookup;
use kit::text::is_within;

use super::prelude::*;
use crate::judge::page::WebLink;
use crate::wit::audit_types::Evidence;
use crate::{demo, mishaps, spam, vendors};

/// polyfill.io and the domains that were tied to it served malware in 2023 and 2024. ZAP's scan rule 10115 lists them.
const MALWARE_DOMAINS: [&str; 9] = [
    "polyfill.io", "bootcdn.net", "bootcss.com", "staticfile.net", "staticfile.org", "unionadjs.com", "xhsbpza.com",
    "union.macoms.la", "newcrbpc.com",
];
/// For each platform, the first version that still got security fixes at the start of 2026.
const OLDEST_SUPPORTED: [(&str, (u32, u32)); 3] = [("wordpress", (4, 7)), ("joomla", (5, 0)), ("drupal", (10, 0))];
/// A closed tab may list a casino among a firm's clients, but not this many.
const CLOSED_SPAM_LINKS: usize = 3;
/// Concealment and this many target sites are two signs already, so such links need no spam word.
const CONCEALED_SITES: usize = 6;
/// One link to a theme's showroom may be its maker's credit.
const SHOWROOM_LINKS: usize = 3;
/// With fewer words, a page says too little to contradict its title.
const TELLING_WORDS: u32 = 50;

pub const CHECKS: &[Check] = &[
    Check::of_markup("site.hidden-spam", Critical, Both, hidden_spam).gainsaying(&[Strength::Search]),
    Check::new("site.spam-title", Critical, Both, spam_title).gainsaying(&[Strength::Search]),
    Check::of_markup("page.dangerous-script", High, Both, dangerous_script),
    Check::new("content.demo", High, Both, demo_content),
    Check::of_markup("stack.outdated", Medium, Both, outdated),
];

/// Whether the site openly is about a trade that intruders advertise, as a bookmaker's or its reviewer's is.
fn is_in_that_trade(site: &Site) -> bool {
    spam::names_trade(site.home().title()) && site.home().has("spam-words")
}

fn hidden_spam(site: &Site) -> Verdict {
    let found: Vec<_> = site.read().filter_map(hidden_links).collect();
    // A lone link is more often the price of a pirated theme than the mark of a break-in.
    let is_lone = found.iter().all(|(count, _)| *count == 1);
    Verdict::of(found.into_iter().map(|(_, evidence)| evidence))
        .graded(is_lone, High)
        .sitewide()
        .excused(is_in_that_trade(site))
}

/// How many different addresses the page's hidden spam has, with the first as evidence.
fn hidden_links(page: &Page) -> Option<(usize, Evidence)> {
    let hidden_as = |way: &'static str| {
        page.web_links.iter().filter(move |(link, _, place)| {
            lookup(&link.extra, "hidden") == Some(way) && !is_within(&place.domain, &page.place.domain)
        })
    };
    let advertises = |(link, _, place): &&WebLink| spam::names_trade(&link.text) || spam::names_trade(&place.domain);
    let mut links: Vec<_> = hidden_as("concealed").filter(advertises).collect();
    // A page that openly speaks of the trade, as a lawyer's may, can keep its sources in a closed block.
    let is_out_of_place =
        |(link, ..): &&WebLink| spam::is_advert(&link.text) || spam::names_trade(&link.text) && !page.has("spam-words");
    let closed: Vec<_> = hidden_as("closed").filter(is_out_of_place).collect();
    if closed.iter().map(|(_, url, _)| url).collect::<BTreeSet<_>>().len() >= CLOSED_SPAM_LINKS {
        links.extend(closed);
    }
    // A slide that waits off the screen may hold the logos of partners, or the firm's profiles.
    let is_worded = |(link, _, place): &&WebLink| link.text.contains(' ') && !super::lead::is_network(&place.domain);
    let worded: Vec<_> = hidden_as("concealed").filter(is_worded).collect();
    if worded.iter().map(|(.., place)| &place.domain).collect::<BTreeSet<_>>().len() >= CONCEALED_SITES {
        links.extend(worded);
    }
    let (first, _, place) = links.first()?;
    let count = links.iter().map(|(_, url, _)| url).collect::<BTreeSet<_>>().len();
    // Only the domain is named, so that the report carries no spammer's address.
    Some((count, at(&page.url).value(count).with("text", &first.text).with("domain", &place.domain)))
}

fn spam_title(site: &Site) -> Verdict {
    let home = site.home();
    let is_russian_or_kazakh = home.count("cyrillic_letters") > home.count("latin_letters");
    let is_spam = |page: &&Page| {
        // A home page whose text agrees with such a title may be what its owner wants.
        let is_at_odds = if site.is_home(page) {
            !page.has("spam-words") && page.count("words") >= TELLING_WORDS
        } else {
            !spam::names_trade(home.title())
        };
        is_at_odds && (spam::is_advert(page.title()) || is_russian_or_kazakh && spam::is_japanese_advert(page.title()))
    };
    Verdict::of(site.read().filter(is_spam).map(|page| at(&page.url).value(page.title()))).sitewide()
}

fn dangerous_script(site: &Site) -> Verdict {
    Verdict::of(site.read().filter_map(|page| {
        let mut places = page.facts.scripts.iter().filter_map(|url| Place::parse(url));
        let domain = places.find_map(|place| MALWARE_DOMAINS.into_iter().find(|bad| is_within(&place.domain, bad)))?;
        Some(at(&page.url).value(domain))
    }))
    .sitewide()
}

fn outdated(site: &Site) -> Verdict {
    let versioned = site.read().find_map(|page| {
        let platform = lookup(&page.facts.extra, "versioned")?;
        let (_, oldest) = OLDEST_SUPPORTED.iter().find(|(id, _)| *id == platform)?;
        Some((page, vendors::named(platform)?, (page.count("version_major"), page.count("version_minor")), *oldest))
    });
    let Some((page, platform, (major, minor), oldest)) = versioned else { return Verdict::NotApplicable };
    let version = if minor == 0 { major.to_string() } else { format!("{major}.{minor}") };
    Verdict::fails_if((major, minor) < oldest, at(&page.url).value(format!("{} {version}", platform.name))).sitewide()
}

fn demo_content(site: &Site) -> Verdict {
    let home = site.home();
    let has_filler = lookup(&home.facts.extra, "mishap").is_some_and(mishaps::is_filler);
    let home_signs =
        [has_filler, sample_goods(home).is_some(), showroom_links(home).is_some(), stock_title(home).is_some()];
    let is_still_the_demo = home_signs.into_iter().filter(|holds| *holds).count() >= 2;
    let is_more_than_a_post = site.read().any(|page| sample_goods(page).or_else(|| showroom_links(page)).is_some());

    // A sample post is one fault, however many pages link to it.
    let is_told_as_filler =
        site.read().any(|page| lookup(&page.facts.extra, "mishap").is_some_and(mishaps::is_sample_post));
    let post = site.read().find_map(sample_post).filter(|_| !is_told_as_filler);
    let pages = site
        .read()
        .filter_map(|page| sample_goods(page).or_else(|| showroom_links(page)).or_else(|| stock_title(page)));
    Verdict::of(pages.chain(post)).graded(!is_more_than_a_post, Medium).graded(is_still_the_demo, Critical)
}

fn sample_goods(page: &Page) -> Option<Evidence> {
    Some(at(&page.url).value(lookup(&page.facts.extra, "sample_goods")?).with("fault", "goods"))
}

fn showroom_links(page: &Page) -> Option<Evidence> {
    let places = page.web_links.iter().map(|(.., place)| place);
    let shown: BTreeSet<_> = places.filter(|place| demo::is_showroom(&place.domain) && !place.is_root()).collect();
    let first = shown.first().filter(|_| shown.len() >= SHOWROOM_LINKS && !demo::is_showroom(&page.place.domain))?;
    Some(at(&page.url).value(&first.domain).with("fault", "links"))
}

fn stock_title(page: &Page) -> Option<Evidence> {
    let is_stock = page.place.is_front() && demo::is_stock_title(page.title());
    is_stock.then(|| at(&page.url).value(page.title()).with("fault", "title"))
}

fn sample_post(page: &Page) -> Option<Evidence> {
    let own = page.title_parts().take(1).map(|title| (title, &page.url, &page.place));
    let mut named = own.chain(page.own_links().map(|(link, url, place)| (link.text.as_str(), url, place)));
    let (title, url, _) = named.find(|(title, _, place)| demo::is_sample_post(title, &place.path, &place.query))?;
    Some(at(url).value(title).with("fault", "post"))
}
