//! Text as a reader would see it, with each character's place in the source.
//!
//! Percent, JavaScript and HTML escapes are undone, and digits, dashes and spaces take one form each.

use std::ops::Range;

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory};
use icu_properties::{CodePointMapData, CodePointSetData};

use crate::text;

/// The length of the longest named entity, such as `&NegativeVeryThinSpace;`, with room to spare.
const MAX_ENTITY_BYTES: usize = 40;

pub struct Glyphs {
    /// The characters, in lower case.
    pub chars: Vec<char>,
    runs: Vec<Run>,
}

/// Glyphs that follow each other in the source, where each takes `width` bytes.
struct Run {
    first_glyph: usize,
    start: usize,
    width: usize,
}

impl Run {
    fn start_of(&self, glyph: usize) -> usize {
        self.start + (glyph - self.first_glyph) * self.width
    }
}

impl Glyphs {
    pub fn read(source: &str) -> Self {
        let mut glyphs = Self { chars: Vec::with_capacity(source.len()), runs: Vec::new() };
        let mut start = 0;
        while let Some(first) = source[start..].chars().next() {
            let (character, width) = unescape(&source[start..], first).unwrap_or((first, first.len_utf8()));
            if let Some(glyph) = glyph_of(character).filter(|&glyph| glyph != ' ' || glyphs.chars.last() != Some(&' '))
            {
                glyphs.note_place(start, width);
                glyphs.chars.push(glyph);
            }
            start += width;
        }
        glyphs
    }

    /// The first glyph from `start` on that passes the test, or else their count.
    pub fn find(&self, start: usize, test: impl Fn(char) -> bool) -> usize {
        (start..self.chars.len()).find(|&index| test(self.chars[index])).unwrap_or(self.chars.len())
    }

    /// Notes where the next glyph stands in the source.
    fn note_place(&mut self, start: usize, width: usize) {
        let glyph = self.chars.len();
        if self.runs.last().is_none_or(|run| run.width != width || run.start_of(glyph) != start) {
            self.runs.push(Run { first_glyph: glyph, start, width });
        }
    }

    pub fn bytes(&self, chars: Range<usize>) -> Range<usize> {
        let run_of = |glyph: usize| &self.runs[self.runs.partition_point(|run| run.first_glyph <= glyph) - 1];
        run_of(chars.start).start_of(chars.start)..run_of(chars.end - 1).start_of(chars.end)
    }
}

/// Normalises a character, so that look-alikes compare equal. Zero-width and combining characters give None.
fn glyph_of(character: char) -> Option<char> {
    use GeneralCategory::{
        Control, DashPunctuation, DecimalNumber, EnclosingMark, Format, NonspacingMark, OtherNumber,
    };
    if character.is_ascii_graphic() {
        return Some(character.to_ascii_lowercase());
    }
    Some(match character {
        '\u{2212}' | 'ـ' => '-',
        '＋' | '➕' => '+',
        '＠' => '@',
        '（' => '(',
        '）' => ')',
        '．' => '.',
        'ي' => 'ی',
        'ك' => 'ک',
        // The blank Braille pattern is used as a space where real ones would be trimmed.
        _ if character.is_whitespace() || character == '\u{2800}' => ' ',
        _ if CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character) => return None,
        _ => match CodePointMapData::<GeneralCategory>::new().get(character) {
            Control | Format | NonspacingMark | EnclosingMark => return None,
            DashPunctuation => '-',
            DecimalNumber | OtherNumber => {
                text::digit(character).or_else(|| styled_digit(character)).unwrap_or(character)
            }
            _ => character.to_lowercase().next().unwrap_or(character),
        },
    })
}

/// The ASCII digit for a bold, circled or otherwise styled one, as people paste from their social profiles.
fn styled_digit(character: char) -> Option<char> {
    // A raised digit is a unit's power or a footnote, and would spoil the number that it touches.
    let is_raised = matches!(character, '¹' | '²' | '³' | '\u{2070}'..='\u{209f}');
    let plain: Vec<_> = ComposingNormalizerBorrowed::new_nfkc().normalize_iter([character].into_iter()).collect();
    match plain[..] {
        [digit @ '0'..='9'] if !is_raised => Some(digit),
        _ => None,
    }
}

/// The character that an escape at the start of `rest` stands for, and the escape's length.
fn unescape(rest: &str, first: char) -> Option<(char, usize)> {
    match (first, rest.as_bytes().get(1)?) {
        ('%', _) => percent_escape(rest),
        ('\\', b'u') => Some((char::from_u32(hex(rest.get(2..6)?)?)?, 6)),
        ('\\', b'x') => Some((char::from_u32(hex(rest.get(2..4)?)?)?, 4)),
        ('\\', b'n' | b'r' | b't') => Some((' ', 2)),
        ('\\', b'/') => Some(('/', 2)),
        ('&', _) => entity(rest),
        ('<', _) => Some((' ', bare_tag_length(rest)?)),
        _ => None,
    }
}

/// The length of a tag such as `<b>` or `</span>`. Feeds and scripts have them in the middle of phones.
fn bare_tag_length(rest: &str) -> Option<usize> {
    let name = rest[1..].strip_prefix('/').unwrap_or(&rest[1..]);
    let after = name.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    (after.len() < name.len() && after.starts_with('>')).then(|| rest.len() - after.len() + 1)
}

fn entity(rest: &str) -> Option<(char, usize)> {
    let length = rest.bytes().take(MAX_ENTITY_BYTES).position(|byte| byte == b';')? + 1;
    let decoded = htmlize::unescape(&rest[..length]);
    let mut chars = decoded.chars();
    chars.next().filter(|_| chars.next().is_none()).map(|character| (character, length))
}

fn hex(digits: &str) -> Option<u32> {
    u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}

fn percent_escape(rest: &str) -> Option<(char, usize)> {
    let (mut bytes, mut length) = ([0; 4], 0);
    for count in 1..=4 {
        let escape = rest[length..].strip_prefix('%')?;
        // An address inside a parameter is encoded twice.
        let digits = escape.strip_prefix("25").filter(|inner| inner.get(..2).and_then(hex).is_some()).unwrap_or(escape);
        bytes[count - 1] = hex(digits.get(..2)?)? as u8;
        length = rest.len() - digits.len() + 2;
        if let Ok(decoded) = str::from_utf8(&bytes[..count]) {
            return Some((decoded.chars().next()?, length));
        }
    }
    None
}

/// The length of `word` if `chars` starts with it.
pub fn match_start(chars: &[char], word: &str) -> Option<usize> {
    word.chars().try_fold(0, |length, expected| (chars.get(length) == Some(&expected)).then_some(length + 1))
}

pub fn ends_with(chars: &[char], word: &str) -> bool {
    let mut backwards = chars.iter().rev();
    word.chars().rev().all(|expected| backwards.next() == Some(&expected))
}

pub fn is_one_of(chars: &[char], words: &[&str]) -> bool {
    let bytes: usize = chars.iter().map(|character| character.len_utf8()).sum();
    words.iter().any(|word| word.len() == bytes && word.chars().eq(chars.iter().copied()))
}
