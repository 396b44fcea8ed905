//! A number found in a text, with its currency sign and its position.

use std::ops::Range;

use rust_decimal::Decimal;

use super::number;
use super::unit::Sign;

/// A number in a text, with the currency sign that stands beside it.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub value: Decimal,
    /// The value if the separator is a decimal point, for a number such as `1.250` that can be read both ways.
    pub as_fraction: Option<Decimal>,
    pub sign: Option<Sign>,
    /// Where the digits start.
    pub digits: usize,
    /// The byte range of the number together with its sign.
    pub span: Range<usize>,
}

impl Figure {
    /// Whether it has the separators of a price, as `1,250,000` and `12.50` do.
    pub fn looks_like_price(&self, text: &str) -> bool {
        let is_grouped =
            self.value >= Decimal::ONE_THOUSAND && number::digits_length(&text[self.digits..]) < self.span.len();
        is_grouped || self.value.scale() == 2
    }
}
