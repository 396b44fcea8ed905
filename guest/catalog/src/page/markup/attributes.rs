//! Data attributes and hidden inputs around the product's heading.

use crate::html::{Has, Tag};
use crate::page::claim::{Claim, Offer};
use crate::page::view::View;
use crate::row;

const NODES_BEFORE: usize = 300;
const NODES_AFTER: usize = 900;
const MAX_TRIES: usize = 40;

pub fn read(view: &View) -> Option<Claim> {
    let heading = view.heading?.index;
    let near = heading.saturating_sub(NODES_BEFORE)..(heading + NODES_AFTER).min(view.tree.root().after());
    let nodes = near.map(|index| view.tree.node(index)).filter(|node| node.has(Has::DATA) || node.tag() == Tag::Input);
    let pairs = nodes.flat_map(|node| {
        let input =
            (node.tag() == Tag::Input).then(|| node.raw_attribute("name").zip(node.raw_attribute("value"))).flatten();
        let data = node.attributes().filter_map(|(name, value)| Some((name.strip_prefix("data-")?, value)));
        data.chain(input).filter_map(move |(name, value)| Some((node, field(name)?, value)))
    });
    let mut values = [None; 4];
    for (node, field, value) in pairs.filter(|(_, _, value)| !value.is_empty()).take(MAX_TRIES) {
        if values[field].is_none() && !view.place(node).is_foreign() {
            values[field] = Some(value);
        }
    }
    let [price, currency, sku, code] = values;
    values.iter().any(Option::is_some).then(|| Claim {
        source: "data-attributes",
        sku: sku.and_then(row::clean),
        code: code.and_then(row::clean),
        offers: vec![Offer::priced(price, currency)],
        ..Claim::default()
    })
}

/// The place of a price, a currency, a SKU or an id among the values.
fn field(name: &str) -> Option<usize> {
    match name {
        "price" | "product-price" | "product_price" | "price-amount" | "final-price" | "sale-price" => Some(0),
        "currency" | "product-currency" => Some(1),
        "sku" | "product-sku" | "product_sku" | "articul" => Some(2),
        "product-id" | "product_id" | "productid" | "productId" | "id_product" | "pid" | "item-id" => Some(3),
        _ => None,
    }
}
