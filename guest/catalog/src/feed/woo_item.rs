//! One item of the Store API as a row.

use percent_encoding::percent_decode_str;
use rust_decimal::Decimal;
use serde_json::Value;

use super::{list, text};
use crate::money::{self, unit};
use crate::row::{self, Stock};
use crate::wit::catalog_types::Product;

/// All that is asked for. Descriptions are most of an answer, and must not be kept.
pub const FIELDS: [&str; 16] = [
    "id", "name", "type", "parent", "variation", "permalink", "sku", "prices", "categories", "brands", "attributes",
    "variations", "is_purchasable", "is_in_stock", "is_on_backorder", "is_password_protected",
];

pub fn product(item: &Value) -> Option<Product> {
    let prices = item.get("prices").filter(|prices| prices.is_object())?;
    // No price and free both read "0"; only what is free can be bought.
    let price = amount(prices, "price")?.filter(|price| !price.is_zero() || item["is_purchasable"] == true);
    let regular = amount(prices, "regular_price").flatten().filter(|&regular| price.is_some_and(|it| regular >= it));
    let stock = item["is_in_stock"].as_bool().map(|is_in_stock| match is_in_stock {
        true if item["is_on_backorder"] == true => Stock::Backorder,
        true => Stock::In,
        false => Stock::Out,
    });
    let currency = text(&prices["currency_code"]);
    Some(Product {
        id: Some(text(&item["id"])?),
        sku: text(&item["sku"]),
        price: price.map(money::plain),
        regular_price: regular.map(money::plain),
        currency: currency.as_deref().and_then(unit::code).map(String::from).or(currency),
        availability: stock.map(|stock| stock.word().into()),
        categories: list(&item["categories"]).iter().filter_map(|category| text(&category["name"])).collect(),
        brand: text(&item["brands"][0]["name"]).or_else(|| brand_attribute(item)),
        url: item["permalink"].as_str().map(|url| url.replace("&#038;", "&")),
        confidence: Some(1.0),
        flags: prices["price_range"].is_object().then(|| "price-range".into()).into_iter().collect(),
        ..row::named(&text(&item["name"])?, "woocommerce-api")
    })
}

pub fn variant(item: &Value, parent: &Value) -> Option<Product> {
    let (own, whole) = (product(item)?, product(parent)?);
    let attributes = Some(chosen_terms(item, parent)).filter(|terms| !terms.is_empty()).unwrap_or_else(|| label(item));
    let url = own.url.clone().or(whole.url);
    Some(Product { parent_id: whole.id, categories: whole.categories, brand: whole.brand, attributes, url, ..own })
}

/// None if the field is malformed, and `Some(None)` if it is blank.
fn amount(prices: &Value, field: &str) -> Option<Option<Decimal>> {
    let Some(written) = text(&prices[field]) else { return Some(None) };
    let decimals = text(&prices["currency_minor_unit"])?.parse().ok()?;
    let minor = written.parse::<Decimal>().ok().filter(Decimal::is_sign_positive)?;
    minor.checked_mul(Decimal::try_new(1, decimals).ok()?).map(Some)
}

/// Before WooCommerce had brands, shops kept them as an attribute.
fn brand_attribute(item: &Value) -> Option<String> {
    let is_brand = |attribute: &&Value| {
        attribute["taxonomy"] == "pa_brand" || matches!(attribute["name"].as_str(), Some("برند" | "Brand" | "Бренд"))
    };
    text(&list(&item["attributes"]).iter().find(is_brand)?["terms"][0]["name"])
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
