//! The pairs that could be matches: those that the matcher joins, and those of products that look alike.
//!
//! Precision and recall are measured over this pool, and `export candidates` writes it. The catalog is clustered for it
//! without applying reviewers' answers, which would correct the very mistakes that are being measured.

use foldhash::HashMap;
use model::matching::OfferId;
use model::review::{Opinion, Purpose, Review};
use rayon::prelude::*;

use super::uniform;
use crate::candidates::{near_pairs, title_likeness};
use crate::catalog::{Catalog, OfferIndex};
use crate::clustering::Clustering;
use crate::pair::{Basis, Conflict};
use crate::stored::StoredCatalog;

/// An offer is paired with about this many others of a large cluster, so that a product which every shop sells does not
/// swamp the rest.
const PARTNERS: usize = 10;
/// The number of a cluster's offers that are used as queries in the search for similar products.
const SCOUTS: usize = 3;
/// The number of other products that each such offer is compared with.
const NEIGHBOURS: usize = 6;
/// Two products are in the pool if two of their titles have this probability, or this likeness.
const LEAST_PROBABILITY: f32 = 0.02;
const LEAST_LIKENESS: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Candidate {
    /// Offers of two shops, the lower index first.
    pub offers: [OfferIndex; 2],
    pub probability: f32,
    pub is_joined: bool,
    /// For a pair that is apart, a rough chance that it is a match all the same.
    pub chance: f32,
}

pub struct Pool {
    /// No pair that barcodes settle is among these.
    pub pairs: Vec<Candidate>,
    /// For each offer, the first offer of its cluster, or else itself.
    products: Vec<OfferIndex>,
    /// The offers of each product that has a cluster, in a random order.
    clusters: HashMap<OfferIndex, Vec<OfferIndex>>,
}

impl Candidate {
    pub fn review(&self, stored: &StoredCatalog, purpose: Purpose) -> Review {
        let opinion = Opinion { is_joined: self.is_joined, probability: self.probability };
        Review { offers: self.offers.map(|offer| stored.id(offer)), purpose, drawn: None, opinion, answer: None }
    }
}

impl Pool {
    pub fn new(stored: &StoredCatalog, threshold: f32) -> Self {
        let catalog = &stored.catalog;
        let products = (0..catalog.offers.len() as OfferIndex).collect();
        let mut pool = Self { pairs: Vec::new(), products, clusters: HashMap::default() };
        for mut members in Clustering::new(catalog, &[], threshold).clusters() {
            let product = members[0];
            members.iter().for_each(|&member| pool.products[member as usize] = product);
            members.sort_by_cached_key(|&member| uniform(member).to_bits());
            pool.clusters.insert(product, members);
        }
        let candidate = |[one, other]: [OfferIndex; 2], is_joined: bool, chance: f32| {
            let is_numbered = stored.id(one).and(stored.id(other)).is_some();
            let judgement = (is_numbered && catalog.offer(one).shop != catalog.offer(other).shop)
                .then(|| catalog.judge(one, other))?;
            let is_settled = matches!(judgement.basis, Basis::Gtin | Basis::Conflict(Conflict::Gtin));
            let (offers, probability) = ([one.min(other), one.max(other)], judgement.probability);
            (!is_settled).then_some(Candidate { offers, probability, is_joined, chance })
        };
        let clusters: Vec<_> = pool.clusters.values().collect();
        let joined =
            clusters.into_par_iter().flat_map_iter(|members| within(members)).filter_map(|it| candidate(it, true, 1.0));
        let apart = pool.alike_products(catalog).into_par_iter().flat_map_iter(|(products, chance)| {
            let pairs = across(pool.members(&products[0]), pool.members(&products[1]));
            pairs.filter_map(|offers| candidate(offers, false, chance)).collect::<Vec<_>>()
        });
        let mut pairs: Vec<_> = joined.chain(apart).collect();
        pairs.par_sort_unstable_by_key(|pair| pair.offers);
        Self { pairs, ..pool }
    }

    /// Names an offer's product by the first offer of its cluster, or by the offer itself if it is in none.
    pub fn product(&self, offer: OfferIndex) -> OfferIndex {
        self.products[offer as usize]
    }

    pub(super) fn members<'a>(&'a self, product: &'a OfferIndex) -> &'a [OfferIndex] {
        self.clusters.get(product).map_or(std::slice::from_ref(product), Vec::as_slice)
    }

    pub(super) fn cluster_count(&self) -> usize {
        self.clusters.len()
    }

    pub(super) fn matched_offers(&self) -> usize {
        self.clusters.values().map(Vec::len).sum()
    }

    /// The share of the matched offers whose ids are above `id`.
    pub(super) fn share_newer_than(&self, stored: &StoredCatalog, id: OfferId) -> f64 {
        let matched = || self.clusters.values().flatten().filter_map(|&offer| stored.id(offer));
        matched().filter(|own| *own > id).count() as f64 / self.matched_offers().max(1) as f64
    }

    /// Each two products that look alike, with a rough chance that they are one.
    fn alike_products(&self, catalog: &Catalog) -> Vec<([OfferIndex; 2], f32)> {
        let is_scout =
            |&offer: &OfferIndex| self.members(&self.product(offer)).iter().take(SCOUTS).any(|it| *it == offer);
        let mut scouts: Vec<_> = (0..catalog.offers.len() as OfferIndex).filter(is_scout).collect();
        let is_other = |one, other| self.product(one) != self.product(other);
        let near = near_pairs(catalog, scouts.iter().copied(), NEIGHBOURS, is_other).into_iter();
        let mut found: Vec<_> =
            near.flat_map(|(one, others)| others.into_iter().map(move |(other, it)| ([one, other], it))).collect();
        // The search for neighbours takes only a few copies of a title, so each copy is also paired with the next.
        scouts.sort_by_key(|&offer| catalog.offer(offer).title);
        let copies = scouts.windows(2).map(|it| [it[0], it[1]]);
        let copies = copies
            .filter(|&[one, other]| catalog.offer(one).title == catalog.offer(other).title && is_other(one, other));
        found.extend(copies.map(|offers| (offers, 0.0)));

        let if_alike = |([one, other], probability): ([OfferIndex; 2], f32)| {
            let likeness = title_likeness(catalog, one, other);
            let [one, other] = [one, other].map(|offer| self.product(offer));
            (probability >= LEAST_PROBABILITY || likeness >= LEAST_LIKENESS)
                .then(|| ([one.min(other), one.max(other)], chance(probability, likeness)))
        };
        let mut alike: Vec<_> = found.into_par_iter().filter_map(if_alike).collect();
        alike.par_sort_unstable_by(|one, other| one.0.cmp(&other.0).then(other.1.total_cmp(&one.1)));
        alike.dedup_by_key(|(products, _)| *products);
        alike
    }
}

/// The pair model's probability, raised for alike titles because the matches that it misses are mostly among those. The
/// chance only steers the sample, so a wrong one widens the intervals and does not bias them.
fn chance(probability: f32, likeness: f32) -> f32 {
    const CHANCE_OF_EQUAL_TITLES: f32 = 0.1;
    probability.max(CHANCE_OF_EQUAL_TITLES * likeness.powi(4))
}

/// All pairs of a small cluster. In a large one, which is taken as a ring, each member with its nearest `PARTNERS`.
fn within(members: &[OfferIndex]) -> impl Iterator<Item = [OfferIndex; 2]> {
    let size = members.len();
    (1..=PARTNERS.min(size) / 2).flat_map(move |step| {
        // A step of half the ring would give each pair twice.
        let starts = if 2 * step == size { step } else { size };
        (0..starts).map(move |start| [members[start], members[(start + step) % size]])
    })
}

/// Pairs with one offer from each product, as densely as `within` would take them if the two were one cluster.
fn across<'a>(one: &'a [OfferIndex], other: &'a [OfferIndex]) -> impl Iterator<Item = [OfferIndex; 2]> + 'a {
    let all = one.len() * other.len();
    let count = all.min((all * PARTNERS).div_ceil(one.len() + other.len() - 1));
    (0..count).map(move |turn| turn * all / count).map(|cell| [one[cell / other.len()], other[cell % other.len()]])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_clusters_give_every_pair_once_and_large_ones_five_for_each_offer() {
        let offers: Vec<_> = (0..200).collect();
        let distinct = |pairs: Vec<[OfferIndex; 2]>| {
            let set: foldhash::HashSet<_> = pairs.iter().map(|&[a, b]| (a.min(b), a.max(b))).collect();
            assert_eq!(set.len(), pairs.len());
            set.len()
        };
        assert_eq!([2, 3, 10, 11, 200].map(|size| distinct(within(&offers[..size]).collect())), [1, 3, 45, 55, 1000]);
        assert_eq!(distinct(across(&offers[..3], &offers[3..7]).collect()), 12);
        assert_eq!(distinct(across(&offers[..1], &offers[1..]).collect()), 10);
    }
}
