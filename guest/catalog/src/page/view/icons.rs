//! Currency units that are drawn, not written.

use crate::html::{Node, Tag};
use crate::scan;

/// A longer SVG image is a drawing, not a reference to a named one.
const MAX_SVG_BYTES: usize = 200;

/// The unit that an icon stands for. `before` is the text so far.
#[inline]
pub fn unit(node: Node, before: &str) -> Option<&'static str> {
    let is_svg = node.tag() == Tag::Svg;
    if !is_svg && node.after() > node.index + 1 {
        return None;
    }
    let is_named = is_svg && node.raw_text().len() < MAX_SVG_BYTES && names_toman(node.raw_text());
    if is_named || names_toman(node.class()) {
        return Some("تومان");
    }
    let last_digits = before.trim_ascii_end().chars().rev().take(3).map_while(kit::text::digit).count();
    (last_digits == 3).then(|| after_number(node))?
}

/// These signs cost more to look for, so they count only after what may be a price.
fn after_number(node: Node) -> Option<&'static str> {
    if node.tag() == Tag::Image {
        let [alt, source] = node.raw_attributes(["alt", "src"]);
        return (alt == Some("تومان") || source.is_some_and(names_toman)).then_some("تومان");
    }
    node.class().split([' ', '-', '_']).find_map(|word| match word {
        "rub" | "ruble" | "rouble" => Some("руб"),
        "tenge" => Some("₸"),
        _ => None,
    })
}

fn names_toman(markup: &str) -> bool {
    scan::contains(markup, "oman")
        && ["#toman", "/toman", "-toman", "_toman", "Toman"].iter().any(|name| scan::contains(markup, name))
        || markup.starts_with("toman")
}
