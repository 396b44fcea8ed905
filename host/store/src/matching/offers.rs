//! Offers: the products that matching has seen, each under a number of its own.

use std::collections::HashMap;
use std::sync::Arc;

use sqlx::{AssertSqlSafe, FromRow, query, query_as, query_scalar};

use super::{MatchLease, delete_orphans};
use crate::json::from_json;
use crate::{Database, ROWS_IN_STATEMENT, Result, Transaction, value_rows};
use model::matching::{ClusterId, OfferId, StoredOffer};
use model::{Product, Shop};

pub(super) const COLUMNS: &str = "offers.offer, shop, product, cluster, price_check";

#[derive(FromRow)]
pub(super) struct Row {
    offer: OfferId,
    shop: String,
    product: String,
    cluster: Option<ClusterId>,
    price_check: Option<String>,
}

pub(super) fn into_offers(rows: Vec<Row>) -> Vec<StoredOffer> {
    let offer = |Row { offer, shop, product, cluster, price_check }| StoredOffer {
        id: offer,
        shop,
        product,
        cluster,
        price_check: price_check.and_then(|word| word.parse().ok()),
    };
    rows.into_iter().map(offer).collect()
}

/// An offer's id, and a digest of the title and the fields that it is matched by.
#[derive(Clone, Copy)]
pub struct OfferKey {
    pub id: OfferId,
    pub title_key: i64,
}

#[derive(Clone)]
pub struct Offers {
    pub(crate) db: Arc<Database>,
}

impl Offers {
    /// The offers with these ids. An offer that has been deleted is left out.
    pub async fn get(&self, ids: impl IntoIterator<Item = OfferId>) -> Result<HashMap<OfferId, StoredOffer>> {
        let sql =
            |ids| format!("SELECT {COLUMNS} FROM offers LEFT JOIN members USING (offer) WHERE offers.offer IN ({ids})");
        let offers = into_offers(self.db.select_by_numbers(ids, sql).await?);
        Ok(offers.into_iter().map(|offer| (offer.id, offer)).collect())
    }

    pub async fn products(&self, ids: impl IntoIterator<Item = OfferId>) -> Result<HashMap<OfferId, Product>> {
        let sql = |ids| {
            format!(
                "SELECT offers.offer, facts FROM offers JOIN products USING (shop, product) WHERE offers.offer IN ({ids})"
            )
        };
        let rows: Vec<(OfferId, String)> = self.db.select_by_numbers(ids, sql).await?;
        rows.into_iter().map(|(id, facts)| Ok((id, from_json(&facts)?))).collect()
    }

    /// The share of all offers whose ids are above `id`.
    pub async fn share_newer_than(&self, id: OfferId) -> Result<f64> {
        let count = query_as("SELECT COUNT(*) FILTER (WHERE offer > $1), COUNT(*) FROM offers").bind(id);
        let (newer, all): (i64, i64) = count.fetch_one(&self.db.pool).await?;
        Ok(newer as f64 / all.max(1) as f64)
    }

    /// The offers of the shop's products with ids from `first` to `last`, by those ids.
    pub async fn between(&self, shop: &str, first: &str, last: &str) -> Result<HashMap<String, OfferKey>> {
        let select =
            query_as("SELECT product, offer, title_key FROM offers WHERE shop = $1 AND product BETWEEN $2 AND $3");
        let rows: Vec<(String, _, _)> = select.bind(shop).bind(first).bind(last).fetch_all(&self.db.pool).await?;
        Ok(rows.into_iter().map(|(product, id, title_key)| (product, OfferKey { id, title_key })).collect())
    }

    /// Adds or changes the offers of these products, unless `shop` has been forgotten or reset meanwhile.
    pub async fn save(&self, lease: &MatchLease, shop: &Shop, offers: &[(&str, OfferKey)]) -> Result<()> {
        let mut transaction = self.db.leased(lease).await?;
        if !is_still_stored(&mut transaction, shop).await? {
            return Ok(());
        }
        for offers in offers.chunks(ROWS_IN_STATEMENT) {
            let insert = query(AssertSqlSafe(format!(
                "INSERT INTO offers (shop, product, offer, title_key) VALUES {}
                 ON CONFLICT (offer) DO UPDATE SET title_key = excluded.title_key",
                value_rows(offers.len(), 1, 3)
            )));
            let insert = offers.iter().fold(insert.bind(&*shop.name), |insert, (product, key)| {
                insert.bind(*product).bind(key.id).bind(key.title_key)
            });
            insert.execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Deletes the offers whose products are no longer stored.
    pub async fn delete_stale(&self, lease: &MatchLease) -> Result<()> {
        let mut transaction = self.db.leased(lease).await?;
        let delete = query(
            "DELETE FROM offers WHERE NOT EXISTS (
                 SELECT 1 FROM products WHERE products.shop = offers.shop AND products.product = offers.product)",
        );
        if delete.execute(&mut *transaction).await?.rows_affected() > 0 {
            delete_orphans(&mut transaction).await?;
        }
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
