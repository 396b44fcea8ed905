//! Product feeds: WooCommerce's Store API and Shopify's `products.json`.

mod paging;
pub mod shopify;
#[cfg(test)]
mod tests;
pub mod woo;
mod woo_categories;
mod woo_item;
mod woo_price;

use serde_json::Value;
use url::Url;

use crate::row;
use crate::wit::catalog_types::Product;
use crate::wit::common::Document;
use crate::wit::detail_types::Details;
use crate::wit::shop_extractor::{FeedReading, FeedRequest};

/// How many brackets in a PHP warning are tried as the start of the JSON.
const MAX_FALSE_STARTS: usize = 64;

/// A reading, with the details of each of its products.
pub type Detailed = (FeedReading, Vec<Details>);

pub fn read(answer: &Document) -> Result<Detailed, String> {
    let url = Url::parse(&answer.url).map_err(|error| format!("the feed's address is not valid: {error}"))?;
    let is_shopify = url.path().trim_end_matches('/').ends_with("products.json");
    let paging = if is_shopify { shopify::PAGING } else { woo::PAGING };
    if let Some(other) = paging.retry(answer, &url).filter(|_| !woo_categories::is_request(&url)) {
        let next = FeedRequest { url: other.into(), memo: kit::lookup(&answer.extra, "memo").map(String::from) };
        let extra = vec![("retry".into(), "true".into())];
        return Ok((FeedReading { next: Some(next), extra, ..empty_reading() }, Vec::new()));
    }
    let (mut reading, details) = if is_shopify { shopify::read(answer, &url) } else { woo::read(answer, &url) }?;
    reading.products.iter_mut().for_each(row::take_gtin_from_sku);
    if let Some(currency) = row::currency_setting(answer, "currency") {
        reading.products.iter_mut().for_each(|product| product.currency = Some(currency.into()));
    }
    Ok((reading, details))
}

fn add_row((reading, all_details): &mut Detailed, product: Product, details: Details) {
    reading.products.push(product);
    all_details.push(details);
}

/// The JSON that the answer ends with, whatever a plugin printed before it.
fn json(answer: &Document) -> Result<Value, String> {
    if answer.status != 200 {
        return Err(format!("the feed answered {}", answer.status));
    }
    let body = String::from_utf8_lossy(&answer.body);
    let mut position = 0;
    for _ in 0..MAX_FALSE_STARTS {
        let Some(found) = body[position..].find(['[', '{']) else { break };
        position += found;
        let mut values = serde_json::Deserializer::from_str(&body[position..]).into_iter::<Value>();
        match values.next() {
            Some(Ok(value)) => {
                position += values.byte_offset();
                let rest = body[position..].trim();
                if rest.is_empty() || rest.starts_with("<!--") && rest.ends_with("-->") || holds_items(&value) {
                    return Ok(value);
                }
            }
            Some(Err(error)) if error.is_eof() => return Err("the feed's JSON is cut short".into()),
            _ => position += 1,
        }
    }
    Err("the feed's answer is not JSON".into())
}

fn holds_items(value: &Value) -> bool {
    value[0].get("prices").is_some() || value["products"][0].get("variants").is_some()
}

fn empty_reading() -> FeedReading {
    FeedReading { products: Vec::new(), items: 0, malformed: 0, advertised: None, next: None, extra: Vec::new() }
}

fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => row::clean(text),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
