//! Which candidate wins is tested by the labelled pages in `training/examples`. These test what is made of it.

mod details;
mod fields;
mod limits;
mod markup;
mod prices;
mod profile;
mod settings;
mod units;

use crate::wit::catalog_types::Product;
use crate::wit::catalog_types::{ProductFlag, Selectors, ShopSettings};
use crate::wit::product_extractor::ProductReading;
use crate::wit::product_extractor::ProductRequest;

const URL: &str = "https://shop.test/green-teapot";
const HEADING: &str = "<title>Green teapot | Shop</title><h1>Green teapot</h1>";
const BUTTON: &str = "<button>Add to cart</button>";

fn reading(url: &str, page: &str) -> ProductReading {
    reading_for(url, page, ProductRequest::default())
}

fn reading_for(url: &str, page: &str, request: ProductRequest) -> ProductReading {
    super::read(&crate::document(url, page), &request).unwrap()
}

fn with_settings(settings: ShopSettings) -> ProductRequest {
    ProductRequest { settings, ..ProductRequest::default() }
}

/// The rows of a page with a heading, this body and a buy button.
fn rows(body: &str) -> Vec<Product> {
    reading(URL, &format!("{HEADING}{body}{BUTTON}")).products
}

fn row(body: &str) -> Product {
    rows(body).into_iter().next().unwrap_or_else(|| panic!("no product in {body}"))
}

fn money(product: &Product) -> String {
    format!("{} {}", product.price.as_deref().unwrap_or("-"), product.currency.as_deref().unwrap_or("-"))
}

fn json_ld(fields: &str) -> String {
    format!(r#"<script type="application/ld+json">{{"@type": "Product", "name": "Green teapot", {fields}}}</script>"#)
}

fn offer(price: &str, currency: &str) -> String {
    json_ld(&format!(r#""offers": {{"price": "{price}", "priceCurrency": "{currency}", "availability": "InStock"}}"#))
}
