//! What an amount's neighbours tell of it.

use super::prices::{OLD_WEIGHT, Shown, is_struck};
use super::{View, wording};
use crate::money::{self, SEAM};
use crate::words::classes::Marks;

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
        first.is_range = true;
        second.weigh(true, "high end of a range", -2.0);
    } else if !first.is_old
        && !second.is_old
        && is_adjacent
        && first.figure.sign.zip(second.figure.sign).is_none_or(|(one, other)| one == other)
        && (first.score - second.score).abs() < if first.figure.sign.is_none() { 3.5 } else { 2.0 }
    {
        let (low, high) = if one < other { (first, second) } else { (second, first) };
        let is_discount = one != other && low.figure.value.saturating_mul(4.into()) > high.figure.value;
        high.is_undercut |= is_discount;
        high.weigh(is_discount, "above the price beside it", -1.75);
    }
}

/// Templates give the only price the class of an old one, ready for a sale. It is old only beside a lower one.
pub fn restore_lone_old_prices(view: &View, amounts: &mut [Shown]) {
    for at in 0..amounts.len() {
        let old = &amounts[at];
        let is_lower = |it: &Shown| it.figure.value < old.figure.value && it.score >= old.score - OLD_WEIGHT - 3.0;
        let mut around = amounts[at.saturating_sub(3)..].iter().take(7);
        if old.is_old
            && old.is_tag
            && old.place.is_own()
            && !is_struck(view.node_at(old.figure.digits))
            && !around.any(is_lower)
        {
            amounts[at].is_old = false;
            amounts[at].weigh(true, "no lower price beside it", -OLD_WEIGHT - 1.5);
        }
    }
}
