//! Shops and products as the JSON of `docs/formats.md`.

use rust_decimal::Decimal;
use serde_json::{Value, json};

use crate::audit::view::object;
use crate::clock::rfc3339;
use crate::store::Shop;
use crate::wit::catalog::Product;

/// What one of each unit is in rials.
const RIALS: [(&str, i64); 4] = [("IRR", 1), ("IRT", 10), ("IRHR", 1000), ("IRHT", 10_000)];

/// `site` is the name that was asked for, which may redirect to the shop.
pub fn shop(site: &str, shop: &Shop, products: i64) -> Value {
    let progress = &shop.progress;
    json!({
        "site": site,
        "shop": shop.name,
        "outcome": shop.ending.as_ref().map(|ending| ending.outcome),
        "reason": shop.ending.as_ref().and_then(|ending| ending.reason.as_ref()),
        "platform": shop.facts.platform.as_ref().map(|platform| platform.to_lowercase()),
        "title": shop.facts.title,
        "trust_seal": shop.facts.trust_seal,
        "products": products,
        "alias_of": shop.alias_of,
        "fetched": progress.fetched,
        "advertised": progress.advertised(),
        "malformed": progress.malformed,
        "pages_failed": progress.pages_failed,
        "pages_closed": progress.pages_left_alone(),
        "requests": progress.requests,
        "resumable": shop.is_resumable,
        "visited_at": rfc3339(shop.visited_at),
    })
}

pub fn product(shop: Option<&str>, product: &Product, module: &str) -> Value {
    json!({
        "shop": shop,
        "id": product.id,
        "parent_id": product.parent_id,
        "sku": product.sku,
        "name": product.name,
        "normal_name": product.normal_name,
        "price": product.price,
        "regular_price": product.regular_price,
        "currency": product.currency,
        "price_irr": in_rials(&product.price, &product.currency),
        "availability": product.availability,
        "categories": product.categories,
        "brand": product.brand,
        "gtin": product.gtin,
        "attributes": object(&product.attributes),
        "url": product.url,
        "source": product.source,
        "confidence": product.confidence,
        "flags": product.flags,
        "extra": object(&product.extra),
        "module": module,
    })
}

pub fn in_rials(price: &Option<String>, currency: &Option<String>) -> Option<String> {
    let (_, rials) = RIALS.iter().find(|(unit, _)| currency.as_deref() == Some(unit))?;
    Some(Decimal::from_str_exact(price.as_ref()?).ok()?.checked_mul((*rials).into())?.normalize().to_string())
}
