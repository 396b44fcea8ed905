//! Text as a reader would see it, with each character's place in the source.
//!
//! Percent, JavaScript and HTML escapes are undone, and digits, dashes and spaces take one form each.

use std::ops::Range;

use crate::scan::{self, Block};
use crate::text;

pub struct Glyphs {
    /// Lower case.
    pub chars: Vec<char>,
    /// The same, with one stand-in for all that is not ASCII, so that they can be searched sixteen at a time.
    ascii: Vec<u8>,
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
        let mut glyphs = Self { chars: Vec::with_capacity(source.len()), ascii: Vec::new(), runs: Vec::new() };
        let mut start = 0;
        while let Some(first) = source[start..].chars().next() {
            if first.is_ascii_graphic() && !matches!(first, '%' | '&' | '\\') {
                let end = scan::find_pair(source.as_bytes(), start + 1, ends_plain_ascii);
                glyphs.note_place(start, 1);
                glyphs.chars.extend(source[start..end].bytes().map(|byte| char::from(byte.to_ascii_lowercase())));
                start = end;
                continue;
            }
            let (character, width) = unescape(&source[start..], first).unwrap_or((first, first.len_utf8()));
            let folded = fold(character);
            let repeats_space = folded == ' ' && glyphs.chars.last() == Some(&' ');
            if !repeats_space && !text::is_invisible(character) {
                glyphs.note_place(start, width);
                glyphs.chars.push(folded);
            }
            start += width;
        }
        glyphs.ascii = glyphs.chars.iter().map(|&glyph| u32::from(glyph).min(0x80) as u8).collect();
        glyphs
    }

    /// The first glyph from `start` on that passes a test for ASCII, or else their count.
    #[inline(always)]
    pub fn find(&self, start: usize, test: impl Fn(Block) -> u32) -> usize {
        scan::find(&self.ascii, start, test)
    }

    /// Notes where the next glyph stands in the source.
    #[inline(always)]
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

/// Plain ASCII has no escapes, and no white space but single spaces.
#[inline(always)]
fn ends_plain_ascii(first: Block, second: Block) -> u32 {
    let may_escape = first.within(b'%', b'&') | first.is(b'\\');
    !first.within(b' ', b'~') | may_escape | first.is(b' ') & second.is(b' ')
}

#[inline(always)]
fn fold(character: char) -> char {
    match character {
        'а'..='я' | 'ء'..='غ' | ' ' => character,
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '－' | 'ـ' => '-',
        '＋' => '+',
        '＠' => '@',
        'ي' => 'ی',
        'ك' => 'ک',
        _ if character.is_whitespace() => ' ',
        _ => text::digit(character).unwrap_or_else(|| text::lowercase_letter(character)),
    }
}

/// The character that an escape at the start of `rest` stands for, and the escape's length.
#[inline(always)]
fn unescape(rest: &str, first: char) -> Option<(char, usize)> {
    match (first, rest.as_bytes().get(1)?) {
        ('%', _) => percent_escape(rest),
        ('\\', b'u') => Some((char::from_u32(hex(rest.get(2..6)?)?)?, 6)),
        ('\\', b'x') => Some((char::from_u32(hex(rest.get(2..4)?)?)?, 4)),
        ('\\', b'n' | b'r' | b't') => Some((' ', 2)),
        ('\\', b'/') => Some(('/', 2)),
        ('&', _) => entity(rest),
        _ => None,
    }
}

fn entity(rest: &str) -> Option<(char, usize)> {
    let length = rest.bytes().take(10).position(|byte| byte == b';')? + 1;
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
