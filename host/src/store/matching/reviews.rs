//! The pairs that people were asked about, and their answers.

use sqlx::{query, query_as};

use crate::model::matching::{Review, Selected, StoredOffer, in_order};
use crate::store::{Result, Store};

impl Store {
    /// Notes the pairs of a sheet, each under the name that it has there.
    pub async fn ask_for_reviews(&self, pairs: &[(String, [&StoredOffer; 2], Selected)]) -> Result<()> {
        let mut transaction = self.pool.begin().await?;
        for (name, [one, other], selected) in pairs {
            let ask = query(
                "INSERT INTO reviews (pair, shop_a, product_a, shop_b, product_b, selected) VALUES ($1, $2, $3, $4, $5, $6)
                 ON CONFLICT (pair) DO UPDATE SET selected = $6",
            );
            let ask = ask.bind(name).bind(&one.shop).bind(&one.product).bind(&other.shop).bind(&other.product);
            ask.bind(selected.to_string()).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// False if no sheet had a pair of this name.
    pub async fn answer_review(&self, name: &str, is_match: bool) -> Result<bool> {
        let answer = query("UPDATE reviews SET is_match = $1 WHERE pair = $2").bind(i64::from(is_match)).bind(name);
        Ok(answer.execute(&self.pool).await?.rows_affected() > 0)
    }

    pub async fn answered_reviews(&self) -> Result<Vec<Review>> {
        let select = query_as(
            "SELECT a.offer, b.offer, is_match FROM reviews
             JOIN offers AS a ON a.shop = shop_a AND a.product = product_a
             JOIN offers AS b ON b.shop = shop_b AND b.product = product_b
             WHERE is_match IS NOT NULL ORDER BY pair",
        );
        let review =
            |(one, other, is_match): (_, _, i64)| Review { offers: in_order(one, other), is_match: is_match != 0 };
        Ok(select.fetch_all(&self.pool).await?.into_iter().map(review).collect())
    }

    /// Of the random sample of the model's matches: how many were confirmed, and how many answered.
    pub async fn confirmed_sample(&self) -> Result<(i64, i64)> {
        let count =
            query_as("SELECT COUNT(*) FILTER (WHERE is_match = 1), COUNT(is_match) FROM reviews WHERE selected = $1");
        Ok(count.bind(Selected::AtRandom.to_string()).fetch_one(&self.pool).await?)
    }
}
