//! The elements that may name the product. Everything else is judged by its distance from the one that does.

use std::ops::Range;

use super::View;
use crate::html::{Node, Tag, Tree};
use crate::page::names::likeness;
use crate::words::classes::{self, Marks};
use crate::words::lexicon;
use crate::words::phrases::Meaning;

const NAME_BYTES: Range<usize> = 3..600;
const MAX_H1: usize = 12;
const MAX_SUBHEADINGS: usize = 30;
const MAX_QUOTED: usize = 8;
/// Before each buy button or price, so many texts are candidates.
const TEXTS_BEFORE_ANCHOR: usize = 60;
/// An `h1` that is this much like a title has no rival worth looking for.
const OBVIOUS_LIKENESS: f32 = 0.6;

/// An `h1` outside the site's frame that says what the page's titles say.
pub fn obvious<'a>(tree: &'a Tree, titles: &[String]) -> Option<Node<'a>> {
    let is_aside = |node: Node| {
        let is_marked =
            || classes::marks(node.class(), node.id()).intersects(Marks::BREADCRUMB | Marks::FRAME | Marks::HIDDEN);
        matches!(node.tag(), Tag::Nav | Tag::Footer | Tag::Anchor) || node.tag() != Tag::Body && is_marked()
    };
    tree.all(Tag::H1).take(MAX_H1).find(|&heading| {
        let name = heading.text();
        let is_general =
            || lexicon::find(&name).iter().any(|it| matches!(it.meaning, Meaning::Shop | Meaning::Section));
        name.contains(' ')
            && titles.iter().any(|title| likeness(&name, title) >= OBVIOUS_LIKENESS)
            && !(is_logo(heading) || heading.lineage().take(4).any(is_aside) || is_general())
    })
}

pub fn is_logo(node: Node) -> bool {
    node.lineage().take(3).any(|it| it.tag() != Tag::Body && it.class().contains("logo"))
        || node.descendants().take(3).any(|it| it.raw_attribute("href") == Some("/"))
}

/// Headings, texts that a title quotes, and texts before the `anchors`, which are offsets; in the page's order.
pub fn candidates<'a>(view: &View<'a>, titles: &[String], anchors: &[usize]) -> Vec<Node<'a>> {
    let is_named = |node: &Node| NAME_BYTES.contains(&view.text.span_of(*node).len());
    let is_own = |node: &Node| is_named(node) && view.place(*node).is_own();
    let mut found: Vec<_> = view.tree.all(Tag::H1).filter(is_named).take(MAX_H1).collect();
    for tag in [Tag::H2, Tag::Heading] {
        found.extend(view.tree.all(tag).take(10 * MAX_SUBHEADINGS).filter(is_own).take(MAX_SUBHEADINGS));
    }
    let is_quoted = |piece: &str| {
        let is_in = |title: &String| piece.len() * 4 >= title.len() && crate::scan::contains(title, piece);
        piece.len() >= NAME_BYTES.start && titles.iter().any(is_in)
    };
    let pieces: Vec<_> = view.text.each_piece().collect();
    let holder = |&(_, index): &(&str, usize)| holder(view, view.tree.node(index));
    found.extend(pieces.iter().filter(|(piece, _)| is_quoted(piece)).take(MAX_QUOTED).map(holder).filter(is_named));
    for &anchor in anchors {
        let anchor = view.text.node_at(anchor);
        let before = pieces[..pieces.partition_point(|&(_, index)| index < anchor)].iter().rev();
        let worded = before.filter(|(piece, _)| piece.len() >= 6 && piece.contains(char::is_alphabetic));
        found.extend(worded.take(TEXTS_BEFORE_ANCHOR).map(holder).filter(is_own));
    }
    found.sort_by_key(|node| node.index);
    found.dedup_by_key(|node| node.index);
    found
}

/// The heading that a text stands in, else the element that holds little besides it, else the text itself.
fn holder<'a>(view: &View, text: Node<'a>) -> Node<'a> {
    let heading = text.lineage().take(4).find(|it| matches!(it.tag(), Tag::H1 | Tag::H2 | Tag::Heading));
    let is_tight = |parent: &Node| {
        let span = view.text.span_of(*parent);
        span.len() < 2 * view.text.span_of(text).len() + 20 && !view.text.all[span].trim_end().contains('\n')
    };
    heading.or_else(|| text.parent().filter(is_tight)).unwrap_or(text)
}

/// A heading's text, without the English subtitle that Persian shops set inside it.
pub fn name(view: &View, heading: Node) -> Option<String> {
    let span = view.text.span_of(heading);
    let is_persian = |text: &str| text.bytes().any(|byte| (0xd8..=0xdb).contains(&byte));
    let text = &view.text.all;
    let is_subtitle = |&start: &usize| {
        let (before, rest) = (&text[span.start..start], &text[start..span.end]);
        let least_words = if before.ends_with('\n') { 2 } else { 3 };
        is_persian(before) && !is_persian(rest) && rest.split_whitespace().count() >= least_words
    };
    let pieces = heading.descendants().filter(|node| node.tag() == Tag::Text).take(8).skip(1);
    let end = pieces.map(|piece| view.text.offset_of(piece.index)).find(is_subtitle).unwrap_or(span.end);
    crate::row::clean(&view.text.plain(span.start..end))
}

impl View<'_> {
    /// The product's name as the chosen heading shows it.
    pub fn name(&self) -> Option<String> {
        name(self, self.heading?)
    }

    /// The piece of the heading that equals `title`, if it is most of the heading. The rest is then a badge or a price.
    pub fn name_within(&self, title: &str) -> Option<String> {
        let pieces = self.heading?.descendants().filter(|node| node.tag() == Tag::Text).take(8);
        let mut names = pieces.map(|piece| self.text.plain(self.text.span_of(piece)));
        names.find(|name| name == title && name.len() * 3 > self.heading_span.len() * 2)
    }
}
