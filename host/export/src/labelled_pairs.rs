//! Chooses the pairs of a benchmark: matches from within clusters, and near misses from within blocks.

use std::collections::HashSet;

use matching::blocks::{Blocks, neighbours};
use matching::keys;
use matching::pair::{BUILT_IN, Conflict};
use model::matching::{StoredOffer, in_order};
use model::title::OfferFacts;

/// Most later offers of its cluster that an offer is paired with, so that a product that every shop sells does not
/// swamp the rest.
const MATCHES_OF_AN_OFFER: usize = 2;
/// The model labels a pair as a non-match only if its match probability is below this.
const SURELY_APART: f32 = 0.15;
/// A non-match is a hard one if the two titles share this part of the shorter one's words.
const HARD_LIKENESS: f32 = 0.5;

pub type Pair<'a> = [&'a StoredOffer; 2];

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
    pub fn of([one, other]: Pair, is_match: bool) -> Self {
        let is_by_gtin = match is_match {
            true => one.facts.gtin.is_some() && one.facts.gtin == other.facts.gtin,
            false => BUILT_IN.judge(&one.facts, &other.facts).conflict == Some(Conflict::Gtin),
        };
        if is_by_gtin { Self::Identifier } else { Self::Model }
    }
}

/// Matching pairs among the given members of one cluster. The two offers of a pair are from different shops.
pub fn matches<'a>(members: &[&'a StoredOffer]) -> Vec<Pair<'a>> {
    let with_later = |(index, &one): (usize, &&'a StoredOffer)| {
        let others = members[index + 1..].iter().filter(move |other| other.shop != one.shop);
        others.take(MATCHES_OF_AN_OFFER).map(move |other| [one, *other])
    };
    members.iter().enumerate().flat_map(with_later).collect()
}

/// Pairs each offer with its most similar neighbour that is another product. Both offers are in the same `part`, and
/// the first is in a cluster.
pub fn non_matches<'a>(blocks: &'a Blocks, part: impl Fn(&StoredOffer) -> &'static str) -> Vec<Pair<'a>> {
    let (mut pairs, mut taken) = (Vec::new(), HashSet::new());
    for (key, mut block) in blocks.sorted() {
        block.sort_by_key(|offer| part(offer));
        for block in block.chunk_by(|one, other| part(one) == part(other)) {
            for (index, &one) in block.iter().enumerate().filter(|(_, one)| one.cluster.is_some()) {
                let is_apart = |other: &&StoredOffer| {
                    other.cluster != one.cluster && BUILT_IN.judge(&one.facts, &other.facts).probability < SURELY_APART
                };
                let apart = neighbours(block, index).into_iter().flatten().filter(is_apart);
                let Some(other) =
                    apart.max_by(|a, b| likeness(&one.facts, &a.facts).total_cmp(&likeness(&one.facts, &b.facts)))
                else {
                    continue;
                };
                // Two offers may share several blocks, so the pair is taken only in the first of them.
                let others_keys = keys::of(&other.facts);
                let first_shared = keys::of(&one.facts).into_iter().find(|key| others_keys.contains(key));
                if first_shared == Some(key) && taken.insert(in_order(one.id, other.id)) {
                    pairs.push([one, other]);
                }
            }
        }
    }
    pairs
}

pub fn is_hard([one, other]: Pair) -> bool {
    likeness(&one.facts, &other.facts) >= HARD_LIKENESS
}

fn likeness(one: &OfferFacts, other: &OfferFacts) -> f32 {
    let shared = one.words.iter().filter(|word| other.words.iter().any(|it| it.spelling() == word.spelling())).count();
    shared as f32 / one.words.len().min(other.words.len()).max(1) as f32
}
