//! Matching's tables. Only the holder of the lease changes offers, clusters and links.

mod benchmarks;
mod clusters;
mod links;
mod offers;
mod reviews;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

pub use benchmarks::{Benchmarks, LabelledTitle};
pub use clusters::{Clusters, Membership};
pub use links::Links;
pub use offers::{OfferKey, Offers};
pub use reviews::{Reviews, Taken};
pub(super) use reviews::{delete_reviews, tie_reviews_to_names};
use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::{Query, QueryAs};
use sqlx::{Any, AssertSqlSafe, FromRow, query, query_as, query_scalar};

use super::{Database, Error, Result, Transaction};
use model::clock::{Millis, millis};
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

/// What a run has made the stored clusters from.
#[derive(Clone, Copy)]
pub struct Run {
    /// A digest of the offers, the answers, the model and the threshold.
    pub inputs: i64,
    pub threshold: f32,
    /// Whether the probabilities came from the user's own model.
    pub is_from_scores: bool,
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
        Ok(next_id.map(|next_id| MatchLease { holder, next_id }))
    }

    /// None if no run has ended since the clusters were last changed.
    pub async fn last_run(&self) -> Result<Option<Run>> {
        let select =
            query_as("SELECT inputs, threshold_thousandths, is_from_scores FROM match_lease WHERE inputs IS NOT NULL");
        let run = |(inputs, thousandths, is_from_scores): (_, i64, i64)| Run {
            inputs,
            threshold: thousandths as f32 / 1000.0,
            is_from_scores: is_from_scores != 0,
        };
        Ok(select.fetch_optional(&self.db.pool).await?.map(run))
    }

    /// Notes that the clusters are about to change, so that a run which dies is not taken for a whole one.
    pub async fn begin_run(&self, lease: &MatchLease) -> Result<()> {
        let mut transaction = self.db.leased(lease).await?;
        query("UPDATE match_lease SET inputs = NULL").execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Notes what the stored clusters are made from, and the last visit of each shop that they cover.
    pub async fn end_run(&self, lease: &MatchLease, run: Run, visits: &[(String, Millis)]) -> Result<()> {
        // One statement for each shop locks no two rows at once, and so cannot deadlock with a crawl.
        for (shop, visited_at) in visits {
            let mark = query("UPDATE shops SET matched = $1 WHERE shop = $2 AND COALESCE(matched, '') <> $1");
            mark.bind(visited_at.to_string()).bind(shop).execute(&self.db.pool).await?;
        }
        let mut transaction = self.db.leased(lease).await?;
        let end = query("UPDATE match_lease SET inputs = $1, threshold_thousandths = $2, is_from_scores = $3");
        let end = end.bind(run.inputs).bind((1000.0 * run.threshold).round() as i64);
        end.bind(i64::from(run.is_from_scores)).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Whether a run has been cut short, or no run has seen the newest crawls.
    pub async fn is_behind(&self) -> Result<bool> {
        let select = query(
            "SELECT 1 FROM shops, match_lease WHERE inputs IS NULL OR COALESCE(matched, '') <> CAST(visited_at AS TEXT) LIMIT 1",
        );
        Ok(select.fetch_optional(&self.db.pool).await?.is_some())
    }

    /// Whether answers have been given or withdrawn since a run last read them.
    pub async fn has_new_answers(&self) -> Result<bool> {
        let select = query("SELECT 1 FROM match_lease WHERE has_new_answers = 1");
        Ok(select.fetch_optional(&self.db.pool).await?.is_some())
    }

    pub async fn mark_answers_read(&self) -> Result<()> {
        query("UPDATE match_lease SET has_new_answers = 0").execute(&self.db.pool).await?;
        Ok(())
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
    async fn select_by_numbers<Row>(
        &self,
        numbers: impl IntoIterator<Item = i64>,
        sql: impl Fn(String) -> String,
    ) -> Result<Vec<Row>>
    where
        Row: for<'row> FromRow<'row, AnyRow> + Send + Unpin,
    {
        let (mut numbers, mut rows) = (Vec::from_iter(numbers), Vec::new());
        numbers.sort_unstable();
        numbers.dedup();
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

fn list(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(",")
}

/// Runs `DELETE FROM {place} IN (numbers)`. `place` names the table and the column, as in `links WHERE link`.
async fn delete_by_numbers(transaction: &mut Transaction, place: &str, numbers: &[i64]) -> Result<()> {
    for numbers in numbers.chunks(NUMBERS_IN_STATEMENT) {
        once(format!("DELETE FROM {place} IN ({})", list(numbers))).execute(&mut **transaction).await?;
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

/// Deletes the rows that name an offer which is no longer there, and the clusters that this leaves with one shop.
pub(super) async fn delete_orphans(transaction: &mut Transaction) -> Result<()> {
    let is_lost = |column: &str| format!("NOT EXISTS (SELECT 1 FROM offers WHERE offers.offer = orphan.{column})");
    let (lost, other_lost) = (is_lost("offer"), is_lost("other_offer"));
    for sql in [
        format!(
            "UPDATE members SET price_check = NULL WHERE cluster IN (SELECT cluster FROM members AS orphan WHERE {lost})"
        ),
        format!("DELETE FROM members AS orphan WHERE {lost}"),
        "DELETE FROM members WHERE cluster IN (
             SELECT cluster FROM members JOIN offers USING (offer) GROUP BY cluster HAVING COUNT(DISTINCT shop) = 1)"
            .into(),
        format!("DELETE FROM links AS orphan WHERE {lost}"),
        format!("DELETE FROM links AS orphan WHERE {other_lost}"),
    ] {
        once(sql).execute(&mut **transaction).await?;
    }
    Ok(())
}
