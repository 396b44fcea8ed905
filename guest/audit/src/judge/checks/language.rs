//! Declared languages, and the links between a site's Russian and Kazakh versions.

use kit::text::is_within;

use super::prelude::*;
use crate::topics::KAZAKH_LABELS;

/// Fewer letters than this tell nothing.
const ENOUGH_LETTERS: u32 = 200;

pub const CHECKS: &[Check] = &[
    Check::of_markup("lang.kz", Medium, Found, country_code).of(KnownAddress),
    Check::new("hreflang.missing", Medium, Found, missing_alternates).of(KnownAddress),
    Check::new("hreflang.no-return", Medium, Found, no_return).of(WholeSite),
    Check::of_markup("lang.missing", Info, Found, |site| {
        site.each(|page| page.facts.language.is_none().then(|| at(&page.url)))
    }),
    Check::new("lang.mismatch", Low, Found, mismatch),
];

fn primary(code: &str) -> String {
    code.split(['-', '_']).next().unwrap_or_default().to_lowercase()
}

/// The language that the letters show beyond doubt. About one letter in eight of Kazakh text is
/// one that Russian lacks; a bilingual page or a few Kazakh names fall between the two bounds.
fn written(page: &Page) -> Option<&'static str> {
    let (cyrillic, kazakh, latin) =
        (page.count("cyrillic_letters"), page.count("kazakh_letters"), page.count("latin_letters"));
    match kazakh * 100 / cyrillic.max(1) {
        _ if page.has("mojibake") => None,
        _ if latin >= ENOUGH_LETTERS && cyrillic * 20 < latin => Some("latin"),
        _ if cyrillic < ENOUGH_LETTERS || cyrillic < 2 * latin => None,
        0 => Some("ru"),
        7.. => Some("kk"),
        _ => None,
    }
}

/// Whether the page is in Kazakh, in whole or in part, or leads to a Kazakh version.
pub fn offers_kazakh(page: &Page) -> bool {
    let (cyrillic, kazakh) = (page.count("cyrillic_letters"), page.count("kazakh_letters"));
    // A page that is half in Kazakh has at least one such letter in forty, and a few Kazakh names give far fewer.
    let is_written_in_it = cyrillic >= ENOUGH_LETTERS && kazakh * 40 >= cyrillic;
    let has_switch = page.facts.links.iter().any(|link| {
        KAZAKH_LABELS.contains(&link.text.to_lowercase().as_str()) && kit::lookup(&link.extra, "dead").is_none()
    });
    let links_to_version = page
        .web_links
        .iter()
        .any(|(.., place)| is_within(&place.domain, &page.place.domain) && place.language().is_some_and(is_kazakh));
    is_written_in_it || has_switch || links_to_version || page.facts.alternates.iter().any(|(code, _)| is_kazakh(code))
}

fn is_kazakh(code: &str) -> bool {
    matches!(primary(code).as_str(), "kk" | "kz" | "kaz" | "qaz")
}

/// By their letters or, where those tell nothing, by what two different pages declare.
pub fn differs(one: &Page, other: &Page) -> bool {
    let declared = |page: &Page| page.facts.language.as_deref().map(primary);
    match (written(one), written(other)) {
        (Some(one), Some(other)) => one != other,
        _ => {
            declared(one).zip(declared(other)).is_some_and(|(one, other)| one != other) && one.title() != other.title()
        }
    }
}

fn country_code(site: &Site) -> Verdict {
    site.each(|page| {
        let mut codes = page.facts.language.iter().chain(page.facts.alternates.iter().map(|(code, _)| code));
        Some(at(&page.url).value(codes.find(|code| primary(code) == "kz")?))
    })
}

fn mismatch(site: &Site) -> Verdict {
    site.each(|page| {
        let (declared, written) = (page.facts.language.as_deref()?, written(page)?);
        let disagrees = matches!(
            (primary(declared).as_str(), written),
            ("en", "ru" | "kk") | ("ru", "kk" | "latin") | ("kk", "ru")
        );
        disagrees.then(|| at(&page.url).value(declared).with("written", written))
    })
}

fn missing_alternates(site: &Site) -> Verdict {
    // A Kazakh page is often full of Russian trade terms, so a few Kazakh letters confirm what it declares.
    let is_in_kazakh = |page: &&Page| {
        let says_so = page.facts.language.as_deref().into_iter().chain(page.place.language()).any(is_kazakh);
        written(page) == Some("kk")
            || says_so && page.count("kazakh_letters") * 50 >= page.count("cyrillic_letters").max(ENOUGH_LETTERS)
    };
    let russian = site.content().filter(|page| written(page) == Some("ru")).min_by_key(|page| !page.place.is_front());
    let kazakh = site.content().filter(is_in_kazakh).min_by_key(|page| !page.place.is_front());
    let (Some(russian), Some(kazakh)) = (russian, kazakh) else { return Verdict::NotApplicable };
    // Only the two home pages are surely translations of each other.
    let is_pair = russian.place.is_front() && kazakh.place.is_front();
    let evidence = if is_pair { at(&kazakh.url).with("russian", &russian.url) } else { at(&kazakh.url) };
    Verdict::fails_if(site.read().all(|page| page.facts.alternates.is_empty()), evidence).sitewide()
}

fn no_return(site: &Site) -> Verdict {
    let alternates = |page: &Page| -> Vec<Place> {
        page.facts
            .alternates
            .iter()
            .filter(|(code, _)| code != "x-default")
            .filter_map(|(_, url)| Place::parse(url))
            .collect()
    };
    let pairs: Vec<_> = site
        .content()
        .flat_map(|page| {
            alternates(page).into_iter().filter(|place| *place != page.place).map(move |place| (page, place))
        })
        .collect();
    let fetched: Vec<_> = pairs.iter().filter_map(|(page, place)| Some((page, site.page_at(place)?))).collect();
    let points_back = |from: &Page, to: &Page| {
        from.facts.alternates.iter().any(|(_, url)| Place::parse(url).as_ref() == Some(&to.place))
    };
    match (pairs.is_empty(), fetched.is_empty()) {
        (true, _) => Verdict::NotApplicable,
        (_, true) => Verdict::Unknown,
        _ => Verdict::of(
            fetched
                .iter()
                .filter(|(page, other)| !points_back(other, page))
                .map(|(page, other)| at(&other.url).value(&page.url)),
        ),
    }
}
