//! Collects offers. Nothing is learnt until all are in, so their order does not matter to what is learnt.

use foldhash::fast::FixedState;
use indexmap::IndexSet;
use model::Gtin;
use model::matching::WrittenOffer;
use model::title::TitleReading;

use super::title::Title;
use super::vocabulary::{Vocabulary, WordId};

/// An offer's place in the order in which the offers were added.
pub type OfferIndex = u32;
pub type ShopId = u32;
pub type TitleId = u32;

#[derive(Clone, Copy)]
pub struct Offer {
    pub shop: ShopId,
    pub title: TitleId,
    pub gtin: Option<Gtin>,
    /// The amount and its currency.
    pub price: Option<(f32, WordId)>,
}

#[derive(Default)]
pub struct Intake {
    pub(super) vocabulary: Vocabulary,
    pub(super) shops: IndexSet<Box<str>, FixedState>,
    /// Offers whose titles read alike share one.
    pub(super) titles: IndexSet<Title, FixedState>,
    pub(super) offers: Vec<Offer>,
}

impl Intake {
    pub fn add(&mut self, shop: &str, offer: &WrittenOffer, reading: &TitleReading) {
        let title = Title::new(&mut self.vocabulary, reading, offer.mpn.as_deref());
        let shop = self.shops.get_index_of(shop).unwrap_or_else(|| self.shops.insert_full(shop.into()).0);
        self.offers.push(Offer {
            shop: shop as ShopId,
            title: self.titles.insert_full(title).0 as TitleId,
            gtin: offer.gtin.as_deref().and_then(Gtin::parse),
            price: offer.price.as_ref().map(|(amount, currency)| (*amount as f32, self.vocabulary.add(currency, ""))),
        });
    }

    pub(super) fn title(&self, id: TitleId) -> &Title {
        &self.titles[id as usize]
    }
}

/// The indices of the offers, in one list for each shop. The lists are in the order of the shops' ids.
pub fn by_shop(offers: &[Offer]) -> Vec<Vec<usize>> {
    let mut shops = Vec::<Vec<usize>>::new();
    for (index, offer) in offers.iter().enumerate() {
        shops.resize_with(shops.len().max(offer.shop as usize + 1), Vec::new);
        shops[offer.shop as usize].push(index);
    }
    shops
}

/// The titles of these offers, each once.
pub fn distinct_titles<'a>(offers: impl IntoIterator<Item = &'a Offer>) -> Vec<TitleId> {
    let mut titles: Vec<_> = offers.into_iter().map(|offer| offer.title).collect();
    titles.sort_unstable();
    titles.dedup();
    titles
}
