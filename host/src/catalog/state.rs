//! Where a crawl stands. It is saved in one transaction with the crawl's work, and a later visit goes on from it.

use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::coverage::{Gap, Source};
use super::frontier::Frontier;
use super::shop_visit::{ShopVisit, Stop};
use super::sources::{Feed, Links, Progress, Sitemaps};
use super::verdict::{Baseline, Evidence};
use crate::model::{CrawlCounts, Link, Masked};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CrawlState {
    /// The home page's origin, after its redirects.
    pub origin: String,
    /// The source that is being read. None once no source is left, or none is needed.
    pub source: Option<Source>,
    pub feed: Feed,
    pub sitemaps: Sitemaps,
    pub links: Links,
    /// The queue position of the next page to be added.
    pub next_position: i64,
    pub pages_waiting: i64,
    /// Whether an earlier crawl may have stored products.
    pub has_previous_crawl: bool,

    // These three are handed on from crawl to crawl.
    /// The origin of the shop's first crawl.
    pub first_origin: String,
    pub baseline: Baseline,
    /// False while the shop has products that release 0.1.0 stored.
    pub has_match_keys: bool,
}

impl CrawlState {
    pub fn begin(previous: Option<Self>, home: &Link, feeds: Vec<Masked>) -> Self {
        Self {
            origin: home.origin().into(),
            source: Some(Source::Feed),
            feed: Feed::new(feeds),
            has_previous_crawl: previous.is_some(),
            baseline: previous.as_ref().map(|previous| previous.baseline).unwrap_or_default(),
            has_match_keys: previous.as_ref().is_none_or(|previous| previous.has_match_keys),
            first_origin: previous.map_or_else(|| home.origin().into(), |previous| previous.first_origin),
            ..Self::default()
        }
    }

    /// Lets the current source do one piece of work, and moves on if it has none left.
    pub async fn step(
        &mut self,
        shop: &mut ShopVisit<'_>,
        frontier: &mut Frontier,
        batch: &mut Batch,
    ) -> Result<(), Stop> {
        let progress = match self.source {
            Some(Source::Feed) => Box::pin(self.feed.step(shop, batch)).await?,
            Some(Source::Sitemaps) => Box::pin(self.sitemaps.step(shop, frontier, batch)).await?,
            Some(Source::Links) => Box::pin(self.links.step(shop, frontier, batch)).await?,
            None => Progress::Done,
        };
        if progress == Progress::Done {
            self.source = match self.source {
                Some(Source::Feed) if !self.feed.has_every_product() => Some(Source::Sitemaps),
                Some(Source::Sitemaps) if !self.sitemaps.lead_to_products(self.feed.items > 0) => Some(Source::Links),
                _ => None,
            };
        }
        Ok(())
    }

    /// Marks the source that is being read as incomplete. A feed notices a page that is no feed by itself.
    pub fn note_gap(&mut self, gap: Gap) {
        match self.source {
            Some(Source::Sitemaps) => _ = self.sitemaps.gap.get_or_insert(gap),
            Some(Source::Links) => _ = self.links.gap.get_or_insert(gap),
            Some(Source::Feed) | None => {}
        }
    }

    /// Whether a visit that resumed from here would repeat no request.
    pub fn is_resumable(&self) -> bool {
        self.feed.is_resumable() && self.sitemaps.is_resumable()
    }

    pub fn evidence(&self) -> Evidence {
        Evidence {
            feed: self.feed.coverage(),
            sitemaps: self.sitemaps.coverage(),
            links: self.links.coverage(),
            feed_items: self.feed.items,
            malformed: self.feed.malformed,
            claimed: self.feed.claimed,
            listed: self.sitemaps.listed,
            pages: self.sitemaps.pages + self.links.pages,
            ..Evidence::default()
        }
    }

    pub fn counts(&self, requests: u32) -> CrawlCounts {
        let pages = self.sitemaps.pages + self.links.pages;
        CrawlCounts {
            fetched: self.feed.items + pages.with_products,
            advertised: self.feed.claimed.or(Some(self.sitemaps.listed).filter(|listed| *listed > 0)),
            malformed: self.feed.malformed,
            pages_failed: pages.failed,
            pages_closed: pages.closed + pages.off_limits,
            requests,
            served: self.feed.answers + pages.served,
        }
    }
}
