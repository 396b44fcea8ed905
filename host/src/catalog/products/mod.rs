//! From what a crawl has seen to the rows of the store: which stored product each sighting is, and what changes in it.

mod identity;
mod matching;
mod merge;

use std::collections::HashMap;

pub use identity::{Sighting, match_keys, sightings, without_choice};
use matching::Rows;

use super::batch::Batch;
use super::verdict::SOURCE_GRACE;
use crate::model::{Availability, Fields, Offer, PageKey, Period, Product, Shop, StoredProduct};
use crate::store::{Result, Store};

#[derive(Default)]
pub struct Updates {
    pub products: Vec<StoredProduct>,
    /// Each with its product's id.
    pub closed_periods: Vec<(String, Period)>,
}

/// The rows to write for a batch, whose sightings count as seen at the shop's `visited_at`.
pub async fn update(store: &Store, shop: &Shop, batch: &Batch, has_previous_crawl: bool) -> Result<Updates> {
    let sightings = &batch.sightings;
    let mut wanted: Vec<_> = sightings.iter().map(|sighting| (sighting.id.as_str(), sighting.page)).collect();
    wanted.extend(batch.feed_pages.iter().map(|(id, _)| (id.as_str(), PageKey::default())));
    let mut rows = Rows::new(shop.crawl, store.products_by_id_or_page(&shop.name, &wanted).await?);
    let mut sightings_by_page = HashMap::<PageKey, usize>::new();
    sightings.iter().for_each(|sighting| *sightings_by_page.entry(sighting.page).or_default() += 1);
    let mut closed_periods = Vec::new();

    // Sure matches go first, so that a guess cannot take a row that another sighting names by its id.
    let (named, unnamed): (Vec<_>, Vec<_>) = sightings.iter().partition(|sighting| rows.by_id(sighting).is_some());
    for sighting in named.into_iter().chain(unnamed) {
        let is_alone = sightings_by_page[&sighting.page] == 1;
        let variants = if is_alone { variants_behind(sighting, &rows, shop) } else { Vec::new() };
        if !variants.is_empty() {
            for variant in variants {
                rows.put(stand_in(variant, sighting, shop, &mut closed_periods));
            }
            continue;
        }
        let mut stored = rows.by_id(sighting).or_else(|| rows.by_page(sighting, is_alone)).cloned();
        if stored.is_none() && has_previous_crawl {
            stored = rows.by_match_keys(store, shop, sighting).await?;
        }
        match stored {
            // The first sighting in a crawl stands, so a page that is read again after a stop changes nothing.
            Some(stored) if rows.is_seen(&stored) && !(sighting.is_correction && stored.page == sighting.page) => {}
            Some(stored) => rows.put(seen_again(stored, sighting, shop, &mut closed_periods)),
            None => rows.put(first_seen(rows.free_id(sighting), sighting, shop)),
        }
    }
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

fn first_seen(id: String, sighting: &Sighting, shop: &Shop) -> StoredProduct {
    StoredProduct {
        shop: shop.name.clone(),
        found_as: Some(sighting.id.clone()).filter(|found_as| *found_as != id),
        id,
        match_keys: match_keys(&sighting.product),
        page: sighting.page,
        crawl: shop.crawl,
        product: sighting.product.clone(),
        from_feed: if sighting.is_from_feed { Fields::all() } else { Fields::empty() },
        module: sighting.module.to_string(),
        offer_since: shop.visited_at,
        first_seen: shop.visited_at,
        last_seen: shop.visited_at,
        gone_at: None,
        page_read_at: None,
    }
}

fn seen_again(
    stored: StoredProduct,
    sighting: &Sighting,
    shop: &Shop,
    closed: &mut Vec<(String, Period)>,
) -> StoredProduct {
    let merged = merge::merge(&stored.product, stored.from_feed, &sighting.product, sighting.is_from_feed);
    // A period that this very crawl began was misread, and so was one with the same number in another unit.
    let (old, new) = (&stored.product.offer, &merged.product.offer);
    let was_misread =
        stored.offer_since >= shop.crawl || old.differs_only_in_unit(new) && old.availability == new.availability;
    let starts_period = merged.is_new_offer && !was_misread || stored.gone_at.is_some();
    closed.extend(starts_period.then(|| (stored.id.clone(), stored.current_period())));
    StoredProduct {
        match_keys: match_keys(&merged.product),
        product: merged.product,
        from_feed: merged.from_feed,
        offer_since: if starts_period { shop.visited_at } else { stored.offer_since },
        first_seen: stored.first_seen,
        page_read_at: stored.page_read_at,
        ..first_seen(stored.id, sighting, shop)
    }
}

/// The stored variants that a sighting of the whole product stands for. They are not gone, only not shown.
fn variants_behind(whole: &Sighting, rows: &Rows, shop: &Shop) -> Vec<StoredProduct> {
    let is_hidden = |variant: &StoredProduct| {
        let only_feed_shows = !whole.is_from_feed && variant.from_feed.contains(Fields::ROW);
        let is_recent = shop.visited_at - variant.last_seen < SOURCE_GRACE;
        is_sold_out(&whole.product)
            || is_recent && (only_feed_shows || whole.product.has_flag(Product::VARIANTS_UNREAD))
    };
    let is_behind = |row: &&StoredProduct| {
        !whole.product.is_variant() && row.product.is_variant() && row.gone_at.is_none() && is_hidden(row)
    };
    rows.on_page(whole.page).filter(is_behind).cloned().collect()
}

/// A product that is sold out as a whole says so of each variant. Otherwise nothing is learnt about them.
fn stand_in(
    mut variant: StoredProduct,
    whole: &Sighting,
    shop: &Shop,
    closed: &mut Vec<(String, Period)>,
) -> StoredProduct {
    if is_sold_out(&whole.product) && variant.last_seen < shop.crawl {
        if !is_sold_out(&variant.product) {
            closed.push((variant.id.clone(), variant.current_period()));
            variant.product.offer = Offer { availability: Some(Availability::OutOfStock), ..variant.product.offer };
            variant.offer_since = shop.visited_at;
        }
        variant.last_seen = shop.visited_at;
    }
    StoredProduct { crawl: shop.crawl, ..variant }
}

fn is_sold_out(product: &Product) -> bool {
    product.offer.availability == Some(Availability::OutOfStock)
}
