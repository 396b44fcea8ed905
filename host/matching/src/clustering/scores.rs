//! The probabilities that the user's own model has given to pairs of offers.

use foldhash::HashMap;
use model::Gtin;

use crate::catalog::{Catalog, OfferIndex};
use crate::pair::Basis;

#[derive(Default)]
pub struct Scores(HashMap<[OfferIndex; 2], f32>);

impl Scores {
    /// Adds the pairs that a shared GTIN settles, which the user's model is not asked about.
    pub fn new(catalog: &Catalog, scored: impl IntoIterator<Item = ([OfferIndex; 2], f32)>) -> Self {
        let mut scores = Self(scored.into_iter().map(|([a, b], score)| ([a.min(b), a.max(b)], score)).collect());
        let mut last_holders = HashMap::<Gtin, OfferIndex>::default();
        for (index, offer) in (0..).zip(&catalog.offers) {
            let earlier = offer.gtin.and_then(|gtin| last_holders.insert(gtin, index));
            let settled = earlier.filter(|&earlier| matches!(catalog.judge(earlier, index).basis, Basis::Gtin));
            scores.0.extend(settled.map(|earlier| ([earlier, index], 1.0)));
        }
        scores
    }

    pub fn get(&self, one: OfferIndex, other: OfferIndex) -> Option<f32> {
        self.0.get(&[one.min(other), one.max(other)]).copied()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = ([OfferIndex; 2], f32)> {
        self.0.iter().map(|(offers, score)| (*offers, *score))
    }
}
