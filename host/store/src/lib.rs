//! The store: one set of queries for SQLite and PostgreSQL, with a handle for each area.
//!
//! SQLite compiles a query anew each time if its limit is a bare parameter, so the frequent ones say `LIMIT $3 + 0`.

mod accounts;
mod admission;
pub mod alerts;
mod aliases;
mod checkpoint;
mod clients;
mod database;
mod error;
mod failures;
pub mod firms;
mod forget;
mod frontier;
pub mod inspection;
mod json;
mod listings;
pub mod matching;
mod orders;
mod page_changes;
mod placing;
mod products;
mod queue;
mod records;
mod reports;
mod retention;
mod runs;
mod samples;
mod shared_read;
mod shops;
mod sites;
#[cfg(test)]
mod tests;
pub mod upgrades;
mod workers;

use std::sync::Arc;

pub use admission::{Lane, OrderLimits, Turn, WaitingLine};
pub use checkpoint::Checkpoint;
pub use clients::{Ranking, WatchState};
use database::{Database, MIGRATOR, Transaction};
pub use error::{Error, Result, is_database_failure};
pub use failures::{FAILURES_KEPT, FailureRow};
use model::Ending;
use model::clock::Clock;
pub use orders::{FollowUp, NewAlert, Order, OrderStatus};
pub use placing::{MAX_WAITING_ORDERS, NewOrders, Placed, WantedCheck};
pub use products::{Inventory, padded_gtin};
pub use queue::{JobRow, QueueCounts};
pub use records::RESULT_AGE;
pub use reports::{Link as ReportLink, OPERATOR};
pub use retention::{RECORD_AGE, SAMPLE_AGE};
pub use samples::StoredSample;
pub use sites::{Fence, Hold, LEASE, Sites, Timing};
pub use workers::{Load, WorkerRow};

const ROWS_IN_STATEMENT: usize = 100;

/// The store's handles, one for each area. The methods of `Store` itself are those that span areas: a checkpoint,
/// `forget`, `reset` and retention.
#[derive(Clone)]
pub struct Store {
    pub clock: Clock,
    pub accounts: accounts::Accounts,
    pub alerts: alerts::Alerts,
    pub aliases: aliases::Aliases,
    pub clients: clients::Clients,
    pub failures: failures::Failures,
    pub firms: firms::Firms,
    pub frontier: frontier::Frontier,
    pub listings: listings::Listings,
    pub orders: orders::Orders,
    pub products: products::Products,
    pub queue: queue::Queue,
    pub records: records::Records,
    pub reports: reports::Reports,
    pub runs: runs::Runs,
    pub samples: samples::Samples,
    pub shops: shops::Shops,
    pub sites: Sites,
    pub upgrades: upgrades::Upgrades,
    pub workers: workers::Workers,
    pub match_lease: matching::MatchLeases,
    pub links: matching::Links,
    pub clusters: matching::Clusters,
    pub offers: matching::Offers,
    pub reviews: matching::Reviews,
    pub benchmarks: matching::Benchmarks,
    db: Arc<Database>,
}

impl Store {
    /// Opens or creates the store, migrates it, and applies retention.
    pub async fn open(address: &str) -> anyhow::Result<Self> {
        let store = Self::open_without_purge(address).await?;
        store.purge().await?;
        Ok(store)
    }

    pub async fn open_without_purge(address: &str) -> anyhow::Result<Self> {
        let db = Arc::new(Database::open(address).await?);
        Ok(Self {
            clock: db.clock.clone(),
            accounts: accounts::Accounts { db: db.clone() },
            alerts: alerts::Alerts { db: db.clone() },
            aliases: aliases::Aliases { db: db.clone() },
            clients: clients::Clients { db: db.clone() },
            failures: failures::Failures { db: db.clone() },
            firms: firms::Firms { db: db.clone() },
            frontier: frontier::Frontier { db: db.clone() },
            listings: listings::Listings { db: db.clone() },
            orders: orders::Orders { db: db.clone() },
            products: products::Products { db: db.clone() },
            queue: queue::Queue { db: db.clone() },
            records: records::Records { db: db.clone() },
            reports: reports::Reports { db: db.clone() },
            runs: runs::Runs { db: db.clone() },
            samples: samples::Samples { db: db.clone() },
            shops: shops::Shops { db: db.clone() },
            sites: Sites { db: db.clone() },
            upgrades: upgrades::Upgrades { db: db.clone() },
            workers: workers::Workers { db: db.clone() },
            match_lease: matching::MatchLeases { db: db.clone() },
            links: matching::Links { db: db.clone() },
            clusters: matching::Clusters { db: db.clone() },
            offers: matching::Offers { db: db.clone() },
            reviews: matching::Reviews { db: db.clone() },
            benchmarks: matching::Benchmarks { db: db.clone() },
            db,
        })
    }

    pub fn is_postgres(&self) -> bool {
        self.db.is_postgres
    }

    /// Waits for a free connection, and so takes as long as a query would now wait to start.
    pub async fn wait_in_line(&self) {
        drop(self.db.pool.acquire().await);
    }

    pub async fn close(&self) {
        self.db.close().await;
    }
}

/// `count` parameters, numbered on from `first`: `$3, $4`.
fn parameters(first: usize, count: usize) -> String {
    (first..first + count).map(|number| format!("${number}")).collect::<Vec<_>>().join(", ")
}

/// The keys for an `IN` list, repeated up to a power of two, so that a connection has few forms of a statement to prepare.
fn padded<T: Clone>(keys: &[T]) -> Vec<T> {
    keys.iter().cycle().take(keys.len().next_power_of_two()).cloned().collect()
}

/// The rows of a `VALUES` list. Each starts with the first `shared` parameters, and then has `own` of its own.
fn value_rows(rows: usize, shared: usize, own: usize) -> String {
    let start: String = (1..=shared).map(|number| format!("${number}, ")).collect();
    let row = |index: usize| format!("({start}{})", parameters(shared + 1 + index * own, own));
    (0..rows).map(row).collect::<Vec<_>>().join(", ")
}

/// An ending from its two columns.
fn ending(outcome: Option<String>, reason: Option<String>) -> Option<Ending> {
    Some(Ending::new(outcome?.parse().unwrap_or_default(), reason.map(masked::from_guard)))
}
