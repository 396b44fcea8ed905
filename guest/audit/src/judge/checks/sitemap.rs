//! The sitemap: whether there is one, and whether it tells the truth.

use jiff::civil::Date;
use url::Url;

use super::index;
use super::prelude::*;
use crate::wit::audit_types::SitemapFile;

/// Up to this many pages, a crawler finds everything by links.
const TINY_SITE: usize = 10;
const STALE_YEARS: i16 = 2;

pub const CHECKS: &[Check] = &[
    Check::of_markup("sitemap.missing", Medium, Found, missing).of(WholeSite),
    Check::of_markup("sitemap.broken", High, Found, broken).of(WholeSite),
    Check::of_markup("sitemap.empty", Medium, Found, |site| with_sitemap(site, empty)).of(WholeSite),
    Check::of_markup("sitemap.wrong-origin", Medium, Found, |site| with_sitemap(site, wrong_origin)).of(WholeSite),
    Check::new("sitemap.bad-urls", Medium, Found, |site| with_sitemap(site, bad_urls)).of(WholeSite),
    Check::of_markup("sitemap.blocked-urls", Medium, Found, |site| with_sitemap(site, blocked_urls)).of(WholeSite),
    Check::new("sitemap.omits-pages", Low, Found, |site| with_sitemap(site, omits_pages)).of(WholeSite),
    Check::of_markup("sitemap.not-in-robots", Low, Found, |site| with_sitemap(site, not_in_robots)).of(WholeSite),
    Check::of_markup("sitemap.stale", Low, Found, |site| with_sitemap(site, stale)).of(WholeSite),
];

fn readable<'a>(site: &Site<'a>) -> impl Iterator<Item = &'a SitemapFile> + use<'a> {
    site.record.sitemaps.iter().filter(|file| file.status == Some(200) && file.failure.is_none())
}

fn listed<'a>(site: &Site<'a>) -> impl Iterator<Item = &'a String> + use<'a> {
    readable(site).filter(|file| !file.is_index).flat_map(|file| &file.urls)
}

fn with_sitemap(site: &Site, test: fn(&Site) -> Verdict) -> Verdict {
    match readable(site).next() {
        Some(_) => test(site),
        None if missing(site).failed() || broken(site).failed() => Verdict::NotApplicable,
        None => Verdict::Unknown,
    }
}

fn was_read_whole(site: &Site) -> bool {
    let files = &site.record.sitemaps;
    let is_whole = |file: &SitemapFile| file.urls.len() == file.count as usize && file.flaw.is_none();
    readable(site).count() == files.len()
        && files.iter().all(is_whole)
        && files.iter().filter(|file| file.is_index).map(|index| index.count as usize).sum::<usize>()
            <= files.iter().filter(|file| file.found_by == FoundBy::Index).count()
}

fn is_tiny(site: &Site) -> bool {
    site.read().count().max(site.link_counts().1) <= TINY_SITE
}

fn missing(site: &Site) -> Verdict {
    let files = &site.record.sitemaps;
    let is_absent = |file: &SitemapFile| {
        matches!(file.status, Some(404 | 410)) || matches!(code(&file.failure), "unreadable" | "repeat")
    };
    match files.first() {
        _ if readable(site).next().is_some() || files.iter().any(|file| file.found_by == FoundBy::Robots) => {
            Verdict::Pass
        }
        Some(first) if files.iter().all(is_absent) => Verdict::of([at(&first.url)]).graded(is_tiny(site), Info),
        _ => Verdict::Unknown,
    }
}

fn broken(site: &Site) -> Verdict {
    let declared: Vec<_> = site.record.sitemaps.iter().filter(|file| file.found_by != FoundBy::Default).collect();
    if declared.is_empty() {
        return Verdict::NotApplicable;
    }
    let verdict = Verdict::of(declared.into_iter().filter_map(|file| match (file.status, code(&file.failure)) {
        (Some(status @ (404 | 410 | 500 | 502)), _) => Some(at(&file.url).value(status)),
        (_, cause @ ("unreadable" | "redirect-loop" | "too-many-redirects" | "repeat")) => {
            Some(at(&file.url).value(cause))
        }
        _ => None,
    }));
    if verdict.failed() || readable(site).next().is_some() { verdict } else { Verdict::Unknown }
}

fn empty(site: &Site) -> Verdict {
    Verdict::of(readable(site).take(1).filter(|_| listed(site).next().is_none()).map(|file| at(&file.url)))
        .excused(broken(site).failed())
        .doubted(!was_read_whole(site))
}

fn wrong_origin(site: &Site) -> Verdict {
    let home = site.home();
    let is_wrong = |url: &&String| match Url::parse(url) {
        Ok(url) => url.host() != home.url.host() || home.is_secure() && url.scheme() == "http",
        Err(_) => true,
    };
    Verdict::of(readable(site).filter_map(|file| {
        let example = file.urls.iter().find(is_wrong).filter(|_| !file.is_index)?;
        Some(
            at(&file.url)
                .value(example)
                .with("wrong", file.urls.iter().filter(is_wrong).count())
                .with("total", file.urls.len()),
        )
    }))
}

fn is_utility(url: &str) -> bool {
    Place::parse(url).is_some_and(|place| place.is_utility())
}

fn bad_urls(site: &Site) -> Verdict {
    let is_listed = |url: &str| Place::parse(url).is_some_and(|place| site.sitemap_places.contains(&place));
    let sampled: Vec<_> = site.record.pages.iter().filter(|answer| is_listed(asked(answer))).collect();
    let faults = sampled.iter().filter_map(|answer| {
        let fault = match (answer.status, Page::new(answer)) {
            (Some(404 | 410), _) => "error",
            // Shop platforms list the cart and the account, and rightly keep them out of search themselves.
            (_, page) if page.as_ref().is_some_and(Page::is_utility) || is_utility(asked(answer)) => return None,
            (_, Some(page)) if page.is_error_page() && !page.says_not_found() => "error",
            // The root rightly sends a visitor on to a language.
            _ if answer.role != PageRole::Home && Place::parse(asked(answer)) != Place::parse(&answer.url) => {
                "redirect"
            }
            (_, Some(page))
                if page.noindex().is_some() && site.home().noindex().is_none() && !index::is_key_page(site, &page) =>
            {
                "noindex"
            }
            (_, Some(page)) if !page.is_self_canonical() && !super::canonical::has_template_fault(site) => {
                "non-canonical"
            }
            _ => return None,
        };
        Some(at(asked(answer)).with("fault", fault).limit(sampled.len()))
    });
    if sampled.is_empty() { Verdict::Unknown } else { Verdict::of(faults) }
}

fn blocked_urls(site: &Site) -> Verdict {
    Verdict::of(
        listed(site)
            .filter(|url| !is_utility(url))
            .filter_map(|url| Some(at(url).value(site.engines_barred_from(url)?))),
    )
}

fn omits_pages(site: &Site) -> Verdict {
    let is_listed = |page: &Page| {
        let other_slash =
            page.place.path.strip_suffix('/').map_or_else(|| format!("{}/", page.place.path), String::from);
        site.sitemap_places.contains(&page.place)
            || site.sitemap_places.contains(&Place { path: other_slash, ..page.place.clone() })
    };
    let is_wanted = |page: &Page| {
        page.place.query.is_empty()
            && !page.place.is_listing_variant()
            && site.engines_barred_from(page.url.as_str()).is_none()
    };
    site.each(|page| (is_wanted(page) && !is_listed(page)).then(|| at(&page.url)))
        .graded(is_tiny(site), Info)
        .excused(listed(site).next().is_none() || wrong_origin(site).failed())
        .doubted(!was_read_whole(site))
}

fn not_in_robots(site: &Site) -> Verdict {
    let has_robots =
        site.record.robots.as_ref().is_some_and(|robots| robots.status == Some(200) && !robots.text.starts_with('<'));
    let is_declared = site.record.sitemaps.iter().any(|file| file.found_by == FoundBy::Robots);
    Verdict::of(readable(site).take(1).filter(|_| !is_declared).map(|file| at(&file.url)))
        .graded(is_tiny(site), Info)
        .excused(!has_robots)
}

fn stale(site: &Site) -> Verdict {
    let date = |text: &str| text.get(..10)?.parse::<Date>().ok();
    let newest = readable(site).filter_map(|file| Some((date(file.newest.as_ref()?)?, &file.url))).max();
    let (Some((newest, url)), Some(today)) = (newest, date(&site.record.checked_at)) else {
        return Verdict::NotApplicable;
    };
    let is_old =
        (newest.year() + STALE_YEARS, newest.month(), newest.day()) < (today.year(), today.month(), today.day());
    // A site east of us is a day ahead.
    let is_future = today.tomorrow().is_ok_and(|tomorrow| newest > tomorrow);
    let evidence = at(url).value(newest).with("fault", if is_old { "old" } else { "future" });
    Verdict::fails_if(is_old || is_future, evidence).doubted(is_old && !was_read_whole(site))
}
