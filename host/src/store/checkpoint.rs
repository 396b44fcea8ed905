//! The one transaction in which a crawl writes. Its state, its frontier and its products therefore always agree.

use serde::Serialize;
use sqlx::query;

use super::formats::to_json;
use super::{Hold, Store, failures, frontier, products, samples, shops};
use crate::model::{FailedPage, Halt, NewPage, PageChange, PageKey, Period, Phase, Sample, Shop, StoredProduct};

/// All that a crawl has done since it last wrote.
#[derive(Default)]
pub struct Checkpoint<'a> {
    pub products: &'a [StoredProduct],
    /// Offers that have ended, each with its product's id.
    pub closed_periods: &'a [(String, Period)],
    pub new_pages: &'a [NewPage],
    pub page_changes: &'a [(PageKey, PageChange)],
    /// The queue position of the first new or retried page. The others follow it.
    pub first_position: i64,
    pub samples: &'a [Sample],
    pub failures: &'a [FailedPage],
    /// Whether the products that this crawl has not accounted for are now gone.
    pub marks_missing_gone: bool,
}

impl Store {
    pub async fn save_checkpoint(
        &self,
        hold: &Hold,
        shop: &Shop,
        state: Option<&(impl Serialize + Sync)>,
        checkpoint: Checkpoint<'_>,
    ) -> Result<(), Halt> {
        let mut transaction = self.fenced(hold).await?;
        shops::save(&mut transaction, shop, state.map(to_json)).await?;
        products::save(&mut transaction, checkpoint.products).await?;
        products::save_periods(&mut transaction, shop, checkpoint.closed_periods).await?;
        let mut positions = checkpoint.first_position..;
        frontier::add(&mut transaction, shop, checkpoint.new_pages, &mut positions).await?;
        frontier::change_all(&mut transaction, shop, checkpoint.page_changes, &mut positions).await?;
        for sample in checkpoint.samples {
            samples::save(&mut transaction, shop, sample).await?;
        }
        failures::save(&mut transaction, shop, checkpoint.failures).await?;
        if checkpoint.marks_missing_gone {
            let gone = query("UPDATE products SET gone_at = $1 WHERE shop = $2 AND crawl <> $3 AND gone_at IS NULL");
            gone.bind(shop.visited_at).bind(&shop.name).bind(shop.crawl).execute(&mut *transaction).await?;
            let unlisted = query("DELETE FROM pages WHERE shop = $1 AND crawl <> $2");
            unlisted.bind(&shop.name).bind(shop.crawl).execute(&mut *transaction).await?;
        }
        if shop.phase == Phase::Ended {
            frontier::clear(&mut transaction, shop).await?;
        }
        Ok(transaction.commit().await?)
    }
}
