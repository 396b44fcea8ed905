//! The addresses that a page links to.

use std::collections::BTreeSet;

use kit::decode::Encoding;
use kit::links::{Target, classify_in};
use url::Url;

use super::listing;
use crate::html::{Node, Tag, Tree};
use crate::words::addresses::ACCOUNT_LINKS;
use crate::words::{fold, lists};

const MAX_LINKS: usize = 2000;

/// Each web address once, in the page's order.
pub fn to_follow(tree: &Tree, page: &Url, encoding: &'static Encoding) -> Vec<String> {
    let base = tree.all(Tag::Base).find_map(|base| page.join(&base.attribute("href")?).ok());
    let base = base.unwrap_or_else(|| page.clone());
    let next_pages = tree.all(Tag::Link).filter(|link| link.raw_attribute("rel") == Some("next"));
    let links = next_pages.chain(tree.all(Tag::Anchor).filter(|link| !names_an_account(*link)));
    // Of the opaque elements, only an `iframe` has a source.
    let frames = tree.all(Tag::Frame).chain(tree.all(Tag::Opaque)).filter_map(|frame| frame.attribute("src"));
    let hrefs = links.filter_map(|link| link.attribute("href")).chain(frames).filter(|href| !href.starts_with('#'));
    let web = hrefs.filter_map(|href| match classify_in(&href, Some(&base), encoding) {
        Target::Web(url) => listing::worth_following(url, page).map(String::from),
        _ => None,
    });
    let mut seen = BTreeSet::new();
    web.filter(|url| seen.insert(kit::text::fingerprint(url))).take(MAX_LINKS).collect()
}

/// With plain permalinks, only its text tells that `/?page_id=7` is the cart.
fn names_an_account(link: Node) -> bool {
    lists(ACCOUNT_LINKS, &link.text().chars().map(fold).filter(|letter| letter.is_alphabetic()).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_that_is_worded_as_a_cart_or_an_account_is_left_out() {
        let tree = Tree::parse(
            "<a href=/?page_id=7>سبد خريد (۰)</a><a href=/?page_id=8>My account</a><a href=/?p=9>سبد حصیری</a>",
        );
        assert_eq!(
            to_follow(&tree, &Url::parse("https://shop.test/").unwrap(), kit::decode::encoding(b"", &[])),
            ["https://shop.test/?p=9"]
        );
    }
}
