//! Folds the offers that look the same to the model into one listing, so that 2,000 shops' copies of a title cost one.

use foldhash::HashSet;

use crate::catalog::{Catalog, Offer, OfferIndex};

/// The offers of each listing. The first of them, which has the middle price, speaks for all.
///
/// An offer that is `set_apart` is a listing of its own.
pub fn of(catalog: &Catalog, set_apart: &HashSet<OfferIndex>) -> Vec<Box<[OfferIndex]>> {
    let key = |index: &OfferIndex| {
        let offer = catalog.offer(*index);
        (offer.title, offer.gtin, price_band(offer), set_apart.get(index).copied())
    };
    let price = |index: &OfferIndex| catalog.offer(*index).price.map(|(amount, _)| amount.to_bits());
    let mut offers: Vec<_> = (0..catalog.offers.len() as OfferIndex).collect();
    offers.sort_by_cached_key(|index| (key(index), price(index)));
    let listing = |offers: &mut [OfferIndex]| {
        offers.swap(0, offers.len() / 2);
        Box::from(&*offers)
    };
    offers.chunk_by_mut(|one, other| key(one) == key(other)).map(listing).collect()
}

/// The offer's currency and price band. Prices in one band differ by less than a factor of 1.5.
fn price_band(offer: &Offer) -> Option<(u32, i32)> {
    offer.price.map(|(amount, currency)| (currency, amount.log(1.5).floor() as i32))
}
