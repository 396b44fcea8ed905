//! The one transaction in which a crawl writes. Its state, its frontier and its products therefore always agree.

use serde::Serialize;
use sqlx::query;

use super::json::to_json;
use super::{Hold, Result, Store, failures, frontier, page_changes, products, samples, shops};
use model::{
    Absence, FailedPage, Masked, NewPage, PageChange, PageKey, Period, Phase, SafeToStore, Sample, Shop, StoredProduct,
};

/// All that a crawl has done since it last wrote. Each of its parts is of a type that is [`SafeToStore`].
#[derive(Default)]
pub struct Checkpoint<'a> {
    pub products: &'a [StoredProduct],
    /// Periods that have ended, each with its product's id.
    pub closed_periods: &'a [(Masked, Period)],
    pub new_pages: &'a [NewPage],
    pub page_changes: &'a [(PageKey, PageChange)],
    /// The queue position of the first new or retried page. The others follow it.
    pub first_position: i64,
    pub samples: &'a [Sample],
    pub failures: &'a [FailedPage],
    pub absence: Absence,
}

impl Store {
    pub async fn save_checkpoint(
        &self,
        hold: &Hold,
        shop: &Shop,
        state: Option<&(impl Serialize + SafeToStore + Sync)>,
        checkpoint: Checkpoint<'_>,
    ) -> Result<()> {
        let mut transaction = self.db.fenced(hold).await?;
        shops::save(&mut transaction, shop, state.map(to_json)).await?;
        products::save(&mut transaction, checkpoint.products).await?;
        products::save_periods(&mut transaction, &shop.name, checkpoint.closed_periods).await?;
        let mut positions = checkpoint.first_position..;
        frontier::add(&mut transaction, shop, checkpoint.new_pages, &mut positions).await?;
        page_changes::save(&mut transaction, shop, checkpoint.page_changes, &mut positions).await?;
        for sample in checkpoint.samples {
            samples::save(&mut transaction, shop, sample).await?;
        }
        failures::save(&mut transaction, shop, checkpoint.failures).await?;
        products::note_absence(&mut transaction, shop, checkpoint.absence).await?;
        if checkpoint.absence == Absence::Certain {
            let unlisted = query("DELETE FROM pages WHERE shop = $1 AND crawl <> $2");
            unlisted.bind(&*shop.name).bind(shop.crawl).execute(&mut *transaction).await?;
        }
        if shop.phase == Phase::Ended {
            frontier::clear(&mut transaction, shop).await?;
        }
        Ok(transaction.commit().await?)
    }
}
