//! A process that works through the queue, and keeps the schedule.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;

use super::jobs::Upkeep;
use super::{HEARTBEAT, POLL, Pulse, Queue, Runner, sqlite};
use crate::Services;
use model::text::counted;
use store::QueueCounts;

const IDLE_POLLS_BEFORE_NOTICE: u32 = 5;

impl Runner {
    /// As `work_until_stopped`, and with a row in `status`.
    pub async fn work_as_worker(self: &Arc<Self>, until_empty: bool) -> Result<()> {
        self.services.sandbox.compile_catalog();
        // The schedule is queued first, so that `until_empty` does not see an empty queue while work is due.
        self.queue().await?.add([Upkeep {}]).await?;
        let pulse = Pulse::start(&self.services);
        tracing::info!("worker {} is ready", pulse.name);
        let _stopper =
            until_empty.then(|| AbortOnDropHandle::new(tokio::spawn(stop_when_empty(self.services.clone()))));
        self.work_until_stopped().await?;
        pulse.end().await
    }

    pub async fn work_until_stopped(self: &Arc<Self>) -> Result<()> {
        let queue = self.queue().await?;
        let Some(graphile) = &queue.graphile else {
            let _schedule = AbortOnDropHandle::new(tokio::spawn(keep_schedule(queue.clone())));
            sqlite::work(self, &queue).await;
            return Ok(());
        };
        while !self.services.stop.is_cancelled() {
            if let Err(error) = graphile.work(self).await {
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

async fn stop_when_empty(services: Arc<Services>) {
    let mut idle_polls = 0;
    loop {
        match services.store.queue.counts().await {
            Ok(None | Some(QueueCounts { waiting: 0, running: 0, .. })) => break,
            Ok(Some(QueueCounts { waiting, running: 0, .. })) => {
                idle_polls += 1;
                if idle_polls == IDLE_POLLS_BEFORE_NOTICE {
                    tracing::info!(
                        "Waiting for {}. `mehman status` says why, and Ctrl-C loses nothing.",
                        counted(waiting, "deferred job")
                    );
                }
            }
            _ => idle_polls = 0,
        }
        sleep(POLL).await;
    }
    services.stop.cancel();
}
