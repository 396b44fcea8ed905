//! Matching's tables. Any process may score blocks; only the holder of the lease changes offers and clusters.

mod blocks;
mod clusters;
mod offers;
mod reviews;

use std::collections::HashSet;
use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

pub use blocks::Blocks;
pub use clusters::{ClusterChanges, Clusters, Member};
pub use offers::{NewOffer, OfferChanges, Offers};
pub use reviews::Reviews;
pub(super) use reviews::{delete_reviews, tie_reviews_to_names};
use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::{Query, QueryAs};
use sqlx::{Any, AssertSqlSafe, FromRow, query, query_scalar};

use super::{Database, Error, Result, Transaction};
use model::clock::millis;
use model::matching::OfferId;

/// The length of the matching lease, and so the longest that a killed run holds up the next. Each write renews it.
const MATCH_LEASE: Duration = Duration::from_secs(60);
const NUMBERS_IN_STATEMENT: usize = 2000;

pub struct MatchLease {
    holder: String,
    next_id: i64,
}

impl MatchLease {
    /// Offers, clusters and links are numbered by one counter, so that no id is ever used again.
    pub fn new_id(&mut self) -> i64 {
        self.next_id += 1;
        self.next_id - 1
    }
}

#[derive(Clone)]
pub struct MatchLeases {
    pub(crate) db: Arc<Database>,
}

impl MatchLeases {
    /// Takes the matching lease. None while another process holds it.
    pub async fn take(&self) -> Result<Option<MatchLease>> {
        let (holder, now) = (uuid::Uuid::new_v4().to_string(), self.db.clock.now());
        let take = query_scalar(
            "UPDATE match_lease SET holder = $1, lease_until = $2 WHERE lease_until < $3 RETURNING next_id",
        );
        let next_id =
            take.bind(&holder).bind(now + millis(MATCH_LEASE)).bind(now).fetch_all(&self.db.pool).await?.pop();
        let Some(next_id) = next_id else { return Ok(None) };
        // A stopped run leaves its claims on blocks behind, and they would hold this one up until they ran out.
        query("UPDATE pending_blocks SET claimed_until = 0 WHERE claimed_until > 0").execute(&self.db.pool).await?;
        Ok(Some(MatchLease { holder, next_id }))
    }

    pub async fn renew(&self, lease: &MatchLease) -> Result<()> {
        Ok(self.db.leased(lease).await?.commit().await?)
    }

    pub async fn release(&self, lease: MatchLease) -> Result<()> {
        query("UPDATE match_lease SET lease_until = 0 WHERE holder = $1")
            .bind(lease.holder)
            .execute(&self.db.pool)
            .await?;
        Ok(())
    }
}

impl Database {
    /// A transaction that begins only while the lease is still this holder's.
    async fn leased(&self, lease: &MatchLease) -> Result<Transaction> {
        let mut transaction = self.pool.begin().await?;
        let renew = query("UPDATE match_lease SET lease_until = $1, next_id = $2 WHERE holder = $3");
        let renew = renew.bind(self.clock.now() + millis(MATCH_LEASE)).bind(lease.next_id).bind(&lease.holder);
        match renew.execute(&mut *transaction).await?.rows_affected() {
            0 => Err(Error::MatchTakenOver),
            _ => Ok(transaction),
        }
    }

    /// A transaction during which matching writes nothing, so that offers can be deleted or referred to safely.
    pub(super) async fn apart_from_matching(&self) -> Result<Transaction> {
        let mut transaction = self.pool.begin().await?;
        query("UPDATE match_lease SET holder = holder").execute(&mut *transaction).await?;
        Ok(transaction)
    }

    /// Runs a query for each chunk of `numbers`. `sql` builds the query from the chunk as a comma-separated list.
    async fn select_by_numbers<Row>(&self, numbers: &[i64], sql: impl Fn(String) -> String) -> Result<Vec<Row>>
    where
        Row: for<'row> FromRow<'row, AnyRow> + Send + Unpin,
    {
        let mut rows = Vec::new();
        for numbers in numbers.chunks(NUMBERS_IN_STATEMENT) {
            let select: QueryAs<Any, Row, _> = sqlx::query_as(AssertSqlSafe(sql(list(numbers))));
            rows.extend(select.persistent(false).fetch_all(&self.pool).await?);
        }
        Ok(rows)
    }
}

/// A statement that has numbers written into it, which is far quicker than binding them. It is not cached.
fn once(sql: String) -> Query<'static, Any, AnyArguments> {
    query(AssertSqlSafe(sql)).persistent(false)
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}

/// Inserts rows of numbers, skipping those that already exist.
async fn insert_numbers<const N: usize>(transaction: &mut Transaction, table: &str, rows: &[[i64; N]]) -> Result<()> {
    for rows in rows.chunks(NUMBERS_IN_STATEMENT / N) {
        let values = list(rows.iter().map(|row| format!("({})", list(row))));
        once(format!("INSERT INTO {table} VALUES {values} ON CONFLICT DO NOTHING")).execute(&mut **transaction).await?;
    }
    Ok(())
}

/// Those of the offers that `forget` or `reset` has not deleted meanwhile.
async fn still_stored(transaction: &mut Transaction, ids: &[OfferId]) -> Result<HashSet<OfferId>> {
    let mut stored = HashSet::new();
    for ids in ids.chunks(NUMBERS_IN_STATEMENT) {
        let select = query_scalar::<_, OfferId>(AssertSqlSafe(format!(
            "SELECT offer FROM offers WHERE offer IN ({})",
            list(ids)
        )));
        stored.extend(select.persistent(false).fetch_all(&mut **transaction).await?);
    }
    Ok(stored)
}

/// Deletes the rows that name an offer which is no longer there, and the clusters that this leaves with one member.
pub(super) async fn delete_orphans(transaction: &mut Transaction) -> Result<()> {
    let is_lost = |column: &str| format!("NOT EXISTS (SELECT 1 FROM offers WHERE offers.offer = orphan.{column})");
    let (lost, other_lost) = (is_lost("offer"), is_lost("other_offer"));
    for sql in [
        format!(
            "UPDATE members SET price_check = NULL WHERE cluster IN (SELECT cluster FROM members AS orphan WHERE {lost})"
        ),
        format!("DELETE FROM members AS orphan WHERE {lost}"),
        "DELETE FROM members WHERE cluster IN (SELECT cluster FROM members GROUP BY cluster HAVING COUNT(*) = 1)"
            .into(),
        format!("DELETE FROM blocks AS orphan WHERE {lost}"),
        format!("DELETE FROM new_block_keys AS orphan WHERE {lost}"),
        format!("DELETE FROM candidates AS orphan WHERE {lost}"),
        format!("DELETE FROM candidates AS orphan WHERE {other_lost}"),
        format!("DELETE FROM links AS orphan WHERE {lost}"),
        format!("DELETE FROM links AS orphan WHERE {other_lost}"),
    ] {
        once(sql).execute(&mut **transaction).await?;
    }
    Ok(())
}
