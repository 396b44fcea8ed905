//! Orders for checks. An order waits until its account's limits admit it, and then becomes a report.

use std::sync::Arc;

use sqlx::{FromRow, query, query_as, query_scalar};

use super::json::to_json;
use super::{Database, JobRow, OPERATOR, Result, Transaction, clients};
use model::agency::Client;
use model::clock::{DAY, Millis};
use model::{Outcome, Report, Site};

pub const MAX_WAITING_ORDERS: u32 = 500;

/// The limits on orders, which apply to each account separately.
#[derive(Clone, Copy)]
pub struct OrderLimits {
    pub per_day: u32,
    pub open: u32,
}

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

pub struct NewOrder<'a> {
    pub account: &'a str,
    pub site: &'a Site,
    /// The time of a check from the last 24 hours, if the order will reuse one.
    pub recent_check: Option<Millis>,
    /// Whether it may wait its turn, if the account is at a limit.
    pub may_wait: bool,
}

pub struct Placed {
    pub id: String,
    /// The orders that are now to be queued.
    pub admitted: Vec<String>,
}

/// What follows from an order's report. It is written together with the report, so that no crash can lose it.
pub enum FollowUp {
    Nothing,
    /// The jobs that send the report's alerts, for a watched site.
    Alerts {
        client: Box<Client>,
        jobs: Vec<JobRow>,
    },
    /// A new order of the same site.
    Repeat {
        not_before: Millis,
    },
}

macro_rules! orders {
    ($rest:literal) => {
        query_as(concat!(
            "SELECT id, account, site, address, ordered_at, admitted_at, not_before, is_started, is_reused, pages_read, checked_at,
                 outcome, score, link FROM reports ",
            $rest
        ))
    };
}

#[derive(Clone)]
pub struct Orders {
    pub(crate) db: Arc<Database>,
}

impl Orders {
    /// Places an order. None if the account is at a limit. A duplicate, as after a double tap, returns the existing
    /// order.
    pub async fn place(&self, order: NewOrder<'_>, limits: OrderLimits) -> Result<Option<Placed>> {
        let NewOrder { account, site, recent_check, may_wait } = order;
        let (id, now, mut transaction) = (new_id(), self.db.clock.now(), self.locked(account).await?);
        let twin = query_scalar(
            "SELECT id FROM reports WHERE domain = $1 AND account = $2 AND address = $3
                 AND (outcome IS NULL OR is_reused = 1 AND checked_at = $4) ORDER BY ordered_at DESC",
        );
        let twin = twin.bind(site.domain()).bind(account).bind(site.to_string()).bind(recent_check.unwrap_or(0));
        if let Some(id) = twin.fetch_optional(&mut *transaction).await? {
            return Ok(Some(Placed { id, admitted: Vec::new() }));
        }
        let insert = query(
            "INSERT INTO reports (id, account, site, address, domain, ordered_at, admitted_at, is_reused)
             SELECT $1, $2, $3, $4, $5, $6, CASE WHEN $7 = 1 THEN $6 END, $7
             WHERE (SELECT COUNT(*) FROM reports WHERE account = $2 AND outcome IS NULL AND admitted_at IS NULL) < $8",
        );
        let insert =
            insert.bind(&id).bind(account).bind(site.name()).bind(site.to_string()).bind(site.domain()).bind(now);
        let insert = insert.bind(i64::from(recent_check.is_some())).bind(i64::from(MAX_WAITING_ORDERS));
        let is_stored = insert.execute(&mut *transaction).await?.rows_affected() > 0;
        let mut admitted = admit(&mut transaction, account, limits, now).await?;
        admitted.extend(recent_check.map(|_| id.clone()));
        if !is_stored || !may_wait && !admitted.contains(&id) {
            return Ok(None);
        }
        transaction.commit().await?;
        Ok(Some(Placed { id, admitted }))
    }

    /// Admits as many of the account's waiting orders as its limits allow, and gives their ids.
    pub async fn admit(&self, account: &str, limits: OrderLimits) -> Result<Vec<String>> {
        let mut transaction = self.locked(account).await?;
        let admitted = admit(&mut transaction, account, limits, self.db.clock.now()).await?;
        transaction.commit().await?;
        Ok(admitted)
    }

    /// Locks the account, so that orders placed at once are counted one after another.
    async fn locked(&self, account: &str) -> Result<Transaction> {
        let mut transaction = self.db.pool.begin().await?;
        query("UPDATE accounts SET name = name WHERE name = $1").bind(account).execute(&mut *transaction).await?;
        Ok(transaction)
    }

    pub async fn waiting_accounts(&self) -> Result<Vec<String>> {
        let accounts = query_scalar(
            "SELECT DISTINCT account FROM reports JOIN accounts ON name = account
             WHERE outcome IS NULL AND admitted_at IS NULL AND token_hash IS NOT NULL",
        );
        Ok(accounts.fetch_all(&self.db.pool).await?)
    }

    pub async fn start(&self, id: &str) -> Result<()> {
        query("UPDATE reports SET is_started = 1, not_before = 0 WHERE id = $1")
            .bind(id)
            .execute(&self.db.pool)
            .await?;
        Ok(())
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
    pub async fn fulfil(&self, id: &str, report: &Report, follow_up: FollowUp) -> Result<()> {
        let mut transaction = self.db.pool.begin().await?;
        let fulfil = query(
            "UPDATE reports SET checked_at = $1, outcome = $2, score = $3, body = $4, is_reused = $5
             WHERE id = $6 AND outcome IS NULL",
        );
        let fulfil = fulfil.bind(report.checked_at).bind(report.ending.outcome.to_string());
        let fulfil = fulfil.bind(report.judgement.score.map(i64::from)).bind(to_json(&report));
        if fulfil.bind(i64::from(report.cached)).bind(id).execute(&mut *transaction).await?.rows_affected() == 0 {
            return Ok(());
        }
        match follow_up {
            FollowUp::Nothing => {}
            FollowUp::Alerts { client, jobs } => {
                if clients::note_alerted(&mut transaction, &client, report.checked_at).await? {
                    self.db.add_jobs_in(&mut transaction, &jobs).await?;
                }
            }
            FollowUp::Repeat { not_before } => {
                let repeat = query(
                    "INSERT INTO reports (id, account, site, address, domain, ordered_at, not_before)
                     SELECT $1, account, site, address, domain, $2, $3 FROM reports WHERE id = $4",
                );
                repeat
                    .bind(new_id())
                    .bind(self.db.clock.now())
                    .bind(not_before)
                    .bind(id)
                    .execute(&mut *transaction)
                    .await?;
            }
        }
        Ok(transaction.commit().await?)
    }

    pub async fn get(&self, id: &str) -> Result<Option<Order>> {
        Ok(orders!("WHERE id = $1").bind(id).fetch_optional(&self.db.pool).await?)
    }

    /// The order that a read-only link leads to. The link stops working when its account's token is revoked.
    pub async fn by_link(&self, link: &str) -> Result<Option<Order>> {
        let order = orders!("WHERE link = $1 AND account IN (SELECT name FROM accounts WHERE token_hash IS NOT NULL)");
        Ok(order.bind(link).fetch_optional(&self.db.pool).await?)
    }

    /// The account's orders, the newest first.
    pub async fn of_account(&self, account: &str, before: Option<&Order>, most: u32) -> Result<Vec<Order>> {
        let orders =
            orders!("WHERE account = $1 AND (ordered_at, id) < ($2, $3) ORDER BY ordered_at DESC, id DESC LIMIT $4");
        let (time, id) = before.map_or((Millis::MAX, ""), |order| (order.ordered_at, &order.id));
        Ok(orders.bind(account).bind(time).bind(id).bind(i64::from(most)).fetch_all(&self.db.pool).await?)
    }

    /// The account's orders for the site, with and without `www`, the newest first.
    pub async fn of_site(&self, account: &str, site: &Site, most: u32) -> Result<Vec<Order>> {
        let orders = orders!(
            "WHERE domain = $1 AND site IN ($2, 'www.' || $2) AND account = $3 ORDER BY ordered_at DESC, id LIMIT $4"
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
        Ok(orders!("WHERE outcome IS NULL AND admitted_at IS NOT NULL ORDER BY ordered_at")
            .fetch_all(&self.db.pool)
            .await?)
    }

    /// The operator's newest order for each site, by site.
    pub async fn operators_newest(&self) -> Result<Vec<Order>> {
        let orders = orders!(
            "WHERE account = $1 AND NOT EXISTS (SELECT 1 FROM reports AS later WHERE later.domain = reports.domain
                 AND later.site = reports.site AND later.account = $1 AND later.ordered_at > reports.ordered_at)
             ORDER BY site"
        );
        Ok(orders.bind(OPERATOR).fetch_all(&self.db.pool).await?)
    }
}

fn new_id() -> String {
    uuid::Uuid::new_v4().simple().to_string()
}

/// Admits the waiting orders that the limits allow. An order that its site has deferred does not count as open.
async fn admit(transaction: &mut Transaction, account: &str, limits: OrderLimits, now: Millis) -> Result<Vec<String>> {
    let counts = query_as(
        "SELECT COUNT(*) FILTER (WHERE admitted_at > $2), COUNT(admitted_at) FILTER (WHERE outcome IS NULL AND not_before <= $3)
         FROM reports WHERE account = $1 AND is_reused = 0",
    );
    let (today, open): (i64, i64) =
        counts.bind(account).bind(now - DAY).bind(now).fetch_one(&mut **transaction).await?;
    let room = (i64::from(limits.per_day) - today).min(i64::from(limits.open) - open).max(0);
    let admit = query_scalar(
        "UPDATE reports SET admitted_at = $1 WHERE id IN (
             SELECT id FROM reports WHERE account = $2 AND outcome IS NULL AND admitted_at IS NULL AND not_before <= $1
             ORDER BY ordered_at, id LIMIT $3)
         RETURNING id",
    );
    Ok(admit.bind(now).bind(account).bind(room).fetch_all(&mut **transaction).await?)
}
