//! The catalog guest: recognises shops, and reads their feeds, their product pages and directories of shops.

mod categories;
mod feed;
mod hash;
mod home;
mod html;
mod json;
pub mod money;
mod page;
mod row;
mod scan;
pub mod scorer;
mod shop;
mod title;
mod words;

#[allow(unsafe_code)]
mod bindings {
    wit_bindgen::generate!({
        path: "../../wit",
        world: "catalog",
        additional_type_attributes: {
            "mehman:guest/catalog-types@2.0.0/availability":
                [#[derive(strum::IntoStaticStr)] #[strum(serialize_all = "snake_case")]],
            "mehman:guest/catalog-types@2.0.0/product-flag":
                [#[derive(strum::IntoStaticStr)] #[strum(serialize_all = "kebab-case")]],
            "mehman:guest/catalog-types@2.0.0/product": [#[derive(Default)]],
            "mehman:guest/catalog-types@2.0.0/selectors": [#[derive(Default)]],
            "mehman:guest/catalog-types@2.0.0/shop-settings": [#[derive(Default)]],
            "mehman:guest/product-extractor@2.0.0/product-request": [#[derive(Default)]],
            "mehman:guest/shop-extractor@2.0.0/feed-reading": [#[derive(Default)]],
        },
    });

    #[cfg(target_arch = "wasm32")]
    use crate::Catalog;
    #[cfg(target_arch = "wasm32")]
    export!(Catalog);
}

pub use bindings::exports::mehman::guest as wit;
pub use page::read_with;
pub use row::normal_name;
use wit::catalog_types::ShopSettings;
use wit::common::{Document, ReadError};
use wit::product_extractor::{ProductReading, ProductRequest};
use wit::shop_extractor::{AddressKind, AddressOrigin, FeedAnswer, FeedContext, FeedReading, HomeReading};
use wit::title_reader::{OfferTitle, TitleFacts};

pub struct Catalog;

impl wit::about::Guest for Catalog {
    fn version() -> String {
        env!("CARGO_PKG_VERSION").into()
    }
}

impl wit::product_extractor::Guest for Catalog {
    fn read_product(page: Document, request: ProductRequest) -> Result<ProductReading, ReadError> {
        page::read(&page, &request).map_err(ReadError::Failed)
    }
}

impl wit::shop_extractor::Guest for Catalog {
    fn read_home(page: Document, settings: ShopSettings) -> Result<HomeReading, ReadError> {
        home::read(&page, &settings).map_err(ReadError::Failed)
    }

    fn read_feed(answer: FeedAnswer, context: FeedContext) -> Result<FeedReading, ReadError> {
        feed::read(&answer, &context).map_err(ReadError::Failed)
    }

    fn sort_addresses(origin: AddressOrigin, urls: Vec<String>) -> Vec<AddressKind> {
        urls.iter().map(|url| shop::addresses::sort(origin, url)).collect()
    }
}

impl wit::title_reader::Guest for Catalog {
    fn read_titles(titles: Vec<OfferTitle>) -> Vec<TitleFacts> {
        titles.iter().map(title::read).collect()
    }
}

impl wit::directory_extractor::Guest for Catalog {
    fn read_listing(page: Document, link_id: String) -> Result<String, ReadError> {
        shop::directory::read(&page, &link_id).map_err(ReadError::Failed)
    }
}

#[cfg(test)]
fn document(url: &str, body: &str) -> Document {
    Document { url: url.into(), status: 200, headers: Vec::new(), body: body.into() }
}

#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
