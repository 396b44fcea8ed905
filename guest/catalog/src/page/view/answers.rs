//! Stock that is given as the value of a label: "Availability: 0", "In stock: no".

use kit::text::digit;

use super::View;
use crate::html::Tag;
use crate::money::SEAM;
use crate::row::Stock;
use crate::words::lexicon::Phrase;
use crate::words::lists_phrase;
use crate::words::phrases::{PIECES, STOCK_NO, STOCK_YES};

const MAX_VALUE_BYTES: usize = 40;

/// What the value after `label` says, if the label opens a line and the value is all the rest of it.
pub fn stock(view: &View, label: &Phrase) -> Option<Stock> {
    let text = &view.text.all;
    let rest = &text[label.span.end..text.floor_char_boundary(label.span.end + MAX_VALUE_BYTES)];
    let value = rest.trim_start_matches([' ', '\n', SEAM, ':']);
    let joint = &rest[..rest.len() - value.len()];
    let is_term = || {
        let cell =
            |offset| view.node_at(offset).lineage().take(3).find(|it| matches!(it.tag(), Tag::Cell | Tag::Definition));
        let cells = cell(label.span.start).zip(cell(label.span.end + joint.len()));
        cells.is_some_and(|(term, value)| term.after() == value.index)
    };
    if !text[..label.span.start].ends_with('\n') || !(joint.contains(':') || joint == "\n" && is_term()) {
        return None;
    }
    let value = value.lines().next()?.trim_end_matches([' ', SEAM, '.']);
    let unit = value.trim_start_matches(|c| digit(c).is_some());
    let count = &value[..value.len() - unit.len()];
    match () {
        () if lists_phrase(STOCK_YES, value) => Some(Stock::InStock),
        () if lists_phrase(STOCK_NO, value) => Some(Stock::OutOfStock),
        () if count.is_empty() || !lists_phrase(PIECES, unit.trim_start_matches([' ', SEAM])) => None,
        () => Some(if count.chars().all(|c| digit(c) == Some('0')) { Stock::OutOfStock } else { Stock::InStock }),
    }
}
