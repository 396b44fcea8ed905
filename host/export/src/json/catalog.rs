//! Shops, products and prices as the JSON of `docs/formats.md`.

use rust_decimal::Decimal;
use serde_json::{Value, json};

use model::clock::rfc3339;
use model::{Phase, Product, Shop, Terms};

use crate::shops::Assessment;

/// `site` is the name that was asked for, which may redirect to the shop.
pub fn shop(site: &str, shop: &Shop, assessment: &Assessment) -> Value {
    let summary = shop.summary.as_ref();
    json!({
        "site": site,
        "shop": shop.name,
        "outcome": shop.ending.as_ref().map(|ending| ending.outcome),
        "reason": shop.ending.as_ref().and_then(|ending| ending.reason.as_ref()),
        "platform": shop.facts.platform.as_ref().map(|platform| platform.to_lowercase()),
        "title": shop.facts.title,
        "trust_seal": shop.facts.trust_seal,
        "products": assessment.products,
        "alias_of": shop.alias_of,
        "fetched": shop.counts.fetched,
        "advertised": shop.counts.advertised,
        "malformed": shop.counts.malformed,
        "pages_failed": shop.counts.pages_failed,
        "pages_closed": shop.counts.pages_closed,
        "requests": shop.counts.requests,
        "resumable": shop.phase == Phase::Unfinished,
        "visited_at": rfc3339(shop.visited_at),
        "source": summary.and_then(|it| it.source),
        "source_reason": summary.and_then(|it| it.source_reason.as_ref()),
        "fill_rates": summary.map(|it| &it.fill_rates),
        "median_price_irr": summary.and_then(|it| it.median_price_rials).map(|rials| rials.to_string()),
        "new": summary.map(|it| it.new),
        "changed": summary.map(|it| it.changed),
        "gone": summary.map(|it| it.gone),
        "flags": assessment.flags,
        "suspicion": (summary.is_some() || !assessment.flags.is_empty()).then(|| assessment.suspicion()),
        "pages_skipped": shop.counts.pages_skipped,
        "page_agreement": summary.map(|it| &it.page_agreement),
    })
}

pub fn product(shop: Option<&str>, product: &Product, module: &str) -> Value {
    // The row has the product's own fields as they are stored, except that pairs become objects.
    let mut row = json!(product);
    for (field, pairs) in [("specs", &product.specs), ("attributes", &product.attributes), ("extra", &product.extra)] {
        row[field] = super::object(pairs).into();
    }
    (row["shop"], row["module"]) = (json!(shop), json!(module));
    with_terms(row, &product.terms)
}

pub fn with_terms(mut row: Value, terms: &Terms) -> Value {
    let money = |amount: Option<Decimal>| json!(amount.map(|amount| amount.to_string()));
    row["price"] = money(terms.price);
    row["regular_price"] = money(terms.regular_price);
    row["currency"] = json!(terms.currency);
    row["price_irr"] = money(terms.price_in_rials());
    row["availability"] = json!(terms.availability.map(|availability| availability.to_string()));
    row
}
