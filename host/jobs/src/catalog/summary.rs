//! Sums a shop's rows up at the end of a crawl, and flags what looks wrong.

use std::collections::{BTreeMap, HashMap, HashSet};

use rust_decimal::prelude::ToPrimitive;
use strum::VariantArray;

use model::clock::Millis;
use model::revisit::Look;
use model::{Absence, Availability, Field, Jump, ProductFlag, ShopFlag, StoredProduct, Summary, digest};

/// Fewest products for the flags on alike or implausible values, because fewer may look so by chance.
const MANY_PRODUCTS: u64 = 8;
/// A median price below this is implausible for an Iranian online shop, and suggests a wrong unit.
const LEAST_MEDIAN_RIALS: i64 = 20_000;
/// A median price that moves by `JUMP_FACTOR` has jumped, and one that moves back by `RETURN_FACTOR` has returned.
const JUMP_FACTOR: i64 = 7;
const RETURN_FACTOR: i64 = 4;
const LOW_CONFIDENCE: f64 = 0.7;

#[derive(Default)]
pub struct Tally {
    crawl: Millis,
    absence: Absence,
    now: Millis,
    summary: Summary,
    live: u64,
    /// The rows of earlier crawls that this one has seen.
    seen_again: u64,
    filled: BTreeMap<Field, u64>,
    /// The pages seen so far. Variants share a name and often a price, so only one row a page counts towards likeness.
    pages: HashSet<i64>,
    names: HashSet<i64>,
    rows_by_price: HashMap<rust_decimal::Decimal, u64>,
    rials: Vec<i64>,
    for_sale: u64,
    for_sale_without_price: u64,
    unverified: u64,
    doubtful: u64,
}

impl Tally {
    /// `absence` is what the crawl's last write is about to apply.
    pub fn new(crawl: Millis, absence: Absence, now: Millis) -> Self {
        Self { crawl, absence, now, ..Self::default() }
    }

    pub fn add(&mut self, row: &StoredProduct) {
        let is_withdrawn = self.absence == Absence::Certain && row.crawl != self.crawl;
        let is_long_missed = row.missed_since.is_some_and(|since| self.now - since >= Absence::LONGEST);
        let is_going = row.gone_at.is_none() && (is_withdrawn || self.absence != Absence::Unknown && is_long_missed);
        self.summary.gone += u64::from(is_going);
        if is_going || row.gone_at.is_some() {
            return;
        }
        self.live += 1;
        self.summary.new += u64::from(row.first_seen >= self.crawl);
        let has_changed = row.first_seen < self.crawl && row.terms_since >= self.crawl;
        self.summary.changed += u64::from(has_changed);
        self.seen_again += u64::from(has_changed || row.first_seen < self.crawl && row.crawl == self.crawl);
        let (product, terms) = (&row.product, &row.product.terms);
        Field::VARIANTS
            .iter()
            .for_each(|&field| *self.filled.entry(field).or_default() += u64::from(field.is_in(product)));
        if self.pages.insert(row.page.0) {
            self.names.insert(digest(product.comparable_name().as_bytes()));
            terms.price.into_iter().for_each(|price| *self.rows_by_price.entry(price).or_default() += 1);
        }
        self.rials.extend(terms.price_in_rials().and_then(|rials| rials.to_i64()).filter(|rials| *rials > 0));
        let is_for_sale = terms.availability != Some(Availability::OutOfStock);
        self.for_sale += u64::from(is_for_sale);
        self.for_sale_without_price += u64::from(is_for_sale && terms.price.is_none());
        if terms.price.is_some() {
            self.unverified += u64::from(terms.currency.is_none() || product.has_flag(ProductFlag::UnitUnverified));
            self.doubtful += u64::from(product.confidence.is_some_and(|confidence| confidence < LOW_CONFIDENCE));
        }
    }

    /// What the crawl has shown of the shop's rate of change. A row that it did not see shows nothing.
    pub fn look(&self, requests: u32) -> Look {
        Look { at: self.crawl, products: self.live, known: self.seen_again, changed: self.summary.changed, requests }
    }

    /// Builds the summary. `previous` is the last crawl's summary.
    pub fn finish(mut self, previous: Option<&Summary>) -> Summary {
        self.rials.sort_unstable();
        let median = self.rials.get(self.rials.len() / 2).copied();
        let last_median = previous.and_then(|previous| previous.last_median_rials.or(previous.median_price_rials));
        let open_jump = self.open_jump(median, last_median, previous.and_then(|previous| previous.open_jump));
        let (pages, priced) = (self.pages.len() as u64, self.filled.get(&Field::Price).copied().unwrap_or_default());
        let (priced_pages, commonest) = (self.rows_by_price.values().sum::<u64>(), self.rows_by_price.values().max());
        let flags = [
            (
                ShopFlag::OffByTen,
                open_jump.is_some()
                    || priced >= MANY_PRODUCTS && median.is_some_and(|median| median < LEAST_MEDIAN_RIALS),
            ),
            (
                ShopFlag::PricesAlike,
                priced_pages >= MANY_PRODUCTS && commonest.is_some_and(|count| 10 * count >= 9 * priced_pages),
            ),
            (ShopFlag::NamesAlike, pages >= MANY_PRODUCTS && 2 * self.names.len() as u64 <= pages),
            (ShopFlag::UnitUnverified, 5 * self.unverified > priced),
            (ShopFlag::LowConfidence, 2 * self.doubtful > priced && 5 * self.unverified <= priced),
            (ShopFlag::FewPrices, 2 * self.for_sale_without_price > self.for_sale),
        ];
        let share = |count: u64| (1000.0 * count as f64 / self.live as f64).round() / 1000.0;
        Summary {
            fill_rates: self.filled.iter().map(|(&field, &count)| (field, share(count))).collect(),
            median_price_rials: median,
            last_median_rials: median.or(last_median),
            open_jump,
            flags: flags.into_iter().filter_map(|(flag, applies)| applies.then_some(flag)).collect(),
            ..self.summary
        }
    }

    /// The unresolved price jump after the median has moved from `before` to `now`. `open` is the earlier unresolved
    /// one.
    fn open_jump(&self, now: Option<i64>, before: Option<i64>, open: Option<Jump>) -> Option<Jump> {
        let Some((now, before)) = now.zip(before) else { return open };
        let (direction, factor) = (if now > before { Jump::Up } else { Jump::Down }, now.max(before) / now.min(before));
        match open {
            Some(earlier) if earlier != direction && factor >= RETURN_FACTOR => None,
            Some(earlier) => Some(earlier),
            // A rise from an implausibly low median means that the prices were fixed, so it is no jump.
            None if direction == Jump::Up && before < LEAST_MEDIAN_RIALS => None,
            // A jump counts only if most products changed their price. Otherwise the median has moved because the shop
            // has other goods, or because the stored unit was corrected.
            None => (factor >= JUMP_FACTOR && 2 * self.summary.changed > self.live).then_some(direction),
        }
    }
}

#[cfg(test)]
mod tests {
    use model::Product;

    use super::*;
    use model::{PageKey, Terms};

    fn flags(name: fn(i64) -> i64, toman: fn(i64) -> i64, median_before: Option<i64>) -> Vec<ShopFlag> {
        summary(name, toman, &Summary { median_price_rials: median_before, ..Summary::default() }).flags
    }

    fn summary(name: fn(i64) -> i64, toman: impl Fn(i64) -> i64, previous: &Summary) -> Summary {
        let mut tally = Tally::new(10, Absence::Certain, 10);
        for number in 0..10 {
            let terms = Terms { price: Some(toman(number).into()), currency: Some("IRT".into()), ..Terms::default() };
            let product = Product { name: model::own_words!("{}", name(number)), terms, ..Product::default() };
            tally.add(&StoredProduct {
                product,
                page: PageKey(number),
                crawl: 10,
                terms_since: 10,
                ..StoredProduct::default()
            });
        }
        tally.finish(Some(previous))
    }

    #[test]
    fn a_tenfold_jump_stays_flagged_until_the_prices_return() {
        let mut previous = Summary::default();
        for (toman, is_flagged) in [(50_000, false), (5_000, true), (9_000, true), (16_000, true), (170_000, false)] {
            previous = summary(|n| n, |n| toman + n, &previous);
            assert_eq!(previous.flags.contains(&ShopFlag::OffByTen), is_flagged, "{toman}");
            // A crawl that finds no price must keep the last median and the open jump.
            previous = Tally::new(10, Absence::Certain, 10).finish(Some(&previous));
        }
    }

    #[test]
    fn rows_that_look_alike_or_off_by_ten_are_flagged() {
        assert_eq!(flags(|n| n, |n| 50_000 + n, Some(400_000)), []);
        assert_eq!(flags(|n| n % 2, |n| 50_000 + n, None), [ShopFlag::NamesAlike]);
        assert_eq!(flags(|n| n, |_| 50_000, None), [ShopFlag::PricesAlike]);
        assert_eq!(flags(|n| n, |n| 50_000 + n, Some(5_000_000)), [ShopFlag::OffByTen]);
        assert_eq!(flags(|n| n, |n| 500 + n, None), [ShopFlag::OffByTen]);
    }
}
