//! Judges whether two offers are one product.

mod alignment;
pub mod codes;
pub mod conflicts;
mod features;

pub use conflicts::Conflict;
use model::title::{Place, Role};

use crate::catalog::{Catalog, Offer, OfferIndex, TitleId};
use crate::forest::{Direction, Features, Forest};
use alignment::AlignedTerm;

/// From this probability on, two offers are one product, unless the user sets another.
pub const THRESHOLD: f32 = 0.5;

pub struct Judgement {
    pub probability: f32,
    pub basis: Basis,
}

pub enum Basis {
    Gtin,
    Conflict(Conflict),
    /// One of the titles has no word to compare.
    NoWords,
    Model {
        features: Features,
        is_persian: bool,
        /// Whether the titles share a code or a model's name, beside which other words may be mere description.
        shares_model: bool,
    },
}

impl Catalog {
    pub fn judge(&self, one: OfferIndex, other: OfferIndex) -> Judgement {
        let offers = [self.offer(one), self.offer(other)];
        let titles = offers.map(|offer| self.title(offer.title));
        let conflict = |conflict| Judgement { probability: 0.0, basis: Basis::Conflict(conflict) };
        // Sellers give a used piece, or a pack of six, the barcode of one new piece.
        if titles[0].condition != titles[1].condition {
            return conflict(Conflict::Condition);
        }
        if conflicts::has_other_quantity(&self.knowledge.vocabulary, &titles[0].amounts, &titles[1].amounts) {
            return conflict(Conflict::Quantity);
        }
        match offers[0].gtin.zip(offers[1].gtin) {
            Some((one, other)) if one == other => Judgement { probability: 1.0, basis: Basis::Gtin },
            Some(_) => conflict(Conflict::Gtin),
            None if titles.iter().any(|title| title.terms.is_empty()) => {
                Judgement { probability: 0.0, basis: Basis::NoWords }
            }
            None if conflicts::is_accessory_beside_other(titles) => conflict(Conflict::Accessory),
            None => {
                let is_persian = self.knowledge.is_persian || titles.iter().any(|title| title.is_persian);
                let sides = alignment::align(&self.knowledge, titles);
                // Titles in other languages list the devices that a product fits with no word to say so.
                if let Some(found) = conflicts::of_words(&self.knowledge.counts, &sides).filter(|_| is_persian) {
                    return conflict(found);
                }
                let features =
                    features::of(&self.knowledge, titles, &sides, is_persian, price_distance(offers, is_persian));
                let probability = self.forest(is_persian).probability(&features);
                let is_model = |it: &AlignedTerm| {
                    it.term.place == Place::Name && (it.code.is_some() || it.term.role == Role::Model)
                };
                let shares_model = sides.iter().flatten().any(|it| it.is_found() && is_model(it));
                Judgement { probability, basis: Basis::Model { features, is_persian, shares_model } }
            }
        }
    }

    /// What decided, or the few things that moved the probability most. Each follows a plus or a minus.
    pub fn evidence(&self, judgement: &Judgement) -> Vec<String> {
        const SHOWN: usize = 4;
        let (features, is_persian) = match &judgement.basis {
            Basis::Gtin => return vec!["+ the same GTIN".into()],
            Basis::Conflict(conflict) => return vec![format!("- {conflict}")],
            Basis::NoWords => return vec!["- a title without words".into()],
            Basis::Model { features, is_persian, .. } => (features, *is_persian),
        };
        // The trees also reward the absence of a fault, which is no evidence that a reader could check.
        let mut weighed = Vec::<(&str, Direction, f32)>::new();
        for (feature, moved) in features.0.iter().zip(self.forest(is_persian).contributions(features)) {
            let strength = match feature.direction {
                Direction::For if feature.value > 0.0 => moved.max(f32::EPSILON),
                Direction::Against if feature.value > 0.0 => -moved,
                _ => continue,
            };
            match weighed.iter_mut().find(|(name, ..)| *name == feature.name) {
                Some((.., sum)) => *sum += strength,
                None => weighed.push((feature.name, feature.direction, strength)),
            }
        }
        weighed.retain(|(.., strength)| *strength > 0.0);
        weighed.sort_by(|one, other| other.2.total_cmp(&one.2));
        let signed = |(name, direction, _): &(&str, Direction, f32)| {
            format!("{} {name}", if *direction == Direction::For { '+' } else { '-' })
        };
        weighed.iter().take(SHOWN).map(signed).collect()
    }

    /// Whether two titles differ only in colour, a wearer's size, spelling or the order of their words.
    pub fn is_plain_repeat(&self, one: TitleId, other: TitleId) -> bool {
        let titles = [self.title(one), self.title(other)];
        let has_amounts =
            |own: usize| titles[own].amounts.iter().all(|it| conflicts::has_amount(&titles[1 - own].amounts, it));
        let is_shared = |it: &AlignedTerm| it.is_found() || it.term.is_field || it.term.place == Place::Translation;
        one == other
            || has_amounts(0)
                && has_amounts(1)
                && alignment::align(&self.knowledge, titles).iter().flatten().all(is_shared)
    }

    fn forest(&self, is_persian: bool) -> &Forest {
        let fitted = &self.knowledge.fitted;
        if is_persian { &fitted.persian_pairs } else { &fitted.other_pairs }
    }
}

/// Zero if the prices cannot be compared.
fn price_distance([one, other]: [&Offer; 2], is_persian: bool) -> f32 {
    let Some((own, others)) = one.price.zip(other.price).filter(|(own, others)| own.1 == others.1) else { return 0.0 };
    let decades = (own.0.max(others.0) / own.0.min(others.0)).log10();
    // A shop that confuses toman and rials is ten times off, and must still be matched to be found out.
    if is_persian { decades.min((decades - 1.0).abs()) } else { decades }
}
