//! Places orders, one or many thousands at once.

use std::collections::HashMap;

use sqlx::{AssertSqlSafe, query, query_scalar};

use super::admission::{Lane, OrderLimits, admit};
use super::orders::{Order, Orders, new_id, orders};
use super::{ROWS_IN_STATEMENT, Result, Transaction, parameters, value_rows};
use model::Site;
use model::clock::Millis;

/// How many orders of lists may wait in one account.
pub const MAX_WAITING_ORDERS: usize = 25_000;

pub struct WantedCheck {
    pub site: Site,
    /// The time of a check from the last 24 hours, if the order will reuse one.
    pub recent_check: Option<Millis>,
}

pub struct NewOrders {
    /// The checks to order, with no site among them twice.
    pub checks: Vec<WantedCheck>,
    pub lane: Lane,
    pub limits: OrderLimits,
    /// Whether the orders may wait their turn, if the account is at a limit.
    pub may_wait: bool,
}

#[derive(Default)]
pub struct Placed {
    /// The id of each check's order. A site that has an open order already, as after a double tap, gets that one.
    pub ids: Vec<String>,
    /// The sites that found no room among the waiting orders.
    pub refused: Vec<Site>,
    /// The orders that are now to be queued.
    pub admitted: Vec<String>,
}

impl Orders {
    /// Places orders for sites that are listed already. None, with nothing placed, if one would wait and may not.
    pub async fn place(&self, account: &str, new: NewOrders) -> Result<Option<Placed>> {
        let mut transaction = self.db.lock_account(account).await?;
        let Some(placed) = place(&mut transaction, account, new, self.db.clock.now()).await? else { return Ok(None) };
        transaction.commit().await?;
        Ok(Some(placed))
    }

    /// The account's open orders for these sites, by the site's name without `www`.
    pub async fn open_for(&self, account: &str, sites: &[&Site]) -> Result<HashMap<String, Order>> {
        let mut connection = self.db.pool.acquire().await?;
        let mut open = HashMap::new();
        for sites in sites.chunks(ROWS_IN_STATEMENT) {
            let found = recent_orders(&mut connection, account, sites, Millis::MAX).await?;
            open.extend(found.into_iter().map(|order| (shop_name(&order), order)));
        }
        Ok(open)
    }
}

fn shop_name(order: &Order) -> String {
    model::site::without_www(&order.site).into()
}

/// The account's orders for these sites' domains that are open, or that have reused a check made at `since` or later.
async fn recent_orders(
    connection: &mut sqlx::AnyConnection,
    account: &str,
    sites: &[&Site],
    since: Millis,
) -> Result<Vec<Order>> {
    // The `|| ''` keeps SQLite from choosing the account's index, which would read all its orders for each few sites.
    let select = orders(&format!(
        "WHERE domain IN ({}) AND account || '' = $1 AND (outcome IS NULL OR is_reused = 1 AND checked_at >= $2) ORDER BY ordered_at",
        parameters(3, sites.len())
    ));
    let select = sites.iter().fold(select.bind(account).bind(since), |select, site| select.bind(site.domain()));
    Ok(select.fetch_all(connection).await?)
}

/// Places the orders in a transaction that holds the account's lock. On None the transaction must be dropped.
pub(super) async fn place(
    transaction: &mut Transaction,
    account: &str,
    new: NewOrders,
    now: Millis,
) -> Result<Option<Placed>> {
    let NewOrders { checks, lane, limits, may_wait } = new;
    let (mut placed, mut room, mut waiting) =
        (Placed::default(), room_for(transaction, account, lane).await?, Vec::new());
    for (chunk_number, checks) in checks.chunks(ROWS_IN_STATEMENT).enumerate() {
        let sites: Vec<_> = checks.iter().map(|check| &check.site).collect();
        let since = checks.iter().filter_map(|check| check.recent_check).min().unwrap_or(Millis::MAX);
        let known = recent_orders(transaction, account, &sites, since).await?;
        let mut rows = Vec::new();
        for (index, check) in checks.iter().enumerate() {
            let name = check.site.shop_name();
            let answers = |order: &&Order| {
                shop_name(order) == name && (order.outcome().is_none() || order.checked_at == check.recent_check)
            };
            if let Some(order) = known.iter().rfind(answers) {
                if order.admitted_at.is_none() && lane != Lane::List {
                    let promote = query("UPDATE reports SET lane = $1 WHERE id = $2 AND lane > $1");
                    promote.bind(lane as i64).bind(&order.id).execute(&mut **transaction).await?;
                }
                placed.ids.push(order.id.clone());
            } else if check.recent_check.is_none() && room == 0 {
                placed.refused.push(check.site.clone());
            } else {
                let id = new_id();
                match check.recent_check {
                    Some(_) => placed.admitted.push(id.clone()),
                    None => {
                        room -= 1;
                        waiting.push(id.clone());
                    }
                }
                placed.ids.push(id.clone());
                rows.push((id, chunk_number * ROWS_IN_STATEMENT + index, check));
            }
        }
        insert(transaction, account, lane, now, &rows).await?;
    }
    placed.admitted.extend(admit(transaction, account, limits, now).await?);
    Ok((may_wait || waiting.iter().all(|id| placed.admitted.contains(id))).then_some(placed))
}

/// How many more orders of this lane may wait. Only lists are limited, since the other lanes have at most one order for
/// each listed site or rival.
async fn room_for(transaction: &mut Transaction, account: &str, lane: Lane) -> Result<usize> {
    if lane != Lane::List {
        return Ok(usize::MAX);
    }
    let waiting =
        query_scalar("SELECT COUNT(*) FROM reports WHERE account = $1 AND outcome IS NULL AND admitted_at IS NULL");
    let waiting: i64 = waiting.bind(account).fetch_one(&mut **transaction).await?;
    Ok(MAX_WAITING_ORDERS.saturating_sub(waiting as usize))
}

/// Inserts orders, each given by its id, its turn and its check. One that reuses a check is admitted at once.
async fn insert(
    transaction: &mut Transaction,
    account: &str,
    lane: Lane,
    now: Millis,
    rows: &[(String, usize, &WantedCheck)],
) -> Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    let insert = query(AssertSqlSafe(format!(
        "INSERT INTO reports (account, lane, ordered_at, id, turn, site, address, domain, admitted_at, is_reused) VALUES {}",
        value_rows(rows.len(), 3, 7)
    )));
    let mut insert = insert.bind(account).bind(lane as i64).bind(now);
    for (id, turn, WantedCheck { site, recent_check }) in rows {
        insert = insert.bind(id).bind(*turn as i64).bind(site.name()).bind(site.to_string()).bind(site.domain());
        insert = insert.bind(recent_check.map(|_| now)).bind(i64::from(recent_check.is_some()));
    }
    insert.execute(&mut **transaction).await?;
    Ok(())
}
