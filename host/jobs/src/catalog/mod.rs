//! The catalog job: from a shop's name to its products. `docs/architecture.md` shows the states of a crawl.

mod agreement;
mod batch;
mod corrections;
mod coverage;
mod crawl;
mod feed_pages;
mod frontier;
mod home;
mod page;
mod products;
mod review;
mod shop_visit;
mod sources;
mod state;
mod summary;
mod units;
mod verdict;

use std::sync::Arc;

use crate::Services;
use anyhow::Result;
use crawl::Crawl;
use home::Arrival;
use model::own_words;
pub use page::SAMPLE_EVERY;
pub use products::match_keys;
use state::CrawlState;
use tokio::sync::Semaphore;

use gate::metrics::Share;
use gate::{Policy, Visit};
use model::clock::Millis;
use model::{Absence, CrawlCounts, Ending, Halt, Outcome, Phase, Shop, Site};
use store::{self, Checkpoint, Store};

/// How many redirects from site to site are followed.
const MAX_MOVES: usize = 3;
/// Large sitemaps open at once are limited because their entries stay in memory until they are queued.
const LARGE_SITEMAPS_AT_ONCE: usize = 2;
/// Crawls that may write their final results at once. Their requests are done, so they can wait, and must not fill
/// the store's queue ahead of running crawls.
const CONCLUSIONS_AT_ONCE: usize = 4;

pub struct Collector {
    services: Arc<Services>,
    pub policy: Policy,
    large_sitemaps: Arc<Semaphore>,
    conclusions: Semaphore,
}

pub struct Collected {
    /// The site that the given name led to, after redirects.
    pub site: Site,
    /// The shop as saved. It has no ending if the request allowance ran out first.
    pub shop: Shop,
    /// The number of the shop's products that are not gone. It is None until the shop has an ending, which saves a
    /// count for each batch.
    pub products: Option<i64>,
}

struct Visited {
    shop: Shop,
    /// The other site that the home page redirects to.
    moved_to: Option<Site>,
}

impl Collector {
    pub fn new(services: Arc<Services>) -> Self {
        let large_sitemaps = Arc::new(Semaphore::new(LARGE_SITEMAPS_AT_ONCE));
        Self {
            policy: Policy::catalog(&services.config),
            services,
            large_sitemaps,
            conclusions: Semaphore::new(CONCLUSIONS_AT_ONCE),
        }
    }

    /// Crawls a shop for about `allowance` requests, unless a crawl of it has ended after `since`.
    /// None if the run was stopped.
    pub async fn collect(&self, mut site: Site, since: Millis, allowance: u32) -> Result<Option<Collected>> {
        let (mut moves, mut origin) = (0, None);
        let mut shop = loop {
            match Box::pin(self.visit(&site, since, allowance)).await {
                Ok(Visited { shop, moved_to: None }) => break shop,
                Ok(Visited { shop, moved_to: Some(target) }) if moves < MAX_MOVES => {
                    (site, moves, origin) = (target, moves + 1, origin.or(Some(shop)));
                }
                Ok(Visited { shop, .. }) => {
                    break Shop { ending: Some(Outcome::Failed.because("it redirects from site to site")), ..shop };
                }
                Err(Halt::Ended(ending)) => break self.skipped(&site, ending).await?,
                Err(Halt::Interrupted) => return Ok(None),
                Err(Halt::Fatal(error)) => return Err(error),
            }
        };
        let store = &self.services.store;
        if shop.was_read() {
            store.aliases.find_for(&shop.name).await?;
            if let Some(origin) = origin.filter(|origin| origin.name != shop.name)
                && store.aliases.has_moved_to(&origin.name, &shop.name).await? == Some(false)
            {
                let ending = Outcome::Empty.because(own_words!("it redirects to {}, which is another shop", shop.name));
                store.aliases.note_redirects_ending(&origin.name, &ending).await?;
                (site, shop) = (origin.site.clone(), Shop { ending: Some(ending), ..origin });
            }
        }
        let mut products = None;
        if let Some(ending) = &shop.ending {
            self.services.metrics.count_site("catalog", ending.outcome);
            products = Some(store.products.count(&shop.name).await?);
        }
        Ok(Some(Collected { site, shop, products }))
    }

    async fn visit(&self, site: &Site, since: Millis, allowance: u32) -> Result<Visited, Halt> {
        let (store, mut visit) = (&self.services.store, self.services.gate.visit(&self.policy, site).await?);
        store.sites.fence(visit.hold()).await?;
        let known = store.shops.get(&site.shop_name()).await?.unwrap_or_else(|| Shop::new(site));
        visit.site = site.clone().or_folder_of(&known.site);
        if known.was_read() && known.visited_at > since && known.redirects_to.is_none() {
            return Ok(Visited { shop: known, moved_to: None });
        }
        let _in_flight = Share::of(&self.services.metrics.sites_in_flight, 1);
        let state = store.shops.crawl_state::<CrawlState>(&known.name).await?;
        let mut shop = Shop { site: visit.site.clone(), ending: None, redirects_to: None, ..known };
        if shop.phase == Phase::Ended {
            shop.phase = Phase::NotBegun;
        }
        let unfinished = state.as_ref().filter(|_| shop.phase == Phase::Unfinished);
        let (ending, moved_to) = match home::arrive(&self.services, &mut visit, unfinished).await {
            Ok(Arrival::Start(start)) => {
                let shop = Crawl::new(self, visit, shop, state, start).run(allowance).await?;
                return Ok(Visited { shop, moved_to: None });
            }
            // The redirect leads to the same shop on another scheme or port.
            Ok(Arrival::Moved { target, .. }) if Shop::name_of(&target) == shop.name => {
                return Ok(Visited { shop, moved_to: Some(target) });
            }
            Ok(Arrival::Moved { target, is_permanent: true }) => {
                (shop.redirects_to, shop.phase, shop.counts) =
                    (Some(Shop::name_of(&target)), Phase::Ended, CrawlCounts::default());
                if store.aliases.has_moved_to(&shop.name, &target.shop_name()).await?.is_none() {
                    shop.alias_of = Some(Shop::name_of(&target));
                }
                // A new crawl id that no stored product has makes all products under the old name count as gone.
                (shop.crawl, shop.summary) = (store.clock.now().max(shop.visited_at + 1), None);
                (Outcome::Complete.because(own_words!("it redirects to {}", Shop::name_of(&target))), Some(target))
            }
            // A temporary redirect may lead to a hosting provider's "suspended" page, so the shop keeps its products.
            Ok(Arrival::Moved { target, is_permanent: false }) => {
                shop.redirects_to = Some(Shop::name_of(&target));
                (
                    Outcome::Deferred.because(own_words!("it redirects to {} for now", Shop::name_of(&target))),
                    Some(target),
                )
            }
            Ok(Arrival::NothingToCrawl(ending)) => {
                shop.phase = Phase::Ended;
                (ending, None)
            }
            Err(Halt::Ended(ending)) => (ending, None),
            Err(halt) => return Err(halt),
        };
        Ok(Visited { shop: self.save_without_crawl(&visit, shop, ending).await?, moved_to })
    }

    async fn save_without_crawl(&self, visit: &Visit<'_>, mut shop: Shop, ending: Ending) -> Result<Shop, Halt> {
        let store = &self.services.store;
        let now = store.clock.now().max(shop.crawl);
        let absence = match ending.outcome {
            // Without a crawl, only a permanent redirect ends a visit as `Complete`.
            Outcome::Complete => Absence::Certain,
            // The fault was ours or no request was made, so the visit says nothing about the products.
            _ if ending.is_brief || visit.requests() == 0 => Absence::Unknown,
            _ => Absence::Doubted { since: now },
        };
        (shop.ending, shop.visited_at) = (Some(ending), now);
        shop.counts.requests += visit.requests();
        store
            .save_checkpoint(visit.hold(), &shop, None::<&()>, Checkpoint { absence, ..Checkpoint::default() })
            .await?;
        Ok(shop)
    }

    /// The result for a site that could not be visited, or whose visit could not be saved.
    async fn skipped(&self, site: &Site, ending: Ending) -> Result<Shop> {
        let store = &self.services.store;
        let known = match store.shops.get(&site.shop_name()).await {
            Err(store::Error::Damaged(_)) => return Ok(Shop { ending: Some(ending), ..Shop::new(site) }),
            known => known?.unwrap_or_else(|| Shop { visited_at: store.clock.now(), ..Shop::new(site) }),
        };
        let is_lasting = matches!(ending.outcome, Outcome::Excluded | Outcome::Refused);
        let shop = Shop { ending: Some(ending), ..known };
        if is_lasting {
            store.shops.note_skipped(&shop).await?;
        }
        Ok(shop)
    }
}

/// Whether the last crawl of the site, or of the shop that it redirects to, ran to its end.
pub async fn has_ended(store: &Store, site: &Site) -> Result<bool> {
    let mut name = Shop::name_of(site);
    for _ in 0..=MAX_MOVES {
        match store.shops.get(&name).await? {
            Some(Shop { redirects_to: Some(target), .. }) => name = target,
            shop => return Ok(shop.is_some_and(|shop| shop.phase == Phase::Ended)),
        }
    }
    Ok(false)
}
