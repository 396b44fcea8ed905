//! The page as a buyer sees it.

pub mod amounts;
mod answers;
mod arithmetic;
mod cards;
pub mod cart;
pub mod headings;
mod icons;
mod joints;
pub mod labels;
mod neighbours;
pub mod notices;
pub mod place;
pub mod shown;
pub mod specs;
mod text;
mod wording;

use std::cell::Cell;
use std::ops::Range;

use text::Text;
use url::Url;

use crate::html::{Has, Node, Tag, Tree};
use crate::scan;
use crate::words::classes::{self, Marks};
use crate::words::lexicon::{self, Phrase};
use crate::words::phrases::Meaning;

/// The most phrases of one meaning that are looked into.
const MAX_PHRASES: usize = 100;
/// In bytes of text.
const BEFORE_HEADING: usize = 2_000;
const CLASS_SLOTS: usize = 128;

pub struct View<'a> {
    pub tree: &'a Tree<'a>,
    pub url: &'a Url,
    pub text: Text,
    pub phrases: Vec<Phrase>,
    /// The element that names the product.
    pub heading: Option<Node<'a>>,
    pub heading_span: Range<usize>,
    /// The page shows the name that stands on every page of the shop.
    pub has_frame_name: bool,

    /// Of each node, once they are worked out.
    marks: Vec<Cell<Option<Marks>>>,
    /// The marks of recent class lists, which cards repeat.
    by_class: [Cell<(&'a str, Marks)>; CLASS_SLOTS],
    cards: Vec<Cell<Option<bool>>>,
}

impl<'a> View<'a> {
    /// The whole page, with no heading yet.
    pub fn whole(tree: &'a Tree<'a>, url: &'a Url) -> Self {
        Self::new(tree, url, Text::whole(tree), None)
    }

    /// Only the part of the page around `heading`, which is much cheaper. None if the heading is hidden.
    pub fn around(tree: &'a Tree<'a>, url: &'a Url, heading: Node<'a>) -> Option<Self> {
        let text = Text::around(tree, heading);
        (!text.span_of(heading).is_empty()).then(|| Self::new(tree, url, text, Some(heading)))
    }

    fn new(tree: &'a Tree<'a>, url: &'a Url, text: Text, heading: Option<Node<'a>>) -> Self {
        let nodes = tree.root().after();
        let mut view = View {
            heading_span: heading.map_or(0..0, |heading| text.span_of(heading)),
            phrases: Vec::new(),
            has_frame_name: false,
            by_class: [const { Cell::new(("", Marks::empty())) }; CLASS_SLOTS],
            marks: vec![Cell::new(None); nodes],
            cards: vec![Cell::new(None); nodes],
            tree,
            url,
            text,
            heading,
        };
        let start = view.start();
        view.phrases = lexicon::find(&view.text.all[start..]);
        view.phrases.iter_mut().for_each(|phrase| phrase.span = start + phrase.span.start..start + phrase.span.end);
        view
    }

    pub fn set_heading(&mut self, heading: Node<'a>) {
        (self.heading, self.heading_span) = (Some(heading), self.text.span_of(heading));
        // What is a card depends on where the heading is.
        self.cards.iter().for_each(|known| known.set(None));
    }

    /// Where in the text amounts and phrases begin to count.
    fn start(&self) -> usize {
        self.text.all.floor_char_boundary(self.heading_span.start.saturating_sub(BEFORE_HEADING))
    }

    pub fn node_at(&self, offset: usize) -> Node<'a> {
        self.tree.node(self.text.node_at(offset))
    }

    /// The phrases of a meaning, from a little before the heading on. Words of the product's own name do not count.
    pub fn phrases_of(&self, meaning: Meaning) -> impl Iterator<Item = &Phrase> {
        let phrases = self.phrases_in(self.start()..self.text.all.len());
        let is_meant = move |it: &&Phrase| it.meaning == meaning && !self.heading_span.contains(&it.span.start);
        phrases.iter().filter(is_meant).take(MAX_PHRASES)
    }

    pub fn phrases_in(&self, span: Range<usize>) -> &[Phrase] {
        let rest = &self.phrases[self.phrases.partition_point(|phrase| phrase.span.start < span.start)..];
        &rest[..rest.partition_point(|phrase| phrase.span.start < span.end)]
    }

    pub fn marks(&self, node: Node) -> Marks {
        if node.tag() == Tag::Text {
            return Marks::empty();
        }
        let known = &self.marks[node.index];
        if known.get().is_none() {
            let is_struck = node.has(Has::STYLE) && scan::contains(node.source(), "line-through");
            let by_tag = match node.tag() {
                Tag::Struck => Marks::OLD,
                Tag::Nav | Tag::Footer | Tag::Header => Marks::FRAME,
                Tag::Select => Marks::CHOICE,
                _ if is_struck => Marks::OLD,
                _ => Marks::empty(),
            };
            // Where a tool makes up the classes, the names meant for tests still speak.
            let is_for_tests = |name: &str| {
                matches!(name, "data-testid" | "data-test" | "data-test-id" | "data-qa" | "data-cy" | "data-hook")
            };
            let test_id = (node.has(Has::DATA) && node.after() - node.index < 30)
                .then(|| node.attributes().find(|(name, _)| is_for_tests(name)))
                .flatten();
            let by_test_id = test_id.map_or(Marks::empty(), |(_, id)| classes::marks("", id));
            let by_id = if node.has(Has::ID) { classes::marks("", node.id()) } else { Marks::empty() };
            known.set(Some(by_tag | by_test_id | by_id | self.class_marks(self.tree.node(node.index).class())));
        }
        known.get().unwrap_or_default()
    }

    fn class_marks(&self, class: &'a str) -> Marks {
        let Some(&last) = class.as_bytes().last() else { return Marks::empty() };
        let slot = &self.by_class
            [(class.len() * 31 + usize::from(last) + usize::from(class.as_bytes()[class.len() / 2]) * 7) % CLASS_SLOTS];
        if slot.get().0 != class {
            slot.set((class, classes::marks(class, "")));
        }
        slot.get().1
    }
}
