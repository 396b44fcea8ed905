//! Which currency a price is in. Iranian shops mix four units, and their markup often names the wrong one.

use rust_decimal::Decimal;

use crate::money::Sign;
use crate::money::unit::rials;
use crate::page::claim::Offer;
use crate::page::view::shown::{Shown, Traits};
use crate::words::classes::Marks;
use crate::words::currencies;

/// Between the Iranian units.
const FACTORS: [u32; 5] = [1, 10, 100, 1_000, 10_000];

#[derive(Clone, Copy, Default)]
pub struct Units {
    /// From the shop's other pages.
    pub shop: Option<&'static str>,
    /// From the address or the language.
    pub local: Option<&'static str>,
    /// The sign of most amounts on this page.
    pub usual: Option<Sign>,
    pub marked: Option<&'static str>,
    /// What the numbers in this shop's markup have proved to be in, on pages that show the price too.
    pub of_markup: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Agreement {
    Same,
    /// The same digits, but an Iranian unit that makes the amounts differ by a power of ten.
    WrongUnit,
    /// The same digits, where a unit is missing that would tell whether the amounts are equal.
    Scaled,
}

pub fn usual_sign(amounts: &[Shown]) -> Option<Sign> {
    // A banner may promise "500 thousand toman off" in a shop that counts in toman.
    let is_thousands = |shown: &Shown| shown.figure.sign.is_some_and(|sign| sign.0.starts_with("IRH"));
    let tags = amounts
        .iter()
        .filter(|shown| shown.is(Traits::TAG) && (shown.place.close.intersects(Marks::PRICE) || !is_thousands(shown)));
    let mut counts: Vec<(Sign, usize)> = Vec::new();
    for sign in tags.filter_map(|shown| shown.figure.sign).filter(|sign| !sign.0.is_empty()) {
        match counts.iter_mut().find(|(known, _)| *known == sign) {
            Some((_, count)) => *count += 1,
            None => counts.push((sign, 1)),
        }
    }
    counts.into_iter().rev().max_by_key(|&(_, count)| count).map(|(sign, _)| sign)
}

impl Units {
    pub fn of_sign(&self, sign: Sign) -> Option<&'static str> {
        let hints = [self.marked, self.shop, self.local];
        let is_settled = !currencies::is_open(sign.0) || hints.iter().flatten().any(|hint| sign.allows(hint));
        is_settled.then(|| sign.resolve(&hints))
    }

    /// The unit of a visible number that has no sign beside it.
    pub fn of_page(&self) -> Option<&'static str> {
        self.usual.and_then(|sign| self.of_sign(sign)).or(self.shop)
    }

    pub fn is_iranian(&self) -> bool {
        [self.marked, self.of_page(), self.local].into_iter().flatten().any(|code| rials(code).is_some())
    }

    pub fn agreement(&self, shown: &Shown, offer: &Offer) -> Option<Agreement> {
        let (seen, marked) =
            (shown.figure.value, offer.price.filter(|&price| !shown.is(Traits::OTHER) || price == shown.figure.value)?);
        let unit = shown.figure.sign.and_then(|sign| self.of_sign(sign)).or(self.of_page());
        if unit.or(offer.currency).map_or(self.is_iranian(), |code| rials(code).is_some()) {
            // A number without a unit is in toman or rials; a shorter one with the same digits is a count.
            let factors = if shown.figure.sign.is_some() { &FACTORS[..] } else { &FACTORS[..2] };
            let is_multiple = |&it: &Decimal| {
                factors.iter().any(|&factor| seen.min(it).checked_mul(factor.into()) == Some(seen.max(it)))
            };
            let marked = [Some(marked), offer.other_reading].into_iter().flatten().find(is_multiple)?;
            let in_rials = |amount: Decimal, code| amount.checked_mul(rials(code?)?);
            return Some(match in_rials(seen, unit).zip(in_rials(marked, offer.currency)) {
                Some((one, other)) if one != other => Agreement::WrongUnit,
                None if seen != marked => Agreement::Scaled,
                _ => Agreement::Same,
            });
        }
        let is_same = seen == marked.round_dp(seen.scale().max(2))
            || shown.figure.as_fraction == Some(marked)
            || offer.other_reading == Some(seen);
        is_same.then_some(Agreement::Same)
    }
}
