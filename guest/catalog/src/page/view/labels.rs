//! Values that the visible page gives after a label, such as "SKU: A-12", and its breadcrumbs.

use kit::text::digit;

use super::View;
use crate::html::Tag;
use crate::money::SEAM;
use crate::scan;
use crate::words::classes::Marks;
use crate::words::lexicon::Phrase;
use crate::words::lists;
use crate::words::phrases::Meaning;

const MAX_VALUE_BYTES: usize = 120;
const MAX_CODE_BYTES: usize = 48;
const MAX_CRUMBS: usize = 8;
/// In nodes after the heading.
const SKU_REACH: usize = 100;
/// How the class of a Marks::SKU's own element ends; `article-weight` holds something else.
const SKU_ENDINGS: [&str; 8] = ["sku", "article", "articul", "artikul", "value", "number", "code", "reference"];
/// In a table's head, these follow "SKU".
const COLUMNS: &str = "UPC EAN MPN QTY";

/// The text after a label, to the end of its element, and how near the heading it is.
fn value<'v>(view: &'v View, label: &Phrase) -> Option<(&'v str, f32)> {
    let text = &view.text.all;
    let rest = &text[label.span.end..text.floor_char_boundary(label.span.end + MAX_VALUE_BYTES)];
    let value = rest.trim_start_matches([' ', '\n', SEAM, ':', '：', '.', '#', '№', '\u{200f}', '\u{200e}']);
    let joint = &rest[..rest.len() - value.len()];
    let is_in_sentence = text[..label.span.start].strip_suffix(' ').is_some_and(|it| it.ends_with(char::is_alphabetic));
    if is_in_sentence && !joint.contains([':', '#', '.']) || joint.matches('\n').count() > 2 {
        return None;
    }
    let place = view.place(view.node_at(label.span.start));
    let end =
        view.text.span_of(view.node_at(label.span.end + joint.len())).end.saturating_sub(label.span.end + joint.len());
    let value = value[..value.floor_char_boundary(end)].trim_end_matches([' ', '\n', SEAM]);
    (place.is_own() && !value.is_empty()).then_some((value, place.nearness))
}

fn nearest<T>(view: &View, meaning: Meaning, read: impl Fn(&str) -> Option<T>) -> Option<T> {
    let values = view.phrases_of(meaning).filter_map(|label| value(view, label));
    let read = values.filter_map(|(value, nearness)| Some((read(value)?, nearness)));
    read.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(value, _)| value)
}

/// The code at the start of `text`: its first word, or all of a short text such as `AB 120`.
pub fn code(text: &str) -> Option<String> {
    let has_digit = |word: &str| word.contains(|c| digit(c).is_some());
    let is_code_part =
        |word: &str| has_digit(word) || word.chars().count() <= 4 && word.chars().all(char::is_uppercase);
    let is_whole = text.len() <= 16 && text.split(' ').all(is_code_part);
    let code =
        if is_whole { text } else { text.split([' ', ',', ';', '|', ')', '،']).next()? }.trim_end_matches(['.', ')']);
    let is_capitals =
        code.len() > 3 && code.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'-' || byte == b'_');
    ((2..=MAX_CODE_BYTES).contains(&code.len()) && (has_digit(code) || is_capitals)).then(|| code.to_owned())
}

/// `code` as the page writes it, if it does: `123.456` for an address's `123456`.
pub fn as_shown(view: &View, code: &str) -> Option<String> {
    let is_mark = |byte: &u8| matches!(byte, b'.' | b'-' | b'/' | b' ');
    let bare = |text: &str| {
        text.bytes().filter(|byte| !is_mark(byte)).map(|byte| byte.to_ascii_uppercase()).collect::<Vec<_>>()
    };
    let text = &view.text.all;
    if memchr::memmem::find_iter(text.as_bytes(), code).take(20).any(|at| {
        !text[..at].ends_with(char::is_alphanumeric) && !text[at + code.len()..].starts_with(char::is_alphanumeric)
    }) {
        return Some(code.into());
    }
    let wanted = Some(bare(code)).filter(|wanted| wanted.len() > 5)?;
    let mut pieces = view.text.each_piece().map(|(piece, _)| piece);
    pieces
        .find(|piece| (wanted.len()..=wanted.len() + 4).contains(&piece.len()) && bare(piece) == wanted)
        .map(String::from)
}

pub fn sku(view: &View) -> Option<String> {
    // Where a value is one word, it needs no digit.
    let is_word_code = |text: &str| {
        let is_joined = text.trim_matches(['-', '_']).contains(['-', '_']);
        (3..=MAX_CODE_BYTES).contains(&text.len())
            && !lists(COLUMNS, text)
            && text.bytes().all(|byte| {
                byte.is_ascii_uppercase() || is_joined && (byte.is_ascii_lowercase() || b"-_".contains(&byte))
            })
    };
    nearest(view, Meaning::Sku, |text| code(text).or_else(|| is_word_code(text).then(|| text.into())))
}

/// A code near the heading that has no label, in an element that is named for the Marks::SKU.
pub fn unlabelled_sku(view: &View) -> Option<String> {
    let near = view.heading?.following().take(SKU_REACH);
    let ends_as_sku = |class: &str| {
        let tail = |length| class.get(class.len().saturating_sub(length)..).unwrap_or_default();
        SKU_ENDINGS.iter().any(|ending| tail(ending.len()).eq_ignore_ascii_case(ending))
    };
    let leaves = near.filter(|it| it.after() == it.index + 2 && it.class().split_ascii_whitespace().any(ends_as_sku));
    // Themes also say "sku" of a variant's price and of its buttons.
    let mut named = leaves.filter(|&it| {
        view.marks(it) & (Marks::SKU | Marks::PRICE | Marks::OTHER_AMOUNT | Marks::CHOICE | Marks::NAME) == Marks::SKU
            && view.place(it).is_own()
    });
    let text = view.text.plain(view.text.span_of(named.next()?));
    code(&text).filter(|code| *code == text && code.len() > 3 && named.all(|it| it.text() == text))
}

/// The code after a label of `meaning`, which must be a plain one, as the label is vague.
pub fn other_code(view: &View, meaning: Meaning) -> Option<String> {
    nearest(view, meaning, |text| {
        code(text).filter(|code| code.len() > 2 && code.len() == text.len() && code.contains(|c| digit(c).is_some()))
    })
}

pub fn gtin(view: &View) -> Option<String> {
    nearest(view, Meaning::Gtin, |text| crate::row::gtin(&code(text)?))
}

pub fn brand(view: &View) -> Option<String> {
    let is_label = |label: &&Phrase| {
        let (before, after) = (&view.text.all[..label.span.start], &view.text.all[label.span.end..]);
        let is_cell =
            view.node_at(label.span.start).lineage().take(3).any(|it| matches!(it.tag(), Tag::Cell | Tag::Definition));
        before.ends_with('\n')
            && (after.trim_start_matches([' ', SEAM]).starts_with(':') || is_cell && after.starts_with('\n'))
    };
    let mut values = view.phrases_of(Meaning::Brand).filter(is_label).filter_map(|label| value(view, label));
    values.find(|(value, _)| value.len() <= MAX_CODE_BYTES).map(|(value, _)| value.to_owned())
}

/// The links of the breadcrumbs before the heading.
pub fn breadcrumbs(view: &View) -> Vec<String> {
    let Some(heading) = view.heading else { return Vec::new() };
    let before = (heading.index.saturating_sub(600)..heading.index).map(|index| view.tree.node(index));
    let mut trails = before.filter(|node| {
        node.class().len() >= 6
            && scan::contains(node.class(), "rumb")
            && view.marks(*node).intersects(Marks::BREADCRUMB)
    });
    let Some(trail) = trails.find(|trail| !trail.contains(heading)) else { return Vec::new() };
    trail.descendants().filter(|node| node.tag() == Tag::Anchor).take(MAX_CRUMBS).map(|link| link.text()).collect()
}
