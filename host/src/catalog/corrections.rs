//! Rewrites a shop's stored rows when what they rest on has changed. Each rewrite may be repeated after a stop.

use super::products::match_keys;
use super::shop_visit::ShopVisit;
use crate::model::{Fields, Halt, Masked, Offer, Product, StoredProduct};

/// Gives match keys to the products that release 0.1.0 stored.
pub async fn add_match_keys(shop: &ShopVisit<'_>) -> Result<(), Halt> {
    rewrite(shop, |row| row.match_keys = match_keys(&row.product), None).await
}

/// The operator has switched specifications off (C4).
pub async fn drop_specs(shop: &ShopVisit<'_>) -> Result<(), Halt> {
    rewrite(shop, |row| row.product.specs.clear(), None).await
}

/// The numbers were right and their unit was not, in the rows that have `fields` from the feed, and in their history.
pub async fn set_unit(shop: &ShopVisit<'_>, unit: &Masked, fields: Fields) -> Result<(), Halt> {
    let correct = |row: &mut StoredProduct| {
        if row.from_feed.contains(fields) {
            row.product.offer.currency = Some(unit.clone());
            row.product.flags.retain(|flag| **flag != Product::UNIT_UNVERIFIED);
        }
    };
    rewrite(shop, correct, Some(unit)).await
}

/// The past offers of each row that `change` changes get `past_unit`.
async fn rewrite(
    shop: &ShopVisit<'_>,
    change: impl Fn(&mut StoredProduct),
    past_unit: Option<&Masked>,
) -> Result<(), Halt> {
    let (store, mut last_id) = (shop.store(), String::new());
    loop {
        let stored = store.shop_products_after(&shop.name, &last_id).await?;
        let Some(last) = stored.last() else { return Ok(()) };
        last_id = last.id.clone();
        let (mut rows, mut periods) = (Vec::new(), Vec::new());
        for before in stored {
            let mut row = before.clone();
            change(&mut row);
            if row == before {
                continue;
            }
            if let Some(unit) = past_unit {
                // A period in yet another unit is from before the shop changed its own, and is right as it is.
                let is_mislabelled =
                    |offer: &Offer| offer.currency.is_none() || offer.currency == before.product.offer.currency;
                for mut period in
                    store.past_periods(&row).await?.into_iter().filter(|period| is_mislabelled(&period.offer))
                {
                    period.offer.currency = Some(unit.clone());
                    periods.push((row.id.clone(), period));
                }
            }
            rows.push(row);
        }
        if !rows.is_empty() {
            store.rewrite_products(shop.visit.hold(), &rows, &periods).await?;
        }
    }
}
