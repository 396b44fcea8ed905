//! The store's products as a catalog in memory.

use std::sync::Arc;

use anyhow::Result;
use foldhash::{HashMap, HashSet};
use model::matching::{OfferId, WrittenOffer};
use model::review::{LabelSource, Review};
use model::{Shop, StoredProduct, digest};
use sandbox::Sandbox;
use store::Store;
use store::matching::OfferKey;

use crate::catalog::{Catalog, OfferIndex};
use crate::clustering::{Answer, Scores};
use crate::reading::CatalogReader;

/// The probabilities that the user's own model has given to pairs of stored offers.
pub type ScoredPairs = Vec<([OfferId; 2], f32)>;

pub struct StoredCatalog {
    pub catalog: Catalog,
    /// By index. None for a product that no run has seen.
    ids: Vec<Option<OfferId>>,
    indices: HashMap<OfferId, OfferIndex>,
    /// By index, a hash of the offer's broad category.
    categories: Vec<u32>,
}

impl StoredCatalog {
    pub(crate) fn new(catalog: Catalog, ids: Vec<Option<OfferId>>, categories: Vec<u32>) -> Self {
        let indices = (0..).zip(&ids).filter_map(|(index, id)| Some(((*id)?, index))).collect();
        Self { catalog, ids, indices, categories }
    }

    pub async fn load(store: &Store, sandbox: &Arc<Sandbox>) -> Result<Self> {
        Self::load_with(store, sandbox, |_, _, _| {}).await
    }

    /// Shows each product to `see`, with its offer's id and its index in the catalog. `see` may change the product first.
    pub async fn load_with(
        store: &Store,
        sandbox: &Arc<Sandbox>,
        mut see: impl FnMut(&mut StoredProduct, Option<OfferId>, OfferIndex),
    ) -> Result<Self> {
        let (mut reader, mut ids, mut categories) = (CatalogReader::new(sandbox), Vec::new(), Vec::new());
        let add_page = async |_: &Shop, page: Page| {
            for (mut stored, key) in page {
                see(&mut stored, key.map(|key| key.id), ids.len() as OfferIndex);
                ids.push(key.map(|key| key.id));
                categories.push(digest(stored.product.broad_category().as_bytes()) as u32);
                reader.add(stored.shop.to_string(), written_offer(&stored)).await?;
            }
            Ok(())
        };
        each_page(store, add_page).await?;
        Ok(Self::new(reader.study().await?, ids, categories))
    }

    pub fn id(&self, index: OfferIndex) -> Option<OfferId> {
        self.ids[index as usize]
    }

    pub fn index(&self, id: OfferId) -> Option<OfferIndex> {
        self.indices.get(&id).copied()
    }

    pub(crate) fn category(&self, index: OfferIndex) -> u32 {
        self.categories[index as usize]
    }

    /// None unless both of the review's offers are still in the catalog.
    pub fn indices(&self, review: &Review) -> Option<[OfferIndex; 2]> {
        Some([self.index(review.offers[0]?)?, self.index(review.offers[1]?)?])
    }

    /// Those of the review's offers that are still in the catalog.
    pub fn live_offers(&self, review: &Review) -> impl Iterator<Item = OfferIndex> {
        review.offers.into_iter().filter_map(|id| self.index(id?))
    }

    /// The reviewers' yeses and noes, for the test or not. All of them bind the clusters.
    pub fn answers(&self, reviews: &[Review]) -> Vec<Answer> {
        let answer = |review: &Review| {
            let source = review.source().filter(|source| *source != LabelSource::Identifier)?;
            Some(Answer { offers: self.indices(review)?, is_match: review.label()?, source })
        };
        reviews.iter().filter_map(answer).collect()
    }

    /// Refits the pair model on the answers that have no offer in common with the test.
    pub fn learn_from(&mut self, reviews: &[Review]) {
        let for_test = reviews.iter().filter(|review| review.is_for_test());
        let test_offers: HashSet<_> = for_test.flat_map(|review| self.live_offers(review)).collect();
        let mut lessons = self.answers(reviews);
        lessons.retain(|answer| answer.offers.iter().all(|offer| !test_offers.contains(offer)));
        self.catalog.refit(lessons.into_iter().map(|answer| (answer.offers, answer.is_match)));
    }

    /// A pair with an offer that is no longer stored is left out.
    pub fn scores(&self, scored: &ScoredPairs) -> Scores {
        let indexed =
            |&([one, other], score): &([OfferId; 2], f32)| Some(([self.index(one)?, self.index(other)?], score));
        Scores::new(&self.catalog, scored.iter().filter_map(indexed))
    }
}

/// Some products of one shop, each with its offer if it has one.
pub(super) type Page = Vec<(StoredProduct, Option<OfferKey>)>;

/// Visits every shop's products by shop and id, so that the order does not depend on when they were crawled. A shop
/// without products gives one empty page.
pub(super) async fn each_page(store: &Store, mut visit: impl AsyncFnMut(&Shop, Page) -> Result<()>) -> Result<()> {
    let visit_shop = async |shop: &Shop| {
        let mut products = store.products.after(&shop.name, "").await?;
        if products.is_empty() {
            return visit(shop, Vec::new()).await;
        }
        while let Some((first, last)) = products.first().zip(products.last()) {
            let keys = store.offers.between(&shop.name, &first.id, &last.id).await?;
            let next = store.products.after(&shop.name, &last.id).await?;
            let with_key = |stored: StoredProduct| {
                let key = keys.get(stored.id.as_str()).copied();
                (stored, key)
            };
            visit(shop, std::mem::replace(&mut products, next).into_iter().map(with_key).collect()).await?;
        }
        Ok(())
    };
    store.shops.each(visit_shop).await
}

/// A product that is gone still has a title to learn from, but its price is no longer comparable.
pub(super) fn written_offer(stored: &StoredProduct) -> WrittenOffer {
    let mut offer = WrittenOffer::of(&stored.product);
    offer.price.take_if(|_| stored.gone_at.is_some());
    offer
}
