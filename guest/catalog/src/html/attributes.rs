//! What the tree keeps of a start tag's attributes.

use std::ops::Range;

use super::has::{self, Has};
pub use kit::html::Attributes;
use kit::scan;

pub struct Summary {
    pub class: Range<usize>,
    /// Bits of `has`.
    pub found: Has,
    /// Where the closing bracket stands.
    pub end: usize,
}

#[inline(always)]
pub fn summary(source: &str, start: usize) -> Summary {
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
                Some(("class" | "CLASS", value)) if !value.is_empty() => {
                    let start = value.as_ptr().addr() - source.as_ptr().addr();
                    class = start..start + value.len();
                }
                Some((name, value)) => found |= has::bit(name, value),
                None => break,
            },
        }
    }
    Summary { class, found, end: attributes.position.min(source.len()) }
}
