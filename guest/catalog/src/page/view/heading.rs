//! Finds the element that names the product. Everything else is judged by its distance from there.

use super::text::Text;
use crate::html::{Node, Tag, Tree};
use crate::page::names::likeness;
use crate::words::classes::{self, Marks};

const MAX_HEADINGS: usize = 20;
const NAME_BYTES: std::ops::Range<usize> = 4..600;

/// An `h1` that scores this much needs no rival.
const SURE: f32 = 0.85;

/// The heading and the text to read with it. `titles` are what the page's head and markup call the product.
pub fn with_text<'a>(tree: &'a Tree, titles: &[&str]) -> (Option<Node<'a>>, Text) {
    let scored = tree.all(Tag::H1).take(MAX_HEADINGS).map(|node| (node, score(node, &node.text(), titles)));
    if let Some((heading, _)) = scored.reduce(better).filter(|&(_, score)| score >= SURE) {
        let text = Text::around(tree, heading);
        if !text.span_of(heading).is_empty() {
            return (Some(heading), text);
        }
    }
    let text = Text::whole(tree);
    (search(tree, &text, titles), text)
}

fn better<'a>(best: (Node<'a>, f32), next: (Node<'a>, f32)) -> (Node<'a>, f32) {
    if next.1 > best.1 { next } else { best }
}

fn score(node: Node, name: &str, titles: &[&str]) -> f32 {
    titles.iter().map(|title| likeness(name, title)).fold(0.0, f32::max) + standing(node)
}

fn search<'a>(tree: &'a Tree, text: &Text, titles: &[&str]) -> Option<Node<'a>> {
    let is_named = |node: &Node| NAME_BYTES.contains(&text.span_of(*node).len());
    let best = |nodes: &mut dyn Iterator<Item = Node<'a>>| {
        let scored = nodes
            .filter(is_named)
            .take(MAX_HEADINGS)
            .map(|node| (node, score(node, &text.plain(text.span_of(node)), titles)));
        scored.reduce(better)
    };
    let first = best(&mut tree.all(Tag::H1));
    if first.is_some_and(|(_, score)| score >= SURE) {
        return first.map(|(node, _)| node);
    }
    let mut quoted = text.each_piece().filter_map(|(piece, node)| {
        let is_in = |title: &&str| {
            piece.len() * 4 >= title.len()
                && piece.len() <= title.len()
                && piece.len() >= NAME_BYTES.start
                && crate::scan::contains(title, piece)
        };
        titles.iter().any(is_in).then(|| tree.node(node).parent())?
    });
    let headings = best(&mut tree.all(Tag::H2));
    let others = [best(&mut quoted), headings].into_iter().flatten().filter(|&(_, score)| score >= 0.55);
    first.into_iter().chain(others).reduce(better).map(|(node, _)| node)
}

/// On a page whose titles are of no help: the last element before the first buy button whose class calls it a name.
pub fn before_button<'a>(tree: &'a Tree, text: &Text, button: usize) -> Option<Node<'a>> {
    const REACH: usize = 200;
    let end = text.node_at(button);
    let mut before = (end.saturating_sub(REACH)..end).rev().map(|index| tree.node(index));
    before.find(|&node| {
        let is_name = node.tag() == Tag::H2 || kit::text::contains_any(node.class(), &["name", "title"]);
        is_name
            && (12..NAME_BYTES.end).contains(&text.span_of(node).len())
            && standing(node) >= 0.0
            && node.descendants().take(4).all(|it| it.tag() != Tag::Anchor)
    })
}

fn standing(node: Node) -> f32 {
    let marks = |node: Node| classes::marks(node.class(), node.id());
    let is_aside = |it: Node| {
        matches!(it.tag(), Tag::Nav | Tag::Footer)
            || it.tag() != Tag::Body && marks(it).intersects(Marks::BREADCRUMB | Marks::FRAME | Marks::HIDDEN)
    };
    let is_logo =
        || node.class().contains("logo") || node.descendants().take(3).any(|it| it.raw_attribute("href") == Some("/"));
    let rank = match node.tag() {
        Tag::H1 if is_logo() => -0.5,
        Tag::H1 => 0.4,
        Tag::H2 | Tag::Heading => 0.15,
        _ if marks(node).intersects(Marks::NAME) => 0.1,
        _ => 0.0,
    };
    let is_link = node.lineage().take(3).any(|it| it.tag() == Tag::Anchor);
    rank - if is_link || node.lineage().take(4).any(is_aside) { 0.35 } else { 0.0 }
}
