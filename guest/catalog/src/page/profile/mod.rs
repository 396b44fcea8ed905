//! What a shop's earlier pages have taught. It holds hashes and counts, and no page text.
//!
//! A spot is a place in the shop's template. What stands unchanged in a spot on every page, against other evidence,
//! is part of the frame. A spot where markup or the feed keeps confirming the amount is where the price stands.

mod encoding;
mod learning;
mod observation;

pub use observation::{Observation, Sight};

/// So many pages must show the same before it counts as the frame. Shops list like products side by side.
const FRAME_PAGES: u8 = 4;
/// So many pages must confirm a spot or a unit.
const CONFIRMING_PAGES: u8 = 2;
const MAX_SPOTS: usize = 24;
/// At this count a spot's counts are halved, so that a shop's new template outweighs its old one in time.
const MAX_COUNT: u8 = 60;
/// The spot of the product's name, wherever it stands.
pub const NAME_SPOT: u32 = 0;

#[derive(Clone, Default, Debug, PartialEq)]
pub struct Profile {
    spots: Vec<Spot>,
    /// The unit of the prices that a buyer sees.
    unit: UnitVote,
    /// The unit that markup's numbers are really in, whatever it calls them.
    markup_unit: UnitVote,
}

#[derive(Clone, Copy, Default, Debug, PartialEq)]
struct Spot {
    place: u32,
    /// The hash of what stood there last.
    value: u16,
    /// Pages on which that stood there, something else did, or nothing did.
    same: u8,
    changed: u8,
    absent: u8,
    /// Pages on which a witness gave this amount as the price, or another one.
    confirmed: u8,
    refuted: u8,
    /// Some page gave a reason to think that what stands there is not about its product.
    is_doubted: bool,
    /// It has been the frame or the price's place, so pages may have been read by that.
    has_guided: bool,
}

/// The leader of a majority vote, with its lead.
#[derive(Clone, Copy, Default, Debug, PartialEq)]
struct UnitVote {
    code: Option<&'static str>,
    lead: u8,
}

impl Profile {
    pub fn has_frame(&self) -> bool {
        self.spots.iter().any(Spot::is_frame)
    }

    /// The hash of what stands at `place` on every page.
    pub fn frame_value(&self, place: u32) -> Option<u16> {
        self.spot(place).filter(|spot| spot.is_frame()).map(|spot| spot.value)
    }

    pub fn is_frame(&self, place: u32, value: u16) -> bool {
        self.frame_value(place) == Some(value)
    }

    pub fn is_frame_name(&self, name: &str) -> bool {
        self.frame_value(NAME_SPOT).is_some_and(|value| value == fingerprint(name))
    }

    /// If the price is known to stand at `place`: the share of pages on which it does, by Laplace's rule.
    pub fn price_share(&self, place: u32) -> Option<f32> {
        let spot = self.spot(place).filter(|spot| spot.is_price_place())?;
        Some((f32::from(spot.confirmed) + 1.0) / (f32::from(spot.confirmed) + f32::from(spot.refuted) + 2.0))
    }

    pub fn unit(&self) -> Option<&'static str> {
        self.unit.winner()
    }

    pub fn markup_unit(&self) -> Option<&'static str> {
        self.markup_unit.winner()
    }

    fn spot(&self, place: u32) -> Option<&Spot> {
        self.spots.iter().find(|spot| spot.place == place)
    }
}

impl Spot {
    fn is_frame(&self) -> bool {
        let is_steady = self.same >= FRAME_PAGES && self.changed <= self.same / 10 && self.absent <= self.same / 4;
        is_steady && self.is_doubted && self.confirmed <= self.refuted / 4
    }

    fn is_price_place(&self) -> bool {
        self.confirmed >= CONFIRMING_PAGES && self.refuted <= self.confirmed / 4
    }

    fn varies(&self) -> bool {
        self.changed >= 2
    }

    fn fade(&mut self) {
        let mut pages = [&mut self.same, &mut self.changed, &mut self.absent];
        let mut witnesses = [&mut self.confirmed, &mut self.refuted];
        // Witnesses are rare, so their counts fade only when they are high themselves.
        for counts in [&mut pages[..], &mut witnesses[..]] {
            while counts.iter().any(|count| **count >= MAX_COUNT) {
                counts.iter_mut().for_each(|count| **count /= 2);
            }
        }
    }
}

impl UnitVote {
    fn winner(self) -> Option<&'static str> {
        self.code.filter(|_| self.lead >= CONFIRMING_PAGES)
    }
}

/// Sixteen bits tell two values apart, and are too few to give a text back.
pub fn fingerprint(text: &str) -> u16 {
    (crate::hash::Hash::new().add(text.bytes()).get() >> 16) as u16
}
