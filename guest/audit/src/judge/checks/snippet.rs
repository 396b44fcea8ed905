//! How pages present themselves in search results and chats: title, description, Open Graph, icon.

use std::ops::RangeInclusive;

use super::content::{is_copy, is_repeated};
use super::prelude::*;
use crate::address::readable_host;
use crate::cities::Gazetteer;

const TITLE_CHARS: RangeInclusive<u32> = 10..=70;
const DESCRIPTION_CHARS: RangeInclusive<u32> = 50..=200;
/// Up to here a long title loses only its tail, which is mostly the firm's name.
const HARMLESS_TITLE_CHARS: u32 = 90;
/// A title with one of these means to reach further than one city.
const WIDE_WORDS: [&str; 15] = [
    "казахстан", "қазақстан", "kazakhstan", " рк", "росси", " снг", "онлайн", "online", "интернет", "завод", "оптов",
    "оптом", "дистрибь", "поставщик", "экспорт",
];
/// A firm that names no street is taken for a local one if a page names its city this often.
const LOCAL_MENTIONS: u32 = 2;
const HOME_WORDS: [&str; 5] = ["главная", "главная страница", "басты бет", "home", "homepage"];
const LEGAL_FORMS: [&str; 6] = ["ТОО", "ИП", "АО", "ЖШС", "ООО", "LLP"];
/// A name has no more words than this.
const NAME_WORDS: usize = 2;
const PLACEHOLDER_TITLES: &[&str] = &[
    "главная", "главная страница", "басты бет", "басты", "home", "home page", "homepage", "main", "index", "document",
    "untitled", "untitled document", "blank page", "title", "новая страница", "без названия", "мой сайт", "react app",
    "сайт",
];
/// True of the page, but silent on whose it is.
const SECTION_TITLES: [&str; 10] =
    ["контакты", "о нас", "о компании", "услуги", "цены", "каталог", "байланыс", "contacts", "about", "about us"];

pub const CHECKS: &[Check] = &[
    Check::of_markup("title.missing", High, Found, |site| {
        site.each(|page| page.facts.title.is_none().then(|| at(&page.url)))
    }),
    Check::of_markup("title.generic", High, Found, generic_title),
    Check::new("title.no-city", Medium, Found, no_city).of(HomePage),
    Check::new("title.duplicate", Medium, Found, duplicate_title).of(WholeSite),
    Check::of_markup("description.missing", Medium, Found, |site| {
        site.each(|page| page.facts.description.is_none().then(|| at(&page.url)))
    }),
    Check::of_markup("og.missing", Medium, Customers, missing_open_graph),
    Check::of_markup("title.length", Low, Found, title_length),
    Check::new("description.duplicate", Low, Found, duplicate_description).of(WholeSite),
    Check::of_markup("description.length", Low, Found, description_length),
    Check::of_markup("og.image-url", Low, Customers, image_url),
    Check::of_markup("icon.missing", Info, Found, |site| {
        Verdict::fails_if(!site.home().has("icon"), at(&site.home().url))
    })
    .of(WholeSite),
];

fn is_placeholder(page: &Page) -> bool {
    let title = page.title().to_lowercase();
    PLACEHOLDER_TITLES.contains(&title.as_str())
        || title.trim_start_matches("www.") == readable_host(&page.place.domain)
}

/// Whether the title is "Home" and the firm's name, as WordPress writes it, with no word for a service or a city.
fn is_home_and_name(page: &Page) -> bool {
    let (homes, others): (Vec<_>, Vec<_>) =
        page.title_parts().partition(|part| HOME_WORDS.contains(&part.to_lowercase().as_str()));
    let [name] = others[..] else { return false };
    let words: Vec<_> = name.split_whitespace().filter(|word| !LEGAL_FORMS.contains(word)).collect();
    let is_part_of_name = |word: &&str| !word.starts_with(|c: char| c.is_lowercase() && !c.is_ascii());
    !homes.is_empty()
        && (name.is_ascii() || words.len() <= NAME_WORDS)
        && words.len() <= NAME_WORDS + 1
        && words.iter().all(is_part_of_name)
        && Gazetteer::new().mentions(name).next().is_none()
}

fn is_generic(page: &Page) -> bool {
    is_placeholder(page) || is_home_and_name(page) || SECTION_TITLES.contains(&page.title().to_lowercase().as_str())
}

fn generic_title(site: &Site) -> Verdict {
    site.each(|page| is_generic(page).then(|| at(&page.url).value(page.title())))
        .graded(!site.content().any(is_placeholder), if site.content().any(is_home_and_name) { Medium } else { Low })
}

fn no_city(site: &Site) -> Verdict {
    let home = site.home();
    let has_place = site.read().any(|page| page.has("street-address"))
        || site.addressed_pages().any(|page| page.count("city_mentions") >= LOCAL_MENTIONS);
    let is_local =
        has_place && !home.has("nationwide") && !kit::text::contains_any(&home.title().to_lowercase(), &WIDE_WORDS);
    let Some(city) = site.city().filter(|_| is_local) else { return Verdict::NotApplicable };
    let evidence = at(&home.url)
        .value(home.title())
        .with("city_ru", city.russian)
        .with("city_kk", city.kazakh)
        .with("city_en", city.english);
    Verdict::fails_if(!Gazetteer::new().is_in_title(home.title()), evidence)
        .excused(home.facts.title.is_none() || is_generic(home))
}

/// Copies of one page share their title and description too, and are reported as copies.
fn is_shared<'a>(site: &Site<'a>, page: &Page<'a>, text: fn(&Page<'a>) -> Option<&'a str>) -> bool {
    is_repeated(site, page, text) && !is_copy(site, page)
}

fn duplicate_title(site: &Site) -> Verdict {
    site.each(|page| {
        (!is_generic(page) && is_shared(site, page, |page| page.facts.title.as_deref()))
            .then(|| at(&page.url).value(page.title()))
    })
    .graded_by_extent(site.content().count(), High)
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
    let is_wrong = length > 0 && !range.contains(&length) && !page.has("mojibake");
    let fault = if length < *range.start() { "short" } else { "long" };
    is_wrong
        .then(|| at(&page.url).value(length).limit(format!("{}–{}", range.start(), range.end())).with("fault", fault))
}

fn title_length(site: &Site) -> Verdict {
    site.each(|page| out_of_range(page, "title_chars", TITLE_CHARS).filter(|_| !is_generic(page))).graded(
        site.content().all(|page| {
            is_generic(page) || (*TITLE_CHARS.start()..=HARMLESS_TITLE_CHARS).contains(&page.count("title_chars"))
        }),
        Info,
    )
}

fn description_length(site: &Site) -> Verdict {
    site.each(|page| {
        out_of_range(page, "description_chars", DESCRIPTION_CHARS)
            .filter(|_| page.facts.description != page.facts.title)
    })
    // A long description is only cut.
    .graded(
        !site.content().any(|page| (1..*DESCRIPTION_CHARS.start()).contains(&page.count("description_chars"))),
        Info,
    )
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
