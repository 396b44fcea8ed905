//! The one way to run, retry, queue and schedule a job: for the command line, `serve` and `worker`, on either database.

mod admission;
mod alerts;
mod foreground;
mod graphile;
mod jobs;
mod orders;
mod pulse;
mod queue;
mod recrawl;
mod retry;
mod sqlite;
mod worker;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

pub use alerts::alert_json;
use anyhow::{Context, Result, anyhow};
use futures_util::FutureExt;
pub use jobs::{CheckSite, CrawlBatch};
pub use pulse::Pulse;
pub use queue::Queue;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::{OnceCell, Semaphore};

use crate::Services;
use crate::audit::Auditor;
use crate::catalog::Collector;

/// How often a worker asks the queue for jobs, and tells it that it is alive.
const POLL: Duration = Duration::from_secs(1);
const HEARTBEAT: Duration = Duration::from_secs(3);
/// How long a queued job is postponed when its site's server has no free place.
const CROWDED_WAIT: Duration = Duration::from_secs(30);
/// This many claimed jobs may wait for a place at a crowded server, unless `concurrency` is set.
const WAITING_JOBS: usize = 100;

/// A job may run twice, after a crash. The store's leases and checkpoints make that harmless.
pub trait Job: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// The job's name in the queue. The name and the JSON must stay compatible, since queued jobs outlive an upgrade.
    const TASK: &'static str;
    type Output: Send + 'static;

    fn placement(&self) -> Placement;
    fn run(self, runner: &Runner) -> impl Future<Output = Result<Attempt<Self>>> + Send;
    /// The semaphore that limits visits to the site's server. The job needs one permit, or none if this returns None.
    fn places(&self, _runner: &Runner) -> impl Future<Output = Option<Arc<Semaphore>>> + Send {
        async { None }
    }
    /// The same job under another key, so that it can queue itself again for later.
    fn put_off(self) -> Self {
        self
    }
    /// Says in a worker's log how the job ended.
    fn log(_output: &Self::Output) {}
}

/// Where a job stands in the queue.
pub struct Placement {
    /// The deduplication key: a job that is queued twice under one key is in the queue once.
    pub key: String,
    /// The domain that the job is about, so that `forget` can delete the job.
    pub domain: Option<String>,
    pub priority: Priority,
}

/// The lowest number goes first.
#[derive(Clone, Copy)]
pub enum Priority {
    /// An account's order or alert, which goes first because someone is waiting for it.
    Order = -2,
    /// Work that has begun, which goes before new work.
    Continued = -1,
    New = 0,
}

pub enum Attempt<J: Job> {
    Done(J::Output),
    /// `next` is to run after `wait`. If it never does, `so_far` is the result.
    Again {
        so_far: J::Output,
        next: J,
        wait: Duration,
    },
    /// The run was stopped.
    Stopped,
}

pub struct Runner {
    pub services: Arc<Services>,
    auditor: Auditor,
    collector: Collector,
    queue: OnceCell<Arc<Queue>>,
    /// Limits the queued jobs that wait for a place, so that one crowded server cannot fill a worker.
    waiting_jobs: Semaphore,
}

impl Runner {
    pub fn new(services: Arc<Services>) -> Self {
        Self {
            auditor: Auditor::new(services.clone()),
            collector: Collector::new(services.clone()),
            queue: OnceCell::new(),
            waiting_jobs: Semaphore::new(services.config.concurrency.map_or(WAITING_JOBS, |chosen| chosen.get() / 2)),
            services,
        }
    }

    /// The queue, which is opened on first use so that a run in the foreground does not set one up.
    pub async fn queue(&self) -> Result<Arc<Queue>> {
        let open = async || Queue::open(&self.services.config, &self.services.store).await.map(Arc::new);
        self.queue.get_or_try_init(open).await.cloned()
    }

    /// Runs a job from the queue, and queues what follows from it. False if the run was stopped first.
    async fn run_queued<J: Job>(&self, payload: &str) -> Result<bool> {
        let mut key = J::TASK.to_owned();
        let run = async {
            let job: J = serde_json::from_str(payload).context("its payload cannot be read")?;
            key = queue::key_of(&job);
            let mut _place = None;
            if let Some(places) = job.places(self).await {
                let waiting = self.waiting_jobs.try_acquire();
                if places.available_permits() == 0 && waiting.is_err() {
                    return self.queue().await?.add_after(CROWDED_WAIT, [job.put_off()]).await.map(|()| true);
                }
                let Some(place) = self.services.stop.run_until_cancelled(places.acquire_owned()).await else {
                    return Ok(false);
                };
                _place = Some(place);
            }
            match job.run(self).await? {
                Attempt::Done(output) => J::log(&output),
                Attempt::Again { next, wait, .. } => self.queue().await?.add_after(wait, [next]).await?,
                Attempt::Stopped => return Ok(false),
            }
            anyhow::Ok(true)
        };
        let ended =
            AssertUnwindSafe(run).catch_unwind().await.unwrap_or_else(|_| Err(anyhow!("a fault in Mehman ended it")));
        ended.inspect_err(|error| tracing::warn!("the job `{key}` failed: {error:#}"))
    }
}
