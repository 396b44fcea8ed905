//! The amounts on the visible page, each scored by how much it looks like the product's price.

use std::ops::Range;

use super::place::Place;
use super::{View, neighbours, wording};
use crate::html::{Node, Tag};
use crate::money::{self, Figure};
use crate::words::classes::Marks;
use crate::words::phrases::Meaning;

const MAX_AMOUNTS: usize = 120;
/// The score of an amount that may overrule markup.
pub const CONVINCING: f32 = 6.5;
/// The search ends so many bytes after such an amount.
const AFTER_CONVINCING: usize = 2_000;
pub const OLD_WEIGHT: f32 = -6.0;
/// A line with more than this beside the amount is a sentence.
const SENTENCE_BYTES: usize = 90;
/// So is one with more than this on each side.
const CLAUSE_BYTES: usize = 24;

pub struct Shown {
    pub figure: Figure,
    pub place: Place,
    pub is_old: bool,
    /// Its words make it a saving, an instalment or the like.
    pub is_other: bool,
    /// A lower price stands beside it, though nothing strikes it out.
    pub is_undercut: bool,
    /// It is set as a price, and is no part of a sentence.
    pub is_tag: bool,
    /// It is the low end of a range.
    pub is_range: bool,
    pub score: f32,
    /// What the score is made of.
    pub reasons: Vec<(&'static str, f32)>,
}

impl Shown {
    pub fn weigh(&mut self, applies: bool, reason: &'static str, weight: f32) {
        if applies {
            self.score += weight;
            self.reasons.push((reason, weight));
        }
    }
}

/// `cart` is where the product's own buy button stands in the text.
pub fn find(view: &View, cart: Option<usize>) -> Vec<Shown> {
    let related = view.phrases_of(Meaning::Related).map(|phrase| phrase.span.start).find(|&start| {
        let is_heading = |node: Node| matches!(node.tag(), Tag::H2 | Tag::Heading);
        start > view.heading_span.end && view.node_at(start).lineage().take(3).any(is_heading)
    });
    let mut amounts: Vec<Shown> = Vec::new();
    let (mut last_end, mut enough) = (0, usize::MAX);
    for figure in money::figures(&view.text.all, view.start()) {
        if figure.digits > enough {
            break;
        }
        let gap = last_end..figure.span.start;
        if figure.looks_like_price(&view.text.all) {
            last_end = figure.span.end;
        }
        let Some(mut shown) = judge(view, figure, gap.clone()) else { continue };
        let start = shown.figure.span.start;
        shown.weigh(!shown.is_other && wording::is_in_add_on(view, gap, cart), "in a box for an add-on", -2.5);
        shown.weigh(cart.is_some_and(|cart| cart.abs_diff(start) < 250), "near the buy button", 1.5);
        shown.weigh(related.is_some_and(|related| start > related), "after a heading of other products", -2.5);
        if let Some(last) = amounts.last_mut() {
            neighbours::compare(view, last, &mut shown);
        }
        last_end = shown.figure.span.end;
        if shown.score >= CONVINCING && view.heading.is_some() && start > view.heading_span.start {
            enough = enough.min(start + AFTER_CONVINCING);
        }
        amounts.push(shown);
        if amounts.len() == MAX_AMOUNTS {
            break;
        }
    }
    neighbours::restore_lone_old_prices(view, &mut amounts);
    if let Some(first) = amounts.iter_mut().find(|it| it.score >= 4.0 && it.figure.span.start >= view.heading_span.end)
    {
        first.weigh(true, "first after the heading", 1.0);
    }
    amounts
}

pub fn is_struck(node: Node) -> bool {
    node.lineage().take(5).any(|it| it.tag() == Tag::Struck)
}

/// `gap` is the text since the amount before.
fn judge(view: &View, mut figure: Figure, gap: Range<usize>) -> Option<Shown> {
    let (text, span) = (&view.text.all, figure.span.clone());
    let (before, after) = (&text[..span.start], &text[span.end..]);
    let (line, is_alone) = (view.text.line_around(&span), view.text.is_set_apart(&span));
    let (has_sign, is_formatted) = (figure.sign.is_some(), figure.looks_like_price(text));
    let is_in_name = view.heading_span.contains(&span.start);
    // Room for a unit that is not known, or is a letter of an icon font.
    let fills_line = line.len() <= span.len() + 6;
    if !has_sign
        && (is_in_name
            || wording::is_in_date(before, after)
            || !is_alone && !fills_line && !is_formatted && !before.ends_with(": "))
    {
        return None;
    }
    let label = wording::label_before(view, gap.clone());
    let node = view.node_at(figure.digits);
    let is_marked =
        || node.lineage().take(3).any(|it| view.marks(it).intersects(Marks::PRICE) && view.text.span_of(it).len() < 80);
    let is_in_table = || node.lineage().take(3).any(|it| matches!(it.tag(), Tag::Cell | Tag::Definition));
    let is_labelled = matches!(label, Some(Meaning::Price | Meaning::OldPrice));
    if !(has_sign || is_labelled || is_alone && is_formatted && !is_in_table() || is_marked()) {
        return None;
    }
    if !has_sign && is_labelled {
        figure.sign = wording::sign_in_label(view, gap);
    }
    let place = view.place(node);
    let own_marks = node.lineage().take(3).filter(|&it| view.text.span_of(it).len() < span.len() + 30);
    let own_marks = own_marks.map(|it| view.marks(it)).collect::<Marks>();
    let is_old = is_struck(node) || own_marks.intersects(Marks::OLD) || label == Some(Meaning::OldPrice);
    let is_other =
        label == Some(Meaning::OtherAmount) || wording::is_rate(before, after) || wording::is_qualified(view, &figure);
    let is_between_words = !is_labelled && (span.start - line.start).min(line.end - span.end) > CLAUSE_BYTES;
    let is_in_sentence =
        (is_between_words || line.len() > span.len() + SENTENCE_BYTES) && !place.close.intersects(Marks::PRICE);
    let is_tag = place.close.intersects(Marks::PRICE) || fills_line || (is_alone || is_labelled) && !is_in_sentence;
    let mut shown = Shown {
        figure,
        place,
        is_old,
        is_other,
        is_tag,
        is_undercut: false,
        is_range: false,
        score: 0.0,
        reasons: Vec::with_capacity(6),
    };
    shown.weigh(has_sign, "currency", 2.0);
    shown.weigh(!has_sign && !is_formatted && shown.figure.value < 10.into(), "a bare digit", -2.5);
    shown.weigh(has_sign && is_alone && !is_labelled && !place.close.intersects(Marks::PRICE), "stands alone", 1.0);
    shown.weigh(place.close.intersects(Marks::PRICE), "price class", 2.0);
    shown.weigh(own_marks.intersects(Marks::CURRENT), "current-price class", 0.5);
    shown.weigh(
        label == Some(Meaning::Price),
        "price label",
        if !place.close.intersects(Marks::PRICE) { 1.5 } else { 0.5 },
    );
    shown.weigh(true, "near the heading", 4.0 * place.nearness);
    shown.weigh(is_old, "old price", OLD_WEIGHT);
    shown.weigh(own_marks.intersects(Marks::REGULAR), "regular-price class", -0.5);
    shown.weigh(is_other, "worded as another amount", -4.5);
    shown.weigh(place.close.intersects(Marks::OTHER_AMOUNT), "class of another amount", -2.5);
    shown.weigh(is_in_sentence, "in a sentence", -2.0);
    shown.weigh(is_in_name && !is_alone || place.around.intersects(Marks::BREADCRUMB), "part of a name", -3.5);
    shown.weigh(place.is_in_card, "in a card", -6.0);
    shown.weigh(place.around.intersects(Marks::OTHER_PRODUCTS), "among other products", -4.0);
    shown.weigh(place.around.intersects(Marks::FRAME), "in the site's frame", -3.0);
    shown.weigh(place.around.intersects(Marks::HIDDEN), "hidden", -3.0);
    shown.weigh(place.is_prose(), "in a description", -1.0);
    shown.weigh(place.close.intersects(Marks::CHOICE), "in a choice", -1.0);
    shown.weigh(shown.figure.value.is_zero(), "zero", -2.0);
    shown.weigh(shown.figure.value.is_zero() && span.end <= view.heading_span.start, "an empty cart", -4.0);
    Some(shown)
}
