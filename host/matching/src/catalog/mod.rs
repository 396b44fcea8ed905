//! All offers that are matched together, and what can be learnt from them as a whole.

mod counting;
pub mod counts;
mod habits;
mod intake;
pub mod title;
pub mod vocabulary;

use std::sync::Arc;

use foldhash::fast::FixedState;
use indexmap::IndexSet;
pub use intake::{Intake, Offer, OfferIndex, ShopId, TitleId};
use model::matching::WrittenOffer;
use model::title::TitleReading;
use rayon::prelude::*;

use crate::fitted::Fitted;
use crate::pair::Refit;
use crate::titles::brand;
use crate::titles::spellings::Spellings;
use counts::Counts;
use habits::Signature;
use title::Title;
use vocabulary::Vocabulary;

/// A catalog counts as Persian if at least one title in this many is Persian.
const TITLES_FOR_A_PERSIAN_ONE: usize = 10;

pub struct Catalog {
    pub knowledge: Knowledge,
    pub offers: Vec<Offer>,
    pub(crate) refit: Refit,
    titles: Vec<Title>,
    shops: IndexSet<Box<str>, FixedState>,
    signatures: Vec<Signature>,
}

/// What is known of words and brands, from the built-in model and from the catalog's own titles.
pub struct Knowledge {
    pub fitted: Arc<Fitted>,
    pub vocabulary: Vocabulary,
    pub counts: Counts,
    pub spellings: Spellings,
    /// Whether the offers are from Iranian shops, whose habits hold for their titles in Latin letters too.
    pub is_persian: bool,
}

impl Catalog {
    pub fn study(mut intake: Intake, fitted: Arc<Fitted>) -> Self {
        let signatures = habits::undo(&mut intake);
        let counts = counting::count(&intake, &fitted.counts);
        Self::understand(intake, fitted, counts, signatures)
    }

    /// Learns nothing from the offers. The trainer's invented offers must not count as real ones.
    pub fn with_fitted_counts(intake: Intake, fitted: Arc<Fitted>) -> Self {
        let mut counts = Counts::default();
        counts.add_table(&intake.vocabulary, &fitted.counts);
        Self::understand(intake, fitted, counts, Vec::new())
    }

    fn understand(intake: Intake, fitted: Arc<Fitted>, counts: Counts, signatures: Vec<Signature>) -> Self {
        let Intake { vocabulary, shops, titles, offers } = intake;
        let mut titles: Vec<_> = titles.into_iter().collect();
        let is_persian =
            TITLES_FOR_A_PERSIAN_ONE * titles.iter().filter(|title| title.is_persian).count() >= titles.len();
        let mut knowledge = Knowledge { fitted, vocabulary, counts, spellings: Spellings::default(), is_persian };
        titles.par_iter_mut().for_each(|title| brand::mark(&knowledge, title));
        knowledge.spellings = Spellings::learn(&knowledge, &titles);
        titles.par_iter_mut().for_each(|title| knowledge.settle(title));
        Self { knowledge, offers, refit: Refit::default(), titles, shops, signatures }
    }

    pub fn offer(&self, index: OfferIndex) -> &Offer {
        &self.offers[index as usize]
    }

    pub fn title(&self, id: TitleId) -> &Title {
        &self.titles[id as usize]
    }

    pub fn title_of(&self, offer: OfferIndex) -> &Title {
        self.title(self.offer(offer).title)
    }

    pub fn shop_name(&self, shop: ShopId) -> &str {
        &self.shops[shop as usize]
    }

    /// Adds an offer that can be judged, but that nothing is learnt from. It has no GTIN.
    pub fn add_for_judging(&mut self, shop: &str, offer: &WrittenOffer, reading: &TitleReading) -> OfferIndex {
        let mut title = self.understand_another(shop, reading);
        self.knowledge.settle(&mut title);
        let price = offer
            .price
            .as_ref()
            .map(|(amount, currency)| (*amount as f32, self.knowledge.vocabulary.add(currency, "")));
        let shop = self.shops.insert_full(shop.into()).0 as ShopId;
        self.offers.push(Offer { shop, title: self.titles.len() as TitleId, gtin: None, price });
        self.titles.push(title);
        self.offers.len() as OfferIndex - 1
    }

    /// Understands one more title of a shop as the catalog's own were understood, without learning from it.
    pub(crate) fn understand_another(&mut self, shop: &str, reading: &TitleReading) -> Title {
        let mut title = Title::new(&mut self.knowledge.vocabulary, reading, None);
        if let Some(signature) = self.shops.get_index_of(shop).and_then(|shop| self.signatures.get(shop)) {
            signature.remove_from(&mut title);
        }
        brand::mark(&self.knowledge, &mut title);
        title
    }
}

impl Knowledge {
    /// Gives a title whose brand is marked the brand's id, and its terms their weights.
    fn settle(&self, title: &mut Title) {
        title.brand = self.spellings.brand_id(self, title).map(|id| model::digest(id.as_bytes()) as u64);
        // Where the title names its brand, the field adds nothing more.
        if brand::written_span(title).is_some() {
            title.remove_terms(title.stated_brand());
        }
        for index in 0..title.terms.len() {
            let surprise = self.counts.surprise(title.terms[..index].last(), &title.terms[index]);
            title.terms[index].surprise = (10.0 * surprise).round() as u8;
        }
    }
}
