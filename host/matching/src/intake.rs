//! Turns products, or the lines of a file, into stored offers.

use std::collections::HashMap;

use anyhow::Result;
use futures_util::{StreamExt, stream};

use super::{Matcher, keys};
use model::matching::{StoredOffer, WrittenOffer};
use model::title::OfferFacts;
use model::{Shop, StoredProduct};
use store::matching::{MatchLease, NewOffer, OfferChanges};

/// Publishing holds SQLite's one writer, and so many offers' keys take it some seconds.
const OFFERS_BETWEEN_PUBLISHING: u64 = 1_000_000;

pub struct FileOffer {
    pub id: String,
    pub shop: String,
    pub offer: WrittenOffer,
}

impl Matcher {
    pub(super) async fn take_in_shops(&self, lease: &mut MatchLease) -> Result<u64> {
        let (reader, mut added) = (self.sandbox.title_reader()?, 0);
        let take_in = async |shop: &Shop| {
            let mark = format!("{} {}", shop.visited_at, reader.sha256);
            if self.store.offers.is_matched(shop, &mark).await? {
                return Ok(());
            }
            let mut products = self.store.products.after(&shop.name, "").await?;
            while let Some(last) = products.last() {
                let changes = self.changes(lease, &products).await?;
                self.save(lease, Some(shop), &changes, &mut added).await?;
                products = self.store.products.after(&shop.name, &last.id).await?;
            }
            Ok(self.store.offers.mark_matched(shop, &mark).await?)
        };
        self.store.shops.each(take_in).await?;
        Ok(added)
    }

    pub(super) async fn take_in_file(
        &self,
        lease: &mut MatchLease,
        batches: impl Iterator<Item = Result<Vec<FileOffer>>>,
    ) -> Result<u64> {
        let read = async |batch: Result<Vec<FileOffer>>| {
            let (names, offers): (Vec<_>, Vec<_>) = batch?.into_iter().map(|it| ((it.shop, it.id), it.offer)).unzip();
            anyhow::Ok(names.into_iter().zip(self.read(offers).await?))
        };
        // One batch is read while the one before it is written.
        let (mut batches, mut added) = (std::pin::pin!(stream::iter(batches).map(read).buffered(2)), 0);
        while let Some(batch) = batches.next().await {
            let offers = batch?.map(|((shop, product), facts)| new_offer(lease, shop, product, facts));
            let changes = OfferChanges { added: offers.collect(), ..OfferChanges::default() };
            self.save(lease, None, &changes, &mut added).await?;
        }
        Ok(added)
    }

    async fn read(&self, offers: Vec<WrittenOffer>) -> Result<Vec<OfferFacts>> {
        Ok(self.sandbox.run(move |sandbox| sandbox.read_offers(&offers)).await?)
    }

    /// The products are of one shop, in the order of their ids.
    async fn changes(&self, lease: &mut MatchLease, products: &[StoredProduct]) -> Result<OfferChanges> {
        let (first, last) = (&products[0], &products[products.len() - 1]);
        let known = self.store.offers.between(&first.shop, &first.id, &last.id).await?;
        let mut known: HashMap<_, _> = known.into_iter().map(|offer| (offer.product.clone(), offer)).collect();
        let all_facts = self.read(products.iter().map(|stored| WrittenOffer::of(&stored.product)).collect()).await?;
        let mut changes = OfferChanges::default();
        for (stored, mut facts) in products.iter().zip(all_facts) {
            // A product that is gone still has a title to learn from, but its price is no longer comparable.
            facts.price.take_if(|_| stored.gone_at.is_some());
            match known.remove(stored.id.as_str()) {
                Some(old) if old.facts == facts => {}
                Some(old) if old.facts == (OfferFacts { price: old.facts.price.clone(), ..facts.clone() }) => {
                    changes.repriced.push((old.id, facts.price))
                }
                old => {
                    let mut new = new_offer(lease, stored.shop.to_string(), stored.id.to_string(), facts);
                    new.offer.former_cluster = old.as_ref().and_then(|old| old.cluster);
                    changes.removed.extend(old.map(|old| (old.id, keys::of(&old.facts))));
                    changes.added.push(new);
                }
            }
        }
        Ok(changes)
    }

    async fn save(
        &self,
        lease: &MatchLease,
        shop: Option<&Shop>,
        changes: &OfferChanges,
        added: &mut u64,
    ) -> Result<()> {
        self.store.offers.change(lease, shop, changes).await?;
        let before = std::mem::replace(added, *added + changes.added.len() as u64);
        if before / OFFERS_BETWEEN_PUBLISHING < *added / OFFERS_BETWEEN_PUBLISHING {
            self.store.blocks.publish(lease).await?;
        }
        Ok(())
    }
}

fn new_offer(lease: &mut MatchLease, shop: String, product: String, facts: OfferFacts) -> NewOffer {
    let keys = keys::of(&facts);
    NewOffer {
        offer: StoredOffer {
            id: lease.new_id(),
            shop,
            product,
            facts,
            cluster: None,
            former_cluster: None,
            price_check: None,
        },
        keys,
    }
}
