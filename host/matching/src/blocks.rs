//! Loads blocks a few at a time, each with its like offers side by side.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;

use model::matching::{BlockKey, OfferId, StoredOffer};
use store::Store;

/// A key that more offers share says little of them, and its block is passed over. They have rarer keys too.
pub const MAX_BLOCK_SIZE: i64 = 5000;
/// An offer is compared with so many of other shops on each side of it.
const NEIGHBOURS: usize = 6;
/// They are looked for within so many places, past its own shop's variants.
const REACH: usize = 100;

pub struct Blocks {
    ids: BTreeMap<BlockKey, Vec<OfferId>>,
    pub offers: HashMap<OfferId, StoredOffer>,
}

/// Splits blocks into batches that have a bounded number of offers.
pub fn batches<Block>(blocks: &[Block], size: fn(&Block) -> i64) -> Vec<&[Block]> {
    let mut offers = 0;
    let fits = |block: &Block, _: &Block| {
        offers = if offers + size(block) < MAX_BLOCK_SIZE { offers + size(block) } else { 0 };
        offers > 0
    };
    blocks.chunk_by(fits).collect()
}

impl Blocks {
    /// Each block comes with its size.
    pub async fn load(store: &Store, blocks: impl Iterator<Item = (BlockKey, i64)>) -> Result<Self> {
        let keys: Vec<_> = blocks.filter(|(_, size)| *size <= MAX_BLOCK_SIZE).map(|(key, _)| key).collect();
        let ids = store.blocks.offers_in(&keys).await?;
        Ok(Self { offers: offers_by_id(store, ids.values().flatten().copied().collect()).await?, ids })
    }

    pub fn sorted(&self) -> impl Iterator<Item = (BlockKey, Vec<&StoredOffer>)> {
        self.ids.iter().map(|(key, ids)| {
            let mut offers: Vec<_> = ids.iter().filter_map(|id| self.offers.get(id)).collect();
            offers.sort_by_cached_key(|offer| (offer.facts.sort_key(), offer.id));
            (*key, offers)
        })
    }
}

/// The nearest offers of other shops before the one at `index`, and those after it.
pub fn neighbours<'a>(block: &[&'a StoredOffer], index: usize) -> [Vec<&'a StoredOffer>; 2] {
    let nearest = |side: &mut dyn Iterator<Item = &&'a StoredOffer>| {
        side.take(REACH).filter(|other| other.shop != block[index].shop).take(NEIGHBOURS).copied().collect()
    };
    [nearest(&mut block[..index].iter().rev()), nearest(&mut block[index + 1..].iter())]
}

/// The ids may repeat.
pub async fn offers_by_id(store: &Store, ids: Vec<OfferId>) -> Result<HashMap<OfferId, StoredOffer>> {
    Ok(store.offers.get(&distinct(ids)).await?.into_iter().map(|offer| (offer.id, offer)).collect())
}

pub fn distinct(ids: impl IntoIterator<Item = i64>) -> Vec<i64> {
    let mut ids = Vec::from_iter(ids);
    ids.sort_unstable();
    ids.dedup();
    ids
}
