//! A few of the addresses that a shop's newest crawl could not read.

use std::sync::Arc;

use sqlx::{FromRow, query, query_as};

use super::{Database, Result, Transaction};
use model::clock::Millis;
use model::{FailedPage, Phase, Shop};

pub const FAILURES_KEPT: usize = 10;

#[derive(FromRow)]
pub struct FailureRow {
    pub failed_at: Millis,
    pub url: String,
    pub reason: String,
}

pub(super) async fn save(transaction: &mut Transaction, shop: &Shop, failures: &[FailedPage]) -> Result<()> {
    for FailedPage { page, url, reason } in failures {
        let save = query(
            "INSERT INTO failures (shop, page, failed_at, url, reason) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (shop, page) DO UPDATE SET failed_at = $3, reason = $5",
        );
        let save = save.bind(&*shop.name).bind(page.0).bind(shop.visited_at).bind(&**url).bind(&**reason);
        save.execute(&mut **transaction).await?;
    }
    if !failures.is_empty() || shop.phase == Phase::Ended {
        let trim = query(
            "DELETE FROM failures WHERE shop = $1 AND page NOT IN
                 (SELECT page FROM failures WHERE shop = $1 AND failed_at >= $2 ORDER BY failed_at DESC, page LIMIT $3)",
        );
        trim.bind(&*shop.name).bind(shop.crawl).bind(FAILURES_KEPT as i64).execute(&mut **transaction).await?;
    }
    Ok(())
}

#[derive(Clone)]
pub struct Failures {
    pub(crate) db: Arc<Database>,
}

impl Failures {
    pub async fn of_shop(&self, shop: &Shop) -> Result<Vec<FailureRow>> {
        let rows = query_as(
            "SELECT failed_at, url, reason FROM failures WHERE shop = $1 AND failed_at >= $2 ORDER BY failed_at, url",
        );
        Ok(rows.bind(&*shop.name).bind(shop.crawl).fetch_all(&self.db.pool).await?)
    }
}
