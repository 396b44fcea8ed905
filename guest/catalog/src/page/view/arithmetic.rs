//! Sums that tie the amounts of a buy box together, in any language.

use kit::text::digit;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::View;
use super::shown::{Shown, Traits};
use crate::money::SEAM;

/// Amounts further apart than this, in bytes of text or in their count, are not compared.
const REACH_BYTES: usize = 240;
const REACH_AMOUNTS: usize = 3;
/// The numbers of instalments that shops offer.
const INSTALMENTS: [u8; 7] = [3, 4, 6, 10, 12, 18, 24];

pub fn relate(view: &View, amounts: &mut [Shown]) {
    for high in 0..amounts.len() {
        if !amounts[high].place.is_own() || amounts[high].is(Traits::OTHER | Traits::LOW_END | Traits::HIGH_END) {
            continue;
        }
        let is_lower_neighbour = |&index: &usize| {
            let (it, high) = (&amounts[index], &amounts[high].figure);
            let is_lower = !it.figure.value.is_zero() && it.figure.value < high.value;
            is_lower && it.place.is_own() && it.figure.digits.abs_diff(high.digits) <= REACH_BYTES
        };
        let near = high.saturating_sub(REACH_AMOUNTS)..amounts.len().min(high + REACH_AMOUNTS + 1);
        let lower: Vec<_> = near.filter(is_lower_neighbour).collect();
        for &low in &lower {
            let rest = amounts[high].figure.value - amounts[low].figure.value;
            let saving = lower.iter().copied().find(|&other| other != low && amounts[other].figure.value == rest);
            // Of the two parts of an old price, the saving is the one that is worded so, else the smaller.
            let saving = saving.filter(|&saving| amounts[saving].is(Traits::OTHER) || rest < amounts[low].figure.value);
            let share = share(amounts[low].figure.value, amounts[high].figure.value);
            let has_percentage =
                |share| percentages(view, &amounts[low], &amounts[high]).any(|it| rounds_to(share, it));
            if !amounts[low].is(Traits::OTHER) && (saving.is_some() || has_percentage(1.0 - share)) {
                amounts[low].traits |= Traits::DISCOUNTED;
                amounts[high].traits |= Traits::BEFORE_DISCOUNT;
                saving.into_iter().for_each(|saving| amounts[saving].traits |= Traits::PART);
            } else if has_percentage(share) || !amounts[high].is(Traits::OLD) && is_instalment(share) {
                amounts[low].traits |= Traits::PART;
            }
        }
    }
}

fn share(part: Decimal, whole: Decimal) -> f64 {
    part.to_f64().zip(whole.to_f64()).map_or(0.0, |(part, whole)| part / whole)
}

/// Shops round a percentage to the nearest, or down.
fn rounds_to(share: f64, percentage: u8) -> bool {
    (-0.51..1.0).contains(&(100.0 * share - f64::from(percentage)))
}

fn is_instalment(share: f64) -> bool {
    INSTALMENTS.iter().any(|&count| (share * f64::from(count) - 1.0).abs() < 0.002)
}

/// The percentages between and just around two amounts, with the sign on either side.
fn percentages<'v>(view: &'v View, one: &Shown, other: &Shown) -> impl Iterator<Item = u8> + use<'v> {
    const MARGIN: usize = 50;
    let all = &view.text.all;
    let start = all.floor_char_boundary(one.figure.span.start.min(other.figure.span.start).saturating_sub(MARGIN));
    let text = &all[start..all.floor_char_boundary(one.figure.span.end.max(other.figure.span.end) + MARGIN)];
    text.match_indices(['%', '٪']).flat_map(move |(at, sign)| {
        let before: String = text[..at].trim_end_matches([' ', SEAM]).chars().rev().map_while(digit).collect();
        let after: String = text[at + sign.len()..].trim_start_matches([' ', SEAM]).chars().map_while(digit).collect();
        [before.chars().rev().collect(), after].into_iter().filter_map(|digits: String| digits.parse().ok())
    })
}
