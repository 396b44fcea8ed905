//! The pairs that people were asked about, and their answers.

use std::sync::Arc;

use sqlx::{query, query_as};

use super::still_stored;
use crate::{Database, Result, Transaction};
use model::matching::{Review, Selected, StoredOffer, in_order};

#[derive(Clone)]
pub struct Reviews {
    pub(crate) db: Arc<Database>,
}

impl Reviews {
    /// Records the pairs of a review sheet, each under the name that it has there.
    pub async fn ask(&self, pairs: &[(String, [&StoredOffer; 2], Selected)]) -> Result<()> {
        let mut transaction = self.db.apart_from_matching().await?;
        let ids: Vec<_> = pairs.iter().flat_map(|(_, offers, _)| offers.map(|offer| offer.id)).collect();
        let stored = still_stored(&mut transaction, &ids).await?;
        let is_stored = |offers: &[&StoredOffer; 2]| offers.iter().all(|offer| stored.contains(&offer.id));
        for (name, [one, other], selected) in pairs.iter().filter(|(_, offers, _)| is_stored(offers)) {
            // An answered pair is asked again only if other products have taken over its ids since a reset.
            let ask = query(
                "INSERT INTO reviews (pair, shop_a, product_a, shop_b, product_b, selected) VALUES ($1, $2, $3, $4, $5, $6)
                 ON CONFLICT (pair) DO UPDATE SET selected = $6, is_match = NULL, name_key_a = NULL, name_key_b = NULL",
            );
            let ask = ask.bind(name).bind(&one.shop).bind(&one.product).bind(&other.shop).bind(&other.product);
            ask.bind(selected.to_string()).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Records the answer about a pair. False if no review sheet had a pair of this name.
    pub async fn answer(&self, name: &str, is_match: bool) -> Result<bool> {
        let answer = query("UPDATE reviews SET is_match = $1 WHERE pair = $2").bind(i64::from(is_match)).bind(name);
        Ok(answer.execute(&self.db.pool).await?.rows_affected() > 0)
    }

    pub async fn answered(&self) -> Result<Vec<Review>> {
        let select = query_as(
            "SELECT a.offer, b.offer, is_match FROM reviews
             JOIN offers AS a ON a.shop = shop_a AND a.product = product_a
             JOIN offers AS b ON b.shop = shop_b AND b.product = product_b
             WHERE is_match IS NOT NULL
                 AND (name_key_a IS NULL OR name_key_a = (SELECT name_key FROM products WHERE shop = shop_a AND product = product_a))
                 AND (name_key_b IS NULL OR name_key_b = (SELECT name_key FROM products WHERE shop = shop_b AND product = product_b))
             ORDER BY pair",
        );
        let review =
            |(one, other, is_match): (_, _, i64)| Review { offers: in_order(one, other), is_match: is_match != 0 };
        Ok(select.fetch_all(&self.db.pool).await?.into_iter().map(review).collect())
    }

    /// How many pairs in the random sample of the model's matches were confirmed, and how many were answered.
    pub async fn confirmed_sample(&self) -> Result<(i64, i64)> {
        let count =
            query_as("SELECT COUNT(*) FILTER (WHERE is_match = 1), COUNT(is_match) FROM reviews WHERE selected = $1");
        Ok(count.bind(Selected::AtRandom.to_string()).fetch_one(&self.db.pool).await?)
    }
}

/// Ties a shop's reviews to its products' names. After a reset its ids may pass to other products, so an answer then
/// holds only for products of the same names.
pub(crate) async fn tie_reviews_to_names(transaction: &mut Transaction, shop: &str) -> Result<()> {
    for sql in [
        "UPDATE reviews SET name_key_a = (SELECT name_key FROM products WHERE shop = $1 AND product = product_a)
         WHERE shop_a = $1 AND name_key_a IS NULL",
        "UPDATE reviews SET name_key_b = (SELECT name_key FROM products WHERE shop = $1 AND product = product_b)
         WHERE shop_b = $1 AND name_key_b IS NULL",
    ] {
        query(sql).bind(shop).execute(&mut **transaction).await?;
    }
    Ok(())
}

/// Finds the reviews by their shops' names (`domain` or `domain:port`), because a shop that was reset has no row to
/// join.
pub(crate) async fn delete_reviews(transaction: &mut Transaction, domain: &str) -> Result<()> {
    let delete = query(
        "DELETE FROM reviews WHERE $1 IN (SUBSTR(shop_a || ':', 1, LENGTH($1)), SUBSTR(shop_b || ':', 1, LENGTH($1)))",
    );
    delete.bind(format!("{domain}:")).execute(&mut **transaction).await?;
    Ok(())
}
