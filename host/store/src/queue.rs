//! The job queue on SQLite. A claim on a job runs out like a lease, so a dead process's jobs come due again.
//!
//! On PostgreSQL graphile_worker keeps the queue. The few things that must happen in one of the store's own
//! transactions go through that engine's SQL functions here.

use std::sync::Arc;

use sqlx::{AssertSqlSafe, FromRow, query, query_as};

use super::{Database, LEASE, ROWS_IN_STATEMENT, Result, Transaction, parameters, value_rows};
use model::clock::{Millis, millis};

/// A job that has failed or crashed its process this often is given up, as in graphile_worker.
const MAX_ATTEMPTS: i64 = 25;

/// Matches the jobs that a newer one has replaced. When a running job is queued again, graphile_worker clears its key
/// and uses up its attempts, so it would count as failed if it were interrupted. An `upkeep` job without a key matches
/// too, because it has no payload to run.
const IS_SUPERSEDED: &str =
    "key IS NULL AND locked_at IS NULL AND (attempts >= max_attempts OR task_identifier = 'upkeep')";

#[derive(FromRow)]
pub struct JobRow {
    /// The job's key. A job that is queued twice under one key waits once.
    pub job: String,
    pub task: String,
    pub payload: String,
    /// The domain that the job is about, by which `forget` finds and deletes it.
    pub domain: Option<String>,
    /// Jobs with a lower number run first.
    pub priority: i64,
    pub run_at: Millis,
}

#[derive(Default, PartialEq, FromRow, serde::Serialize)]
pub struct QueueCounts {
    pub waiting: i64,
    pub running: i64,
    /// The jobs that have used up their attempts.
    pub failed: i64,
}

#[derive(Clone)]
pub struct Queue {
    pub(crate) db: Arc<Database>,
}

impl Queue {
    /// Queues the jobs, which must all have different keys.
    pub async fn add(&self, jobs: &[JobRow]) -> Result<()> {
        let mut transaction = self.db.pool.begin().await?;
        self.db.add_jobs_in(&mut transaction, jobs).await?;
        Ok(transaction.commit().await?)
    }

    /// Claims up to `most` of the jobs that are due, for the length of a lease.
    pub async fn claim(&self, most: usize) -> Result<Vec<JobRow>> {
        let now = self.db.clock.now();
        let claim = query_as(
            "UPDATE jobs SET claimed_until = $1, attempts = attempts + 1 WHERE job IN (
                 SELECT job FROM jobs WHERE run_at <= $2 AND claimed_until < $2 AND attempts < $3
                 ORDER BY priority, run_at LIMIT $4)
             RETURNING *",
        );
        Ok(claim
            .bind(now + millis(LEASE))
            .bind(now)
            .bind(MAX_ATTEMPTS)
            .bind(most as i64)
            .fetch_all(&self.db.pool)
            .await?)
    }

    pub async fn renew_claims(&self, keys: &[&str]) -> Result<()> {
        for keys in keys.chunks(ROWS_IN_STATEMENT) {
            let sql = format!("UPDATE jobs SET claimed_until = $1 WHERE job IN ({})", parameters(2, keys.len()));
            let renew = query(AssertSqlSafe(sql)).bind(self.db.clock.now() + millis(LEASE));
            keys.iter().fold(renew, |renew, key| renew.bind(*key)).execute(&self.db.pool).await?;
        }
        Ok(())
    }

    /// Releases a claimed job without counting the attempt.
    pub async fn release(&self, key: &str) -> Result<()> {
        let release = query("UPDATE jobs SET claimed_until = 0, attempts = attempts - 1 WHERE job = $1");
        release.bind(key).execute(&self.db.pool).await?;
        Ok(())
    }

    pub async fn delete(&self, key: &str) -> Result<()> {
        query("DELETE FROM jobs WHERE job = $1").bind(key).execute(&self.db.pool).await?;
        Ok(())
    }

    /// Counts the jobs in either database's queue. None if no queue has been used or, on SQLite, if no job is left.
    pub async fn counts(&self) -> Result<Option<QueueCounts>> {
        if !self.db.is_postgres {
            let counts = query_as(
                "SELECT COUNT(*) FILTER (WHERE claimed_until < $1 AND attempts < $2) AS waiting,
                     COUNT(*) FILTER (WHERE claimed_until >= $1) AS running,
                     COUNT(*) FILTER (WHERE claimed_until < $1 AND attempts >= $2) AS failed
                 FROM jobs",
            );
            let counts = counts.bind(self.db.clock.now()).bind(MAX_ATTEMPTS).fetch_one(&self.db.pool).await?;
            return Ok(Some(counts).filter(|counts| *counts != QueueCounts::default()));
        }
        if !self.db.has_engine_queue().await? {
            return Ok(None);
        }
        let counts = query_as(AssertSqlSafe(format!(
            "SELECT COUNT(*) FILTER (WHERE locked_at IS NULL AND attempts < max_attempts) AS waiting,
                 COUNT(locked_at) AS running,
                 COUNT(*) FILTER (WHERE locked_at IS NULL AND attempts >= max_attempts) AS failed
             FROM graphile_worker.jobs WHERE NOT ({IS_SUPERSEDED})"
        )));
        Ok(Some(counts.fetch_one(&self.db.pool).await?))
    }

    pub async fn delete_superseded(&self) -> Result<()> {
        if self.db.has_engine_queue().await? {
            let mut transaction = self.db.pool.begin().await?;
            delete_superseded(&mut transaction).await?;
            transaction.commit().await?;
        }
        Ok(())
    }
}

impl Database {
    /// Queues jobs within a transaction. On PostgreSQL, graphile_worker must have made its tables, and the jobs are due
    /// at once, whatever their `run_at`.
    pub(super) async fn add_jobs_in(&self, transaction: &mut Transaction, jobs: &[JobRow]) -> Result<()> {
        if self.is_postgres {
            for row in jobs {
                let add = query(
                    "SELECT 1 FROM graphile_worker.add_job($1, CAST($2 AS JSON), job_key => $3, priority => CAST($4 AS INTEGER))",
                );
                add.bind(&row.task)
                    .bind(&row.payload)
                    .bind(&row.job)
                    .bind(row.priority)
                    .execute(&mut **transaction)
                    .await?;
            }
            return Ok(());
        }
        for jobs in jobs.chunks(ROWS_IN_STATEMENT) {
            let mut add = query(AssertSqlSafe(format!(
                "INSERT INTO jobs (job, task, payload, domain, priority, run_at) VALUES {}
                 ON CONFLICT (job) DO UPDATE SET payload = excluded.payload, run_at = excluded.run_at, attempts = 0",
                value_rows(jobs.len(), 0, 6)
            )));
            for row in jobs {
                add = add.bind(&row.job).bind(&row.task).bind(&row.payload).bind(&row.domain);
                add = add.bind(row.priority).bind(row.run_at);
            }
            add.execute(&mut **transaction).await?;
        }
        Ok(())
    }

    /// Whether graphile_worker has made its tables in this database.
    pub(super) async fn has_engine_queue(&self) -> Result<bool> {
        let exists = sqlx::query_scalar::<_, i64>("SELECT COUNT(to_regclass('graphile_worker.jobs'))");
        Ok(self.is_postgres && exists.fetch_one(&self.pool).await? > 0)
    }
}

async fn delete_superseded(transaction: &mut Transaction) -> Result<()> {
    let ids = format!("ARRAY(SELECT id FROM graphile_worker.jobs WHERE {IS_SUPERSEDED})");
    query(AssertSqlSafe(format!("SELECT 1 FROM graphile_worker.complete_jobs({ids})")))
        .execute(&mut **transaction)
        .await?;
    Ok(())
}

/// Deletes the jobs that are about the domain, or about one of its orders. Those orders must still be stored.
///
/// The second word of a job's key is its site or its order. On SQLite, jobs about a site are not deleted here, but by
/// `forget` through their `domain` column.
pub(super) async fn delete_all_of(transaction: &mut Transaction, domain: &str, has_engine_queue: bool) -> Result<()> {
    let sql = if has_engine_queue {
        delete_superseded(transaction).await?;
        "SELECT COUNT(graphile_worker.remove_job(key)) FROM graphile_worker.jobs, split_part(key, ' ', 2) AS subject
         WHERE starts_with(subject || ':', $1 || ':') OR starts_with(subject || ':', 'www.' || $1 || ':')
             OR subject IN (SELECT id FROM reports WHERE domain = $1)"
    } else {
        "DELETE FROM jobs WHERE domain IS NULL AND EXISTS (
             SELECT 1 FROM reports WHERE reports.domain = $1 AND job || ' ' LIKE task || ' ' || id || ' %')"
    };
    query(sql).bind(domain).execute(&mut **transaction).await?;
    Ok(())
}
