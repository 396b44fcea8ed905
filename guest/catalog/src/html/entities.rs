//! From text as written in HTML to text as read.

use htmlize::unescape;

use crate::scan::{self, Block};

const TATWEEL: char = 'ـ';

/// Where there may be a tatweel, or white space other than one space between two words.
#[inline(always)]
fn needs_care(first: Block, second: Block) -> u32 {
    let is_odd_blank = first.is_blank() & (!first.is(b' ') | second.is_blank());
    is_odd_blank | first.is(0xc2) & second.is(0xa0) | first.is(0xe2) | first.is(0xd9) & second.is(0x80)
}

fn is_arabic_letter(character: char) -> bool {
    matches!(character, 'ء'..='ي' | 'ٮ'..='ۓ')
}

/// Appends the decoded text, with each run of white space as one space, and none at the start of a line.
/// A stretched word loses its tatweels; elsewhere they stay, since they are also typed for a dash.
pub fn push_text(text: &mut String, written: &str) {
    let decoded = unescape(written);
    let bytes = decoded.as_bytes();
    let (mut start, mut position) = (0, 0);
    while position < bytes.len() {
        let end = match bytes[position..] {
            [0..=b' ', ..] => scan::find(bytes, position, |block| !block.is_blank()),
            [0xc2, 0xa0, ..] => position + 2,
            [0xe2, 0x80, 0x80..=0x8a | 0xaf, ..] => position + 3,
            [0xd9, 0x80, ..] => {
                let rest = decoded[position..].trim_start_matches(TATWEEL);
                let (before, end) = (&decoded[start..position], decoded.len() - rest.len());
                if before.ends_with(is_arabic_letter) && rest.starts_with(is_arabic_letter) {
                    text.push_str(before);
                    start = end;
                }
                position = end;
                continue;
            }
            _ => {
                position = scan::find_pair(bytes, position + 1, needs_care);
                continue;
            }
        };
        text.push_str(&decoded[start..position]);
        if text.as_bytes().last().is_some_and(|last| !matches!(last, b' ' | b'\n')) {
            text.push(' ');
        }
        (start, position) = (end, end);
    }
    text.push_str(&decoded[start..]);
}
