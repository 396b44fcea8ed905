//! Clusters, the links that made them, and the checks of their prices.

use std::collections::BTreeMap;
use std::sync::Arc;

use sqlx::{AssertSqlSafe, query, query_as, query_scalar};

use super::offers::{COLUMNS, into_offers};
use super::{MatchLease, NUMBERS_IN_STATEMENT, insert_numbers, list, once, still_stored};
use crate::json::from_json;
use crate::{Database, ROWS_IN_STATEMENT, Result, value_rows};
use model::matching::{BlockKey, Candidate, ClusterId, OfferId, OfferLink, PriceCheck, StoredOffer};
use model::title::Price;

const CLUSTERS_IN_A_READ: i64 = 200;
const EVIDENCE_SEPARATOR: &str = "; ";

pub struct Member {
    pub offer: OfferId,
    pub cluster: ClusterId,
    pub signature: i64,
}

#[derive(Default)]
pub struct ClusterChanges {
    /// Offers that were alone, or that move to another cluster.
    pub members: Vec<Member>,
    /// Each cluster that was merged away, with the cluster that absorbed it.
    pub merged: Vec<(ClusterId, ClusterId)>,
    pub links: Vec<OfferLink>,
    /// The candidates up to this one are done.
    pub last_candidate: Option<(BlockKey, Candidate)>,
}

#[derive(Clone)]
pub struct Clusters {
    pub(crate) db: Arc<Database>,
}

impl Clusters {
    /// The cluster of each of the offers. An offer that is in no cluster is left out.
    pub async fn of_offers(&self, offers: &[OfferId]) -> Result<Vec<(OfferId, ClusterId)>> {
        self.db
            .select_by_numbers(offers, |ids| format!("SELECT offer, cluster FROM members WHERE offer IN ({ids})"))
            .await
    }

    /// For each signature in each cluster: the cluster, the first member that has it, and how many do.
    pub async fn representatives(&self, clusters: &[ClusterId]) -> Result<Vec<(ClusterId, OfferId, i64)>> {
        let sql = |ids| {
            format!(
                "SELECT cluster, MIN(offer), COUNT(*) FROM members WHERE cluster IN ({ids}) GROUP BY cluster, signature"
            )
        };
        self.db.select_by_numbers(clusters, sql).await
    }

    /// The size of each cluster, with its lowest and its highest offer id.
    pub async fn extents(&self, clusters: &[ClusterId]) -> Result<BTreeMap<ClusterId, (i64, OfferId, OfferId)>> {
        let sql = |ids| {
            format!(
                "SELECT cluster, COUNT(*), MIN(offer), MAX(offer) FROM members WHERE cluster IN ({ids}) GROUP BY cluster"
            )
        };
        let rows = self.db.select_by_numbers(clusters, sql).await?;
        Ok(rows.into_iter().map(|(cluster, size, first, last)| (cluster, (size, first, last))).collect())
    }

    /// The offers in these clusters, ordered by cluster and id.
    pub async fn members(&self, clusters: &[ClusterId]) -> Result<Vec<StoredOffer>> {
        let sql = |ids| {
            format!(
                "SELECT {COLUMNS} FROM members JOIN offers ON offers.offer = members.offer WHERE cluster IN ({ids}) ORDER BY cluster, members.offer"
            )
        };
        into_offers(self.db.select_by_numbers(clusters, sql).await?)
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

    pub async fn change(&self, lease: &mut MatchLease, changes: &ClusterChanges) -> Result<()> {
        let mut links: Vec<_> = changes.links.iter().map(|link| (lease.new_id(), link)).collect();
        let mut transaction = self.db.leased(lease).await?;
        let linked = changes.links.iter().flat_map(|link| [link.offers.0, link.offers.1]);
        let named: Vec<_> = changes.members.iter().map(|member| member.offer).chain(linked).collect();
        let stored = still_stored(&mut transaction, &named).await?;
        links.retain(|(_, link)| stored.contains(&link.offers.0) && stored.contains(&link.offers.1));
        for (ended, taker) in &changes.merged {
            let merge = query("UPDATE members SET cluster = $1, price_check = NULL WHERE cluster = $2");
            merge.bind(taker).bind(ended).execute(&mut *transaction).await?;
        }
        for members in changes.members.chunks(NUMBERS_IN_STATEMENT) {
            let delete = format!("DELETE FROM members WHERE offer IN ({})", list(members.iter().map(|it| it.offer)));
            once(delete).execute(&mut *transaction).await?;
        }
        let members = changes.members.iter().filter(|member| stored.contains(&member.offer));
        let members: Vec<_> = members.map(|it| [it.offer, it.cluster, it.signature]).collect();
        insert_numbers(&mut transaction, "members (offer, cluster, signature)", &members).await?;
        for links in links.chunks(ROWS_IN_STATEMENT) {
            let mut insert =
                query(AssertSqlSafe(format!("INSERT INTO links VALUES {}", value_rows(links.len(), 0, 6))));
            for (id, link) in links {
                insert = insert
                    .bind(id)
                    .bind(link.offers.0)
                    .bind(link.offers.1)
                    .bind((1000.0 * link.probability).round() as i64);
                insert = insert.bind(i64::from(link.has_joined)).bind(link.evidence.join(EVIDENCE_SEPARATOR));
            }
            insert.execute(&mut *transaction).await?;
        }
        if let Some((key, Candidate { offers, rank })) = changes.last_candidate {
            let done = query("DELETE FROM candidates WHERE (rank, block, offer, other_offer) <= ($1, $2, $3, $4)");
            done.bind(rank).bind(key).bind(offers.0).bind(offers.1).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// The next few links, each with its id.
    pub async fn links_after(&self, id: i64) -> Result<Vec<(i64, OfferLink)>> {
        let select = query_as("SELECT * FROM links WHERE link > $1 ORDER BY link LIMIT 1000").bind(id);
        let link = |(id, one, other, thousandths, has_joined, evidence): (_, _, _, i64, i64, String)| {
            let evidence = evidence.split(EVIDENCE_SEPARATOR).map(String::from).collect();
            (
                id,
                OfferLink {
                    offers: (one, other),
                    probability: thousandths as f32 / 1000.0,
                    evidence,
                    has_joined: has_joined != 0,
                },
            )
        };
        Ok(select.fetch_all(&self.db.pool).await?.into_iter().map(link).collect())
    }

    /// The members of a few clusters whose prices are due for a check, by cluster: each with its shop and its price.
    pub async fn prices_to_check(&self) -> Result<Vec<(ClusterId, OfferId, Option<String>, Option<Price>)>> {
        let select = query_as(
            "SELECT cluster, offer, shop, price FROM members LEFT JOIN offers USING (offer) WHERE cluster IN (
                 SELECT DISTINCT cluster FROM members WHERE price_check IS NULL ORDER BY cluster LIMIT $1)
             ORDER BY cluster",
        );
        let rows: Vec<(_, _, _, Option<String>)> = select.bind(CLUSTERS_IN_A_READ).fetch_all(&self.db.pool).await?;
        rows.into_iter()
            .map(|(cluster, id, shop, price)| Ok((cluster, id, shop, price.as_deref().map(from_json).transpose()?)))
            .collect()
    }

    pub async fn save_price_checks(
        &self,
        lease: &MatchLease,
        checks: &BTreeMap<PriceCheck, Vec<OfferId>>,
    ) -> Result<()> {
        let mut transaction = self.db.leased(lease).await?;
        for (check, ids) in checks {
            let save = once(format!("UPDATE members SET price_check = $1 WHERE offer IN ({})", list(ids)));
            save.bind(check.to_string()).execute(&mut *transaction).await?;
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
