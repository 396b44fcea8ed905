//! Tells the card of another product from a part of the page's own.

use super::View;
use crate::html::{Node, Tag};
use crate::scan;
use crate::words::classes::Marks;

/// An element with more nodes than this is a region of the page.
const MAX_CARD_NODES: usize = 150;
/// The room for badges before a card's link, and for a rating between the heading and its product, in bytes of text.
const BADGE_BYTES: usize = 60;
const RATING_BYTES: usize = 150;

impl View<'_> {
    /// Whether an element that is named as a card follows the heading and opens with no link, as no card does.
    pub(super) fn is_main_block(&self, node: Node) -> bool {
        let start = self.text.offset_of(node.index);
        let opening = node.descendants().take_while(|it| self.text.offset_of(it.index) <= start + BADGE_BYTES);
        self.heading.is_some()
            && (self.heading_span.end..self.heading_span.end + RATING_BYTES).contains(&start)
            && !opening.take(MAX_CARD_NODES).any(|it| it.tag() == Tag::Anchor && self.leads_away(it))
            && self.twins(node).next().is_none()
    }

    pub(super) fn is_card(&self, node: Node) -> bool {
        // Most elements around an amount are too small to hold a link as well.
        let least = if node.tag() == Tag::Anchor { 1 } else { 4 };
        if !(least..=MAX_CARD_NODES).contains(&(node.after() - node.index)) {
            return false;
        }
        let known = &self.cards[node.index];
        let is_card = known.get().unwrap_or_else(|| self.looks_like_card(node));
        known.set(Some(is_card));
        is_card
    }

    /// A buy box also has links with pictures, to a brand or a bank; but it has no twin beside it.
    fn looks_like_card(&self, node: Node) -> bool {
        let is_link_away = |it: &Node| it.tag() == Tag::Anchor && self.leads_away(*it);
        let is_pictured = |link: Node| link.descendants().any(|it| it.tag() == Tag::Image);
        if is_link_away(&node) {
            return is_pictured(node) || self.text.span_of(node).len() > 40;
        }
        let is_named = |link: Node| self.text.span_of(link).len() >= 12;
        if !node.descendants().any(|it| it.tag() == Tag::Image) {
            return self.is_priced_row(node) && self.twins(node).any(|twin| self.is_priced_row(twin));
        }
        let link = |it: Node| {
            it.descendants()
                .take(MAX_CARD_NODES)
                .filter(is_link_away)
                .find(|&link| is_pictured(link) || is_named(link))
                .map(|it| it.index)
        };
        let Some(own) = link(node).map(|index| self.tree.node(index)) else {
            return false;
        };
        let href = own.raw_attribute("href");
        let is_linked_twice = node
            .descendants()
            .filter(|it| it.tag() == Tag::Anchor && it.raw_attribute("href") == href)
            .nth(1)
            .is_some();
        let span = self.text.span_of(node);
        // A box before the heading may have a caption, such as "deal of the day".
        let room = if span.end <= self.heading_span.start { BADGE_BYTES } else { 12 };
        let leads = span.len() < 400 && self.text.offset_of(own.index) <= span.start + room;
        is_linked_twice && leads || self.twins(node).any(|twin| link(twin).is_some())
    }

    /// A card without a picture: a name that links to another page, then a price.
    fn is_priced_row(&self, row: Node) -> bool {
        let is_name = |it: &Node| it.tag() == Tag::Anchor && self.text.span_of(*it).len() >= 12;
        row.descendants().take(12).find(is_name).is_some_and(|link| {
            let mut rest = row.descendants().take(MAX_CARD_NODES).filter(|it| it.index >= link.after());
            self.text.offset_of(link.index) <= self.text.offset_of(row.index) + 12
                && rest.any(|it| self.marks(it).intersects(Marks::PRICE))
                && self.leads_away(link)
        })
    }

    /// Whether the text at `offset` follows a text link to another page, in a small element without the product's
    /// heading.
    pub fn follows_link(&self, offset: usize) -> bool {
        const MAX_BOX_BYTES: usize = 300;
        let is_small = |it: &Node| {
            let span = self.text.span_of(*it);
            span.len() <= MAX_BOX_BYTES
                && !span.contains(&self.heading_span.start)
                && it.after() - it.index <= MAX_CARD_NODES
        };
        let is_name = |it: Node| {
            let span = self.text.span_of(it);
            it.tag() == Tag::Anchor && span.len() >= 12 && span.end <= offset + 1 && self.leads_away(it)
        };
        self.node_at(offset)
            .lineage()
            .take(6)
            .take_while(is_small)
            .last()
            .is_some_and(|it| it.descendants().any(is_name))
    }

    /// The elements just before and after it, if they are of its kind.
    fn twins<'n>(&'n self, node: Node<'n>) -> impl Iterator<Item = Node<'n>> {
        let parent = node.parent().map(|parent| parent.index);
        let is_sibling = move |it: &Node| it.parent().map(|parent| parent.index) == parent;
        let before = self
            .tree
            .node(node.index.saturating_sub(1))
            .lineage()
            .take_while(|it| Some(it.index) > parent)
            .find(is_sibling);
        let after = (node.after() < self.tree.root().after()).then(|| self.tree.node(node.after())).filter(is_sibling);
        let kind = |it: Node<'n>| (it.tag(), it.class().split_ascii_whitespace().next());
        let size = |it: Node| it.after() - it.index;
        let is_alike = move |it: &Node<'n>| kind(*it) == kind(node) && size(*it).abs_diff(size(node)) * 2 <= size(node);
        before.into_iter().chain(after).filter(is_alike)
    }

    fn leads_away(&self, link: Node) -> bool {
        let href = link.raw_attribute("href").unwrap_or_default();
        let path = &href[..scan::find(href.as_bytes(), 0, |block| block.is(b'?') | block.is(b'#'))];
        let is_picture = [".jpg", ".jpeg", ".png", ".webp", ".gif", ".JPG"].iter().any(|ending| path.ends_with(ending));
        let is_here = self.url.query().is_none() && self.url.path().len() > 1 && path.ends_with(self.url.path());
        let is_script = ["#", "javascript:", "tel:", "mailto:"].iter().any(|start| href.starts_with(start));
        !(href.is_empty() || is_picture || is_here || is_script)
    }
}
