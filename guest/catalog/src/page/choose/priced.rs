//! A price with its unit and flags: as it is seen, as markup confirms it, or as markup alone gives it.

use crate::wit::catalog_types::ProductFlag;
use rust_decimal::Decimal;

use super::units::{Agreement, Units};
use crate::money::unit::rials;
use crate::page::claim::{Claim, Offer};
use crate::page::view::shown::Shown;
use crate::words::currencies;

/// An offer in markup that can confirm a price, with the claim that it belongs to.
pub type Witness<'e> = (&'e Claim, &'e Offer);

#[derive(Default)]
pub struct Price<'c> {
    pub amount: Option<Decimal>,
    pub regular: Option<Decimal>,
    pub currency: Option<&'static str>,
    pub source: &'static str,
    /// The probability that the amount is right, or that the page has none.
    pub confidence: f32,
    pub flags: Vec<ProductFlag>,
    /// The offer that gives or confirms the amount.
    pub offer: Option<(&'c Claim, &'c Offer)>,
    pub shown: Option<&'c Shown>,
}

pub fn seen<'c>(shown: &'c Shown, units: &Units) -> Price<'c> {
    let own = shown.figure.sign.and_then(|sign| units.of_sign(sign));
    // Where the page does not say toman or rial, markup's word for it is not to be trusted.
    let unsigned = || units.of_page().or(units.marked.filter(|code| rials(code).is_none()));
    let currency = own.or_else(|| unsigned().filter(|_| shown.figure.sign.is_none_or(|sign| sign.0.is_empty())));
    Price { amount: Some(shown.figure.value), currency, source: "text", shown: Some(shown), ..Price::default() }
}

pub fn confirmed<'c>(
    shown: &'c Shown,
    (claim, offer): (&'c Claim, &'c Offer),
    agreement: Agreement,
    units: &Units,
) -> Price<'c> {
    let mut price = Price { offer: Some((claim, offer)), ..seen(shown, units) };
    let (visible, marked) = (shown.figure.value, offer.price.unwrap_or_default());
    let is_whole = price.currency.is_some_and(currencies::is_whole);
    if shown.figure.as_fraction == Some(marked) && offer.other_reading.is_none() && !is_whole {
        price.amount = Some(marked);
    }
    if shown.figure.sign.and_then(|sign| units.of_sign(sign)).is_none() && offer.currency.is_some() {
        let is_tenth = offer.currency == Some("IRR") && visible.checked_mul(Decimal::TEN) == Some(marked);
        match price.currency {
            _ if offer.currency.and_then(rials).is_none() => price.currency = offer.currency,
            None if is_tenth => price.currency = Some("IRT"),
            None if visible == marked => {
                (price.currency, price.flags) = (offer.currency, vec![ProductFlag::UnitUnverified])
            }
            _ => {}
        }
    }
    price.regular = offer.regular.and_then(|regular| in_shown_unit(regular, &price));
    if !price.flags.is_empty() || agreement == Agreement::Same && claim.is_published() {
        price.source = claim.source;
    }
    price.flags.extend((agreement == Agreement::WrongUnit).then_some(ProductFlag::MarkupDisagrees));
    price
}

/// Another amount of the chosen offer's source, in the unit of the chosen price.
pub fn in_shown_unit(amount: Decimal, price: &Price) -> Option<Decimal> {
    let (chosen, marked) = (price.amount?, price.offer?.1.price?);
    let factor = chosen
        .checked_div(marked)
        .filter(|factor| factor.normalize().mantissa().to_string().trim_end_matches('0') == "1");
    amount.checked_mul(factor.unwrap_or(Decimal::ONE))
}

pub fn unseen<'c>((claim, offer): (&'c Claim, &'c Offer), units: &Units) -> Price<'c> {
    let is_platform = claim.source.ends_with("-page");
    let by_convention = (claim.source == "meta-tags").then_some("IRT").filter(|_| units.is_iranian());
    let currency =
        offer.currency.or(by_convention).or(units.of_page()).or(units.marked.filter(|code| rials(code).is_none()));
    let mut price = Price {
        amount: offer.price,
        regular: offer.regular,
        currency,
        source: claim.source,
        offer: Some((claim, offer)),
        ..Price::default()
    };
    if let Some(proved) = units.of_markup.filter(|_| claim.is_schema()) {
        price.currency = Some(proved);
    } else if currency.and_then(rials).is_some()
        && !is_platform
        && (currency != Some("IRT") || offer.currency.is_none())
    {
        price.flags.push(ProductFlag::UnitUnverified);
        // Plugins are known to convert thousands wrongly.
        price.amount =
            price.amount.filter(|_| !matches!(units.of_page(), Some("IRHR" | "IRHT")) || currency == units.of_page());
    }
    price
}
