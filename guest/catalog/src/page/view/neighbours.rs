//! What an amount's neighbours tell of it.

use super::place::is_struck;
use super::shown::{Shown, Traits};
use super::{View, wording};
use crate::money::{self, SEAM};
use crate::words::classes::Marks;

/// An old price and the new one stand no further apart than this, in bytes of text.
const PAIR_REACH: usize = 200;
/// So many different amounts that are set alike are a list.
const LIST_LENGTH: usize = 3;

/// Two amounts side by side are a range, or an old price and a new one even where no class says which.
pub fn compare(view: &View, first: &mut Shown, second: &mut Shown) {
    let span = first.figure.span.end..second.figure.span.start;
    let Some(between) = view.text.all.get(span.clone()).filter(|it| it.len() < 48) else { return };
    let (one, other) = (first.figure.value, second.figure.value);
    let between = between.trim_matches([' ', '\n', SEAM]);
    let is_named_pair = first.place.close.intersects(Marks::REGULAR) && second.place.close.intersects(Marks::CURRENT);
    // Nothing but a discount's badge or the new price's label may stand between an old price and a new one.
    let is_adjacent = span.len() < 32 && between.contains(['%', '٪'])
        || between.len() < 14 && !between.contains(char::is_alphabetic)
        || other < one && (is_named_pair || wording::is_price_label(view, span));
    if money::RANGE_JOINTS.contains(&between) && one < other {
        first.traits |= Traits::LOW_END;
        second.traits |= Traits::HIGH_END;
    } else if is_adjacent && first.figure.sign.zip(second.figure.sign).is_none_or(|(one, other)| one == other) {
        let (low, high) = if one < other { (first, second) } else { (second, first) };
        let is_discount = one != other && low.figure.value.saturating_mul(4.into()) > high.figure.value;
        let is_price = low.figure.sign.is_some() || low.is(Traits::FORMATTED) && high.figure.sign.is_none();
        if is_discount && is_price && low.is_own_tag() && !high.is(Traits::OTHER) {
            high.traits |= Traits::UNDERCUT;
            low.traits |= Traits::UNDERCUTS;
        }
    }
}

/// Finds the new price of each old one. One that has none is the price: templates name it so, ready for a sale.
pub fn pair_old_prices(view: &View, amounts: &mut [Shown]) {
    for at in 0..amounts.len() {
        let old = &amounts[at];
        if !old.is(Traits::OLD) || !old.place.is_own() {
            continue;
        }
        let is_new_price = |it: &Shown| {
            it.figure.value < old.figure.value
                && it.is_own_tag()
                && it.figure.digits.abs_diff(old.figure.digits) < PAIR_REACH
        };
        let around = at.saturating_sub(3)..amounts.len().min(at + 4);
        match around.filter(|&index| is_new_price(&amounts[index])).min_by_key(|index| index.abs_diff(at)) {
            Some(new_price) => amounts[new_price].traits |= Traits::UNDERCUTS,
            None if old.is(Traits::TAG) && !is_struck(view.node_at(old.figure.digits)) => {
                amounts[at].traits.toggle(Traits::OLD | Traits::LONE_OLD);
            }
            None => {}
        }
    }
}

/// Marks a price by weight as not the product's if a pack's price is beside it. For loose goods it is the only price.
pub fn demote_unit_prices(amounts: &mut [Shown]) {
    for at in 0..amounts.len() {
        let is_packs = |it: &Shown| {
            it.is_own_tag()
                && !it.is(Traits::BY_MEASURE | Traits::UNDERCUT | Traits::OTHER_IN_LINE)
                && it.figure.digits.abs_diff(amounts[at].figure.digits) < PAIR_REACH
        };
        if amounts[at].is(Traits::BY_MEASURE)
            && !amounts[at].is(Traits::OLD | Traits::UNDERCUT)
            && amounts.iter().any(is_packs)
        {
            amounts[at].traits |= Traits::OTHER;
        }
    }
}

/// Repeated siblings are a list of other things: sellers, services, sizes, or products without a link.
pub fn mark_repeated(amounts: &mut [Shown]) {
    let is_member = |it: &Shown| it.place.is_own() && !it.is(Traits::OLD | Traits::UNDERCUT | Traits::OTHER);
    let mut members: Vec<_> =
        amounts.iter().filter(|it| is_member(it)).map(|it| (it.signature, it.figure.value)).collect();
    members.sort_unstable();
    members.dedup();
    for list in members.chunk_by(|one, other| one.0 == other.0).filter(|list| list.len() >= LIST_LENGTH) {
        amounts.iter_mut().filter(|it| it.signature == list[0].0).for_each(|it| it.traits |= Traits::REPEATED);
    }
}
