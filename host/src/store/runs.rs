//! Runs over a list that have not ended. Started again, such a run spares the shops that it has finished.

use sqlx::{query, query_scalar};

use super::{Result, Store};
use crate::clock::{DAY, Millis};

/// After so long, the finished shops of a stopped run are worth a new crawl.
const RUN_AGE: Millis = 30 * DAY;

impl Store {
    /// When the run over this list began: now, unless an earlier one was cut short.
    pub async fn begin_run(&self, list: i64) -> Result<Millis> {
        let now = self.clock.now();
        query("DELETE FROM runs WHERE started_at < $1").bind(now - RUN_AGE).execute(&self.pool).await?;
        let begin = query_scalar(
            "INSERT INTO runs (list, started_at) VALUES ($1, $2) ON CONFLICT (list) DO UPDATE SET list = $1 RETURNING started_at",
        );
        Ok(begin.bind(list).bind(now).fetch_all(&self.pool).await?.pop().unwrap_or(now))
    }

    pub async fn end_run(&self, list: i64) -> Result<()> {
        query("DELETE FROM runs WHERE list = $1").bind(list).execute(&self.pool).await?;
        Ok(())
    }
}
