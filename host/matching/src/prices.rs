//! Finds prices that are ten times off the same product's in other shops, as when toman is taken for rials.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;

use model::matching::PriceCheck;
use model::title::Price;
use store::Store;
use store::matching::MatchLease;

/// Honest prices differ too, so "ten times" starts here.
const FAR_OFF: f64 = 6.0;
/// A shop is flagged when so many of its prices have been compared, and this share of them is off in one direction.
const LEAST_COMPARED: usize = 3;
const SHARE_OFF: f64 = 0.9;

pub(super) async fn check(store: &Store, lease: &MatchLease) -> Result<()> {
    loop {
        let (members, mut checks) = (store.clusters.prices_to_check().await?, BTreeMap::<_, Vec<_>>::new());
        if members.is_empty() {
            return Ok(());
        }
        for cluster in members.chunk_by(|one, other| one.0 == other.0) {
            // Each shop has one vote, however many variants it lists.
            let by_shop: HashMap<_, _> =
                cluster.iter().filter_map(|(_, _, shop, price)| Some((shop, price.as_ref()?))).collect();
            for (_, id, shop, price) in cluster {
                let others = by_shop.iter().filter(|(other, _)| **other != shop).map(|(_, price)| *price);
                checks
                    .entry(price.as_ref().map_or(PriceCheck::NotCompared, |price| compare(price, others)))
                    .or_default()
                    .push(*id);
            }
        }
        store.clusters.save_price_checks(lease, &checks).await?;
    }
}

/// A price is off if it is so against more than half of the others in its currency.
fn compare<'a>((amount, currency): &Price, others: impl Iterator<Item = &'a Price>) -> PriceCheck {
    let ratios: Vec<_> = others.filter(|other| other.1 == *currency).map(|other| amount / other.0).collect();
    let is_mostly = |is_off: fn(f64) -> bool| 2 * ratios.iter().filter(|ratio| is_off(**ratio)).count() > ratios.len();
    match () {
        () if ratios.is_empty() => PriceCheck::NotCompared,
        () if is_mostly(|ratio| ratio >= FAR_OFF) => PriceCheck::TenTimesHigh,
        () if is_mostly(|ratio| ratio <= 1.0 / FAR_OFF) => PriceCheck::TenTimesLow,
        () => PriceCheck::InLine,
    }
}

pub async fn shop_flag(store: &Store, shop: &str) -> Result<Option<String>> {
    let checks = store.clusters.price_checks(shop).await?;
    let is_usual = |check: &PriceCheck| {
        checks.values().filter(|it| *it == check).count() as f64 >= SHARE_OFF * checks.len() as f64
    };
    let usual = [PriceCheck::TenTimesHigh, PriceCheck::TenTimesLow].into_iter().find(is_usual);
    Ok(usual.filter(|_| checks.len() >= LEAST_COMPARED).and_then(PriceCheck::flag))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(amount: f64, others: &[(f64, &str)]) -> PriceCheck {
        let others: Vec<Price> = others.iter().map(|&(amount, currency)| (amount, currency.into())).collect();
        compare(&(amount, "IRR".into()), others.iter())
    }

    #[test]
    fn a_price_is_off_only_against_most_others_in_its_currency() {
        assert!(check(1000.0, &[(100.0, "IRR"), (110.0, "IRR")]) == PriceCheck::TenTimesHigh);
        assert!(check(10.0, &[(100.0, "IRR"), (110.0, "IRR"), (11.0, "IRR")]) == PriceCheck::TenTimesLow);
        assert!(check(1000.0, &[(100.0, "IRR"), (900.0, "IRR")]) == PriceCheck::InLine);
        assert!(check(1000.0, &[(100.0, "USD")]) == PriceCheck::NotCompared);
    }
}
