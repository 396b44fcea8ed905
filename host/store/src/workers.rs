//! The status that each worker last reported.

use std::sync::Arc;

use sqlx::{FromRow, query, query_as};

use super::{Database, LEASE, Result};
use model::clock::{DAY, Millis, millis};

/// A dead worker is shown for this long, so that an operator who comes in the morning learns of it.
const REMEMBERED: Millis = DAY;

/// What a worker is doing.
#[derive(Clone, Copy, FromRow)]
pub struct Load {
    pub sites: i64,
    /// All that it has sent since its start.
    pub requests: i64,
    pub pages_waiting: i64,
    /// The requests a minute that it makes.
    pub pace: i64,
    /// The requests a minute that the pauses and answers of its sites allow.
    pub ceiling: i64,
}

#[derive(FromRow)]
pub struct WorkerRow {
    pub name: String,
    pub started_at: Millis,
    pub seen_at: Millis,
    #[sqlx(flatten)]
    pub load: Load,
}

impl WorkerRow {
    /// A worker counts as dead once its leases have run out, because others then take over its sites.
    pub fn is_alive(&self, now: Millis) -> bool {
        self.seen_at > now - millis(LEASE)
    }
}

#[derive(Clone)]
pub struct Workers {
    pub(crate) db: Arc<Database>,
}

impl Workers {
    pub async fn note(&self, name: &str, load: Load) -> Result<()> {
        let note = query(
            "INSERT INTO workers (name, started_at, seen_at, sites, requests, pages_waiting, pace, ceiling)
             VALUES ($1, $2, $2, $3, $4, $5, $6, $7)
             ON CONFLICT (name) DO UPDATE SET seen_at = $2, sites = $3, requests = $4, pages_waiting = $5, pace = $6,
                 ceiling = $7",
        );
        let note = note.bind(name).bind(self.db.clock.now()).bind(load.sites).bind(load.requests);
        note.bind(load.pages_waiting).bind(load.pace).bind(load.ceiling).execute(&self.db.heartbeat).await?;
        Ok(())
    }

    pub async fn remove(&self, name: &str) -> Result<()> {
        query("DELETE FROM workers WHERE name = $1").bind(name).execute(&self.db.pool).await?;
        Ok(())
    }

    pub async fn remove_long_dead(&self) -> Result<()> {
        let remove = query("DELETE FROM workers WHERE seen_at < $1").bind(self.db.clock.now() - REMEMBERED);
        remove.execute(&self.db.pool).await?;
        Ok(())
    }

    /// The workers that are alive, and those that have lately died.
    pub async fn recent(&self) -> Result<Vec<WorkerRow>> {
        let workers = query_as("SELECT * FROM workers WHERE seen_at >= $1 ORDER BY name");
        Ok(workers.bind(self.db.clock.now() - REMEMBERED).fetch_all(&self.db.pool).await?)
    }
}
