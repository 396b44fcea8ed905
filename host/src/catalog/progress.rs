//! Where a crawl stands. It is saved with each batch of work, and a later run goes on from it.

use serde::{Deserialize, Serialize};

use crate::outcome::{Ending, Outcome};
use crate::sandbox::Masked;

/// So few emptied pages are products that were withdrawn, however small the shop.
const FEW_EMPTIED: u64 = 2;

/// The sources of products, the cheapest first.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    #[default]
    Feeds,
    /// With how many of the usual paths have been tried.
    Sitemaps(usize),
    Links,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The home page's origin, after its redirects.
    pub origin: String,
    pub stage: Stage,
    /// The next request of each feed that is still to be tried.
    pub feeds: Vec<Masked<String>>,
    /// Whether an earlier crawl may have stored products.
    pub has_forerunner: bool,
    pub has_sitemap: bool,
    /// Items of a feed, and pages that gave a product.
    pub fetched: u64,
    /// How many items the feed claims.
    pub claimed: Option<u64>,
    /// Product pages that the sitemaps list.
    pub listed: u64,
    pub malformed: u64,
    pub pages_read: u64,
    pub pages_failed: u64,
    /// Pages that had a product in the last crawl, and now answer 200 without one.
    pub pages_emptied: u64,
    /// By robots.txt.
    pub pages_closed: u64,
    /// Listed as products, at addresses that this bot never asks for.
    pub pages_off_limits: u64,
    pub pages_waiting: u64,
    pub links_followed: u32,
    pub requests: u32,
    /// Requests for a page or the feed that the shop has served.
    pub served: u64,
    /// Counts the pages that were queued, and so orders them.
    pub turn: i64,
    /// Pages in a row that gave no product: those taken for product pages, and the doubtful ones.
    pub barren_products: u32,
    pub barren_doubtful: u32,
    pub has_doubtful_yield: bool,
    /// Why products may have been missed.
    pub gap: Option<String>,
    /// Why the feed did not give the whole shop. A sitemap may make up for it.
    pub feed_gap: Option<String>,
    pub has_feed_ended: bool,
}

impl Progress {
    pub fn advertised(&self) -> Option<u64> {
        self.claimed.or(Some(self.listed).filter(|listed| *listed > 0))
    }

    pub fn pages_left_alone(&self) -> u64 {
        self.pages_closed + self.pages_off_limits
    }

    pub fn note_gap(&mut self, reason: impl ToString) {
        self.gap.get_or_insert_with(|| reason.to_string());
    }

    fn sitemap_makes_up_for_feed(&self) -> bool {
        // A feed may count items that it hides from every visitor.
        let hidden = |claimed| if self.has_feed_ended { claimed / 10 } else { 0 };
        self.has_sitemap
            && match self.claimed {
                Some(claimed) => self.listed.max(self.fetched) + hidden(claimed) >= claimed,
                None => self.listed > 0 || self.has_doubtful_yield,
            }
    }

    /// The end of a crawl that has run out of sources. Only `complete` marks products gone.
    pub fn ending(&self) -> Ending {
        let failed = format!("{} pages could not be read", self.pages_failed);
        match self.feed_gap.as_ref().filter(|_| !self.sitemap_makes_up_for_feed()).or(self.gap.as_ref()) {
            _ if self.fetched == 0 && self.pages_failed > self.pages_read => Outcome::Failed.because(failed),
            _ if self.fetched == 0 && self.pages_closed > self.pages_read => {
                Outcome::BlockedByRobots.because("robots.txt closes the product pages to this bot")
            }
            _ if self.fetched == 0 && self.pages_off_limits > self.pages_read => {
                Outcome::Empty.because("the product addresses look like account pages, actions or files")
            }
            Some(gap) if self.fetched == 0 => Outcome::Empty.because(format!("no product was found: {gap}")),
            None if self.fetched == 0 => Outcome::Empty.because("no feed, sitemap or link led to a product"),
            Some(gap) => Outcome::Truncated.because(gap),
            None if self.pages_failed * 10 > self.pages_read => Outcome::Truncated.because(failed),
            None if self.pages_emptied > FEW_EMPTIED.max(self.pages_read / 10) => {
                Outcome::Truncated.because(format!("{} pages no longer show their product", self.pages_emptied))
            }
            None if self.pages_failed > 0 => Outcome::Complete.because(failed),
            None => Ending::COMPLETE,
        }
    }
}
