//! Shopify's `/products.json`.

use rust_decimal::Decimal;
use serde_json::Value;
use url::Url;

use super::answer::{Answer, list, more_items, text};
use super::paging::Paging;
use crate::html::Tree;
use crate::row::{self, Stock};
use crate::wit::catalog_types::Product;
use crate::wit::common::Document;
use crate::wit::shop_extractor::FeedReading;
use crate::{categories, money};

const PAGE_SIZE: usize = 250;
pub const PAGING: Paging =
    Paging { size_key: "limit", default_size: 30, sizes: [PAGE_SIZE, 50, 10], has_offset: false };
/// Shopify refuses pages beyond this many products.
const CAP: usize = 25_000;

pub fn first_requests(_: &Document, _: &Tree, home: &Url) -> Vec<String> {
    vec![format!("{}/products.json?limit={PAGE_SIZE}&page=1", home.origin().ascii_serialization())]
}

pub fn read(answer: &Answer) -> Result<FeedReading, String> {
    let (url, is_refused) = (&answer.url, answer.document.is_some_and(|document| document.status == 400));
    if is_refused && PAGING.start(url).saturating_add(PAGING.size(url)) > CAP {
        return Err(format!("Shopify's feed stops at {CAP} products"));
    }
    let json = answer.json()?;
    let items = json["products"].as_array().ok_or("the feed's answer is not a list of products")?;
    let currency = row::currency_code(&answer.context.settings.home_currency);
    let mut reading = FeedReading { items: items.len() as u32, ..FeedReading::default() };
    for item in items {
        let variants = list(&item["variants"]);
        let before = reading.products.len();
        reading.products.extend(variants.iter().filter_map(|it| product(item, it, url, currency)));
        reading.malformed += (variants.len().max(1) - (reading.products.len() - before)) as u32;
    }
    // A page can be short of its limit in mid-feed, so only an empty one is the end.
    reading.next = (!items.is_empty()).then(|| more_items(PAGING.next(url), None));
    Ok(reading)
}

fn product(item: &Value, variant: &Value, feed: &Url, currency: Option<&str>) -> Option<Product> {
    let amount = |field: &str| text(&variant[field])?.parse::<Decimal>().ok().filter(Decimal::is_sign_positive);
    let (product_id, variant_id, price) = (text(&item["id"])?, text(&variant["id"])?, amount("price")?);
    let is_only = list(&item["variants"]).len() == 1 && variant["title"] == "Default Title";
    let mut url = feed.join(&format!("/products/{}", item["handle"].as_str()?)).ok()?;
    url.set_query((!is_only).then(|| format!("variant={variant_id}")).as_deref());
    let options = list(&item["options"]).iter().zip(["option1", "option2", "option3"]).filter(|_| !is_only);
    let stock = variant["available"]
        .as_bool()
        .map(|is_available| if is_available { Stock::InStock } else { Stock::OutOfStock });
    let (kind, brand) = (text(&item["product_type"]), text(&item["vendor"]));
    // Shops write a path of categories into the one field that there is.
    let path_names = kind.iter().flat_map(|kind| kind.split('>')).filter_map(row::clean);
    Some(Product {
        parent_id: (!is_only).then(|| product_id.clone()),
        id: Some(if is_only { product_id } else { variant_id }),
        sku: text(&variant["sku"]),
        // Shopify has no way to leave a price out, so shops enter zero for what they do not sell.
        price: (!price.is_zero() || stock == Some(Stock::InStock)).then(|| money::plain(price)),
        regular_price: amount("compare_at_price").filter(|&it| it >= price && !it.is_zero()).map(money::plain),
        currency: currency.map(String::from),
        availability: stock,
        category_path: categories::path(path_names, brand.as_deref()),
        categories: kind.into_iter().collect(),
        brand,
        gtin: text(&variant["barcode"]).and_then(|barcode| row::gtin(&barcode)),
        attributes: options.filter_map(|(option, key)| Some((text(&option["name"])?, text(&variant[key])?))).collect(),
        url: Some(url.into()),
        confidence: Some(1.0),
        ..row::named(&text(&item["title"])?, "shopify-feed")
    })
}
