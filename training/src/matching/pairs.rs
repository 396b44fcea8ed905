//! Makes the labelled pairs that the pair model is fitted on.
//!
//! Non-matches are each offer's nearest neighbours among other products, invented near misses, and vague titles.
//! Matches are the few real ones, and real titles paired with rewritten copies of themselves.

use std::collections::BTreeMap;
use std::sync::Arc;

use matching::candidates::Blocks;
use matching::catalog::{Catalog, Intake, OfferIndex};
use matching::fitted::Fitted;
use matching::pair::Basis;
use model::matching::WrittenOffer;
use model::title::TitleReading;
use rayon::prelude::*;

use super::boosting::Row;
use super::near_misses::NearMisses;
use super::noise::Noise;
use super::original::{Naming, Original};
use super::sets::{Listing, Set};

const NEIGHBOURS: usize = 3;
/// A product with hundreds of sellers gives no more matches than this.
const MOST_MATCHES_OF_PRODUCT: usize = 150;

const REAL_MATCH_WEIGHT: f32 = 3.0;
const GIVEN_PAIR_WEIGHT: f32 = 2.0;
const REWRITTEN_MATCH_WEIGHT: f32 = 0.45;
const REWRITTEN_WEIGHT: f32 = 0.4;
const VAGUE_WEIGHT: f32 = 0.5;
/// Extra weight for non-Persian matches. Those training pairs are nearly all hard, while a real catalog also has many
/// easy matches.
const OTHER_MATCH_FACTOR: f32 = 1.7;

pub struct PairRow {
    pub row: Row,
    pub is_persian: bool,
    pub folds: [Option<usize>; 2],
}

struct Pairs<'a> {
    near_misses: NearMisses<'a>,
    noise: Noise,
    intake: Intake,
    /// For each two offers of the intake in turn: whether they match, their weight and their folds.
    labels: Vec<(bool, f32, [Option<usize>; 2])>,
}

struct Studied<'a> {
    set: &'a Set,
    catalog: Catalog,
    originals: Vec<Original>,
}

pub fn rows(sets: &[&Set], fitted: &Arc<Fitted>) -> Vec<PairRow> {
    let studied = sets.iter().map(|set| study(set, fitted));
    let (persian, other): (Vec<_>, Vec<_>) = studied.partition(|it| it.catalog.knowledge.is_persian);
    rows_of_one_language(&persian, true, fitted)
        .into_iter()
        .chain(rows_of_one_language(&other, false, fitted))
        .collect()
}

fn rows_of_one_language(studied: &[Studied], is_persian: bool, fitted: &Arc<Fitted>) -> Vec<PairRow> {
    let originals = || studied.iter().flat_map(|it| &it.originals);
    let (noise, near_misses) = (Noise::new(originals()), NearMisses::new(originals()));
    let mut pairs = Pairs { noise, near_misses, intake: Intake::default(), labels: Vec::new() };
    for Studied { set, catalog, originals } in studied {
        if set.matches.is_empty() {
            pairs.add_neighbours(set, catalog, originals);
            pairs.add_real_matches(set);
            set.listings.iter().zip(originals).for_each(|(listing, original)| pairs.add_rewritten(listing, original));
        }
        if !is_persian {
            set.listings
                .iter()
                .zip(originals)
                .step_by(14)
                .for_each(|(listing, original)| pairs.add_bare_near_miss(listing, original));
        }
        for (pair, is_match) in set.pairs() {
            pairs.add([&pair[0], &pair[1]], [&pair[0].reading, &pair[1].reading], is_match, GIVEN_PAIR_WEIGHT);
        }
    }
    let mut catalog = Catalog::with_fitted_counts(pairs.intake, fitted.clone());
    catalog.knowledge.is_persian = is_persian;
    let row = |(index, &(is_positive, weight, folds)): (usize, &(bool, f32, _))| {
        let first = 2 * index as OfferIndex;
        // A pair that a GTIN or a conflict decides never reaches the model, so it is not trained on.
        let Basis::Model { features, is_persian: is_judged_so, .. } = catalog.judge(first, first + 1).basis else {
            return None;
        };
        // Persian noise on an English title is like nothing that a shop writes.
        if is_judged_so != is_persian {
            return None;
        }
        let weight = if is_positive && !is_persian { OTHER_MATCH_FACTOR * weight } else { weight };
        Some(PairRow { row: Row { features, is_positive, weight }, is_persian, folds })
    };
    pairs.labels.par_iter().enumerate().filter_map(row).collect()
}

fn study<'a>(set: &'a Set, fitted: &Arc<Fitted>) -> Studied<'a> {
    let mut intake = Intake::default();
    set.listings.iter().for_each(|listing| intake.add(&listing.shop, &listing.offer, &listing.reading));
    let catalog = Catalog::with_fitted_counts(intake, fitted.clone());
    let originals = (0..).zip(&set.listings).map(|(index, it)| Original::new(&catalog, index, &it.reading)).collect();
    Studied { set, catalog, originals }
}

impl Pairs<'_> {
    fn add(&mut self, listings: [&Listing; 2], readings: [&TitleReading; 2], is_match: bool, weight: f32) {
        for (listing, reading) in listings.iter().zip(readings) {
            self.intake.add("", &listing.offer, reading);
        }
        self.labels.push((is_match, weight, listings.map(|listing| listing.fold)));
    }

    /// The listing at another seller's price, or often at none.
    fn repriced(&mut self, listing: &Listing) -> Listing {
        let chance = &mut self.noise.chance;
        let spread = [0.03, 0.05, 0.1, 0.1, 0.2, 0.4, 0.8][chance.usize(..7)];
        let factor = (spread * (2.0 * chance.f64() - 1.0)).exp();
        let price =
            listing.offer.price.clone().filter(|_| chance.bool()).map(|(amount, currency)| (amount * factor, currency));
        Listing { offer: WrittenOffer { price, ..WrittenOffer::default() }, fold: listing.fold, ..Listing::default() }
    }

    /// Adds each offer's nearest neighbours as non-matches. In a labelled set those are offers with another label, and
    /// in an unlabelled set they are other offers of the same shop.
    fn add_neighbours(&mut self, set: &Set, catalog: &Catalog, originals: &[Original]) {
        let mut ranges = BTreeMap::<Option<&str>, Vec<OfferIndex>>::new();
        for (index, listing) in (0..).zip(&set.listings) {
            ranges.entry(listing.label.is_none().then_some(&listing.shop)).or_default().push(index);
        }
        let is_other_product = |one: OfferIndex, other: OfferIndex| {
            let labels = [one, other].map(|index| &set.listings[index as usize].label);
            let is_repeat = catalog.is_plain_repeat(catalog.offer(one).title, catalog.offer(other).title);
            (labels[0].is_none() || labels[0] != labels[1])
                && !is_repeat
                && !matches!(catalog.judge(one, other).basis, Basis::Conflict(_))
        };
        let nearest = |offer: OfferIndex, neighbours: Vec<OfferIndex>| {
            let others = neighbours.into_iter().filter(|&other| is_other_product(offer, other)).take(NEIGHBOURS);
            others.map(|other| [offer.min(other) as usize, offer.max(other) as usize]).collect::<Vec<_>>()
        };
        let found = ranges.values().flat_map(|offers| Blocks::new(catalog, offers).map(catalog, |_| true, nearest));
        let mut found: Vec<_> = found.flatten().collect();
        found.sort_unstable();
        found.dedup();
        for [one, other] in found {
            let readings = match self.noise.chance.u8(..3) {
                0 => self.noise.rewrite([&originals[one], &originals[other]]),
                _ => [one, other].map(|index| set.listings[index].reading.clone()),
            };
            let repriced = self.repriced(&set.listings[other]);
            self.add([&set.listings[one], &repriced], readings.each_ref(), false, 1.0);
        }
    }

    fn add_real_matches(&mut self, set: &Set) {
        let mut products = BTreeMap::<&str, Vec<&Listing>>::new();
        for listing in &set.listings {
            listing.label.iter().for_each(|label| products.entry(label).or_default().push(listing));
        }
        for listings in products.values() {
            let pairs = (0..listings.len()).flat_map(|one| (0..one).map(move |other| [listings[one], listings[other]]));
            for pair in self.noise.chance.choose_multiple(pairs, MOST_MATCHES_OF_PRODUCT) {
                self.add(pair, pair.map(|listing| &listing.reading), true, REAL_MATCH_WEIGHT);
            }
        }
    }

    /// Adds a title and its near miss as a non-match, without noise. The non-Persian data has hardly any pair that
    /// differs only in the deciding word.
    fn add_bare_near_miss(&mut self, listing: &Listing, original: &Original) {
        if let Some(near_miss) = self.near_misses.of(original) {
            self.add([listing; 2], [&listing.reading, &near_miss.into_reading()], false, REWRITTEN_WEIGHT);
        }
    }

    fn add_rewritten(&mut self, listing: &Listing, original: &Original) {
        let (other, is_sampled) = (self.repriced(listing), self.noise.chance.u8(..4) == 0);
        if original.naming == Naming::Vague {
            return self.add([listing, &other], [&listing.reading; 2], false, VAGUE_WEIGHT);
        }
        let readings = self.noise.rewrite([original; 2]);
        self.add([listing, &other], readings.each_ref(), true, REWRITTEN_MATCH_WEIGHT);
        if let Some(near_miss) = self.near_misses.of(original) {
            // Noise on the changed title could undo the change.
            let readings = self.noise.rewrite([&near_miss, original]);
            self.add([listing, &other], readings.each_ref(), false, REWRITTEN_WEIGHT);
        }
        if let Some(vague) = original.kind_only().filter(|_| is_sampled) {
            self.add([listing, &other], [&vague, &vague], false, VAGUE_WEIGHT);
        }
        if let Some(vague) =
            original.one_word(&mut self.noise.chance).filter(|it| is_sampled || it.words[0].text.is_ascii())
        {
            self.add([listing, &other], [&listing.reading, &vague], false, VAGUE_WEIGHT);
        }
        if let Some(vague) = original.without_model().filter(|_| is_sampled) {
            self.add([listing, &other], [&listing.reading, &vague], false, VAGUE_WEIGHT);
            self.add([listing, &other], [&vague, &vague], false, VAGUE_WEIGHT / 2.0);
            // Shops that give only a brand and a size mostly mean that brand's usual product of the size.
            if original.has_brand() && !listing.reading.quantities.is_empty() {
                let sized = TitleReading { quantities: listing.reading.quantities.clone(), ..vague };
                self.add([listing, &other], [&sized, &sized], true, REWRITTEN_WEIGHT);
            }
        }
    }
}
