//! Orders for checks. An order waits until its account's limits admit it, and then becomes a report.

use std::sync::Arc;

use sqlx::any::AnyArguments;
use sqlx::query::QueryAs;
use sqlx::{Any, AssertSqlSafe, FromRow, query, query_as};

use super::json::to_json;
use super::{Database, JobRow, OPERATOR, Result, WatchState, alerts, clients};
use model::clock::Millis;
use model::watch::News;
use model::{Outcome, Report, Site};

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum OrderStatus {
    Queued,
    Running,
    Done,
}

#[derive(Clone, FromRow)]
pub struct Order {
    pub id: String,
    pub account: String,
    pub site: String,
    /// The site's address, which parses as a [`Site`].
    pub address: String,
    pub ordered_at: Millis,
    /// When the account's limits admitted the order. None while it still waits.
    pub admitted_at: Option<Millis>,
    /// The end of a wait that the site has asked for.
    pub not_before: Millis,
    is_started: i64,
    is_reused: i64,
    pub pages_read: i64,
    pub checked_at: Option<Millis>,
    outcome: Option<String>,
    pub score: Option<i64>,
    pub link: Option<String>,
}

impl Order {
    /// None until the report is there.
    pub fn outcome(&self) -> Option<Outcome> {
        Some(self.outcome.as_ref()?.parse().unwrap_or_default())
    }

    pub fn status(&self) -> OrderStatus {
        match self.outcome {
            Some(_) => OrderStatus::Done,
            None if self.is_started != 0 || self.pages_read > 0 => OrderStatus::Running,
            None => OrderStatus::Queued,
        }
    }

    /// Whether its report is made from an earlier check.
    pub fn is_reused(&self) -> bool {
        self.is_reused != 0 && self.outcome.is_some()
    }
}

/// What follows from an order's report. It is written together with the report, so that no crash can lose it.
#[derive(Default)]
pub struct FollowUp {
    /// None unless the site is watched.
    pub watch: Option<WatchState>,
    /// The hidden checks whose faults have come back.
    pub returned: Vec<String>,
    pub alert: Option<NewAlert>,
    /// When a new order of the same site may start, if there is to be one.
    pub repeat_at: Option<Millis>,
}

pub struct NewAlert {
    pub news: News,
    /// The channels that it goes to, and the job that sends it on each.
    pub channels: Vec<String>,
    pub jobs: Vec<JobRow>,
}

const COLUMNS: &str =
    "id, account, site, address, ordered_at, admitted_at, not_before, is_started, is_reused, pages_read,
    checked_at, outcome, score, link";
/// Whether an order's site is still in its account's list, as a firm's site or as a rival.
pub(super) const IS_WANTED: &str =
    "(EXISTS (SELECT 1 FROM clients WHERE clients.domain = reports.domain AND clients.account = reports.account)
    OR EXISTS (SELECT 1 FROM rivals WHERE rivals.domain = reports.domain AND rivals.account = reports.account))";

/// A query for orders, which `rest` narrows and sorts.
pub(super) fn orders(rest: &str) -> QueryAs<'static, Any, Order, AnyArguments> {
    query_as(AssertSqlSafe(format!("SELECT {COLUMNS} FROM reports {rest}")))
}

#[derive(Clone)]
pub struct Orders {
    pub(crate) db: Arc<Database>,
}

impl Orders {
    /// Marks the order as started. If its site has left the account's list, the order is deleted and this gives false.
    pub async fn start(&self, id: &str) -> Result<bool> {
        let start = format!("UPDATE reports SET is_started = 1, not_before = 0 WHERE id = $1 AND {IS_WANTED}");
        let is_wanted = query(AssertSqlSafe(start)).bind(id).execute(&self.db.pool).await?.rows_affected() > 0;
        if !is_wanted {
            query("DELETE FROM reports WHERE id = $1 AND outcome IS NULL").bind(id).execute(&self.db.pool).await?;
        }
        Ok(is_wanted)
    }

    pub async fn put_off(&self, id: &str, until: Millis) -> Result<()> {
        let put_off = query("UPDATE reports SET is_started = 0, pages_read = 0, not_before = $1 WHERE id = $2");
        put_off.bind(until).bind(id).execute(&self.db.pool).await?;
        Ok(())
    }

    /// Records a check's progress in every order that waits for it.
    pub async fn note_pages_read(&self, site: &Site, pages: u32) -> Result<()> {
        let note = query(
            "UPDATE reports SET pages_read = $1 WHERE domain = $2 AND site = $3 AND outcome IS NULL AND is_started = 1",
        );
        note.bind(i64::from(pages)).bind(site.domain()).bind(site.name()).execute(&self.db.pool).await?;
        Ok(())
    }

    /// Stores the order's report. Does nothing if the order has its report already, or was deleted with its site's
    /// data.
    pub async fn fulfil(&self, order: &Order, report: &Report, follow_up: FollowUp) -> Result<()> {
        let (id, mut transaction) = (&order.id, self.db.lock_account(&order.account).await?);
        let fulfil = query(
            "UPDATE reports SET checked_at = $1, outcome = $2, score = $3, body = $4, is_reused = $5, was_watched = $7
             WHERE id = $6 AND outcome IS NULL",
        );
        let fulfil = fulfil.bind(report.checked_at).bind(report.ending.outcome.to_string());
        let fulfil = fulfil.bind(report.judgement.score.map(i64::from)).bind(to_json(&report));
        let fulfil = fulfil.bind(i64::from(report.cached)).bind(id).bind(i64::from(follow_up.watch.is_some()));
        if fulfil.execute(&mut *transaction).await?.rows_affected() == 0 {
            return Ok(());
        }
        clients::note_check(&mut transaction, order, follow_up.watch, &follow_up.returned).await?;
        if let Some(NewAlert { news, channels, jobs }) = &follow_up.alert
            && alerts::add(&mut transaction, order, news, channels).await?
        {
            self.db.add_jobs_in(&mut transaction, jobs).await?;
        }
        if let Some(not_before) = follow_up.repeat_at {
            let repeat = query(AssertSqlSafe(format!(
                "INSERT INTO reports (id, account, site, address, domain, ordered_at, not_before, lane)
                 SELECT $1, account, site, address, domain, $2, $3, lane FROM reports WHERE id = $4 AND {IS_WANTED}"
            )));
            repeat
                .bind(new_id())
                .bind(self.db.clock.now())
                .bind(not_before)
                .bind(id)
                .execute(&mut *transaction)
                .await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn get(&self, id: &str) -> Result<Option<Order>> {
        Ok(orders("WHERE id = $1").bind(id).fetch_optional(&self.db.pool).await?)
    }

    /// The order that a read-only link leads to. The link stops working when its account's token is revoked.
    pub async fn by_link(&self, link: &str) -> Result<Option<Order>> {
        let order = orders("WHERE link = $1 AND account IN (SELECT name FROM accounts WHERE token_hash IS NOT NULL)");
        Ok(order.bind(link).fetch_optional(&self.db.pool).await?)
    }

    /// The account's orders, the newest first.
    pub async fn of_account(&self, account: &str, before: Option<&Order>, most: u32) -> Result<Vec<Order>> {
        let orders =
            orders("WHERE account = $1 AND (ordered_at, id) < ($2, $3) ORDER BY ordered_at DESC, id DESC LIMIT $4");
        let (time, id) = before.map_or((Millis::MAX, ""), |order| (order.ordered_at, &order.id));
        Ok(orders.bind(account).bind(time).bind(id).bind(i64::from(most)).fetch_all(&self.db.pool).await?)
    }

    /// The account's orders for the site, with and without `www`, the newest first.
    pub async fn of_site(&self, account: &str, site: &Site, most: u32) -> Result<Vec<Order>> {
        let orders = orders(
            "WHERE domain = $1 AND site IN ($2, 'www.' || $2) AND account = $3 ORDER BY ordered_at DESC, id LIMIT $4",
        );
        Ok(orders
            .bind(site.domain())
            .bind(site.shop_name())
            .bind(account)
            .bind(i64::from(most))
            .fetch_all(&self.db.pool)
            .await?)
    }

    /// The orders that are admitted and not yet done.
    pub async fn open(&self) -> Result<Vec<Order>> {
        Ok(orders("WHERE outcome IS NULL AND admitted_at IS NOT NULL ORDER BY ordered_at")
            .fetch_all(&self.db.pool)
            .await?)
    }

    /// The operator's newest order for each site, by site.
    pub async fn operators_newest(&self) -> Result<Vec<Order>> {
        let orders = orders(
            "WHERE account = $1 AND NOT EXISTS (SELECT 1 FROM reports AS later WHERE later.domain = reports.domain
                 AND later.site = reports.site AND later.account = $1 AND later.ordered_at > reports.ordered_at)
             ORDER BY site",
        );
        Ok(orders.bind(OPERATOR).fetch_all(&self.db.pool).await?)
    }
}

pub(super) fn new_id() -> String {
    uuid::Uuid::new_v4().simple().to_string()
}
