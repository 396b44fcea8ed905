//! The project's own small labelled pages. They teach the conventions that real pages show too seldom.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::labels::{Label, Page};

const FILES: [(&str, &str); 6] = [
    ("kinds", include_str!("../../examples/kinds.toml")),
    ("names", include_str!("../../examples/names.toml")),
    ("prices", include_str!("../../examples/prices.toml")),
    ("skus", include_str!("../../examples/skus.toml")),
    ("stock", include_str!("../../examples/stock.toml")),
    (WHOLE_PAGES, include_str!("../../examples/whole-pages.toml")),
];
/// These have enough around the product to be read with parts taken away.
pub const WHOLE_PAGES: &str = "whole-pages";

#[derive(Deserialize)]
struct File {
    url: String,
    /// Has `{body}` where a case's body goes.
    page: String,
    /// Pieces that a page takes in as `{name}`.
    #[serde(default)]
    parts: BTreeMap<String, String>,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    url: Option<String>,
    page: Option<String>,
    body: String,
    #[serde(flatten)]
    label: Label,
}

pub fn all() -> Result<Vec<Page>> {
    let mut pages = Vec::new();
    for (set, text) in FILES {
        let file: File = toml::from_str(text).with_context(|| format!("in the examples {set}"))?;
        for Case { url, page, body, label } in file.cases {
            let html = page.as_ref().unwrap_or(&file.page).replace("{body}", &body);
            let html = file.parts.iter().fold(html, |html, (name, part)| html.replace(&format!("{{{name}}}"), part));
            let label = Label { is_product: label.is_product.or(Some(true)), ..label };
            let url = url.unwrap_or_else(|| file.url.clone());
            pages.push(Page { file: body, shop: None, set: set.into(), url, html, label });
        }
    }
    Ok(pages)
}

#[cfg(test)]
mod tests {
    use mehman_catalog::scorer::Weights;

    use crate::pages::{reading, verdicts};

    #[test]
    fn the_built_in_weights_read_every_example_right() {
        let misses = |page| verdicts::misses(&page, reading::read(&page, &Weights::BuiltIn).product.as_ref());
        let misses: Vec<_> = super::all().unwrap().into_iter().flat_map(misses).collect();
        assert!(misses.is_empty(), "{}", misses.join("\n"));
    }
}
