//! Product feeds: WooCommerce's Store API and Shopify's `products.json`.

mod paging;
pub mod shopify;
#[cfg(test)]
mod tests;
pub mod woo;
mod woo_item;

use serde_json::Value;
use url::Url;

use crate::row;
use crate::wit::common::Document;
use crate::wit::shop_extractor::{FeedReading, FeedRequest};

/// How many brackets in a PHP warning are tried as the start of the JSON.
const MAX_FALSE_STARTS: usize = 64;

pub fn read(answer: &Document) -> Result<FeedReading, String> {
    let url = Url::parse(&answer.url).map_err(|error| format!("the feed's address is not valid: {error}"))?;
    let is_shopify = url.path().trim_end_matches('/').ends_with("products.json");
    let paging = if is_shopify { shopify::PAGING } else { woo::PAGING };
    if let Some(other) = paging.retry(answer, &url) {
        let next = FeedRequest { url: other.into(), memo: kit::lookup(&answer.extra, "memo").map(String::from) };
        return Ok(FeedReading { next: Some(next), extra: vec![("retry".into(), "true".into())], ..empty_reading() });
    }
    let mut reading = if is_shopify { shopify::read(answer, &url) } else { woo::read(answer, &url) }?;
    if let Some(currency) = row::currency_setting(answer, "currency") {
        reading.products.iter_mut().for_each(|product| product.currency = Some(currency.into()));
    }
    Ok(reading)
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
