//! A module that mends one shop. It reads `<div data-name="…" data-toman="…">`, and declines any other page.

use exports::mehman::guest::catalog_types::Product;
use exports::mehman::guest::common::Document;
use exports::mehman::guest::{about, product_extractor};

wit_bindgen::generate!({ path: "wit", world: "product-pages" });

struct Extractor;
export!(Extractor);

impl about::Guest for Extractor {
    fn version() -> String {
        env!("CARGO_PKG_VERSION").into()
    }
}

impl product_extractor::Guest for Extractor {
    fn read_product(page: Document) -> Result<product_extractor::ProductReading, String> {
        let html = String::from_utf8_lossy(&page.body);
        // The error `declined` has the built-in module read the page.
        let name = attribute(&html, "data-name").ok_or("declined")?;
        let product = Product {
            id: None,
            parent_id: None,
            sku: None,
            name,
            normal_name: None,
            price: attribute(&html, "data-toman"),
            regular_price: None,
            currency: Some("IRT".into()),
            availability: None,
            categories: Vec::new(),
            brand: None,
            gtin: None,
            attributes: Vec::new(),
            url: None,
            source: "my-extractor".into(),
            confidence: None,
            flags: Vec::new(),
            extra: Vec::new(),
        };
        Ok(product_extractor::ProductReading {
            products: vec![product],
            follow: Vec::new(),
            explanation: Vec::new(),
            extra: Vec::new(),
        })
    }
}

fn attribute(html: &str, name: &str) -> Option<String> {
    let (_, rest) = html.split_once(&format!("{name}=\""))?;
    rest.split('"').next().map(String::from)
}
