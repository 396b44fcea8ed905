//! Finds the stored product that a sighting is: by id, else by page, else by name or code.

use std::collections::{BTreeSet, HashMap};

use super::identity::{Sighting, match_keys};
use crate::clock::Millis;
use crate::model::{Fields, PageKey, Shop, StoredProduct};
use crate::store::{Result, Store};

/// The stored products that one batch may touch, as they are after the sightings so far.
pub struct Rows {
    crawl: Millis,
    by_id: HashMap<String, StoredProduct>,
    ids_by_found_as: HashMap<String, String>,
    ids_by_page: HashMap<PageKey, BTreeSet<String>>,
    changed: BTreeSet<String>,
}

impl Rows {
    pub fn new(crawl: Millis, stored: Vec<StoredProduct>) -> Self {
        let (by_id, ids_by_found_as, ids_by_page, changed) = Default::default();
        let mut rows = Self { crawl, by_id, ids_by_found_as, ids_by_page, changed };
        stored.into_iter().for_each(|row| rows.put(row));
        rows.changed.clear();
        rows
    }

    pub fn put(&mut self, row: StoredProduct) {
        self.ids_by_found_as.extend(row.found_as.clone().map(|found_as| (found_as, row.id.clone())));
        self.ids_by_page.entry(row.page).or_default().insert(row.id.clone());
        self.changed.insert(row.id.clone());
        self.by_id.insert(row.id.clone(), row);
    }

    pub fn into_changed(mut self) -> Vec<StoredProduct> {
        self.changed.iter().filter_map(|id| self.by_id.remove(id)).collect()
    }

    pub fn get(&self, id: &str) -> Option<&StoredProduct> {
        self.by_id.get(id)
    }

    pub fn is_seen(&self, row: &StoredProduct) -> bool {
        row.last_seen >= self.crawl
    }

    pub fn on_page(&self, page: PageKey) -> impl Iterator<Item = &StoredProduct> {
        let ids = self.ids_by_page.get(&page).into_iter().flatten();
        ids.map(|id| &self.by_id[id]).filter(move |row| row.page == page)
    }

    pub fn by_id(&self, sighting: &Sighting) -> Option<&StoredProduct> {
        let found_as = self.ids_by_found_as.get(&sighting.id).map(|id| &self.by_id[id]);
        let found_as = found_as.filter(|row| row.found_as.as_ref() == Some(&sighting.id));
        let same_id = self.by_id.get(&sighting.id).filter(|row| {
            // An id that came from an address says little once its product has moved: the address may have a new one.
            let has_moved = row.found_as.is_some() && sighting.product.platform_id.is_none();
            !has_moved || !self.is_seen(row) && shares_a_key(row, sighting)
        });
        found_as.or(same_id)
    }

    /// `is_alone` says that the page showed no other product.
    pub fn by_page(&self, sighting: &Sighting, is_alone: bool) -> Option<&StoredProduct> {
        let is_free = |row: &&StoredProduct| !self.is_seen(row) && !has_other_platform_id(row, sighting);
        let free: Vec<_> = self.on_page(sighting.page).filter(is_free).collect();
        let sole = |is_match: &dyn Fn(&StoredProduct) -> bool| {
            let matches: Vec<_> = free.iter().copied().filter(|row| is_match(row)).collect();
            let live: Vec<_> = matches.iter().copied().filter(|row| row.gone_at.is_none()).collect();
            [live, matches].into_iter().find(|rows| rows.len() == 1).map(|rows| rows[0])
        };
        let (seen, attributes) = (&sighting.product, sighting.product.comparable_attributes());
        let same_attributes = |row: &StoredProduct| row.product.comparable_attributes() == attributes;
        sole(&|row| same_attributes(row) && shares_a_key(row, sighting))
            .or_else(|| sole(&|row| same_attributes(row) && (is_alone || !attributes.is_empty())))
            .or_else(|| {
                sole(&|row| {
                    seen.stated_sku().is_some()
                        && row.product.stated_sku() == seen.stated_sku()
                        && row.product.is_variant() == seen.is_variant()
                })
            })
    }

    /// The one live product with this code or name, if its old page is no longer listed.
    pub async fn by_match_keys(
        &self,
        store: &Store,
        shop: &Shop,
        sighting: &Sighting,
    ) -> Result<Option<StoredProduct>> {
        let keys = match_keys(&sighting.product);
        let [by_name, by_code] = store.sole_products_by_keys(&shop.name, keys).await?;
        for stored in [by_code, by_name].into_iter().flatten() {
            let row = self.by_id.get(&stored.id).unwrap_or(&stored);
            let has_other_code = row.match_keys.code.zip(keys.code).is_some_and(|(old, new)| old != new);
            let is_free = row.crawl != self.crawl && !has_other_code && !has_other_platform_id(row, sighting);
            if is_free && store.queued_kinds(&shop.name, shop.crawl, &[row.page]).await?.is_empty() {
                return Ok(Some(row.clone()));
            }
        }
        Ok(None)
    }

    /// The sighting's own id, unless a product that has moved away still has it.
    pub fn free_id(&self, sighting: &Sighting) -> String {
        if self.by_id.contains_key(&sighting.id) {
            format!("{}-{:x}", sighting.id, self.crawl)
        } else {
            sighting.id.clone()
        }
    }
}

fn shares_a_key(row: &StoredProduct, sighting: &Sighting) -> bool {
    let keys = match_keys(&sighting.product);
    row.match_keys.name == keys.name || keys.code.is_some() && row.match_keys.code == keys.code
}

/// A feed and a page may number one product differently, so only ids from the same kind of source can conflict.
fn has_other_platform_id(row: &StoredProduct, sighting: &Sighting) -> bool {
    let is_same_source = row.from_feed.contains(Fields::PLATFORM_ID) == sighting.is_from_feed;
    let ids = row.product.platform_id.as_ref().zip(sighting.product.platform_id.as_ref());
    is_same_source && ids.is_some_and(|(old, new)| old != new)
}
