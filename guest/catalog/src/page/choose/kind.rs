//! Tells a product's page from a listing, an article and a home page.

use super::evidence::Evidence;
use super::priced::Price;
use super::sku;
use crate::html::Tag;
use crate::page::address;
use crate::page::markup::woo;
use crate::page::names::likeness;
use crate::page::view::shown::{Shown, Traits};
use crate::scorer::{Candidate, Question, Scorer, YES};
use crate::shop::addresses::{self, Kind};
use crate::words::classes::Marks;
use crate::words::lists_phrase;
use crate::words::phrases::{Meaning, SERVICE_HEADINGS};

/// What stands within so many bytes after the heading is in the page's main block.
const MAIN_BLOCK_BYTES: usize = 1_500;

pub struct Finding {
    pub is_product: bool,
    pub reason: &'static str,
}

pub const BY_OPERATOR: Finding = Finding { is_product: true, reason: "the operator's selector matches" };

pub fn decide(evidence: &Evidence, price: &Price, sku: &sku::Finding, scorer: &Scorer) -> Finding {
    let address = addresses::kind(evidence.view.url.as_str());
    by_convention(evidence, address).unwrap_or_else(|| {
        let mut product = Candidate::new(Some(YES.into()), "a page");
        add_declarations(&mut product, evidence, address);
        add_offer(&mut product, evidence, price, sku);
        add_surroundings(&mut product, evidence, price);
        Finding { is_product: scorer.probability_of(Question::Kind, product) > 0.5, reason: "by its features" }
    })
}

/// What platforms and addresses say outright needs no weighing.
fn by_convention(evidence: &Evidence, address: Kind) -> Option<Finding> {
    let Evidence { view, markup, claims, .. } = evidence;
    // A home page or an article may feature a product; it is that product's page only if it bears its name.
    let bears_name = |title: Option<String>, least: f32| {
        let is_titled = |name: &str| title.as_ref().is_some_and(|title| likeness(name, title) > least);
        let mut claims = claims.all.iter().filter(|claim| claim.source != "open-graph");
        claims.any(|claim| claim.has_price() && claim.name.as_deref().is_some_and(is_titled))
    };
    let (is_product, reason) = match (woo::is_product(view.tree), address) {
        (Some(true), _) => (true, "WordPress marks it as one"),
        (Some(false), _) => (false, "WordPress marks it as something else, or it is closed to visitors"),
        _ if claims.platform_id.is_some() => (true, "the platform names its product"),
        (_, Kind::Home) if !bears_name(markup.head.title.clone(), 0.6) => (false, "it is a home page"),
        (_, Kind::Article) if !bears_name(view.name(), 0.8) => (false, "it is an article"),
        _ if view.name().is_some_and(|name| is_service_heading(&name)) => (false, "it is a service page"),
        _ => return None,
    };
    Some(Finding { is_product, reason })
}

/// A cart's heading may count its items, as in "Cart (2)".
fn is_service_heading(name: &str) -> bool {
    lists_phrase(SERVICE_HEADINGS, name.split('(').next().unwrap_or(name).trim())
}

fn add_declarations(page: &mut Candidate, evidence: &Evidence, address: Kind) {
    let Evidence { view, markup, claims, .. } = evidence;
    let mut offers = claims.all.iter().filter(|claim| claim.is_published()).flat_map(|claim| &claim.offers);
    let offer = offers.find(|offer| offer.price.is_some());
    let is_named = |name: &String| view.name().is_some_and(|heading| likeness(name, &heading) > 0.6);
    page.favour("a product's address", address == Kind::Product);
    page.against("a listing's or another page's address", matches!(address, Kind::Listing | Kind::Other | Kind::Home));
    page.favour(
        "a product's address, and the buyer is asked to call",
        address == Kind::Product && evidence.asks_to_call,
    );
    page.favour("a number in the address", address == Kind::Unknown && address::id(view.url).is_some());
    page.favour("Open Graph says product", markup.head.says_product());
    page.against("Open Graph says article", markup.head.get(&["og:type"]).is_some_and(|kind| kind == "article"));
    page.favour("markup describes one product", claims.has_schema);
    page.favour(
        "markup names it as the heading does",
        claims.has_schema && evidence.marked_name().is_some_and(is_named),
    );
    page.favour(
        "markup gives a SKU or a GTIN",
        claims.all.iter().any(|it| it.is_published() && (it.sku.is_some() || it.gtin.is_some())),
    );
    page.favour("markup gives one price", offer.is_some_and(|offer| !offer.is_range));
    // Categories are marked up as one product with a range of prices, to get stars in search results.
    page.against("markup gives a range of prices", offer.is_some_and(|offer| offer.is_range));
    page.against("markup describes an article", markup.things.has_article);
    page.against(
        "markup describes a list",
        markup.things.has_list || markup.things.products.len() > 3 && !claims.has_schema,
    );
}

fn add_offer(page: &mut Candidate, evidence: &Evidence, price: &Price, sku: &sku::Finding) {
    let Evidence { view, cart, notices, .. } = evidence;
    let own = price.shown.filter(|shown| !shown.place.is_foreign());
    page.against("no heading", view.heading.is_none());
    page.favour_by("confidence in a price", if price.amount.is_some() { price.confidence } else { 0.0 });
    page.favour_by("a price near the heading", own.map_or(0.0, |shown| shown.place.nearness));
    page.favour(
        "the price has a class or a label",
        own.is_some_and(|it| it.is(Traits::LABELLED) || it.place.close.intersects(Marks::PRICE)),
    );
    page.favour(
        "a reduced price, and a buy button",
        cart.is_some() && own.is_some_and(|shown| shown.is(Traits::DISCOUNTED) && !shown.is(Traits::REPEATED)),
    );
    page.against("the price is one of a list", own.is_some_and(|shown| shown.is(Traits::REPEATED)));
    page.against("the price is in a card", price.shown.is_some() && own.is_none());
    page.favour("an explicit buy button", cart.is_some_and(|cart| cart.is_explicit));
    page.favour_by("a buy button near the heading", cart.map_or(0.0, |cart| cart.nearness));
    page.favour("a stock notice near the heading", notices.iter().any(|notice| notice.place.nearness > 0.5));
    page.favour("sold out", evidence.looks_sold_out());
    page.favour("the buyer is asked to call", evidence.asks_to_call);
    page.favour("a labelled SKU", sku.has_label);
}

fn add_surroundings(page: &mut Candidate, evidence: &Evidence, price: &Price) {
    let Evidence { view, amounts, .. } = evidence;
    let (heading, name) = (&view.heading_span, view.name().unwrap_or_default());
    let is_in_main_block =
        |offset: usize| (heading.start.saturating_sub(300)..heading.end + MAIN_BLOCK_BYTES).contains(&offset);
    let main_block_says = |meaning| view.phrases_of(meaning).any(|phrase| is_in_main_block(phrase.span.start));
    let is_card = |shown: &&Shown| shown.place.is_foreign() && shown.figure.digits > heading.end;
    let first_card = amounts.iter().find(is_card).map(|card| card.figure.digits);
    let own_anchor =
        [price.shown.filter(|it| it.place.is_own()).map(|it| it.figure.digits), evidence.cart.map(|cart| cart.offset)];
    let own_anchor = own_anchor.into_iter().flatten().min();
    let is_sorted = |card: usize| view.phrases_of(Meaning::Sorting).any(|phrase| phrase.span.start < card);
    let opens_with_cards =
        first_card.is_some_and(|card| own_anchor.is_none_or(|anchor| card < anchor) && is_in_main_block(card));
    let heading_holder = view.heading.into_iter().flat_map(|heading| heading.lineage().take(4));
    page.against("cards come first after the heading", opens_with_cards);
    page.against(
        "many cards, and no offer of its own",
        own_anchor.is_none() && amounts.iter().filter(is_card).count() >= 4,
    );
    page.against(
        "a control for sorting",
        main_block_says(Meaning::Sorting) || opens_with_cards && first_card.is_some_and(is_sorted),
    );
    page.against("a list of amounts", amounts.iter().filter(|shown| shown.is(Traits::REPEATED)).count() > 4);
    page.favour("the words of a buy box", main_block_says(Meaning::Buying));
    page.against("the words of an article", main_block_says(Meaning::Editorial));
    page.favour(
        "sections such as specifications",
        view.phrases_of(Meaning::Section).any(|it| it.span.start > heading.end),
    );
    page.favour("a block of related products", view.phrases_of(Meaning::Related).any(|it| it.span.start > heading.end));
    page.favour(
        "the heading is in a product block",
        heading_holder.filter(|it| it.tag() != Tag::Body).any(|it| view.marks(it).intersects(Marks::PRODUCT)),
    );
    page.favour(
        "a heading with a word of product names",
        view.phrases_in(heading.clone()).iter().any(|it| it.meaning == Meaning::NamePart),
    );
    // A category's name is short, and has no model number or size.
    let is_generic = name.split_whitespace().count() <= 4 && !name.contains(char::is_numeric);
    page.against("a short heading with no digit, above cards", is_generic && first_card.is_some());
    page.against("a heading like a sentence", name.contains(['?', '؟', ':', '!']) || name.ends_with('.'));
}
