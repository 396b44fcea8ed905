//! The queue engine on PostgreSQL: graphile_worker.
//!
//! No job has a queue name. The engine locks every named queue to fetch one job, which stalls with a queue for each
//! site; the site's lease keeps its jobs apart.

use std::marker::PhantomData;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result};
use graphile_worker::{
    Cron, IntoTaskHandlerResult, JobSpec, LocalQueueConfig, LocalQueueGetJobsComplete, RawJobSpec, RefetchDelayConfig,
    TaskHandler, WorkerContext, WorkerOptions, WorkerUtils,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sqlx::PgPool;
use sqlx::postgres::PgPoolOptions;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::admission::Admission;
use super::jobs::{Upkeep, with_all_jobs};
use super::{HEARTBEAT, Job, POLL, Runner, queue};
use store::JobRow;

const SCHEMA: &str = "graphile_worker";
const CONNECTIONS: u32 = 4;
/// Jobs are claimed in small batches, because a full worker may hold two batches that it cannot start yet.
const PLACES_A_FETCHED_JOB: usize = 40;
const LARGEST_FETCH: usize = 100;

pub struct Graphile {
    pool: PgPool,
    utils: WorkerUtils,
}

impl Graphile {
    pub async fn open(url: &str) -> Result<Self> {
        let pool = PgPoolOptions::new().max_connections(CONNECTIONS).connect_lazy(url)?;
        let utils = WorkerUtils::new(pool.clone(), SCHEMA);
        // Of processes that start together on a new database, only one may make the queue's tables.
        let mut lock = pool.begin().await?;
        sqlx::query("SELECT pg_advisory_xact_lock(hashtext('mehman queue'))").execute(&mut *lock).await?;
        utils.migrate().await.context("cannot set up the queue")?;
        lock.commit().await?;
        Ok(Self { pool, utils })
    }

    pub async fn add(&self, rows: Vec<JobRow>, run_at: SystemTime) -> Result<()> {
        let raw = |row: JobRow| {
            let (job_key, priority) = (Some(row.job), Some(row.priority as i16));
            let spec = JobSpec { job_key, priority, run_at: Some(run_at.into()), ..JobSpec::default() };
            Ok(RawJobSpec { identifier: row.task, payload: row.payload.parse()?, spec })
        };
        self.utils.add_raw_jobs(&rows.into_iter().map(raw).collect::<Result<Vec<_>>>()?).await?;
        Ok(())
    }

    /// Works until the run is stopped or the database fails.
    pub async fn work(&self, runner: &Arc<Runner>) -> Result<()> {
        let admission = Admission::new(&runner.services);
        // The engine keeps a task for each place, and wakes them all at each poll, so it gets no more than it may need.
        let places = admission.most.min(2 * admission.usual);
        // One query fetches for all places. What no place takes soon goes back to the other workers.
        let fetch_size = (admission.usual / PLACES_A_FETCHED_JOB).clamp(1, LARGEST_FETCH);
        // Without this delay after a fetch that was not full, the engine would ask again at once, without end.
        let delay = RefetchDelayConfig::default().with_duration(POLL).with_threshold(fetch_size);
        let fetching = LocalQueueConfig::default().with_size(fetch_size).with_ttl(HEARTBEAT).with_refetch_delay(delay);
        let shared = Shared { runner: runner.clone(), slots: admission.slots.clone() };
        let (holding_back, is_tuned) = (shared.clone(), admission.is_tuned());
        let options = WorkerOptions::default()
            .pg_pool(self.pool.clone())
            .schema(SCHEMA)
            .concurrency(places)
            .local_queue(fetching)
            // The next fetch waits for this hook, so a worker that is full leaves the queue to the others.
            .on(LocalQueueGetJobsComplete, move |_| {
                let shared = holding_back.clone();
                async move {
                    if is_tuned {
                        shared.slot().await;
                    }
                }
            })
            .poll_interval(POLL)
            // Notifications are off, because each new job would wake every idle task of every worker.
            .use_notification_delivery(false)
            .heartbeat_interval(HEARTBEAT)
            .sweep_interval(HEARTBEAT)
            .sweep_threshold(store::LEASE)
            .recovery_delay(POLL)
            .listen_os_shutdown_signals(false)
            .shutdown_signal(runner.services.stop.clone().cancelled_owned())
            .shutdown_interrupted_job_retry_delay(POLL)
            .add_extension(shared);
        macro_rules! define {
            ($($job:ty),*) => { options$(.define_job::<Task<$job>>())* };
        }
        let round = Upkeep {};
        let schedule = Cron::every_n_minutes::<Task<Upkeep>>(Upkeep::INTERVAL_MINUTES)?
            .payload_value(json!(round))
            .job_key(queue::key_of(&round))
            .priority(round.placement().priority as i16);
        Ok(with_all_jobs!(define).with_cron(schedule).init().await?.run().await?)
    }
}

/// What the engine passes to each job.
#[derive(Clone)]
struct Shared {
    runner: Arc<Runner>,
    slots: Arc<Semaphore>,
}

impl Shared {
    /// Waits until one more site may be in flight. None if the run is stopped first.
    async fn slot(&self) -> Option<SemaphorePermit<'_>> {
        self.runner.services.stop.run_until_cancelled(self.slots.acquire()).await?.ok()
    }
}

/// graphile_worker requires this of the values that it passes to jobs.
impl std::fmt::Debug for Shared {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("Runner")
    }
}

/// The runner decodes the payload itself, because graphile_worker logs nothing of ours when it cannot decode one.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
struct Task<J> {
    payload: Value,
    #[serde(skip)]
    job: PhantomData<J>,
}

impl<J: Job> TaskHandler for Task<J> {
    const IDENTIFIER: &'static str = J::TASK;

    async fn run(self, context: WorkerContext) -> impl IntoTaskHandlerResult {
        let shared = context.get_ext::<Shared>().expect("the engine has the runner").clone();
        let has_ended = match shared.slot().await {
            Some(_slot) => shared.runner.run_queued::<J>(&self.payload.to_string()).await,
            None => Ok(false),
        };
        match has_ended {
            Ok(true) => Ok(()),
            Ok(false) => Err("the worker is stopping".to_owned()),
            Err(error) => Err(format!("{error:#}")),
        }
    }
}
