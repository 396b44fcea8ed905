//! Where something stands: with the product, or in a card, a menu or a description.

use super::View;
use crate::hash::Hash;
use crate::html::{Node, Tag};
use crate::words::classes::Marks;

/// An element with more nodes than this is no label.
const MAX_LABEL_NODES: usize = 30;

#[derive(Clone, Copy)]
pub struct Place {
    /// The marks of the small elements closely around it.
    pub close: Marks,
    /// The marks of all that holds it but not the heading.
    pub around: Marks,
    /// It stands with a link to another page, and that page's picture or name.
    pub is_in_card: bool,
    /// 1 beside the heading, and towards 0 far from it.
    pub nearness: f32,
}

impl Place {
    pub fn is_foreign(&self) -> bool {
        self.is_in_card || self.around.intersects(Marks::OTHER_PRODUCTS)
    }

    /// Whether it is shown, and speaks of the page's own product.
    pub fn is_own(&self) -> bool {
        !self.is_foreign() && !self.around.intersects(Marks::FRAME | Marks::HIDDEN)
    }

    pub fn is_prose(&self) -> bool {
        self.around.intersects(Marks::PROSE)
    }
}

impl View<'_> {
    pub fn place(&self, node: Node) -> Place {
        let mut place = Place { close: Marks::empty(), around: Marks::empty(), is_in_card: false, nearness: 0.0 };
        // While no heading is known, an element that is most of the page stands for one that holds it.
        let is_most_of_page =
            |it: Node| 2 * (it.after() - it.index) > self.tree.root().after().max(MAX_LABEL_NODES * 10);
        let holds_heading = |it: Node| {
            it.tag() == Tag::Body || self.heading.map_or_else(|| is_most_of_page(it), |heading| it.contains(heading))
        };
        let mut shared = self.tree.root();
        for (level, ancestor) in node.lineage().enumerate() {
            if holds_heading(ancestor) {
                shared = ancestor;
                break;
            }
            let marks = self.marks(ancestor);
            place.around |= marks;
            if marks.intersects(Marks::CARD) && !self.is_main_block(ancestor) {
                place.around |= Marks::OTHER_PRODUCTS;
            }
            if level <= 4 && ancestor.after() - ancestor.index <= MAX_LABEL_NODES {
                place.close |= marks;
            }
            place.is_in_card = place.is_in_card || self.is_card(ancestor);
        }
        let (offset, heading) = (self.text.offset_of(node.index), &self.heading_span);
        let distance = offset.saturating_sub(heading.end) + 3 * heading.start.saturating_sub(offset);
        let by_text = closeness(distance, 600);
        let by_tree = closeness(self.text.span_of(shared).len(), 3000);
        place.nearness = if self.heading.is_some() { 0.7 * by_text + 0.3 * by_tree } else { 0.3 };
        if place.around.intersects(Marks::SLIDER) && place.nearness < 0.85 {
            place.around |= Marks::OTHER_PRODUCTS;
        }
        place
    }
}

/// A hash of the elements around `node`, which is the same on every page that the shop's template makes.
pub fn signature(node: Node) -> u32 {
    const LEVELS: usize = 5;
    const CLASS_BYTES: usize = 32;
    let add = |hash: Hash, element: Node| {
        // Later classes and digits often name the product or its category.
        let first_class = element.class().bytes().take(CLASS_BYTES).take_while(|byte| *byte != b' ');
        hash.add([element.tag() as u8]).add(first_class.filter(u8::is_ascii_alphabetic))
    };
    node.lineage().skip(1).take(LEVELS).take_while(|it| it.tag() != Tag::Body).fold(Hash::new(), add).get()
}

/// The smallest element that holds both.
pub fn common_box<'a>(one: Node<'a>, other: Node) -> Node<'a> {
    one.lineage().find(|it| it.contains(other)).unwrap_or(one)
}

/// 1 at no distance, and a half at `half` bytes.
pub fn closeness(distance: usize, half: usize) -> f32 {
    1.0 / (1.0 + distance as f32 / half as f32)
}

/// Whether the node stands in an element that strikes its text out.
pub fn is_struck(node: Node) -> bool {
    node.lineage().take(5).any(|it| it.tag() == Tag::Struck)
}
