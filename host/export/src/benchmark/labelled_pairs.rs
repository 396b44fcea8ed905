//! The pairs that get a label without a reviewer: matches from within clusters, and near misses from among each offer's
//! neighbours.

use foldhash::{HashMap, HashSet};

use super::matched::Matched;
use matching::candidates::near_pairs;
use matching::catalog::{Catalog, OfferIndex};
use matching::pair::Basis;
use matching::review::accuracy::sure_label;
use model::review::{LabelSource, Opinion, Reviewer};

/// The maximum number of matching pairs that start from one offer, so that a product that every shop sells does not
/// swamp the rest.
const MATCHES_OF_AN_OFFER: usize = 2;
/// An offer's non-match is looked for among this many of its nearest neighbours.
const NEIGHBOURS: usize = 4;

pub type Pair = [OfferIndex; 2];

pub struct Labelled {
    pub offers: Pair,
    pub is_match: bool,
    pub by: Reviewer,
}

/// The labelled pairs among `offers`, which are those of one part.
pub fn among(matched: &Matched, offers: &[OfferIndex]) -> Vec<Labelled> {
    let catalog = &matched.stored.catalog;
    let cluster = |offer: OfferIndex| matched.cluster_of[offer as usize];
    let mut members = HashMap::<_, Vec<_>>::default();
    offers.iter().for_each(|&offer| members.entry(cluster(offer)).or_default().push(offer));
    let mut pairs = Vec::new();
    for members in matched.clusters.keys().filter_map(|id| members.get(&Some(*id))) {
        for (index, &one) in members.iter().enumerate() {
            let elsewhere =
                members[index + 1..].iter().filter(|other| catalog.offer(**other).shop != catalog.offer(one).shop);
            pairs.extend(elsewhere.take(MATCHES_OF_AN_OFFER).filter_map(|&other| label(catalog, [one, other], true)));
        }
    }
    let is_wanted = |one, other| cluster(one).is_some() && cluster(one) != cluster(other);
    let mut taken = HashSet::default();
    for (one, neighbours) in near_pairs(catalog, offers.iter().copied(), NEIGHBOURS, is_wanted) {
        let mut apart = neighbours.into_iter().filter_map(|(other, _)| label(catalog, [one, other], false));
        pairs.extend(
            apart.find(|Labelled { offers: [one, other], .. }| taken.insert((*one.min(other), *one.max(other)))),
        );
    }
    pairs
}

/// None if neither the barcodes nor the model are sure of the pair.
fn label(catalog: &Catalog, offers @ [one, other]: Pair, is_joined: bool) -> Option<Labelled> {
    let (judgement, [own, others]) = (catalog.judge(one, other), offers.map(|offer| catalog.offer(offer)));
    let is_match = sure_label(Opinion { is_joined, probability: judgement.probability })?;
    let has_other_gtin = own.gtin.zip(others.gtin).is_some_and(|(own, others)| own != others);
    // Each colour of a product has a barcode of its own, so two barcodes beside the same words prove nothing.
    if has_other_gtin && catalog.is_plain_repeat(own.title, others.title) {
        return None;
    }
    let by = match has_other_gtin || matches!(judgement.basis, Basis::Gtin) {
        true => Reviewer { name: "gtin".into(), source: LabelSource::Identifier },
        false => Reviewer { name: "model:mehman".into(), source: LabelSource::Model },
    };
    Some(Labelled { offers, is_match, by })
}
