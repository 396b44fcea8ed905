//! A word's consonants, which its Persian and its Latin spelling share: سامسونگ and Samsung are both `smsng`.

use super::tokens::is_persian;
use crate::words::titles::LETTER_NAMES;

pub fn of(word: &str) -> String {
    let mut sound: Vec<char> =
        if word.starts_with(is_persian) { word.chars().filter_map(persian).collect() } else { latin(word) };
    sound.dedup();
    sound.into_iter().collect()
}

/// `v`, `w`, `y` and `h` are left out on both sides, as Persian writes vowels with their letters.
fn persian(letter: char) -> Option<char> {
    Some(match letter {
        'ب' => 'b',
        'پ' => 'p',
        'ت' | 'ط' => 't',
        'ث' | 'س' | 'ص' | 'ز' | 'ذ' | 'ض' | 'ظ' => 's',
        'ش' | 'چ' => 'x',
        'گ' | 'ج' | 'ژ' | 'غ' | 'ق' => 'g',
        'ک' | 'خ' => 'k',
        'د' => 'd',
        'ر' => 'r',
        'ف' => 'f',
        'ل' => 'l',
        'م' => 'm',
        'ن' => 'n',
        _ => return None,
    })
}

fn latin(word: &str) -> Vec<char> {
    const GROUPS: [(&str, &str); 16] = [
        ("tion", "xn"),
        ("sch", "x"),
        ("tch", "x"),
        ("ech", "k"),
        ("ght", "t"),
        ("sh", "x"),
        ("ch", "x"),
        ("ph", "f"),
        ("xia", "x"),
        ("ce", "s"),
        ("ci", "s"),
        ("cy", "s"),
        ("x", "ks"),
        ("c", "k"),
        ("q", "k"),
        ("z", "s"),
    ];
    let (mut sound, mut rest) = (Vec::new(), word);
    while let Some(letter) = rest.chars().next() {
        let group = GROUPS.iter().find(|(written, _)| rest.starts_with(written));
        match (group, letter) {
            (Some((_, consonants)), _) => sound.extend(consonants.chars()),
            (None, 'j') => sound.push('g'),
            (None, _) => sound.extend("bdfgklmnprst".contains(letter).then_some(letter)),
        }
        rest = &rest[group.map_or(letter.len_utf8(), |(written, _)| written.len())..];
    }
    sound
}

/// The Latin letters that a Persian word spells out, as `lg` for «الجی». None for any other word.
pub fn spelled_letters(word: &str) -> Option<String> {
    let (mut letters, mut rest) = (String::new(), word);
    while !rest.is_empty() {
        let (name, letter) = LETTER_NAMES.iter().find(|(name, _)| rest.starts_with(name))?;
        letters.push(*letter);
        rest = &rest[name.len()..];
    }
    Some(letters)
}
