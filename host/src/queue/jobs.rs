//! The jobs. Each may run twice, after a crash: the store's leases and cursors make that harmless.

use std::sync::Arc;

use anyhow::{Result, ensure};
use graphile_worker::{IntoTaskHandlerResult, TaskHandler, WorkerContext};
use serde::{Deserialize, Serialize};

use super::{Kind, Queue};
use crate::audit::{Audit, Auditor};
use crate::catalog::{Collected, Collector};
use crate::clock::{DAY, Millis};
use crate::config::Config;
use crate::outcome::Outcome;
use crate::site::Site;

/// A deferred site is tried again after 5 s, then 20 s, and so on to about a day.
const FIRST_DEFERRAL: Millis = 5000;
const MAX_DEFERRALS: u32 = 8;
/// Lets another job that waits for the site have its turn.
const BETWEEN_BATCHES: Millis = 3500;
const STOPPING: &str = "the worker is stopping";

pub struct Crew {
    pub config: Arc<Config>,
    pub queue: Queue,
    pub auditor: Auditor,
    pub collector: Collector,
}

impl Crew {
    /// How long a site waits that has been deferred so many times before.
    async fn deferral(&self, site: &Site, deferrals: u32) -> Result<Millis> {
        let store = &self.auditor.gate.store;
        Ok((store.not_before(&site.domain()).await? - store.clock.now()).max(FIRST_DEFERRAL << (2 * deferrals)))
    }
}

impl std::fmt::Debug for Crew {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("Crew")
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CrawlBatch {
    pub site: String,
    /// When the crawl was asked for.
    pub since: Millis,
    /// How many batches came before this one.
    pub number: u32,
    /// How many of them in a row were cut short with nothing served.
    pub deferrals: u32,
    /// The crawl's count of served requests after them.
    #[serde(default)]
    pub served: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CheckSite {
    pub site: String,
    #[serde(default)]
    pub deferrals: u32,
}

#[derive(Serialize, Deserialize)]
pub struct FulfilOrder {
    pub id: String,
}

#[derive(Serialize, Deserialize)]
pub struct Upkeep {}

macro_rules! handlers {
    ($($job:ty = $name:literal;)*) => {$(
        impl TaskHandler for $job {
            const IDENTIFIER: &'static str = $name;

            async fn run(self, context: WorkerContext) -> impl IntoTaskHandlerResult {
                let crew = context.get_ext::<Arc<Crew>>().expect("the worker has its crew").clone();
                self.work(&crew).await.map_err(|error| {
                    if !crew.auditor.gate.stop.is_cancelled() {
                        tracing::warn!("a job ({}) failed, and will be tried again: {error}", $name);
                    }
                    error.to_string()
                })
            }
        }
    )*};
}

handlers! {
    CrawlBatch = "crawl_batch";
    CheckSite = "check_site";
    FulfilOrder = "fulfil_order";
    Upkeep = "upkeep";
}

impl CrawlBatch {
    async fn work(self, crew: &Crew) -> Result<()> {
        let collected = crew.collector.collect(self.site.parse()?, self.since, crew.config.worker.batch.get()).await?;
        let Some(Collected { site, shop, products }) = collected else { anyhow::bail!(STOPPING) };
        let (number, served) = (self.number + 1, shop.progress.served);
        let deferrals = if served == self.served { self.deferrals } else { 0 };
        // Each batch reads robots.txt anew, and one bad moment must not end a long crawl.
        let may_pass = |outcome| match outcome {
            Outcome::RobotsUnavailable | Outcome::Unreachable => shop.is_resumable,
            outcome => outcome == Outcome::Deferred,
        };
        let (deferrals, wait) = match &shop.ending {
            None => (0, BETWEEN_BATCHES),
            Some(ending) if may_pass(ending.outcome) && deferrals < MAX_DEFERRALS => {
                (deferrals + 1, crew.deferral(&site, deferrals).await?)
            }
            Some(ending) => {
                tracing::info!(site = shop.name, outcome = %ending.outcome, products, "crawled");
                return Ok(());
            }
        };
        let next = Self { site: site.to_string(), number, deferrals, served, ..self };
        crew.queue.add_next(next, &site.shop_name(), number, wait).await
    }
}

impl CheckSite {
    async fn work(self, crew: &Crew) -> Result<()> {
        let Some(Audit { site, report, is_kept, .. }) = crew.auditor.check(self.site.parse()?).await? else {
            anyhow::bail!(STOPPING)
        };
        // A check that reached the site stands for 24 hours.
        if report.ending.outcome == Outcome::Deferred && !is_kept && self.deferrals < MAX_DEFERRALS {
            let (wait, deferrals) = (crew.deferral(&site, self.deferrals).await?, self.deferrals + 1);
            return crew.queue.add_next(Self { deferrals, ..self }, &site.name(), deferrals, wait).await;
        }
        tracing::info!(site = site.name(), outcome = %report.ending.outcome, "audited");
        Ok(())
    }
}

impl FulfilOrder {
    async fn work(self, crew: &Crew) -> Result<()> {
        ensure!(crew.auditor.fulfil(&self.id).await?, STOPPING);
        Ok(())
    }
}

impl Upkeep {
    async fn work(self, crew: &Crew) -> Result<()> {
        let store = &crew.auditor.gate.store;
        store.purge().await?;
        if let Some(days) = crew.config.worker.recrawl_days {
            let due = store.shops_due(store.clock.now() - Millis::from(days) * DAY).await?;
            crew.queue.add_sites(Kind::Catalog, due.into_iter().flat_map(|address| address.parse())).await?;
        }
        Ok(())
    }
}
