//! WooCommerce's tree of categories. A product names only its own, so their parents are asked for apart.

use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use serde_json::Value;
use url::Url;

use super::answer::{list, text};
use crate::{categories, row};

const ROUTE: &str = "/products/categories";
const MAX_CATEGORIES: usize = 3_000;
const MAX_DEPTH: usize = 8;

/// Each category's parent and name, by its id.
#[derive(Default)]
pub struct Tree(BTreeMap<u64, (u64, String)>);

/// The first request for the categories of the shop whose products are at `products`.
pub fn request(products: &Url) -> String {
    let address = products.as_str();
    let root = &address[..address.find("/wc/store").unwrap_or_default()];
    let version = if address.contains("/wc/store/v1/") { "/v1" } else { "" };
    let joint = if root.contains('?') { '&' } else { '?' };
    format!("{root}/wc/store{version}{ROUTE}{joint}per_page=100&_fields=id,name,parent&page=1")
}

pub fn is_request(url: &Url) -> bool {
    url.as_str().contains(ROUTE)
}

/// Whether a category of the item has a parent, or has an address that does not tell.
pub fn may_be_nested(item: &Value) -> bool {
    list(&item["categories"]).iter().any(|category| category["link"].is_string() && slugs(category).len() != 1)
}

/// The segments of a category's address after their common base, such as `/product-category/`.
fn slugs(category: &Value) -> Vec<String> {
    let Some(link) = category["link"].as_str().and_then(|link| Url::parse(link).ok()) else { return Vec::new() };
    let segments: Vec<_> =
        link.path().split('/').map(|segment| percent_decode_str(segment).decode_utf8_lossy()).collect();
    let after_base = segments.iter().skip_while(|segment| *segment != "product-category").skip(1);
    after_base.filter_map(|slug| row::clean(&slug.replace('-', " "))).collect()
}

impl Tree {
    pub fn from_notes(notes: &str) -> Self {
        Self(serde_json::from_str(notes).unwrap_or_default())
    }

    pub fn to_notes(&self) -> String {
        serde_json::to_string(&self.0).unwrap_or_default()
    }

    /// Whether it is worth asking for more: some were new, and there is room.
    pub fn add(&mut self, listed: &[Value]) -> bool {
        let before = self.0.len();
        let entry = |it: &Value| Some((it["id"].as_u64()?, (it["parent"].as_u64()?, text(&it["name"])?)));
        self.0.extend(listed.iter().filter_map(entry).take(MAX_CATEGORIES));
        (before + 1..MAX_CATEGORIES).contains(&self.0.len())
    }

    /// The longest path among the item's categories.
    pub fn path_of(&self, item: &Value, brand: Option<&str>) -> Vec<String> {
        let paths =
            list(&item["categories"]).iter().rev().map(|category| categories::path(self.names(category), brand));
        paths.max_by_key(Vec::len).unwrap_or_default()
    }

    /// Without the tree, the slugs in the category's address stand for its parents' names.
    fn names(&self, category: &Value) -> Vec<String> {
        let own = category["id"].as_u64().and_then(|id| self.0.get(&id));
        let lineage = std::iter::successors(own, |(parent, _)| self.0.get(parent)).take(MAX_DEPTH);
        let mut names: Vec<_> = lineage.map(|(_, name)| name.clone()).collect();
        names.reverse();
        if names.is_empty() {
            names = slugs(category);
            names.pop();
            names.extend(text(&category["name"]));
        }
        names
    }
}
