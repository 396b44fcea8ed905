//! Amounts of money in text.

mod figure;
mod number;
mod signed;
mod spelled;
#[cfg(test)]
mod tests;
pub(crate) mod unit;

pub(crate) use figure::Figure;
pub(crate) use number::SEAM;
use rust_decimal::Decimal;
pub(crate) use signed::RANGE_JOINTS;
pub(crate) use unit::Sign;

use crate::scan::{self, Block};

/// Every number of `text` from `start` on, percentages aside.
pub(crate) fn figures(text: &str, start: usize) -> impl Iterator<Item = Figure> {
    // No sign is claimed twice: in `10 € 12 kg` the second number has none.
    let (mut claimed, mut position) = (start, start);
    std::iter::from_fn(move || {
        loop {
            let start = next_digit(text, position)?;
            let Some(number) = number::read(&text[start..]) else {
                position = start + number::digits_length(&text[start..]);
                continue;
            };
            position = start + number.length;
            let is_percent = |c| matches!(c, '%' | '٪');
            // Persian and Turkish put the sign first, where it cannot be that of the number before.
            let before = text[..start]
                .trim_end_matches(SEAM)
                .strip_suffix(is_percent)
                .filter(|_| number.value <= Decimal::ONE_HUNDRED);
            let is_after_sign = before.is_some_and(|it| !it.trim_end_matches([' ', SEAM]).ends_with(char::is_numeric));
            if !is_after_sign && !text[position..].trim_start_matches([' ', SEAM]).starts_with(is_percent) {
                let figure = signed::with_sign(text, claimed, start, number);
                (position, claimed) = (figure.span.end, figure.span.end);
                return Some(figure);
            }
        }
    })
}

/// The same, and among them the amounts that Persian spells out.
pub(crate) fn figures_and_words(text: &str, start: usize) -> impl Iterator<Item = Figure> {
    let (mut written, mut spelled) = (figures(text, start).peekable(), spelled::amounts(text, start).peekable());
    std::iter::from_fn(move || {
        let next_written = written.peek().map_or(usize::MAX, |figure| figure.span.start);
        spelled.next_if(|figure| figure.span.end <= next_written).or_else(|| written.next())
    })
}

fn next_digit(text: &str, from: usize) -> Option<usize> {
    let is_digit = |first: Block, second: Block| {
        first.within(b'0', b'9')
            | first.is(0xdb) & second.within(0xb0, 0xb9)
            | first.is(0xd9) & second.within(0xa0, 0xa9)
    };
    Some(scan::find_pair(text.as_bytes(), from, is_digit)).filter(|&at| at < text.len())
}

/// The amount in a text that is known to be a price, such as `1 299,90 zł` or `۲۴٬۲۰۰ تومان`.
pub fn amount(text: &str) -> Option<Decimal> {
    first_price(text).map(|figure| figure.value)
}

pub(crate) fn first_price(text: &str) -> Option<Figure> {
    let mut figures = figures(text, 0);
    let mut first = figures.next()?;
    let before = &text[..first.digits];
    if before.strip_suffix('.').is_some_and(|sign| !sign.ends_with(char::is_alphabetic)) && first.value.is_integer() {
        first.value =
            format!("0.{}", &text[first.digits..][..number::digits_length(&text[first.digits..])]).parse().ok()?;
    }
    Some(first)
}

/// An amount as a row states it: no exponent, no trailing zeros.
pub(crate) fn plain(amount: Decimal) -> String {
    amount.normalize().to_string()
}
