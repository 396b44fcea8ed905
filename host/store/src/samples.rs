//! The scrubbed pages that are kept for debugging (C16).

use std::sync::Arc;

use sqlx::{FromRow, query, query_as};

use super::{Database, Result, Transaction};
use model::clock::Millis;
use model::{Sample, Shop};

#[derive(FromRow)]
pub struct StoredSample {
    pub shop: String,
    page: i64,
    pub kept_at: Millis,
    pub url: String,
    pub html: String,
}

#[derive(Clone)]
pub struct Samples {
    pub(crate) db: Arc<Database>,
}

impl Samples {
    /// The next few samples, by shop and page.
    pub async fn after(&self, last: Option<&StoredSample>) -> Result<Vec<StoredSample>> {
        let (shop, page) = last.map_or(("", 0), |last| (&last.shop, last.page));
        let samples = query_as("SELECT * FROM samples WHERE (shop, page) > ($1, $2) ORDER BY shop, page LIMIT 20");
        Ok(samples.bind(shop).bind(page).fetch_all(&self.db.pool).await?)
    }
}

pub(super) async fn save(transaction: &mut Transaction, shop: &Shop, sample: &Sample) -> Result<()> {
    query(
        "INSERT INTO samples (shop, page, url, kept_at, html) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (shop, page) DO UPDATE SET url = $3, kept_at = $4, html = $5",
    )
    .bind(&*shop.name)
    .bind(sample.page.0)
    .bind(&*sample.url)
    .bind(shop.visited_at)
    // PostgreSQL's text type cannot hold a NUL character.
    .bind(sample.html.replace('\0', ""))
    .execute(&mut **transaction)
    .await?;
    Ok(())
}
