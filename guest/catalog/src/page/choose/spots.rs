//! Identifies a page's amounts in the terms of the shop's profile: by their spot in the template and their value.

use super::evidence::Evidence;
use crate::hash::Hash;
use crate::money;
use crate::page::profile::fingerprint;
use crate::page::view::shown::{Shown, Traits};

/// The hash of an amount's spot in the template. It includes the amount's order, to tell apart those set alike.
pub fn amount_place(evidence: &Evidence, shown: &Shown) -> u32 {
    let is_earlier_twin =
        |it: &&Shown| it.signature == shown.signature && it.figure.digits < shown.figure.digits && !it.is(Traits::OLD);
    let order = evidence.amounts.iter().filter(is_earlier_twin).count();
    Hash::new().add(shown.signature.to_le_bytes()).add([order as u8]).get()
}

pub fn is_frame_amount(evidence: &Evidence, shown: &Shown) -> bool {
    shown.place.is_own()
        && evidence.profile.has_frame()
        && evidence.profile.is_frame(amount_place(evidence, shown), amount_value(shown))
}

pub fn amount_value(shown: &Shown) -> u16 {
    fingerprint(&money::plain(shown.figure.value))
}
