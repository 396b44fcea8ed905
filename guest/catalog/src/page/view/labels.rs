//! Values that the visible page gives after a label, such as "SKU: A-12", and its breadcrumbs.

use kit::text::digit;

use super::View;
use super::place::Place;
use crate::html::{Node, Tag};
use crate::money::SEAM;
use crate::scan;
use crate::words::classes::Marks;
use crate::words::lexicon::Phrase;
use crate::words::lists;
use crate::words::phrases::Meaning;

const MAX_VALUE_BYTES: usize = 120;
const MAX_CODE_BYTES: usize = 48;
pub const MAX_CODE_WORDS: usize = 4;
const MAX_CRUMBS: usize = 8;
/// In nodes after the heading.
const SKU_REACH: usize = 100;
/// How the class of a SKU's own element ends; `article-weight` holds something else.
const SKU_ENDINGS: [&str; 8] = ["sku", "article", "articul", "artikul", "value", "number", "code", "reference"];
/// Brackets that end a value, as in `[SKU: A1]`. A parenthesis is not among them, since SKUs can contain one.
const CLOSING_BRACKETS: [char; 10] = [']', '}', '\u{3009}', '\u{232a}', '⟩', '》', '】', '」', '）', '›'];
/// In a table's head, these follow "SKU".
const COLUMNS: &str = "UPC EAN MPN QTY";

/// The text after a label, to the end of its element.
struct Value<'v> {
    text: &'v str,
    place: Place,
    /// It has an element to itself.
    is_set_apart: bool,
}

/// A code that follows a label.
pub struct Labelled {
    pub code: String,
    pub place: Place,
    /// Nothing else follows it in its element.
    pub is_whole_value: bool,
}

fn value<'v>(view: &'v View, label: &Phrase) -> Option<Value<'v>> {
    let text = &view.text.all;
    let rest = &text[label.span.end..text.floor_char_boundary(label.span.end + MAX_VALUE_BYTES)];
    let value = rest.trim_start_matches([' ', '\n', SEAM, ':', '：', '.', '#', '№', '\u{200f}', '\u{200e}']);
    let joint = &rest[..rest.len() - value.len()];
    let is_in_sentence = text[..label.span.start].strip_suffix(' ').is_some_and(|it| it.ends_with(char::is_alphabetic));
    let has_colon = text[label.span.clone()].ends_with(':') || joint.contains([':', '#', '.']);
    if is_in_sentence && !has_colon || joint.matches('\n').count() > 2 {
        return None;
    }
    let (place, start) = (view.place(view.node_at(label.span.start)), label.span.end + joint.len());
    let piece = view.text.span_of(view.node_at(start));
    let text = value[..value.floor_char_boundary(piece.end.saturating_sub(start))].split(CLOSING_BRACKETS).next()?;
    let text = text.trim_end_matches([' ', '\n', SEAM]);
    // A table of specifications often waits in a hidden tab.
    let is_own = !place.is_foreign() && !place.around.intersects(Marks::FRAME);
    (is_own && !text.is_empty()).then_some(Value { text, place, is_set_apart: piece.start > label.span.start })
}

/// The codes after the labels of `meaning`, the nearest to the heading first.
pub fn codes(view: &View, meaning: Meaning) -> Vec<Labelled> {
    const MAX_CODES: usize = 3;
    let labelled = view.phrases_of(meaning).filter_map(|label| value(view, label)).filter_map(|value| {
        let is_sku = meaning == Meaning::Sku;
        let whole = Some(value.text)
            .filter(|text| is_sku && (is_word_code(text) || value.is_set_apart && is_phrase_code(text)));
        let code = whole.map(String::from).or_else(|| code(value.text))?;
        Some(Labelled { is_whole_value: code.len() == value.text.len(), code, place: value.place })
    });
    let mut labelled: Vec<_> = labelled.collect();
    labelled.sort_by(|one, other| other.place.nearness.total_cmp(&one.place.nearness));
    labelled.truncate(MAX_CODES);
    labelled
}

fn has_digit(text: &str) -> bool {
    text.contains(|character| digit(character).is_some())
}

/// Where a value is one word, it needs no digit.
fn is_word_code(text: &str) -> bool {
    let is_joined = text.trim_matches(['-', '_']).contains(['-', '_']);
    let is_part =
        |byte: u8| byte.is_ascii_uppercase() || is_joined && (byte.is_ascii_lowercase() || b"-_".contains(&byte));
    (3..=MAX_CODE_BYTES).contains(&text.len()) && !lists(COLUMNS, text) && text.bytes().all(is_part)
}

/// A few words with a digit among them, such as `Model 15 Black`.
fn is_phrase_code(text: &str) -> bool {
    text.len() <= MAX_CODE_BYTES
        && text.split(' ').count() <= MAX_CODE_WORDS
        && has_digit(text)
        && !text.contains([':', '|', ','])
}

/// The code at the start of `text`: its first word, or all of a short text such as `AB 120 RED` or `Product 15`.
fn code(text: &str) -> Option<String> {
    let is_code_part =
        |word: &str| has_digit(word) || word.starts_with(char::is_uppercase) || word == "-" || word == "/";
    let is_whole = is_phrase_code(text) && text.split(' ').all(is_code_part);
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

/// A code near the heading that has no label, in an element that is named for the SKU.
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

pub fn gtin(view: &View) -> Option<String> {
    codes(view, Meaning::Gtin).iter().find_map(|labelled| crate::row::gtin(&labelled.code))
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
    values.find(|value| value.text.len() <= MAX_CODE_BYTES).map(|value| value.text.to_owned())
}

/// The category that a label such as "Category:" names, if it names only one.
pub fn category(view: &View) -> Option<String> {
    let value_of = |label: &Phrase| {
        let value = value(view, label).filter(|value| value.place.is_own() && !value.text.ends_with(':'))?;
        let start = value.text.as_ptr().addr() - view.text.all.as_ptr().addr();
        // A template may leave the label empty, and then the next line is about something else.
        (!view.text.all[label.span.end..start].contains('\n')).then_some((start + value.text.len(), value))
    };
    let (end, value) = view.phrases_of(Meaning::Category).find_map(value_of)?;
    let has_more = view.text.all[end..].trim_start_matches([' ', SEAM]).starts_with([',', '،', '/', '>', '|']);
    (!has_more && value.text.len() <= MAX_VALUE_BYTES / 2 && !value.text.contains([',', '،', '/', '>', '|']))
        .then(|| value.text.to_owned())
}

/// The links of each trail of breadcrumbs near the heading.
pub fn breadcrumbs(view: &View) -> Vec<Vec<String>> {
    const NODES_BEFORE: usize = 600;
    const NODES_AFTER: usize = 100;
    let Some(heading) = view.heading else { return Vec::new() };
    let near = heading.index.saturating_sub(NODES_BEFORE)..view.tree.root().after().min(heading.index + NODES_AFTER);
    let is_named = |node: &Node| {
        node.class().len() >= 6
            && scan::contains(node.class(), "rum")
            && view.marks(*node).intersects(Marks::BREADCRUMB)
    };
    let has_links = |node: &Node| node.descendants().filter(|it| it.tag() == Tag::Anchor).nth(1).is_some();
    let trails: Vec<_> = near
        .map(|index| view.tree.node(index))
        .filter(is_named)
        .filter(|it| !it.contains(heading) && has_links(it))
        .take(MAX_CRUMBS)
        .collect();
    // Only the innermost element is the trail. A wrapper may also hold the links to the previous and the next product.
    let innermost =
        trails.iter().filter(|trail| !trails.iter().any(|it| it.index > trail.index && trail.contains(*it)));
    let names = |trail: &Node| {
        trail.descendants().filter(|it| it.tag() == Tag::Anchor).take(MAX_CRUMBS).map(Node::text).collect()
    };
    innermost.map(names).collect()
}
