//! Where something stands: with the product, or in a card, a menu or a description.

use super::View;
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
        let holds_heading =
            |it: Node| it.tag() == Tag::Body || self.heading.is_some_and(|heading| it.contains(heading));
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
        let by_text = 1.0 / (1.0 + distance as f32 / 600.0);
        let by_tree = 1.0 / (1.0 + self.text.span_of(shared).len() as f32 / 3000.0);
        place.nearness = if self.heading.is_some() { 0.7 * by_text + 0.3 * by_tree } else { 0.3 };
        if place.around.intersects(Marks::SLIDER) && place.nearness < 0.85 {
            place.around |= Marks::OTHER_PRODUCTS;
        }
        place
    }
}
