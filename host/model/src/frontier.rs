//! The entries of a crawl's frontier: the sitemaps and pages that it knows of.

use serde::{Deserialize, Serialize};

use super::{Letters, Masked, SafeToStore, safe_to_store};
use crate::clock::Millis;

/// The hash of a page's address, which identifies the page within its shop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PageKey(pub i64);

impl SafeToStore for PageKey {}

/// What a frontier entry is expected to be. The variants are listed in the order in which a crawl reads them.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum PageKind {
    ProductSitemap,
    Sitemap,
    /// Its address looks like a product's.
    Product,
    /// A sitemap lists it, and its address does not tell what it is.
    Doubtful,
    /// A page links to it, and it may be a listing.
    Linked,
}

impl SafeToStore for PageKind {}

impl PageKind {
    pub fn is_sitemap(self) -> bool {
        matches!(self, Self::ProductSitemap | Self::Sitemap)
    }
}

safe_to_store! {
    /// A page to add to the frontier.
    #[derive(Clone)]
    pub struct NewPage {
        pub key: PageKey,
        /// The page's address. None if it holds something that looks like a contact, and so may not be stored.
        pub url: Option<Masked>,
        /// The sitemap or page that lists it. None stands for robots.txt or the home page.
        pub referrer: Option<PageKey>,
        pub kind: PageKind,
        /// How many referrers lie between it and robots.txt or the home page.
        pub depth: i64,
        /// The hash of its `lastmod` in the sitemap.
        pub lastmod: Option<i64>,
    }

    /// What an earlier reading left behind, so that a later crawl can skip the page or notice that it has broken.
    #[derive(Clone, Default, Serialize, Deserialize)]
    #[serde(default)]
    pub struct LastRead {
        pub at: Millis,
        /// The hash of the module and the settings that it was read with.
        pub reader: i64,
        pub lastmod: Option<i64>,
        pub etag: Option<Masked>,
        pub last_modified: Option<Masked>,
        /// The hash of the answer, if the sitemap gave the page no date.
        pub answer: Option<i64>,
        pub had_products: bool,
        /// Whether the crawl took other addresses from it.
        pub had_links: bool,
        /// The assumptions that the reading relied on, which the shop's profile may later overturn.
        pub premises: Letters,
    }
}

/// A page of the frontier, with what the store knows about it.
#[derive(Clone)]
pub struct QueuedPage {
    pub key: PageKey,
    pub url: Option<String>,
    pub referrer: Option<PageKey>,
    pub kind: PageKind,
    pub depth: i64,
    pub lastmod: Option<i64>,
    /// How often this crawl has already tried it.
    pub tries: i64,
    /// The hash of the module and settings that failed on it in the last try.
    pub failed_reader: Option<i64>,
    pub last_read: Option<LastRead>,
    /// Whether this crawl already has its products, from the feed.
    pub is_covered: bool,
    /// Whether the store has products of this page that are not gone.
    pub has_live_products: bool,
}

impl QueuedPage {
    pub fn had_links(&self) -> bool {
        self.last_read.as_ref().is_some_and(|read| read.had_links)
    }
}

/// What an attempt to read a page means for the page and for its stored products.
#[derive(Clone)]
pub enum PageChange {
    /// The page was read or no longer exists. Its only products are those that were saved with this change.
    Read(Option<LastRead>),
    /// The page has proved unchanged since `read_at`, so its products count as seen again.
    Confirmed { read_at: Millis },
    /// The page was skipped or failed. Its products count as neither seen nor missing.
    Unread,
    /// The page goes to the back of the queue for another try.
    Retry { failed_reader: Option<i64> },
}

impl SafeToStore for PageChange {}
