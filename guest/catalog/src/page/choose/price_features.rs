//! The features of the price's candidates.

use rust_decimal::Decimal;

use super::evidence::Evidence;
use super::priced::Witness;
use super::units::Agreement;
use crate::html::{Node, Tag};
use crate::money::{self, unit};
use crate::page::claim::Offer;
use crate::page::markup::woo;
use crate::page::view::place::{closeness, common_box};
use crate::page::view::shown::{Shown, Traits};
use crate::scorer::{Candidate, MARKUP_AGREES, REDUCED};
use crate::words::classes::Marks;
use crate::words::phrases::Meaning;

const TRAITS_IN_FAVOUR: [(Traits, &str); 5] = [
    (Traits::TAG, "set as a price tag"),
    (Traits::ALONE, "stands alone"),
    (Traits::LABELLED, "price label"),
    (Traits::UNDERCUTS, REDUCED),
    (Traits::DISCOUNTED, "an old price less its discount"),
];
const TRAITS_AGAINST: [(Traits, &str); 11] = [
    (Traits::LONE_OLD, "old-price class, with no lower price"),
    (Traits::OTHER, "worded as another amount"),
    (Traits::OTHER_IN_LINE, "in a line about another amount"),
    (Traits::IN_SENTENCE, "in a sentence"),
    (Traits::IN_NAME, "part of a name"),
    (Traits::IN_ADD_ON, "in a box for an add-on"),
    (Traits::HIGH_END, "high end of a range"),
    (Traits::UNDERCUT, "above the amount beside it"),
    (Traits::BEFORE_DISCOUNT, "a price before its discount"),
    (Traits::PART, "a saving or a share of another amount"),
    (Traits::REPEATED, "one of a list"),
];

/// Those for `shown`, those for `marked`, and last "no price".
pub fn candidates(evidence: &Evidence, witnesses: &[Witness], shown: &[&Shown], marked: &[Witness]) -> Vec<Candidate> {
    let view = evidence.view;
    let is_heading = |node: Node| matches!(node.tag(), Tag::H2 | Tag::Heading);
    let mut related = view.phrases_of(Meaning::Related).map(|phrase| phrase.span.start);
    let related =
        related.find(|&start| start > view.heading_span.end && view.node_at(start).lineage().take(3).any(is_heading));
    let mut candidates = Vec::with_capacity(shown.len() + marked.len() + 1);
    let (mut earlier_tags, confirmed) = (Vec::new(), confirmed_tag(evidence, witnesses, shown));
    let only_tag = only_tag(shown).filter(|_| evidence.has_live_button());
    for &amount in shown {
        let mut candidate = Candidate::new(Some(money::plain(amount.figure.value)), "shown");
        add_setting(&mut candidate, evidence, amount);
        add_position(&mut candidate, evidence, amount);
        add_witnesses(&mut candidate, evidence, amount, witnesses);
        let is_outdone =
            confirmed.is_some_and(|it| it.figure.value != amount.figure.value) && !candidate.has(MARKUP_AGREES);
        candidate.against("markup confirms another price tag", is_outdone);
        candidate
            .against("after a heading of other products", related.is_some_and(|start| amount.figure.digits > start));
        candidate.against(
            "sold out, and offered as another product",
            evidence.looks_sold_out() && is_substitute(evidence, amount),
        );
        candidate.against("sold out, and in a description", evidence.looks_sold_out() && amount.place.is_prose());
        candidate.favour(
            "the only price tag, and a live buy button",
            only_tag == Some(amount.figure.value) && amount.is_own_tag(),
        );
        let is_discarded = amount.is(Traits::UNDERCUT
            | Traits::BEFORE_DISCOUNT
            | Traits::PART
            | Traits::IN_ADD_ON
            | Traits::OTHER_IN_LINE);
        let has_unit_or_form = amount.figure.sign.is_some() || amount.is(Traits::FORMATTED);
        if amount.is_own_tag() && !is_discarded && has_unit_or_form && amount.figure.digits >= view.heading_span.start {
            if !earlier_tags.contains(&amount.figure.value) {
                earlier_tags.push(amount.figure.value);
            }
            candidate.favour("first price tag after the heading", earlier_tags[0] == amount.figure.value);
            candidate.against("after several other price tags", earlier_tags.len() > 2);
        }
        candidates.push(candidate);
    }
    candidates.extend(marked.iter().map(|witness| of_markup(evidence, witness)));
    candidates.push(no_price(evidence));
    candidates
}

/// The amount of the product's own price tags, if they all show the same.
fn only_tag(shown: &[&Shown]) -> Option<Decimal> {
    let is_plain =
        |it: &&&Shown| it.is_own_tag() && it.figure.sign.is_some() && !it.is(Traits::OTHER_IN_LINE | Traits::IN_ADD_ON);
    let mut values = shown
        .iter()
        .filter(is_plain)
        .filter(|it| !it.place.close.intersects(Marks::OTHER_AMOUNT))
        .map(|it| it.figure.value);
    values.next().filter(|first| values.all(|value| value == *first))
}

/// Whether the amount follows a link to another page, or words that offer something in the product's place.
fn is_substitute(evidence: &Evidence, shown: &Shown) -> bool {
    const OFFER_REACH: usize = 250;
    let (view, offset) = (evidence.view, shown.figure.digits);
    let before = view.phrases_in(offset.saturating_sub(OFFER_REACH).max(view.heading_span.end).min(offset)..offset);
    view.follows_link(offset) || before.iter().any(|it| matches!(it.meaning, Meaning::Substitute | Meaning::Related))
}

/// A current price tag of the product's own that published markup gives too.
fn confirmed_tag<'e>(evidence: &Evidence, witnesses: &[Witness], shown: &[&'e Shown]) -> Option<&'e Shown> {
    let is_confirmed = |tag: &Shown| {
        let is_equal = |offer: &Offer| {
            evidence.units.agreement(tag, offer) == Some(Agreement::Same) || offer.price == Some(tag.figure.value)
        };
        witnesses.iter().any(|(claim, offer)| claim.is_published() && is_equal(offer))
    };
    let is_current = |tag: &Shown| tag.is_own_tag() && !tag.is(Traits::BEFORE_DISCOUNT | Traits::HIGH_END);
    shown.iter().copied().find(|tag| is_current(tag) && is_confirmed(tag))
}

fn add_setting(candidate: &mut Candidate, evidence: &Evidence, shown: &Shown) {
    let Shown { figure, place, marks, .. } = shown;
    TRAITS_IN_FAVOUR.iter().for_each(|&(it, feature)| candidate.favour(feature, shown.is(it)));
    TRAITS_AGAINST.iter().for_each(|&(it, feature)| candidate.against(feature, shown.is(it)));
    let rials = figure.sign.map_or(evidence.units.of_page(), |sign| Some(sign.resolve(&[]))).and_then(unit::rials);
    candidate.favour("currency sign", figure.sign.is_some());
    candidate.against("a bare number", figure.sign.is_none() && !shown.is(Traits::FORMATTED));
    candidate.against(
        "another currency than the page's",
        figure.sign.zip(evidence.units.usual).is_some_and(|(own, usual)| own != usual),
    );
    candidate
        .against("too small for Iran", rials.is_some_and(|rials| figure.value.saturating_mul(rials) < 2_000.into()));
    candidate.favour("price class", place.close.intersects(Marks::PRICE));
    candidate.favour("current-price class", marks.intersects(Marks::CURRENT));
    candidate.against("regular-price class", marks.intersects(Marks::REGULAR));
    candidate.against("class of another amount", place.close.intersects(Marks::OTHER_AMOUNT));
    candidate.favour("large or bold", marks.intersects(Marks::LARGE | Marks::BOLD));
    candidate.against("muted", marks.intersects(Marks::MUTED) && !marks.intersects(Marks::LARGE | Marks::BOLD));
    candidate.against("in a choice", place.close.intersects(Marks::CHOICE));
}

fn add_position(candidate: &mut Candidate, evidence: &Evidence, shown: &Shown) {
    let (view, place, offset) = (evidence.view, shown.place, shown.figure.digits);
    candidate.favour_by("near the heading", place.nearness);
    candidate.against("before the heading", offset < view.heading_span.start);
    candidate.against("in a card", place.is_in_card);
    candidate.against("among other products", place.around.intersects(Marks::OTHER_PRODUCTS));
    candidate.against("in the site's frame", place.around.intersects(Marks::FRAME));
    candidate.against("hidden", place.around.intersects(Marks::HIDDEN));
    candidate.against("in a description", place.is_prose());
    if let Some(cart) = evidence.cart.filter(|_| !place.is_foreign()) {
        let shared = common_box(view.node_at(offset), view.tree.node(cart.node));
        candidate.favour_by("near the buy button", closeness(cart.offset.abs_diff(offset), 200));
        candidate.favour_by("in a small box with the buy button", closeness(view.text.span_of(shared).len(), 600));
        // A right-to-left layout often puts the buy box first in the source, so that all of the product follows the button.
        let is_box_first = cart.offset < view.heading_span.start;
        candidate.against("well after the buy button", offset > cart.offset.max(view.heading_span.end) + 300);
        let is_in_box = cart.offset.abs_diff(offset) < 400 && !shared.contains(view.heading.unwrap_or(shared));
        candidate.favour("in a buy box before the heading", is_box_first && is_in_box);
    }
}

fn add_witnesses(candidate: &mut Candidate, evidence: &Evidence, shown: &Shown, witnesses: &[Witness]) {
    // A saving of a tenth has the price's digits too, so an equal amount or number counts for more.
    let agreements = witnesses.iter().filter_map(|(claim, offer)| {
        let is_same = evidence.units.agreement(shown, offer)? == Agreement::Same;
        Some((claim.is_published(), is_same || offer.price == Some(shown.figure.value)))
    });
    let has_published =
        witnesses.iter().any(|(claim, offer)| claim.is_published() && offer.price.is_some_and(|it| !it.is_zero()));
    let main_offer = witnesses.first().filter(|_| witnesses.len() > 1);
    candidate.favour(
        "the first of markup's prices",
        main_offer.is_some_and(|(_, offer)| evidence.units.agreement(shown, offer).is_some()),
    );
    match agreements.max() {
        Some((true, true)) => candidate.favour(MARKUP_AGREES, true),
        Some((true, false)) => candidate.favour("markup has the same digits", true),
        Some((false, _)) => candidate.favour("the page's data agree", true),
        None => candidate.against("markup gives another price", has_published),
    }
}

fn of_markup(evidence: &Evidence, (claim, offer): &Witness) -> Candidate {
    let source = if claim.is_published() { "only in markup" } else { "only in the page's data" };
    let mut candidate = Candidate::new(offer.price.map(money::plain), source);
    let is_shown_as_old =
        |it: &Shown| it.is(Traits::OLD) && it.place.is_own() && evidence.units.agreement(it, offer).is_some();
    candidate.against("shown as the old price", evidence.amounts.iter().any(is_shown_as_old));
    candidate.against("unseen, and the buyer is asked to call", evidence.asks_to_call && !evidence.has_live_button());
    candidate
}

fn no_price(evidence: &Evidence) -> Candidate {
    let is_platform = evidence.claims.platform_id.is_some();
    let mut candidate = Candidate::new(None, "no price");
    candidate.favour("no price, and sold out", evidence.looks_sold_out());
    candidate.favour("no price, and the buyer is asked to call", evidence.asks_to_call);
    candidate.against("no price, and a live buy button", evidence.has_live_button());
    candidate.favour(
        "no price, and its place is blank",
        is_platform && evidence.view.heading.is_some_and(woo::has_blank_price),
    );
    candidate
}
