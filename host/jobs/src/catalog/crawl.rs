//! Drives one visit of a crawl: it takes steps, writes checkpoints, and applies the verdict.
//!
//! A step works on a copy of the state and fills a batch of its own, and both are kept only if the step succeeds.
//! A checkpoint writes state and batches in one transaction. So wherever a crawl is stopped, what is stored is the
//! result of some number of whole steps.

use std::time::Duration;

use sandbox::Settings;
use tokio::time::Instant;

use super::batch::Batch;
use super::coverage::{Gap, Limit};
use super::frontier::Frontier;
use super::home::Start;
use super::shop_visit::{ShopVisit, Stop};
use super::state::CrawlState;
use super::summary::Tally;
use super::units::Relabelling;
use super::{Collector, corrections, products, verdict};
use config::ShopSettings;
use gate::Visit;
use gate::metrics::Share;
use model::{Absence, ComparedField, Halt, Link, Phase, Shop, ShopFlag, Source, StoredProduct, Summary};
use store::Checkpoint;

/// Time between checkpoints. A killed process loses at most this much work, and no more pages than the frontier holds
/// in memory.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(30);

pub struct Crawl<'a> {
    shop: Shop,
    state: CrawlState,
    visit: ShopVisit<'a>,
    frontier: Frontier,
    /// Whether this visit began the crawl, and has read the home page.
    is_new: bool,
    unsaved: Batch,
    saved_at: Instant,
    /// The number of requests that the crawl's earlier visits made.
    earlier_requests: u32,
    pages_waiting: Share,
}

impl<'a> Crawl<'a> {
    /// `saved` is the state of the shop's newest crawl, which this one resumes or succeeds.
    pub fn new(
        collector: &'a Collector,
        visit: Visit<'a>,
        mut shop: Shop,
        saved: Option<CrawlState>,
        start: Start,
    ) -> Self {
        let is_new = start.home_page.as_ref().is_some_and(|home_page| home_page.facts.is_some());
        let (state, home_links) = match (saved, start.home_page) {
            (Some(unfinished), None) => (unfinished, None),
            (previous, home_page) => {
                let home_page = home_page.unwrap_or_default();
                shop.crawl = collector.services.store.clock.now().max(shop.visited_at + 1);
                (shop.phase, shop.counts.requests) = (Phase::Unfinished, 0);
                shop.facts = home_page.facts.unwrap_or(shop.facts);
                (CrawlState::begin(previous, shop.crawl, &start.home, home_page.feeds), home_page.links)
            }
        };
        let home_currency = shop.facts.currency.as_deref().cloned();
        let settings = Settings { home_currency, ..Settings::of(&collector.services.config.catalog, Some(&shop.site)) };
        shop.site = visit.site.clone();
        let visit = ShopVisit {
            collector,
            visit,
            name: shop.name.clone(),
            crawl: shop.crawl,
            first_home: Link::parse(&state.first_origin).unwrap_or_else(|| start.home.clone()),
            home: start.home,
            settings,
            profile: state.profile.clone(),
            due_stop: None,
        };
        Self {
            earlier_requests: shop.counts.requests,
            shop,
            state,
            visit,
            frontier: Frontier::new(home_links),
            is_new,
            unsaved: Batch::default(),
            saved_at: Instant::now(),
            pages_waiting: Share::of(&collector.services.metrics.pages_waiting, 0),
        }
    }

    /// Runs the visit and returns the shop as saved. The shop has no ending if `allowance` requests were not enough.
    pub async fn run(mut self, allowance: u32) -> Result<Shop, Halt> {
        self.correct_stored_rows().await?;
        match self.take_steps(allowance).await {
            Ok(()) => self.conclude(None).await?,
            Err(Stop::LimitReached(limit)) => self.conclude(Some(limit)).await?,
            Err(Stop::Paused) => self.save(Absence::Unknown).await?,
            Err(Stop::Halted(Halt::Ended(ending))) => {
                if self.visit.visit.has_ended_by_repeats() {
                    self.state.note_gap(Gap::PagesReplaced);
                }
                self.shop.ending = Some(ending);
                self.save(Absence::Unknown).await?;
            }
            Err(Stop::Halted(Halt::Interrupted)) => {
                return self.save(Absence::Unknown).await.and(Err(Halt::Interrupted));
            }
            Err(Stop::Halted(fatal)) => return Err(fatal),
        }
        Ok(self.shop)
    }

    /// Brings the rows of earlier crawls in line with today's settings.
    async fn correct_stored_rows(&mut self) -> Result<(), Halt> {
        let (state, visit) = (&mut self.state, &self.visit);
        let keeps_specs = visit.collector.services.config.catalog.specs;
        if state.has_specs && !keeps_specs {
            corrections::drop_specs(visit).await?;
        }
        state.has_specs = keeps_specs;
        // The `currency` setting becomes a currency code only when the home page is read, so a change in mid-crawl
        // waits for the next crawl.
        let setting =
            visit.collector.services.config.catalog.shop(&visit.visit.site).and_then(|shop| shop.currency.clone());
        if self.is_new && setting != state.set_currency {
            if let Some(unit) = self.shop.facts.currency.as_ref().filter(|_| setting.is_some()) {
                corrections::relabel(visit, &Relabelling { wrong: None, right: unit.clone(), checked_before: 0 })
                    .await?;
            }
            // The operator has changed the currency setting, so earlier medians must no longer flag a price jump.
            if let Some(summary) = &mut self.shop.summary {
                (summary.open_jump, summary.last_median_rials, summary.median_price_rials) = (None, None, None);
            }
            state.set_currency = setting;
        }
        Ok(())
    }

    async fn take_steps(&mut self, allowance: u32) -> Result<(), Stop> {
        // However small the allowance, each visit gets beyond robots.txt and the home page.
        let allowance = allowance.max(self.visit.visit.requests() + 1);
        while self.state.has_work() {
            let is_pause_due = self.visit.visit.requests() >= allowance && self.state.is_resumable();
            self.visit.due_stop = self.limit_reached().map(Stop::LimitReached).or(is_pause_due.then_some(Stop::Paused));
            let (mut state, mut batch) = (self.state.clone(), Batch::default());
            state.step(&mut self.visit, &mut self.frontier, &mut batch).await?;
            if !batch.sightings.is_empty() {
                self.frontier.drop_home_links();
            }
            self.state = state;
            self.unsaved.append(batch);

            // Overturned pages are read again only once the frontier in memory is empty. A limit on products could end
            // the crawl before then, so it is emptied now.
            if self.state.review.is_due() && self.visit.collector.services.config.catalog.max_products.is_some() {
                self.frontier.reload();
            }
            // The frontier is read from the store, so the store must be up to date before it is read again.
            let is_frontier_stale = self.frontier.is_drained() || !self.unsaved.new_pages.is_empty();
            let is_store_needed = is_frontier_stale || self.state.feed_pages.is_due();
            if !self.unsaved.is_empty() && (is_store_needed || self.saved_at.elapsed() > CHECKPOINT_INTERVAL) {
                self.save(Absence::Unknown).await?;
            }
        }
        Ok(())
    }

    async fn conclude(&mut self, limit_reached: Option<Limit>) -> Result<(), Halt> {
        let _turn = self.visit.collector.conclusions.acquire().await;
        let (store, mut evidence) = (self.visit.store(), self.state.evidence());
        evidence.limit_reached = limit_reached;
        if !self.unsaved.is_empty() {
            self.save(Absence::Unknown).await?;
        }
        let unit_flag = self.settle_unit().await?;
        if self.state.has_previous_crawl {
            evidence.inventory = store.products.inventory(&self.shop).await?;
        }
        let verdict = verdict::decide(&evidence, self.state.baseline, store.clock.now());
        let absence = match limit_reached {
            _ if verdict.marks_missing_gone() => Absence::Certain,
            // The operator's limit has kept the crawl from looking for the rest.
            Some(_) => Absence::Unknown,
            None => Absence::Doubted { since: self.shop.crawl },
        };
        self.shop.summary = Some(self.summary(absence, unit_flag).await?);
        (self.shop.phase, self.shop.ending, self.state.baseline) =
            (Phase::Ended, Some(verdict.ending), verdict.baseline);
        self.save(absence).await
    }

    /// Starts, keeps or ends the correction of the feed's currency unit, as the sampled pages show. Returns the shop's
    /// resulting flag, if any.
    async fn settle_unit(&mut self) -> Result<Option<ShopFlag>, Halt> {
        let (state, applied) = (&self.state, self.state.unit_correction());
        let (correction, is_disputed) = match state.feed_pages.wrong_unit(applied.as_ref()) {
            Some(wrong) => {
                let (listed, right) = (Some(wrong.listed.clone()), wrong.shown.clone());
                let relabelling = Relabelling { wrong: listed, right, checked_before: state.unit_checked_before };
                corrections::relabel(&self.visit, &relabelling).await?;
                (wrong.after(applied.as_ref()), false)
            }
            None => (applied, state.feed_pages.disputes_prices()),
        };
        let flag = match correction {
            _ if is_disputed => Some(ShopFlag::FeedDiffersFromPages),
            Some(_) => Some(ShopFlag::UnitCorrected),
            None => None,
        };
        // A feed that gave no items keeps its correction, because it may come back with the same fault.
        if state.feed.items > 0 {
            self.state.wrong_feed_unit = correction;
        }
        Ok(flag)
    }

    async fn summary(&self, absence: Absence, unit_flag: Option<ShopFlag>) -> Result<Summary, Halt> {
        let mut tally = Tally::new(self.shop.crawl, absence, self.visit.store().clock.now());
        let add = |row: &StoredProduct| {
            tally.add(row);
            Ok::<_, Halt>(())
        };
        self.visit.store().products.each_of(&self.shop.name, add).await?;
        let earlier_changes = self.shop.summary.as_ref().map(|summary| summary.changes).unwrap_or_default();
        let changes = earlier_changes.after(tally.look(self.requests()));
        let mut summary = Summary { changes, ..tally.finish(self.shop.summary.as_ref()) };
        let settings = self.visit.collector.services.config.catalog.shop(&self.shop.site);
        (summary.source, summary.source_reason) = self.state.main_source(settings.is_some_and(|it| it.pages_only));
        if summary.open_jump.is_none() && settings.is_some_and(|it| it.currency.is_some()) {
            // The operator has checked the unit, so low prices are just those of cheap goods.
            summary.flags.retain(|flag| *flag != ShopFlag::OffByTen);
        }
        summary.flags.extend(unit_flag);
        summary.page_agreement = self.state.feed_pages.agreement.clone();
        if unit_flag == Some(ShopFlag::UnitCorrected) || settings.is_some_and(|it| it.currency.is_some()) {
            // The rows' currency unit did not come from the feed, so the reader is not scored on it.
            summary.page_agreement.remove(&ComparedField::Unit);
        }
        if summary.source == Some(Source::Feed) && settings.is_some_and(ShopSettings::has_selectors) {
            tracing::warn!(
                "{} is read by its feed, so its selectors are idle. Set `pages_only = true` to use them.",
                self.shop.name
            );
            summary.flags.push(ShopFlag::SelectorsIdle);
        }
        Ok(summary)
    }

    /// Writes a checkpoint. If the write fails, the crawl in memory is intact and can be saved again.
    async fn save(&mut self, absence: Absence) -> Result<(), Halt> {
        let (services, batch) = (&self.visit.collector.services, &self.unsaved);
        self.shop.counts = self.state.counts(self.requests());
        if self.shop.counts.fetched > 0 {
            // A shop that has yielded products under its own name is no longer an alias of another.
            self.shop.alias_of = None;
        }
        self.shop.visited_at = services.store.clock.now().max(self.shop.crawl);
        let updates = products::update(&services.store, &self.shop, batch, self.state.has_previous_crawl).await?;
        let first_position = self.state.next_position;
        self.state.next_position += (batch.new_pages.len() + batch.page_changes.len()) as i64;
        let checkpoint = Checkpoint {
            products: &updates.products,
            closed_periods: &updates.closed_periods,
            new_pages: &batch.new_pages,
            page_changes: &batch.page_changes,
            first_position,
            samples: &batch.samples,
            failures: &self.visit.mask_failures(&batch.failures).await?,
            absence,
        };
        services.store.save_checkpoint(self.visit.visit.hold(), &self.shop, Some(&self.state), checkpoint).await?;
        services.metrics.products.inc_by(batch.sightings.len() as u64);
        self.pages_waiting.set(self.state.pages_waiting.max(0));
        self.frontier.reload();
        (self.unsaved, self.saved_at) = (Batch::default(), Instant::now());
        Ok(())
    }

    fn requests(&self) -> u32 {
        self.earlier_requests + self.visit.visit.requests()
    }

    fn limit_reached(&self) -> Option<Limit> {
        let (settings, fetched) = (&self.visit.collector.services.config.catalog, self.state.counts(0).fetched);
        let by_products = settings.max_products.map(u64::from).filter(|most| fetched >= *most).map(Limit::Products);
        (self.requests() >= settings.max_requests).then_some(Limit::Requests(settings.max_requests)).or(by_products)
    }
}
