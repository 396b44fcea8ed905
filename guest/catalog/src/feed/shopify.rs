//! Shopify's `/products.json`.

use rust_decimal::Decimal;
use serde_json::Value;
use url::Url;

use super::paging::Paging;
use super::{Detailed, empty_reading, list, text};
use crate::row::{self, Stock};
use crate::wit::catalog_types::Product;
use crate::wit::common::Document;
use crate::wit::detail_types::Details;
use crate::wit::shop_extractor::{FeedReading, FeedRequest};
use crate::{categories, money};

const PAGE_SIZE: usize = 250;
pub const PAGING: Paging =
    Paging { size_key: "limit", default_size: 30, sizes: [PAGE_SIZE, 50, 10], has_offset: false };
/// Shopify refuses pages beyond this many products.
const CAP: usize = 25_000;

pub fn request(home: &Url) -> FeedRequest {
    let url = format!("{}/products.json?limit={PAGE_SIZE}&page=1", home.origin().ascii_serialization());
    FeedRequest { url, memo: None }
}

pub fn read(answer: &Document, url: &Url) -> Result<Detailed, String> {
    if answer.status == 400 && PAGING.start(url).saturating_add(PAGING.size(url)) > CAP {
        return Err(format!("Shopify's feed stops at {CAP} products"));
    }
    let json = super::json(answer)?;
    let items = json["products"].as_array().ok_or("the feed's answer is not a list of products")?;
    let currency = row::currency_setting(answer, "shop-currency");
    let mut reading = FeedReading { items: items.len() as u32, ..empty_reading() };
    for item in items {
        let variants = list(&item["variants"]);
        let before = reading.products.len();
        reading.products.extend(variants.iter().filter_map(|it| product(item, it, url, currency)));
        reading.malformed += (variants.len().max(1) - (reading.products.len() - before)) as u32;
    }
    // A page can be short of its limit in mid-feed, so only an empty one is the end.
    reading.next = (!items.is_empty()).then(|| FeedRequest { url: PAGING.next(url).into(), memo: None });
    let details = |product: &Product| {
        // Shops write a path into the one field that there is.
        let names = product.categories.iter().flat_map(|kind| kind.split('>')).filter_map(row::clean);
        Details { category_path: categories::path(names, product.brand.as_deref()), ..row::no_details() }
    };
    let details = reading.products.iter().map(details).collect();
    Ok((reading, details))
}

fn product(item: &Value, variant: &Value, feed: &Url, currency: Option<&str>) -> Option<Product> {
    let amount = |field: &str| text(&variant[field])?.parse::<Decimal>().ok().filter(Decimal::is_sign_positive);
    let (product_id, variant_id, price) = (text(&item["id"])?, text(&variant["id"])?, amount("price")?);
    let is_only = list(&item["variants"]).len() == 1 && variant["title"] == "Default Title";
    let mut url = feed.join(&format!("/products/{}", item["handle"].as_str()?)).ok()?;
    url.set_query((!is_only).then(|| format!("variant={variant_id}")).as_deref());
    let options = list(&item["options"]).iter().zip(["option1", "option2", "option3"]).filter(|_| !is_only);
    let stock = variant["available"].as_bool().map(|is_available| if is_available { Stock::In } else { Stock::Out });
    Some(Product {
        parent_id: (!is_only).then(|| product_id.clone()),
        id: Some(if is_only { product_id } else { variant_id }),
        sku: text(&variant["sku"]),
        // Shopify has no way to leave a price out, so shops enter zero for what they do not sell.
        price: (!price.is_zero() || stock == Some(Stock::In)).then(|| money::plain(price)),
        regular_price: amount("compare_at_price").filter(|&it| it >= price && !it.is_zero()).map(money::plain),
        currency: currency.map(String::from),
        availability: stock.map(|stock| stock.word().into()),
        categories: text(&item["product_type"]).into_iter().collect(),
        brand: text(&item["vendor"]),
        gtin: text(&variant["barcode"]).and_then(|barcode| row::gtin(&barcode)),
        attributes: options.filter_map(|(option, key)| Some((text(&option["name"])?, text(&variant[key])?))).collect(),
        url: Some(url.into()),
        confidence: Some(1.0),
        ..row::named(&text(&item["title"])?, "shopify-feed")
    })
}
