//! Judges whether two offers are one product.

mod alignment;
pub mod codes;
pub mod conflicts;
mod features;
mod refit;

pub use conflicts::Conflict;
use model::title::{Place, Role};
pub use refit::{Refit, WordUse};

use crate::catalog::{Catalog, Offer, OfferIndex, TitleId};
use crate::forest::{Direction, Features, Forest};
use alignment::{AlignedTerm, Alignment};

/// From this probability on, two offers are one product, unless the user sets another.
pub const THRESHOLD: f32 = 0.5;

/// Sets how far a word's parting power lowers the odds: to a sixteenth if it parts half of the titles that have it.
/// The number is a judgement. The public titles have too few such words for the trees to learn it.
const PARTING_EXPONENT: i32 = 4;
const PARTING_WORD: &str = "a word that tells products apart";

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
        /// How surely the catalog's shops have shown that a word of only one title makes another product.
        parting_power: f32,
        words: Vec<WordUse>,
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
                // Word conflicts apply only to Persian offers. Other titles list compatible devices without a "for", so
                // those devices' brands and codes would look like conflicts.
                if is_persian && let Some(found) = conflicts::of_words(&self.knowledge.counts, &sides) {
                    return conflict(found);
                }
                let features =
                    features::of(&self.knowledge, titles, &sides, is_persian, price_distance(offers, is_persian));
                let parting_power = self.parting_power(&sides);
                let probability = self.forest(is_persian).probability(&features);
                let probability = scale_odds(probability, (1.0 - parting_power).powi(PARTING_EXPONENT));
                let words = refit::word_uses(&sides);
                let probability = scale_odds(probability, self.refit.weight(&words).exp());
                let is_model = |it: &AlignedTerm| {
                    it.term.place == Place::Name && (it.code.is_some() || it.term.role == Role::Model)
                };
                let shares_model = sides.iter().flatten().any(|it| it.is_found() && is_model(it));
                let basis = Basis::Model { features, is_persian, shares_model, parting_power, words };
                Judgement { probability, basis }
            }
        }
    }

    /// What decided, or the few things that moved the probability most. Each follows a plus or a minus.
    pub fn evidence(&self, judgement: &Judgement) -> Vec<String> {
        const SHOWN: usize = 4;
        let (features, is_persian, parting_power, learnt) = match &judgement.basis {
            Basis::Gtin => return vec!["+ the same GTIN".into()],
            Basis::Conflict(conflict) => return vec![format!("- {conflict}")],
            Basis::NoWords => return vec!["- a title without words".into()],
            Basis::Model { features, is_persian, parting_power, words, .. } => {
                (features, *is_persian, *parting_power, self.refit.weight(words))
            }
        };
        let parting = -(PARTING_EXPONENT as f32) * (1.0 - parting_power).ln();
        let mut weighed = vec![
            (PARTING_WORD, Direction::Against, parting),
            ("answers about titles with these words", Direction::Against, -learnt),
            ("answers about titles with these words", Direction::For, learnt),
        ];
        for (feature, moved) in features.0.iter().zip(self.forest(is_persian).contributions(features)) {
            // A feature that is zero also moves the score, but it is not shown, as a user cannot see it in the titles.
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
        let mut evidence: Vec<_> = weighed.iter().take(SHOWN).map(signed).collect();
        if judgement.probability < THRESHOLD && evidence.iter().all(|phrase| phrase.starts_with('+')) {
            evidence.insert(0, "- too little that names one product".into());
            evidence.truncate(SHOWN);
        }
        evidence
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

    fn parting_power(&self, sides: &Alignment) -> f32 {
        let is_own = |it: &&AlignedTerm| !it.is_found() && it.code.is_none() && it.term.place != Place::Translation;
        let powers = sides.iter().flatten().filter(is_own).map(|it| self.knowledge.counts.parting_power(it.term.word));
        powers.fold(0.0, f32::max)
    }

    fn forest(&self, is_persian: bool) -> &Forest {
        match &self.refit.forests {
            Some(forests) => &forests[usize::from(is_persian)],
            None if is_persian => &self.knowledge.fitted.persian_pairs,
            None => &self.knowledge.fitted.other_pairs,
        }
    }
}

/// The probability whose odds are `factor` times those of `probability`.
pub fn scale_odds(probability: f32, factor: f32) -> f32 {
    factor * probability / (factor * probability + (1.0 - probability)).max(f32::MIN_POSITIVE)
}

/// Zero if the prices cannot be compared.
fn price_distance([one, other]: [&Offer; 2], is_persian: bool) -> f32 {
    let Some((own, others)) = one.price.zip(other.price).filter(|(own, others)| own.1 == others.1) else { return 0.0 };
    let decades = (own.0.max(others.0) / own.0.min(others.0)).log10();
    // A shop that confuses toman and rials is ten times off, and must still be matched to be found out.
    if is_persian { decades.min((decades - 1.0).abs() + 0.1) } else { decades }
}
