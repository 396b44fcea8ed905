//! A WooCommerce shop's home page and Store API.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::sites::shop;
use super::{Reply, Visit, Witness};

pub const WOOCOMMERCE: &str = r#"<title>بهار</title><meta name="generator" content="WooCommerce 10.7">"#;

pub fn query(visit: &Visit) -> HashMap<String, String> {
    url::form_urlencoded::parse(visit.path.split_once('?').unwrap_or_default().1.as_bytes()).into_owned().collect()
}

pub fn window(items: Vec<Value>, visit: &Visit, size: &str) -> Vec<Value> {
    let number = |name| query(visit).get(name).map_or(1, |number: &String| number.parse().unwrap());
    let count = if query(visit).contains_key(size) { number(size) } else { 10 };
    let start = if query(visit).contains_key("offset") { number("offset") } else { (number("page") - 1) * count };
    items.into_iter().skip(start).take(count).collect()
}

pub fn item(visit: &Visit, id: usize) -> Value {
    json!({
        "id": id, "name": format!("کالا {id}"), "type": "simple", "parent": 0, "permalink": format!("{}/product/{}", visit.origin, id - 1),
        "prices": {"price": "124600", "regular_price": "124600", "currency_code": "IRT", "currency_minor_unit": 2},
        "is_purchasable": true, "is_in_stock": true, "description": "DESCRIPTION-MARK",
    })
}

pub fn listing(items: Vec<Value>, visit: &Visit) -> Reply {
    let (total, size) = (items.len(), query(visit).get("per_page").map_or(10, |size| size.parse().unwrap()));
    Reply::json(window(items, visit, "per_page").into())
        .with("X-WP-Total", total)
        .with("X-WP-TotalPages", total.div_ceil(size))
}

pub fn woocommerce(products: usize, api: impl Fn(&Visit) -> Reply + Send + Sync + 'static) -> Witness {
    shop(products, move |visit| match visit.path.as_str() {
        "/" => Some(Reply::html(WOOCOMMERCE)),
        path => (path.starts_with("/wp-json/") || path.contains("rest_route")).then(|| api(visit)),
    })
}

pub fn items(visit: &Visit, count: usize) -> Vec<Value> {
    (1..=count).map(|id| item(visit, id)).collect()
}
