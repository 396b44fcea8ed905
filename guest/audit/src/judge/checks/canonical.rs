//! Where pages say that their original is.

use std::collections::BTreeSet;

use kit::text::is_within;
use url::Url;

use super::prelude::*;
use super::{content, language, link};

const MANY_PAGES: usize = 3;

pub const CHECKS: &[Check] = &[
    Check::of_markup("canonical.foreign", High, Found, foreign).of(KnownAddress).proving(Strength::Search),
    Check::new("canonical.all-home", High, Found, all_home).of(WholeSite).gainsaying(&[Strength::Search]),
    Check::new("canonical.shared", High, Found, shared).of(WholeSite).gainsaying(&[Strength::Search]),
    Check::new("canonical.other-language", High, Found, other_language).of(WholeSite).gainsaying(&[Strength::Search]),
    Check::new("canonical.bad-target", High, Found, bad_target).of(WholeSite),
    Check::of_markup("canonical.wrong-origin", Medium, Found, wrong_origin).of(KnownAddress),
    Check::of_markup("canonical.conflict", Medium, Found, conflict),
    Check::new("canonical.missing", Low, Found, missing),
];

/// The indexable pages that name a canonical address.
fn declared<'s, 'a>(site: &'s Site<'a>) -> impl Iterator<Item = (&'s Page<'a>, Url)> {
    site.read()
        .filter(|page| page.noindex().is_none() && !page.is_utility())
        .filter_map(|page| Some((page, page.canonical()?)))
}

fn foreign(site: &Site) -> Verdict {
    let is_foreign = |page: &Page, target: &Url| {
        let (own, other) = (&page.place.domain, crate::address::domain(target));
        !is_within(own, other) && !is_within(other, own) && !link::is_development_host(site, target)
    };
    let pages: Vec<_> = declared(site).filter(|(page, target)| is_foreign(page, target)).collect();
    let is_on_home = pages.iter().any(|(page, _)| site.is_home(page));
    Verdict::of(pages.iter().map(|(page, target)| at(&page.url).value(target))).graded(is_on_home, Critical)
}

fn all_home(site: &Site) -> Verdict {
    let home = site.home();
    let points_home = |page: &Page, target: &Url| {
        let target = Place::of(target);
        target.domain == home.place.domain
            && (target.is_root() || target == home.place)
            && page.place.path != home.place.path
            && !page.place.is_root()
            && !language::differs(page, home)
    };
    let pages: Vec<_> =
        declared(site).filter(|(page, target)| points_home(page, target) && page.title() != home.title()).collect();
    let titles: BTreeSet<_> = pages.iter().map(|(page, _)| page.title()).collect();
    Verdict::of(pages.iter().filter(|_| titles.len() >= MANY_PAGES).map(|(page, target)| at(&page.url).value(target)))
}

fn shared(site: &Site) -> Verdict {
    let gives_way = |(page, target): &(&Page, Url)| {
        site.page_at(&Place::of(target)).is_some_and(|original| {
            !original.place.is_front()
                && original.place.path != page.place.path
                && !page.place.is_listing_variant()
                && !language::differs(page, original)
                && !is_variant(page, original)
        })
    };
    let pages: Vec<_> = declared(site).filter(gives_way).collect();
    let has_many_pages = |target: &Url| {
        let alike = pages.iter().filter(|(_, other)| Place::of(other) == Place::of(target));
        alike.map(|(page, _)| page.title()).collect::<BTreeSet<_>>().len() >= MANY_PAGES
    };
    let dropped = pages.iter().filter(|(_, target)| has_many_pages(target));
    Verdict::of(dropped.map(|(page, target)| at(&page.url).value(target))).sitewide()
}

/// A product's colours and a category's filters rightly name one original, and repeat most of its title.
fn is_variant(page: &Page, original: &Page) -> bool {
    let words = |page: &Page| -> BTreeSet<String> {
        let subject = page.title_parts().next().unwrap_or_default().to_lowercase();
        subject.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
    };
    let (own, originals) = (words(page), words(original));
    3 * originals.intersection(&own).count() >= 2 * originals.len()
}

fn other_language(site: &Site) -> Verdict {
    let gives_way = |(page, target): &(&Page, Url)| {
        site.page_at(&Place::of(target)).is_some_and(|original| language::differs(page, original))
    };
    Verdict::of(declared(site).filter(gives_way).map(|(page, target)| at(&page.url).value(target))).sitewide()
}

fn bad_target(site: &Site) -> Verdict {
    let mut is_any_unseen = false;
    let elsewhere = declared(site)
        .filter(|(page, target)| !page.is_self_canonical() && Place::of(target).domain == page.place.domain);
    let verdict = Verdict::of(elsewhere.filter_map(|(page, target)| {
        let place = Place::of(&target);
        let fault = match site.answer_to(&place) {
            _ if site.engines_barred_from(target.as_str()).is_some() => "closed",
            None => {
                is_any_unseen = true;
                return None;
            }
            Some(answer) if matches!(answer.status, Some(404 | 410 | 500 | 502)) => "error",
            Some(answer) if Place::parse(&answer.url).as_ref() != Some(&place) => "redirect",
            Some(_) => site.page_at(&place)?.noindex().map(|_| "noindex")?,
        };
        Some(at(&page.url).value(target).with("fault", fault))
    }));
    if is_any_unseen && !verdict.failed() { Verdict::Unknown } else { verdict }
}

fn wrong_origin(site: &Site) -> Verdict {
    let own = || declared(site).filter(|(page, target)| crate::address::domain(target) == page.place.domain);
    let is_insecure = |page: &Page, target: &Url| page.is_secure() && target.scheme() == "http";
    let twin_is_served = twin_is_served(site);
    let wrong = own().filter(|(page, target)| {
        is_insecure(page, target) || target.host() != page.url.host() && twin_is_served != Some(true)
    });
    Verdict::of(wrong.map(|(page, target)| at(&page.url).value(target)))
        .doubted(twin_is_served.is_none() && !own().any(|(page, target)| is_insecure(page, &target)))
}

/// Whether the name with or without www gives pages of its own, rather than a redirect or an error.
fn twin_is_served(site: &Site) -> Option<bool> {
    let is_twin = |url: &str| Url::parse(url).is_ok_and(|url| url.host() != site.home().url.host());
    let Some(probe) = site.probe(PageRole::Twin) else { return is_twin(&site.record.url).then_some(false) };
    match (probe.status, code(&probe.failure)) {
        _ if !is_twin(&probe.url) => Some(false),
        (Some(200), _) => Some(true),
        (Some(404 | 410), _) | (_, "dns" | "tls" | "connect") => Some(false),
        _ => None,
    }
}

fn conflict(site: &Site) -> Verdict {
    let distinct =
        |page: &Page| page.facts.canonicals.iter().filter_map(|url| Place::parse(url)).collect::<BTreeSet<_>>().len();
    Verdict::of(
        declared(site).filter(|(page, _)| distinct(page) > 1).map(|(page, _)| at(&page.url).value(distinct(page))),
    )
}

/// It does harm only where one page can be reached at several addresses.
fn missing(site: &Site) -> Verdict {
    let has_parameters = |place: &Place| !place.query.is_empty() && !place.is_utility();
    site.each(|page| page.facts.canonicals.is_empty().then(|| at(&page.url)))
        .graded(!site.read().flat_map(Page::own_links).any(|(.., place)| has_parameters(place)), Info)
        .excused(site.read().count() == 1 || content::duplicate(site).failed())
}

/// Whether a finding of this group already explains why pages are not their own canonical.
pub fn has_template_fault(site: &Site) -> bool {
    [foreign, all_home, shared, other_language].iter().any(|check| check(site).failed())
}
