//! What the visible page says of stock, and whether it has a buy button.

use kit::text::contains_any;

use super::{View, answers};
use crate::html::{Has, Node, Tag};
use crate::row::Stock;
use crate::scan;
use crate::words::classes::Marks;
use crate::words::lexicon::Phrase;
use crate::words::phrases::{CONDITIONS, Meaning};

const MAX_BUTTON_BYTES: usize = 70;
const LABEL_REACH: usize = 30;
/// Site builders set a button's words in a table.
const BUTTON_DEPTH: usize = 7;
const MAX_BUTTONS: usize = 12;
/// For a button that is an icon, or speaks a language not known here.
const BUTTON_CLASSES: [&str; 4] = ["add-to-cart", "add_to_cart", "addtocart", "ddToCart"];
/// Less near than this, a phrase counts only in an element that is named for stock.
const MIN_NEARNESS: f32 = 0.3;

#[derive(Clone, Copy)]
pub struct Cart {
    pub offset: usize,
    pub is_enabled: bool,
}

#[derive(Clone, Copy)]
pub struct Notice {
    pub stock: Stock,
    /// Its element is named for stock, so it is no passing remark.
    pub is_marked: bool,
    /// It follows a label such as "Availability:", so it is a value that the shop filled in.
    pub is_labelled: bool,
    /// No notice says otherwise. Templates carry both, and let a style sheet hide one.
    pub is_undisputed: bool,
    weight: f32,
}

/// The buy button of the page's own product.
pub fn cart(view: &View) -> Option<Cart> {
    let worded = view.phrases_of(Meaning::Cart).filter_map(|phrase| {
        let is_button = |it: &Node| {
            matches!(it.tag(), Tag::Button | Tag::Input | Tag::Anchor)
                || contains_any(it.class(), &["btn", "button", "buy", "cart"])
        };
        let button = view.node_at(phrase.span.start).lineage().take(BUTTON_DEPTH).find(is_button)?;
        let words = view.text.span_of(button);
        // A lone "buy" is also part of "how to buy".
        let is_clear = view.text.all[phrase.span.clone()].contains(' ')
            || words.start + 4 >= phrase.span.start && words.len() < phrase.span.len() + 18;
        (is_clear && words.len() <= MAX_BUTTON_BYTES).then_some(button)
    });
    let after_heading =
        view.tree.all(Tag::Button).filter(|button| view.heading.is_some_and(|it| it.index < button.index));
    let named = after_heading.take(MAX_BUTTONS).filter(|button| {
        let is_sold_out =
            view.phrases_in(view.text.span_of(*button)).iter().any(|it| it.meaning == Meaning::OutOfStock);
        BUTTON_CLASSES.iter().any(|class| scan::contains(button.class(), class)) && !is_sold_out
    });
    let buttons = worded.chain(named).filter_map(|button| {
        let is_enabled = button.raw_attribute("disabled").is_none() && !button.has_class("disabled");
        let (place, offset) = (view.place(button), view.text.offset_of(button.index));
        (place.is_own() && !button.lineage().any(|it| it.has(Has::HIDDEN) && view.text.span_of(it).is_empty()))
            .then_some((place.nearness, Cart { offset, is_enabled }))
    });
    buttons.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, cart)| cart)
}

/// `anchors` are the offsets of the price and the buy button.
pub fn notice(view: &View, anchors: [Option<usize>; 2]) -> Option<Notice> {
    let meanings =
        [Meaning::OutOfStock, Meaning::InStock, Meaning::Backorder, Meaning::Preorder, Meaning::Availability];
    let phrases = meanings.into_iter().flat_map(|meaning| view.phrases_of(meaning));
    let notices = phrases.filter_map(|phrase| {
        let may_ask = matches!(phrase.meaning, Meaning::InStock | Meaning::Availability);
        let answer = may_ask.then(|| answers::stock(view, phrase)).flatten();
        judge(view, phrase, answer.or(meant_by(phrase.meaning))?, anchors)
    });
    notices.reduce(|best, next| {
        let is_undisputed = best.is_undisputed && best.stock == next.stock;
        Notice { is_undisputed, ..if next.weight > best.weight { next } else { best } }
    })
}

pub fn meant_by(meaning: Meaning) -> Option<Stock> {
    match meaning {
        Meaning::InStock => Some(Stock::In),
        Meaning::OutOfStock => Some(Stock::Out),
        Meaning::Backorder => Some(Stock::Backorder),
        Meaning::Preorder => Some(Stock::Preorder),
        _ => None,
    }
}

fn judge(view: &View, phrase: &Phrase, stock: Stock, anchors: [Option<usize>; 2]) -> Option<Notice> {
    let node = view.node_at(phrase.span.start);
    let piece = view.text.span_of(node);
    let is_one_word = !view.text.all[phrase.span.clone()].contains(' ');
    let rest = piece.len().saturating_sub(phrase.span.len());
    // "12 sold" counts sales, and a lone word in a sentence can mean anything.
    let is_count = phrase.meaning == Meaning::OutOfStock
        && is_one_word
        && view.text.all[view.text.line_around(&phrase.span)].contains(|c: char| c.is_ascii_digit());
    // An apology for a sold-out product is long, and twice so in letters of two bytes.
    let is_apology =
        phrase.meaning == Meaning::OutOfStock && !is_one_word && !view.text.all[phrase.span.clone()].is_ascii();
    let is_condition = CONDITIONS.iter().any(|opening| view.text.all[piece.start..].starts_with(opening));
    if is_condition || rest > if is_apology { 240 } else { 120 } || is_count && phrase.span.len() <= 4 {
        return None;
    }
    let place = view.place(node);
    let is_label = |it: &Phrase| {
        it.meaning == Meaning::Availability && view.text.all[it.span.end..phrase.span.start].contains(':')
    };
    let is_labelled = phrase.meaning == Meaning::Availability
        || view
            .phrases_in(phrase.span.start.saturating_sub(LABEL_REACH)..phrase.span.start)
            .last()
            .is_some_and(is_label);
    let is_marked = is_labelled || place.close.intersects(Marks::STOCK);
    let is_near =
        place.nearness >= MIN_NEARNESS || anchors.iter().flatten().any(|it| it.abs_diff(phrase.span.start) < 200);
    let is_plain = is_near && !place.is_prose() && (!is_one_word || rest <= 20);
    let is_choice = place.close.intersects(Marks::CHOICE) || node.lineage().take(2).any(|it| it.tag() == Tag::Choice);
    let weight = place.nearness + if is_marked { 0.3 } else { 0.0 };
    (place.is_own() && !is_choice && (is_plain || is_marked && place.nearness > 0.1)).then_some(Notice {
        stock,
        is_marked,
        is_labelled,
        is_undisputed: true,
        weight,
    })
}

/// Whether the page asks the buyer to call instead of giving a price.
pub fn asks_to_call(view: &View) -> bool {
    view.phrases_of(Meaning::CallForPrice).any(|phrase| {
        let place = view.place(view.node_at(phrase.span.start));
        place.is_own() && place.nearness > 0.5 && view.text.line_around(&phrase.span).len() < phrase.span.len() + 40
    })
}
