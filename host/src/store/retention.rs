//! Deleting: what has grown old (A14, C16), and a site's data when its owner asks (C18).

use std::time::Duration;

use anyhow::Result;
use sqlx::{Executor, query, query_scalar};

use super::Store;
use crate::clock::{DAY, Millis};
use crate::outcome::Outcome;

pub const RECORD_AGE: Millis = 7 * DAY;
pub const SAMPLE_AGE: Millis = 30 * DAY;
const PURGE_INTERVAL: Duration = Duration::from_secs(10 * 60);

#[derive(serde::Serialize)]
pub struct Purged {
    pub records: u64,
    pub samples: u64,
}

#[derive(Default, serde::Serialize)]
pub struct Forgotten {
    pub domains: Vec<String>,
    pub products: u64,
    pub reports: u64,
}

impl Store {
    pub async fn purge(&self) -> Result<Purged> {
        // Early by one round, so that nothing outlives its time while waiting for the next.
        let now = self.clock.now() + crate::clock::millis(PURGE_INTERVAL);
        let delete = async |sql: &'static str, time: Millis| query(sql).bind(time).execute(&self.pool).await;
        let purged = Purged {
            records: delete("DELETE FROM audits WHERE checked_at <= $1", now - RECORD_AGE).await?.rows_affected(),
            samples: delete("DELETE FROM samples WHERE kept_at <= $1", now - SAMPLE_AGE).await?.rows_affected(),
        };
        delete("DELETE FROM sign_ins WHERE expires_at <= $1", now).await?;
        if purged.records + purged.samples > 0 {
            self.erase_deleted("VACUUM audits, samples").await?;
        }
        Ok(purged)
    }

    /// Runs for as long as the process does.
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

    /// The domain, and those of the names that lead to the same shop.
    pub async fn domains_of_one_shop(&self, domain: &str) -> Result<Vec<String>> {
        let domains = query_scalar(
            "SELECT DISTINCT domain FROM shops WHERE domain <> $1 AND COALESCE(alias_of, shop) IN
                 (SELECT COALESCE(alias_of, shop) FROM shops WHERE domain = $1)",
        );
        Ok([domain.into()].into_iter().chain(domains.bind(domain).fetch_all(&self.pool).await?).collect())
    }

    /// The block comes first: a crawl under way then stops, and can write nothing more.
    pub async fn forget(&self, domain: &str) -> Result<Forgotten> {
        let mut forgotten = Forgotten { domains: self.domains_of_one_shop(domain).await?, ..Forgotten::default() };
        for domain in &forgotten.domains {
            self.block(domain, &Outcome::Forgotten.because("its owner has asked to be left alone")).await?;
        }
        let mut transaction = self.pool.begin().await?;
        for domain in &forgotten.domains {
            let mut delete = async |sql: &'static str| query(sql).bind(domain).execute(&mut *transaction).await;
            let products =
                delete("DELETE FROM products WHERE shop IN (SELECT shop FROM shops WHERE domain = $1)").await?;
            forgotten.products += products.rows_affected();
            forgotten.reports += delete("DELETE FROM reports WHERE domain = $1").await?.rows_affected();
            delete("DELETE FROM past_offers WHERE shop IN (SELECT shop FROM shops WHERE domain = $1)").await?;
            delete("DELETE FROM pages WHERE shop IN (SELECT shop FROM shops WHERE domain = $1)").await?;
            delete("DELETE FROM samples WHERE shop IN (SELECT shop FROM shops WHERE domain = $1)").await?;
            delete("DELETE FROM shops WHERE domain = $1").await?;
            delete("DELETE FROM audits WHERE domain = $1").await?;
            delete("UPDATE listings SET site = NULL, domain = NULL WHERE domain = $1").await?;
        }
        transaction.commit().await?;
        self.erase_deleted("VACUUM audits, reports, samples, shops, products, past_offers").await?;
        Ok(forgotten)
    }

    /// Deleted rows linger in SQLite's log, and in PostgreSQL's tables, until this. `vacuum` is for the latter.
    async fn erase_deleted(&self, vacuum: &'static str) -> Result<()> {
        self.pool.execute(if self.is_postgres { vacuum } else { "PRAGMA wal_checkpoint(TRUNCATE)" }).await?;
        Ok(())
    }
}
