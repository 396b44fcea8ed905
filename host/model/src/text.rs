//! Small rules for text that is compared or shown.

use crate::{Masked, own_words};

/// Whether this is one of the invisible marks that editors add around Latin text in a right-to-left document.
pub fn is_direction_mark(character: char) -> bool {
    matches!(character, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Replaces control characters with spaces, because a terminal would take them as commands. Line ends and tabs stay.
pub fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && !matches!(character, '\n' | '\t'), " ")
}

/// The text with its Persian and Arabic digits written as ASCII ones.
pub fn with_ascii_digits(text: &str) -> String {
    let digit = |character: char, zero: char| char::from_digit(u32::from(character).checked_sub(zero.into())?, 10);
    text.chars().map(|character| digit(character, '۰').or(digit(character, '٠')).unwrap_or(character)).collect()
}

/// The text's words and numbers, in one spelling: lower case, ASCII digits, and Persian letters for their Arabic twins.
pub fn folded_words(text: &str) -> Vec<String> {
    let persian = |letter: char| match letter {
        'ي' | 'ى' => 'ی',
        'ك' => 'ک',
        'آ' | 'أ' | 'إ' => 'ا',
        other => other,
    };
    let folded: String = with_ascii_digits(text).to_lowercase().chars().map(persian).collect();
    folded.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// A count with its noun, which takes an `s` unless the count is one.
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    let ending = match () {
        () if count == "1" => "",
        () if noun.ends_with("ch") => "es",
        () => "s",
    };
    format!("{count} {noun}{ending}")
}

/// A count with its noun as `Masked` text, which may be stored in the reason of an ending. The plural always adds `s`.
pub fn own_count(count: u64, noun: &'static str) -> Masked {
    own_words!("{} {}{}", count, noun, if count == 1 { "" } else { "s" })
}
