//! The buy button of the page's own product.

use kit::text::contains_any;

use super::View;
use crate::html::{Has, Node, Tag};
use crate::scan;
use crate::words::phrases::Meaning;

const MAX_BUTTON_BYTES: usize = 70;
/// Site builders set a button's words in a table.
const BUTTON_DEPTH: usize = 7;
const MAX_BUTTONS: usize = 12;
/// For a button that is an icon, or speaks a language not known here.
const BUTTON_CLASSES: [&str; 4] = ["add-to-cart", "add_to_cart", "addtocart", "ddToCart"];

#[derive(Clone, Copy)]
pub struct Cart {
    pub node: usize,
    pub offset: usize,
    pub nearness: f32,
    pub is_enabled: bool,
    /// It says "add to cart" or the like, and not just "buy", as landing pages and menus do.
    pub is_explicit: bool,
}

/// Of the buttons outside cards and the frame, the nearest to the heading; without one, the first explicit one.
pub fn own(view: &View) -> Option<Cart> {
    let worded = view.phrases_of(Meaning::Cart).filter_map(|phrase| {
        let is_button = |it: &Node| {
            matches!(it.tag(), Tag::Button | Tag::Input | Tag::Anchor)
                || contains_any(it.class(), &["btn", "button", "buy", "cart"])
        };
        let button = view.node_at(phrase.span.start).lineage().take(BUTTON_DEPTH).find(is_button)?;
        let words = view.text.span_of(button);
        let is_explicit = view.text.all[phrase.span.clone()].contains(' ');
        // A lone "buy" is also part of "how to buy".
        let is_clear = is_explicit || words.start + 4 >= phrase.span.start && words.len() < phrase.span.len() + 18;
        (is_clear && words.len() <= MAX_BUTTON_BYTES).then_some((button, is_explicit))
    });
    let after_heading =
        view.tree.all(Tag::Button).filter(|button| view.heading.is_none_or(|it| it.index < button.index));
    let named = after_heading.take(MAX_BUTTONS).filter(|button| {
        let phrases = view.phrases_in(view.text.span_of(*button));
        let is_sold_out = phrases.iter().any(|it| matches!(it.meaning, Meaning::OutOfStock | Meaning::Notify));
        BUTTON_CLASSES.iter().any(|class| scan::contains(button.class(), class)) && !is_sold_out
    });
    let buttons = worded.chain(named.map(|button| (button, true))).filter_map(|(button, is_explicit)| {
        let is_enabled = button.raw_attribute("disabled").is_none() && !button.has_class("disabled");
        let (place, offset) = (view.place(button), view.text.offset_of(button.index));
        let is_hidden = || button.lineage().any(|it| it.has(Has::HIDDEN) && view.text.span_of(it).is_empty());
        let cart = Cart { node: button.index, offset, nearness: place.nearness, is_enabled, is_explicit };
        (place.is_own() && !is_hidden()).then_some(cart)
    });
    let rank = |cart: &Cart| (cart.nearness, cart.is_explicit);
    buttons.reduce(|best, next| if rank(&next) > rank(&best) { next } else { best })
}
