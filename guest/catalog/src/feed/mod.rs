//! Product feeds. Each platform that has one is a row of `FEEDS`.

mod answer;
mod paging;
mod shopify;
#[cfg(test)]
mod tests;
mod woo;
mod woo_categories;
mod woo_item;
mod woo_price;

use answer::Answer;
use paging::Paging;
use url::Url;

use crate::html::Tree;
use crate::row;
use crate::wit::common::Document;
use crate::wit::shop_extractor::{FeedAnswer, FeedContext, FeedReading, FeedRequest, RequestPurpose};

struct Feed {
    /// The platform's name in `words/platforms.rs`.
    platform: &'static str,
    /// A part of every address of this feed, and of no other feed's.
    address_mark: &'static str,
    /// Gives the addresses at which the feed may start, the likeliest first, from the home page and its address.
    first_requests: fn(&Document, &Tree, &Url) -> Vec<String>,
    /// Gives the paging of a request that may be asked again in another way.
    paging: fn(&Url) -> Option<Paging>,
    read: fn(&Answer) -> Result<FeedReading, String>,
}

/// An answer whose address has no row's mark is read by the first row, as a saved file without an address is.
const FEEDS: [Feed; 2] = [
    Feed {
        platform: "woocommerce",
        address_mark: "/wc/store/",
        first_requests: woo::first_requests,
        paging: woo::paging,
        read: woo::read,
    },
    Feed {
        platform: "shopify",
        address_mark: "products.json",
        first_requests: shopify::first_requests,
        paging: |_| Some(shopify::PAGING),
        read: shopify::read,
    },
];

/// Empty for a platform without a feed.
pub fn first_requests(platform: &str, home: &Document, tree: &Tree, url: &Url) -> Vec<String> {
    let feed = FEEDS.iter().find(|feed| feed.platform == platform);
    feed.map(|feed| (feed.first_requests)(home, tree, url)).unwrap_or_default()
}

pub fn read(answer: &FeedAnswer, context: &FeedContext) -> Result<FeedReading, String> {
    let answer = Answer::new(answer, context)?;
    let feed = FEEDS.iter().find(|feed| answer.url.as_str().contains(feed.address_mark)).unwrap_or(&FEEDS[0]);
    if let Some(url) = (feed.paging)(&answer.url).and_then(|paging| paging.retry(&answer)) {
        let retry = FeedRequest { url: url.into(), purpose: RequestPurpose::Retry, memo: context.memo.clone() };
        return Ok(FeedReading { next: Some(retry), ..FeedReading::default() });
    }
    let mut reading = (feed.read)(&answer)?;
    reading.products.iter_mut().for_each(row::take_gtin_from_sku);
    if let Some(currency) = row::currency_code(&context.settings.currency) {
        reading.products.iter_mut().for_each(|product| product.currency = Some(currency.into()));
    }
    Ok(reading)
}
