//! Finds the offers that are worth comparing with one offer, without comparing every two.
//!
//! Offers that share a key form a block. A key is a GTIN, a telling word, or two such words. A block is sorted so that
//! like titles are adjacent, and an offer meets only its neighbours there, so the size of a block does not matter.

use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::fast::FixedState;
use model::title::{Place, Role};
use rayon::prelude::*;

use crate::catalog::title::Term;
use crate::catalog::{Catalog, OfferIndex};
use crate::pair::codes::Code;

/// How many of a title's weightiest tokens are each a key.
const SINGLE_KEYS: usize = 3;
/// How many of a title's weightiest tokens are combined in pairs as keys.
const PAIRED_KEYS: usize = 5;
/// How many offers on each side of it an offer meets in a block.
const WINDOW: usize = 4;

/// A word or a quantity, hashed so that its spellings are equal, with its weight in tenths.
type Token = (u32, u8);

pub struct Blocks {
    /// The offers, sorted so that like titles are adjacent. Each has its tokens, the most telling first.
    offers: Vec<(OfferIndex, Box<[Token]>)>,
    /// Each key with the place of an offer that has it, in order.
    entries: Vec<(u32, u32)>,
}

impl Blocks {
    pub fn new(catalog: &Catalog, offers: &[OfferIndex]) -> Self {
        let mut offers: Vec<_> = offers.par_iter().map(|&offer| (offer, tokens(catalog, offer))).collect();
        let mut holders = HashMap::<u32, u32>::default();
        offers.iter().flat_map(|(_, tokens)| tokens).for_each(|(hash, _)| *holders.entry(*hash).or_default() += 1);
        // Tokens that only one offer has go last, because as keys they would find no other offer.
        offers.par_iter_mut().for_each(|(_, tokens)| tokens.sort_by_key(|(hash, _)| holders[hash] == 1));
        offers.par_sort_unstable_by(|one, other| {
            let hashes =
                |tokens: &[Token]| -> [u32; 8] { std::array::from_fn(|it| tokens.get(it).map_or(0, |it| it.0)) };
            (hashes(&one.1), one.0).cmp(&(hashes(&other.1), other.0))
        });
        let mut entries = Vec::new();
        for (place, (offer, tokens)) in (0..).zip(&offers) {
            entries.extend(keys(catalog, *offer, tokens).into_iter().map(|key| (key, place)));
        }
        entries.par_sort_unstable();
        Self { offers, entries }
    }

    /// Calls `visit` for each offer that is `is_asked`, with the offers that it meets, the most alike first.
    pub fn map<T: Send>(
        &self,
        catalog: &Catalog,
        is_asked: impl Fn(OfferIndex) -> bool + Sync,
        visit: impl Fn(OfferIndex, Vec<OfferIndex>) -> T + Sync,
    ) -> Vec<T> {
        let asked = self.offers.par_iter().enumerate().filter(|(_, (offer, _))| is_asked(*offer));
        asked.map(|(place, (offer, _))| visit(*offer, self.neighbours(catalog, place))).collect()
    }

    fn neighbours(&self, catalog: &Catalog, place: usize) -> Vec<OfferIndex> {
        let (offer, tokens) = &self.offers[place];
        let mut places = Vec::new();
        for key in keys(catalog, *offer, tokens) {
            let own = self.entries.partition_point(|entry| *entry < (key, place as u32));
            let window = &self.entries[own.saturating_sub(WINDOW)..self.entries.len().min(own + WINDOW + 1)];
            places.extend(window.iter().filter(|entry| entry.0 == key).map(|entry| entry.1 as usize));
        }
        places.sort_unstable();
        places.dedup();
        let gtin = catalog.offer(*offer).gtin;
        let scored = |&other: &usize| {
            let (other, other_tokens) = &self.offers[other];
            let has_same_gtin = gtin.is_some() && gtin == catalog.offer(*other).gtin;
            (f32::from(has_same_gtin) + likeness(tokens, other_tokens), *other)
        };
        let mut neighbours: Vec<_> = places.iter().filter(|&&other| other != place).map(scored).collect();
        neighbours.sort_unstable_by(|one, other| other.0.total_cmp(&one.0).then(one.1.cmp(&other.1)));
        neighbours.into_iter().map(|(_, other)| other).collect()
    }
}

/// For each of the offers, the `most` alike from other shops that are `is_wanted`, each with the pair's probability.
pub fn near_pairs(
    catalog: &Catalog,
    offers: impl IntoIterator<Item = OfferIndex>,
    most: usize,
    is_wanted: impl Fn(OfferIndex, OfferIndex) -> bool + Sync,
) -> Vec<(OfferIndex, Vec<(OfferIndex, f32)>)> {
    // A title takes part once for each of its first few shops, or its copies would be each other's only neighbours.
    let mut shops_of_title = HashMap::<_, Vec<_>>::default();
    let takes_part = |&offer: &OfferIndex| {
        let (shop, shops) = (catalog.offer(offer).shop, shops_of_title.entry(catalog.offer(offer).title).or_default());
        let is_taken = shops.len() < WINDOW && !shops.contains(&shop);
        shops.extend(is_taken.then_some(shop));
        is_taken
    };
    let offers: Vec<_> = offers.into_iter().filter(takes_part).collect();
    let judged = |offer: OfferIndex, neighbours: Vec<OfferIndex>| {
        let is_elsewhere = |other: OfferIndex| catalog.offer(offer).shop != catalog.offer(other).shop;
        let wanted = neighbours.into_iter().filter(|&other| is_elsewhere(other) && is_wanted(offer, other)).take(most);
        (offer, wanted.map(|other| (other, catalog.judge(offer, other).probability)).collect())
    };
    let mut pairs = Blocks::new(catalog, &offers).map(catalog, |_| true, judged);
    pairs.sort_unstable_by_key(|(offer, _)| *offer);
    pairs
}

/// How alike two offers' titles are, from 0 to 1, whatever the pair model makes of them.
pub fn title_likeness(catalog: &Catalog, one: OfferIndex, other: OfferIndex) -> f32 {
    likeness(&tokens(catalog, one), &tokens(catalog, other))
}

/// The cosine similarity of two titles, as vectors whose components are the square roots of the tokens' weights.
fn likeness(one: &[Token], other: &[Token]) -> f32 {
    let total = |tokens: &[Token]| tokens.iter().map(|(_, weight)| f32::from(*weight)).sum::<f32>();
    let shared =
        one.iter().filter_map(|own| other.iter().find(|it| it.0 == own.0).map(|it| f32::from(own.1.min(it.1))));
    shared.sum::<f32>() / (total(one) * total(other)).sqrt().max(1.0)
}

fn hash(value: impl Hash) -> u32 {
    FixedState::default().hash_one(value) as u32
}

fn keys(catalog: &Catalog, offer: OfferIndex, tokens: &[Token]) -> Vec<u32> {
    let title = catalog.title_of(offer);
    let words = &tokens[..tokens.len().min(PAIRED_KEYS)];
    let mut keys: Vec<_> = words.iter().take(SINGLE_KEYS).map(|(hash, _)| *hash).collect();
    for (index, (one, _)) in words.iter().enumerate() {
        keys.extend(words[..index].iter().map(|(other, _)| hash((one.min(other), one.max(other)))));
    }
    // One more key sums the hashes of the name's letters, so that it ignores spacing and word order.
    let named = title.written().iter().filter(|term| term.place == Place::Name);
    let letters = named.flat_map(|term| catalog.knowledge.vocabulary.text(term.word).chars());
    keys.push(letters.map(hash).fold(0, u32::wrapping_add));
    keys.extend(catalog.offer(offer).gtin.map(hash));
    keys
}

fn tokens(catalog: &Catalog, offer: OfferIndex) -> Box<[Token]> {
    const QUANTITY_WEIGHT: u8 = 45;
    let title = catalog.title_of(offer);
    let amounts = title.amounts.iter().map(|amount| (hash((amount.unit, amount.value().to_bits())), QUANTITY_WEIGHT));
    let mut tokens: Vec<_> = title.terms.iter().map(|term| word_token(catalog, term)).chain(amounts).collect();
    tokens.sort_unstable_by_key(|&(hash, weight)| (hash, std::cmp::Reverse(weight)));
    tokens.dedup_by_key(|(hash, _)| *hash);
    tokens.sort_unstable_by_key(|&(hash, weight)| (std::cmp::Reverse(weight), hash));
    tokens.into()
}

/// Hashes a code by its number and a word by its sound, so that other spellings get the same token. If that number or
/// sound is shorter than three characters, the whole text is hashed.
fn word_token(catalog: &Catalog, term: &Term) -> Token {
    let spelling = catalog.knowledge.vocabulary.spelling(term.word);
    let code = Code::of(spelling.text);
    let letters = code.map_or(spelling.sound, |code| code.number);
    let emphasis = match term.place {
        Place::Name if code.is_some() => 1.6,
        Place::Name if matches!(term.role, Role::Brand | Role::Model | Role::Edition) => 1.3,
        Place::Name | Place::Fits => 1.0,
        Place::Aside if code.is_some() => 1.0,
        Place::Aside | Place::Bundle | Place::Translation => 0.4,
    };
    let weight = 10.0 * emphasis * catalog.knowledge.counts.rarity(term.word);
    (hash(if letters.len() > 2 { letters } else { spelling.text }), weight as u8)
}
