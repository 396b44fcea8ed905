//! Finds the amounts on the visible page, and notes how each is set. It gives no weight to anything.

use std::ops::Range;

use super::place::{self, is_struck};
use super::shown::{Shown, Traits};
use super::{View, arithmetic, neighbours, wording};
use crate::html::{Node, Tag};
use crate::money::{self, Figure};
use crate::words::classes::Marks;
use crate::words::phrases::Meaning;

const MAX_AMOUNTS: usize = 100;
/// The search ends so many bytes after the product's first price tag and its buy button.
const AFTER_PRICE_TAG: usize = 2_500;
/// A line with more than this beside the amount is a sentence.
const SENTENCE_BYTES: usize = 90;
/// An amount with more than this much text on each side is part of a sentence.
const CLAUSE_BYTES: usize = 24;

/// `cart` is where the product's own buy button stands in the text.
pub fn find(view: &View, cart: Option<usize>) -> Vec<Shown> {
    let mut amounts: Vec<Shown> = Vec::new();
    let (mut last_end, mut enough) = (0, usize::MAX);
    for figure in money::figures_and_words(&view.text.all, view.start()) {
        if figure.digits > enough || amounts.len() == MAX_AMOUNTS {
            break;
        }
        let gap = last_end..figure.span.start;
        if figure.looks_like_price(&view.text.all) {
            last_end = figure.span.end;
        }
        let Some(mut shown) = describe(view, figure, gap.clone()) else { continue };
        shown.traits.set(Traits::IN_ADD_ON, !shown.is(Traits::OTHER) && wording::is_in_add_on(view, gap, cart));
        if let Some(last) = amounts.last_mut() {
            neighbours::compare(view, last, &mut shown);
        }
        last_end = shown.figure.span.end;
        let is_named = shown.figure.sign.is_some() && shown.place.close.intersects(Marks::PRICE);
        if is_named && shown.is_own_tag() && view.heading.is_some() && last_end > view.heading_span.start {
            enough = enough.min(last_end.max(cart.unwrap_or_default()) + AFTER_PRICE_TAG);
        }
        amounts.push(shown);
    }
    neighbours::pair_old_prices(view, &mut amounts);
    neighbours::demote_unit_prices(&mut amounts);
    neighbours::mark_repeated(&mut amounts);
    arithmetic::relate(view, &mut amounts);
    amounts
}

/// None if the number is no amount. `gap` is the text since the amount before.
fn describe(view: &View, mut figure: Figure, gap: Range<usize>) -> Option<Shown> {
    let (text, span) = (&view.text.all, figure.span.clone());
    let (before, after) = (&text[..span.start], &text[span.end..]);
    let (line, is_alone) = (view.text.line_around(&span), view.text.is_set_apart(&span));
    let (has_sign, is_formatted) = (figure.sign.is_some(), figure.looks_like_price(text));
    let is_in_name = view.heading_span.contains(&span.start);
    // Room for a unit that is not known, or is a letter of an icon font.
    let fills_line = line.len() <= span.len() + 6;
    let is_set_off = is_alone || fills_line || is_formatted || before.ends_with(": ");
    if !has_sign && (is_in_name || wording::is_in_date(before, after) || !is_set_off) {
        return None;
    }
    let label = wording::label_before(view, gap.clone());
    let node = view.node_at(figure.digits);
    let is_marked =
        || node.lineage().take(3).any(|it| view.marks(it).intersects(Marks::PRICE) && view.text.span_of(it).len() < 80);
    let is_in_table = || node.lineage().take(3).any(|it| matches!(it.tag(), Tag::Cell | Tag::Definition));
    let is_labelled = matches!(label, Some(Meaning::Price | Meaning::OldPrice | Meaning::UnitPrice));
    if !(has_sign || is_labelled || is_alone && is_formatted && !is_in_table() || is_marked()) {
        return None;
    }
    if !has_sign && is_labelled {
        figure.sign = wording::sign_in_label(view, gap);
    }
    let place = view.place(node);
    let holders = node.lineage().take(4).filter(|&it| view.text.span_of(it).len() < span.len() + 30);
    let marks = holders.map(|it| view.marks(it) | heading_mark(it)).collect::<Marks>();
    let has_price_class = place.close.intersects(Marks::PRICE);
    let is_other =
        label == Some(Meaning::OtherAmount) || wording::is_rate(before, after) || wording::is_qualified(view, &figure);
    let is_between_words = !is_labelled && (span.start - line.start).min(line.end - span.end) > CLAUSE_BYTES;
    let is_in_sentence = (is_between_words || line.len() > span.len() + SENTENCE_BYTES) && !has_price_class;
    let is_old_by_class = node
        .lineage()
        .take(3)
        .any(|it| view.marks(it).intersects(Marks::OLD) && view.text.span_of(it).len() < span.len() + 30);
    let traits = [
        (Traits::OLD, is_struck(node) || is_old_by_class || label == Some(Meaning::OldPrice)),
        (Traits::OTHER, is_other),
        (Traits::OTHER_IN_LINE, !is_other && !is_labelled && wording::has_other_words(view, &span, line)),
        (Traits::TAG, has_price_class || fills_line || (is_alone || is_labelled) && !is_in_sentence),
        (Traits::ALONE, is_alone),
        (Traits::LABELLED, matches!(label, Some(Meaning::Price | Meaning::UnitPrice))),
        (Traits::BY_MEASURE, label == Some(Meaning::UnitPrice)),
        (Traits::FORMATTED, is_formatted),
        (Traits::IN_SENTENCE, is_in_sentence),
        (Traits::IN_NAME, is_in_name && !is_alone || place.around.intersects(Marks::BREADCRUMB)),
    ];
    let traits = traits.into_iter().filter_map(|(it, applies)| applies.then_some(it)).collect();
    let signature = if place.is_own() { place::signature(node) } else { 0 };
    Some(Shown { figure, place, marks, traits, signature })
}

fn heading_mark(node: Node) -> Marks {
    if matches!(node.tag(), Tag::H2 | Tag::Heading) { Marks::LARGE } else { Marks::empty() }
}
