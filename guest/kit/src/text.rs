//! Small operations on text in Cyrillic, Persian and Latin script.

/// The ASCII digit for an ASCII, Persian, Arabic-Indic or full-width one.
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
    let mut collapsed = String::with_capacity(text.len());
    for word in text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()) {
        if !collapsed.is_empty() {
            collapsed.push(' ');
        }
        collapsed.push_str(word);
    }
    collapsed
}

/// The first `limit` characters.
pub fn head(text: &str, limit: usize) -> &str {
    if text.len() <= limit {
        return text;
    }
    text.char_indices().nth(limit).map_or(text, |(end, _)| &text[..end])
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
    let (mut lower, mut rest) = (String::with_capacity(text.len()), text);
    while !rest.is_empty() {
        let (ascii, after) = rest.split_at(crate::scan::find(rest.as_bytes(), 0, |block| block.within(0x80, 0xff)));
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
        (..WORTH_PREPARING, _) => crate::scan::contains(text, needle),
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
    }
}
