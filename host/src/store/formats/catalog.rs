//! The stored forms of products, offers, shops and pages.

use serde::{Deserialize, Serialize};

use super::Stored;
use crate::clock::Millis;
use crate::model::{CrawlCounts, LastRead, Letters, Masked, Offer, Product, ShopFacts};

#[derive(Serialize, Deserialize)]
pub struct OfferJson {
    price: Option<String>,
    regular_price: Option<String>,
    currency: Option<Masked>,
    availability: Option<String>,
}

impl Stored for Offer {
    type Json = OfferJson;

    fn to_stored(&self) -> OfferJson {
        let Self { price, regular_price, currency, availability } = self.clone();
        OfferJson {
            price: price.map(|amount| amount.to_string()),
            regular_price: regular_price.map(|amount| amount.to_string()),
            currency,
            availability: availability.map(|word| word.to_string()),
        }
    }

    fn from_stored(json: OfferJson) -> Self {
        Self {
            price: json.price.and_then(|amount| amount.parse().ok()),
            regular_price: json.regular_price.and_then(|amount| amount.parse().ok()),
            currency: json.currency,
            availability: json.availability.and_then(|word| word.parse().ok()),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct ProductJson {
    id: Option<Masked>,
    parent_id: Option<Masked>,
    sku: Option<Masked>,
    name: Masked,
    normal_name: Option<Masked>,
    #[serde(flatten)]
    offer: OfferJson,
    categories: Vec<Masked>,
    brand: Option<Masked>,
    gtin: Option<Masked>,
    attributes: Vec<(Masked, Masked)>,
    url: Option<Masked>,
    source: Masked,
    confidence: Option<f64>,
    flags: Vec<Masked>,
    extra: Vec<(Masked, Masked)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mpn: Option<Masked>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    category_path: Vec<Masked>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    specs: Vec<(Masked, Masked)>,
}

impl Stored for Product {
    type Json = ProductJson;

    fn to_stored(&self) -> ProductJson {
        let product = self.clone();
        ProductJson {
            id: product.platform_id,
            parent_id: product.parent_id,
            sku: product.sku,
            name: product.name,
            normal_name: product.normal_name,
            offer: product.offer.to_stored(),
            categories: product.categories,
            brand: product.brand,
            gtin: product.gtin,
            attributes: product.attributes,
            url: product.url,
            source: product.source,
            confidence: product.confidence,
            flags: product.flags,
            extra: product.extra,
            mpn: product.mpn,
            category_path: product.category_path,
            specs: product.specs,
        }
    }

    fn from_stored(json: ProductJson) -> Self {
        Self {
            platform_id: json.id,
            parent_id: json.parent_id,
            sku: json.sku,
            name: json.name,
            normal_name: json.normal_name,
            offer: Offer::from_stored(json.offer),
            categories: json.categories,
            brand: json.brand,
            gtin: json.gtin,
            attributes: json.attributes,
            url: json.url,
            source: json.source,
            confidence: json.confidence,
            flags: json.flags,
            extra: json.extra,
            mpn: json.mpn,
            category_path: json.category_path,
            specs: json.specs,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct ShopFactsJson {
    platform: Option<Masked>,
    title: Option<Masked>,
    trust_seal: Option<Masked>,
    currency: Option<Masked>,
}

impl Stored for ShopFacts {
    type Json = ShopFactsJson;

    fn to_stored(&self) -> ShopFactsJson {
        let Self { platform, title, trust_seal, currency } = self.clone();
        ShopFactsJson { platform, title, trust_seal, currency }
    }

    fn from_stored(ShopFactsJson { platform, title, trust_seal, currency }: ShopFactsJson) -> Self {
        Self { platform, title, trust_seal, currency }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CountsJson {
    fetched: u64,
    claimed: Option<u64>,
    malformed: u64,
    pages_failed: u64,
    pages_closed: u64,
    requests: u32,
    served: u64,
    /// Release 0.1.0 kept these two apart from `claimed` and `pages_closed`.
    #[serde(skip_serializing)]
    listed: u64,
    #[serde(skip_serializing)]
    pages_off_limits: u64,
}

impl Stored for CrawlCounts {
    type Json = CountsJson;

    fn to_stored(&self) -> CountsJson {
        let Self { fetched, advertised: claimed, malformed, pages_failed, pages_closed, requests, served } = *self;
        CountsJson {
            fetched,
            claimed,
            malformed,
            pages_failed,
            pages_closed,
            requests,
            served,
            ..CountsJson::default()
        }
    }

    fn from_stored(json: CountsJson) -> Self {
        Self {
            fetched: json.fetched,
            advertised: json.claimed.or(Some(json.listed).filter(|listed| *listed > 0)),
            malformed: json.malformed,
            pages_failed: json.pages_failed,
            pages_closed: json.pages_closed + json.pages_off_limits,
            requests: json.requests,
            served: json.served,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct LastReadJson {
    at: Millis,
    reader: i64,
    lastmod: Option<i64>,
    etag: Option<Masked>,
    last_modified: Option<Masked>,
    had_products: bool,
    #[serde(default)]
    had_links: bool,
    #[serde(default)]
    premises: Letters,
}

impl Stored for LastRead {
    type Json = LastReadJson;

    fn to_stored(&self) -> LastReadJson {
        let Self { at, reader, lastmod, etag, last_modified, had_products, had_links, premises } = self.clone();
        LastReadJson { at, reader, lastmod, etag, last_modified, had_products, had_links, premises }
    }

    fn from_stored(json: LastReadJson) -> Self {
        let LastReadJson { at, reader, lastmod, etag, last_modified, had_products, had_links, premises } = json;
        Self { at, reader, lastmod, etag, last_modified, had_products, had_links, premises }
    }
}
