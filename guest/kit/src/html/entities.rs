//! Decodes entities, which most texts lack.

use std::borrow::Cow;

use crate::scan;

#[inline(always)]
fn has_entity(text: &str) -> bool {
    scan::find(text.as_bytes(), 0, |block| block.is(b'&')) < text.len()
}

/// A text with its entities decoded.
#[inline]
pub fn unescape(written: &str) -> Cow<'_, str> {
    if has_entity(written) { htmlize::unescape(written) } else { written.into() }
}

/// An attribute's value with its entities decoded, and trimmed.
pub fn decoded_value(written: &str) -> String {
    if has_entity(written) { htmlize::unescape_attribute(written).trim().into() } else { written.trim().into() }
}
