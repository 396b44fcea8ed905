//! A module that mends one shop. It reads `<div data-name="…" data-toman="…">`, and declines any other page.

use exports::mehman::guest::catalog_types::Product;
use exports::mehman::guest::common::{Document, ReadError};
use exports::mehman::guest::product_extractor::{ProductReading, ProductRequest};
use exports::mehman::guest::{about, product_extractor};

wit_bindgen::generate!({
    path: "wit",
    world: "product-pages",
    additional_type_attributes: { "mehman:guest/catalog-types@2.0.0/product": [#[derive(Default)]] },
});

struct Extractor;
export!(Extractor);

impl about::Guest for Extractor {
    fn version() -> String {
        env!("CARGO_PKG_VERSION").into()
    }
}

impl product_extractor::Guest for Extractor {
    fn read_product(page: Document, _: ProductRequest) -> Result<ProductReading, ReadError> {
        let html = String::from_utf8_lossy(&page.body);
        // The built-in module reads a page that this one declines.
        let name = attribute(&html, "data-name").ok_or(ReadError::Declined)?;
        // `product` in wit/catalog.wit lists the other fields.
        let product = Product {
            name,
            price: attribute(&html, "data-toman"),
            currency: Some("IRT".into()),
            source: "my-extractor".into(),
            ..Product::default()
        };
        Ok(ProductReading { products: vec![product], follow: Vec::new(), explanation: Vec::new(), lesson: None })
    }
}

fn attribute(html: &str, name: &str) -> Option<String> {
    let (_, rest) = html.split_once(&format!("{name}=\""))?;
    rest.split('"').next().map(String::from)
}
