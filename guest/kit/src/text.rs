//! Small operations on text in Cyrillic, Persian and Latin script.

use crate::scan::{self, Block};

/// The ASCII digit for an ASCII, Persian, Arabic-Indic or full-width one.
#[inline(always)]
pub fn digit(character: char) -> Option<char> {
    let zero = match character {
        '0'..='9' => return Some(character),
        '۰'..='۹' => '۰',
        '٠'..='٩' => '٠',
        '０'..='９' => '０',
        _ => return None,
    };
    char::from_digit(character as u32 - zero as u32, 10)
}

/// Joiners, direction marks and other characters that take no room.
pub fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}

/// Trims, and turns each run of white space or control characters into one space.
pub fn collapse(text: &str) -> String {
    let is_gap = |c: char| c.is_whitespace() || c.is_control();
    let may_begin_gap = |block: Block| block.is_blank() | block.is(0x7f) | block.is(0xc2) | block.within(0xe1, 0xe3);
    let may_need_change =
        |first: Block, second: Block| may_begin_gap(first) & (!first.is(b' ') | may_begin_gap(second));
    let (mut collapsed, mut rest) = (String::with_capacity(text.len()), text.trim_start_matches(is_gap));
    while !rest.is_empty() {
        let (clean, after) = rest.split_at(scan::find_pair(rest.as_bytes(), 1, may_need_change));
        collapsed.push_str(clean);
        rest = after.trim_start_matches(is_gap);
        if (1..after.len()).contains(&rest.len()) {
            collapsed.push(' ');
        }
    }
    collapsed
}

/// `char::is_alphabetic`, without its table search for the commonest Russian and Persian letters.
#[inline(always)]
pub fn is_letter(character: char) -> bool {
    matches!(character, 'А'..='я' | 'ء'..='ي' | 'ٱ'..='ۓ') || character.is_alphabetic()
}

/// As `is_letter`, for `char::is_alphanumeric`.
#[inline(always)]
pub fn is_letter_or_digit(character: char) -> bool {
    is_letter(character) || character.is_numeric()
}

/// The first character of its lower case.
#[inline(always)]
pub fn lowercase_letter(character: char) -> char {
    match character {
        'А'..='Я' => char::from_u32(u32::from(character) + 0x20).unwrap_or(character),
        'а'..='џ' | '\u{600}'..='\u{6ff}' => character,
        _ => character.to_lowercase().next().unwrap_or(character),
    }
}

/// The first `limit` characters.
pub fn head(text: &str, limit: usize) -> &str {
    if text.len() <= limit {
        return text;
    }
    let mut rest = text.chars();
    // Unlike `char_indices`, this skips many bytes at a time.
    limit.checked_sub(1).and_then(|last| rest.nth(last));
    &text[..text.len() - rest.as_str().len()]
}

pub fn contains_any(text: &str, needles: &[&str]) -> bool {
    const WORTH_INDEXING: usize = 4096;
    if text.len() >= WORTH_INDEXING && needles.len() > 2 {
        return crate::needles::first_held(text.as_bytes(), needles).is_some();
    }
    needles.iter().any(|needle| contains(text, needle))
}

/// `str::to_lowercase`, but for Greek's final sigma, and without its table search for ASCII and Russian letters.
pub fn lowercase(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let (mut lower, mut rest) = (String::with_capacity(text.len()), text);
    while !rest.is_empty() {
        let (ascii, after) = rest.split_at(scan::find(rest.as_bytes(), 0, |block| block.within(0x80, 0xff)));
        lower.push_str(ascii);
        let mut characters = after.chars();
        for character in characters.by_ref() {
            match character {
                'А'..='Я' => lower.extend(char::from_u32(u32::from(character) + 0x20)),
                'а'..='я' | '\u{600}'..='\u{6ff}' | ' ' => lower.push(character),
                _ if character.is_ascii() => {
                    lower.push(character);
                    break;
                }
                _ => lower.extend(character.to_lowercase()),
            }
        }
        rest = characters.as_str();
    }
    lower.make_ascii_lowercase();
    lower
}

/// `str::contains` prepares its search anew each time, and in WebAssembly then takes one byte at a time.
pub fn contains(text: &str, needle: &str) -> bool {
    const WORTH_PREPARING: usize = 512;
    match (text.len(), needle.len()) {
        (_, ..2) => text.contains(needle),
        (..WORTH_PREPARING, _) => scan::contains(text, needle),
        _ => memchr::memmem::find(text.as_bytes(), needle.as_bytes()).is_some(),
    }
}

/// Whether `host` is `domain` or lies under it.
pub fn is_within(host: &str, domain: &str) -> bool {
    host.strip_suffix(domain).is_some_and(|prefix| prefix.is_empty() || prefix.ends_with('.'))
}

/// FNV-1a: the same in every build, unlike the standard hasher.
pub fn fingerprint(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn lowercase_agrees_with_the_standard_library(text in "[A-Ca-c АЯаяЁёҚқİÉک]{0,60}") {
            prop_assert_eq!(super::lowercase(&text), text.to_lowercase());
        }

        #[test]
        fn collapse_agrees_with_splitting(text in "[aя —«\n\u{7f}\u{85}\u{a0}\u{1680}\u{2003}\u{3000}]{0,60}") {
            let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
            prop_assert_eq!(super::collapse(&text), words.collect::<Vec<_>>().join(" "));
        }
    }

    #[test]
    fn the_shortcuts_for_letters_agree_with_the_standard_library() {
        for character in '\0'..='\u{800}' {
            assert_eq!(super::is_letter_or_digit(character), character.is_alphanumeric(), "{character}");
            assert_eq!(Some(super::lowercase_letter(character)), character.to_lowercase().next());
        }
    }
}
