//! Takes the quantities out of a title's tokens, each in its dimension's one unit.

use super::memory;
use super::tokens::{Gap, Token, text_at};
use crate::wit::title_reader::{Quantity, QuantityRole};
use crate::words::quantities::{GIGABYTES, PIECES, Unit, counted_thing, number, ordinal, unit};
use crate::words::titles::{Class, class};

/// Some quantities, and how many tokens they take.
pub type Reading = (Vec<Quantity>, usize);

/// Reads the quantities that start at the token `at`.
pub fn read(tokens: &[Token], at: usize) -> Option<Reading> {
    let (before, rest) = tokens.split_at(at);
    let (mut quantities, length) =
        measured(before, rest).or_else(|| after_label(rest)).or_else(|| memory::without_unit(before, rest))?;
    for quantity in &mut quantities {
        quantity.role = match quantity.unit.as_str() {
            PIECES => QuantityRole::Pack,
            GIGABYTES if quantity.role == QuantityRole::Plain => memory::role(before, &rest[..length], &rest[length..]),
            _ => quantity.role,
        };
    }
    Some((quantities, length))
}

pub fn quantity(amount: f64, (unit, factor): Unit) -> Quantity {
    Quantity { amount: (amount * factor * 1e6).round() / 1e6, unit: unit.into(), role: QuantityRole::Plain }
}

/// Numbers and then their unit, as in «160 در 200 سانتی متر», `256GB` and «چهارنفره».
fn measured(before: &[Token], tokens: &[Token]) -> Option<Reading> {
    let (mut amounts, attached, mut length) = amounts(tokens)?;
    let last = before.last().filter(|_| tokens[0].is_joined());
    let is_in_code = last.is_some_and(|last| last.is_latin() || matches!(last.text.as_str(), "مدل" | "کد"));
    let unit = match attached {
        "g" if matches!(amounts[..], [3.0 | 4.0 | 5.0]) => ("network-generation", 1.0),
        "" => {
            let (unit, words) =
                unit_of_words(&tokens[length..]).filter(|_| tokens.get(length).is_some_and(Token::is_joined))?;
            length += words;
            // In «مدل 150 سال 1401», «کد 4 رنگ قرمز» and "3 in 1" the word is no unit.
            let is_label = match text_at(tokens, length - 1) {
                "سال" => tokens.get(length).is_some_and(Token::is_number),
                "in" => tokens.get(length).is_some_and(Token::is_number),
                "رنگ" => matches!(class(text_at(tokens, length)), Some(Class::Colour(_))),
                _ => false,
            };
            if is_label {
                return None;
            }
            // One letter after a model's number is mostly a part of its code, as in "PFD 315 W".
            Some(unit)
                .filter(|_| !is_in_code || words > 1 || tokens[length - 1].text.len() > 1 || unit.0 == "inches")?
        }
        _ => unit(attached).filter(|_| !is_in_code || attached.len() > 1)?,
    };
    // A speed such as 150 MB/s is no capacity.
    if unit.0 == GIGABYTES && tokens.get(length).is_some_and(|next| next.gap == Gap::Joint('/') && next.text == "s") {
        return None;
    }
    if [length, length + 1].map(|index| text_at(tokens, index)) == ["و", "نیم"] {
        (amounts[0], length) = (amounts[0] + 0.5, length + 2);
    }
    // Persian writes one and a half as 1/5, but 64/4 GB are two amounts.
    if let [whole, part] = amounts[..]
        && tokens.get(1).is_some_and(|second| second.gap == Gap::Joint('/'))
        && unit.0 != GIGABYTES
    {
        amounts = vec![format!("{whole}.{part}").parse().ok()?];
    }
    let quantities = match amounts[..] {
        [count, each] if unit.0 == GIGABYTES && tokens[0].text.contains('x') => {
            vec![quantity(count * each, unit), quantity(count, (PIECES, 1.0))]
        }
        // Laptops' titles give a disk of one terabyte as "1SSD".
        [amount] if memory::is_disk(attached) && amount <= 8.0 => vec![quantity(1000.0 * amount, unit)],
        _ => amounts.iter().map(|amount| quantity(*amount, unit)).collect(),
    };
    Some((quantities, length))
}

/// The numbers at the start of `tokens`, the letters that are written onto the last, and how many tokens they take.
fn amounts(tokens: &[Token]) -> Option<(Vec<f64>, &str, usize)> {
    const MAX_AMOUNTS: usize = 3;
    let first = text_at(tokens, 0);
    if !first.starts_with(|letter: char| letter.is_ascii_digit()) {
        let has_half = [1, 2].map(|index| text_at(tokens, index)) == ["و", "نیم"];
        let (amount, attached) = number(first)?;
        return Some(if has_half { (vec![amount + 0.5], attached, 3) } else { (vec![amount], attached, 1) });
    }
    let (mut amounts, mut at) = (Vec::new(), 0);
    loop {
        let text = text_at(tokens, at);
        let (digits, attached) =
            text.split_at(text.find(|c: char| !matches!(c, '0'..='9' | '.' | 'x')).unwrap_or(text.len()));
        for number in digits.split('x') {
            amounts.push(number.parse().ok()?);
        }
        let is_number = |index: usize| text_at(tokens, index).starts_with(|letter: char| letter.is_ascii_digit());
        at += match tokens.get(at + 1).filter(|_| attached.is_empty() && amounts.len() < MAX_AMOUNTS) {
            Some(next) if next.gap == Gap::Joint('/') && is_number(at + 1) => 1,
            Some(next) if matches!(next.text.as_str(), "x" | "در" | "تا") && is_number(at + 2) => 2,
            _ => return Some((amounts, attached, at + 1)),
        };
    }
}

/// The longest unit that starts `tokens`, and how many tokens it takes.
fn unit_of_words(tokens: &[Token]) -> Option<(Unit, usize)> {
    const MAX_WORDS: usize = 3;
    (1..=tokens.len().min(MAX_WORDS)).rev().find_map(|words| {
        let joined: String = tokens[..words].iter().map(|token| token.text.as_str()).collect();
        // "512 SSD" is a disk, but the number in "970 SSD 1TB" is a model's.
        let is_model = memory::is_disk(&joined) && !text_at(tokens, 1).chars().all(char::is_alphabetic);
        Some((unit(&joined).filter(|_| !is_model)?, words))
    })
}

/// A label and then its number, as in «جلد دوم», «بسته 6» and `SPF50`.
fn after_label(tokens: &[Token]) -> Option<Reading> {
    let first = text_at(tokens, 0);
    if let Some(factor) = first.strip_prefix("spf").and_then(|digits| digits.parse().ok()) {
        return Some((vec![quantity(factor, ("spf", 1.0))], 1));
    }
    if matches!(first, "pack" | "set" | "kit") && text_at(tokens, 1) == "of" {
        return Some((vec![quantity(text_at(tokens, 2).parse::<u32>().ok()?.into(), (PIECES, 1.0))], 3));
    }
    let thing = counted_thing(first)?;
    let value = text_at(tokens, 1);
    let amount = value.parse().ok().filter(|_| tokens[1].is_number()).or_else(|| ordinal(value))?;
    // A number with a unit of its own, or the first of several, is not the label's.
    let goes_on = tokens.get(2).is_some_and(|next| matches!(next.gap, Gap::Joint(_)));
    (!goes_on && measured(&tokens[..1], &tokens[1..]).is_none()).then(|| (vec![quantity(amount, (thing, 1.0))], 2))
}
