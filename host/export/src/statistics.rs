//! The figures of a dataset, for its card and its overview.

use std::collections::BTreeMap;

use anyhow::Result;
use rust_decimal::prelude::ToPrimitive;
use strum::VariantArray;

use super::Selection;
use super::shops::{Assessment, Survey};
use model::clock::Millis;
use model::{Field, Shop, StoredProduct};

/// Most categories that are counted. Beyond this, the rarer half is dropped.
const MAX_CATEGORIES: usize = 50_000;
const UNKNOWN: &str = "unknown";

pub type Counts<Key = String> = BTreeMap<Key, u64>;

#[derive(Default)]
pub struct Statistics {
    pub shops: u64,
    pub platforms: Counts,
    pub outcomes: Counts,
    pub sources: Counts,
    pub survey: Survey,
    pub rows: u64,
    pub gone: u64,
    pub filled: Counts<Field>,
    /// Rows by price band. The key is the band's lower end in toman: 1, 3, 10, 30 and so on.
    prices: Counts<u64>,
    /// Rows by the top level of their category path.
    pub categories: Counts,
    pub modules: Counts,
    /// The first and the last time that a row was seen.
    pub period: Option<(Millis, Millis)>,
}

impl Statistics {
    pub async fn gather(selection: &Selection<'_>) -> Result<Self> {
        let mut statistics = Self::default();
        let add_shop = async |shop: &Shop| {
            statistics.add_shop(shop);
            statistics.survey.add(shop, Assessment::with_example(selection.store, shop).await?);
            Ok(())
        };
        selection.each_shop(add_shop).await?;
        let add_row = |row: &StoredProduct| {
            statistics.add_row(row);
            Ok(())
        };
        selection.each_product(add_row).await?;
        Ok(statistics)
    }

    /// Each field with the percentage of rows that have it.
    pub fn fill_rates(&self) -> Vec<(String, u64)> {
        self.filled
            .iter()
            .map(|(field, count)| (field.to_string(), (100 * count + self.rows / 2) / self.rows.max(1)))
            .collect()
    }

    /// The rows of each price band from the cheapest row's to the dearest row's. Empty bands are kept, because a gap
    /// between two groups of prices is how a wrong unit shows.
    pub fn price_bands(&self) -> Vec<(u64, u64)> {
        let (first, last) = (self.prices.keys().next().copied(), self.prices.keys().next_back().copied());
        // Four times a band's lower end always lies in the next band.
        let bands = std::iter::successors(first, |band| band.checked_mul(4).map(band_of));
        let bands = bands.take_while(|band| Some(*band) <= last);
        bands.map(|band| (band, self.prices.get(&band).copied().unwrap_or_default())).collect()
    }

    fn add_shop(&mut self, shop: &Shop) {
        if shop.alias_of.is_some() {
            return;
        }
        self.shops += 1;
        count(&mut self.platforms, shop.facts.platform.as_ref().map_or(UNKNOWN, |platform| platform));
        count(
            &mut self.outcomes,
            &shop.ending.as_ref().map_or("unfinished".into(), |ending| ending.outcome.to_string()),
        );
        count(
            &mut self.sources,
            &shop.summary.as_ref().and_then(|it| it.source).map_or("none".into(), |it| it.to_string()),
        );
    }

    fn add_row(&mut self, row: &StoredProduct) {
        let product = &row.product;
        self.rows += 1;
        self.gone += u64::from(row.gone_at.is_some());
        Field::VARIANTS
            .iter()
            .for_each(|&field| *self.filled.entry(field).or_default() += u64::from(field.is_in(product)));
        if let Some(toman) =
            product.terms.price_in_rials().and_then(|rials| rials.to_u64()).map(|it| it / 10).filter(|it| *it > 0)
        {
            *self.prices.entry(band_of(toman)).or_default() += 1;
        }
        if let Some(root) = product.category_path.first().or(product.categories.first()) {
            count(&mut self.categories, root);
        }
        if self.categories.len() > MAX_CATEGORIES {
            let mut counts: Vec<_> = self.categories.values().copied().collect();
            let median = *counts.select_nth_unstable(MAX_CATEGORIES / 2).1;
            self.categories.retain(|_, count| *count > median);
        }
        count(&mut self.modules, &row.module);
        let (first, last) = self.period.unwrap_or((row.first_seen, row.last_seen));
        self.period = Some((first.min(row.first_seen), last.max(row.last_seen)));
    }
}

fn band_of(toman: u64) -> u64 {
    let power = 10u64.pow(toman.ilog10());
    if toman / power >= 3 { 3 * power } else { power }
}

fn count(counts: &mut Counts, key: &str) {
    match counts.get_mut(key) {
        Some(count) => *count += 1,
        None => _ = counts.insert(key.into(), 1),
    }
}
