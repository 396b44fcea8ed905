//! An amount that the page shows, with the traits of how it is set.

use super::place::Place;
use crate::money::Figure;
use crate::words::classes::Marks;

bitflags::bitflags! {
    #[derive(Clone, Copy, Default)]
    pub struct Traits: u32 {
        /// The amount is struck out, or a class or a label calls it the old price.
        const OLD = 1;
        /// The amount is called an old price, but no lower one stands beside it.
        const LONE_OLD = 1 << 1;
        /// The words next to the amount make it a saving, an instalment or the like.
        const OTHER = 1 << 2;
        /// Words for a saving or an instalment stand in the amount's line, though not next to it.
        const OTHER_IN_LINE = 1 << 3;
        /// The amount is set as a price, and is no part of a sentence.
        const TAG = 1 << 4;
        const ALONE = 1 << 5;
        const LABELLED = 1 << 6;
        const FORMATTED = 1 << 7;
        const IN_SENTENCE = 1 << 8;
        const IN_NAME = 1 << 9;
        const IN_ADD_ON = 1 << 10;
        const LOW_END = 1 << 11;
        const HIGH_END = 1 << 12;
        /// A lower amount stands beside it, though nothing strikes it out.
        const UNDERCUT = 1 << 13;
        /// A higher amount stands beside it.
        const UNDERCUTS = 1 << 14;
        /// A saving or a percentage on the page leads from a higher amount to this one.
        const DISCOUNTED = 1 << 15;
        /// A saving or a percentage on the page leads from this amount to a lower one.
        const BEFORE_DISCOUNT = 1 << 16;
        /// The amount is the saving between two others, or an even share of another amount.
        const PART = 1 << 17;
        /// Several different amounts are set in the same way as this one.
        const REPEATED = 1 << 18;
        /// The amount is labelled as the price of a kilo, a litre or one piece of a pack.
        const BY_MEASURE = 1 << 19;
    }
}

pub struct Shown {
    pub figure: Figure,
    pub place: Place,
    /// The marks of the elements that hold nothing but the amount.
    pub marks: Marks,
    pub traits: Traits,
    /// The hash of the amount's place in the template. It is zero outside the product's own part of the page.
    pub signature: u32,
}

impl Shown {
    pub fn is(&self, any_of: Traits) -> bool {
        self.traits.intersects(any_of)
    }

    /// Whether it is set as a current price, outside cards and the frame.
    pub fn is_own_tag(&self) -> bool {
        self.is(Traits::TAG) && !self.is(Traits::OLD | Traits::OTHER | Traits::IN_NAME) && self.place.is_own()
    }
}
