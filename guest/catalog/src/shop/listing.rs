//! Links that carry a sort order. A listing is read in one order only, since the others show the same products.

use url::Url;

use super::addresses::{self, Kind, page_number, path_and_query};
use crate::words::addresses::ORDER_KEYS;
use crate::words::lists;

/// None for a link that only sorts `page` anew. A product's link loses the order and the place that it was found in.
pub fn worth_following(link: Url, page: &Url) -> Option<Url> {
    let order = order_of(&link);
    if order.is_empty() {
        return Some(link);
    }
    let is_of_listing = |pair: &&str| lists(ORDER_KEYS, &key_of(pair)) || key_of(pair) == "page";
    let kept = pairs(&link).filter(|pair| !is_of_listing(pair)).collect::<Vec<_>>().join("&");
    let mut plain = link.clone();
    plain.set_query(Some(kept.as_str()).filter(|kept| !kept.is_empty()));
    if addresses::kind(plain.as_str()) == Kind::Product {
        return Some(plain);
    }
    let number = |url: &Url| {
        let (path, query) = path_and_query(url.as_str());
        page_number(&path, &query)
    };
    let keeps_order = order_of(page).is_empty() || order_of(page) == order;
    (keeps_order && number(&link).is_some() && number(&link) != number(page)).then_some(link)
}

fn pairs(url: &Url) -> impl Iterator<Item = &str> {
    url.query().into_iter().flat_map(|query| query.split('&'))
}

fn key_of(pair: &str) -> String {
    pair.split('=').next().unwrap_or_default().to_ascii_lowercase()
}

fn order_of(url: &Url) -> Vec<&str> {
    let mut order: Vec<_> = pairs(url).filter(|pair| lists(ORDER_KEYS, &key_of(pair))).collect();
    order.sort_unstable();
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listing_is_followed_in_one_order() {
        for (page, link, expected) in [
            ("/tea", "/tea?sort=new&page=2", Some("/tea?sort=new&page=2")),
            ("/tea", "/tea/page/2/?orderby=date", Some("/tea/page/2/?orderby=date")),
            ("/tea", "/tea?sort=price&page=1", None),
            ("/tea?page=2", "/tea?sort=price&page=2", None),
            ("/tea?sort=new&page=2", "/tea?sort=price&page=3", None),
            ("/tea?sort=new&page=2", "/index.php?product_id=4&sort=new&page=2", Some("/index.php?product_id=4")),
        ] {
            let url = |path: &str| Url::parse(&format!("https://shop.test{path}")).unwrap();
            let followed = worth_following(url(link), &url(page));
            assert_eq!(followed, expected.map(url), "{link} on {page}");
            assert!(
                followed
                    .is_none_or(|url| addresses::sort(crate::wit::shop_extractor::AddressOrigin::Page, url.as_str())
                        != crate::wit::shop_extractor::AddressKind::Skip),
                "{link}"
            );
        }
    }
}
