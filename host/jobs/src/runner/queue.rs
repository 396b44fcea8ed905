//! Adds jobs to the queue: graphile_worker's on PostgreSQL, and the table `jobs` on SQLite.

use std::time::Duration;

use anyhow::Result;
use tokio::sync::Notify;

use super::Job;
use super::graphile::Graphile;
use config::Config;
use model::clock::millis;
use store::{JobRow, Store};

const JOBS_AT_ONCE: usize = 1000;

pub struct Queue {
    store: Store,
    pub(super) graphile: Option<Graphile>,
    /// Wakes this process's own engine, so that a new order need not wait for the next poll.
    pub(super) has_new_jobs: Notify,
}

impl Queue {
    pub async fn open(config: &Config, store: &Store) -> Result<Self> {
        let graphile = if store.is_postgres() { Some(Graphile::open(&config.db).await?) } else { None };
        store.queue.delete_superseded().await?;
        Ok(Self { store: store.clone(), graphile, has_new_jobs: Notify::new() })
    }

    pub async fn add<J: Job>(&self, jobs: impl IntoIterator<Item = J>) -> Result<()> {
        self.add_after(Duration::ZERO, jobs).await
    }

    pub(super) async fn add_after<J: Job>(&self, wait: Duration, jobs: impl IntoIterator<Item = J>) -> Result<()> {
        let mut jobs = jobs.into_iter();
        loop {
            let rows: Vec<_> = jobs.by_ref().take(JOBS_AT_ONCE).map(|job| self.row(&job, wait)).collect();
            match &self.graphile {
                _ if rows.is_empty() => return Ok(()),
                Some(graphile) => graphile.add(rows, self.store.clock.database_time_after(millis(wait))).await?,
                None => self.store.queue.add(&rows).await?,
            }
            self.has_new_jobs.notify_one();
        }
    }

    pub(super) fn row<J: Job>(&self, job: &J, wait: Duration) -> JobRow {
        let placement = job.placement();
        JobRow {
            job: key_of(job),
            task: J::TASK.into(),
            payload: serde_json::to_string(job).expect("a job has string keys"),
            domain: placement.domain,
            priority: placement.priority as i64,
            run_at: self.store.clock.now() + millis(wait),
        }
    }
}

/// The job's key in the queue.
pub(super) fn key_of<J: Job>(job: &J) -> String {
    format!("{} {}", J::TASK, job.placement().key)
}
