//! From what a crawl has seen to the rows of the store: which stored product each sighting is, and what changes in it.

mod identity;
mod merge;
mod names;
mod pairing;
mod parents;
mod sighting;

use std::collections::HashSet;

pub use identity::are_near;
use merge::Witness;
pub use merge::is_same_terms;
use names::Likeness;
use pairing::Rows;
pub use sighting::{Sighting, match_keys, sightings, without_choice};

use super::batch::Batch;
use super::verdict::SOURCE_GRACE;
use model::{Availability, Fields, Masked, PageKey, Period, Product, ProductFlag, Shop, StoredProduct, Terms};
use store::{Result, Store};

#[derive(Default)]
pub struct Updates {
    pub products: Vec<StoredProduct>,
    /// The price periods that have ended, each with its product's id.
    pub closed_periods: Vec<(Masked, Period)>,
}

/// The rows to write for a batch, whose sightings count as seen at the shop's `visited_at`.
pub async fn update(store: &Store, shop: &Shop, batch: &Batch, has_previous_crawl: bool) -> Result<Updates> {
    let sightings = &batch.sightings;
    let mut wanted: Vec<_> = sightings.iter().map(|sighting| (sighting.id.as_str(), sighting.page)).collect();
    wanted.extend(batch.feed_pages.iter().map(|(id, _)| (id.as_str(), PageKey::default())));
    let mut rows = Rows::new(shop.crawl, store.products.by_id_or_page(&shop.name, &wanted).await?);
    let mut closed_periods = Vec::new();

    let mut own_sightings = Vec::new();
    for sighting in sightings {
        let variants = if sighting.is_alone { variants_behind(sighting, &rows, shop) } else { Vec::new() };
        own_sightings.extend(variants.is_empty().then_some(sighting));
        for variant in variants {
            rows.put(stand_in(variant, sighting, shop, &mut closed_periods));
        }
    }
    let paired = rows.pair(store, shop, &own_sightings, has_previous_crawl).await?;
    let parent_ids = match has_previous_crawl {
        true => parents::settle(store, shop, &mut rows, &own_sightings, &paired).await?,
        false => parents::ParentIds::new(),
    };
    for (sighting, id) in own_sightings.into_iter().zip(paired) {
        let stored = match rows.repeated_by(sighting) {
            Some(seen) if sighting.is_correction && seen.page == sighting.page => Some(seen),
            // The first sighting in a crawl wins, so a page that is read again after a stop changes nothing.
            Some(_) => continue,
            None => id.and_then(|id| rows.get(&id)),
        };
        let mut row = match stored {
            Some(stored) => seen_again(stored.clone(), sighting, shop, &mut closed_periods),
            None => first_seen(rows.free_id(sighting), sighting, shop),
        };
        if let Some(parent_id) = sighting.product.parent_id.as_ref().and_then(|given| parent_ids.get(given.as_str())) {
            row.product.parent_id = Some(parent_id.clone());
        }
        rows.put(row);
    }
    keep_variants_past_the_limit(sightings, &mut rows, shop);
    for (id, shown) in &batch.feed_pages {
        if let Some(mut stored) = rows.get(id).cloned() {
            shown.iter().for_each(|shown| merge::add_from_page(&mut stored, shown));
            rows.put(StoredProduct {
                match_keys: match_keys(&stored.product),
                page_read_at: Some(shop.visited_at),
                ..stored
            });
        }
    }
    Ok(Updates { products: rows.into_changed(), closed_periods })
}

fn first_seen(id: Masked, sighting: &Sighting, shop: &Shop) -> StoredProduct {
    StoredProduct {
        shop: shop.name.clone(),
        found_as: Some(sighting.id.clone()).filter(|found_as| *found_as != id),
        id,
        match_keys: match_keys(&sighting.product),
        page: sighting.page,
        crawl: shop.crawl,
        product: sighting.product.clone(),
        from_feed: if sighting.is_from_feed { Fields::all() } else { Fields::empty() },
        module: Masked::clone(&sighting.module),
        terms_since: shop.visited_at,
        first_seen: shop.visited_at,
        last_seen: shop.visited_at,
        gone_at: None,
        page_read_at: None,
        feed_seen_at: sighting.is_from_feed.then_some(shop.visited_at),
        missed_since: None,
    }
}

fn seen_again(
    mut stored: StoredProduct,
    sighting: &Sighting,
    shop: &Shop,
    closed: &mut Vec<(Masked, Period)>,
) -> StoredProduct {
    let name = names::compare(&stored.product.comparable_name(), &sighting.product.comparable_name());
    if sighting.is_from_feed && name >= Likeness::OtherModel {
        // The feed now names another model, so the stored GTIN and part number may be the old model's.
        (stored.product.gtin, stored.product.mpn) = (None, None);
    }
    let witness = match stored.feed_seen_at {
        _ if sighting.is_from_feed => Witness::Feed,
        Some(time) if shop.visited_at - time < SOURCE_GRACE => Witness::PageBesideFeed,
        _ => Witness::Page,
    };
    let merged = merge::merge(&stored.product, stored.from_feed, &sighting.product, witness);
    let is_page_outdated = name != Likeness::Equal || merged.product.sku != stored.product.sku;
    // New terms correct the current period instead of starting one if this crawl began it, or if only the unit differs.
    let (old, new) = (&stored.product.terms, &merged.product.terms);
    let was_misread =
        stored.terms_since >= shop.crawl || old.differs_only_in_unit(new) && old.availability == new.availability;
    let starts_period = merged.has_new_terms && !was_misread || stored.gone_at.is_some();
    closed.extend(starts_period.then(|| (stored.id.clone(), stored.current_period())));
    StoredProduct {
        match_keys: match_keys(&merged.product),
        product: merged.product,
        from_feed: merged.from_feed,
        terms_since: if starts_period { shop.visited_at } else { stored.terms_since },
        first_seen: stored.first_seen,
        page_read_at: stored.page_read_at.filter(|_| !is_page_outdated),
        feed_seen_at: if sighting.is_from_feed { Some(shop.visited_at) } else { stored.feed_seen_at },
        ..first_seen(stored.id, sighting, shop)
    }
}

/// The stored variants that a sighting of the whole product hides. They must not be marked gone.
fn variants_behind(whole: &Sighting, rows: &Rows, shop: &Shop) -> Vec<StoredProduct> {
    let is_hidden = |variant: &StoredProduct| {
        let only_feed_shows = !whole.is_from_feed && variant.from_feed.contains(Fields::ROW);
        let is_recent = shop.visited_at - variant.last_seen < SOURCE_GRACE;
        is_sold_out(&whole.product)
            || is_recent && (only_feed_shows || whole.product.has_flag(ProductFlag::VariantsUnread))
    };
    let is_behind = |row: &&StoredProduct| {
        let is_its_variant = row.product.is_variant() && identity::has_kindred_name(&row.product, &whole.product);
        !whole.product.is_variant() && is_its_variant && row.gone_at.is_none() && is_hidden(row)
    };
    rows.on_page(whole.page).filter(is_behind).cloned().collect()
}

/// Keeps the stored variants that a page with too many of them has left out from counting as missing.
fn keep_variants_past_the_limit(sightings: &[Sighting], rows: &mut Rows, shop: &Shop) {
    let is_cut = |sighting: &&Sighting| !sighting.is_alone && sighting.product.has_flag(ProductFlag::VariantsUnread);
    for page in sightings.iter().filter(is_cut).map(|sighting| sighting.page).collect::<HashSet<_>>() {
        let left_out = rows.on_page(page).filter(|row| row.gone_at.is_none() && row.crawl != shop.crawl);
        for row in left_out.cloned().collect::<Vec<_>>() {
            rows.put(StoredProduct { crawl: shop.crawl, ..row });
        }
    }
}

/// Keeps a hidden variant in this crawl. If the whole product is sold out, so is the variant; otherwise its terms stay.
fn stand_in(
    mut variant: StoredProduct,
    whole: &Sighting,
    shop: &Shop,
    closed: &mut Vec<(Masked, Period)>,
) -> StoredProduct {
    if is_sold_out(&whole.product) && variant.last_seen < shop.crawl {
        if !is_sold_out(&variant.product) {
            closed.push((variant.id.clone(), variant.current_period()));
            variant.product.terms = Terms { availability: Some(Availability::OutOfStock), ..variant.product.terms };
            variant.terms_since = shop.visited_at;
        }
        variant.last_seen = shop.visited_at;
    }
    StoredProduct { crawl: shop.crawl, ..variant }
}

fn is_sold_out(product: &Product) -> bool {
    product.terms.availability == Some(Availability::OutOfStock)
}
