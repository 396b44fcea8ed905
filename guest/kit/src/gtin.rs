//! Barcodes.

/// Whether these are 8, 12, 13 or 14 ASCII digits, not all zero, that end in their check digit.
pub fn is_valid(digits: &str) -> bool {
    let weighted = digits.chars().rev().zip([1, 3].into_iter().cycle());
    let sum = || weighted.map(|(digit, weight)| Some(digit.to_digit(10)? * weight)).sum::<Option<u32>>();
    matches!(digits.len(), 8 | 12..=14) && sum().is_some_and(|sum| sum > 0 && sum.is_multiple_of(10))
}

/// The ISBN-13 of an ISBN-10 whose check digit, which may be X, is right.
pub fn of_isbn_10(isbn: &str) -> Option<String> {
    let value =
        |(sign, weight): (char, u32)| Some(weight * if (sign, weight) == ('X', 10) { 10 } else { sign.to_digit(10)? });
    let sum = isbn.chars().zip(1..).map(value).sum::<Option<u32>>().filter(|_| isbn.len() == 10)?;
    let mut with_each_check_digit = (0..10).map(|check| format!("978{}{check}", &isbn[..9]));
    with_each_check_digit.find(|gtin| sum > 0 && sum.is_multiple_of(11) && is_valid(gtin))
}

/// Whether a shop's own code is an EAN-13 that names one product everywhere. GS1 leaves the others to shops and coupons.
pub fn is_global_ean13(code: &str) -> bool {
    code.len() == 13 && is_valid(code) && !["02", "04", "2", "98", "99"].iter().any(|prefix| code.starts_with(prefix))
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_isbn_of_ten_digits_gives_that_of_thirteen() {
        assert_eq!(super::of_isbn_10("080442957X").as_deref(), Some("9780804429573"));
        assert!(
            ["0804429571", "08044X9577", "0000000000", "9780804429573"].map(super::of_isbn_10) == [const { None }; 4]
        );
    }

    #[test]
    fn the_length_and_the_check_digit_must_be_right() {
        assert!(["4006381333931", "96385074"].into_iter().all(super::is_valid));
        assert!(!["4006381333932", "400638133393a", "00000000", "17"].into_iter().any(super::is_valid));
    }
}
