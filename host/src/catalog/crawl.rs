//! One stay on a shop: it goes from source to source, and saves its work with its place.

use std::collections::HashMap;

use super::Collector;
use super::frontier::Kind;
use super::progress::{Progress, Stage};
use crate::gate::Visit;
use crate::link::Link;
use crate::metrics::Share;
use crate::outcome::{Ending, Halt, Outcome};
use crate::sandbox::Finds;
use crate::site::Site;
use crate::store::{Batch, Shop};
use crate::wit::Pairs;

const USUAL_SITEMAPS: [&str; 3] = ["/sitemap.xml", "/sitemap_index.xml", "/wp-sitemap.xml"];

pub enum Stop {
    /// For good: the next run starts a new crawl.
    Ended(Ending),
    /// The home page leads to another site.
    Moved { target: Site, is_permanent: bool },
    /// The allowance is used up.
    Paused,
}

pub struct Crawl<'a> {
    pub shop: Shop,
    pub(super) collector: &'a Collector,
    pub(super) visit: Visit<'a>,
    pub(super) home: Link,
    /// Kept in case neither feed nor sitemap works.
    pub(super) home_links: Option<Vec<Link>>,
    /// Waiting addresses that hold something to hide, and so are not in the store.
    pub(super) unstored: HashMap<i64, Link>,
    pub(super) batch: Batch,
    allowance: u32,
    counted_requests: u32,
    waiting: Share,
}

impl<'a> Crawl<'a> {
    pub fn new(collector: &'a Collector, visit: Visit<'a>, mut shop: Shop, allowance: u32) -> Self {
        (shop.ending, shop.alias_of) = (None, None);
        shop.address = visit.site.to_string();
        Self {
            shop,
            collector,
            home: visit.site.root().clone(),
            visit,
            home_links: None,
            unstored: HashMap::new(),
            batch: Batch::default(),
            allowance,
            counted_requests: 0,
            waiting: Share::of(&collector.gate.metrics.pages_waiting, 0),
        }
    }

    pub async fn run(&mut self) -> Result<Stop, Halt> {
        if let Some(stop) = self.arrive().await? {
            return Ok(stop);
        }
        loop {
            let stop = match self.shop.progress.stage {
                Stage::Feeds => self.read_feeds().await?,
                _ => self.read_waiting().await?,
            };
            if let Some(stop) = stop {
                return Ok(stop);
            } else if !self.open_next_source().await? {
                return Ok(Stop::Ended(self.shop.progress.ending()));
            }
        }
    }

    /// False if no source is left, or none is needed.
    async fn open_next_source(&mut self) -> Result<bool, Halt> {
        let Progress { stage, has_sitemap, fetched, .. } = self.shop.progress;
        match stage {
            Stage::Feeds => {
                let robots = self.visit.robots(&self.home.clone()).await?;
                let declared = robots.sitemaps().collect();
                self.queue_sitemaps(declared, 0).await?;
                self.shop.progress.stage = Stage::Sitemaps(0);
            }
            Stage::Sitemaps(tried) if !has_sitemap && tried < USUAL_SITEMAPS.len() => {
                self.queue(vec![(self.home.at(USUAL_SITEMAPS[tried]), Kind::Sitemap, None)], 0).await?;
                self.shop.progress.stage = Stage::Sitemaps(tried + 1);
            }
            Stage::Sitemaps(_) if !has_sitemap || fetched == 0 && self.shop.progress.pages_left_alone() == 0 => {
                self.shop.progress.stage = Stage::Links;
                match self.home_links.take() {
                    Some(links) => self.queue_links(links, 1).await?,
                    None => self.queue(vec![(self.home.clone(), Kind::Doubtful, None)], 0).await?,
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Why no further request is to be made now, if there is a reason.
    pub(super) fn limit_reached(&mut self) -> Option<Stop> {
        let most = self.collector.config.catalog.max_requests;
        if self.shop.progress.requests + self.visit.requests - self.counted_requests >= most {
            return Some(Stop::Ended(Outcome::Truncated.because(format!("the limit of {most} requests was reached"))));
        }
        (self.visit.requests >= self.allowance && self.unstored.is_empty()).then_some(Stop::Paused)
    }

    /// What an extractor is told about this shop.
    pub(super) fn settings(&self) -> Pairs {
        let mut settings = self.collector.config.catalog.settings_for(&self.visit.site);
        settings.extend(self.shop.facts.currency.clone().map(|currency| ("shop-currency".into(), currency)));
        settings
    }

    pub(super) fn keep(&mut self, page: Option<i64>, finds: Finds) {
        self.visit.gate.metrics.products.inc_by(finds.products.len() as u64);
        self.shop.progress.served += 1;
        self.batch.finds.push((page, finds));
    }

    /// What this name had of its own is gone, and the other shop stands for it.
    pub fn become_alias(&mut self, target: &Site) -> Ending {
        let shop = &mut self.shop;
        (shop.alias_of, shop.is_resumable, shop.progress) = (Some(target.shop_name()), false, Progress::default());
        shop.crawl = self.visit.gate.store.clock.now();
        Outcome::Complete.because(format!("it redirects to {}", target.shop_name()))
    }

    pub async fn save(&mut self) -> Result<(), Halt> {
        let store = &self.visit.gate.store;
        self.shop.progress.requests +=
            self.visit.requests - std::mem::replace(&mut self.counted_requests, self.visit.requests);
        self.shop.visited_at = store.clock.now();
        self.waiting.set(self.shop.progress.pages_waiting as i64);
        store.save_crawl(self.visit.hold(), &self.shop, &std::mem::take(&mut self.batch)).await
    }
}
