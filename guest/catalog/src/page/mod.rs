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

use choose::evidence::Evidence;
use choose::findings::Findings;
use choose::units::Units;
use markup::Markup;
use overrides::Overrides;
use profile::Profile;
use url::Url;
use view::View;

use crate::html::Tree;
use crate::scorer::{Scorer, Weights};
use crate::wit::common::Document;
use crate::wit::product_extractor::{ProductReading, ProductRequest};
use crate::{row, shop};

pub fn read(page: &Document, request: &ProductRequest) -> Result<ProductReading, String> {
    let own_weights = request.settings.weights.as_deref().map(str::parse::<Weights>);
    let weights = own_weights.transpose().map_err(|fault| format!("weights: {fault}"))?.unwrap_or(Weights::BuiltIn);
    read_with(page, request, &Scorer::new(&weights, request.wants_explanation))
}

/// Reads a page with the scorer's weights, as the trainer needs to.
pub fn read_with(page: &Document, request: &ProductRequest, scorer: &Scorer) -> Result<ProductReading, String> {
    let settings = &request.settings;
    let url = Url::parse(&page.url).map_err(|error| format!("the page's address is not valid: {error}"))?;
    let encoding = kit::decode::encoding(&page.body, &page.headers);
    let source = encoding.decode(&page.body).0;
    let overrides = Overrides::read(settings, &source)?;
    let profile = request.profile.as_deref().and_then(Profile::decode).unwrap_or_default();
    let tree = Tree::parse(&source);
    let mut markup = Markup::read(&tree);
    let in_header = || kit::headers::links(&page.headers).find(|link| link.has_relation("canonical"));
    markup.head.canonical = markup.head.canonical.or_else(|| Some(in_header()?.href.into()));

    let titles = overrides.name.clone().map_or_else(|| markup.titles(), |name| vec![name]);
    let view = choose::heading::view(&tree, &url, &titles, &profile, scorer);
    scorer.note(|trace| trace.heading = view.name());
    let evidence = Evidence::gather(&view, &markup, &profile, row::currency_code(&settings.home_currency));
    let findings = Findings::decide(&evidence, scorer, overrides.finds_price());
    let mut products = choose::product::rows(&evidence, &findings);
    overrides.apply(&mut products);
    products.iter_mut().for_each(row::take_gtin_from_sku);
    choose::details::add(&evidence, &mut products, settings.keeps_specs);
    if let Some(path) = &overrides.category_path {
        products.iter_mut().for_each(|product| product.category_path = path.clone());
    }

    let explanation = request.wants_explanation.then(|| choose::explain::lines(&evidence, &findings, scorer));
    let follow = request.wants_links.then(|| shop::links::to_follow(&tree, &url, encoding));
    let lesson = products.first().filter(|_| request.profile.is_some()).map(|product| {
        let observation = choose::observe::page(&evidence, &findings, product, request.feed_price.as_deref());
        profile.clone().lesson_of(&observation)
    });
    Ok(ProductReading {
        products,
        follow: follow.unwrap_or_default(),
        explanation: explanation.unwrap_or_default(),
        lesson,
    })
}

/// The unit that a home page's prices are in.
pub fn shop_currency(tree: &Tree, url: &Url) -> Option<&'static str> {
    markup::shopify::currency(tree).or_else(|| {
        let usual = choose::units::usual_sign(&view::amounts::find(&View::whole(tree, url), None));
        Units { usual, local: address::local_currency(url, tree.language()), ..Units::default() }.of_page()
    })
}
