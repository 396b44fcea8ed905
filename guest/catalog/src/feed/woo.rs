//! Paging through the Store API. Each page of products is followed by the variants of its variable products.

use serde_json::{Value, json};
use url::Url;

use super::paging::{Paging, with_query};
use super::woo_item::{self, FIELDS};
use super::{empty_reading, list};
use crate::wit::common::Document;
use crate::wit::shop_extractor::{FeedReading, FeedRequest};

const PAGE_SIZE: usize = 100;
pub const PAGING: Paging =
    Paging { size_key: "per_page", default_size: 10, sizes: [PAGE_SIZE, 25, 5], has_offset: true };
/// Without it, a shop that hides its sold-out goods leaves them out.
const ANY_STOCK: &str = "stock_status%5B%5D=instock&stock_status%5B%5D=outofstock&stock_status%5B%5D=onbackorder";

/// First requests under the API's root: for today's API, then for the early one, which knew fewer keys.
pub fn requests(root: &str) -> Vec<FeedRequest> {
    let (root, joint) = (root.trim_end_matches('/'), if root.contains('?') { '&' } else { '?' });
    let paging = format!("per_page={PAGE_SIZE}&orderby=id&order=asc&_fields={}", FIELDS.join(","));
    let today = format!("{root}/wc/store/v1/products{joint}{paging}&{ANY_STOCK}&page=1");
    let early = format!("{root}/wc/store/products{joint}{paging}&page=1");
    [today, early].map(|url| FeedRequest { url, memo: None }).into()
}

pub fn read(answer: &Document, url: &Url) -> Result<FeedReading, String> {
    match kit::lookup(&answer.extra, "memo").filter(|memo| !memo.is_empty()) {
        Some(memo) => Ok(variants(answer, url, serde_json::from_str(memo).map_err(|_| "the memo is not readable")?)),
        None => products(answer, url),
    }
}

fn items(answer: &Document) -> Result<Vec<Value>, String> {
    match super::json(answer)? {
        Value::Array(items) => Ok(items),
        _ => Err("the feed's answer is not a list of products".into()),
    }
}

fn header(answer: &Document, name: &str) -> Option<u32> {
    kit::lookup(&answer.headers, name)?.trim().parse().ok()
}

/// The `Link` header is no help: WooCommerce escapes it as HTML, which loses most of the query.
fn has_more(answer: &Document, url: &Url, items: usize) -> bool {
    match header(answer, "x-wp-totalpages") {
        Some(pages) => items > 0 && PAGING.start(url) / PAGING.size(url) + 1 < pages as usize,
        None => items >= PAGING.size(url),
    }
}

fn products(answer: &Document, url: &Url) -> Result<FeedReading, String> {
    let items = items(answer)?;
    let then = has_more(answer, url, items.len()).then(|| String::from(PAGING.next(url)));
    let mut reading =
        FeedReading { items: items.len() as u32, advertised: header(answer, "x-wp-total"), ..empty_reading() };
    let mut parents = Vec::new();
    for mut item in items.into_iter().filter(|item| item["is_password_protected"] != true) {
        // A shop that hides what is sold out lists no variants here, but gives them when asked for any stock.
        let has_variants = item["type"] == "variable" || !list(&item["variations"]).is_empty();
        match (woo_item::product(&item), item.as_object_mut()) {
            (Some(_), Some(fields)) if has_variants => {
                fields.retain(|name, _| FIELDS.contains(&name.as_str()));
                parents.push(item);
            }
            (Some(product), _) => reading.products.push(product),
            (None, _) => reading.malformed += 1,
        }
    }
    if reading.items > 0 && reading.malformed == reading.items && PAGING.start(url) == 0 {
        return Err("the feed's answer holds no product".into());
    }
    reading.next = if parents.is_empty() {
        then.map(|url| FeedRequest { url, memo: None })
    } else {
        let ids: Vec<_> = parents.iter().filter_map(|parent| super::text(&parent["id"])).collect();
        let url = PAGING.at(&with_query(url, &[("type", "variation"), ("parent", &ids.join(","))]), 0).into();
        Some(FeedRequest { url, memo: Some(json!({ "parents": parents, "read": [], "then": then }).to_string()) })
    };
    Ok(reading)
}

/// The memo holds the `parents`, the variants `read` so far, and the page of products to go on with.
fn variants(answer: &Document, url: &Url, memo: Value) -> FeedReading {
    let mut reading = empty_reading();
    let items = items(answer).unwrap_or_else(|_| {
        reading.extra.push(("variants-unread".into(), "true".into()));
        Vec::new()
    });
    let (parents, mut read) = (list(&memo["parents"]), list(&memo["read"]).to_vec());
    for item in &items {
        let key = json!([item["parent"], item["id"]]);
        let parent = parents.iter().find(|parent| parent["id"] == item["parent"]);
        match parent.map(|parent| woo_item::variant(item, parent)) {
            Some(Some(variant)) if !read.contains(&key) => {
                reading.products.push(variant);
                read.push(key);
            }
            Some(None) => reading.malformed += 1,
            None if !item.is_object() => reading.malformed += 1,
            _ => {}
        }
    }
    if !reading.products.is_empty() && has_more(answer, url, items.len()) {
        let memo = json!({ "parents": parents, "read": read, "then": memo["then"] });
        reading.next = Some(FeedRequest { url: PAGING.next(url).into(), memo: Some(memo.to_string()) });
        return reading;
    }
    let without_variants = parents.iter().filter(|parent| !read.iter().any(|key| key[0] == parent["id"]));
    for (parent, mut product) in without_variants.filter_map(|parent| Some((parent, woo_item::product(parent)?))) {
        // A variable product may have no variants at all.
        if !list(&parent["variations"]).is_empty() {
            product.flags.push("variants-unread".into());
        }
        reading.products.push(product);
    }
    reading.next = memo["then"].as_str().map(|url| FeedRequest { url: url.into(), memo: None });
    reading
}
