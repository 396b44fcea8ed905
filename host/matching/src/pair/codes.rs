//! Compares the model codes of two offers. Sellers cut a code short, space it out and add a colour's letter to it.

use model::title::{OfferFacts, Role};

/// A run of digits in a code, with the letters on each side of it.
#[derive(Clone, Copy)]
pub struct Number<'a> {
    pub prefix: &'a str,
    pub digits: &'a str,
    pub suffix: &'a str,
    /// The whole code.
    pub word: &'a str,
}

/// How one of an offer's numbers fares in the other offer.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Fate {
    /// The other has the same letters with other digits, as A34 beside A54.
    Replaced,
    Missing,
    /// The other has the digits after other letters, as M54 beside A54.
    OtherPrefix,
    OtherSuffix,
    /// Only one of the two has letters after the digits.
    SuffixOnOneSide,
    /// The other has it as a part of a longer number, or as a quantity.
    Within,
    Found,
}

pub fn numbers(offer: &OfferFacts) -> Vec<Number<'_>> {
    let mut numbers = Vec::new();
    for (index, word) in offer.words.iter().enumerate().filter(|(_, word)| word.role() == Role::Code) {
        let runs: Vec<_> =
            word.text().as_bytes().chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit()).collect();
        let letters = |at: usize| {
            runs.get(at).and_then(|run| str::from_utf8(run).ok()).filter(|run| *run != ".").unwrap_or_default()
        };
        // In "PFD 315" the letters are a word of their own.
        let word_before = offer.words[..index].last().map(|word| word.text());
        let word_before =
            word_before.filter(|text| text.len() <= 4 && text.bytes().all(|byte| byte.is_ascii_lowercase()));
        for at in (0..runs.len()).filter(|&at| runs[at][0].is_ascii_digit()) {
            let prefix = if at == 0 { word_before.unwrap_or_default() } else { letters(at - 1) };
            numbers.push(Number { prefix, digits: letters(at), suffix: letters(at + 1), word: word.text() });
        }
    }
    numbers
}

pub fn fate(number: Number, own: &[Number], others: &[Number], other: &OfferFacts) -> Fate {
    let against = |it: &Number| {
        let has_same_prefix = it.prefix.ends_with(number.prefix) || number.prefix.ends_with(it.prefix);
        let has_prefixes = !it.prefix.is_empty() && !number.prefix.is_empty();
        let is_part = |long: &str, short: &str| {
            long.starts_with(short) && long.len() > short.len() + 1 || short.len() > 3 && long.contains(short)
        };
        match () {
            () if it.digits == number.digits && !has_same_prefix && it.digits.len() < 4 => Fate::OtherPrefix,
            () if it.digits == number.digits && it.suffix == number.suffix => Fate::Found,
            () if it.digits == number.digits
                && (it.suffix.starts_with(number.suffix) || number.suffix.starts_with(it.suffix)) =>
            {
                Fate::SuffixOnOneSide
            }
            () if it.digits == number.digits => Fate::OtherSuffix,
            () if (is_part(it.digits, number.digits) || is_part(number.digits, it.digits))
                && (has_prefixes && has_same_prefix || it.digits.len().min(number.digits.len()) > 3) =>
            {
                Fate::Within
            }
            () if has_prefixes && it.prefix == number.prefix && own.iter().all(|own| own.digits != it.digits) => {
                Fate::Replaced
            }
            () => Fate::Missing,
        }
    };
    let is_quantity = || {
        number
            .digits
            .parse()
            .is_ok_and(|amount: f64| other.quantities.iter().any(|it| it.1 == amount || it.1 == 1000.0 * amount))
    };
    let fates = || others.iter().map(against);
    match fates().filter(|fate| *fate > Fate::Missing).reduce(|best, next| if next > best { next } else { best }) {
        Some(fate) => fate,
        None if is_quantity() => Fate::Within,
        None if fates().any(|fate| fate == Fate::Replaced) => Fate::Replaced,
        None => Fate::Missing,
    }
}

/// Each number of `one`, with its fate in `other`.
pub fn fates<'a>(one: &[Number<'a>], others: &[Number], other: &OfferFacts) -> Vec<(Number<'a>, Fate)> {
    one.iter().map(|&number| (number, fate(number, one, others, other))).collect()
}

/// Whether a long code of `one`, or its part number, stands whole in `other`, however that spaces it.
pub fn shares_long_code(one: &OfferFacts, other: &OfferFacts) -> bool {
    const LONG: usize = 6;
    let codes = one.with_role(Role::Code).map(|word| word.text()).chain(one.mpn.as_deref());
    let mut long = codes.filter(|code| code.len() >= LONG).peekable();
    long.peek().is_some() && {
        let joined: String = other
            .words
            .iter()
            .map(|word| word.text())
            .chain(other.mpn.as_deref())
            .flat_map(|text| text.split('.'))
            .collect();
        long.any(|code| joined.contains(&code.replace('.', "")))
    }
}
