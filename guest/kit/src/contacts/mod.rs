//! Finds and hides phone numbers and e-mail addresses.
//!
//! Where digits could be either a phone or something else, and nothing around them says which,
//! they are hidden: a lost article number costs less than a leaked phone.

mod context;
mod email;
mod glyphs;
mod kind;
mod masks;
mod phone;
mod shapes;

use std::borrow::Cow;
use std::ops::Range;

use glyphs::Glyphs;
pub use kind::Kind;
pub use masks::{EMAIL_MASK, PHONE_MASK};

/// Hiding one contact can bare the next, as in a list of local numbers; real text settles in two passes.
const MAX_PASSES: usize = 8;
/// More than any contact with its escapes, so that a window's torn edge stays out of the result.
const WINDOW_MARGIN: usize = 1024;

pub fn mask(text: &str, kind: Kind) -> Cow<'_, str> {
    let mut masked = Cow::Borrowed(text);
    for _ in 0..MAX_PASSES {
        let found = find(&masked, kind);
        if found.is_empty() {
            break;
        }
        let (mut rewritten, mut copied) = (String::with_capacity(masked.len()), 0);
        for (bytes, mask) in found {
            rewritten.push_str(&masked[copied..bytes.start]);
            rewritten.push_str(mask);
            copied = bytes.end;
        }
        masked = Cow::Owned(rewritten + &masked[copied..]);
    }
    masked
}

/// Masks, then keeps `limit` characters. Reads no more of a long text than that takes.
pub fn mask_and_cut(text: &str, kind: Kind, limit: usize) -> String {
    let enough = limit.saturating_add(WINDOW_MARGIN);
    // A little more, since a mask may be shorter than what it hides.
    let mut window = enough.saturating_add(WINDOW_MARGIN / 16);
    loop {
        let part = crate::text::head(text, window);
        let masked = mask(part, kind);
        if part.len() == text.len() || masked.chars().count() >= enough {
            return crate::text::head(&masked, limit).to_owned();
        }
        window = window.saturating_mul(2);
    }
}

/// How many phones and how many e-mail addresses `text` holds.
pub fn count(text: &str) -> (usize, usize) {
    let found = find(text, Kind::Prose);
    let phones = found.iter().filter(|(_, mask)| *mask == PHONE_MASK).count();
    (phones, found.len() - phones)
}

/// The contacts' byte ranges, in order and apart, each with its mask.
pub fn find(text: &str, kind: Kind) -> Vec<(Range<usize>, &'static str)> {
    let glyphs = Glyphs::read(text);
    let emails = email::find(&glyphs).into_iter().map(|range| (range, EMAIL_MASK));
    let phones = phone::find(&glyphs, kind).into_iter().map(|range| (range, PHONE_MASK));
    let mut all: Vec<_> = emails.chain(phones).map(|(range, mask)| (glyphs.bytes(range), mask)).collect();
    all.sort_by_key(|(bytes, _)| bytes.start);
    all.dedup_by(|(later, _), (earlier, _)| {
        let overlaps = later.start < earlier.end;
        if overlaps {
            earlier.end = earlier.end.max(later.end);
        }
        overlaps
    });
    all
}
