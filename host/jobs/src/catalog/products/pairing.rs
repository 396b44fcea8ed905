//! Pairs a batch's sightings with stored products. `identity` says which pairs are possible, and the surest go first.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use super::identity::{self, Sameness};
use super::sighting::{Sighting, match_keys, with_suffix};
use model::clock::Millis;
use model::{Masked, PageKey, Product, Shop, StoredProduct};
use store::{Result, Store};

/// If more products than this on one page share a SKU or a set of attributes, it identifies none and is ignored.
const MAX_PAGE_MATES: usize = 8;

/// What a product is looked up by.
#[derive(PartialEq, Eq, Hash)]
enum Mark {
    Id(Masked),
    Attributes(PageKey, Vec<String>),
    Sku(PageKey, String),
}

fn marks(id: &Masked, page: PageKey, product: &Product) -> impl Iterator<Item = Mark> + use<> {
    let sku = product.stated_sku().map(|sku| Mark::Sku(page, sku.to_lowercase()));
    [Mark::Id(id.clone()), Mark::Attributes(page, product.comparable_attributes())].into_iter().chain(sku)
}

/// The stored products that one batch may touch, as they are after the sightings so far.
#[derive(Default)]
pub struct Rows {
    crawl: Millis,
    by_id: HashMap<Masked, StoredProduct>,
    ids_by_mark: HashMap<Mark, BTreeSet<Masked>>,
    ids_by_page: HashMap<PageKey, BTreeSet<Masked>>,
    ids_by_parent: HashMap<Masked, BTreeSet<Masked>>,
    changed: BTreeSet<Masked>,
}

impl Rows {
    pub fn new(crawl: Millis, stored: Vec<StoredProduct>) -> Self {
        let mut rows = Self { crawl, ..Self::default() };
        rows.load(stored);
        rows
    }

    /// Adds the rows that are not loaded yet, and leaves loaded ones unchanged.
    pub fn load(&mut self, stored: Vec<StoredProduct>) {
        for row in stored {
            if !self.by_id.contains_key(&row.id) {
                self.insert(row);
            }
        }
    }

    fn insert(&mut self, row: StoredProduct) {
        for mark in marks(row.current_id(), row.page, &row.product).chain([Mark::Id(row.id.clone())]) {
            self.ids_by_mark.entry(mark).or_default().insert(row.id.clone());
        }
        self.ids_by_page.entry(row.page).or_default().insert(row.id.clone());
        if let Some(parent) = &row.product.parent_id {
            self.ids_by_parent.entry(parent.clone()).or_default().insert(row.id.clone());
        }
        self.by_id.insert(row.id.clone(), row);
    }

    pub fn put(&mut self, row: StoredProduct) {
        self.changed.insert(row.id.clone());
        self.insert(row);
    }

    pub fn into_changed(mut self) -> Vec<StoredProduct> {
        self.changed.iter().filter_map(|id| self.by_id.remove(id)).collect()
    }

    pub fn get(&self, id: &str) -> Option<&StoredProduct> {
        self.by_id.get(id)
    }

    fn is_seen(&self, row: &StoredProduct) -> bool {
        row.last_seen >= self.crawl
    }

    pub fn on_page(&self, page: PageKey) -> impl Iterator<Item = &StoredProduct> {
        let ids = self.ids_by_page.get(&page).into_iter().flatten();
        ids.map(|id| &self.by_id[id]).filter(move |row| row.page == page)
    }

    pub fn variants_of(&self, parent: &str) -> impl Iterator<Item = &StoredProduct> {
        self.ids_by_parent.get(parent).into_iter().flatten().map(|id| &self.by_id[id])
    }

    /// The product of this crawl that the sighting repeats.
    pub fn repeated_by(&self, sighting: &Sighting) -> Option<&StoredProduct> {
        let same_id = self.ids_by_mark.get(&Mark::Id(sighting.id.clone())).into_iter().flatten();
        let is_corrected = |row: &StoredProduct| sighting.is_correction && row.page == sighting.page;
        same_id
            .map(|id| &self.by_id[id])
            .find(|row| self.is_seen(row) && (is_corrected(row) || identity::is_repeat(row, sighting)))
    }

    /// The sighting's own id, with a suffix if another product has had it.
    pub fn free_id(&self, sighting: &Sighting) -> Masked {
        let suffixed = (self.crawl..).map(|number| with_suffix(&sighting.id, number));
        let mut ids = [sighting.id.clone()].into_iter().chain(suffixed);
        // A product that no longer has variants may take their parent id, but an unrelated product may not.
        let is_others_parent = |id: &str| {
            self.variants_of(id)
                .any(|row| row.page != sighting.page || !identity::has_kindred_name(&row.product, &sighting.product))
        };
        ids.find(|id| !self.by_id.contains_key(id) && !is_others_parent(id)).expect("there is no end of suffixes")
    }

    /// For each sighting, the id of the stored product that it is. No product is given twice.
    /// `may_have_moved` says that the shop has products from earlier crawls, which are worth looking for by name.
    pub async fn pair(
        &mut self,
        store: &Store,
        shop: &Shop,
        sightings: &[&Sighting],
        may_have_moved: bool,
    ) -> Result<Vec<Option<Masked>>> {
        let mut pairs = Vec::new();
        for (index, sighting) in
            sightings.iter().enumerate().filter(|(_, it)| self.repeated_by(it).is_none()).collect::<Vec<_>>()
        {
            let mut candidates = self.in_place_of(sighting);
            if may_have_moved && !candidates.iter().any(|(_, sameness)| sameness.is_certain) {
                candidates.extend(self.found_elsewhere(store, shop, sighting).await?);
            }
            pairs.extend(candidates.into_iter().map(|(id, sameness)| (sameness.points, index, id)));
        }
        pairs.sort_by_key(|(points, index, id)| (Reverse(*points), *index, Reverse(self.by_id[id].last_seen)));
        let (mut paired, mut taken) = (vec![None; sightings.len()], HashSet::new());
        for (_, index, id) in pairs {
            if paired[index].is_none() && taken.insert(id.clone()) {
                paired[index] = Some(id);
            }
        }
        Ok(paired)
    }

    /// The products that the sighting could be, of those with its id or on its page.
    fn in_place_of(&self, sighting: &Sighting) -> Vec<(Masked, Sameness)> {
        let telling_ids = |mark: Mark| {
            self.ids_by_mark.get(&mark).filter(|ids| matches!(mark, Mark::Id(_)) || ids.len() <= MAX_PAGE_MATES)
        };
        let ids: BTreeSet<_> =
            marks(&sighting.id, sighting.page, &sighting.product).filter_map(telling_ids).flatten().collect();
        let unseen = ids.into_iter().map(|id| &self.by_id[id]).filter(|row| !self.is_seen(row));
        let same = unseen.filter_map(|row| Some((row.id.clone(), identity::sameness(row, sighting, self.crawl)?)));
        same.filter(|(_, sameness)| sameness.is_in_place).collect()
    }

    /// The products that the sighting could be, of those with its name or its code.
    async fn found_elsewhere(
        &mut self,
        store: &Store,
        shop: &Shop,
        sighting: &Sighting,
    ) -> Result<Vec<(Masked, Sameness)>> {
        let (mut in_place, mut moved) = (Vec::new(), Vec::new());
        let stored = store.products.by_keys(&shop.name, match_keys(&sighting.product)).await?;
        let ids: BTreeSet<_> = stored.iter().map(|row| row.id.clone()).collect();
        self.load(stored);
        for id in ids {
            let row = &self.by_id[&id];
            let Some(sameness) = identity::sameness(row, sighting, self.crawl).filter(|_| !self.is_seen(row)) else {
                continue;
            };
            if sameness.is_in_place {
                in_place.push((id, sameness));
            } else if sameness.has_same_code || !self.may_still_be_listed(store, shop, row).await? {
                moved.push((id, sameness));
            }
        }
        // If several products on other pages match equally well, none of them is chosen.
        let most_points = moved.iter().map(|(_, sameness)| sameness.points).max();
        moved.retain(|(_, sameness)| Some(sameness.points) == most_points);
        in_place.extend(moved.pop().filter(|_| moved.is_empty()));
        Ok(in_place)
    }

    /// Whether the product's own page is still queued or could not be read. Until it is read, a sighting with the same
    /// name must not replace the product.
    async fn may_still_be_listed(&self, store: &Store, shop: &Shop, row: &StoredProduct) -> Result<bool> {
        Ok(row.gone_at.is_none()
            && (row.crawl == self.crawl || store.frontier.is_waiting(&shop.name, shop.crawl, row.page).await?))
    }
}
