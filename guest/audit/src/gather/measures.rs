//! Counts and signs taken from the whole text, before it is masked and cut.

use crate::wit::page_types::PageFacts;

/// Without «і», which Ukrainian has too.
fn is_kazakh_letter(character: char) -> bool {
    matches!(character, 'ә' | 'ғ' | 'қ' | 'ң' | 'ө' | 'ұ' | 'ү' | 'һ' | 'Ә' | 'Ғ' | 'Қ' | 'Ң' | 'Ө' | 'Ұ' | 'Ү' | 'Һ')
}

#[derive(Default)]
struct Letters {
    latin: usize,
    cyrillic: usize,
    kazakh: usize,
}

impl Letters {
    fn of(text: &str) -> Self {
        let mut letters = Self::default();
        for character in text.chars() {
            if character.is_ascii_alphabetic() {
                letters.latin += 1;
            } else if matches!(character, '\u{400}'..='\u{4ff}') {
                letters.cyrillic += 1;
                letters.kazakh += usize::from(is_kazakh_letter(character));
            }
        }
        letters
    }
}

pub fn add(facts: &mut PageFacts) {
    let text = &facts.text;
    let length = |text: &Option<String>| text.as_deref().map_or(0, |text| text.chars().count());
    let letters = Letters::of(text);
    let counts = [
        ("title_chars", length(&facts.title)),
        ("description_chars", length(&facts.description)),
        ("text_chars", text.chars().count()),
        ("words", text.split([' ']).filter(|word| word.contains(char::is_alphanumeric)).count()),
        ("latin_letters", letters.latin),
        ("cyrillic_letters", letters.cyrillic),
        ("kazakh_letters", letters.kazakh),
    ];
    facts.counts.extend(counts.map(|(name, count)| (name.into(), count as u32)));
    if is_garbled(text) || facts.title.as_deref().is_some_and(is_garbled) {
        facts.signs.push("mojibake".into());
    }
    facts.extra.push(("text_hash".into(), in_letters(kit::text::fingerprint(text))));
}

/// `kk`, `ru` or `en`, by the letters of the text.
pub fn likely_language(text: &str) -> &'static str {
    let Letters { latin, cyrillic, kazakh } = Letters::of(kit::text::head(text, 3000));
    match () {
        () if cyrillic < latin => "en",
        () if 25 * kazakh > cyrillic => "kk",
        () => "ru",
    }
}

/// Lost characters, or UTF-8 Cyrillic read as a one-byte encoding: «РџСЂРё», «ÐŸÑ€Ð¸».
fn is_garbled(text: &str) -> bool {
    let is_second_byte = |c: char| !c.is_ascii() && !matches!(c, 'А'..='я') && !is_kazakh_letter(c);
    let count = |mark: &str, fits_next: &dyn Fn(char) -> bool| {
        let starts = memchr::memmem::find_iter(text.as_bytes(), mark);
        starts.filter(|start| text[start + mark.len()..].starts_with(fits_next)).count()
    };
    let misread: usize = ["Р", "С", "Ð", "Ñ"].iter().map(|first| count(first, &is_second_byte)).sum();
    let marks = misread + count("\u{fffd}", &|_| true);
    marks >= 4 && marks * 20 >= text.chars().count()
}

/// Hex could hold a run of digits that masking would take for a phone.
fn in_letters(hash: u64) -> String {
    (0..16).map(|nibble| char::from(b'a' + (hash >> (nibble * 4) & 15) as u8)).collect()
}
