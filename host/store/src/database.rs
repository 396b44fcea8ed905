//! The connections to SQLite or PostgreSQL, which all areas of the store share.

use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use model::clock::Clock;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{MigrateError, Migrator};
use sqlx::{AnyPool, Connection, Executor};

use crate::Result;
use crate::shared_read::SharedReader;
use crate::sites::{LeaseRow, ServerUse};

pub static MIGRATOR: Migrator = sqlx::migrate!();

pub type Transaction = sqlx::Transaction<'static, sqlx::Any>;

/// `secure_delete` overwrites what is deleted. With WAL, `synchronous = NORMAL` loses no more than the last
/// moments to a power cut, and never the file.
const SQLITE_SETTINGS: &str = "PRAGMA busy_timeout = 60000; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; \
    PRAGMA secure_delete = ON; PRAGMA cache_size = -16384; PRAGMA journal_size_limit = 16777216";
/// Idle transactions time out, so that a frozen worker cannot keep a site's row locked past its lease.
const POSTGRES_SETTINGS: &str = "SET idle_in_transaction_session_timeout = '10s'";
const POSTGRES_CONNECTIONS: u32 = 5;
const POSTGRES_FENCE_CONNECTIONS: u32 = 3;
/// A connection was tested when it was last returned. Testing a busy one again would add a round trip to each statement.
const TRUSTED_IDLE_TIME: Duration = Duration::from_millis(200);
const OPEN_TRIES: u32 = 10;

pub struct Database {
    pub pool: AnyPool,
    /// Connections for the lease check before each request, which must not wait behind other sites' writes.
    pub fences: AnyPool,
    pub leases: SharedReader<LeaseRow>,
    pub server_uses: SharedReader<ServerUse>,
    /// Connections for renewing leases, which must not wait behind thousands of checkpoints.
    pub heartbeat: AnyPool,
    pub clock: Clock,
    pub is_postgres: bool,
}

fn is_postgres(db: &str) -> bool {
    db.starts_with("postgres://") || db.starts_with("postgresql://")
}

/// The path of the SQLite file that `--db` names. None for PostgreSQL.
pub fn sqlite_path(db: &str) -> anyhow::Result<Option<&str>> {
    let path = db.strip_prefix("sqlite://").or(db.strip_prefix("sqlite:")).unwrap_or(db);
    if !is_postgres(db) && (path.contains("://") || path.starts_with("postgres:") || path.is_empty()) {
        bail!("--db takes the path of a SQLite file, or a postgres:// URL");
    }
    Ok(Some(path).filter(|_| !is_postgres(db)))
}

pub fn sqlite_url(path: &str, mode: &str) -> String {
    format!("sqlite:{}?mode={mode}", utf8_percent_encode(path, NON_ALPHANUMERIC))
}

impl Database {
    /// Opens or creates the database, and migrates it.
    pub async fn open(db: &str) -> anyhow::Result<Self> {
        sqlx::any::install_default_drivers();
        let (is_postgres, path) = (is_postgres(db), sqlite_path(db)?.unwrap_or_default());
        let (url, name, settings, options) = if is_postgres {
            let options = AnyPoolOptions::new()
                .max_connections(POSTGRES_CONNECTIONS)
                .acquire_timeout(Duration::from_secs(20))
                .before_acquire(|connection, state| {
                    Box::pin(async move {
                        if state.idle_for > TRUSTED_IDLE_TIME {
                            connection.ping().await?;
                        }
                        Ok(true)
                    })
                });
            // Messages say "on PostgreSQL" in place of the URL, because the URL may hold a password.
            (db.into(), "on PostgreSQL", POSTGRES_SETTINGS, options)
        } else {
            // SQLite has one writer at a time; a queue for one connection is fairer than its busy waiting.
            let options = AnyPoolOptions::new().max_connections(1).acquire_timeout(Duration::from_secs(300));
            (sqlite_url(path, "rwc"), path, SQLITE_SETTINGS, options)
        };
        let options = options
            .test_before_acquire(false)
            .after_connect(move |connection, _| Box::pin(async move { connection.execute(settings).await.map(drop) }));
        let pool = options.clone().connect_lazy(&url).context("--db")?;
        let fence_connections = if is_postgres { POSTGRES_FENCE_CONNECTIONS } else { 1 };
        let fences = options.clone().max_connections(fence_connections).connect_lazy(&url)?;
        // SQLite gets a separate connection for renewals, because a renewal waits for the write lock and would hold up
        // the lease checks.
        let heartbeat = if is_postgres { fences.clone() } else { options.connect_lazy(&url)? };
        let (leases, server_uses) = (SharedReader::new(fences.clone()), SharedReader::new(fences.clone()));
        let clock = Clock::from_environment()?;
        let database = Self { pool, fences, leases, server_uses, heartbeat, clock, is_postgres };
        migrate(&url, settings).await.with_context(|| format!("cannot open the store {name}"))?;
        database.set_clock().await?;
        Ok(database)
    }

    /// Sets the clock by PostgreSQL's, so that workers on many machines agree on the time.
    pub async fn set_clock(&self) -> Result<()> {
        if self.is_postgres {
            let now = sqlx::query_scalar("SELECT CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)");
            self.clock.set_by(now.fetch_one(&self.heartbeat).await?);
        }
        Ok(())
    }

    pub async fn close(&self) {
        // The pools close one after the other, because SQLite checkpoints its log when the last connection closes.
        for pool in [&self.heartbeat, &self.fences, &self.pool] {
            _ = tokio::time::timeout(Duration::from_secs(5), pool.close()).await;
        }
    }
}

/// Runs the migrations. It opens a connection of its own, because a pool hides why it cannot connect.
async fn migrate(url: &str, settings: &'static str) -> anyhow::Result<()> {
    let mut connection = sqlx::AnyConnection::connect(url).await?;
    // Migration is retried, because SQLite has no lock for it, so the slower of two first starts fails once.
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
