//! What every Shopify theme carries for Shopify's own analytics: the feed's ids, and prices in hundredths.

use rust_decimal::Decimal;

use super::schema::MAX_OFFERS;
use crate::html::{Tag, Tree};
use crate::json::Json;
use crate::money::unit;
use crate::page::claim::{Claim, Offer};
use crate::row;

/// Shopify's scripts stand in the head and are short; a page's bulk is not searched.
/// Room for the data of the most variants that a product can have.
const MAX_SCRIPT_BYTES: usize = 2 << 20;

/// The value that a script assigns after `start`.
fn assigned<'a>(tree: &'a Tree, start: &str) -> Option<Json<'a>> {
    let finder = memchr::memmem::Finder::new(start);
    let mut scripts = tree.all(Tag::Script).map(|script| script.raw_text()).filter(|it| it.len() < MAX_SCRIPT_BYTES);
    scripts.find_map(|script| Some(Json::parse(&script[finder.find(script.as_bytes())? + start.len()..])))
}

pub fn currency(tree: &Tree) -> Option<&'static str> {
    unit::code(assigned(tree, "Shopify.currency =")?.get("active").text()?)
}

/// The product's id, and a claim whose offers are its variants. `marked` gives their stock.
pub fn read(tree: &Tree, marked: &[Offer]) -> Option<(String, Claim)> {
    let meta = assigned(tree, "var meta =")?;
    let (product, currency) = (meta.get("product"), currency(tree));
    let text = |value: &Json| value.text().and_then(row::clean);
    let variant = |variant: &Json| {
        let (id, sku, title) = (text(variant.get("id"))?, text(variant.get("sku")), text(variant.get("public_title")));
        let is_same =
            |it: &&Offer| it.url.as_ref().is_some_and(|url| url.ends_with(&id)) || sku.is_some() && it.sku == sku;
        let known = marked.iter().find(is_same).cloned().unwrap_or_default();
        Some(Offer {
            price: Some(Decimal::new(variant.get("price").text()?.parse::<i64>().ok().filter(|price| *price >= 0)?, 2)),
            id: title.is_some().then_some(id),
            attributes: title.map(|title| ("variant".into(), title)).into_iter().collect(),
            stock: known.stock,
            gtin: known.gtin,
            currency,
            sku,
            ..Offer::default()
        })
    };
    let claim = Claim {
        source: "shopify-page",
        brand: text(product.get("vendor")),
        categories: text(product.get("type")).into_iter().collect(),
        offers: product.get("variants").items().iter().take(MAX_OFFERS).filter_map(variant).collect(),
        ..Claim::default()
    };
    (!claim.offers.is_empty()).then_some((text(product.get("id"))?, claim))
}
