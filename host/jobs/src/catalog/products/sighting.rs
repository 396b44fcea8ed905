//! A product as one answer showed it, and what it is known by: its id, its page, its name and its code.

use std::collections::HashMap;
use std::sync::Arc;

use crate::catalog::shop_visit::ShopVisit;
use model::{Hex, Link, Masked, MatchKeys, PageKey, Product, digest, own_words};
use sandbox::Finds;
use store::padded_gtin;

#[derive(Default)]
pub struct Sighting {
    /// The id for a new product: the platform's, else a hash of its page and of what sets it apart there.
    pub id: Masked,
    /// The page that was read or, for a feed, the page that the feed names.
    pub page: PageKey,
    pub product: Product,
    pub is_from_feed: bool,
    /// Whether the answer showed no other product on that page.
    pub is_alone: bool,
    /// Whether this sighting replaces this crawl's earlier one on the same page.
    pub is_correction: bool,
    /// The hash of the module that read it.
    pub module: Arc<Masked>,
}

/// `page` is the page that was read, and None for an answer of the feed.
pub fn sightings(shop: &ShopVisit<'_>, finds: Finds, page: Option<PageKey>) -> Vec<Sighting> {
    let named_page = |(product, link): &(Product, Option<Link>)| match link {
        Some(link) => shop.key_of(&without_choice(link)),
        None => PageKey(digest(product.name.as_bytes())),
    };
    let named_pages: Vec<_> = finds.products.iter().map(named_page).collect();
    let mut sharing = HashMap::<PageKey, u32>::new();
    named_pages.iter().for_each(|page| *sharing.entry(*page).or_default() += 1);
    let (count, module) = (named_pages.len(), Arc::new(finds.module));
    let sighting = |((product, _), named_page): ((Product, _), PageKey)| Sighting {
        id: new_id(&product, named_page, sharing[&named_page] > 1),
        page: page.unwrap_or(named_page),
        product,
        is_from_feed: page.is_none(),
        is_alone: if page.is_some() { count == 1 } else { sharing[&named_page] == 1 },
        is_correction: false,
        module: module.clone(),
    };
    finds.products.into_iter().zip(named_pages).map(sighting).collect()
}

/// Makes a new product's id. Ids are stored and exported, so the way that they are made must not change.
fn new_id(product: &Product, PageKey(page): PageKey, shares_page: bool) -> Masked {
    let hex = |number| Hex { number, digits: 16 };
    match &product.platform_id {
        Some(id) => id.clone(),
        None if !shares_page => own_words!("page-{}", hex(page)),
        None => {
            let marks = serde_json::json!([product.sku, product.gtin, product.attributes, product.name]);
            own_words!("page-{}-{}", hex(page), hex(digest(marks.to_string().as_bytes())))
        }
    }
}

/// Removes the query parameters that select a variant, which leaves the address of the product's page.
pub fn without_choice(link: &Link) -> Link {
    let is_choice = |pair: &&str| pair.starts_with("attribute_") || pair.starts_with("variant=");
    let pairs = link.unmasked().query().into_iter().flat_map(|query| query.split('&'));
    let query = pairs.filter(|pair| !is_choice(pair)).collect::<Vec<_>>().join("&");
    let mut url = link.unmasked().clone();
    url.set_query(Some(query.as_str()).filter(|query| !query.is_empty()));
    Link::new(url).unwrap_or_else(|| link.clone())
}

/// The lookup keys by name and by code. Both include the attributes, because variants may share a name and a code.
pub fn match_keys(product: &Product) -> MatchKeys {
    let attributes = product.comparable_attributes().join("\n");
    let key = |text: String| digest(format!("{text}\n{attributes}").as_bytes());
    let code = product.stated_sku().map(|sku| sku.to_lowercase()).or_else(|| padded_gtin(product));
    MatchKeys { name: Some(key(product.comparable_name())), code: code.map(key) }
}

/// Appends a number to an id that another product has had, to make it unique.
pub fn with_suffix(id: &Masked, number: i64) -> Masked {
    own_words!("{}-{}", id, Hex { number, digits: 1 })
}
