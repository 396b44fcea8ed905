//! The catalog guest: recognises shops, and reads their feeds, their product pages and directories of shops.

mod categories;
mod feed;
mod hash;
mod html;
mod json;
pub mod money;
mod page;
mod row;
pub mod scorer;
mod shop;
mod title;
mod words;

#[allow(unsafe_code)]
mod bindings {
    wit_bindgen::generate!({ path: "../../wit", world: "detailed-catalog" });

    #[cfg(target_arch = "wasm32")]
    use crate::Catalog;
    #[cfg(target_arch = "wasm32")]
    export!(Catalog);
}

pub use bindings::exports::mehman::guest as wit;
pub use page::read_with;
pub use row::normal_name;
use wit::common::Document;
use wit::detail_types::Details;
use wit::product_extractor::ProductReading;
use wit::shop_extractor::{FeedReading, HomeReading};
use wit::title_reader::{OfferTitle, TitleFacts};

pub struct Catalog;

impl wit::about::Guest for Catalog {
    fn version() -> String {
        env!("CARGO_PKG_VERSION").into()
    }
}

impl wit::product_extractor::Guest for Catalog {
    fn read_product(page: Document) -> Result<ProductReading, String> {
        Ok(page::read(&page)?.0)
    }
}

impl wit::shop_extractor::Guest for Catalog {
    fn read_home(page: Document) -> Result<HomeReading, String> {
        shop::home::read(&page)
    }

    fn read_feed(answer: Document) -> Result<FeedReading, String> {
        Ok(feed::read(&answer)?.0)
    }

    fn sort_addresses(origin: String, urls: Vec<String>) -> Vec<String> {
        urls.iter().map(|url| shop::addresses::sort(&origin, url).into()).collect()
    }
}

impl wit::product_details::Guest for Catalog {
    fn read_product_details(page: Document) -> Result<(ProductReading, Vec<Details>), String> {
        page::read(&page)
    }
}

impl wit::feed_details::Guest for Catalog {
    fn read_feed_details(answer: Document) -> Result<(FeedReading, Vec<Details>), String> {
        feed::read(&answer)
    }
}

impl wit::title_reader::Guest for Catalog {
    fn read_titles(titles: Vec<OfferTitle>) -> Vec<TitleFacts> {
        titles.iter().map(title::read).collect()
    }
}

impl wit::directory_extractor::Guest for Catalog {
    fn read_listing(page: Document) -> Result<String, String> {
        shop::directory::read(&page)
    }
}

#[cfg(test)]
fn document(url: &str, body: &str, extra: &[(&str, &str)]) -> Document {
    let extra = extra.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    Document { url: url.into(), status: 200, headers: Vec::new(), body: body.into(), extra }
}

#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
