//! Currencies: the signs beside a number, and what they stand for.

use kit::text::{digit, is_invisible};
use rust_decimal::Decimal;

use super::number::SEAM;
use crate::words::currencies;

const MAX_SIGN_BYTES: usize = 24;

/// The currencies that a sign can mean, likeliest first, parted by spaces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sign(pub &'static str);

impl Sign {
    /// The first of `hints` that the sign can mean, else its likeliest meaning.
    pub fn resolve(self, hints: &[Option<&'static str>]) -> &'static str {
        if !self.is_ambiguous() {
            return self.0;
        }
        hints.iter().flatten().find(|hint| self.allows(hint)).copied().or(self.meanings().next()).unwrap_or(self.0)
    }

    pub fn allows(self, code: &str) -> bool {
        if self.is_ambiguous() { self.meanings().any(|meaning| meaning == code) } else { self.0 == code }
    }

    /// No code has more than four letters.
    fn is_ambiguous(self) -> bool {
        self.0.len() > 4
    }

    fn meanings(self) -> impl Iterator<Item = &'static str> {
        self.0.split([' '])
    }
}

/// A currency as markup or a setting names it: a code in any case, or a sign.
pub fn code(name: &str) -> Option<&'static str> {
    let name = name.trim();
    currencies::iso(&name.to_ascii_uppercase()).or_else(|| Some(sign_after(name)?.0.resolve(&[])))
}

/// How many rials one of an Iranian unit is.
pub fn rials(code: &str) -> Option<Decimal> {
    let rials = match code {
        "IRR" => 1,
        "IRT" => 10,
        "IRHR" => 1_000,
        "IRHT" => 10_000,
        _ => return None,
    };
    Some(rials.into())
}

#[inline(always)]
fn is_gap(character: char) -> bool {
    character.is_whitespace() || character == SEAM || is_invisible(character)
}

#[inline(always)]
fn is_part(character: char) -> bool {
    match character {
        'a'..='z' | 'A'..='Z' | '$' | '.' | '\'' => true,
        '\0'..='\x7f' | '–' | '—' | '«' | '»' | '،' => false,
        _ => !is_gap(character) && digit(character).is_none(),
    }
}

fn lookup(word: &str) -> Option<Sign> {
    if word.is_empty() {
        return None;
    } else if word.len() == 3
        && let Some(code) = currencies::iso(word)
    {
        return Some(Sign(code));
    }
    let mut buffer = [0; 2 * MAX_SIGN_BYTES];
    let mut length = 0;
    // Persian type stretches a word with tatweels, and some fonts draw a unit's sign if hamzas follow its name.
    for character in word.trim_matches(['.', 'ء']).chars().filter(|&c| c != 'ـ').map(crate::words::fold) {
        length += character.encode_utf8(buffer.get_mut(length..length + 4)?).len();
    }
    currencies::sign(&buffer[..length]).or_else(|| currencies::cased_sign(word)).map(Sign)
}

fn word_after(text: &str) -> (&str, usize) {
    let start = text.char_indices().take(6).find(|&(_, c)| !is_gap(c)).map_or(0, |(start, _)| start);
    let rest = &text[start..];
    let mut characters = rest.char_indices();
    let length = characters.find(|&(at, c)| !is_part(c) || at > MAX_SIGN_BYTES).map_or(rest.len(), |(at, _)| at);
    (&rest[..length], start + length)
}

/// The sign at the start of `text`, and where it ends.
pub fn sign_after(text: &str) -> Option<(Sign, usize)> {
    let (word, end) = word_after(text);
    if word == "هزار" {
        let (unit, length) = word_after(&text[end..]);
        let thousands = match lookup(unit)?.resolve(&[]) {
            "IRT" => "IRHT",
            "IRR" => "IRHR",
            _ => return None,
        };
        return Some((Sign(thousands), end + length));
    }
    let symbol = || {
        let first = word.chars().next().filter(|c| !c.is_alphabetic() || matches!(c, '元' | '円' | '원'))?;
        Some((lookup(&word[..first.len_utf8()])?, end - word.len() + first.len_utf8()))
    };
    lookup(word).map(|sign| (sign, end)).or_else(symbol)
}

/// The sign at the end of `text`, and where it starts.
pub fn sign_before(text: &str) -> Option<(Sign, usize)> {
    let (last, character) = text.char_indices().rev().take(6).find(|&(_, c)| !is_gap(c) && c != ':')?;
    let end = last + character.len_utf8();
    if text[..end].ends_with("S/") || text[..end].ends_with("S/.") {
        return Some((Sign("PEN"), text[..end].rfind('S')?));
    }
    let parts = text[..end].char_indices().rev().take_while(|&(at, c)| is_part(c) && end - at <= MAX_SIGN_BYTES);
    let start = parts.last()?.0;
    let word = &text[start..end];
    if let Some(rest) = text[..start].strip_suffix("هزار ") {
        return Some((sign_after(&text[rest.len()..])?.0, rest.len()));
    }
    if word == "$"
        && let Some(country) = text[..start].strip_suffix(' ').and_then(|rest| rest.rsplit([' ', '\n', SEAM]).next())
        && matches!(country, "US" | "C" | "CA" | "AU" | "NZ" | "HK" | "NT")
    {
        return Some((lookup(&format!("{country}$"))?, start - 1 - country.len()));
    }
    let symbol = || Some((lookup(&text[last..end]).filter(|_| !character.is_alphabetic())?, last));
    lookup(word).map(|sign| (sign, start)).or_else(symbol)
}

/// The factor of a word such as "million" at the start of `text`, and where the word ends.
pub fn magnitude(text: &str) -> Option<(Decimal, usize)> {
    let (word, end) = word_after(text);
    currencies::magnitude(word.trim_end_matches('.')).map(|factor| (factor.into(), end))
}
