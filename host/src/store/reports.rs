//! Orders, and the reports that they become. A report outlives its record, in the account of whoever ordered it.

use sqlx::{FromRow, query, query_as, query_scalar};

use super::formats::Stored;
use super::{Result, Store};
use crate::clock::{DAY, Millis};
use crate::model::{Outcome, Report, Site};

/// The account of whoever runs the command line.
pub const OPERATOR: &str = "";

/// For each account.
#[derive(Clone, Copy)]
pub struct OrderLimits {
    pub per_day: u32,
    pub open: u32,
}

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum OrderStatus {
    Queued,
    Running,
    Done,
}

#[derive(FromRow)]
pub struct Order {
    pub id: String,
    pub account: String,
    pub site: String,
    /// Parses as a [`Site`].
    pub address: String,
    pub ordered_at: Millis,
    pub pages_read: i64,
    outcome: Option<String>,
    pub score: Option<i64>,
}

impl Order {
    /// None until the report is there.
    pub fn outcome(&self) -> Option<Outcome> {
        Some(self.outcome.as_ref()?.parse().unwrap_or_default())
    }

    pub fn status(&self) -> OrderStatus {
        match self.outcome {
            Some(_) => OrderStatus::Done,
            None if self.pages_read > 0 => OrderStatus::Running,
            None => OrderStatus::Queued,
        }
    }
}

macro_rules! orders {
    ($rest:literal) => {
        query_as(concat!(
            "SELECT id, account, site, address, ordered_at, pages_read, outcome, score FROM reports ",
            $rest
        ))
    };
}

impl Store {
    /// The new order's id, or None if the account is at one of its limits.
    pub async fn place_order(&self, account: &str, site: &Site, limits: OrderLimits) -> Result<Option<String>> {
        let (id, now) = (uuid::Uuid::new_v4().simple().to_string(), self.clock.now());
        let mut transaction = self.pool.begin().await?;
        // Locks the account, so that orders placed at once are counted one after another.
        query("UPDATE accounts SET name = name WHERE name = $1").bind(account).execute(&mut *transaction).await?;
        let order = query(
            "INSERT INTO reports (id, account, site, address, domain, ordered_at) SELECT $1, $2, $3, $4, $5, $6
             WHERE (SELECT COUNT(*) FROM reports WHERE account = $2 AND ordered_at > $7) < $8
               AND (SELECT COUNT(*) FROM reports WHERE account = $2 AND outcome IS NULL) < $9",
        );
        let order =
            order.bind(&id).bind(account).bind(site.name()).bind(site.to_string()).bind(site.domain()).bind(now);
        let order = order.bind(now - DAY).bind(i64::from(limits.per_day)).bind(i64::from(limits.open));
        let is_placed = order.execute(&mut *transaction).await?.rows_affected() > 0;
        transaction.commit().await?;
        Ok(is_placed.then_some(id))
    }

    pub async fn note_pages_read(&self, id: &str, pages: u32) -> Result<()> {
        query("UPDATE reports SET pages_read = $1 WHERE id = $2")
            .bind(i64::from(pages))
            .bind(id)
            .execute(&self.pool)
            .await?;
        Ok(())
    }

    /// Does nothing if the order was deleted with its site's data.
    pub async fn fulfil_order(&self, id: &str, report: &Report) -> Result<()> {
        let fulfil = query("UPDATE reports SET checked_at = $1, outcome = $2, score = $3, body = $4 WHERE id = $5");
        let fulfil = fulfil.bind(report.checked_at).bind(report.ending.outcome.to_string());
        fulfil.bind(report.judgement.score.map(i64::from)).bind(report.encode()).bind(id).execute(&self.pool).await?;
        Ok(())
    }

    /// Keeps the operator's report of a check. If the record is missing, the site has just been forgotten, and none is kept.
    pub async fn keep_report(&self, site: &Site, report: &Report) -> Result<()> {
        let keep = query(
            "INSERT INTO reports (id, account, site, address, domain, ordered_at, checked_at, outcome, score, body)
             SELECT $1, $2, $3, $4, $5, $6, $6, $7, $8, $9 WHERE EXISTS (SELECT 1 FROM audits WHERE domain = $5)
             ON CONFLICT (id) DO UPDATE SET score = $8, body = $9",
        );
        let keep = keep.bind(format!("{} {}", site.name(), report.checked_at)).bind(OPERATOR).bind(site.name());
        let keep = keep.bind(site.to_string()).bind(site.domain()).bind(report.checked_at);
        let keep = keep.bind(report.ending.outcome.to_string()).bind(report.judgement.score.map(i64::from));
        keep.bind(report.encode()).execute(&self.pool).await?;
        Ok(())
    }

    pub async fn order(&self, id: &str) -> Result<Option<Order>> {
        Ok(orders!("WHERE id = $1").bind(id).fetch_optional(&self.pool).await?)
    }

    /// The newest first.
    pub async fn orders_of(&self, account: &str, before: Option<&Order>, most: u32) -> Result<Vec<Order>> {
        let orders =
            orders!("WHERE account = $1 AND (ordered_at, id) < ($2, $3) ORDER BY ordered_at DESC, id DESC LIMIT $4");
        let (time, id) = before.map_or((Millis::MAX, ""), |order| (order.ordered_at, &order.id));
        Ok(orders.bind(account).bind(time).bind(id).bind(i64::from(most)).fetch_all(&self.pool).await?)
    }

    pub async fn open_orders(&self) -> Result<Vec<Order>> {
        Ok(orders!("WHERE outcome IS NULL ORDER BY ordered_at").fetch_all(&self.pool).await?)
    }

    /// The operator's newest order for each site, by site.
    pub async fn newest_orders(&self) -> Result<Vec<Order>> {
        let orders = orders!(
            "WHERE account = $1 AND NOT EXISTS (SELECT 1 FROM reports AS later WHERE later.domain = reports.domain
                 AND later.site = reports.site AND later.account = $1 AND later.ordered_at > reports.ordered_at)
             ORDER BY site"
        );
        Ok(orders.bind(OPERATOR).fetch_all(&self.pool).await?)
    }

    pub async fn report(&self, id: &str) -> Result<Option<Report>> {
        let body = query_scalar("SELECT body FROM reports WHERE id = $1 AND body IS NOT NULL").bind(id);
        body.fetch_optional(&self.pool).await?.map(|body: String| Report::decode(&body)).transpose()
    }

    pub async fn newest_report(&self, account: &str, site: &Site) -> Result<Option<Report>> {
        let body = query_scalar(
            "SELECT body FROM reports WHERE domain = $1 AND site = $2 AND account = $3 AND body IS NOT NULL
             ORDER BY checked_at DESC LIMIT 1",
        );
        let body = body.bind(site.domain()).bind(site.name()).bind(account).fetch_optional(&self.pool).await?;
        body.map(|body: String| Report::decode(&body)).transpose()
    }

    /// The last report before this time that saw enough of the site to compare with.
    pub async fn report_before(&self, account: &str, site: &Site, time: Millis) -> Result<Option<Report>> {
        let body = query_scalar(
            "SELECT body FROM reports WHERE domain = $1 AND site = $2 AND account = $3 AND checked_at < $4
                 AND score IS NOT NULL
             ORDER BY checked_at DESC LIMIT 1",
        );
        let body =
            body.bind(site.domain()).bind(site.name()).bind(account).bind(time).fetch_optional(&self.pool).await?;
        body.map(|body: String| Report::decode(&body)).transpose()
    }
}
