//! Tells from an address alone whether it is worth a request.

use crate::wit::shop_extractor::{AddressKind, AddressOrigin};
use percent_encoding::percent_decode_str;

use crate::words::addresses::*;
use crate::words::lists;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Kind {
    Home,
    Product,
    Listing,
    Article,
    /// Accounts, files, filters and the like.
    Other,
    Unknown,
}

pub fn sort(origin: AddressOrigin, url: &str) -> AddressKind {
    if origin == AddressOrigin::Index {
        return sort_sitemap(url);
    }
    match (origin, kind(url)) {
        (_, Kind::Product) => AddressKind::Product,
        (_, Kind::Home | Kind::Other) => AddressKind::Skip,
        // WooCommerce's product sitemap begins with the shop's own listing.
        (AddressOrigin::ProductSitemap, _) if path_and_query(url).0.trim_matches('/') == "shop" => AddressKind::Skip,
        (AddressOrigin::ProductSitemap, Kind::Unknown) => AddressKind::Product,
        (AddressOrigin::ProductSitemap, _) | (AddressOrigin::Page, Kind::Listing) | (_, Kind::Unknown) => {
            AddressKind::Maybe
        }
        _ => AddressKind::Skip,
    }
}

/// Decoded and in lower case.
pub(super) fn path_and_query(url: &str) -> (String, String) {
    let address = url.split('#').next().unwrap_or(url);
    let address =
        address.split_once("://").map_or(address, |(_, rest)| &rest[rest.find(['/', '?']).unwrap_or(rest.len())..]);
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let plain = |part| percent_decode_str(part).decode_utf8_lossy().to_lowercase();
    (plain(path), plain(query))
}

/// The number of the listing page at an address, or None for the first page. `path` and `query` must be in lower case.
pub(super) fn page_number(path: &str, query: &str) -> Option<u32> {
    let mut in_query = query.split('&').filter_map(|pair| pair.split_once('='));
    let in_query = in_query.find(|(key, _)| lists(PAGE_KEYS, key) || key.starts_with("pagen_")).map(|(_, value)| value);
    let in_path = || path.trim_end_matches('/').rsplit_once("/page/").map(|(_, number)| number);
    in_query.or_else(in_path)?.parse().ok().filter(|number| *number > 1)
}

fn sort_sitemap(url: &str) -> AddressKind {
    let (path, query) = path_and_query(url);
    let name = format!("{path} {query}").replace("sitemap", " ");
    let names = |list| name.split(|c: char| !c.is_alphabetic()).any(|word| lists(list, word));
    match () {
        // A folder of product sitemaps may name its files by category.
        () if path.rsplit('/').skip(1).any(|folder| lists(PRODUCT_SITEMAPS, folder)) => AddressKind::Product,
        () if names(OTHER_SITEMAPS) => AddressKind::Skip,
        () if names(PRODUCT_SITEMAPS) => AddressKind::Product,
        // In WordPress's own sitemaps `posts` precedes every type, a theme's own goods too.
        () if name.contains("-posts-") && !name.contains("-posts-post-") && !name.contains("-posts-page-") => {
            AddressKind::Maybe
        }
        () if names(POST_SITEMAPS) && !query.contains("page=") => AddressKind::Skip,
        () => AddressKind::Maybe,
    }
}

pub fn kind(url: &str) -> Kind {
    let (path, query) = path_and_query(url);
    let segments: Vec<_> = path.split('/').filter(|segment| !segment.is_empty()).collect();
    let last = segments.last().copied().unwrap_or_default();
    let (stem, ending) = last.rsplit_once('.').unwrap_or((last, ""));
    let keys = || query.split('&').filter_map(|pair| pair.split('=').next()).filter(|key| !key.is_empty());
    let holds = |list| segments.iter().any(|segment| lists(list, segment));
    // A listing's later pages often carry its default order.
    let is_reordering = |key: &str| lists(ORDER_KEYS, key) && page_number(&path, &query).is_none();
    let is_filter = |key: &str| lists(OTHER_KEYS, key) || key.starts_with("filter_") || is_reordering(key);
    if lists(FILE_ENDINGS, ending) || keys().any(is_filter) || matches!(stem, "wp-login" | "xmlrpc" | "feed") {
        return Kind::Other;
    }
    let product_folder = segments.iter().rev().skip(1).position(|segment| lists(PRODUCT_FOLDERS, segment));
    let after_folder = &segments[segments.len() - product_folder.map_or(0, |at| at + 1)..];
    let is_listed = after_folder.iter().any(|segment| lists(LISTING_FOLDERS, segment) || *segment == "tag");
    let is_language = segments.len() == 1 && last.len() == 2 && last.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_root =
        segments.is_empty() || is_language || segments.len() == 1 && matches!(stem, "index" | "default" | "home");
    let is_tracking = |key: &str| key.starts_with("utm_") || key == "lang";
    match () {
        () if keys().any(|key| lists(PRODUCT_KEYS, key)) => Kind::Product,
        () if segments.first().is_some_and(|first| lists(ARTICLE_FOLDERS, first)) => Kind::Article,
        () if is_numbered_product(last) => Kind::Product,
        () if product_folder.is_some() && !is_listed => Kind::Product,
        () if holds(OTHER_FOLDERS) || query.contains("route=account") || query.contains("route=checkout") => {
            Kind::Other
        }
        () if holds(ARTICLE_FOLDERS) || is_dated(&segments) => Kind::Article,
        () if holds(LISTING_FOLDERS) => Kind::Listing,
        () if is_root && keys().all(is_tracking) => Kind::Home,
        () => Kind::Unknown,
    }
}

/// As in `p104455-title.html`, the form of shops on Satu and Prom.
fn is_numbered_product(segment: &str) -> bool {
    let number = segment.strip_prefix('p').and_then(|rest| rest.strip_suffix(".html")?.split_once('-'));
    number.is_some_and(|(number, _)| number.len() >= 6 && number.bytes().all(|byte| byte.is_ascii_digit()))
}

/// As in `/2024/05/title`, or `/1403/02/title` by the Iranian calendar.
fn is_dated(segments: &[&str]) -> bool {
    matches!(segments, [year, month, ..] if month.len() == 2
        && matches!((year.parse(), month.parse()), (Ok(1380..=1430 | 2000..=2050), Ok(1..=12u8))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_address_gets_its_kind() {
        for (origin, expected, paths) in [
            (
                AddressOrigin::Index,
                AddressKind::Product,
                "wp-sitemap-posts-product-1.xml product-sitemap2.xml sitemap_products_1.xml?from=1&to=9",
            ),
            (
                AddressOrigin::Index,
                AddressKind::Skip,
                "wp-sitemap-users-1.xml wp-sitemap-posts-post-1.xml product_cat-sitemap.xml page-sitemap.xml",
            ),
            (AddressOrigin::Index, AddressKind::Product, "sitemap/products/category-12.xml"),
            (
                AddressOrigin::Index,
                AddressKind::Maybe,
                "sitemap-iblock-4.xml sitemap.xml?page=2 wp-sitemap-posts-book-1.xml",
            ),
            (
                AddressOrigin::Sitemap,
                AddressKind::Product,
                "product/7 product/about collections/tea/products/green index.php?product_id=4",
            ),
            (AddressOrigin::Sitemap, AddressKind::Product, "p104455-tea.html tproduct/1-2-tea product-page/tea"),
            (
                AddressOrigin::Sitemap,
                AddressKind::Skip,
                "blog/tea 1403/02/tea product-category/tea author/ali a.jpg fa/",
            ),
            (AddressOrigin::Sitemap, AddressKind::Maybe, "green-tea.html catalog/tea/green"),
            (AddressOrigin::ProductSitemap, AddressKind::Product, "green-tea"),
            (AddressOrigin::ProductSitemap, AddressKind::Skip, "shop/"),
            (
                AddressOrigin::Page,
                AddressKind::Maybe,
                "shop/ shop/page/2/ product-category/tea/ products/category/tea ?page=2",
            ),
            (
                AddressOrigin::Page,
                AddressKind::Skip,
                "cart/ my-account/orders shop/?add-to-cart=4 shop/?orderby=price blog/tea product/7/feed/",
            ),
        ] {
            for path in paths.split(' ') {
                assert_eq!(sort(origin, &format!("https://shop.test/{path}")), expected, "{path} from {origin:?}");
            }
        }
    }
}
