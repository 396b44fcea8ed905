//! Keeps the `parent_id` of variants as it was first stored, even when a shop reassigns its ids.
//!
//! Users group variants by it, and it is the `id` of a whole product. Like a row's `id`, it must never pass to other
//! goods.

use std::collections::HashMap;

use super::identity::has_kindred_name;
use super::pairing::Rows;
use super::sighting::{Sighting, with_suffix};
use model::{Masked, Shop, StoredProduct};
use store::{Result, Store};

/// For each parent id that the sightings name, the one to store.
pub type ParentIds = HashMap<String, Masked>;

/// The parent's id, of a variant that has an id of its own. Other variants are grouped by their page.
fn parent_of(sighting: &Sighting) -> Option<&Masked> {
    sighting.product.parent_id.as_ref().filter(|_| sighting.product.platform_id.is_some())
}

/// Chooses the parent ids to store. `paired` has the stored product of each sighting. When a product has moved to
/// another page, all its stored variants move too, even withdrawn ones, so that they stay grouped.
pub async fn settle(
    store: &Store,
    shop: &Shop,
    rows: &mut Rows,
    sightings: &[&Sighting],
    paired: &[Option<Masked>],
) -> Result<ParentIds> {
    let mut parent_ids = ParentIds::new();
    let mut moves = HashMap::new();
    for (sighting, row) in sightings.iter().zip(paired).filter_map(|(it, id)| Some((it, rows.get(id.as_ref()?)?))) {
        let stored = row.product.parent_id.as_ref().filter(|_| row.product.platform_id.is_some());
        if let Some((given, stored)) = parent_of(sighting).zip(stored) {
            parent_ids.entry(given.to_string()).or_insert_with(|| stored.clone());
            moves.extend((row.page != sighting.page).then(|| (stored.clone(), sighting.page)));
        }
    }
    // The ids of unpaired sightings are looked up, because other products may have had them before.
    let new_ids = sightings
        .iter()
        .zip(paired)
        .filter(|(_, id)| id.is_none())
        .map(|(it, _)| parent_of(it).map_or(&it.id, |id| id));
    let mut wanted: Vec<_> = new_ids.chain(moves.keys()).map(|id| id.as_str()).collect();
    wanted.sort_unstable();
    wanted.dedup();
    rows.load(store.products.with_variants(&shop.name, &wanted).await?);

    for (parent, page) in moves {
        for variant in rows.variants_of(&parent).filter(|row| row.page != page).cloned().collect::<Vec<_>>() {
            rows.put(StoredProduct { page, ..variant });
        }
    }
    for (sighting, given) in sightings.iter().filter_map(|sighting| Some((sighting, parent_of(sighting)?))) {
        if !parent_ids.contains_key(given.as_str()) {
            parent_ids.insert(given.to_string(), id_for_new_variant(rows, shop, sighting, given));
        }
    }
    Ok(parent_ids)
}

/// The parent id for a variant none of whose siblings in this batch is stored.
fn id_for_new_variant(rows: &Rows, shop: &Shop, sighting: &Sighting, given: &Masked) -> Masked {
    let is_its_product =
        |row: &&StoredProduct| row.page == sighting.page && has_kindred_name(&row.product, &sighting.product);
    // The feed may have given the variant's siblings in an earlier answer of this crawl.
    let mut siblings = rows.on_page(sighting.page).filter(is_its_product).filter(|row| row.last_seen >= shop.crawl);
    let of_sibling = siblings.find_map(|row| row.product.parent_id.clone());
    let is_taken = rows.get(given).into_iter().chain(rows.variants_of(given)).any(|row| !is_its_product(&row));
    of_sibling.unwrap_or_else(|| if is_taken { with_suffix(given, shop.crawl) } else { given.clone() })
}
