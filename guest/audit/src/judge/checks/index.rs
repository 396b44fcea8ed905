//! What pages tell search engines in meta tags and X-Robots-Tag.

use super::prelude::*;

pub const CHECKS: &[Check] = &[
    Check::always("index.home-noindex", Critical, Found, home_noindex).of(HomePage).proving(Strength::Search),
    Check::new("index.page-noindex", High, Found, page_noindex).gainsaying(&[Strength::Search]),
    Check::of_markup("index.page-nofollow", Medium, Found, page_nofollow),
    Check::of_markup("index.nosnippet", Low, Found, nosnippet),
];

fn home_noindex(site: &Site) -> Verdict {
    let Some(home) = site.front() else { return Verdict::Unknown };
    Verdict::of(home.noindex().map(|directive| at(&home.url).value(directive))).excused(site.parking_phrase().is_some())
}

/// A page that the site itself puts forward, and so presumably wants found.
pub fn is_key_page(site: &Site, page: &Page) -> bool {
    let asked = Place::parse(asked(page.record));
    let is_promoted = site.sitemap_places.contains(&page.place)
        || site.home().own_links().any(|(link, _, place)| !link.nofollow && Some(place) == asked.as_ref());
    let place = &page.place;
    is_promoted
        && !(site.is_home(page)
            || page.is_utility()
            || page.is_formality()
            || place.is_listing_variant()
            || page.is_error_page())
}

fn page_noindex(site: &Site) -> Verdict {
    let is_saved_page = crate::judge::saved::is_inner_page(site);
    let hidden = site
        .read()
        .filter(|page| is_key_page(site, page) || is_saved_page && !page.is_formality() && !page.is_utility())
        .filter_map(|page| Some(at(&page.url).value(page.noindex()?)));
    Verdict::of(hidden)
        .graded_by_extent(site.read().count(), Critical)
        .excused(site.home().noindex().is_some() && !is_saved_page)
}

fn page_nofollow(site: &Site) -> Verdict {
    site.each(|page| page.directive(&["nofollow"]).filter(|_| page.noindex().is_none()).map(|_| at(&page.url)))
}

fn nosnippet(site: &Site) -> Verdict {
    site.each(|page| Some(at(&page.url).value(page.directive(&["nosnippet", "max-snippet:0"])?)))
}
