//! Vocabularies. They are constants and `match` tables, so a fresh instance has nothing to build.

pub mod addresses;
pub mod classes;
pub mod currencies;
pub mod keys;
pub mod lexicon;
pub mod phrases;
pub mod platforms;
pub mod quantities;
pub mod titles;

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// The text with ordinary letters in place of Arabic presentation forms, which text copied from a PDF is full of.
pub fn with_plain_letters(text: &str) -> Cow<'_, str> {
    /// The first byte of every presentation form in UTF-8.
    const FIRST_BYTE: u8 = 0xef;
    let is_form = |letter: &char| matches!(letter, '\u{fb50}'..='\u{fdf9}' | '\u{fe70}'..='\u{fefc}');
    if crate::scan::find(text.as_bytes(), 0, |block| block.is(FIRST_BYTE)) == text.len() {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    text.chars().for_each(|letter| if is_form(&letter) { plain.extend(letter.nfkc()) } else { plain.push(letter) });
    plain.into()
}

/// One spelling for comparing: lower case, Persian yeh and kaf, ASCII digits.
#[inline]
pub fn fold(character: char) -> char {
    match character {
        '\0'..='\x7f' => character.to_ascii_lowercase(),
        'ي' | 'ى' => 'ی',
        'ك' => 'ک',
        'ё' | 'Ё' => 'е',
        'А'..='Я' => char::from_u32(character as u32 + 0x20).unwrap_or(character),
        'а'..='я' | 'ء'..='غ' | 'ف'..='و' => character,
        _ => kit::text::digit(character).or_else(|| character.to_lowercase().next()).unwrap_or(character),
    }
}

/// Whether `word` is in a list whose words are parted by white space.
pub fn lists(list: &str, word: &str) -> bool {
    kit::text::contains(list, word) && list.split_ascii_whitespace().any(|listed| listed == word)
}

/// Whether `text`, in any spelling, is in a list whose phrases are parted by `|`.
pub fn lists_phrase(list: &str, text: &str) -> bool {
    let folded: String = text.chars().map(fold).collect();
    list.split('|').any(|listed| listed == folded)
}
