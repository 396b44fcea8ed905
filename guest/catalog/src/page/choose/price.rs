//! Chooses the price: what a buyer sees, with markup as a witness, and markup alone only where nothing is seen.

use rust_decimal::Decimal;

use super::Evidence;
use super::grounds::{Price, confirmed, seen, unseen};
use super::units::{Agreement, Units};
use crate::page::claim::{Claim, Offer};
use crate::page::markup::woo;
use crate::page::view::prices::{CONVINCING, Shown};
use crate::row::Stock;
use crate::words::classes::Marks;
use crate::words::currencies;

/// The least scores of a visible amount: that markup confirms, that is set as a price with its unit, and any other.
const CREDIBLE: f32 = 3.0;
const LIKELY: f32 = 4.0;
const PLAUSIBLE: f32 = 5.0;

/// How far from the price its struck neighbour may stand, in bytes of text.
const OLD_PRICE_REACH: usize = 120;

/// The offers that have a price.
fn offers(claims: &[Claim]) -> impl Iterator<Item = (&Claim, &Offer)> {
    claims.iter().flat_map(|claim| claim.offers.iter().filter(|offer| offer.price.is_some()).map(move |it| (claim, it)))
}

/// Raises the visible amounts that markup confirms.
pub fn corroborate(amounts: &mut [Shown], claims: &[Claim], units: &Units) {
    let mut distinct: Vec<_> = offers(claims).collect();
    distinct.dedup_by_key(|(claim, offer)| (claim.source, offer.price));
    distinct.truncate(40);
    for shown in amounts.iter_mut().filter(|shown| !shown.figure.value.is_zero() && shown.score > -3.0) {
        // A saving of a tenth has the price's digits too, so an equal amount or number counts for more.
        let agreements = distinct.iter().filter_map(|(claim, offer)| {
            let is_equal = units.agreement(shown, offer)? == Agreement::Same || offer.price == Some(shown.figure.value);
            Some((claim.is_published(), is_equal))
        });
        match agreements.max() {
            Some((true, true)) => shown.weigh(true, "markup agrees", 4.0),
            Some((true, false)) => shown.weigh(true, "markup has the same digits", 2.0),
            Some((false, _)) => shown.weigh(true, "the page's data agree", 1.5),
            None => {}
        }
    }
}

/// The best current amount, if it is good enough to be taken.
fn best_shown<'c>(evidence: &'c Evidence) -> Option<&'c Shown> {
    let Evidence { view, amounts, claims, units, notice, .. } = evidence;
    let current = amounts.iter().filter(|shown| !shown.is_old && shown.score >= CREDIBLE);
    let best = current.reduce(|best, next| if next.score > best.score { next } else { best })?;
    // Where there is reason to expect no price, some other amount must not fill the gap.
    let is_sold_out = notice.is_some_and(|notice| notice.stock == Stock::Out);
    let is_named = best.place.close.intersects(Marks::PRICE) && best.figure.sign.is_some();
    let least = match () {
        () if is_sold_out || evidence.asks_to_call || claims.platform_id.is_some() && !is_named => CONVINCING,
        () if best.is_tag && best.figure.sign.is_some() => LIKELY,
        () => PLAUSIBLE,
    };
    let is_blank = is_sold_out && claims.platform_id.is_some() && view.heading.is_some_and(woo::has_blank_price);
    let is_firm = best.place.is_own() && best.score >= least && !is_blank;
    (is_firm || offers(&claims.all).any(|(_, offer)| units.agreement(best, offer).is_some())).then_some(best)
}

pub fn choose<'c>(evidence: &'c Evidence) -> Price<'c> {
    let (amounts, claims, units) = (&evidence.amounts, &evidence.claims.all, &evidence.units);
    let best = best_shown(evidence);
    let marked = offers(claims).find(|(claim, offer)| claim.is_published() && offer.price != Some(Decimal::ZERO));
    let witness = best.and_then(|shown| offers(claims).find_map(|it| Some((it, units.agreement(shown, it.1)?))));
    let is_struck =
        |offer| amounts.iter().any(|it| it.is_old && it.place.is_own() && units.agreement(it, offer).is_some());
    let mut price = match (best, witness, marked) {
        (Some(shown), Some((offer, agreement)), _) => confirmed(shown, offer, agreement, units),
        (Some(shown), None, None) => seen(shown, units),
        (Some(shown), None, Some((_, offer))) if overrules(shown) || is_struck(offer) => {
            Price { flags: vec!["markup-disagrees"], confidence: 0.6, ..seen(shown, units) }
        }
        (None, _, Some(_)) if evidence.asks_to_call && evidence.cart.is_none() => {
            Price { flags: vec!["markup-disagrees"], ..Price::default() }
        }
        (_, _, Some(offer)) => unseen(repeated_in_toman(offer, claims).unwrap_or(offer), units),
        (None, _, None) => offers(claims)
            .find(|(_, offer)| is_safe_alone(offer, units))
            .map(|it| unseen(it, units))
            .unwrap_or_default(),
    };
    // Shops show zero for "no price". It means free only where markup says so too, and it can be bought.
    let is_free = price.shown.is_some() && price.offer.is_some_and(|(_, offer)| offer.stock == Some(Stock::In));
    price.amount = price.amount.filter(|amount| !amount.is_zero() || is_free);
    price.regular = price.shown.and_then(|shown| struck_beside(shown, amounts)).or(price.regular);
    price.regular = price.regular.filter(|&regular| price.amount.is_some_and(|amount| regular >= amount));
    if price.shown.is_some_and(|shown| shown.is_range) || price.offer.is_some_and(|(_, offer)| offer.is_range) {
        price.flags.push("price-range");
    }
    price
}

/// A zero is a placeholder that a script fills in.
fn overrules(shown: &Shown) -> bool {
    shown.score >= CONVINCING && shown.is_tag && shown.figure.sign.is_some() && !shown.figure.value.is_zero()
}

/// Torob's tags count in toman, so where markup calls the same number rials, markup is wrong.
fn repeated_in_toman<'c>((_, offer): (&Claim, &Offer), claims: &'c [Claim]) -> Option<(&'c Claim, &'c Offer)> {
    offers(claims)
        .find(|(claim, it)| claim.source == "meta-tags" && offer.currency == Some("IRR") && it.price == offer.price)
}

/// A script's whole number may be cents, or rials in a toman shop, unless the script names its unit.
fn is_safe_alone(offer: &Offer, units: &Units) -> bool {
    let currency = offer.currency.or(units.of_page()).or(units.local);
    let has_fraction = offer.price.is_some_and(|price| price.scale() > 0);
    offer.price != Some(Decimal::ZERO)
        && if units.is_iranian() {
            offer.currency.is_some()
        } else {
            has_fraction || offer.currency.is_some() || currency.is_some_and(currencies::is_whole)
        }
}

fn struck_beside(price: &Shown, amounts: &[Shown]) -> Option<Decimal> {
    let distance = |it: &&Shown| it.figure.digits.abs_diff(price.figure.digits);
    let is_old = |it: &&Shown| {
        (it.is_old || it.is_undercut)
            && it.place.is_own()
            && !it.place.is_prose()
            && it.figure.value > price.figure.value
    };
    amounts
        .iter()
        .filter(is_old)
        .filter(|it| distance(it) <= OLD_PRICE_REACH)
        .min_by_key(distance)
        .map(|it| it.figure.value)
}
