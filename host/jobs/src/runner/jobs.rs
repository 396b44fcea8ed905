//! The jobs.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tokio::sync::Semaphore;

use super::retry::{Setback, wait_before_retry};
use super::{Attempt, Job, Placement, Priority, Runner};
use crate::audit::Checked;
use crate::catalog::Collected;
use model::clock::Millis;
use model::{Audit, Ending, Phase, Site};

/// Pause between a crawl's batches, which lets another job that waits for the site have its turn.
const BETWEEN_BATCHES: Duration = Duration::from_millis(3500);

/// Calls a macro with every job type. Both queue engines are set up from this list.
macro_rules! with_all_jobs {
    ($call:ident) => {
        $call!(
            $crate::runner::jobs::CrawlBatch,
            $crate::runner::jobs::CheckSite,
            $crate::runner::orders::FulfilOrder,
            $crate::runner::alerts::SendAlert,
            $crate::runner::jobs::Upkeep
        )
    };
}
pub(super) use with_all_jobs;

#[derive(Clone, Serialize, Deserialize)]
pub struct CrawlBatch {
    site: Site,
    /// The shop is not crawled again if a crawl of it has ended after this time.
    since: Millis,
    /// How many batches came before this one.
    number: u32,
    /// How many earlier batches in a row were cut short with no request served.
    deferrals: u32,
    /// The crawl's count of served requests after the earlier batches.
    #[serde(default)]
    served: u64,
    /// How often the job has been postponed because its server was crowded.
    #[serde(default)]
    put_offs: u32,
    /// Whether the job runs the whole crawl, past a worker's allowance of requests.
    #[serde(skip)]
    is_whole_crawl: bool,
}

impl CrawlBatch {
    pub fn first(site: Site, since: Millis) -> Self {
        Self { site, since, number: 0, deferrals: 0, served: 0, put_offs: 0, is_whole_crawl: false }
    }

    pub fn whole(site: Site, since: Millis) -> Self {
        Self { is_whole_crawl: true, ..Self::first(site, since) }
    }
}

impl Job for CrawlBatch {
    const TASK: &'static str = "crawl_batch";
    type Output = Collected;

    fn placement(&self) -> Placement {
        site_placement(&self.site, self.site.shop_name(), self.number, self.put_offs)
    }

    async fn places(&self, runner: &Runner) -> Option<Arc<Semaphore>> {
        runner.services.gate.places_at_server(&runner.collector.policy, &self.site).await
    }

    fn put_off(self) -> Self {
        Self { put_offs: self.put_offs + 1, ..self }
    }

    async fn run(self, runner: &Runner) -> Result<Attempt<Self>> {
        let allowance = if self.is_whole_crawl { u32::MAX } else { runner.services.config.worker.batch.get() };
        let collected = runner.collector.collect(self.site.clone(), self.since, allowance).await?;
        let Some(collected) = collected else { return Ok(Attempt::Stopped) };
        let Collected { site, shop, .. } = &collected;
        let served = shop.counts.served;
        let deferrals = if served == self.served { self.deferrals } else { 0 };
        let (deferrals, wait) = match &shop.ending {
            None => (0, Some(BETWEEN_BATCHES)),
            Some(ending) => {
                (deferrals + 1, runner.retry_wait(site, ending, shop.phase == Phase::Unfinished, deferrals).await?)
            }
        };
        let next = Self { site: site.clone(), number: self.number + 1, deferrals, served, ..self };
        Ok(done_or_again(collected, next, wait))
    }

    fn log(Collected { shop, products, .. }: &Collected) {
        let outcome = shop.ending.as_ref().map(|ending| ending.outcome).unwrap_or_default();
        tracing::info!(site = %shop.name, %outcome, products, "crawled");
    }
}

/// An audit for the operator.
#[derive(Clone, Serialize, Deserialize)]
pub struct CheckSite {
    site: Site,
    #[serde(default)]
    deferrals: u32,
    #[serde(default)]
    put_offs: u32,
}

impl CheckSite {
    pub fn new(site: Site) -> Self {
        Self { site: site.without_folder(), deferrals: 0, put_offs: 0 }
    }
}

impl Job for CheckSite {
    const TASK: &'static str = "check_site";
    type Output = Audit;

    fn placement(&self) -> Placement {
        site_placement(&self.site, self.site.name(), self.deferrals, self.put_offs)
    }

    async fn places(&self, runner: &Runner) -> Option<Arc<Semaphore>> {
        runner.services.gate.places_at_server(&runner.auditor.policy, &self.site).await
    }

    fn put_off(self) -> Self {
        Self { put_offs: self.put_offs + 1, ..self }
    }

    async fn run(self, runner: &Runner) -> Result<Attempt<Self>> {
        let Some(checked) = runner.auditor.check(&self.site).await? else { return Ok(Attempt::Stopped) };
        let wait = runner.retry_wait_of_check(&self.site, &checked, self.deferrals).await?;
        let audit = runner.auditor.keep_for_operator(self.site.clone(), checked).await?;
        Ok(done_or_again(audit, Self { deferrals: self.deferrals + 1, ..self }, wait))
    }

    fn log(audit: &Audit) {
        tracing::info!(site = audit.site.name(), outcome = %audit.report.ending.outcome, "audited");
    }
}

/// The schedule: it queues what has come due.
#[derive(Clone, Serialize, Deserialize)]
pub struct Upkeep {}

impl Upkeep {
    pub const INTERVAL_MINUTES: u32 = 10;
}

impl Job for Upkeep {
    const TASK: &'static str = "upkeep";
    type Output = ();

    fn placement(&self) -> Placement {
        Placement { key: "schedule".into(), domain: None, priority: Priority::Continued }
    }

    async fn run(self, runner: &Runner) -> Result<Attempt<Self>> {
        runner.services.store.queue.delete_superseded().await?;
        runner.order_what_is_due().await?;
        runner.queue_recrawls().await?;
        Ok(Attempt::Done(()))
    }
}

impl Runner {
    async fn retry_wait(
        &self,
        site: &Site,
        ending: &Ending,
        is_mid_crawl: bool,
        retries: u32,
    ) -> Result<Option<Duration>> {
        if ending.outcome.was_read() {
            return Ok(None);
        }
        let store = &self.services.store;
        let asked_wait =
            Duration::from_millis((store.sites.not_before(&site.domain()).await? - store.clock.now()).max(0) as u64);
        Ok(wait_before_retry(Setback { ending, is_mid_crawl, retries, asked_wait }))
    }

    /// The wait before a check is retried. One that reached the site is never retried, because its result is reused for
    /// 24 hours, whatever it found (A13).
    pub(super) async fn retry_wait_of_check(
        &self,
        site: &Site,
        checked: &Checked,
        retries: u32,
    ) -> Result<Option<Duration>> {
        if checked.is_kept { Ok(None) } else { self.retry_wait(site, &checked.report.ending, false, retries).await }
    }
}

pub(super) fn done_or_again<J: Job>(output: J::Output, next: J, wait: Option<Duration>) -> Attempt<J> {
    match wait {
        Some(wait) => Attempt::Again { so_far: output, next, wait },
        None => Attempt::Done(output),
    }
}

fn site_placement(site: &Site, name: String, earlier_jobs: u32, put_offs: u32) -> Placement {
    let priority = if earlier_jobs == 0 { Priority::New } else { Priority::Continued };
    Placement { key: numbered(name, earlier_jobs + put_offs), domain: Some(site.domain()), priority }
}

/// Gives a follow-up job its own key. Under the key of the job that queues it, it would be deleted with that job.
pub(super) fn numbered(key: String, earlier_jobs: u32) -> String {
    if earlier_jobs == 0 { key } else { format!("{key} {earlier_jobs}") }
}
