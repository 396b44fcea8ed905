//! Finds an offer's words in another offer, in any spelling.

use model::title::{OfferFacts, Role, Word};

/// The words of `one` that are no codes, each with whether `other` has it.
pub fn found<'a>(one: &'a OfferFacts, other: &OfferFacts) -> Vec<(&'a Word, bool)> {
    // Half-spaces come and go, so «ظرف شویی» is within «ظرفشویی», and "wi fi" within "wifi".
    let joined: String = other.words.iter().map(Word::text).collect();
    let has = |word: &Word| {
        let is_long = word.text().chars().nth(2).is_some();
        let is_in_code = || {
            other.with_role(Role::Code).any(|code| code.text().split(char::is_numeric).any(|part| part == word.text()))
        };
        other.words.iter().any(|it| is_same(word, it))
            || if is_long { joined.contains(word.text()) } else { is_in_code() }
    };
    one.words.iter().filter(|word| word.role() != Role::Code).map(|word| (word, has(word))).collect()
}

fn is_same(one: &Word, other: &Word) -> bool {
    let is_other_script = one.text().is_ascii() != other.text().is_ascii();
    one.text() == other.text()
        || is_other_script && !one.sound().is_empty() && one.sound() == other.sound()
        || is_misspelling(one.text(), other.text())
}

/// Long words that differ by one letter, or by two letters' order.
fn is_misspelling(one: &str, other: &str) -> bool {
    const LONG: usize = 6;
    if one.len().abs_diff(other.len()) > 2 || one.len() < LONG || one.as_bytes()[..2] != other.as_bytes()[..2] {
        return false;
    }
    let (one, other): (Vec<_>, Vec<_>) = (one.chars().collect(), other.chars().collect());
    let start = one.iter().zip(&other).take_while(|(one, other)| one == other).count();
    let end =
        one[start..].iter().rev().zip(other[start..].iter().rev()).take_while(|(one, other)| one == other).count();
    one.len().min(other.len()) >= LONG
        && match (&one[start..one.len() - end], &other[start..other.len() - end]) {
            ([first, second], [third, fourth]) => first == fourth && second == third,
            (one, other) => one.len() <= 1 && other.len() <= 1,
        }
}
