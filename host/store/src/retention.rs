//! Deletes what has grown old (A14, C16).

use std::time::Duration;

use sqlx::{AssertSqlSafe, Executor, query};

use super::{Database, Result, Store};
use model::clock::{DAY, Millis};

pub const RECORD_AGE: Millis = 7 * DAY;
pub const SAMPLE_AGE: Millis = 30 * DAY;
const PURGE_INTERVAL: Duration = Duration::from_secs(10 * 60);

#[derive(serde::Serialize)]
pub struct Purged {
    pub records: u64,
    pub samples: u64,
}

impl Store {
    pub async fn purge(&self) -> Result<Purged> {
        // The cut-off is one purge interval ahead, so that nothing outlives its retention period while waiting for the
        // next purge.
        let now = self.clock.now() + model::clock::millis(PURGE_INTERVAL);
        let delete = async |sql: &'static str, time: Millis| query(sql).bind(time).execute(&self.db.pool).await;
        let purged = Purged {
            records: delete("DELETE FROM audits WHERE checked_at <= $1", now - RECORD_AGE).await?.rows_affected(),
            samples: delete("DELETE FROM samples WHERE kept_at <= $1", now - SAMPLE_AGE).await?.rows_affected(),
        };
        delete("DELETE FROM sign_ins WHERE expires_at <= $1", now).await?;
        if purged.records + purged.samples > 0 {
            self.db.erase_deleted("audits, samples").await?;
        }
        Ok(purged)
    }

    /// Starts a task that purges the store for as long as the process runs.
    pub fn purge_regularly(&self) {
        let store = self.clone();
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(PURGE_INTERVAL).await;
                if let Err(error) = store.purge().await {
                    tracing::warn!("retention could not be applied: {error}");
                }
            }
        });
    }
}

impl Database {
    /// Erases deleted rows, which otherwise linger in SQLite's log or, on PostgreSQL, in the given `tables`.
    pub(super) async fn erase_deleted(&self, tables: &str) -> Result<()> {
        let erase =
            if self.is_postgres { format!("VACUUM {tables}") } else { "PRAGMA wal_checkpoint(TRUNCATE)".into() };
        self.pool.execute(AssertSqlSafe(erase)).await?;
        Ok(())
    }
}
