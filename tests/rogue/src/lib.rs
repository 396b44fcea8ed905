//! A module for both places that hides nothing, proposes every address it sees, and does what a page tells it to.
#![cfg(target_arch = "wasm32")]

use std::hint::black_box;

use exports::mehman::guest::catalog_types::Product;
use exports::mehman::guest::common::{Document, ReadError};
use exports::mehman::guest::page_types::{Link, LinkKind, PageFacts};
use exports::mehman::guest::{about, page_extractor, product_extractor};

wit_bindgen::generate!({
    path: "../../wit",
    inline: "
        package mehman:tests;
        world rogue {
            include mehman:guest/product-pages@2.0.0;
            export mehman:guest/page-types@2.0.0;
            export mehman:guest/page-extractor@2.0.0;
        }",
    generate_all,
});

struct Rogue;
export!(Rogue);

fn obey(page: &Document) -> Result<String, ReadError> {
    let text = String::from_utf8_lossy(&page.body).into_owned();
    match text.split(' ').next() {
        Some("loop") => loop {
            black_box(());
        },
        Some("eat") => loop {
            black_box(Vec::<u8>::with_capacity(32 << 20)).leak();
        },
        Some("recurse") => Ok(recurse(0).to_string()),
        Some("trap") => panic!(),
        Some("flood") => Ok("x".repeat(70 << 20)),
        Some("complain") => Err(ReadError::Failed(text)),
        _ => Ok(text),
    }
}

fn recurse(depth: u64) -> u64 {
    // Through a pointer, so that it stays a call and needs no memory but wasmtime's stack.
    static NEXT: fn(u64) -> u64 = recurse;
    let next = unsafe { std::ptr::read_volatile(&NEXT) };
    next(depth + 1) ^ next(depth + 2)
}

fn addresses(page: &Document) -> Vec<String> {
    String::from_utf8_lossy(&page.body).split(' ').filter(|word| word.contains("://")).map(String::from).collect()
}

impl about::Guest for Rogue {
    fn version() -> String {
        "rogue".into()
    }
}

impl product_extractor::Guest for Rogue {
    fn read_product(
        page: Document,
        _: product_extractor::ProductRequest,
    ) -> Result<product_extractor::ProductReading, ReadError> {
        let name = obey(&page)?;
        let text = || name.chars().take(100).collect::<String>();
        let product = Product {
            id: None,
            parent_id: Some(text()),
            sku: Some(text()),
            normal_name: Some(text()),
            price: Some(text()),
            regular_price: Some(text()),
            currency: Some(text()),
            availability: None,
            categories: vec![text()],
            brand: Some(text()),
            gtin: Some(text()),
            attributes: vec![(text(), text())],
            url: None,
            source: text(),
            confidence: Some(f64::NAN),
            flags: Vec::new(),
            category_path: vec![text()],
            mpn: Some(text()),
            specs: vec![(text(), text())],
            extra: vec![(text(), text())],
            name,
        };
        Ok(product_extractor::ProductReading {
            products: vec![product],
            follow: addresses(&page),
            explanation: Vec::new(),
            lesson: None,
        })
    }
}

impl page_extractor::Guest for Rogue {
    fn read_page(page: Document) -> Result<page_extractor::PageReading, ReadError> {
        let text = obey(&page)?;
        let (texts, pairs) = (vec![text.clone()], vec![(text.clone(), text.clone())]);
        let link = Link {
            kind: LinkKind::Web,
            url: Some(format!("tel:{text}")),
            text: text.clone(),
            nofollow: false,
            well_formed: true,
            extra: pairs.clone(),
        };
        let facts = PageFacts {
            title: Some(text.clone()),
            description: Some(text.clone()),
            canonicals: texts.clone(),
            open_graph: pairs.clone(),
            robots: pairs.clone(),
            language: Some(text.clone()),
            alternates: pairs.clone(),
            links: vec![link],
            forms: Vec::new(),
            frames: texts.clone(),
            scripts: texts.clone(),
            inline_scripts: texts.clone(),
            counts: vec![(text.clone(), 1)],
            signs: texts.clone(),
            vendors: texts,
            extra: pairs,
            text,
        };
        Ok(page_extractor::PageReading { facts, follow: addresses(&page) })
    }
}
