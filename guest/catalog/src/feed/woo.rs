//! Paging through the Store API. Each page of products is followed by the variants of its variable products.

use crate::wit::catalog_types::ProductFlag;
use serde_json::{Value, json};
use url::Url;

use super::answer::{Answer, list, more_items, text};
use super::paging::{Paging, with_query};
use super::woo_categories::{self, Tree};
use super::woo_item::{self, FIELDS};
use crate::html::{self, Tag};
use crate::wit::common::Document;
use crate::wit::shop_extractor::{FeedReading, FeedRequest, RequestPurpose};
use crate::words::platforms::WORDPRESS_API_RELATION as API_RELATION;

const PAGE_SIZE: usize = 100;
const PAGING: Paging = Paging { size_key: "per_page", default_size: 10, sizes: [PAGE_SIZE, 25, 5], has_offset: true };
/// Without it, a shop that hides its sold-out goods leaves them out.
const ANY_STOCK: &str = "stock_status%5B%5D=instock&stock_status%5B%5D=outofstock&stock_status%5B%5D=onbackorder";

/// First requests under the API's root: for today's API, then for the early one, which knew fewer keys.
pub fn first_requests(home: &Document, tree: &html::Tree, url: &Url) -> Vec<String> {
    let root = api_root(home, tree, url);
    let (root, joint) = (root.trim_end_matches('/'), if root.contains('?') { '&' } else { '?' });
    let paging = format!("per_page={PAGE_SIZE}&orderby=id&order=asc&_fields={}", FIELDS.join(","));
    let today = format!("{root}/wc/store/v1/products{joint}{paging}&{ANY_STOCK}&page=1");
    let early = format!("{root}/wc/store/products{joint}{paging}&page=1");
    vec![today, early]
}

/// With plain permalinks the root is `/index.php?rest_route=/`, and `/wp-json/` answers with a page.
fn api_root(home: &Document, tree: &html::Tree, url: &Url) -> String {
    let mut in_headers = kit::headers::links(&home.headers).filter(|link| link.has_relation(API_RELATION));
    let in_header = in_headers.find_map(|link| url.join(link.href).ok());
    let in_page = || {
        let link = tree.all(Tag::Link).find(|link| link.raw_attribute("rel") == Some(API_RELATION))?;
        url.join(&link.attribute("href")?).ok()
    };
    // A shop behind a proxy may name an origin that it does not answer on.
    let origin = url.origin().ascii_serialization();
    match in_header.or_else(in_page) {
        Some(root) => format!("{origin}{}", &root[url::Position::BeforePath..url::Position::AfterQuery]),
        None => format!("{origin}/wp-json/"),
    }
}

/// None for a request for categories, which is not worth a second try.
pub fn paging(url: &Url) -> Option<Paging> {
    (!woo_categories::is_request(url)).then_some(PAGING)
}

pub fn read(answer: &Answer) -> Result<FeedReading, String> {
    let url = &answer.url;
    let memo = answer.context.memo.as_deref().filter(|memo| !memo.is_empty());
    let memo: Option<Value> = memo.map(serde_json::from_str).transpose().map_err(|_| "the memo is not readable")?;
    let notes = answer.context.notes.as_deref();
    let tree = Tree::from_notes(notes.unwrap_or_default());
    match memo {
        Some(memo) if woo_categories::is_request(url) => categories(answer, memo, tree),
        Some(memo) => Ok(variants(answer, memo, &tree)),
        None => {
            let items = items(answer)?;
            let then = has_more(answer, items.len()).then(|| String::from(PAGING.next(url)));
            let page = json!({"url": url.as_str(), "items": items, "then": then, "total": answer.number_in_header("x-wp-total")});
            // The page waits in the memo until the names of its categories' parents are known.
            if notes == Some("") && list(&page["items"]).iter().any(woo_categories::may_be_nested) {
                return Ok(asking_for_categories(woo_categories::request(url), &page));
            }
            products(&page, &tree)
        }
    }
}

/// Adds an answer to the tree, and at its end goes on with the waiting `page`. A failure costs only the parents' names.
fn categories(answer: &Answer, page: Value, mut tree: Tree) -> Result<FeedReading, String> {
    let listed = items(answer).unwrap_or_default();
    let mut reading = if tree.add(&listed) && has_more(answer, listed.len()) {
        asking_for_categories(PAGING.next(&answer.url).into(), &page)
    } else {
        products(&page, &tree)?
    };
    reading.notes = Some(tree.to_notes());
    Ok(reading)
}

fn asking_for_categories(url: String, page: &Value) -> FeedReading {
    let next = Some(FeedRequest { url, purpose: RequestPurpose::Optional, memo: Some(page.to_string()) });
    FeedReading { next, ..FeedReading::default() }
}

fn items(answer: &Answer) -> Result<Vec<Value>, String> {
    match answer.json()? {
        Value::Array(items) => Ok(items),
        _ => Err("the feed's answer is not a list of products".into()),
    }
}

/// The `Link` header is no help: WooCommerce escapes it as HTML, which loses most of the query.
fn has_more(answer: &Answer, items: usize) -> bool {
    let url = &answer.url;
    match answer.number_in_header("x-wp-totalpages") {
        Some(pages) => items > 0 && PAGING.start(url) / PAGING.size(url) + 1 < pages as usize,
        None => items >= PAGING.size(url),
    }
}

/// `page` has the `url` and the `items` of a page of products, the `total`, and the page to go on with `then`.
fn products(page: &Value, tree: &Tree) -> Result<FeedReading, String> {
    let url = &Url::parse(page["url"].as_str().unwrap_or_default()).map_err(|_| "the memo is not readable")?;
    let (items, advertised) = (list(&page["items"]), page["total"].as_u64().map(|total| total as u32));
    let mut reading = FeedReading { items: items.len() as u32, advertised, ..FeedReading::default() };
    let mut parents = Vec::new();
    for item in items.iter().filter(|item| item["is_password_protected"] != true) {
        // A shop that hides what is sold out lists no variants here, but gives them when asked for any stock.
        let has_variants = item["type"] == "variable" || !list(&item["variations"]).is_empty();
        match woo_item::product(item) {
            Some(_) if has_variants => {
                let fields = item.as_object().into_iter().flatten().filter(|(name, _)| FIELDS.contains(&name.as_str()));
                parents.push(fields.map(|(name, value)| (name.clone(), value.clone())).collect::<Value>());
            }
            Some(product) => reading.products.push(woo_item::with_details(product, item, tree)),
            None => reading.malformed += 1,
        }
    }
    if reading.items > 0 && reading.malformed == reading.items && PAGING.start(url) == 0 {
        return Err("the feed's answer holds no product".into());
    }
    reading.next = if parents.is_empty() {
        page["then"].as_str().map(|url| more_items(url, None))
    } else {
        let ids: Vec<_> = parents.iter().filter_map(|parent| text(&parent["id"])).collect();
        let url = PAGING.at(&with_query(url, &[("type", "variation"), ("parent", &ids.join(","))]), 0);
        Some(more_items(url, Some(&json!({ "parents": parents, "read": [], "then": page["then"] }))))
    };
    Ok(reading)
}

/// The memo holds the `parents`, the variants `read` so far, and the page of products to go on with.
fn variants(answer: &Answer, memo: Value, tree: &Tree) -> FeedReading {
    let mut reading = FeedReading::default();
    let items = items(answer).unwrap_or_else(|_| {
        reading.has_unread_variants = true;
        Vec::new()
    });
    let (parents, mut read) = (list(&memo["parents"]), list(&memo["read"]).to_vec());
    for item in &items {
        let key = json!([item["parent"], item["id"]]);
        let parent = parents.iter().find(|parent| parent["id"] == item["parent"]);
        match parent.map(|parent| (parent, woo_item::variant(item, parent))) {
            Some((parent, Some(variant))) if !read.contains(&key) => {
                reading.products.push(woo_item::with_details(variant, parent, tree));
                read.push(key);
            }
            Some((_, None)) => reading.malformed += 1,
            None if !item.is_object() => reading.malformed += 1,
            _ => {}
        }
    }
    if !reading.products.is_empty() && has_more(answer, items.len()) {
        let memo = json!({ "parents": parents, "read": read, "then": memo["then"] });
        reading.next = Some(more_items(PAGING.next(&answer.url), Some(&memo)));
        return reading;
    }
    let without_variants = parents.iter().filter(|parent| !read.iter().any(|key| key[0] == parent["id"]));
    for (parent, mut product) in without_variants.filter_map(|parent| Some((parent, woo_item::product(parent)?))) {
        // A variable product may have no variants at all.
        if !list(&parent["variations"]).is_empty() {
            product.flags.push(ProductFlag::VariantsUnread);
        }
        reading.products.push(woo_item::with_details(product, parent, tree));
    }
    reading.next = memo["then"].as_str().map(|url| more_items(url, None));
    reading
}
