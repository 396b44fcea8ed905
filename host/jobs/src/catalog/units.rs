//! The correction of a shop's unit: when it begins, when it ends, and how far back it reaches.
//!
//! Many Iranian feeds give prices in toman and label them as rials. A correction holds only while the shop's pages bear
//! it out, because a shop may mend its feed or move to rials at any time, and its prices would then be stored ten times
//! too dear.

use serde::{Deserialize, Serialize};

use super::products::{are_near, is_same_terms};
use model::clock::Millis;
use model::{Fields, Masked, Period, ProductFlag, StoredProduct, Terms, safe_to_store};

safe_to_store! {
    /// Prices that are labelled with the currency `listed` are really in `shown`, as the shop's pages prove.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub struct WrongUnit {
        pub listed: Masked,
        pub shown: Masked,
    }
}

impl WrongUnit {
    /// Combines this mismatch with the `earlier` correction, which the rows had when it was seen. None if they cancel
    /// out.
    pub fn after(&self, earlier: Option<&Self>) -> Option<Self> {
        let listed =
            earlier.filter(|earlier| earlier.shown == self.listed).map_or(&self.listed, |earlier| &earlier.listed);
        (*listed != self.shown).then(|| Self { listed: listed.clone(), shown: self.shown.clone() })
    }
}

/// Gives stored prices another unit, and leaves their numbers alone.
pub struct Relabelling {
    /// The unit that a feed's rows wrongly have. None for all rows, whatever their source and their unit.
    pub wrong: Option<Masked>,
    pub right: Masked,
    /// Prices last seen before this time have been checked against the shop's pages, and are not relabelled.
    pub checked_before: Millis,
}

impl Relabelling {
    pub fn applies_to(&self, row: &StoredProduct) -> bool {
        let unit = row.product.terms.currency.as_ref();
        match &self.wrong {
            Some(wrong) => {
                // A row that a page has shown since the feed did is skipped, because the page confirmed or replaced its
                // price.
                let is_unchecked = row.feed_seen_at == Some(row.last_seen) && row.last_seen >= self.checked_before;
                unit == Some(wrong) && row.from_feed.contains(Fields::TERMS) && is_unchecked
            }
            None => unit != Some(&self.right) || row.product.has_flag(ProductFlag::UnitUnverified),
        }
    }

    /// Relabels a row and its `history`, which holds the row's past periods, the oldest first.
    pub fn apply(&self, row: &mut StoredProduct, history: &mut Vec<Period>) {
        let wrong = row.product.terms.currency.replace(self.right.clone());
        row.product.flags.retain(|flag| *flag != ProductFlag::UnitUnverified);

        // Periods are relabelled newest first. The loop stops before one that was already checked, has another
        // currency, or is near the next price without any change.
        let (mut later_price, mut first_relabelled) = (row.product.terms.price_in_rials(), history.len());
        for period in history.iter_mut().rev().take_while(|period| period.last_seen >= self.checked_before) {
            let terms = &mut period.terms;
            let is_in_line = terms.price_in_rials().zip(later_price).is_some_and(|(own, later)| are_near(own, later));
            if is_in_line || terms.currency.is_some() && terms.currency != wrong {
                break;
            }
            terms.currency = Some(self.right.clone());
            (later_price, first_relabelled) = (terms.price_in_rials().or(later_price), first_relabelled - 1);
        }

        // If the shop changed only its unit, the wrong label made that look like a new price, so the two periods are
        // merged.
        let Some(last_right) = first_relabelled.checked_sub(1) else { return };
        let next_terms: &Terms = history.get(first_relabelled).map_or(&row.product.terms, |period| &period.terms);
        if history[last_right].terms.price != next_terms.price
            && is_same_terms(&history[last_right].terms, next_terms, false)
        {
            let began = history.remove(last_right).first_seen;
            *history.get_mut(last_right).map_or(&mut row.terms_since, |period| &mut period.first_seen) = began;
        }
    }
}

#[cfg(test)]
mod tests {
    use model::Product;

    use super::*;

    /// Relabels a history, whose last terms is the current one. Gives each period's start and its price in rials.
    fn relabelled(prices: &[(i64, &'static str)], right: &'static str, checked_before: Millis) -> Vec<(Millis, i64)> {
        let period = |(time, (price, unit)): (Millis, &(i64, &'static str))| {
            let terms = Terms { price: Some((*price).into()), currency: Some((*unit).into()), ..Terms::default() };
            Period { terms, first_seen: time, last_seen: time }
        };
        let mut history: Vec<_> = (0..).zip(prices).map(period).collect();
        let current = history.pop().unwrap();
        let product = Product { terms: current.terms, ..Product::default() };
        let mut row = StoredProduct { product, terms_since: current.first_seen, ..StoredProduct::default() };
        Relabelling { wrong: None, right: right.into(), checked_before }.apply(&mut row, &mut history);
        history.push(row.current_period());
        history.iter().map(|it| (it.first_seen, it.terms.price_in_rials().unwrap().try_into().unwrap())).collect()
    }

    #[test]
    fn a_wrong_unit_reaches_back_to_where_it_began() {
        assert_eq!(relabelled(&[(100, "IRR"), (150, "IRR")], "IRT", 0), [(0, 1000), (1, 1500)]);
        assert_eq!(
            relabelled(&[(1000, "IRR"), (120, "IRR"), (150, "IRR")], "IRT", 0),
            [(0, 1000), (1, 1200), (2, 1500)]
        );
        assert_eq!(relabelled(&[(100, "IRT"), (1000, "IRT"), (1200, "IRT")], "IRR", 0), [(0, 1000), (2, 1200)]);
        assert_eq!(relabelled(&[(100, "IRT"), (1000, "IRT")], "IRR", 1), [(0, 1000)]);
        assert_eq!(relabelled(&[(100, "IRT"), (3000, "IRT")], "IRR", 1), [(0, 1000), (1, 3000)]);
    }

    #[test]
    fn a_feeds_fault_spares_a_price_that_a_page_has_confirmed() {
        let relabelling = Relabelling { wrong: Some("IRR".into()), right: "IRT".into(), checked_before: 5 };
        let applies = |(feed_seen_at, last_seen)| {
            let product =
                Product { terms: Terms { currency: Some("IRR".into()), ..Terms::default() }, ..Product::default() };
            let (from_feed, feed_seen_at) = (Fields::all(), Some(feed_seen_at));
            relabelling.applies_to(&StoredProduct {
                product,
                from_feed,
                feed_seen_at,
                last_seen,
                ..StoredProduct::default()
            })
        };
        assert_eq!([(6, 6), (4, 4), (4, 6), (6, 7)].map(applies), [true, false, false, false]);
    }

    #[test]
    fn a_correction_ends_when_it_is_itself_the_fault() {
        let wrong =
            |listed: &'static str, shown: &'static str| WrongUnit { listed: listed.into(), shown: shown.into() };
        assert_eq!(wrong("IRR", "IRT").after(None), Some(wrong("IRR", "IRT")));
        assert_eq!(wrong("IRT", "IRR").after(Some(&wrong("IRR", "IRT"))), None);
        assert_eq!(wrong("IRT", "IRHT").after(Some(&wrong("IRR", "IRT"))), Some(wrong("IRR", "IRHT")));
    }
}
