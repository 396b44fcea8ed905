//! Clusters, and the checks of their prices.

use std::collections::BTreeMap;
use std::sync::Arc;

use sqlx::{AssertSqlSafe, query, query_as, query_scalar};

use super::offers::{COLUMNS, into_offers};
use super::{MatchLease, delete_by_numbers, list, once, still_stored};
use crate::{Database, ROWS_IN_STATEMENT, Result, value_rows};
use model::matching::{ClusterId, OfferId, PriceCheck, StoredOffer};

const CLUSTERS_IN_A_READ: i64 = 200;

#[derive(Clone, Copy, PartialEq)]
pub struct Membership {
    pub cluster: ClusterId,
    pub price_check: PriceCheck,
}

#[derive(Clone)]
pub struct Clusters {
    pub(crate) db: Arc<Database>,
}

impl Clusters {
    /// Every offer that is in a cluster, by id.
    pub async fn memberships(&self) -> Result<Vec<(OfferId, Membership)>> {
        let membership = |(offer, cluster, check): (_, _, Option<String>)| {
            let price_check = check.and_then(|word| word.parse().ok()).unwrap_or(PriceCheck::NotCompared);
            (offer, Membership { cluster, price_check })
        };
        let mut memberships = Vec::new();
        loop {
            let last = memberships.last().map_or(0, |&(offer, _)| offer);
            let select =
                query_as("SELECT offer, cluster, price_check FROM members WHERE offer > $1 ORDER BY offer LIMIT 5000");
            let page = select.bind(last).fetch_all(&self.db.pool).await?;
            if page.is_empty() {
                return Ok(memberships);
            }
            memberships.extend(page.into_iter().map(membership));
        }
    }

    /// How many offers in clusters have an id above `id`.
    pub async fn count_members_after(&self, id: OfferId) -> Result<i64> {
        Ok(query_scalar("SELECT COUNT(*) FROM members WHERE offer > $1").bind(id).fetch_one(&self.db.pool).await?)
    }

    /// Each offer that has left a cluster, with the last that it left.
    pub async fn former(&self) -> Result<Vec<(OfferId, ClusterId)>> {
        let select = query_as("SELECT offer, former_cluster FROM offers WHERE former_cluster IS NOT NULL");
        Ok(select.fetch_all(&self.db.pool).await?)
    }

    /// The offers in these clusters, ordered by cluster and id.
    pub async fn members(&self, clusters: &[ClusterId]) -> Result<Vec<StoredOffer>> {
        let sql = |ids| {
            format!(
                "SELECT {COLUMNS} FROM members JOIN offers ON offers.offer = members.offer WHERE cluster IN ({ids}) ORDER BY cluster, members.offer"
            )
        };
        Ok(into_offers(self.db.select_by_numbers(clusters.iter().copied(), sql).await?))
    }

    /// The next few clusters, by id. A cluster with only one member left is skipped.
    pub async fn after(&self, id: ClusterId) -> Result<Vec<ClusterId>> {
        let select = query_scalar(
            "SELECT cluster FROM members WHERE cluster > $1 GROUP BY cluster HAVING COUNT(*) > 1 ORDER BY cluster LIMIT $2",
        );
        Ok(select.bind(id).bind(CLUSTERS_IN_A_READ).fetch_all(&self.db.pool).await?)
    }

    /// The number of offers, the number of offers in clusters, and the number of clusters.
    pub async fn counts(&self) -> Result<(i64, i64, i64)> {
        let count = query_as(
            "SELECT (SELECT COUNT(*) FROM offers), CAST(COALESCE(SUM(size), 0) AS BIGINT), COUNT(*)
             FROM (SELECT COUNT(*) AS size FROM members GROUP BY cluster HAVING COUNT(*) > 1) AS clusters",
        );
        Ok(count.fetch_one(&self.db.pool).await?)
    }

    /// Moves each offer into a cluster, or out of any. An offer that is no longer stored is passed over.
    pub async fn change(&self, lease: &MatchLease, changes: &[(OfferId, Option<Membership>)]) -> Result<()> {
        let mut transaction = self.db.leased(lease).await?;
        let ids: Vec<_> = changes.iter().map(|(id, _)| *id).collect();
        let leaving: Vec<_> =
            changes.iter().filter(|(_, membership)| membership.is_none()).map(|(id, _)| *id).collect();
        if !leaving.is_empty() {
            let remember = format!(
                "UPDATE offers SET former_cluster = (SELECT cluster FROM members WHERE members.offer = offers.offer)
                 WHERE offer IN ({})",
                list(&leaving)
            );
            once(remember).execute(&mut *transaction).await?;
        }
        delete_by_numbers(&mut transaction, "members WHERE offer", &ids).await?;
        let stored = still_stored(&mut transaction, &ids).await?;
        let members: Vec<_> =
            changes.iter().filter_map(|&(id, membership)| Some((stored.get(&id)?, membership?))).collect();
        for members in members.chunks(ROWS_IN_STATEMENT) {
            let values = value_rows(members.len(), 0, 3);
            let mut insert =
                query(AssertSqlSafe(format!("INSERT INTO members (offer, cluster, price_check) VALUES {values}")));
            for (id, Membership { cluster, price_check }) in members {
                insert = insert.bind(**id).bind(cluster).bind(price_check.to_string());
            }
            insert.execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// The check of each of the shop's products whose price has been compared.
    pub async fn price_checks(&self, shop: &str) -> Result<BTreeMap<String, PriceCheck>> {
        let select = query_as(
            "SELECT product, price_check FROM offers JOIN members USING (offer) WHERE shop = $1 AND price_check <> $2",
        );
        let rows: Vec<(String, String)> =
            select.bind(shop).bind(PriceCheck::NotCompared.to_string()).fetch_all(&self.db.pool).await?;
        Ok(rows.into_iter().filter_map(|(product, check)| Some((product, check.parse().ok()?))).collect())
    }

    /// Each shop that has a price which is ten times off.
    pub async fn shops_with_price_flags(&self) -> Result<Vec<String>> {
        let select = query_scalar(
            "SELECT DISTINCT shop FROM members JOIN offers USING (offer) WHERE price_check IN ($1, $2) ORDER BY shop",
        );
        Ok(select
            .bind(PriceCheck::TenTimesHigh.to_string())
            .bind(PriceCheck::TenTimesLow.to_string())
            .fetch_all(&self.db.pool)
            .await?)
    }
}
