//! Characters that must not reach a name or a terminal.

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
