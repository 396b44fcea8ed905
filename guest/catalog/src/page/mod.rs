//! Reads a product page: `markup` and `view` find candidates, and `choose` gives them features and decides.

mod address;
mod choose;
mod claim;
mod markup;
mod names;
mod overrides;
mod profile;
#[cfg(test)]
mod tests;
mod view;

use choose::units::Units;
use choose::{Evidence, Findings};
use markup::Markup;
use overrides::Overrides;
use profile::Profile;
use url::Url;
use view::View;

use crate::html::Tree;
use crate::scorer::{Scorer, Weights};
use crate::wit::common::Document;
use crate::wit::detail_types::Details;
use crate::wit::product_extractor::ProductReading;
use crate::{row, shop};

pub fn read(page: &Document) -> Result<(ProductReading, Vec<Details>), String> {
    let own_weights = kit::lookup(&page.extra, "weights").map(str::parse::<Weights>);
    let weights = own_weights.transpose().map_err(|fault| format!("weights: {fault}"))?.unwrap_or(Weights::BuiltIn);
    read_with(page, &Scorer::new(&weights, kit::lookup(&page.extra, "explain").is_some()))
}

/// Reads a page with the scorer's weights, as the trainer needs to.
pub fn read_with(page: &Document, scorer: &Scorer) -> Result<(ProductReading, Vec<Details>), String> {
    let setting = |name| kit::lookup(&page.extra, name);
    let url = Url::parse(&page.url).map_err(|error| format!("the page's address is not valid: {error}"))?;
    let encoding = kit::decode::encoding(&page.body, &page.headers);
    let source = encoding.decode(&page.body).0;
    let overrides = Overrides::read(page, &source)?;
    let profile = setting("profile").and_then(Profile::decode).unwrap_or_default();
    let tree = Tree::parse(&source);
    let mut markup = Markup::read(&tree);
    let in_header = || kit::headers::links(&page.headers).find(|link| link.has_relation("canonical"));
    markup.head.canonical = markup.head.canonical.or_else(|| Some(in_header()?.href.into()));

    let titles = overrides.name.clone().map_or_else(|| markup.titles(), |name| vec![name]);
    let view = choose::heading::view(&tree, &url, &titles, &profile, scorer);
    scorer.note(|trace| trace.heading = view.name());
    let evidence = Evidence::gather(&view, &markup, &profile, row::currency_setting(page, "shop-currency"));
    let findings = Findings::decide(&evidence, scorer, overrides.finds_price());
    let mut products = findings.rows(&evidence);
    overrides.apply(&mut products);
    products.iter_mut().for_each(row::take_gtin_from_sku);
    let details = products.first().map_or_else(Vec::new, |first| {
        let mut details = choose::details::of_page(&evidence, first, setting("specs").is_some());
        details.category_path = overrides.category_path.clone().unwrap_or(details.category_path);
        // One part number cannot be every variant's.
        details.mpn = details.mpn.filter(|_| products.len() == 1);
        vec![details; products.len()]
    });

    let explanation = setting("explain").map(|_| choose::explain::lines(&evidence, &findings, scorer));
    let follow = setting("follow").map(|_| shop::links::to_follow(&tree, &url, Some(encoding)));
    let extra = products.first().filter(|_| setting("profile").is_some()).map(|product| {
        let observation = choose::observe::page(&evidence, &findings, product, setting("feed-price"));
        profile.clone().report(&observation)
    });
    let reading = ProductReading {
        products,
        follow: follow.unwrap_or_default(),
        explanation: explanation.unwrap_or_default(),
        extra: extra.unwrap_or_default(),
    };
    Ok((reading, details))
}

/// The unit that a home page's prices are in.
pub fn shop_currency(tree: &Tree, url: &Url) -> Option<&'static str> {
    markup::shopify::currency(tree).or_else(|| {
        let usual = choose::units::usual_sign(&view::amounts::find(&View::whole(tree, url), None));
        Units { usual, local: address::local_currency(url, tree.language()), ..Units::default() }.of_page()
    })
}
