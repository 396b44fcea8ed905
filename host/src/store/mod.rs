//! The store: one set of queries for SQLite and PostgreSQL.
//!
//! SQLite compiles a query anew each time if its limit is a bare parameter, so the frequent ones say `LIMIT $3 + 0`.

mod accounts;
mod aliases;
mod audits;
mod checkpoint;
mod clients;
mod error;
mod failures;
mod forget;
mod formats;
mod frontier;
mod jobs;
mod listings;
pub mod matching;
mod orders;
mod products;
mod reports;
mod retention;
mod runs;
mod samples;
mod shops;
mod sites;
#[cfg(test)]
mod tests;
pub mod upgrades;
mod workers;

use std::time::Duration;

use anyhow::{Context, anyhow, bail};
pub use audits::RESULT_AGE;
pub use checkpoint::Checkpoint;
pub use error::{Error, Result};
pub use failures::{FAILURES_KEPT, FailureRow};
pub use formats::Stored;
pub use jobs::{JobRow, QueueCounts};
pub use orders::{FollowUp, MAX_WAITING_ORDERS, NewOrder, Order, OrderLimits, OrderStatus, Placed};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
pub use products::{Inventory, padded_gtin};
pub use reports::OPERATOR;
pub use retention::{RECORD_AGE, SAMPLE_AGE};
pub use samples::StoredSample;
pub use sites::{Fence, Hold, LEASE, Timing};
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{MigrateError, Migrator};
use sqlx::{AnyPool, Executor};

use crate::clock::Clock;
use crate::model::Ending;

static MIGRATOR: Migrator = sqlx::migrate!("host/migrations");

type Transaction = sqlx::Transaction<'static, sqlx::Any>;

/// `secure_delete` overwrites what is deleted. With WAL, `synchronous = NORMAL` loses no more than the last
/// moments to a power cut, and never the file.
const SQLITE_SETTINGS: &str = "PRAGMA busy_timeout = 60000; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; \
    PRAGMA secure_delete = ON; PRAGMA cache_size = -16384; PRAGMA journal_size_limit = 16777216";
/// A frozen worker must not keep a site's row locked past its lease.
const POSTGRES_SETTINGS: &str = "SET idle_in_transaction_session_timeout = '10s'";
const POSTGRES_CONNECTIONS: u32 = 5;
const POSTGRES_FENCE_CONNECTIONS: u32 = 3;
const ROWS_IN_STATEMENT: usize = 100;
const OPEN_TRIES: u32 = 10;

#[derive(Clone)]
pub struct Store {
    pool: AnyPool,
    /// Connections for the lease check before each request, which must not wait behind other sites' writes.
    fences: AnyPool,
    /// For renewing leases, which must not wait in line behind thousands of checkpoints either.
    heartbeat: AnyPool,
    pub clock: Clock,
    pub is_postgres: bool,
}

pub fn is_postgres(db: &str) -> bool {
    db.starts_with("postgres://") || db.starts_with("postgresql://")
}

impl Store {
    /// Opens or creates the store, migrates it, and applies retention.
    pub async fn open(db: &str) -> anyhow::Result<Self> {
        let store = Self::open_as_it_is(db).await?;
        store.purge().await?;
        Ok(store)
    }

    pub async fn open_as_it_is(db: &str) -> anyhow::Result<Self> {
        sqlx::any::install_default_drivers();
        let is_postgres = is_postgres(db);
        let path = db.strip_prefix("sqlite://").or(db.strip_prefix("sqlite:")).unwrap_or(db);
        if !is_postgres && (path.contains("://") || path.is_empty()) {
            bail!("--db takes the path of a SQLite file, or a postgres:// URL");
        }
        let (url, name, settings, options) = if is_postgres {
            let options =
                AnyPoolOptions::new().max_connections(POSTGRES_CONNECTIONS).acquire_timeout(Duration::from_secs(20));
            // The URL may hold a password.
            (db.into(), "on PostgreSQL", POSTGRES_SETTINGS, options)
        } else {
            // SQLite has one writer at a time; a queue for one connection is fairer than its busy waiting.
            let options = AnyPoolOptions::new().max_connections(1).acquire_timeout(Duration::from_secs(300));
            let url = format!("sqlite:{}?mode=rwc", utf8_percent_encode(path, NON_ALPHANUMERIC));
            (url, path, SQLITE_SETTINGS, options.test_before_acquire(false))
        };
        let options = options
            .after_connect(move |connection, _| Box::pin(async move { connection.execute(settings).await.map(drop) }));
        let pool = options.clone().connect_lazy(&url).context("--db")?;
        let fence_connections = if is_postgres { POSTGRES_FENCE_CONNECTIONS } else { 1 };
        let fences = options.clone().max_connections(fence_connections).connect_lazy(&url)?;
        // On SQLite a renewal waits for the write lock, and the checks would wait with it.
        let heartbeat = if is_postgres { fences.clone() } else { options.connect_lazy(&url)? };
        let store = Self { pool, fences, heartbeat, clock: Clock::from_environment()?, is_postgres };
        migrate(&url, settings).await.with_context(|| format!("cannot open the store {name}"))?;
        store.set_clock().await?;
        Ok(store)
    }

    /// Workers on many machines all go by the database's clock.
    async fn set_clock(&self) -> Result<()> {
        if self.is_postgres {
            let now = sqlx::query_scalar("SELECT CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)");
            self.clock.set_by(now.fetch_one(&self.heartbeat).await?);
        }
        Ok(())
    }

    /// Returns when a query that was made now would start.
    pub async fn wait_in_line(&self) {
        drop(self.pool.acquire().await);
    }

    pub async fn close(&self) {
        // One after the other: SQLite folds its log into the file when the last connection closes.
        for pool in [&self.heartbeat, &self.fences, &self.pool] {
            _ = tokio::time::timeout(Duration::from_secs(5), pool.close()).await;
        }
    }
}

/// Uses a connection of its own, since a pool hides why it cannot connect.
async fn migrate(url: &str, settings: &'static str) -> anyhow::Result<()> {
    use sqlx::Connection;
    let mut connection = sqlx::AnyConnection::connect(url).await?;
    // SQLite has no lock for migrations, so the slower of two first starts fails once.
    for tries_left in (0..OPEN_TRIES).rev() {
        let migrated = async {
            connection.execute(settings).await?;
            MIGRATOR.run(&mut connection).await
        };
        match migrated.await {
            Ok(()) => break,
            Err(MigrateError::VersionMissing(_)) => bail!("a later release of Mehman has written it"),
            Err(error) if tries_left == 0 => return Err(anyhow!(error.to_string())),
            Err(_) => tokio::time::sleep(Duration::from_millis(50)).await,
        }
    }
    Ok(connection.close().await?)
}

/// `count` parameters, numbered on from `first`: `$3, $4`.
fn parameters(first: usize, count: usize) -> String {
    (first..first + count).map(|number| format!("${number}")).collect::<Vec<_>>().join(", ")
}

/// The rows of a `VALUES` list. Each starts with the first `shared` parameters, and then has `own` of its own.
fn value_rows(rows: usize, shared: usize, own: usize) -> String {
    let start: String = (1..=shared).map(|number| format!("${number}, ")).collect();
    let row = |index: usize| format!("({start}{})", parameters(shared + 1 + index * own, own));
    (0..rows).map(row).collect::<Vec<_>>().join(", ")
}

/// An ending from its two columns.
fn ending(outcome: Option<String>, reason: Option<String>) -> Option<Ending> {
    Some(Ending::new(outcome?.parse().unwrap_or_default(), reason))
}
