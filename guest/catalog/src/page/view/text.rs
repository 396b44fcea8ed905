//! The text that a visitor sees, as one string that remembers where each piece came from.

use std::ops::Range;

use super::{icons, joints};
use crate::html::{Has, Node, Tag, Tree, push_text};
use crate::money::SEAM;
use crate::scan;

/// Text beyond this is not read.
const MAX_BYTES: usize = 256 * 1024;
const BYTES_AFTER_HEADING: usize = 16 * 1024;
const NODES_BEFORE_HEADING: usize = 1_000;
/// A line is followed no further than this each way.
const LINE_REACH: usize = 300;

pub struct Text {
    /// Blocks are parted by line breaks, and neighbouring inline elements by a space or a `SEAM`.
    pub all: String,
    /// The offset and the node of each piece, in order.
    pieces: Vec<(u32, u32)>,
}

impl Text {
    pub fn whole(tree: &Tree) -> Text {
        Text::from(tree, tree.root(), usize::MAX)
    }

    /// Menus before the heading and reviews far after it say nothing of the price.
    pub fn around(tree: &Tree, heading: Node) -> Text {
        Text::from(tree, tree.node(heading.index.saturating_sub(NODES_BEFORE_HEADING)), heading.index)
    }

    /// `heading` is the index of the node from which only a little more is read.
    fn from(tree: &Tree, first: Node, heading: usize) -> Text {
        let mut text = Text { all: String::with_capacity(2 * BYTES_AFTER_HEADING), pieces: Vec::with_capacity(1024) };
        let headings: Vec<_> = tree.all(Tag::H1).take(8).collect();
        // What hides the page's heading is shown by a script once it has loaded.
        let is_hidden = |node: Node| {
            (node.has(Has::HIDDEN) || node.tag() == Tag::Template)
                && !headings.iter().any(|&heading| node.contains(heading) && node.after() - node.index > 50)
        };
        let mut block_ends: Vec<_> = first.lineage().filter(|it| !it.tag().is_inline()).map(Node::after).collect();
        block_ends.reverse();
        let mut index = first.lineage().filter(|&it| is_hidden(it)).last().map_or(first.index, Node::after);
        let (mut gap, mut limit) = ('\n', MAX_BYTES);
        while index < tree.root().after() && text.all.len() < limit {
            let node = tree.node(index);
            if index == heading {
                limit = text.all.len() + BYTES_AFTER_HEADING;
            }
            while block_ends.pop_if(|end| *end <= index).is_some() {
                gap = '\n';
            }
            if is_hidden(node) {
                index = node.after();
                continue;
            }
            if let Some(shown) = shown_text(node, &text.all) {
                text.push(node, shown, gap);
                gap = SEAM;
            } else if !node.tag().is_inline() {
                gap = '\n';
                if block_ends.last() != Some(&node.after()) {
                    block_ends.push(node.after());
                }
            }
            if gap == SEAM && node.has(Has::SPACE_AFTER) {
                gap = ' ';
            }
            index += 1;
        }
        text
    }

    fn push(&mut self, node: Node, written: &str, gap: char) {
        let written = &written[..written.floor_char_boundary(MAX_BYTES)];
        let trimmed = &written[scan::find(written.as_bytes(), 0, |block| !block.is_blank())..];
        let end = self.all.strip_suffix(' ').unwrap_or(&self.all).len();
        let is_spaced = end < self.all.len() || trimmed.len() < written.len();
        self.all.truncate(end);
        let last = self.pieces.last().and_then(|&(start, _)| self.all.get(start as usize..)).unwrap_or_default();
        match joints::within_number(last, trimmed, node) {
            Some(joint) => self.all.push_str(joint),
            // A space would fuse two numbers, such as an old price and a new one, into thousands.
            None if gap != '\n' && joints::parts_numbers(last, trimmed) => self.all.push(SEAM),
            None => self.all.push(if gap == SEAM && is_spaced { ' ' } else { gap }),
        }
        self.pieces.push((self.all.len() as u32, node.index as u32));
        push_text(&mut self.all, &crate::words::with_plain_letters(trimmed));
    }

    /// The text of each piece, with its node.
    pub fn each_piece(&self) -> impl Iterator<Item = (&str, usize)> {
        let ends = self.pieces.iter().skip(1).map(|&(start, _)| start as usize).chain([self.all.len()]);
        self.pieces.iter().zip(ends).filter_map(|(&(start, node), end)| {
            Some((self.all.get(start as usize..end)?.trim_end_matches([' ', '\n', SEAM]), node as usize))
        })
    }

    /// Whether elements begin and end where `span` does.
    pub fn is_set_apart(&self, span: &Range<usize>) -> bool {
        let starts_piece = |offset| self.pieces.binary_search_by_key(&offset, |&(start, _)| start as usize).is_ok();
        starts_piece(span.start) && (span.end + 1 >= self.all.len() || starts_piece(span.end + 1))
    }

    pub fn node_at(&self, offset: usize) -> usize {
        let next = self.pieces.partition_point(|&(start, _)| start as usize <= offset);
        self.pieces.get(next.saturating_sub(1)).map_or(0, |&(_, node)| node as usize)
    }

    /// Where the text of the node with this index begins, or would.
    pub fn offset_of(&self, index: usize) -> usize {
        let piece = self.pieces.partition_point(|&(_, node)| (node as usize) < index);
        self.pieces.get(piece).map_or(self.all.len(), |&(start, _)| self.all.floor_char_boundary(start as usize))
    }

    pub fn span_of(&self, node: Node) -> Range<usize> {
        self.offset_of(node.index)..self.offset_of(node.after())
    }

    pub fn line_around(&self, span: &Range<usize>) -> Range<usize> {
        let from = self.all.floor_char_boundary(span.start.saturating_sub(LINE_REACH));
        let to = self.all.floor_char_boundary(span.end + LINE_REACH);
        let bytes = self.all.as_bytes();
        let start = memchr::memrchr(b'\n', &bytes[from..span.start]).map_or(from, |at| from + at + 1);
        start..memchr::memchr(b'\n', &bytes[span.end..to]).map_or(to, |at| span.end + at)
    }

    /// A part of the text, fit to be shown or kept.
    pub fn plain(&self, span: Range<usize>) -> String {
        kit::text::collapse(&self.all[span].replace(SEAM, ""))
    }
}

/// `before` is the text so far.
fn shown_text<'a>(node: Node<'a>, before: &str) -> Option<&'a str> {
    match node.tag() {
        Tag::Text => Some(node.source()),
        Tag::Input if matches!(node.raw_attribute("type"), Some("submit" | "button")) => node.raw_attribute("value"),
        Tag::Input if node.raw_attribute("type") == Some("image") => node.raw_attribute("alt"),
        Tag::Svg | Tag::Inline | Tag::Image => icons::unit(node, before),
        _ => None,
    }
}
