//! Offers: the products as matching sees them.

use std::sync::Arc;

use sqlx::{AssertSqlSafe, FromRow, query, query_as, query_scalar};

use super::{MatchLease, insert_numbers, list, once};
use crate::json::{from_json, to_json};
use crate::{Database, ROWS_IN_STATEMENT, Result, Transaction, parameters, value_rows};
use model::matching::{BlockKey, ClusterId, OfferId, StoredOffer};
use model::title::{OfferFacts, Price};
use model::{Product, Shop};

pub(super) const COLUMNS: &str = "offers.*, members.cluster, members.price_check";
pub(super) const MEMBERSHIP: &str = "LEFT JOIN members ON members.offer = offers.offer";

#[derive(FromRow)]
pub(super) struct Row {
    offer: OfferId,
    shop: String,
    product: String,
    facts: String,
    price: Option<String>,
    former_cluster: Option<ClusterId>,
    cluster: Option<ClusterId>,
    price_check: Option<String>,
}

impl Row {
    pub(super) fn into_offer(self) -> Result<StoredOffer> {
        let price = self.price.as_deref().map(from_json).transpose()?;
        Ok(StoredOffer {
            id: self.offer,
            shop: self.shop,
            product: self.product,
            facts: OfferFacts { price, ..from_json(&self.facts)? },
            cluster: self.cluster,
            former_cluster: self.former_cluster,
            price_check: self.price_check.and_then(|word| word.parse().ok()),
        })
    }
}

pub(super) fn into_offers(rows: Vec<Row>) -> Result<Vec<StoredOffer>> {
    rows.into_iter().map(Row::into_offer).collect()
}

pub struct NewOffer {
    pub offer: StoredOffer,
    pub keys: Vec<BlockKey>,
}

#[derive(Default)]
pub struct OfferChanges {
    pub added: Vec<NewOffer>,
    pub removed: Vec<(OfferId, Vec<BlockKey>)>,
    pub repriced: Vec<(OfferId, Option<Price>)>,
}

#[derive(Clone)]
pub struct Offers {
    pub(crate) db: Arc<Database>,
}

impl Offers {
    /// The offers with these ids. An offer that has been deleted is left out.
    pub async fn get(&self, ids: &[OfferId]) -> Result<Vec<StoredOffer>> {
        let sql = |ids| format!("SELECT {COLUMNS} FROM offers {MEMBERSHIP} WHERE offers.offer IN ({ids})");
        into_offers(self.db.select_by_numbers(ids, sql).await?)
    }

    /// The next few offers, each as its id, its `product` and its cluster.
    pub async fn memberships_after(&self, id: OfferId) -> Result<Vec<(OfferId, String, Option<ClusterId>)>> {
        let select = query_as(
            "SELECT offer, product, cluster FROM offers LEFT JOIN members USING (offer) WHERE offer > $1 ORDER BY offer LIMIT 2000",
        );
        Ok(select.bind(id).fetch_all(&self.db.pool).await?)
    }

    /// The shop's offers whose products have ids from `first` to `last`.
    pub async fn between(&self, shop: &str, first: &str, last: &str) -> Result<Vec<StoredOffer>> {
        let sql = format!("SELECT {COLUMNS} FROM offers {MEMBERSHIP} WHERE shop = $1 AND product BETWEEN $2 AND $3");
        into_offers(query_as(AssertSqlSafe(sql)).bind(shop).bind(first).bind(last).fetch_all(&self.db.pool).await?)
    }

    pub async fn products(&self, ids: &[OfferId]) -> Result<Vec<(OfferId, Product)>> {
        let sql = |ids| {
            format!(
                "SELECT offers.offer, products.facts FROM offers JOIN products USING (shop, product) WHERE offers.offer IN ({ids})"
            )
        };
        let rows: Vec<(OfferId, String)> = self.db.select_by_numbers(ids, sql).await?;
        rows.into_iter().map(|(id, facts)| Ok((id, from_json(&facts)?))).collect()
    }

    pub async fn is_matched(&self, shop: &Shop, mark: &str) -> Result<bool> {
        let select = query("SELECT 1 FROM shops WHERE shop = $1 AND matched = $2").bind(&*shop.name).bind(mark);
        Ok(select.fetch_optional(&self.db.pool).await?.is_some())
    }

    pub async fn mark_matched(&self, shop: &Shop, mark: &str) -> Result<()> {
        query("UPDATE shops SET matched = $1 WHERE shop = $2")
            .bind(mark)
            .bind(&*shop.name)
            .execute(&self.db.pool)
            .await?;
        Ok(())
    }

    /// Applies the changes, unless `shop` has been forgotten or reset meanwhile. Offers from a file have no shop to
    /// check.
    pub async fn change(&self, lease: &MatchLease, shop: Option<&Shop>, changes: &OfferChanges) -> Result<()> {
        let mut transaction = self.db.leased(lease).await?;
        if let Some(shop) = shop
            && !is_still_stored(&mut transaction, shop).await?
        {
            return Ok(());
        }
        let touched = changes.removed.iter().map(|(id, _)| id).chain(changes.repriced.iter().map(|(id, _)| id));
        if let Some(ids) = Some(list(touched)).filter(|ids| !ids.is_empty()) {
            let recheck = format!(
                "UPDATE members SET price_check = NULL WHERE cluster IN (SELECT cluster FROM members WHERE offer IN ({ids}))"
            );
            once(recheck).execute(&mut *transaction).await?;
        }
        for (id, keys) in &changes.removed {
            remove(&mut transaction, *id, keys).await?;
        }
        for (id, price) in &changes.repriced {
            let reprice = query("UPDATE offers SET price = $1 WHERE offer = $2");
            reprice.bind(price.as_ref().map(to_json)).bind(id).execute(&mut *transaction).await?;
        }
        add(&mut transaction, &changes.added).await?;
        Ok(transaction.commit().await?)
    }
}

/// Whether the shop has been neither forgotten nor reset. The no-op update locks the site's row, so that `forget` and
/// `reset` wait for this transaction, and then delete what it adds.
async fn is_still_stored(transaction: &mut Transaction, shop: &Shop) -> Result<bool> {
    let block = query_scalar("UPDATE sites SET holder = holder WHERE domain = $1 RETURNING COALESCE(block, '')");
    let block: Option<String> = block.bind(shop.site.domain()).fetch_optional(&mut **transaction).await?;
    let row = query("SELECT 1 FROM shops WHERE shop = $1").bind(&*shop.name).fetch_optional(&mut **transaction).await?;
    Ok(row.is_some() && block != Some(model::Outcome::Forgotten.to_string()))
}

async fn remove(transaction: &mut Transaction, id: OfferId, keys: &[BlockKey]) -> Result<()> {
    for sql in ["DELETE FROM offers WHERE offer = $1", "DELETE FROM members WHERE offer = $1"] {
        query(sql).bind(id).execute(&mut **transaction).await?;
    }
    if !keys.is_empty() {
        let delete = query(AssertSqlSafe(format!(
            "DELETE FROM blocks WHERE offer = $1 AND block IN ({})",
            parameters(2, keys.len())
        )));
        keys.iter().fold(delete.bind(id), |delete, key| delete.bind(key)).execute(&mut **transaction).await?;
    }
    Ok(())
}

async fn add(transaction: &mut Transaction, added: &[NewOffer]) -> Result<()> {
    for added in added.chunks(ROWS_IN_STATEMENT) {
        let mut insert = query(AssertSqlSafe(format!("INSERT INTO offers VALUES {}", value_rows(added.len(), 0, 6))));
        for NewOffer { offer, .. } in added {
            insert = insert.bind(offer.id).bind(&offer.shop).bind(&offer.product).bind(to_json(&offer.facts));
            insert = insert.bind(offer.facts.price.as_ref().map(to_json)).bind(offer.former_cluster);
        }
        insert.execute(&mut **transaction).await?;
    }
    let keys: Vec<_> = added.iter().flat_map(|new| new.keys.iter().map(|key| [*key, new.offer.id])).collect();
    insert_numbers(transaction, "new_block_keys", &keys).await
}
