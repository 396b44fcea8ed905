//! Counts and signs taken from the whole text, before it is masked and cut.

use crate::wit::page_types::PageFacts;

/// Without «і», which Ukrainian has too.
fn is_kazakh_letter(character: char) -> bool {
    character > 'џ' && "әғқңөұүһӘҒҚҢӨҰҮҺ".contains(character)
}

pub fn add(facts: &mut PageFacts) {
    let text = &facts.text;
    let length = |text: &Option<String>| text.as_deref().map_or(0, |text| text.chars().count());
    let letters = |belongs: fn(char) -> bool| text.chars().filter(|&c| belongs(c)).count();
    let counts = [
        ("title_chars", length(&facts.title)),
        ("description_chars", length(&facts.description)),
        ("text_chars", text.chars().count()),
        ("words", text.split(' ').filter(|word| word.contains(char::is_alphanumeric)).count()),
        ("latin_letters", letters(|c| c.is_ascii_alphabetic())),
        ("cyrillic_letters", letters(|c| matches!(c, '\u{400}'..='\u{4ff}'))),
        ("kazakh_letters", letters(is_kazakh_letter)),
    ];
    facts.counts.extend(counts.map(|(name, count)| (name.into(), count as u32)));
    let is_undecoded = facts.signs.iter().any(|sign| sign == "undecoded");
    if !is_undecoded && (is_garbled(text) || facts.title.as_deref().is_some_and(is_garbled)) {
        facts.signs.push("mojibake".into());
    }
    facts.extra.push(("text_hash".into(), in_letters(kit::text::fingerprint(text))));
}

/// `kk`, `ru` or `en`, by the letters of the text.
pub fn likely_language(text: &str) -> &'static str {
    let letters = |belongs: fn(char) -> bool| kit::text::head(text, 3000).chars().filter(|&c| belongs(c)).count();
    let cyrillic = letters(|c| matches!(c, '\u{400}'..='\u{4ff}'));
    match () {
        () if cyrillic < letters(|c| c.is_ascii_alphabetic()) => "en",
        () if 25 * letters(is_kazakh_letter) > cyrillic => "kk",
        () => "ru",
    }
}

/// Lost characters, or UTF-8 Cyrillic read as a one-byte encoding: «РџСЂРё», «ÐŸÑ€Ð¸».
fn is_garbled(text: &str) -> bool {
    let is_second_byte = |c: char| !c.is_ascii() && !matches!(c, 'А'..='я') && !is_kazakh_letter(c);
    if text.is_ascii() {
        return false;
    }
    let pairs = text.chars().zip(text.chars().skip(1));
    let marks = pairs
        .filter(|&(first, second)| {
            first == '\u{fffd}' || matches!(first, 'Р' | 'С' | 'Ð' | 'Ñ') && is_second_byte(second)
        })
        .count();
    marks >= 4 && marks * 20 >= text.chars().count()
}

/// Hex could hold a run of digits that masking would take for a phone.
fn in_letters(hash: u64) -> String {
    (0..16).map(|nibble| char::from(b'a' + (hash >> (nibble * 4) & 15) as u8)).collect()
}
