//! The store's products as a catalog in memory.

use std::sync::Arc;

use anyhow::Result;
use foldhash::HashMap;
use model::matching::{OfferId, WrittenOffer};
use model::{Shop, StoredProduct};
use sandbox::Sandbox;
use store::Store;
use store::matching::OfferKey;

use crate::catalog::{Catalog, OfferIndex};
use crate::clustering::Answer;
use crate::reading::CatalogReader;

pub struct StoredCatalog {
    pub catalog: Catalog,
    /// By index. None for a product that no run has seen.
    ids: Vec<Option<OfferId>>,
    indices: HashMap<OfferId, OfferIndex>,
}

impl StoredCatalog {
    pub async fn load(store: &Store, sandbox: &Arc<Sandbox>) -> Result<Self> {
        Self::load_with(store, sandbox, |_, _, _| {}).await
    }

    /// Shows each product to `see`, with its offer's id and its index in the catalog.
    pub async fn load_with(
        store: &Store,
        sandbox: &Arc<Sandbox>,
        mut see: impl FnMut(&StoredProduct, Option<OfferId>, OfferIndex),
    ) -> Result<Self> {
        let (mut reader, mut ids) = (CatalogReader::new(sandbox), Vec::new());
        let add_page = async |_: &Shop, page: Page| {
            for (stored, key) in page {
                see(&stored, key.map(|key| key.id), ids.len() as OfferIndex);
                ids.push(key.map(|key| key.id));
                reader.add(stored.shop.to_string(), written_offer(&stored)).await?;
            }
            Ok(())
        };
        each_page(store, add_page).await?;
        let indices = (0..).zip(&ids).filter_map(|(index, id)| Some(((*id)?, index))).collect();
        Ok(Self { catalog: reader.study().await?, ids, indices })
    }

    pub fn id(&self, index: OfferIndex) -> Option<OfferId> {
        self.ids[index as usize]
    }

    pub fn index(&self, id: OfferId) -> Option<OfferIndex> {
        self.indices.get(&id).copied()
    }

    pub async fn answers(&self, store: &Store) -> Result<Vec<Answer>> {
        let answer = |review: model::matching::Review| {
            Some(Answer {
                offers: [self.index(review.offers.0)?, self.index(review.offers.1)?],
                is_match: review.is_match,
            })
        };
        Ok(store.reviews.answered().await?.into_iter().filter_map(answer).collect())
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
