//! Reads a product page: `markup` and `view` gather candidates, and `choose` weighs them.

mod address;
mod choose;
mod claim;
mod markup;
mod names;
mod overrides;
#[cfg(test)]
mod tests;
mod view;

use choose::Evidence;
use choose::units::Units;
use markup::Markup;
use overrides::Overrides;
use url::Url;
use view::View;

use crate::html::Tree;
use crate::wit::common::Document;
use crate::wit::product_extractor::ProductReading;
use crate::{row, shop};

pub fn read(page: &Document) -> Result<ProductReading, String> {
    let url = Url::parse(&page.url).map_err(|error| format!("the page's address is not valid: {error}"))?;
    let source = kit::decode::html(&page.body, &page.headers);
    let overrides = Overrides::read(page, &source)?;
    let tree = Tree::parse(&source);
    let mut markup = Markup::read(&tree);
    let in_header = || kit::headers::links(&page.headers).find(|link| link.has_relation("canonical"));
    markup.head.canonical = markup.head.canonical.or_else(|| Some(in_header()?.href.into()));
    let titles = overrides.name.clone().map_or_else(|| markup.titles(), |name| vec![name]);
    let view = View::new(&tree, &url, &titles.iter().map(String::as_str).collect::<Vec<_>>());
    let evidence = Evidence::gather(&view, &markup, row::currency_setting(page, "shop-currency"));
    let is_asked = |part| kit::lookup(&page.extra, part).is_some();
    let mut explanation = Vec::new();
    let mut products = evidence.rows(overrides.finds_price(), is_asked("explain").then_some(&mut explanation));
    overrides.apply(&mut products);
    let follow = if is_asked("follow") {
        shop::links::to_follow(&tree, &url, kit::decode::declared(&page.body, &page.headers))
    } else {
        Vec::new()
    };
    Ok(ProductReading { products, follow, explanation, extra: Vec::new() })
}

/// The unit that a home page's prices are in.
pub fn shop_currency(tree: &Tree, url: &Url) -> Option<&'static str> {
    markup::shopify::currency(tree).or_else(|| {
        let usual = choose::units::usual_sign(&view::prices::find(&View::new(tree, url, &[]), None));
        Units { shop: None, local: address::local_currency(url, tree.language()), usual, marked: None }.of_page()
    })
}
