//! One item of the Store API as a row.

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::answer::{list, text};
use super::woo_categories::Tree;
use super::woo_price::{self, Price};
use crate::money;
use crate::row::{self, Stock};
use crate::wit::catalog_types::{Product, ProductFlag};
use crate::words::lexicon;
use crate::words::phrases::Meaning;

/// All that is asked for. Descriptions are most of an answer, and must not be kept.
pub const FIELDS: [&str; 17] = [
    "id", "name", "type", "parent", "variation", "permalink", "sku", "prices", "price_html", "categories", "brands",
    "attributes", "variations", "is_purchasable", "is_in_stock", "is_on_backorder", "is_password_protected",
];

pub fn product(item: &Value) -> Option<Product> {
    let Price { amount, regular, currency } = woo_price::read(item)?;
    let stock = item["is_in_stock"].as_bool().map(|is_in_stock| match is_in_stock {
        true if item["is_on_backorder"] == true => Stock::Backorder,
        true => Stock::InStock,
        false => Stock::OutOfStock,
    });
    Some(Product {
        id: Some(text(&item["id"])?),
        sku: text(&item["sku"]),
        price: amount.map(money::plain),
        regular_price: regular.map(money::plain),
        currency,
        availability: stock,
        categories: list(&item["categories"]).iter().filter_map(|category| text(&category["name"])).collect(),
        brand: brand(item),
        gtin: attribute(item, Meaning::Gtin).and_then(|barcode| row::gtin(&barcode)),
        url: item["permalink"].as_str().map(|url| url.replace("&#038;", "&")),
        confidence: Some(1.0),
        flags: item["prices"]["price_range"].is_object().then_some(ProductFlag::PriceRange).into_iter().collect(),
        ..row::named(&text(&item["name"])?, "woocommerce-api")
    })
}

pub fn variant(item: &Value, parent: &Value) -> Option<Product> {
    let (own, whole) = (product(item)?, product(parent)?);
    let attributes = Some(chosen_terms(item, parent)).filter(|terms| !terms.is_empty()).unwrap_or_else(|| label(item));
    let url = own.url.clone().or(whole.url);
    Some(Product { parent_id: whole.id, categories: whole.categories, brand: whole.brand, attributes, url, ..own })
}

/// Adds what `item` says of a whole product, which its variants share.
pub fn with_details(product: Product, item: &Value, tree: &Tree) -> Product {
    let fixed = list(&item["attributes"]).iter().filter(|attribute| attribute["has_variations"] != true);
    let spec = |attribute: &Value| {
        let terms: Vec<_> = list(&attribute["terms"]).iter().filter_map(|term| text(&term["name"])).collect();
        Some((text(&attribute["name"])?, terms.join(", ")))
    };
    Product {
        // One part number cannot be every variant's.
        mpn: attribute(item, Meaning::PartNumber).filter(|_| product.parent_id.is_none()),
        category_path: tree.path_of(item, brand(item).as_deref()),
        specs: fixed.filter_map(spec).collect(),
        ..product
    }
}

/// Before WooCommerce had brands, shops kept them as an attribute.
fn brand(item: &Value) -> Option<String> {
    let by_taxonomy = || list(&item["attributes"]).iter().find(|attribute| attribute["taxonomy"] == "pa_brand");
    text(&item["brands"][0]["name"])
        .or_else(|| text(&by_taxonomy()?["terms"][0]["name"]))
        .or_else(|| attribute(item, Meaning::Brand))
}

/// The only value of the attribute whose whole name has this meaning.
fn attribute(item: &Value, meaning: Meaning) -> Option<String> {
    let is_meant = |attribute: &&Value| {
        let name = attribute["name"].as_str().unwrap_or_default().trim();
        lexicon::find(name).iter().any(|phrase| phrase.meaning == meaning && phrase.span.len() == name.len())
    };
    let [term] = list(&list(&item["attributes"]).iter().find(is_meant)?["terms"]) else { return None };
    text(&term["name"])
}

/// The parent lists each variant's terms by slug, and each term's name.
fn chosen_terms(item: &Value, parent: &Value) -> Vec<(String, String)> {
    let listed = list(&parent["variations"]).iter().find(|listed| listed["id"] == item["id"]);
    let named = |choice: &Value| {
        let attribute = list(&parent["attributes"]).iter().find(|attribute| attribute["name"] == choice["name"]);
        let term = attribute.and_then(|it| list(&it["terms"]).iter().find(|term| term["slug"] == choice["value"]));
        let slug = || row::clean(&percent_decode_str(choice["value"].as_str()?).decode_utf8_lossy());
        Some((text(&choice["name"])?, term.and_then(|term| text(&term["name"])).or_else(slug)?))
    };
    listed.map(|listed| list(&listed["attributes"]).iter().filter_map(named).collect()).unwrap_or_default()
}

fn label(item: &Value) -> Vec<(String, String)> {
    let label = text(&item["variation"]).unwrap_or_default();
    label
        .split(", ")
        .filter_map(|part| part.split_once(": "))
        .map(|(name, value)| (name.into(), value.into()))
        .collect()
}
