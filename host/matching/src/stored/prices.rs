//! Finds prices that are ten times off the same product's in other shops, as when toman is taken for rials.

use anyhow::Result;
use foldhash::HashMap;
use model::ShopFlag;
use model::matching::PriceCheck;
use store::Store;

use crate::catalog::{Catalog, OfferIndex, ShopId};

/// Honest prices differ too, so "ten times" starts here.
const FAR_OFF: f32 = 6.0;
/// A shop is flagged when this many of its prices have been compared, and this share of them is off in one direction.
const LEAST_COMPARED: usize = 3;
const SHARE_OFF: f64 = 0.9;

/// The check of each member of one cluster.
pub(super) fn check(catalog: &Catalog, members: &[OfferIndex]) -> Vec<PriceCheck> {
    let offers = || members.iter().map(|&member| catalog.offer(member));
    // Each shop has one vote, however many variants it lists.
    let votes: HashMap<ShopId, _> = offers().filter_map(|offer| Some((offer.shop, offer.price?))).collect();
    let mut by_currency = HashMap::<_, Vec<f32>>::default();
    votes.values().for_each(|(amount, currency)| by_currency.entry(*currency).or_default().push(*amount));
    by_currency.values_mut().for_each(|amounts| amounts.sort_unstable_by(f32::total_cmp));
    let check = |offer: &crate::catalog::Offer| {
        let (amount, currency) = offer.price?;
        let own_vote = votes.get(&offer.shop).filter(|vote| vote.1 == currency).map(|vote| vote.0);
        Some(compare(amount, by_currency.get(&currency)?, own_vote))
    };
    offers().map(|offer| check(offer).unwrap_or(PriceCheck::NotCompared)).collect()
}

/// A price is off if it is so against more than half of the other shops' votes. `votes` are sorted.
fn compare(amount: f32, votes: &[f32], own_vote: Option<f32>) -> PriceCheck {
    let (is_far_lower, is_far_higher) = (|vote: &f32| vote * FAR_OFF <= amount, |vote: &f32| *vote >= amount * FAR_OFF);
    let lower = votes.partition_point(is_far_lower) - own_vote.iter().copied().filter(is_far_lower).count();
    let higher = votes.len()
        - votes.partition_point(|vote| !is_far_higher(vote))
        - own_vote.iter().copied().filter(is_far_higher).count();
    match votes.len() - own_vote.iter().len() {
        0 => PriceCheck::NotCompared,
        others if 2 * lower > others => PriceCheck::TenTimesHigh,
        others if 2 * higher > others => PriceCheck::TenTimesLow,
        _ => PriceCheck::InLine,
    }
}

pub async fn shop_flag(store: &Store, shop: &str) -> Result<Option<ShopFlag>> {
    let checks = store.clusters.price_checks(shop).await?;
    let is_usual = |(check, _): &(PriceCheck, ShopFlag)| {
        checks.values().filter(|it| *it == check).count() as f64 >= SHARE_OFF * checks.len() as f64
    };
    let flags = [(PriceCheck::TenTimesHigh, ShopFlag::TenTimesHigh), (PriceCheck::TenTimesLow, ShopFlag::TenTimesLow)];
    let usual = flags.into_iter().find(is_usual).map(|(_, flag)| flag);
    Ok(usual.filter(|_| checks.len() >= LEAST_COMPARED))
}

/// Each shop that has a `shop_flag`, with that flag.
pub async fn flagged_shops(store: &Store) -> Result<Vec<(String, ShopFlag)>> {
    let mut flagged = Vec::new();
    for shop in store.clusters.shops_with_price_flags().await? {
        flagged.extend(shop_flag(store, &shop).await?.map(|flag| (shop, flag)));
    }
    Ok(flagged)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_price_is_off_only_against_most_other_shops() {
        assert!(compare(1000.0, &[100.0, 110.0, 1000.0], Some(1000.0)) == PriceCheck::TenTimesHigh);
        assert!(compare(10.0, &[10.0, 11.0, 100.0, 110.0], Some(10.0)) == PriceCheck::TenTimesLow);
        assert!(compare(1000.0, &[100.0, 900.0, 1000.0], Some(1000.0)) == PriceCheck::InLine);
        assert!(compare(1000.0, &[100.0], Some(100.0)) == PriceCheck::NotCompared);
    }
}
