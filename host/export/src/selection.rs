//! The part of the store that an export takes.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::Splits;
use model::clock::{Millis, rfc3339};
use model::{Shop, Site, StoredProduct};
use sandbox::Sandbox;
use store::Store;

#[derive(Default)]
pub struct Filter {
    /// The shops to export. An empty list means all shops.
    pub shops: Vec<Site>,
    /// A row counts if it was seen at some time from `since` and before `until`.
    pub since: Option<Millis>,
    pub until: Option<Millis>,
    pub min_confidence: Option<f64>,
    pub is_live_only: bool,
}

impl Filter {
    /// The active filters in words, for the dataset's card and the overview.
    pub fn in_words(&self) -> Vec<String> {
        let filters = [
            (!self.shops.is_empty()).then(|| "chosen shops only".into()),
            self.since.map(|time| format!("seen since {}", rfc3339(time))),
            self.until.map(|time| format!("seen before {}", rfc3339(time))),
            self.min_confidence.map(|least| format!("confidence of at least {least}")),
            self.is_live_only.then(|| "no row that is gone".into()),
        ];
        filters.into_iter().flatten().collect()
    }

    pub fn takes_period(&self, first: Millis, last: Millis) -> bool {
        self.since.is_none_or(|since| last >= since) && self.until.is_none_or(|until| first < until)
    }
}

pub struct Selection<'a> {
    pub store: &'a Store,
    /// It reads the titles, for the exports that need them understood.
    pub sandbox: &'a Arc<Sandbox>,
    pub filter: Filter,
    pub splits: Splits,
    /// The filter's shops, by the names that they are stored under.
    shops: Vec<Shop>,
}

impl<'a> Selection<'a> {
    pub async fn new(store: &'a Store, sandbox: &'a Arc<Sandbox>, filter: Filter, splits: Splits) -> Result<Self> {
        let mut shops = Vec::new();
        for name in filter.shops.iter().map(Site::shop_name) {
            let shop = store
                .shops
                .get(&name)
                .await?
                .with_context(|| format!("no shop is stored as {name}; `mehman status` lists them"))?;
            let target = match &shop.alias_of {
                Some(target) => store.shops.get(target).await?,
                None => None,
            };
            shops.push(target.unwrap_or(shop));
        }
        shops.sort_by(|one, other| one.name.cmp(&other.name));
        shops.dedup_by(|one, other| one.name == other.name);
        Ok(Self { store, sandbox, filter, splits, shops })
    }

    pub async fn each_shop(&self, mut visit: impl AsyncFnMut(&Shop) -> Result<()>) -> Result<()> {
        if self.shops.is_empty() {
            return self.store.shops.each(visit).await;
        }
        for shop in &self.shops {
            visit(shop).await?;
        }
        Ok(())
    }

    /// Visits each selected product, ordered by shop and id.
    pub async fn each_product(&self, mut visit: impl FnMut(&StoredProduct) -> Result<()>) -> Result<()> {
        let mut visit_taken = |row: &StoredProduct| if self.takes(row) { visit(row) } else { Ok(()) };
        self.each_shop(async |shop| self.store.products.each_of(&shop.name, &mut visit_taken).await).await
    }

    pub fn takes(&self, row: &StoredProduct) -> bool {
        let Filter { min_confidence, is_live_only, .. } = self.filter;
        self.takes_shop(&row.shop)
            && self.takes_period(row.first_seen, row.last_seen)
            && (!is_live_only || row.gone_at.is_none())
            && min_confidence.is_none_or(|least| row.product.confidence.is_some_and(|confidence| confidence >= least))
    }

    pub fn takes_shop(&self, name: &str) -> bool {
        self.shops.is_empty() || self.shops.binary_search_by(|shop| shop.name.as_str().cmp(name)).is_ok()
    }

    pub fn takes_period(&self, first: Millis, last: Millis) -> bool {
        self.filter.takes_period(first, last)
    }
}
