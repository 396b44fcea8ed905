//! The attributes of one start tag, as they are written, and what the tree keeps of them.

use std::ops::Range;

use super::has::{self, Has};
use crate::scan::{self, Block};

/// Yields names with undecoded values, and stops at the tag's end.
pub struct Attributes<'a> {
    source: &'a str,
    /// After the last attribute, where the closing bracket stands.
    pub position: usize,
}

impl<'a> Attributes<'a> {
    pub fn new(source: &'a str, position: usize) -> Self {
        Attributes { source, position }
    }

    /// Moves to the first byte that passes, and returns it.
    #[inline(always)]
    fn advance(&mut self, test: impl Fn(Block) -> u32) -> Option<u8> {
        self.position = scan::find(self.source.as_bytes(), self.position, test);
        self.peek()
    }

    #[inline(always)]
    fn peek(&self) -> Option<u8> {
        self.source.as_bytes().get(self.position).copied()
    }

    #[inline(always)]
    fn skip_blanks(&mut self) -> Option<u8> {
        self.peek().filter(|&next| next > b' ').or_else(|| self.advance(|block| !block.is_blank()))
    }
}

impl<'a> Iterator for Attributes<'a> {
    type Item = (&'a str, &'a str);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.position += usize::from(self.peek()? == b' ');
        if matches!(self.peek()?, 0..=b' ' | b'/') {
            self.advance(|block| !(block.is_blank() | block.is(b'/')));
        }
        if self.peek()? == b'>' {
            return None;
        }
        let start = self.position;
        self.position += 1;
        self.advance(|block| block.is_blank() | block.within(b'=', b'>') | block.is(b'/'));
        let name = self.source.get(start..self.position)?;
        if self.skip_blanks() != Some(b'=') {
            return Some((name, ""));
        }
        self.position += 1;
        let Some(first) = self.skip_blanks() else { return Some((name, "")) };
        let start = self.position;
        if first == b'"' || first == b'\'' {
            let end = scan::find(self.source.as_bytes(), start + 1, move |block| block.is(first));
            self.position = (end + 1).min(self.source.len());
            return Some((name, self.source.get(start + 1..end)?));
        }
        self.advance(|block| block.is_blank() | block.is(b'>'));
        Some((name, self.source.get(start..self.position)?))
    }
}

pub struct Summary {
    pub class: Range<usize>,
    pub found: Has,
    /// Where the closing bracket stands.
    pub end: usize,
}

#[inline(always)]
pub fn summary(source: &str, start: usize, is_page: bool) -> Summary {
    let (bytes, mut attributes) = (source.as_bytes(), Attributes::new(source, start));
    let (mut class, mut found) = (0..0, Has::empty());
    let quoted = |from: usize| from..scan::find(bytes, from, |block| block.is(b'"'));
    loop {
        let at = attributes.position;
        // The two commonest attributes are taken without a search for their names.
        match bytes.get(at..).and_then(<[u8]>::first_chunk::<8>) {
            Some([b'>', ..]) => break,
            Some(b" class=\"") => {
                class = quoted(at + 8);
                attributes.position = class.end + 1;
            }
            Some(next) if u64::from_le_bytes(*next) << 8 == u64::from_le_bytes(*b"\0 href=\"") => {
                attributes.position = quoted(at + 7).end + 1
            }
            _ => match attributes.next() {
                Some((name, value)) if name.eq_ignore_ascii_case("class") && !value.is_empty() => {
                    let start = value.as_ptr().addr() - source.as_ptr().addr();
                    class = start..start + value.len();
                }
                Some((name, value)) => found |= has::bit(is_page, name, value),
                None => break,
            },
        }
    }
    Summary { class, found, end: attributes.position.min(source.len()) }
}
