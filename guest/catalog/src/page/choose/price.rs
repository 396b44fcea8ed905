//! Chooses the price among the amounts that a buyer sees, those that only markup gives, and "no price".

use crate::wit::catalog_types::ProductFlag;
use rust_decimal::Decimal;

use super::evidence::Evidence;
use super::priced::{Price, Witness, confirmed, seen, unseen};
use super::units::Units;
use super::{price_features, spots};
use crate::page::claim::{Claim, Offer};
use crate::page::view::shown::{Shown, Traits};
use crate::row::Stock;
use crate::scorer::{Candidate, Question, Scorer, YES};
use crate::words::currencies;

/// A price that is more likely wrong than right is left out.
const LEAST_CONFIDENCE: f32 = 0.5;
/// How far from the price its struck neighbour may stand, in bytes of text.
const OLD_PRICE_REACH: usize = 120;
const MAX_WITNESSES: usize = 40;

pub struct Finding<'e> {
    pub price: Price<'e>,
    /// The shown candidates, each with its odds against "no price".
    pub odds: Vec<(&'e Shown, f32)>,
}

pub fn decide<'e>(evidence: &'e Evidence, scorer: &Scorer) -> Finding<'e> {
    let witnesses = witnesses(&evidence.claims.all);
    let shown = shown_candidates(evidence, &witnesses);
    let marked = marked_candidates(evidence, &shown);
    let decision = scorer.decide(Question::Price, price_features::candidates(evidence, &witnesses, &shown, &marked));
    let no_price = decision.probabilities.last().copied().unwrap_or_default();
    let odds =
        shown.iter().zip(&decision.probabilities).map(|(&it, probability)| (it, probability / no_price)).collect();

    let by_markup = || marked.get(decision.winner.checked_sub(shown.len())?);
    let mut price = match (shown.get(decision.winner), by_markup()) {
        (Some(winner), _) => from_shown(evidence, winner, &witnesses),
        (None, Some(&witness)) => unseen(witness, &evidence.units),
        (None, None) => Price::default(),
    };
    price.confidence = if price.amount.is_some() { calibrated(decision.probability, scorer) } else { no_price };
    let is_witnessed = price.shown.is_some() && price.offer.is_some_and(|(claim, _)| claim.is_published());
    if let Some((known, share)) = at_known_place(evidence, &shown).filter(|_| !is_witnessed) {
        let own_confidence = if price.amount == Some(known.figure.value) { price.confidence } else { 0.0 };
        price = Price { confidence: share.max(own_confidence), ..from_shown(evidence, known, &witnesses) };
    }
    if price.amount.is_some() && price.confidence < LEAST_CONFIDENCE {
        price = Price { confidence: no_price, flags: vec![ProductFlag::PriceUncertain], ..Price::default() };
    } else if price.amount.is_none() && evidence.asks_to_call && !marked.is_empty() {
        price.flags.push(ProductFlag::MarkupDisagrees);
    }
    complete(&mut price, &evidence.amounts);
    Finding { price, odds }
}

/// The offers that have a price.
fn witnesses(claims: &[Claim]) -> Vec<Witness<'_>> {
    let priced = claims.iter().flat_map(|claim| claim.offers.iter().map(move |offer| (claim, offer)));
    let mut distinct: Vec<_> = priced.filter(|(_, offer)| offer.price.is_some()).collect();
    distinct.dedup_by_key(|(claim, offer)| (claim.source, offer.price));
    distinct.truncate(MAX_WITNESSES);
    distinct
}

/// An old price is never the price, nor is an amount that the shop shows on every page.
fn shown_candidates<'e>(evidence: &'e Evidence, witnesses: &[Witness]) -> Vec<&'e Shown> {
    // Shops show zero for "no price". It means free only where markup says so too, and it can be bought.
    let is_free =
        witnesses.iter().any(|(_, offer)| offer.price == Some(Decimal::ZERO) && offer.stock == Some(Stock::InStock));
    let is_candidate = |shown: &&Shown| {
        let is_witnessed = || witnesses.iter().any(|(_, offer)| evidence.units.agreement(shown, offer).is_some());
        let is_frame = || spots::is_frame_amount(evidence, shown) && !is_witnessed();
        !shown.is(Traits::OLD) && (is_free || !shown.figure.value.is_zero()) && !is_frame()
    };
    evidence.amounts.iter().filter(is_candidate).collect()
}

/// Each source's first price, unless the product's own part of the page shows it.
fn marked_candidates<'e>(evidence: &'e Evidence, shown: &[&Shown]) -> Vec<Witness<'e>> {
    let (claims, units) = (&evidence.claims.all, &evidence.units);
    let first = |claim: &'e Claim| {
        Some((claim, claim.offers.iter().find(|it| it.price.is_some_and(|price| !price.is_zero()))?))
    };
    let is_unseen = |(claim, offer): &Witness| {
        (claim.is_published() || is_safe_alone(offer, units))
            && !shown.iter().any(|it| it.is_own_tag() && units.agreement(it, offer).is_some())
    };
    let mut marked: Vec<_> = claims.iter().filter_map(first).filter(is_unseen).collect();
    // Torob's tags count in toman, so where markup calls the same number rials, markup is wrong.
    let in_toman = marked.iter().find(|(claim, _)| claim.source == "meta-tags").map(|(_, offer)| offer.price);
    marked.retain(|(_, offer)| offer.currency != Some("IRR") || Some(offer.price) != in_toman);
    let mut prices = Vec::new();
    marked.retain(|(_, offer)| (!prices.contains(&offer.price)).then(|| prices.push(offer.price)).is_some());
    marked
}

/// A script's whole number may be cents, or rials in a toman shop, unless the script names its unit.
fn is_safe_alone(offer: &Offer, units: &Units) -> bool {
    let currency = offer.currency.or(units.of_page()).or(units.local);
    let has_fraction = offer.price.is_some_and(|price| price.scale() > 0);
    offer.currency.is_some() || !units.is_iranian() && (has_fraction || currency.is_some_and(currencies::is_whole))
}

fn from_shown<'e>(evidence: &Evidence, shown: &'e Shown, witnesses: &[Witness<'e>]) -> Price<'e> {
    let units = &evidence.units;
    let agreeing = witnesses.iter().find_map(|&witness| Some((witness, units.agreement(shown, witness.1)?)));
    let is_published = |(claim, offer): &Witness| claim.is_published() && offer.price != Some(Decimal::ZERO);
    match agreeing {
        Some((witness, agreement)) => confirmed(shown, witness, agreement, units),
        None if witnesses.iter().any(is_published) => {
            Price { flags: vec![ProductFlag::MarkupDisagrees], ..seen(shown, units) }
        }
        None => seen(shown, units),
    }
}

fn calibrated(probability: f32, scorer: &Scorer) -> f32 {
    let probability = probability.clamp(0.001, 0.999);
    let mut is_right = Candidate::new(Some(YES.into()), "a price");
    is_right.favour_by("log odds", (probability / (1.0 - probability)).ln());
    scorer.probability_of(Question::Confidence, is_right)
}

/// The amount that stands where the shop's other pages have their price, with the share of them that do.
fn at_known_place<'e>(evidence: &Evidence, shown: &[&'e Shown]) -> Option<(&'e Shown, f32)> {
    let current = shown.iter().filter(|it| it.place.is_own() && !it.is(Traits::UNDERCUT | Traits::BEFORE_DISCOUNT));
    let mut known =
        current.filter_map(|&it| Some((it, evidence.profile.price_share(spots::amount_place(evidence, it))?)));
    known.next()
}

fn complete(price: &mut Price, amounts: &[Shown]) {
    price.regular = price.shown.and_then(|shown| struck_beside(shown, amounts)).or(price.regular);
    price.regular = price.regular.filter(|&regular| price.amount.is_some_and(|amount| regular >= amount));
    if price.shown.is_some_and(|shown| shown.is(Traits::LOW_END))
        || price.offer.is_some_and(|(_, offer)| offer.is_range)
    {
        price.flags.push(ProductFlag::PriceRange);
    }
    // Toman or rials is then a toss-up.
    if price.flags.contains(&ProductFlag::UnitUnverified) {
        price.confidence /= 2.0;
    }
}

fn struck_beside(price: &Shown, amounts: &[Shown]) -> Option<Decimal> {
    let distance = |it: &&Shown| it.figure.digits.abs_diff(price.figure.digits);
    let is_old = |it: &&Shown| {
        it.is(Traits::OLD | Traits::UNDERCUT | Traits::BEFORE_DISCOUNT)
            && it.place.is_own()
            && !it.place.is_prose()
            && it.figure.value > price.figure.value
    };
    let old = amounts.iter().filter(is_old).filter(|it| distance(it) <= OLD_PRICE_REACH);
    old.min_by_key(distance).map(|it| it.figure.value)
}
