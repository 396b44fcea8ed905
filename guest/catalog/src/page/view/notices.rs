//! What the visible page says of stock.

use kit::text::digit;

use super::place::{Place, signature};
use super::{View, answers};
use crate::html::Tag;
use crate::money::SEAM;
use crate::row::Stock;
use crate::words::classes::Marks;
use crate::words::lexicon::Phrase;
use crate::words::phrases::{CONDITIONS, Meaning};

const LABEL_REACH: usize = 30;
const MAX_NOTICES: usize = 12;
/// Less near than this, a phrase counts only in an element that is named for stock, or beside the buy button.
const MIN_NEARNESS: f32 = 0.25;

#[derive(Clone, Copy)]
pub struct Notice {
    pub stock: Stock,
    pub offset: usize,
    pub place: Place,
    /// Its element is named for stock, so it is no passing remark.
    pub is_marked: bool,
    /// It follows a label such as "Availability:", so it is a value that the shop filled in.
    pub is_labelled: bool,
    /// Its text holds little besides the phrase.
    pub is_short: bool,
    pub is_one_word: bool,
    pub is_in_button: bool,
    /// It only offers to send word when the product is back.
    pub is_offer_to_notify: bool,
}

impl Notice {
    /// The hash of the notice's spot in the template, by which the shop's profile knows it.
    pub fn spot(&self, view: &View) -> u32 {
        signature(view.node_at(self.offset))
    }
}

/// The notices that may be about the page's own product. `cart` is the offset of its buy button.
pub fn find(view: &View, cart: Option<usize>) -> Vec<Notice> {
    use Meaning::{Availability, Backorder, InStock, Notify, OutOfStock, Preorder};
    let phrases = [OutOfStock, Notify, InStock, Backorder, Preorder, Availability].map(|it| view.phrases_of(it));
    let notices = phrases.into_iter().flatten().filter_map(|phrase| describe(view, phrase, said(view, phrase)?, cart));
    let mut notices: Vec<_> = notices.collect();
    notices.sort_by(|one, other| other.place.nearness.total_cmp(&one.place.nearness));
    // Repeated notices are dropped. Candidates with the same stock add up their probabilities, so a notice that a
    // template repeats would outweigh the structured data.
    let mut said = Vec::new();
    notices.retain(|notice| {
        let words = (notice.stock, notice.is_marked, view.text.plain(view.text.span_of(view.node_at(notice.offset))));
        (!said.contains(&words)).then(|| said.push(words)).is_some()
    });
    notices.truncate(MAX_NOTICES);
    notices
}

pub fn meant_by(meaning: Meaning) -> Option<Stock> {
    match meaning {
        Meaning::InStock => Some(Stock::InStock),
        Meaning::OutOfStock | Meaning::Notify => Some(Stock::OutOfStock),
        Meaning::Backorder => Some(Stock::Backorder),
        Meaning::Preorder => Some(Stock::Preorder),
        _ => None,
    }
}

fn said(view: &View, phrase: &Phrase) -> Option<Stock> {
    if !matches!(phrase.meaning, Meaning::InStock | Meaning::Availability) {
        return meant_by(phrase.meaning);
    }
    let (text, line) = (&view.text.all, view.text.line_around(&phrase.span));
    let is_bare_label = text[phrase.span.end..line.end].trim_matches([' ', SEAM]) == ":";
    // As in "only 0 left in stock".
    let count =
        text[line.start..phrase.span.start].rsplit([' ', SEAM]).take(4).find(|word| word.starts_with(char::is_numeric));
    let is_none_left = count.is_some_and(|count| count.chars().all(|character| digit(character) == Some('0')));
    let stated = meant_by(phrase.meaning).filter(|_| !is_bare_label);
    answers::stock(view, phrase).or(stated.map(|stock| if is_none_left { Stock::OutOfStock } else { stock }))
}

fn describe(view: &View, phrase: &Phrase, stock: Stock, cart: Option<usize>) -> Option<Notice> {
    let (node, offset) = (view.node_at(phrase.span.start), phrase.span.start);
    let (piece, words) = (view.text.span_of(node), &view.text.all[phrase.span.clone()]);
    let is_one_word = !words.contains(' ');
    let rest = piece.len().saturating_sub(words.len());
    // "12 sold" counts sales.
    let is_count = phrase.meaning == Meaning::OutOfStock
        && words.len() <= 4
        && view.text.all[view.text.line_around(&phrase.span)].contains(|c: char| c.is_ascii_digit());
    // An apology for a sold-out product is long, and twice so in letters of two bytes.
    let is_apology = stock == Stock::OutOfStock && !is_one_word && !words.is_ascii();
    let is_condition = CONDITIONS.iter().any(|opening| view.text.all[piece.start..].starts_with(opening));
    if is_condition || is_count || rest > if is_apology { 240 } else { 120 } {
        return None;
    }
    let place = view.place(node);
    let is_label =
        |it: &Phrase| it.meaning == Meaning::Availability && view.text.all[it.span.end..offset].contains(':');
    let is_labelled = phrase.meaning == Meaning::Availability
        || view.phrases_in(offset.saturating_sub(LABEL_REACH)..offset).last().is_some_and(is_label);
    let is_marked = is_labelled || place.close.intersects(Marks::STOCK);
    let is_near = place.nearness >= MIN_NEARNESS || cart.is_some_and(|cart| cart.abs_diff(offset) < 200);
    // A lone word in a sentence can mean anything.
    let is_plain = is_near && !place.is_prose() && (!is_one_word || rest <= 20);
    let is_choice = place.close.intersects(Marks::CHOICE) || node.lineage().take(2).any(|it| it.tag() == Tag::Choice);
    (place.is_own() && !is_choice && (is_plain || is_marked && place.nearness > 0.1)).then(|| Notice {
        stock,
        offset,
        place,
        is_marked,
        is_labelled,
        is_one_word,
        is_short: rest <= 20,
        is_in_button: node.lineage().take(3).any(|it| matches!(it.tag(), Tag::Button | Tag::Input)),
        is_offer_to_notify: phrase.meaning == Meaning::Notify,
    })
}

/// Whether the page asks the buyer to call instead of giving a price.
pub fn asks_to_call(view: &View) -> bool {
    view.phrases_of(Meaning::CallForPrice).any(|phrase| {
        let place = view.place(view.node_at(phrase.span.start));
        place.is_own() && place.nearness > 0.5 && view.text.line_around(&phrase.span).len() < phrase.span.len() + 60
    })
}
