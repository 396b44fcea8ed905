//! Unfinished runs over a list of shops. When such a run is started again, it skips the shops that it has finished.

use std::sync::Arc;

use sqlx::{query, query_scalar};

use super::{Database, Result};
use model::clock::{DAY, Millis};

/// A stopped run is not resumed after this long, because its finished shops are then worth a new crawl.
const RUN_AGE: Millis = 30 * DAY;

#[derive(Clone)]
pub struct Runs {
    pub(crate) db: Arc<Database>,
}

impl Runs {
    /// When the run over this list began: now, unless an earlier one was cut short.
    pub async fn begin(&self, list: i64) -> Result<Millis> {
        let now = self.db.clock.now();
        query("DELETE FROM runs WHERE started_at < $1").bind(now - RUN_AGE).execute(&self.db.pool).await?;
        let begin = query_scalar(
            "INSERT INTO runs (list, started_at) VALUES ($1, $2) ON CONFLICT (list) DO UPDATE SET list = $1 RETURNING started_at",
        );
        Ok(begin.bind(list).bind(now).fetch_all(&self.db.pool).await?.pop().unwrap_or(now))
    }

    pub async fn end(&self, list: i64) -> Result<()> {
        query("DELETE FROM runs WHERE list = $1").bind(list).execute(&self.db.pool).await?;
        Ok(())
    }
}
