//! What keeps two offers apart, however alike they are otherwise. A colour does not.

use super::codes::{self, Fate};
use model::title::{OfferFacts, Role};

/// Sellers round, and count a terabyte as 1,000 or 1,024 gigabytes.
const TOLERANCE: f64 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Conflict {
    Gtin,
    Quantity,
    ModelCode,
    Condition,
    Accessory,
}

impl Conflict {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Gtin => "another GTIN",
            Self::Quantity => "another quantity",
            Self::ModelCode => "another model code",
            Self::Condition => "another condition",
            Self::Accessory => "an accessory and its product",
        }
    }
}

pub fn find(one: &OfferFacts, other: &OfferFacts) -> Option<Conflict> {
    match () {
        () if one.gtin.zip(other.gtin).is_some_and(|(one, other)| one != other) => Some(Conflict::Gtin),
        () if one.is_accessory != other.is_accessory && (one.is_persian() || other.is_persian()) => {
            Some(Conflict::Accessory)
        }
        () if one.condition != other.condition && (one.is_persian() || other.is_persian()) => Some(Conflict::Condition),
        () if one.quantities.iter().any(|it| has_other_amount(one, other, &it.0)) => Some(Conflict::Quantity),
        () if has_other_code(one, other) => Some(Conflict::ModelCode),
        () => None,
    }
}

pub fn is_same_amount(one: f64, other: f64) -> bool {
    (one - other).abs() <= TOLERANCE * one.max(other)
}

fn has_other_amount(one: &OfferFacts, other: &OfferFacts, dimension: &str) -> bool {
    // One seller gives a processor's base speed, and another its highest.
    dimension != "megahertz" && lacks_amount(one, other, dimension) && lacks_amount(other, one, dimension)
}

/// Whether `other` has an amount of this dimension that `one` has not.
fn lacks_amount(one: &OfferFacts, other: &OfferFacts, dimension: &str) -> bool {
    other.amounts_of(dimension).any(|amount| !one.amounts_of(dimension).any(|own| is_same_amount(own, amount)))
}

/// Each has a code that the other lacks, and they share none. Or one code has taken the other's place.
fn has_other_code(one: &OfferFacts, other: &OfferFacts) -> bool {
    if one.with_role(Role::Code).next().is_none() || other.with_role(Role::Code).next().is_none() {
        return false;
    }
    let (own, others) = (codes::numbers(one), codes::numbers(other));
    let fates = [codes::fates(&own, &others, other), codes::fates(&others, &own, one)];
    let is_replaced = fates
        .iter()
        .all(|fates| fates.iter().any(|(number, fate)| *fate == Fate::Replaced && !number.word.contains('.')));
    let shares_nothing = fates.iter().all(|fates| {
        fates.iter().all(|(_, fate)| *fate <= Fate::OtherPrefix)
            && fates.iter().any(|(number, _)| number.digits.len() > 1)
    });
    (is_replaced || shares_nothing && one.is_persian() && other.is_persian())
        && !codes::shares_long_code(one, other)
        && !codes::shares_long_code(other, one)
}
