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
