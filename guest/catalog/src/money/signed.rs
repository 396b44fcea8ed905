//! Gives a number the currency sign, and the words of magnitude, that stand beside it.

use rust_decimal::Decimal;

use super::figure::Figure;
use super::number::{self, SEAM};
use super::unit::{self, Sign};
use crate::words::currencies;

/// The dashes and words that join the two ends of a price range.
pub(crate) const RANGE_JOINTS: [&str; 6] = ["-", "–", "—", "to", "تا", "до"];

/// The `number` at `start`. The text before `claimed` belongs to the figure before.
pub fn with_sign(text: &str, claimed: usize, start: usize, number: number::Number) -> Figure {
    let span = start..start + number.length;
    let mut figure = Figure { value: number.value, as_fraction: number.as_fraction, sign: None, digits: start, span };
    let rest = text[figure.span.end..].trim_start_matches(SEAM);
    let dashes = [",--", ",-", ".-", ",–", ".–", ":-", ",—", ".—"].iter().find_map(|dash| rest.strip_prefix(dash));
    if let Some(rest) = dashes {
        (figure.span.end, figure.sign) = (text.len() - rest.len(), Some(Sign("")));
    }
    // Russian price lists write `2350-00 руб.`
    if rest.strip_prefix("-00").is_some_and(|rest| unit::sign_after(rest).is_some()) {
        figure.span.end = text.len() - rest.len() + "-00".len();
    }
    if let Some((factor, length)) = unit::magnitude(&text[figure.span.end..]) {
        figure.value = figure.value.saturating_mul(factor);
        figure.span.end += length;
        add_thousands(text, &mut figure);
        figure.value = figure.value.normalize();
    }
    // As in `$.75`.
    let has_leading_point = text[claimed..start].strip_suffix('.').is_some_and(|sign| sign.ends_with(['$', '€', '£']));
    let cents = number::digits_length(&text[start..]);
    if has_leading_point && cents == number.length && cents <= 2 {
        figure.value /= Decimal::from(10u8.pow(cents as u32));
    }
    let breaks = |gap: &str| gap.contains('\n');
    let before = unit::sign_before(&text[claimed..start]).map(|(sign, at)| (sign, claimed + at));
    let after = unit::sign_after(&text[figure.span.end..]).map(|(sign, length)| (sign, figure.span.end + length));
    // A sign on a line of its own belongs to this number, unless another number follows it there.
    let after = after.filter(|&(_, end)| !breaks(&text[figure.span.end..end]) || ends_line(&text[end..]));
    let after = after.filter(|&(_, end)| !opens_next(&text[figure.span.end..], end - figure.span.end));
    let before = before.filter(|&(_, at)| !breaks(&text[at..start]) || after.is_none() && starts_line(&text[..at]));
    if let Some((sign, at)) = before {
        (figure.sign, figure.span.start) = (Some(sign), at);
        // In `$ 12 CAD` the code says which dollar.
        if let Some((exact, end)) =
            after.filter(|(exact, _)| exact.0.len() == 3 && sign != *exact && sign.allows(exact.0))
        {
            (figure.sign, figure.span.end) = (Some(exact), end);
        }
    } else if let Some((sign, end)) = after {
        (figure.sign, figure.span.end) = (Some(sign), end);
        add_cents_after_euro(text, &mut figure);
        add_kopecks(text, &mut figure);
    } else if figure.sign.is_none() {
        figure.sign = sign_of_range(&text[figure.span.end..], figure.value);
    }
    if let (Some(fraction), Some(sign)) = (figure.as_fraction, figure.sign)
        && currencies::has_three_decimals(sign.resolve(&[]))
    {
        (figure.value, figure.as_fraction) = (fraction, Some(figure.value));
    }
    // No price has a thousandth of a toman, so `3200.000` has lost a separator.
    if figure.value.scale() == 3 && figure.sign.is_some_and(|sign| matches!(sign.resolve(&[]), "IRT" | "IRR")) {
        figure.value = figure.value.saturating_mul(Decimal::ONE_THOUSAND).normalize();
    }
    figure
}

/// In `<s>8.00</s><b>CHF 6.50</b>` the sign, which ends at `end`, is the second number's.
fn opens_next(rest: &str, end: usize) -> bool {
    let next = rest[end..].trim_start_matches(' ');
    let is_unsigned = |number: number::Number| number.length > 2 && unit::sign_after(&next[number.length..]).is_none();
    let may_lead = rest
        .strip_prefix(SEAM)
        .is_some_and(|sign| sign.starts_with(|c: char| c.is_ascii_uppercase() || "$€£".contains(c)));
    may_lead && number::read(next).is_some_and(is_unsigned)
}

/// In `100 - 140 €` the sign serves both ends.
fn sign_of_range(rest: &str, low: Decimal) -> Option<Sign> {
    let rest = rest.trim_start_matches([' ', SEAM]);
    let high = RANGE_JOINTS.iter().find_map(|joint| rest.strip_prefix(joint))?.trim_start_matches([' ', SEAM]);
    // What is far smaller is a count or a size, as in `2 - 500 €`.
    let number = number::read(high).filter(|it| it.value > low && it.value < low.saturating_mul(Decimal::TEN))?;
    Some(unit::sign_after(&high[number.length..])?.0)
}

fn ends_line(rest: &str) -> bool {
    rest.trim_start_matches([' ', SEAM]).chars().next().is_none_or(|next| next == '\n')
}

fn starts_line(before: &str) -> bool {
    before.trim_end_matches([' ', SEAM]).chars().next_back().is_none_or(|last| last == '\n')
}

/// Persian says "2 million and 500 thousand toman".
fn add_thousands(text: &str, figure: &mut Figure) {
    figure.as_fraction = None;
    if let Some(rest) = text[figure.span.end..].strip_prefix(" و ")
        && let Some(part) = number::read(rest)
        && let Some(rest) = rest[part.length..].strip_prefix(" هزار")
    {
        figure.value = figure.value.saturating_add(part.value.saturating_mul(Decimal::ONE_THOUSAND));
        figure.span.end = text.len() - rest.len();
    }
}

/// French shops write `12€90`.
fn add_cents_after_euro(text: &str, figure: &mut Figure) {
    let rest = text[figure.span.end..].trim_start_matches([SEAM, ' ']);
    if text[..figure.span.end].ends_with('€')
        && figure.value.scale() == 0
        && let Some(cents) = number::read(rest).filter(|cents| cents.length == 2)
        && !rest[2..].trim_start_matches([SEAM, ' ']).starts_with(|c: char| c == '€' || c == '%' || c.is_alphabetic())
    {
        figure.value = figure.value.saturating_add(cents.value / Decimal::ONE_HUNDRED);
        figure.span.end = text.len() - rest.len() + 2;
    }
}

/// As in `549 руб. 90 коп.`
fn add_kopecks(text: &str, figure: &mut Figure) {
    let rest = text[figure.span.end..].trim_start_matches([SEAM, ' ']);
    if let [tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..] = rest.as_bytes()
        && let Some(after) = rest[2..].trim_start_matches([SEAM, ' ']).strip_prefix("коп")
        && figure.value.scale() == 0
    {
        figure.value = figure.value.saturating_add(Decimal::new(((tens - b'0') * 10 + ones - b'0').into(), 2));
        figure.span.end = text.len() - after.len();
    }
}
