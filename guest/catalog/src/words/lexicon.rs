//! Finds the phrases of a text in one pass, by a hash table that the compiler builds.

use std::ops::Range;

use super::phrases::{Meaning, PHRASES};
use crate::scan::{self, Block};

/// No phrase is shorter.
const KEY_BYTES: usize = 3;
const BUCKETS: usize = 4096;
const MAX_PHRASES: usize = 1536;

#[derive(Clone, Debug)]
pub struct Phrase {
    pub meaning: Meaning,
    pub span: Range<usize>,
}

#[derive(Clone, Copy)]
struct Slot {
    start: u16,
    length: u8,
    group: u8,
    /// The next slot of the bucket. Slot 0 stands for none.
    next: u16,
}

struct Table {
    buckets: [u16; BUCKETS],
    slots: [Slot; MAX_PHRASES],
}

static TABLE: Table = build();

/// Three letters in Latin script, but two in Cyrillic and Persian, whose letters take two bytes.
const fn bucket(text: &[u8], at: usize) -> usize {
    let fourth = if text[at] >= 0xc0 && at + KEY_BYTES < text.len() { text[at + KEY_BYTES] } else { 0 };
    let key = u32::from_le_bytes([text[at], text[at + 1], text[at + 2], fourth]);
    (key.wrapping_mul(0x9e37_79b1) >> 20) as usize % BUCKETS
}

const fn build() -> Table {
    let empty = Slot { start: 0, length: 0, group: 0, next: 0 };
    let mut table = Table { buckets: [0; BUCKETS], slots: [empty; MAX_PHRASES] };
    let (mut group, mut slot) = (0, 1);
    while group < PHRASES.len() {
        let list = PHRASES[group].1.as_bytes();
        let mut start = 0;
        while start < list.len() {
            let mut end = start;
            while end < list.len() && list[end] != b'|' {
                end += 1;
            }
            assert!(end - start >= KEY_BYTES);
            let first = &mut table.buckets[bucket(list, start)];
            table.slots[slot] =
                Slot { start: start as u16, length: (end - start) as u8, group: group as u8, next: *first };
            *first = slot as u16;
            (start, slot) = (end + 1, slot + 1);
        }
        group += 1;
    }
    table
}

/// Lower case and Persian letters, with every offset kept.
fn fold_in_place(text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_ascii_lowercase();
    let may_change = |first: Block, second: Block| {
        let cyrillic =
            first.is(0xd0) & second.within(0x80, 0xaf) | first.is(0xd1) & second.is(0x91) | first.within(0xd2, 0xd3);
        let arabic = first.is(0xd9) & (second.is(0x83) | second.within(0x89, 0x8a));
        cyrillic | arabic | first.within(0xc3, 0xc8) | first.is(0xce)
    };
    let mut at = scan::find_pair(text.as_bytes(), 0, may_change);
    while let Some(character) = text[at..].chars().next() {
        if let Some(folded) = Some(super::fold(character)).filter(|folded| folded.len_utf8() == 2) {
            folded.encode_utf8(&mut bytes[at..at + 2]);
        }
        at = scan::find_pair(text.as_bytes(), at + 2, may_change);
    }
    bytes
}

/// Where the word at `start` ends, in the scripts that part their words.
#[inline(always)]
fn word_end(text: &[u8], start: usize) -> usize {
    scan::find_pair(text, start, |first, second| {
        let is_letter = first.within(b'a', b'z') | first.within(0x80, 0xbf) | first.within(0xc3, 0xdb) | first.is(0xe1);
        !is_letter | first.is(0xd8) & second.within(0x80, 0x9f)
    })
}

/// The longest phrases that start words, in order. A phrase with several meanings comes once for each.
pub fn find(text: &str) -> Vec<Phrase> {
    let text = fold_in_place(text);
    let mut found: Vec<Phrase> = Vec::new();
    let mut at = 0;
    loop {
        at = scan::find(&text, at, |block| block.within(b'a', b'z') | block.within(0xc3, 0xff));
        if at + KEY_BYTES > text.len() {
            return found;
        }
        let (first, mut longest) = (found.len(), 0);
        let mut next = TABLE.buckets[bucket(&text, at)];
        while next != 0 {
            let slot = TABLE.slots[usize::from(next)];
            next = slot.next;
            if let Some((length, end)) = slot.matches(&text, at).filter(|&(length, _)| length >= longest) {
                if length > longest {
                    found.truncate(first);
                }
                longest = length;
                found.push(Phrase { meaning: PHRASES[usize::from(slot.group)].0, span: at..end });
            }
        }
        at = found.get(first).map_or_else(|| word_end(&text, at).max(at + 1), |phrase| phrase.span.end);
    }
}

impl Slot {
    /// If the phrase stands at `at`: its length, and where it ends, which for a stem is with its word.
    #[inline(always)]
    fn matches(self, text: &[u8], at: usize) -> Option<(usize, usize)> {
        let phrase = &PHRASES[usize::from(self.group)].1.as_bytes()[self.start.into()..][..self.length.into()];
        let stem = phrase.strip_suffix(b"*").unwrap_or(phrase);
        let end = at + stem.len();
        if text.get(end - 1) != stem.last() || !text[at..].starts_with(stem) {
            return None;
        }
        let needs_no_boundary = stem[0] > 0xe2 || stem.ends_with(b":");
        let word = if needs_no_boundary { end } else { word_end(text, end) };
        (word == end || stem.len() < phrase.len()).then_some((stem.len(), word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meanings(text: &str) -> Vec<Meaning> {
        find(text).into_iter().map(|phrase| phrase.meaning).collect()
    }

    #[test]
    fn the_longest_phrase_wins_in_any_spelling() {
        for text in
            ["ناموجود", "موجود نيست", "«НЕТ В НАЛИЧИИ»", "Қоймада жоқ", "Not in stock!", "ÉPUISÉE", "此商品已售完"]
        {
            assert_eq!(meanings(text), [Meaning::OutOfStock], "{text}");
        }
        assert_eq!(meanings("washer, skull, موجودات"), []);
    }

    #[test]
    fn every_phrase_is_found_as_it_is_listed() {
        for (meaning, list) in PHRASES {
            for phrase in list.split('|') {
                assert!(meanings(phrase.trim_end_matches('*')).contains(meaning), "{phrase}");
            }
        }
    }
}
