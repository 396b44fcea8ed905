//! Barcodes that name one product in every shop. Matching and the exported pairs trust no others.

use std::num::NonZeroU64;

/// A GTIN as a number, so that leading zeros make no difference. An ISBN-10 is held as its ISBN-13.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Gtin(NonZeroU64);

/// The numbers that manuals and barcode generators print as examples, apart from plain runs of digits.
const SAMPLES: [u64; 3] = [5901234123457, 96385074, 73513537];

impl Gtin {
    /// None for a mistyped barcode, a sample, and one from the ranges that GS1 leaves to each shop.
    pub fn parse(text: &str) -> Option<Self> {
        let text = crate::text::with_ascii_digits(text);
        let signs = text.chars().filter(|sign| !sign.is_whitespace() && *sign != '-');
        let digits: Vec<u64> = signs.map(value_of).collect::<Option<_>>()?;
        let number = match digits.len() {
            10 => isbn_13(&digits)?,
            // A spreadsheet drops the leading zero of a UPC, which leaves 11 digits.
            8 | 11..=14 if !digits.contains(&10) => as_number(&digits),
            _ => return None,
        };
        let is_sound = check_digit(number / 10) == number % 10 && !is_in_shop(number) && !is_sample(number);
        NonZeroU64::new(number).filter(|_| is_sound).map(Self)
    }
}

/// An ISBN-10 may end in X, for ten.
fn value_of(sign: char) -> Option<u64> {
    if sign.eq_ignore_ascii_case(&'x') { Some(10) } else { sign.to_digit(10).map(u64::from) }
}

fn as_number(digits: &[u64]) -> u64 {
    digits.iter().fold(0, |number, digit| 10 * number + digit)
}

fn check_digit(body: u64) -> u64 {
    let weighted: u64 = (0..13).map(|place| body / 10u64.pow(place) % 10 * if place % 2 == 0 { 3 } else { 1 }).sum();
    (10 - weighted % 10) % 10
}

fn isbn_13(isbn_10: &[u64]) -> Option<u64> {
    let weighted: u64 = isbn_10.iter().zip(1..).map(|(digit, weight)| digit * weight).sum();
    let body = 978_000_000_000 + as_number(&isbn_10[..9]);
    let is_isbn = weighted.is_multiple_of(11) && !isbn_10[..9].contains(&10) && !is_sample(as_number(isbn_10));
    is_isbn.then(|| 10 * body + check_digit(body))
}

/// Whether the GS1 prefix is for use within one shop or region, for coupons or for demonstrations.
fn is_in_shop(number: u64) -> bool {
    if number < 100_000_000 {
        return matches!(number / 10_000_000, 0 | 2);
    }
    matches!(number / 10_000_000_000 % 1000, 0 | 20..=29 | 40..=59 | 200..=299 | 952 | 980..=999)
}

fn is_sample(number: u64) -> bool {
    let body = (number / 10).to_string();
    let rest = body.trim_end_matches('0');
    let is_one_digit = rest.trim_matches(body.chars().next().unwrap_or_default()).is_empty();
    is_one_digit || body.contains("1234567") || body.starts_with("9876543") || SAMPLES.contains(&number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spellings_of_one_barcode_are_equal() {
        for spellings in [
            ["036000291452", "0036000291452", "36000291452"],
            ["9643510174", "978-964-351-017-6", "۹۷۸۹۶۴۳۵۱۰۱۷۶"],
            ["080442957X", "0-8044-2957-x", "9780804429573"],
        ] {
            let gtins = spellings.map(Gtin::parse);
            assert!(gtins[0].is_some() && gtins == [gtins[0]; 3], "{spellings:?}");
        }
    }

    #[test]
    fn a_mistyped_in_shop_or_sample_barcode_is_none() {
        let mistyped = ["6260128450012", "9643510175", "62601234500X2", "626", ""];
        let in_shop = ["2000000000152", "20000011", "0412345000015", "00000017", "0000000012348"];
        let samples = ["1234567890128", "1111111111116", "0000000000000", "123456789X", "5901234123457", "12345670"];
        for barcode in mistyped.iter().chain(&in_shop).chain(&samples) {
            assert_eq!(Gtin::parse(barcode), None, "{barcode}");
        }
    }
}
