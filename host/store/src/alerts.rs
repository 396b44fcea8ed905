//! Accounts' alerts, and how each has fared on each channel.

use std::sync::Arc;

use sqlx::{AssertSqlSafe, query, query_as, query_scalar};

use super::json::{from_json, to_json};
use super::{Database, Order, Result, Transaction};
use model::clock::Millis;
use model::watch::News;

pub struct Alert {
    /// The id of the check's order.
    pub id: String,
    pub account: String,
    /// The site's name without `www`.
    pub site: String,
    pub news: News,
    pub is_read: bool,
    pub deliveries: Vec<Delivery>,
}

#[derive(serde::Serialize)]
pub struct Delivery {
    pub channel: String,
    pub state: DeliveryState,
    /// Why the last try failed, in English.
    pub reason: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, serde::Serialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum DeliveryState {
    #[default]
    Pending,
    Sent,
    Failed,
}

#[derive(Clone)]
pub struct Alerts {
    pub(crate) db: Arc<Database>,
}

impl Alerts {
    /// Stores an alert by itself, with no delivery planned.
    pub async fn add(&self, order: &Order, news: &News) -> Result<()> {
        let mut transaction = self.db.pool.begin().await?;
        add(&mut transaction, order, news, &[]).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn get(&self, id: &str) -> Result<Option<Alert>> {
        Ok(self.select("id = $1", id).await?.pop())
    }

    /// The account's alerts at these positions, the newest first.
    pub async fn of_account(&self, account: &str, positions: std::ops::Range<usize>) -> Result<Vec<Alert>> {
        let rest =
            format!("account = $1 ORDER BY checked_at DESC, id LIMIT {} OFFSET {}", positions.len(), positions.start);
        self.select(&rest, account).await
    }

    async fn select(&self, rest: &str, parameter: &str) -> Result<Vec<Alert>> {
        let select =
            query_as(AssertSqlSafe(format!("SELECT id, account, site, news, is_read FROM alerts WHERE {rest}")));
        let rows: Vec<(String, String, String, String, i64)> = select.bind(parameter).fetch_all(&self.db.pool).await?;
        let mut alerts = Vec::new();
        for (id, account, site, news, is_read) in rows {
            let deliveries =
                query_as("SELECT channel, state, reason FROM deliveries WHERE alert = $1 ORDER BY channel");
            let deliveries: Vec<(String, String, Option<String>)> =
                deliveries.bind(&id).fetch_all(&self.db.pool).await?;
            let delivery = |(channel, state, reason): (_, String, _)| Delivery {
                channel,
                state: state.parse().unwrap_or_default(),
                reason,
            };
            let deliveries = deliveries.into_iter().map(delivery).collect();
            alerts.push(Alert { id, account, site, news: from_json(&news)?, is_read: is_read != 0, deliveries });
        }
        Ok(alerts)
    }

    pub async fn count_unread(&self, account: &str) -> Result<usize> {
        let count = query_scalar("SELECT COUNT(*) FROM alerts WHERE account = $1 AND is_read = 0");
        Ok(count.bind(account).fetch_one(&self.db.pool).await.map(|count: i64| count as usize)?)
    }

    /// Marks as read the account's alerts of checks up to this time. One that has come since stays unread.
    pub async fn mark_read_until(&self, account: &str, time: Millis) -> Result<()> {
        let mark = query("UPDATE alerts SET is_read = 1 WHERE account = $1 AND is_read = 0 AND checked_at <= $2");
        mark.bind(account).bind(time).execute(&self.db.pool).await?;
        Ok(())
    }

    /// Marks the order's alert as read. False if it has none that is unread.
    pub async fn mark_read(&self, order: &Order) -> Result<bool> {
        let mark = query("UPDATE alerts SET is_read = 1 WHERE id = $1 AND is_read = 0").bind(&order.id);
        Ok(mark.execute(&self.db.pool).await?.rows_affected() > 0)
    }

    pub async fn note_delivery(&self, alert: &str, delivery: &Delivery) -> Result<()> {
        let note = query(
            "INSERT INTO deliveries (alert, channel, domain, state, reason) SELECT id, $2, domain, $3, $4 FROM alerts WHERE id = $1
             ON CONFLICT (alert, channel) DO UPDATE SET state = $3, reason = $4",
        );
        let note = note.bind(alert).bind(&delivery.channel).bind(delivery.state.to_string()).bind(&delivery.reason);
        note.execute(&self.db.pool).await?;
        Ok(())
    }
}

/// Stores an order's alert, with a pending delivery on each channel. False if its check has had an alert already, as
/// when its result is reused.
pub(super) async fn add(
    transaction: &mut Transaction,
    order: &Order,
    news: &News,
    channels: &[String],
) -> Result<bool> {
    let add = query(
        "INSERT INTO alerts (id, account, site, domain, checked_at, news)
         SELECT id, account, $2, domain, $3, $4 FROM reports WHERE id = $1 ON CONFLICT DO NOTHING",
    );
    let add = add.bind(&order.id).bind(model::site::without_www(&order.site)).bind(news.checked_at).bind(to_json(news));
    if add.execute(&mut **transaction).await?.rows_affected() == 0 {
        return Ok(false);
    }
    for channel in channels {
        let plan = query(
            "INSERT INTO deliveries (alert, channel, domain, state) SELECT id, $2, domain, $3 FROM alerts WHERE id = $1",
        );
        plan.bind(&order.id).bind(channel).bind(DeliveryState::Pending.to_string()).execute(&mut **transaction).await?;
    }
    Ok(true)
}
