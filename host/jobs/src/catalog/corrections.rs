//! Rewrites a shop's stored rows after a setting or the currency unit has changed. Each rewrite is safe to repeat after
//! a stop.

use super::shop_visit::ShopVisit;
use super::units::Relabelling;
use model::{Halt, Period, StoredProduct};

/// A row as it is to be stored, with all its past periods if those change too.
type Rewritten = (StoredProduct, Option<Vec<Period>>);

/// Removes the specifications from stored rows, once the operator has switched them off (C4).
pub async fn drop_specs(shop: &ShopVisit<'_>) -> Result<(), Halt> {
    let without_specs = |mut row: StoredProduct| {
        let had_specs = !std::mem::take(&mut row.product.specs).is_empty();
        std::future::ready(Ok(had_specs.then_some((row, None))))
    };
    rewrite(shop, without_specs).await
}

/// Changes the currency of stored prices and of their history, and keeps the amounts, because only the label was wrong.
pub async fn relabel(shop: &ShopVisit<'_>, relabelling: &Relabelling) -> Result<(), Halt> {
    let relabelled = |mut row: StoredProduct| async move {
        if !relabelling.applies_to(&row) {
            return Ok(None);
        }
        let mut history = shop.store().products.past_periods(&row).await?;
        relabelling.apply(&mut row, &mut history);
        Ok(Some((row, Some(history))))
    };
    rewrite(shop, relabelled).await
}

/// Applies `change` to every stored row of the shop. `change` returns None for a row that stays as it is.
async fn rewrite<F>(shop: &ShopVisit<'_>, change: impl Fn(StoredProduct) -> F) -> Result<(), Halt>
where
    F: Future<Output = Result<Option<Rewritten>, Halt>>,
{
    let (store, mut last_id) = (shop.store(), String::new());
    loop {
        let stored = store.products.after(&shop.name, &last_id).await?;
        let Some(last) = stored.last() else { return Ok(()) };
        last_id = last.id.to_string();
        let mut rewritten = Vec::new();
        for row in stored {
            rewritten.extend(change(row).await?);
        }
        store.products.rewrite(shop.visit.hold(), rewritten).await?;
    }
}
