//! Where a crawl stands. It is saved in one transaction with the crawl's work, and a later visit goes on from it.

use config::Currency;
use model::own_words;
use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::coverage::{Coverage, Gap};
use super::feed_pages::FeedPages;
use super::frontier::Frontier;
use super::review::Review;
use super::shop_visit::{ShopVisit, Stop};
use super::sources::{Feed, Links, Progress, Sitemaps};
use super::units::WrongUnit;
use super::verdict::{Baseline, Evidence};
use model::clock::Millis;
use model::{CrawlCounts, Link, Masked, Profile, Site, Source, safe_to_store};

safe_to_store! {
    #[derive(Clone, Default, Serialize, Deserialize)]
    #[serde(default)]
    pub struct CrawlState {
        /// The home page's origin, after its redirects.
        pub origin: Masked,
        /// The source that is being read. None once no source is left, or none is needed.
        pub source: Option<Source>,
        pub feed: Feed,
        pub sitemaps: Sitemaps,
        pub links: Links,
        pub feed_pages: FeedPages,
        pub review: Review,
        /// The queue position of the next page to be added.
        pub next_position: i64,
        pub pages_waiting: i64,
        /// Whether an earlier crawl may have stored products.
        pub has_previous_crawl: bool,
        /// Whether this crawl's feed has had an item in the wrong unit.
        pub has_corrected_unit: bool,

        // The remaining fields are carried over from crawl to crawl.
        /// The origin of the shop's first crawl.
        pub first_origin: Masked,
        pub baseline: Baseline,
        /// Whether the stored rows may have specifications.
        pub has_specs: bool,
        /// The operator's `currency`, once the stored rows have it.
        pub set_currency: Option<Currency>,
        pub wrong_feed_unit: Option<WrongUnit>,
        /// Rows last seen before this time have had the feed's currency unit checked against the shop's pages.
        pub unit_checked_before: Millis,
        pub profile: Profile,
    }
}

impl CrawlState {
    /// `crawl` is the new crawl's id.
    pub fn begin(previous: Option<Self>, crawl: Millis, home: &Link, feeds: Vec<Masked>) -> Self {
        let (has_previous_crawl, origin) = (previous.is_some(), own_words!("{}", Site::of(home)));
        let previous = previous.unwrap_or_else(|| Self { first_origin: origin.clone(), ..Self::default() });
        Self {
            origin,
            source: Some(Source::Feed),
            feed: Feed::new(feeds),
            has_previous_crawl,
            first_origin: previous.first_origin,
            baseline: previous.baseline,
            has_specs: previous.has_specs,
            set_currency: previous.set_currency,
            wrong_feed_unit: previous.wrong_feed_unit,
            unit_checked_before: if previous.feed_pages.has_checked_unit() {
                crawl
            } else {
                previous.unit_checked_before
            },
            profile: previous.profile,
            ..Self::default()
        }
    }

    /// The correction that this crawl has given the feed's items.
    pub fn unit_correction(&self) -> Option<WrongUnit> {
        self.wrong_feed_unit.clone().filter(|_| self.has_corrected_unit)
    }

    pub fn has_work(&self) -> bool {
        self.source.is_some() || self.review.is_due() || self.feed_pages.is_due()
    }

    /// Does one piece of work.
    pub async fn step(
        &mut self,
        shop: &mut ShopVisit<'_>,
        frontier: &mut Frontier,
        batch: &mut Batch,
    ) -> Result<(), Stop> {
        shop.profile = self.profile.clone();
        // A review reads the store, which is up to date whenever the frontier is drained.
        if self.review.is_due() && frontier.is_drained() {
            Box::pin(self.review.step(shop, batch)).await?;
        } else if self.feed_pages.is_due() {
            let correction = self.unit_correction();
            Box::pin(self.feed_pages.step(shop, batch, correction.as_ref())).await?;
        } else {
            self.step_source(shop, frontier, batch).await?;
            self.pages_waiting += batch.queue_growth();
        }
        if let Some(profile) = batch.profile.take() {
            self.review.notice(&self.profile, &profile);
            self.profile = profile;
        }
        Ok(())
    }

    /// Moves on to the next source if this one has no work left.
    async fn step_source(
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
        if let Some(WrongUnit { listed, shown }) =
            self.wrong_feed_unit.as_ref().filter(|_| shop.settings.currency.is_none())
        {
            let units = batch
                .sightings
                .iter_mut()
                .filter(|it| it.is_from_feed)
                .filter_map(|it| it.product.terms.currency.as_mut());
            for unit in units.filter(|unit| *unit == listed) {
                (*unit, self.has_corrected_unit) = (shown.clone(), true);
            }
        }
        if progress == Progress::Done {
            frontier.reload();
            // A correction is checked even if the feed broke off, since its items would otherwise go unchecked.
            if self.source == Some(Source::Feed) && (self.feed.has_every_product() || self.has_corrected_unit) {
                self.feed_pages = FeedPages::begin(shop.collector.services.config.catalog.feed_pages);
            }
            self.source = match self.source {
                Some(Source::Feed) if !self.feed.has_every_product() => Some(Source::Sitemaps),
                Some(Source::Sitemaps) if !self.sitemaps.lead_to_products(self.feed.items > 0) => Some(Source::Links),
                _ => None,
            };
        }
        Ok(())
    }

    /// Marks the current source as incomplete. A feed is exempt, because it detects an answer that is no feed by
    /// itself.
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

    /// The source that gave most products, and why the cheaper ones did not.
    pub fn main_source(&self, is_pages_only: bool) -> (Option<Source>, Option<Masked>) {
        let no_feed = match (&self.feed.gap, &self.feed.refusal) {
            _ if is_pages_only => "its feed is switched off by `pages_only`".into(),
            (Some(gap), _) => own_words!("{}", gap),
            (None, Some(cause)) => own_words!("its feed is closed: {}", cause),
            (None, None) => "it shows no sign of a feed".into(),
        };
        let no_sitemap = match self.sitemaps.coverage() {
            Coverage::Partial(gap) => own_words!("{}", gap),
            Coverage::Whole => "its sitemaps lead to no product".into(),
            Coverage::Absent | Coverage::Unused => "it has no sitemap".into(),
        };
        let (by_sitemaps, by_links) = (self.sitemaps.pages.with_products, self.links.pages.with_products);
        match self.feed.items.max(by_sitemaps).max(by_links) {
            0 => (None, Some(own_words!("{}; {}", no_feed, no_sitemap))),
            most if most == self.feed.items => (Some(Source::Feed), None),
            most if most == by_sitemaps => (Some(Source::Sitemaps), Some(no_feed)),
            _ => (Some(Source::Links), Some(own_words!("{}; {}", no_feed, no_sitemap))),
        }
    }

    pub fn counts(&self, requests: u32) -> CrawlCounts {
        let pages = self.sitemaps.pages + self.links.pages;
        CrawlCounts {
            fetched: self.feed.items + pages.with_products,
            advertised: self.feed.claimed.or(Some(self.sitemaps.listed).filter(|listed| *listed > 0)),
            malformed: self.feed.malformed,
            pages_failed: pages.failed,
            pages_skipped: pages.skipped,
            pages_closed: pages.closed + pages.off_limits,
            requests,
            served: self.feed.answers + pages.served + u64::from(self.feed_pages.tried),
        }
    }
}
