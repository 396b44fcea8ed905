//! What one source says of a product.

use rust_decimal::Decimal;

use crate::money::{self, unit};
use crate::row::Stock;
use crate::words::currencies;

#[derive(Clone, Default, Debug)]
pub struct Claim {
    /// As a row's `source`.
    pub source: &'static str,
    /// The element that makes the claim, where it is part of the visible page.
    pub node: Option<usize>,
    pub name: Option<String>,
    pub url: Option<String>,
    pub sku: Option<String>,
    /// An id that is not called a SKU, such as `productID` or `mpn`.
    pub code: Option<String>,
    pub mpn: Option<String>,
    pub gtin: Option<String>,
    pub brand: Option<String>,
    /// The brands and makers that markup calls a person.
    pub people: Vec<String>,
    pub categories: Vec<String>,
    pub specs: Vec<(String, String)>,
    pub offers: Vec<Offer>,
}

#[derive(Clone, Default, Debug)]
pub struct Offer {
    pub price: Option<Decimal>,
    /// The other reading of a price such as `1.250`.
    pub other_reading: Option<Decimal>,
    pub regular: Option<Decimal>,
    pub currency: Option<&'static str>,
    pub stock: Option<Stock>,
    /// The price is the lowest of several.
    pub is_range: bool,
    /// The platform's id of the variant.
    pub id: Option<String>,
    pub name: Option<String>,
    pub url: Option<String>,
    pub sku: Option<String>,
    pub gtin: Option<String>,
    pub attributes: Vec<(String, String)>,
}

impl Claim {
    /// Zero does not count: markup writes it for "no price".
    pub fn has_price(&self) -> bool {
        self.offers.iter().any(|offer| offer.price.is_some_and(|price| !price.is_zero()))
    }

    pub fn is_for_sale(&self) -> bool {
        !self.offers.is_empty() || self.sku.is_some() || self.gtin.is_some()
    }

    pub fn is_schema(&self) -> bool {
        matches!(self.source, "json-ld" | "microdata")
    }

    /// Whether its numbers are in the unit that their format prescribes. Scripts also count in cents.
    pub fn is_published(&self) -> bool {
        !matches!(self.source, "script-data" | "data-attributes")
    }
}

impl Offer {
    /// Markup should hold `1250.5`, and often holds the price as it is shown.
    pub fn priced(written: Option<&str>, currency: Option<&str>) -> Offer {
        let currency = currency.and_then(unit::code);
        let Some(written) = written.filter(|written| !written.starts_with('-')) else {
            return Offer { currency, ..Offer::default() };
        };
        if written.contains(['e', 'E'])
            && let Ok(price) = Decimal::from_scientific(written)
        {
            return Offer { price: Some(price), currency, ..Offer::default() };
        }
        let Some(figure) = money::first_price(written) else { return Offer { currency, ..Offer::default() } };
        let currency = currency.or(figure.sign.filter(|sign| sign.0.len() > 2).map(|sign| sign.resolve(&[])));
        let is_plain = written.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        let (price, other_reading) = match figure.as_fraction {
            Some(fraction) if is_plain && !currency.is_some_and(currencies::is_whole) => (fraction, Some(figure.value)),
            other => (figure.value, other),
        };
        // A float's noise, as in 19.989999999, is no part of the price.
        let price = if price.scale() > 4 { price.round_dp(2) } else { price };
        Offer { price: Some(price), other_reading, currency, ..Offer::default() }
    }
}
