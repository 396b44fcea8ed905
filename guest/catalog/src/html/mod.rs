//! A page as a flat tree that borrows from its source. Attributes and entities are decoded only when asked for.
//!
//! A streaming rewriter costs several times as much, and a price is judged by what stands around it.

#[cfg(test)]
mod against_lol_html;
mod attributes;
mod entities;
mod entry;
mod has;
mod parse;
mod tag;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use attributes::Attributes;
pub use entities::push_text;
use entry::Entry;
pub use has::Has;
pub use htmlize::unescape;
pub use tag::Tag;

use crate::scan;

pub struct Tree<'a> {
    pub source: &'a str,
    entries: Vec<Entry>,
    /// Each entry's tag again, close together, for `all` to scan.
    tags: Vec<u8>,
}

impl<'a> Tree<'a> {
    pub fn parse(source: &'a str) -> Self {
        let entries = parse::parse(source);
        Tree { source, tags: entries.iter().map(|entry| entry.tag as u8).collect(), entries }
    }

    pub fn root(&self) -> Node<'_> {
        self.node(0)
    }

    pub fn node(&self, index: usize) -> Node<'_> {
        Node { tree: self, index }
    }

    pub fn language(&self) -> &str {
        self.all(Tag::Body).next().and_then(|html| html.raw_attribute("lang")).unwrap_or_default()
    }

    pub fn all(&self, tag: Tag) -> impl Iterator<Item = Node<'_>> {
        let find = move |from| {
            Some(scan::find(&self.tags, from, |block| block.is(tag as u8))).filter(|&at| at < self.tags.len())
        };
        std::iter::successors(find(0), move |at| find(at + 1)).map(|index| self.node(index))
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree<'a>,
    /// The place in document order.
    pub index: usize,
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.tree.entries[self.index]
    }

    pub fn tag(self) -> Tag {
        self.entry().tag
    }

    pub fn has(self, any_of: Has) -> bool {
        self.entry().has.intersects(any_of)
    }

    /// The index after its last descendant.
    pub fn after(self) -> usize {
        self.entry().after as usize
    }

    pub fn contains(self, other: Node) -> bool {
        (self.index..self.after()).contains(&other.index)
    }

    pub fn parent(self) -> Option<Node<'a>> {
        (self.index > 0).then(|| self.tree.node(self.entry().parent as usize))
    }

    /// Itself, then its ancestors.
    pub fn lineage(self) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> {
        (self.index + 1..self.after()).map(move |index| self.tree.node(index))
    }

    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        let inside = move |index: usize| (index < self.after()).then(|| self.tree.node(index));
        std::iter::successors(inside(self.index + 1), move |child| inside(child.after()))
    }

    /// All that comes after it and its descendants, in document order.
    pub fn following(self) -> impl Iterator<Item = Node<'a>> {
        (self.after()..self.tree.root().after()).map(move |index| self.tree.node(index))
    }

    /// A text, or an element's attributes, as written.
    pub fn source(self) -> &'a str {
        self.tree.source.get(self.entry().start as usize..self.entry().end as usize).unwrap_or_default()
    }

    /// The body of a script, a title or an SVG image, as written.
    pub fn raw_text(self) -> &'a str {
        self.descendants().next().filter(|child| child.tag() == Tag::Raw).map_or("", Node::source)
    }

    pub fn class(self) -> &'a str {
        let start = self.entry().class_start as usize;
        self.tree.source.get(start..start + usize::from(self.entry().class_length)).unwrap_or_default()
    }

    pub fn has_class(self, class: &str) -> bool {
        scan::contains(self.class(), class) && self.class().split_ascii_whitespace().any(|word| word == class)
    }

    pub fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        Attributes::new(if matches!(self.tag(), Tag::Text | Tag::Raw) { "" } else { self.source() }, 0)
    }

    pub fn raw_attribute(self, name: &str) -> Option<&'a str> {
        self.attributes().find(|(written, _)| written.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim_ascii())
    }

    /// Several attributes in one pass.
    pub fn raw_attributes<const N: usize>(self, names: [&str; N]) -> [Option<&'a str>; N] {
        let mut values = [None; N];
        for (written, value) in self.attributes() {
            if let Some(at) = names.iter().position(|name| written.eq_ignore_ascii_case(name)) {
                values[at].get_or_insert(value.trim_ascii());
            }
        }
        values
    }

    pub fn attribute(self, name: &str) -> Option<Cow<'a, str>> {
        self.raw_attribute(name).map(htmlize::unescape_attribute)
    }

    pub fn id(self) -> &'a str {
        if self.has(Has::ID) { self.raw_attribute("id").unwrap_or_default() } else { "" }
    }

    /// The start of its text: enough for a name, a price or a label, and so of bounded cost.
    pub fn text(self) -> String {
        const MAX_BYTES: usize = 1000;
        const MAX_NODES: usize = 100;
        let mut text = String::new();
        for node in self.descendants().take(MAX_NODES) {
            if node.tag() == Tag::Text || self.tag() == Tag::Title {
                let source = node.source();
                let start = source.len() - source.trim_ascii_start().len();
                let source = &source[start.saturating_sub(1)..];
                push_text(&mut text, &source[..source.floor_char_boundary(4 * MAX_BYTES)]);
            }
            if !node.tag().is_inline() || node.has(Has::SPACE_AFTER) {
                push_text(&mut text, " ");
            }
            if text.len() > MAX_BYTES {
                break;
            }
        }
        text.truncate(text.trim_end().len());
        text
    }
}
