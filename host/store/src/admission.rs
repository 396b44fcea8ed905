//! When waiting orders start: an account's limits admit them one lane after another.

use std::collections::HashMap;

use sqlx::{query, query_as, query_scalar};

use super::orders::Orders;
use super::{Database, Result, Transaction};
use model::clock::{DAY, Millis};

/// Why a check was ordered. Watches have an allowance of their own, and a typed site goes before a list.
#[derive(Clone, Copy, PartialEq)]
pub enum Lane {
    Watch = 0,
    Typed = 1,
    List = 2,
}

/// The limits on orders, which apply to each account separately.
#[derive(Clone, Copy)]
pub struct OrderLimits {
    pub per_day: u32,
    pub watches_per_day: u32,
    /// How many checks run at once, of watches and of the rest each.
    pub open: u32,
}

/// The lanes that share one daily limit.
#[derive(Clone, Copy)]
struct Allowance {
    first_lane: i64,
    last_lane: i64,
    per_day: u32,
}

impl OrderLimits {
    fn allowances(self) -> [Allowance; 2] {
        [
            Allowance { first_lane: Lane::Watch as i64, last_lane: Lane::Watch as i64, per_day: self.watches_per_day },
            Allowance { first_lane: Lane::Typed as i64, last_lane: Lane::List as i64, per_day: self.per_day },
        ]
    }
}

/// A waiting order's place, counted from 1, and when it will start if no order is put before it.
#[derive(Clone, Copy)]
pub struct Turn {
    pub place: usize,
    /// None if the daily limit is zero.
    pub starts_at: Option<Millis>,
}

/// An account's orders that its limits have not admitted yet, by id.
#[derive(Default)]
pub struct WaitingLine(HashMap<String, Turn>);

impl WaitingLine {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn turn_of(&self, order: &str) -> Option<Turn> {
        self.0.get(order).copied()
    }

    pub fn last_start(&self) -> Option<Millis> {
        self.0.values().filter_map(|turn| turn.starts_at).max()
    }
}

impl Orders {
    /// Admits as many of the account's waiting orders as its limits allow, and gives their ids.
    pub async fn admit(&self, account: &str, limits: OrderLimits) -> Result<Vec<String>> {
        let mut transaction = self.db.lock_account(account).await?;
        let admitted = admit(&mut transaction, account, limits, self.db.clock.now()).await?;
        transaction.commit().await?;
        Ok(admitted)
    }

    pub async fn waiting_accounts(&self) -> Result<Vec<String>> {
        let accounts = query_scalar(
            "SELECT name FROM accounts WHERE token_hash IS NOT NULL
                 AND EXISTS (SELECT 1 FROM reports WHERE account = name AND outcome IS NULL AND admitted_at IS NULL)",
        );
        Ok(accounts.fetch_all(&self.db.pool).await?)
    }

    pub async fn waiting_line(&self, account: &str, limits: OrderLimits) -> Result<WaitingLine> {
        let (now, mut line) = (self.db.clock.now(), WaitingLine::default());
        for Allowance { first_lane, last_lane, per_day } in limits.allowances() {
            let waiting = query_as(
                "SELECT id, not_before FROM reports
                 WHERE account = $1 AND lane BETWEEN $2 AND $3 AND outcome IS NULL AND admitted_at IS NULL
                 ORDER BY lane, ordered_at, turn",
            );
            let waiting: Vec<(String, Millis)> =
                waiting.bind(account).bind(first_lane).bind(last_lane).fetch_all(&self.db.pool).await?;
            let admissions = query_scalar(
                "SELECT admitted_at FROM reports WHERE account = $1 AND lane BETWEEN $2 AND $3 AND admitted_at > $4 AND is_reused = 0
                 ORDER BY admitted_at",
            );
            let admissions = admissions.bind(account).bind(first_lane).bind(last_lane).bind(now - DAY);
            let admissions: Vec<Millis> = admissions.fetch_all(&self.db.pool).await?;
            for (index, (id, not_before)) in waiting.into_iter().enumerate() {
                let starts_at = start_time(index, &admissions, per_day as usize, now).map(|time| time.max(not_before));
                line.0.insert(id, Turn { place: index + 1, starts_at });
            }
        }
        Ok(line)
    }
}

/// When the waiting order with this index starts. The daily limit is so many slots, each of which is free again a day
/// after it was used. `admissions` are the uses of the last 24 hours, the earliest first.
fn start_time(index: usize, admissions: &[Millis], per_day: usize, now: Millis) -> Option<Millis> {
    let (days_ahead, slot) = (index.checked_div(per_day)?, index % per_day);
    let last_use = (admissions.len() + slot).checked_sub(per_day).map(|used| admissions[used]);
    Some(last_use.map_or(now, |time| time + DAY) + days_ahead as Millis * DAY)
}

/// Admits the waiting orders that the limits allow. An order that its site has deferred does not count as open.
pub(super) async fn admit(
    transaction: &mut Transaction,
    account: &str,
    limits: OrderLimits,
    now: Millis,
) -> Result<Vec<String>> {
    let mut admitted = Vec::new();
    for Allowance { first_lane, last_lane, per_day } in limits.allowances() {
        let counts = query_as(
            "SELECT COUNT(*) FILTER (WHERE admitted_at > $4), COUNT(*) FILTER (WHERE outcome IS NULL AND not_before <= $5)
             FROM reports WHERE account = $1 AND lane BETWEEN $2 AND $3 AND admitted_at > $6 AND is_reused = 0",
        );
        let counts =
            counts.bind(account).bind(first_lane).bind(last_lane).bind(now - DAY).bind(now).bind(now - OLDEST_OPEN);
        let (today, open): (i64, i64) = counts.fetch_one(&mut **transaction).await?;
        let room = (i64::from(per_day) - today).min(i64::from(limits.open) - open).max(0);
        let admit = query_scalar::<_, String>(
            "UPDATE reports SET admitted_at = $4 WHERE id IN (
                 SELECT id FROM reports WHERE account = $1 AND lane BETWEEN $2 AND $3
                     AND outcome IS NULL AND admitted_at IS NULL AND not_before <= $4
                 ORDER BY lane, ordered_at, turn LIMIT $5)
             RETURNING id",
        );
        let admit = admit.bind(account).bind(first_lane).bind(last_lane).bind(now).bind(room);
        admitted.extend(admit.fetch_all(&mut **transaction).await?);
    }
    Ok(admitted)
}

/// After this long, an admitted order stops counting towards the limit on open orders, so that counting does not read
/// years of reports.
const OLDEST_OPEN: Millis = 7 * DAY;

impl Database {
    /// Begins a transaction that holds the account's lock, so that changes to one list are made one after another.
    pub(super) async fn lock_account(&self, account: &str) -> Result<Transaction> {
        let mut transaction = self.pool.begin().await?;
        query("UPDATE accounts SET name = name WHERE name = $1").bind(account).execute(&mut *transaction).await?;
        Ok(transaction)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_slot_is_free_again_a_day_after_its_use() {
        let starts = |admissions: &[Millis], per_day| {
            Vec::from_iter((0..4).filter_map(|index| start_time(index, admissions, per_day, 100)))
        };
        assert_eq!(starts(&[10, 20], 3), [100, DAY + 10, DAY + 20, DAY + 100]);
        assert_eq!(starts(&[10, 20, 30], 2), [DAY + 20, DAY + 30, 2 * DAY + 20, 2 * DAY + 30]);
        assert!(starts(&[], 0).is_empty());
    }
}
