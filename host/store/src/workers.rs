//! The status that each worker last reported.

use std::sync::Arc;

use sqlx::{FromRow, query, query_as};

use super::{Database, Result};
use model::clock::Millis;

/// A worker that has been silent for this long is taken for dead.
const SILENCE: Millis = 30_000;

#[derive(FromRow)]
pub struct WorkerRow {
    pub name: String,
    pub started_at: Millis,
    pub sites: i64,
    pub requests: i64,
}

#[derive(Clone)]
pub struct Workers {
    pub(crate) db: Arc<Database>,
}

impl Workers {
    pub async fn note(&self, name: &str, sites: i64, requests: u64) -> Result<()> {
        let now = self.db.clock.now();
        let note = query(
            "INSERT INTO workers (name, started_at, seen_at, sites, requests) VALUES ($1, $2, $2, $3, $4)
             ON CONFLICT (name) DO UPDATE SET seen_at = $2, sites = $3, requests = $4",
        );
        note.bind(name).bind(now).bind(sites).bind(requests as i64).execute(&self.db.pool).await?;
        query("DELETE FROM workers WHERE seen_at < $1").bind(now - 100 * SILENCE).execute(&self.db.pool).await?;
        Ok(())
    }

    pub async fn remove(&self, name: &str) -> Result<()> {
        query("DELETE FROM workers WHERE name = $1").bind(name).execute(&self.db.pool).await?;
        Ok(())
    }

    pub async fn alive(&self) -> Result<Vec<WorkerRow>> {
        let workers =
            query_as("SELECT name, started_at, sites, requests FROM workers WHERE seen_at > $1 ORDER BY name");
        Ok(workers.bind(self.db.clock.now() - SILENCE).fetch_all(&self.db.pool).await?)
    }
}
