//! Tells a number that is split across elements from two numbers side by side.

use kit::text::digit;

use crate::html::{Node, Tag};
use crate::words::classes::{self, Marks};

/// A longer piece that ends in a digit is a sentence, not the start of a price.
const MAX_PART_BYTES: usize = 16;
const MAX_PRICE_NODES: usize = 12;

fn is_digit(character: char) -> bool {
    digit(character).is_some()
}

#[inline]
pub fn parts_numbers(last: &str, piece: &str) -> bool {
    piece.starts_with(is_digit) && last.ends_with(is_digit)
}

/// What joins `piece`, the text of `node`, to the `last` piece if it goes on with its number, as in `19<sup>90</sup>`.
#[inline]
pub fn within_number(last: &str, piece: &str, node: Node) -> Option<&'static str> {
    let may_go_on = matches!(piece.as_bytes(), [b'0'..=b'9' | b'.' | b',', b'0'..=b'9', ..]);
    (may_go_on && last.len() <= MAX_PART_BYTES).then(|| joint(last, piece, node.parent()?))?
}

fn joint(last: &str, piece: &str, element: Node) -> Option<&'static str> {
    let (whole, rest) =
        (last.strip_suffix(['.', ',']).unwrap_or(last), piece.strip_prefix(['.', ',']).unwrap_or(piece));
    let has_point = whole.len() < last.len() || rest.len() < piece.len();
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    let last_digits = whole.bytes().rev().take_while(u8::is_ascii_digit).count();
    let marks = |node: Node| classes::marks(node.class(), "");
    let is_in_price = || {
        element.parent().is_some_and(|it| it.after() - it.index < MAX_PRICE_NODES && marks(it).intersects(Marks::PRICE))
    };
    let before_digits = whole[..whole.len() - last_digits].chars().next_back();
    let has_cents = last_digits == 2 && matches!(before_digits, Some('.' | ','));
    if last_digits == 0 || has_cents {
        return None;
    }
    match digits {
        3 if !has_point && last.len() <= 2 && is_in_price() => Some(" "),
        2 if rest[2..].starts_with(['.', ',', '%']) => None,
        2 if has_point => (!whole.contains(char::is_lowercase) || is_in_price()).then_some(""),
        2 => {
            // Two like numbers side by side are an old price and a new one.
            let is_tail = || last.len() != 2 && rest.trim_end().len() == 2 && is_in_price();
            let is_cents = element.tag() == Tag::Raised || marks(element).intersects(Marks::CENTS) || is_tail();
            is_cents.then_some(if last_digits == 3 && before_digits == Some('.') { "," } else { "." })
        }
        _ => None,
    }
}
