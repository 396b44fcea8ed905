//! A product's place in the shop's tree of categories.

use crate::row::normal_name;
use crate::words::lists_phrase;
use crate::words::phrases::{BRAND_CRUMBS, ROOT_CRUMBS};

/// The names from the root to the leaf, without those that stand for the whole shop. Empty for a brand's trail.
pub fn path(names: impl IntoIterator<Item = String>, brand: Option<&str>) -> Vec<String> {
    let names = names.into_iter().filter(|name| !name.is_empty());
    let mut names: Vec<_> = names.skip_while(|name| lists_phrase(ROOT_CRUMBS, name)).collect();
    names.dedup();
    let is_brand = |name: &String| {
        lists_phrase(BRAND_CRUMBS, name) || brand.is_some_and(|brand| normal_name(brand) == normal_name(name))
    };
    // Further down a brand is a category like any other, as in "Phones > Samsung".
    if names.first().is_some_and(is_brand) { Vec::new() } else { names }
}
