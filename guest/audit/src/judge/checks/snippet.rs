//! How pages present themselves in search results and chats: title, description, Open Graph, icon.

use std::ops::RangeInclusive;

use super::prelude::*;
use crate::address::readable_host;

const TITLE_CHARS: RangeInclusive<u32> = 10..=70;
const DESCRIPTION_CHARS: RangeInclusive<u32> = 50..=200;
const PLACEHOLDER_TITLES: &[&str] = &[
    "главная", "главная страница", "басты бет", "басты", "home", "home page", "homepage", "main", "index", "document",
    "untitled", "untitled document", "blank page", "title", "новая страница", "без названия", "мой сайт", "react app",
    "сайт",
];
/// True of the page, but silent on whose it is.
const SECTION_TITLES: [&str; 10] =
    ["контакты", "о нас", "о компании", "услуги", "цены", "каталог", "байланыс", "contacts", "about", "about us"];

pub const CHECKS: &[Check] = &[
    Check::new("title.missing", High, Found, |site| {
        site.each(|page| page.facts.title.is_none().then(|| at(&page.url)))
    }),
    Check::new("title.generic", High, Found, generic_title),
    Check::new("title.duplicate", Medium, Found, duplicate_title),
    Check::new("description.missing", Medium, Found, |site| {
        site.each(|page| page.facts.description.is_none().then(|| at(&page.url)))
    }),
    Check::new("og.missing", Medium, Customers, missing_open_graph),
    Check::new("title.length", Low, Found, title_length),
    Check::new("description.duplicate", Low, Found, duplicate_description),
    Check::new("description.length", Low, Found, description_length),
    Check::new("og.image-url", Low, Customers, image_url),
    Check::new("icon.missing", Low, Found, |site| Verdict::fails_if(!site.home().has("icon"), at(&site.home().url))),
];

fn is_placeholder(page: &Page) -> bool {
    let title = page.title().to_lowercase();
    PLACEHOLDER_TITLES.contains(&title.as_str())
        || title.trim_start_matches("www.") == readable_host(&page.place.domain)
}

fn is_generic(page: &Page) -> bool {
    is_placeholder(page) || SECTION_TITLES.contains(&page.title().to_lowercase().as_str())
}

fn generic_title(site: &Site) -> Verdict {
    site.each(|page| is_generic(page).then(|| at(&page.url).value(page.title())))
        .graded(!site.content().any(is_placeholder), Low)
}

/// Whether another page of the content has the same `text`. Further pages of one list may.
pub fn is_repeated<'a>(site: &Site<'a>, page: &Page<'a>, text: fn(&Page<'a>) -> Option<&'a str>) -> bool {
    let mut others = site.content().filter(|other| other.place != page.place && !other.place.is_listing_variant());
    text(page).is_some()
        && !page.has("undecoded")
        && !page.place.is_listing_variant()
        && others.any(|other| text(other) == text(page))
}

/// Copies of one page share their title and description too, and are reported as copies.
fn is_shared<'a>(site: &Site<'a>, page: &Page<'a>, text: fn(&Page<'a>) -> Option<&'a str>) -> bool {
    is_repeated(site, page, text) && !super::content::is_copy(site, page)
}

fn duplicate_title(site: &Site) -> Verdict {
    site.each(|page| {
        (!is_generic(page) && is_shared(site, page, |page| page.facts.title.as_deref()))
            .then(|| at(&page.url).value(page.title()))
    })
}

fn duplicate_description(site: &Site) -> Verdict {
    site.each(|page| {
        let description = page.facts.description.as_deref()?;
        (description == page.title() || is_shared(site, page, |page| page.facts.description.as_deref()))
            .then(|| at(&page.url).value(description))
    })
}

fn out_of_range(page: &Page, count: &str, range: RangeInclusive<u32>) -> Option<crate::wit::audit_types::Evidence> {
    let length = page.count(count);
    let is_wrong = length > 0 && !range.contains(&length) && !page.has("mojibake") && !page.has("undecoded");
    is_wrong.then(|| at(&page.url).value(length).limit(format!("{}–{}", range.start(), range.end())))
}

fn title_length(site: &Site) -> Verdict {
    site.each(|page| out_of_range(page, "title_chars", TITLE_CHARS).filter(|_| !is_generic(page)))
}

fn description_length(site: &Site) -> Verdict {
    site.each(|page| {
        out_of_range(page, "description_chars", DESCRIPTION_CHARS)
            .filter(|_| page.facts.description != page.facts.title)
    })
}

fn missing_open_graph(site: &Site) -> Verdict {
    let home = site.home();
    let absent: Vec<_> =
        ["og:title", "og:image"].into_iter().filter(|property| home.open_graph(property).is_none()).collect();
    Verdict::fails_if(!absent.is_empty(), at(&home.url).value(absent.join(", ")))
}

fn image_url(site: &Site) -> Verdict {
    site.each(|page| {
        let image = page.open_graph("og:image")?;
        let is_sound = image.starts_with("https://") || image.starts_with("http://") && !page.is_secure();
        (!is_sound).then(|| at(&page.url).value(image))
    })
}
