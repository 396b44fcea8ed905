//! The records of checks.

use std::collections::HashSet;
use std::sync::Arc;

use sqlx::{query, query_as, query_scalar};

use super::json::{from_json, to_json};
use super::{Database, Hold, Result};
use model::Masked;
use model::Site;
use model::clock::{DAY, Millis};
use model::record::SiteRecord;

/// How long a repeat check is answered from the stored record (A13).
pub const RESULT_AGE: Millis = DAY;

#[derive(Clone)]
pub struct Records {
    pub(crate) db: Arc<Database>,
}

impl Records {
    /// The site's newest record, with its time.
    pub async fn newest(&self, site: &Site) -> Result<Option<(Millis, Masked<SiteRecord>)>> {
        let row = query_as(
            "SELECT checked_at, record FROM audits WHERE domain = $1 AND (site = $2 OR alias = $2)
             ORDER BY checked_at DESC LIMIT 1",
        );
        let row: Option<(Millis, String)> =
            row.bind(site.domain()).bind(site.name()).fetch_optional(&self.db.pool).await?;
        row.map(|(checked_at, record)| Ok((checked_at, from_json(&record)?))).transpose()
    }

    /// The domains that have a record from the last 24 hours.
    pub async fn recent_domains(&self) -> Result<HashSet<String>> {
        let domains =
            query_scalar("SELECT domain FROM audits WHERE checked_at > $1").bind(self.db.clock.now() - RESULT_AGE);
        Ok(domains.fetch_all(&self.db.pool).await?.into_iter().collect())
    }

    pub async fn save(
        &self,
        hold: &Hold,
        checked_at: Millis,
        alias: Option<String>,
        record: &Masked<SiteRecord>,
    ) -> Result<()> {
        let save = query(
            "INSERT INTO audits (site, alias, domain, checked_at, record) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (site) DO UPDATE SET alias = $2, checked_at = $4, record = $5",
        );
        let save = save.bind(&record.site).bind(alias).bind(&hold.domain).bind(checked_at).bind(to_json(record));
        let mut transaction = self.db.fenced(hold).await?;
        save.execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }
}
