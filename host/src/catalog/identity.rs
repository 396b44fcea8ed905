//! What makes a product the same one from crawl to crawl.

use std::collections::HashMap;

use crate::link::{Link, digest};
use crate::sandbox::Finds;
use crate::wit::catalog::Product;

/// The page that shows a product. A variant's address is that page with the choice in its query.
fn page(product: &Product, link: Option<&Link>) -> i64 {
    let Some(link) = link else { return digest(product.name.as_bytes()) };
    let is_choice = |pair: &&str| pair.starts_with("attribute_") || pair.starts_with("variant=");
    let mut url = link.unmasked().clone();
    let query: Vec<_> = link
        .unmasked()
        .query()
        .into_iter()
        .flat_map(|query| query.split('&'))
        .filter(|pair| !is_choice(pair))
        .collect();
    url.set_query(Some(query.join("&")).filter(|query| !query.is_empty()).as_deref());
    Link::new(url).unwrap_or_else(|| link.clone()).digest()
}

/// Each product's key and page. The key is the platform's id, else a hash of its page and of what sets it apart there.
pub fn keys_and_pages(finds: &Finds) -> Vec<(String, i64)> {
    let pages: Vec<_> =
        finds.products.iter().zip(&finds.pages).map(|(product, link)| page(product, link.as_ref())).collect();
    let mut sharing = HashMap::<i64, u32>::new();
    for page in &pages {
        *sharing.entry(*page).or_default() += 1;
    }
    let key = |(product, page): (&Product, &i64)| match &product.id {
        Some(id) => id.clone(),
        None if sharing[page] == 1 => format!("page-{page:016x}"),
        None => {
            let marks = serde_json::json!([product.sku, product.gtin, product.attributes, product.name]);
            format!("page-{page:016x}-{:016x}", digest(marks.to_string().as_bytes()))
        }
    };
    finds.products.iter().zip(&pages).map(key).zip(pages.iter().copied()).collect()
}
