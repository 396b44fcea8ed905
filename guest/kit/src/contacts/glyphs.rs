//! Text as a reader would see it, with each character's place in the source.
//!
//! Percent, JavaScript and HTML escapes are undone, and digits, dashes and spaces take one form each.

use std::ops::Range;

use crate::text;

pub struct Glyphs {
    /// Lower case.
    pub chars: Vec<char>,
    spans: Vec<Range<usize>>,
}

impl Glyphs {
    pub fn read(source: &str) -> Self {
        let mut glyphs = Self { chars: Vec::with_capacity(source.len()), spans: Vec::with_capacity(source.len()) };
        let mut start = 0;
        while let Some(first) = source[start..].chars().next() {
            if first.is_ascii_graphic() && !matches!(first, '%' | '&' | '\\') {
                glyphs.chars.push(first.to_ascii_lowercase());
                glyphs.spans.push(start..start + 1);
                start += 1;
                continue;
            }
            let (character, length) = unescape(&source[start..], first).unwrap_or((first, first.len_utf8()));
            if !text::is_invisible(character) {
                let folded = fold(character);
                match glyphs.spans.last_mut() {
                    Some(last) if folded == ' ' && glyphs.chars.last() == Some(&' ') => last.end = start + length,
                    _ => {
                        glyphs.chars.push(folded);
                        glyphs.spans.push(start..start + length);
                    }
                }
            }
            start += length;
        }
        glyphs
    }

    pub fn bytes(&self, chars: Range<usize>) -> Range<usize> {
        self.spans[chars.start].start..self.spans[chars.end - 1].end
    }
}

fn fold(character: char) -> char {
    match character {
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '－' | 'ـ' => '-',
        '＋' => '+',
        '＠' => '@',
        'ي' => 'ی',
        'ك' => 'ک',
        _ if character.is_whitespace() => ' ',
        _ => text::digit(character).or_else(|| character.to_lowercase().next()).unwrap_or(character),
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
        ('&', _) => {
            let length = rest.bytes().take(10).position(|byte| byte == b';')? + 1;
            let decoded = htmlize::unescape(&rest[..length]);
            let mut chars = decoded.chars();
            chars.next().filter(|_| chars.next().is_none()).map(|character| (character, length))
        }
        _ => None,
    }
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
    words.iter().any(|word| word.chars().eq(chars.iter().copied()))
}
