//! The queue engine on SQLite. A job that fails keeps its claim until that runs out, and is then tried again.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use super::admission::Admission;
use super::jobs::with_all_jobs;
use super::{HEARTBEAT, Job, POLL, Queue, Runner};
use store::JobRow;

/// Works until the run is stopped and the jobs in flight have saved their work.
pub async fn work(runner: &Arc<Runner>, queue: &Queue) {
    let admission = Admission::new(&runner.services);
    let (store, stop) = (&runner.services.store, &runner.services.stop);
    let (mut running, mut keys) = (JoinSet::new(), HashMap::new());
    let mut renewed_at = Instant::now();
    while !stop.is_cancelled() {
        let claim = async {
            // Renewing comes first, so that a claim which ran out while the machine slept is not taken twice.
            if renewed_at.elapsed() >= HEARTBEAT {
                store.queue.renew_claims(&keys.values().map(String::as_str).collect::<Vec<_>>()).await?;
                renewed_at = Instant::now();
            }
            store.queue.claim(admission.slots.available_permits()).await
        };
        let rows = claim.await.inspect_err(|error| tracing::warn!("the queue cannot be read: {error}"));
        for row in rows.unwrap_or_default() {
            let (key, slot) = (row.job.clone(), admission.slots.clone().try_acquire_owned());
            let job = run_claimed(runner.clone(), row);
            keys.insert(running.spawn(async move { (job.await, drop(slot)).0 }).id(), key);
        }
        tokio::select! {
            Some(ended) = running.join_next_with_id() => {
                keys.remove(&ended.map_or_else(|error| error.id(), |(id, _)| id));
            }
            () = queue.has_new_jobs.notified() => {}
            () = sleep(POLL) => {}
            () = stop.cancelled() => {}
        }
    }
    while running.join_next().await.is_some() {}
}

async fn run_claimed(runner: Arc<Runner>, row: JobRow) -> Result<()> {
    macro_rules! run {
        ($($job:ty),*) => {
            match row.task.as_str() {
                $(<$job>::TASK => runner.run_queued::<$job>(&row.payload).await?,)*
                unknown => {
                    tracing::warn!("the job `{}` failed: there is no task {unknown}", row.job);
                    return Ok(());
                }
            }
        };
    }
    let (has_ended, store) = (with_all_jobs!(run), &runner.services.store);
    Ok(if has_ended { store.queue.delete(&row.job).await } else { store.queue.release(&row.job).await }?)
}
