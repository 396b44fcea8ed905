//! Chooses the pairs of a benchmark: matches from within clusters, and near misses from among each offer's neighbours.

use std::collections::HashSet;

use matching::candidates::near_pairs;
use matching::catalog::{Catalog, OfferIndex};
use matching::pair::{Basis, Conflict};
use model::matching::ClusterId;

/// Most later offers of its cluster that an offer is paired with, so that a product that every shop sells does not
/// swamp the rest.
const MATCHES_OF_AN_OFFER: usize = 2;
/// The model labels a pair as a non-match only if its match probability is below this.
const SURELY_APART: f32 = 0.15;
/// An offer's non-match is looked for among this many of its nearest neighbours.
const NEIGHBOURS: usize = 4;
/// A non-match is a hard one if the two titles share this part of the shorter one's words.
const HARD_LIKENESS: f32 = 0.5;

pub type Pair = [OfferIndex; 2];

/// What a label rests on.
#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum LabelSource {
    Person,
    Identifier,
    Model,
}

impl LabelSource {
    /// The source of a label that no person has given: the GTINs if they decide it, else the model.
    pub fn of(basis: &Basis, is_match: bool) -> Self {
        match (basis, is_match) {
            (Basis::Gtin, true) | (Basis::Conflict(Conflict::Gtin), false) => Self::Identifier,
            _ => Self::Model,
        }
    }
}

/// Matching pairs among the given members of one cluster. The two offers of a pair are from different shops.
pub fn matches(catalog: &Catalog, members: &[OfferIndex]) -> Vec<Pair> {
    let with_later = |(index, &one): (usize, &OfferIndex)| {
        let is_elsewhere = move |other: &&OfferIndex| catalog.offer(**other).shop != catalog.offer(one).shop;
        members[index + 1..].iter().filter(is_elsewhere).take(MATCHES_OF_AN_OFFER).map(move |other| [one, *other])
    };
    members.iter().enumerate().flat_map(with_later).collect()
}

/// Pairs each title of a cluster with the most alike of `offers` that is surely another product.
pub fn non_matches(catalog: &Catalog, offers: &[OfferIndex], clusters: &[Option<ClusterId>]) -> Vec<Pair> {
    let cluster = |offer: OfferIndex| clusters[offer as usize];
    let is_wanted = |one, other| cluster(one).is_some() && cluster(one) != cluster(other);
    let mut taken = HashSet::new();
    let first_apart = |(one, neighbours): (OfferIndex, Vec<(OfferIndex, f32)>)| {
        let mut apart = neighbours.into_iter().filter(|(_, probability)| *probability < SURELY_APART);
        apart.find(|&(other, _)| taken.insert((one.min(other), one.max(other)))).map(|(other, _)| [one, other])
    };
    near_pairs(catalog, offers.iter().copied(), NEIGHBOURS, is_wanted).into_iter().filter_map(first_apart).collect()
}

pub fn is_hard(catalog: &Catalog, pair: Pair) -> bool {
    let [one, other] = pair.map(|offer| catalog.title_of(offer).written());
    let shared = one.iter().filter(|term| other.iter().any(|it| it.word == term.word)).count();
    shared as f32 >= HARD_LIKENESS * one.len().min(other.len()).max(1) as f32
}
