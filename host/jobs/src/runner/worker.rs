//! A process that works through the queue, and keeps the schedule.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;

use super::jobs::Upkeep;
use super::{HEARTBEAT, POLL, Queue, Runner, sqlite};
use crate::Services;
use config::Config;
use store::QueueCounts;

/// Default number of jobs at once. On PostgreSQL it is fixed at the start, and each idle task queries at every poll.
const JOBS_AT_ONCE: usize = 200;

pub(super) fn jobs_at_once(config: &Config) -> usize {
    config.concurrency.map_or(JOBS_AT_ONCE, usize::from)
}

impl Runner {
    /// As `work_until_stopped`, and with a row in `status`.
    pub async fn work_as_worker(self: &Arc<Self>, until_empty: bool) -> Result<()> {
        self.services.sandbox.compile_catalog();
        // The schedule is queued first, so that `until_empty` does not see an empty queue while work is due.
        self.queue().await?.add([Upkeep {}]).await?;
        let name = format!("{}-{}", std::process::id(), &uuid::Uuid::new_v4().simple().to_string()[..6]);
        tracing::info!("worker {name} is ready");
        let reporter = AbortOnDropHandle::new(tokio::spawn(report(self.services.clone(), name.clone(), until_empty)));
        self.work_until_stopped().await?;
        drop(reporter);
        Ok(self.services.store.workers.remove(&name).await?)
    }

    pub async fn work_until_stopped(self: &Arc<Self>) -> Result<()> {
        let (queue, jobs_at_once) = (self.queue().await?, jobs_at_once(&self.services.config));
        let Some(graphile) = &queue.graphile else {
            let _schedule = AbortOnDropHandle::new(tokio::spawn(keep_schedule(queue.clone())));
            sqlite::work(self, &queue).await;
            return Ok(());
        };
        while !self.services.stop.is_cancelled() {
            if let Err(error) = graphile.work(self, jobs_at_once).await {
                tracing::warn!("the queue cannot be reached, and will be tried again: {error}");
                self.services.stop.run_until_cancelled(sleep(HEARTBEAT)).await;
            }
        }
        Ok(())
    }
}

/// Queues `Upkeep` periodically on SQLite. On PostgreSQL graphile_worker does so, once for all workers.
async fn keep_schedule(queue: Arc<Queue>) {
    loop {
        if let Err(error) = queue.add([Upkeep {}]).await {
            tracing::warn!("the schedule could not be kept: {error}");
        }
        sleep(Duration::from_mins(Upkeep::INTERVAL_MINUTES.into())).await;
    }
}

/// Keeps this worker's row in `status` fresh.
async fn report(services: Arc<Services>, name: String, until_empty: bool) {
    loop {
        _ = services
            .store
            .workers
            .note(&name, services.metrics.sites_in_flight.get(), services.metrics.requests.get())
            .await;
        if until_empty
            && matches!(
                services.store.queue.counts().await,
                Ok(None | Some(QueueCounts { waiting: 0, running: 0, .. }))
            )
        {
            services.stop.cancel();
        }
        sleep(POLL).await;
    }
}
