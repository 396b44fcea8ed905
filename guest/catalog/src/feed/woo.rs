//! Paging through the Store API. Each page of products is followed by the variants of its variable products.

use serde_json::{Value, json};
use url::Url;

use super::paging::{Paging, with_query};
use super::woo_categories::{self, Tree};
use super::woo_item::{self, FIELDS};
use super::{Detailed, add_row, empty_reading, list};
use crate::wit::common::Document;
use crate::wit::detail_types::Details;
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

pub fn read(answer: &Document, url: &Url) -> Result<Detailed, String> {
    let memo = kit::lookup(&answer.extra, "memo").filter(|memo| !memo.is_empty());
    let memo: Option<Value> = memo.map(serde_json::from_str).transpose().map_err(|_| "the memo is not readable")?;
    let notes = kit::lookup(&answer.extra, "notes");
    let tree = Tree::from_notes(notes.unwrap_or_default());
    match memo {
        Some(memo) if woo_categories::is_request(url) => categories(answer, url, memo, tree),
        Some(memo) => Ok(variants(answer, url, memo, &tree)),
        None => {
            let items = items(answer)?;
            let then = has_more(answer, url, items.len()).then(|| String::from(PAGING.next(url)));
            let page =
                json!({"url": url.as_str(), "items": items, "then": then, "total": header(answer, "x-wp-total")});
            // The page waits in the memo until the names of its categories' parents are known.
            if notes == Some("") && list(&page["items"]).iter().any(woo_categories::may_be_nested) {
                return Ok(asking_for_categories(woo_categories::request(url), &page));
            }
            products(&page, &tree)
        }
    }
}

/// Adds an answer to the tree, and at its end goes on with the waiting `page`. A failure costs only the parents' names.
fn categories(answer: &Document, url: &Url, page: Value, mut tree: Tree) -> Result<Detailed, String> {
    let listed = items(answer).unwrap_or_default();
    let mut detailed = if tree.add(&listed) && has_more(answer, url, listed.len()) {
        asking_for_categories(PAGING.next(url).into(), &page)
    } else {
        products(&page, &tree)?
    };
    detailed.0.extra.push(("notes".into(), tree.to_notes()));
    Ok(detailed)
}

fn asking_for_categories(url: String, page: &Value) -> Detailed {
    let next = Some(FeedRequest { url, memo: Some(page.to_string()) });
    (FeedReading { next, extra: vec![("optional".into(), "true".into())], ..empty_reading() }, Vec::new())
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

/// `page` has the `url` and the `items` of a page of products, the `total`, and the page to go on with `then`.
fn products(page: &Value, tree: &Tree) -> Result<Detailed, String> {
    let url = &Url::parse(page["url"].as_str().unwrap_or_default()).map_err(|_| "the memo is not readable")?;
    let (items, advertised) = (list(&page["items"]), page["total"].as_u64().map(|total| total as u32));
    let mut detailed = (FeedReading { items: items.len() as u32, advertised, ..empty_reading() }, Vec::new());
    let mut parents = Vec::new();
    for item in items.iter().filter(|item| item["is_password_protected"] != true) {
        // A shop that hides what is sold out lists no variants here, but gives them when asked for any stock.
        let has_variants = item["type"] == "variable" || !list(&item["variations"]).is_empty();
        match woo_item::product(item) {
            Some(_) if has_variants => {
                let fields = item.as_object().into_iter().flatten().filter(|(name, _)| FIELDS.contains(&name.as_str()));
                parents.push(fields.map(|(name, value)| (name.clone(), value.clone())).collect::<Value>());
            }
            Some(product) => add_row(&mut detailed, product, woo_item::details(item, tree)),
            None => detailed.0.malformed += 1,
        }
    }
    let reading = &mut detailed.0;
    if reading.items > 0 && reading.malformed == reading.items && PAGING.start(url) == 0 {
        return Err("the feed's answer holds no product".into());
    }
    reading.next = if parents.is_empty() {
        page["then"].as_str().map(|url| FeedRequest { url: url.into(), memo: None })
    } else {
        let ids: Vec<_> = parents.iter().filter_map(|parent| super::text(&parent["id"])).collect();
        let url = PAGING.at(&with_query(url, &[("type", "variation"), ("parent", &ids.join(","))]), 0).into();
        Some(FeedRequest {
            url,
            memo: Some(json!({ "parents": parents, "read": [], "then": page["then"] }).to_string()),
        })
    };
    Ok(detailed)
}

/// The memo holds the `parents`, the variants `read` so far, and the page of products to go on with.
fn variants(answer: &Document, url: &Url, memo: Value, tree: &Tree) -> Detailed {
    let mut detailed = (empty_reading(), Vec::new());
    let items = items(answer).unwrap_or_else(|_| {
        detailed.0.extra.push(("variants-unread".into(), "true".into()));
        Vec::new()
    });
    let (parents, mut read) = (list(&memo["parents"]), list(&memo["read"]).to_vec());
    for item in &items {
        let key = json!([item["parent"], item["id"]]);
        let parent = parents.iter().find(|parent| parent["id"] == item["parent"]);
        match parent.map(|parent| (parent, woo_item::variant(item, parent))) {
            Some((parent, Some(variant))) if !read.contains(&key) => {
                add_row(&mut detailed, variant, Details { mpn: None, ..woo_item::details(parent, tree) });
                read.push(key);
            }
            Some((_, None)) => detailed.0.malformed += 1,
            None if !item.is_object() => detailed.0.malformed += 1,
            _ => {}
        }
    }
    if !detailed.1.is_empty() && has_more(answer, url, items.len()) {
        let memo = json!({ "parents": parents, "read": read, "then": memo["then"] });
        detailed.0.next = Some(FeedRequest { url: PAGING.next(url).into(), memo: Some(memo.to_string()) });
        return detailed;
    }
    let without_variants = parents.iter().filter(|parent| !read.iter().any(|key| key[0] == parent["id"]));
    for (parent, mut product) in without_variants.filter_map(|parent| Some((parent, woo_item::product(parent)?))) {
        // A variable product may have no variants at all.
        if !list(&parent["variations"]).is_empty() {
            product.flags.push("variants-unread".into());
        }
        add_row(&mut detailed, product, woo_item::details(parent, tree));
    }
    detailed.0.next = memo["then"].as_str().map(|url| FeedRequest { url: url.into(), memo: None });
    detailed
}
