//! The job queue on PostgreSQL, kept by graphile_worker.
//!
//! No job has a queue name. The engine locks every named queue to fetch one job, which stalls with a queue for each
//! site; the site's lease keeps its jobs apart.

mod jobs;
mod worker;

use anyhow::{Context, Result, ensure};
use graphile_worker::{JobSpec, TaskHandler, WorkerUtils};
use jobs::{CheckSite, CrawlBatch, FulfilOrder};
use sqlx::PgPool;
use sqlx::postgres::PgPoolOptions;
pub use worker::work;

use crate::clock::{Clock, Millis};
use crate::config::Config;
use crate::site::Site;
use crate::store::Store;

const SCHEMA: &str = "graphile_worker";
const CONNECTIONS: u32 = 4;
const JOBS_AT_ONCE: usize = 1000;
/// Someone is waiting for an order, so it goes first. A crawl that has begun goes before those that have not.
const ORDER_PRIORITY: i16 = -2;
const BATCH_PRIORITY: i16 = -1;

#[derive(Clone, Copy)]
pub enum Kind {
    Audit,
    Catalog,
}

pub struct Queue {
    pool: PgPool,
    utils: WorkerUtils,
    clock: Clock,
}

pub fn require_postgres(config: &Config) -> Result<()> {
    ensure!(
        crate::store::is_postgres(&config.db),
        "the queue needs PostgreSQL: give --db postgres://USER@HOST/DATABASE"
    );
    Ok(())
}

impl Queue {
    pub async fn open(config: &Config, store: &Store) -> Result<Self> {
        let pool = PgPoolOptions::new().max_connections(CONNECTIONS).connect_lazy(&config.db)?;
        let utils = WorkerUtils::new(pool.clone(), SCHEMA);
        // Of processes that start together on a new database, only one may make the queue's tables.
        let mut turn = pool.begin().await?;
        sqlx::query("SELECT pg_advisory_xact_lock(hashtext('mehman queue'))").execute(&mut *turn).await?;
        utils.migrate().await.context("cannot set up the queue")?;
        turn.commit().await?;
        Ok(Self { pool, utils, clock: store.clock.clone() })
    }

    pub async fn add_sites(&self, kind: Kind, sites: impl Iterator<Item = Site>) -> Result<()> {
        let since = self.clock.now();
        match kind {
            Kind::Audit => self.add_all(sites, Site::name, |site| CheckSite { site, deferrals: 0 }).await,
            Kind::Catalog => {
                self.add_all(sites, Site::shop_name, |site| CrawlBatch {
                    site,
                    since,
                    number: 0,
                    deferrals: 0,
                    served: 0,
                })
                .await
            }
        }
    }

    pub async fn add_order(&self, id: &str) -> Result<()> {
        let spec = JobSpec { priority: Some(ORDER_PRIORITY), ..spec::<FulfilOrder>(id) };
        self.utils.add_job(FulfilOrder { id: id.into() }, spec).await?;
        Ok(())
    }

    /// `number` sets it apart from the earlier jobs for that site.
    async fn add_next<T: TaskHandler>(&self, job: T, name: &str, number: u32, wait: Millis) -> Result<()> {
        let run_at = Some(self.clock.database_time_after(wait).into());
        // Under the key of the running job, it could replace that job after a recovery, and be deleted with it.
        let key = format!("{name} {number}");
        self.utils.add_job(job, JobSpec { run_at, priority: Some(BATCH_PRIORITY), ..spec::<T>(&key) }).await?;
        Ok(())
    }

    async fn add_all<T: TaskHandler + Clone>(
        &self,
        mut sites: impl Iterator<Item = Site>,
        key: fn(&Site) -> String,
        job: impl Fn(String) -> T,
    ) -> Result<()> {
        loop {
            let specs: Vec<_> =
                sites.by_ref().take(JOBS_AT_ONCE).map(|site| (job(site.to_string()), spec::<T>(&key(&site)))).collect();
            if specs.is_empty() {
                return Ok(());
            }
            self.utils.add_jobs(&specs.iter().map(|(job, spec)| (job.clone(), spec)).collect::<Vec<_>>()).await?;
        }
    }
}

/// With its key, a job that is queued twice waits once.
fn spec<T: TaskHandler>(key: &str) -> JobSpec {
    JobSpec { job_key: Some(format!("{} {key}", T::IDENTIFIER)), ..JobSpec::default() }
}
