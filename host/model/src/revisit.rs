//! How fast a shop's offers change, and when it is worth its requests to look again.

use serde::{Deserialize, Serialize};

use crate::clock::{DAY, Millis};
use crate::safe_to_store;

/// The weight that earlier crawls keep when one more is added, so that a shop's habits of last year fade.
const MEMORY: f64 = 0.8;
/// The share of offers that change in a day, for a shop that has not been crawled twice yet.
const USUAL_RATE: f64 = 1.0 / 30.0;
/// The usual rate weighs as this part of one crawl. It keeps a crawl with no change from meaning "never", and one with
/// all changed from meaning "always".
const USUAL_WEIGHT: f64 = 0.1;
const SHORTEST_DAYS: f64 = 1.0;

safe_to_store! {
    /// What a shop's crawls have shown of its changes. The sums fade with each crawl.
    #[derive(Clone, Copy, Default, Serialize, Deserialize)]
    #[serde(default)]
    pub struct ChangeRecord {
        /// When the last crawl that found products began. It is 0 before the first.
        pub seen_at: Millis,
        /// That crawl's live products, and its requests.
        pub products: u64,
        pub requests: u32,
        /// These are weighted totals: of the crawls, of the shares of offers that had changed, and of the days between
        /// crawls.
        crawls: f64,
        changed_shares: f64,
        days: f64,
    }
}

/// What one crawl found.
pub struct Look {
    pub at: Millis,
    pub products: u64,
    /// Of the products that the crawl before had too, how many there are and how many have another price or stock.
    pub known: u64,
    pub changed: u64,
    pub requests: u32,
}

impl ChangeRecord {
    /// The record of a shop of which only the size is known.
    pub fn guessed(products: u64, requests: u32) -> Self {
        Self { products, requests, ..Self::default() }
    }

    pub fn after(self, look: Look) -> Self {
        if look.products == 0 {
            return Self { products: 0, requests: look.requests, ..self };
        }
        let next = Self { seen_at: look.at, products: look.products, requests: look.requests, ..self };
        let days = (look.at - self.seen_at) as f64 / DAY as f64;
        if self.seen_at == 0 || look.known == 0 || days <= 0.0 {
            return next;
        }
        // A crawl that follows within hours has had no time to see a change, and so counts for little.
        let weight = days.min(1.0);
        let kept = MEMORY.powf(weight);
        Self {
            crawls: kept * self.crawls + weight,
            changed_shares: kept * self.changed_shares + weight * look.changed as f64 / look.known as f64,
            days: kept * self.days + weight * days,
            ..next
        }
    }

    /// How often an offer changes in a day. A crawl sees several changes of one offer as one, which the logarithm
    /// makes up for.
    pub fn rate(&self) -> f64 {
        if self.crawls == 0.0 {
            return USUAL_RATE;
        }
        let mean_days = self.days / self.crawls;
        let usual_share = (1.0 - (-USUAL_RATE * mean_days).exp()).min(0.5);
        let share = (self.changed_shares + USUAL_WEIGHT * usual_share) / (self.crawls + USUAL_WEIGHT);
        -(1.0 - share).ln() / mean_days
    }

    fn cost(&self) -> f64 {
        f64::from(self.requests.max(1))
    }
}

/// Each shop's days between crawls, for about `budget` requests a day in all.
///
/// A shop's stale offers grow with its products, its rate and its wait, and its requests fall with its wait. The sum of
/// the first is least, for a given sum of the second, if each wait is in proportion to √(requests / (products × rate)).
/// No wait is over `longest_days`, unless the budget does not reach even for that.
pub fn waits(shops: &[ChangeRecord], budget: f64, longest_days: f64) -> Vec<f64> {
    let longest_days = longest_days.max(SHORTEST_DAYS);
    // A shop without products gets an infinite proportion, and so the longest wait.
    let proportions: Vec<_> =
        shops.iter().map(|shop| (shop.cost() / (shop.products as f64 * shop.rate())).sqrt()).collect();
    let waits_at = |scale: f64| proportions.iter().map(move |it| (scale * it).clamp(SHORTEST_DAYS, longest_days));
    let spent_at = |scale: f64| shops.iter().zip(waits_at(scale)).map(|(shop, wait)| shop.cost() / wait).sum::<f64>();
    let (mut low, mut high) = (1e-6_f64, 1e9_f64);
    for _ in 0..30 {
        let middle = (low * high).sqrt();
        if spent_at(middle) > budget { low = middle } else { high = middle }
    }
    let stretch = (spent_at(high) / budget).max(1.0);
    waits_at(high).map(|wait| wait * stretch).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A shop of 1,000 products, crawled ten times at this interval, whose offers change at this rate.
    fn learned(rate: f64, days: i64, requests: u32) -> ChangeRecord {
        let changed = (1000.0 * (1.0 - (-rate * days as f64).exp())).round() as u64;
        let look = |number| Look { at: number * days * DAY, products: 1000, known: 1000, changed, requests };
        (1..=10).fold(ChangeRecord::default(), |record, number| record.after(look(number)))
    }

    #[test]
    fn the_rate_is_learned_whatever_the_interval() {
        for (rate, days) in [(0.02, 3), (0.02, 30), (0.3, 1), (0.3, 7)] {
            let ratio = learned(rate, days, 10).rate() / rate;
            assert!((0.9..1.1).contains(&ratio), "{rate}, {days}: {ratio}");
        }
        assert!(learned(0.0, 7, 10).rate() > 0.0 && learned(50.0, 7, 10).rate().is_finite());
    }

    #[test]
    fn a_rerun_within_the_hour_does_not_make_a_fast_shop_look_still() {
        let fast = learned(0.3, 7, 10);
        let rerun = Look { at: fast.seen_at + DAY / 24, products: 1000, known: 1000, changed: 0, requests: 10 };
        assert!(fast.after(rerun).rate() > 0.9 * fast.rate());
    }

    #[test]
    fn fast_and_cheap_shops_come_sooner_within_the_budget() {
        let dead = ChangeRecord { requests: 3, ..ChangeRecord::default() };
        let shops = [learned(0.3, 7, 100), learned(0.3, 7, 900), learned(0.0, 7, 100), dead];
        let spent = |waits: &[f64]| shops.iter().zip(waits).map(|(shop, wait)| shop.cost() / wait).sum::<f64>();
        let planned = waits(&shops, 200.0, 45.0);
        assert!((planned[1] / planned[0] - 3.0).abs() < 0.01 && planned[2] > planned[1], "{planned:?}");
        assert!(planned[3] == 45.0 && (199.0..=200.0).contains(&spent(&planned)), "{planned:?}");

        assert_eq!(waits(&shops, 1e9, 45.0), [1.0, 1.0, 1.0, 45.0]);
        assert!(spent(&waits(&shops, 5.0, 45.0)) < 5.001);
        assert!(waits(&[], 5.0, 45.0).is_empty());
    }
}
