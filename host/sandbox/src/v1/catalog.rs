//! The records of `wit/catalog.wit`, where their fields are explained.

use super::{Document, FEED_DETAILS, PRODUCT_DETAILS, records};
use crate::error::GuestResult;
use crate::module::Module;
use model::{self, Masked, Pairs, Terms};

records! {
    struct Product {
        id: Option<String>,
        #[component(name = "parent-id")]
        parent_id: Option<String>,
        sku: Option<String>,
        name: String,
        #[component(name = "normal-name")]
        normal_name: Option<String>,
        price: Option<String>,
        #[component(name = "regular-price")]
        regular_price: Option<String>,
        currency: Option<String>,
        availability: Option<String>,
        categories: Vec<String>,
        brand: Option<String>,
        gtin: Option<String>,
        attributes: Pairs,
        url: Option<String>,
        source: String,
        confidence: Option<f64>,
        flags: Vec<String>,
        extra: Pairs,
    }

    struct Details {
        mpn: Option<String>,
        #[component(name = "category-path")]
        category_path: Vec<String>,
        specs: Pairs,
    }

    struct ShopFacts {
        platform: Option<String>,
        title: Option<String>,
        #[component(name = "trust-seal")]
        trust_seal: Option<String>,
        currency: Option<String>,
        extra: Pairs,
    }

    struct ProductReading {
        products: Vec<Product>,
        follow: Vec<String>,
        explanation: Vec<String>,
        extra: Pairs,
    }

    struct FeedRequest {
        url: String,
        memo: Option<String>,
    }

    struct HomeReading {
        shop: ShopFacts,
        feeds: Vec<FeedRequest>,
        follow: Vec<String>,
        extra: Pairs,
    }

    struct FeedReading {
        products: Vec<Product>,
        items: u32,
        malformed: u32,
        advertised: Option<u32>,
        next: Option<FeedRequest>,
        extra: Pairs,
    }

    struct OfferTitle {
        name: String,
        brand: Option<String>,
    }

    struct Word {
        text: String,
        sound: String,
        role: String,
    }

    struct Quantity {
        dimension: String,
        amount: f64,
    }

    struct TitleFacts {
        words: Vec<Word>,
        quantities: Vec<Quantity>,
        colours: Vec<String>,
        condition: Option<String>,
        #[component(name = "is-accessory")]
        is_accessory: bool,
    }
}

/// A reading, with the details of its products. A module of the first release gives none.
type Detailed<Reading> = Result<(Reading, Vec<Details>), String>;

pub fn read_product(module: &Module, page: Document) -> GuestResult<Detailed<ProductReading>> {
    if module.exports(PRODUCT_DETAILS) {
        return module.read_product_details(page);
    }
    Ok(module.read_product(page)?.map(|reading| (reading, Vec::new())))
}

pub fn read_feed(module: &Module, answer: Document) -> GuestResult<Detailed<FeedReading>> {
    if module.exports(FEED_DETAILS) {
        return module.read_feed_details(answer);
    }
    Ok(module.read_feed(answer)?.map(|reading| (reading, Vec::new())))
}

/// Masks an extractor's products with `guard`. It is the only way from a WIT product to the model's.
pub fn mask_products(guard: &Module, products: &[Product], details: &[Details]) -> GuestResult<Vec<model::Product>> {
    let is_empty = |it: &Details| it.mpn.is_none() && it.category_path.is_empty() && it.specs.is_empty();
    let mut details = if details.iter().all(is_empty) { Vec::new() } else { guard.mask_details(details)? }.into_iter();
    Ok(guard.mask_products(products)?.into_iter().map(|product| from_guard(product, details.next())).collect())
}

fn from_guard(product: Product, details: Option<Details>) -> model::Product {
    let details = details.unwrap_or(Details { mpn: None, category_path: Vec::new(), specs: Vec::new() });
    let text = masked::from_guard;
    let texts = |texts: Vec<String>| texts.into_iter().map(text).collect();
    let pairs = |pairs: Pairs| pairs.into_iter().map(|(name, value)| (text(name), text(value))).collect();
    model::Product {
        platform_id: product.id.map(text),
        parent_id: product.parent_id.map(text),
        sku: product.sku.map(text),
        name: text(product.name),
        normal_name: product.normal_name.map(text),
        terms: Terms {
            price: product.price.and_then(|amount| amount.parse().ok()),
            regular_price: product.regular_price.and_then(|amount| amount.parse().ok()),
            currency: product.currency.map(text),
            availability: product.availability.and_then(|word| word.parse().ok()),
        },
        categories: texts(product.categories),
        category_path: texts(details.category_path),
        mpn: details.mpn.map(text),
        specs: pairs(details.specs),
        brand: product.brand.map(text),
        gtin: product.gtin.map(text),
        attributes: pairs(product.attributes),
        url: product.url.map(text),
        source: text(product.source),
        confidence: product.confidence,
        flags: texts(product.flags),
        extra: pairs(product.extra),
    }
}

/// A stored product as an extractor would have given it.
pub fn to_guard(product: &model::Product) -> (Product, Details) {
    let text = |text: &Option<Masked>| text.as_deref().cloned();
    let texts = |texts: &[Masked]| texts.iter().map(|text| text.to_string()).collect();
    let pairs =
        |pairs: &[(Masked, Masked)]| pairs.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
    let terms = &product.terms;
    let given = Product {
        id: text(&product.platform_id),
        parent_id: text(&product.parent_id),
        sku: text(&product.sku),
        name: product.name.to_string(),
        normal_name: text(&product.normal_name),
        price: terms.price.map(|amount| amount.to_string()),
        regular_price: terms.regular_price.map(|amount| amount.to_string()),
        currency: text(&terms.currency),
        availability: terms.availability.map(|word| word.to_string()),
        categories: texts(&product.categories),
        brand: text(&product.brand),
        gtin: text(&product.gtin),
        attributes: pairs(&product.attributes),
        url: text(&product.url),
        source: product.source.to_string(),
        confidence: product.confidence,
        flags: texts(&product.flags),
        extra: pairs(&product.extra),
    };
    (
        given,
        Details { mpn: text(&product.mpn), category_path: texts(&product.category_path), specs: pairs(&product.specs) },
    )
}
