//! The one rule for whether a sighting is a stored product of the same shop.
//!
//! No single clue decides. A rebuilt shop reassigns its ids, a re-import gives the same goods new ids, and sellers
//! correct names and codes or overwrite an old listing with new goods. In doubt the sighting is a new product: a
//! history that is cut in two costs less than a fridge that inherits a tea maker's prices, GTIN and review answers.

use model::clock::{DAY, Millis};
use rust_decimal::Decimal;

use super::names::{self, Likeness};
use super::sighting::Sighting;
use model::{Fields, Product, StoredProduct, Terms};
use store::padded_gtin;

/// Prices within this factor of each other may be one product's at two crawls.
const NEAR_PRICE_FACTOR: Decimal = Decimal::TWO;
/// Inflation may raise a price by this factor in a year in which the product was not seen.
const YEARLY_INFLATION: f64 = 2.0;

#[derive(Clone, Copy, PartialEq)]
enum Clue {
    Agrees,
    Unknown,
    Conflicts,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum PriceGap {
    None,
    /// The prices could be one product's at two crawls, or one of the two is missing.
    Near,
    Far,
}

/// Why a sighting is taken for a stored product.
#[derive(Clone, Copy)]
pub struct Sameness {
    /// The score of the match. Of the stored products that a sighting could be, the highest score wins.
    pub points: i32,
    /// Whether id, page and name all agree, so that no other product need be looked for.
    pub is_certain: bool,
    /// Whether the product has kept its id or its page. If not, only its name or its code has found it.
    pub is_in_place: bool,
    pub has_same_code: bool,
}

/// Judges whether a sighting is the stored product, and returns None if not. `now` is the time of the sighting.
pub fn sameness(stored: &StoredProduct, sighting: &Sighting, now: Millis) -> Option<Sameness> {
    let (old, new) = (&stored.product, &sighting.product);
    let (id, code) = (compare_ids(stored, sighting), compare_codes(old, new));
    let price = price_gap(&old.terms, &new.terms, now - stored.last_seen);
    let name = names::compare(&full_name(old), &full_name(new));
    // Without a platform id, the id is a hash of the address, so equal ids mean the same address.
    let has_same_address = new.platform_id.is_none() && stored.current_id() == &sighting.id;
    let has_same_page = stored.page == sighting.page || has_same_address;
    let is_in_place = has_same_page || id == Clue::Agrees;
    // On a page with several products, only an id or attributes can tell which stored product a sighting replaces.
    let is_singled_out = sighting.is_alone || has_same_address || !new.attributes.is_empty();
    let has_same_slot = has_same_page && (id == Clue::Agrees || id == Clue::Unknown && is_singled_out);

    let is_relabelled_variant = has_same_slot && code == Clue::Agrees && old.is_variant() == new.is_variant();
    if old.comparable_attributes() != new.comparable_attributes() && id != Clue::Agrees && !is_relabelled_variant {
        return None;
    }
    let (is_price_same, is_price_near) = (price == PriceGap::None, price <= PriceGap::Near);
    let is_same = match (name, code) {
        (Likeness::Equal | Likeness::Extended | Likeness::Reworded, Clue::Agrees) => true,
        (Likeness::Equal, Clue::Unknown) => is_in_place || is_price_near,
        (Likeness::Equal, Clue::Conflicts) => has_same_page,
        (Likeness::Extended, Clue::Unknown) => is_in_place && is_price_near,
        (Likeness::Extended, Clue::Conflicts) => has_same_slot && is_price_near,
        (Likeness::Reworded, Clue::Unknown) => has_same_slot && is_price_near || is_in_place && is_price_same,
        (Likeness::OtherModel | Likeness::Unrelated, Clue::Agrees) => has_same_slot && is_price_near,
        // With the same slot and price, the name is taken to have been translated, corrected or misread before.
        (Likeness::OtherModel | Likeness::Unrelated, Clue::Unknown) => has_same_slot && is_price_same,
        (Likeness::Reworded | Likeness::OtherModel | Likeness::Unrelated, Clue::Conflicts) => false,
    };
    let is_live = stored.gone_at.is_none();
    is_same.then(|| Sameness {
        points: points(name, code, [id == Clue::Agrees, has_same_page, is_live]),
        is_certain: has_same_slot && name == Likeness::Equal && code != Clue::Conflicts && is_live,
        is_in_place,
        has_same_code: code == Clue::Agrees,
    })
}

/// An equal name outscores all other clues together, because it is what a rebuilt shop is surest to keep. A matching
/// code comes next.
fn points(name: Likeness, code: Clue, lesser_clues: [bool; 3]) -> i32 {
    let for_name = match name {
        Likeness::Equal => 16,
        Likeness::Extended => 3,
        Likeness::Reworded => 1,
        Likeness::OtherModel | Likeness::Unrelated => 0,
    };
    let for_code = match code {
        Clue::Agrees => 6,
        Clue::Unknown => 0,
        Clue::Conflicts => -3,
    };
    for_name + for_code + lesser_clues.into_iter().map(|holds| 2 * i32::from(holds)).sum::<i32>()
}

/// Whether the sighting repeats a product that this crawl has seen already, as at a second address or after a stop.
pub fn is_repeat(seen: &StoredProduct, sighting: &Sighting) -> bool {
    match sighting.product.platform_id {
        // Two pages that name one canonical address are one product, whatever they call it.
        None => seen.current_id() == &sighting.id,
        Some(_) => compare_ids(seen, sighting) == Clue::Agrees && has_kindred_name(&seen.product, &sighting.product),
    }
}

/// Whether the two could be variants of one product, by their names alone.
pub fn has_kindred_name(one: &Product, other: &Product) -> bool {
    names::compare(&one.comparable_name(), &other.comparable_name()) != Likeness::Unrelated
}

/// A variant's attributes count as a part of its name.
fn full_name(product: &Product) -> String {
    format!("{} {}", product.comparable_name(), product.comparable_attributes().join(" "))
}

/// A feed and a page may number one product differently, so only ids from the same kind of source can conflict.
fn compare_ids(stored: &StoredProduct, sighting: &Sighting) -> Clue {
    let is_same_source = stored.from_feed.contains(Fields::PLATFORM_ID) == sighting.is_from_feed;
    match (&stored.product.platform_id, &sighting.product.platform_id) {
        (Some(old), Some(new)) if old == new || stored.current_id() == &sighting.id => Clue::Agrees,
        (Some(_), Some(_)) if is_same_source => Clue::Conflicts,
        _ => Clue::Unknown,
    }
}

/// Compares SKU and GTIN. If one agrees and the other differs, the codes agree: the other is taken as corrected.
fn compare_codes(old: &Product, new: &Product) -> Clue {
    let compare = |old: Option<String>, new: Option<String>| match old.zip(new) {
        Some((old, new)) if old == new => Clue::Agrees,
        Some(_) => Clue::Conflicts,
        None => Clue::Unknown,
    };
    let sku_of = |product: &Product| product.stated_sku().map(|sku| sku.to_lowercase());
    let sku = match compare(sku_of(old), sku_of(new)) {
        // A SKU that is derived from the platform id changes with that id, so it is no separate evidence.
        Clue::Agrees if sku_echoes_id(old) && sku_echoes_id(new) => Clue::Unknown,
        Clue::Conflicts if sku_echoes_id(old) && sku_echoes_id(new) && old.platform_id != new.platform_id => {
            Clue::Unknown
        }
        clue => clue,
    };
    let clues = [sku, compare(padded_gtin(old), padded_gtin(new))];
    [Clue::Agrees, Clue::Conflicts].into_iter().find(|clue| clues.contains(clue)).unwrap_or(Clue::Unknown)
}

fn sku_echoes_id(product: &Product) -> bool {
    let (Some(sku), Some(id)) = (product.stated_sku(), &product.platform_id) else { return false };
    sku == id || sku.trim_start_matches(|character: char| !matches!(character, '1'..='9')) == id.as_str()
}

fn price_gap(old: &Terms, new: &Terms, time_between: Millis) -> PriceGap {
    if old.differs_only_in_unit(new) {
        return PriceGap::None;
    }
    let in_rials = old.price_in_rials().zip(new.price_in_rials());
    // A feed's unit is checked only after its rows are stored, so toman may stand for rials on either side.
    let is_tenfold = |old: Decimal, new: Decimal| {
        let ratio = old.max(new).checked_div(old.min(new));
        in_rials.is_some() && ratio.is_some_and(|ratio| (Decimal::from(8)..=Decimal::from(12)).contains(&ratio))
    };
    let inflation = Decimal::try_from(YEARLY_INFLATION.powf(time_between as f64 / (365 * DAY) as f64));
    let is_inflated = |old: Decimal, new: Decimal| {
        new > old && inflation.as_ref().is_ok_and(|inflation| new / NEAR_PRICE_FACTOR / inflation <= old)
    };
    match in_rials.or(old.price.zip(new.price)) {
        Some((old, new)) if old == new => PriceGap::None,
        Some((old, new)) if is_tenfold(old, new) || is_inflated(old, new) => PriceGap::Near,
        Some((old, new)) if !are_near(old, new) => PriceGap::Far,
        _ => PriceGap::Near,
    }
}

pub fn are_near(one: Decimal, other: Decimal) -> bool {
    one.max(other) / NEAR_PRICE_FACTOR <= one.min(other)
}

#[cfg(test)]
mod tests {
    use super::*;
    use model::PageKey;

    /// The platform's id, the page, the name, the SKU and the price.
    type Listing = (&'static str, i64, &'static str, &'static str, i64);

    fn is_same(before: Listing, after: Listing, days_between: i64) -> bool {
        let product = |(id, _, name, sku, price): Listing| Product {
            platform_id: Some(id.into()),
            name: name.into(),
            sku: Some(sku.into()).filter(|_| !sku.is_empty()),
            terms: Terms { price: Some(price.into()), ..Terms::default() },
            ..Product::default()
        };
        let (id, page) = (before.0.into(), PageKey(before.1));
        let stored = StoredProduct { id, page, product: product(before), ..StoredProduct::default() };
        let (id, page) = (after.0.into(), PageKey(after.1));
        sameness(
            &stored,
            &Sighting { id, page, product: product(after), is_alone: true, ..Sighting::default() },
            days_between * DAY,
        )
        .is_some()
    }

    #[test]
    fn a_product_is_followed_through_what_shops_do_to_it() {
        const NAME: &str = "Pars tea maker TK-100 steel";
        let (coded, plain, numbered) = (("7", 1, NAME, "TEA", 100), ("7", 1, NAME, "", 100), ("7", 1, NAME, "K7", 100));
        #[rustfmt::skip]
        let table = [
            ("two years of inflation", plain, ("7", 1, NAME, "", 450), true),
            ("a re-import", coded, ("907", 1, NAME, "TEA", 120), true),
            ("a re-import with new SKUs", coded, ("907", 1, NAME, "NEW", 120), true),
            ("a new platform", coded, ("907", 2, "Buy Pars tea maker TK100 steel", "TEA", 450), true),
            ("a new platform, without codes", plain, ("907", 2, NAME, "", 120), true),
            ("a new platform, whose SKUs follow its ids", numbered, ("907", 2, NAME, "K907", 120), true),
            ("a longer name and its new address", plain, ("7", 2, "Pars tea maker TK-100 steel 2 l", "", 120), true),
            ("a corrected model", coded, ("7", 1, "Pars tea maker TK-110 steel", "TEA", 120), true),
            ("a translated name", plain, ("7", 1, "چای ساز پارس", "", 100), true),

            ("other goods under its id", coded, ("7", 2, "Bosch fridge KG-56", "FRIDGE", 100), false),
            ("other goods on its page too", plain, ("7", 1, "Bosch fridge KG-56", "", 120), false),
            ("other goods, whose SKU follows the id", numbered, ("7", 1, "Bosch fridge KG-56", "K7", 120), false),
            ("other goods with a SKU that all have", coded, ("7", 1, "Bosch fridge KG-56", "TEA", 9000), false),
            ("other goods under its id and its SKU", coded, ("7", 2, "Bosch fridge KG-56", "TEA", 120), false),
            ("the next model in its place", plain, ("7", 1, "Pars tea maker TK-200 steel", "", 120), false),
            ("another brand under its id", plain, ("7", 2, "Bosch tea maker TK-100 steel", "", 120), false),
            ("its accessory under its id", plain, ("7", 1, "Filter for Pars tea maker TK-100 steel", "", 10), false),
            ("a namesake with another code", coded, ("907", 2, NAME, "OTHER", 100), false),
            ("a namesake at another price", plain, ("907", 2, NAME, "", 900), false),
        ];
        for (case, before, after, expected) in table {
            assert_eq!(is_same(before, after, 1), expected, "{case}");
        }
        let renamed_and_dearer = ("7", 1, "Pars tea maker TK-100 steel original", "", 300);
        assert_eq!([1, 450].map(|days| is_same(plain, renamed_and_dearer, days)), [false, true]);
    }
}
