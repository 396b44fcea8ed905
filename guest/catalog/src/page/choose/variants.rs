//! One row for each variant that a page describes.

use url::Url;

use super::priced::{Price, in_shown_unit};
use crate::money;
use crate::page::claim::{Claim, Offer};
use crate::page::markup::{Claims, MAX_VARIANTS};
use crate::wit::catalog_types::{Product, ProductFlag};

/// Several offers may also be several sellers of one thing; variants have ids, properties or names of their own.
fn has_variants(claim: &Claim) -> bool {
    let [first, second, ..] = &claim.offers[..] else { return claim.offers.iter().any(|offer| offer.id.is_some()) };
    first.id.is_some()
        || first.attributes != second.attributes
        || first.sku != second.sku && (first.name != second.name || claim.sku.is_none())
}

/// The variants with the shown one first, or `whole` alone.
pub fn rows(whole: Product, claims: &Claims, price: &Price, url: &Url) -> Vec<Product> {
    let by_platform = claims.all.first().filter(|claim| claim.offers.iter().any(|offer| offer.id.is_some()));
    let Some(claim) = by_platform.or(price.offer.map(|(claim, _)| claim)).filter(|it| has_variants(it)) else {
        return vec![whole];
    };
    let is_priced_here = price.offer.is_some_and(|(chosen, _)| std::ptr::eq(chosen, claim));
    let shares_sku = claim.offers.iter().all(|offer| offer.sku.is_none());
    let mut flags = whole.flags.clone();
    flags.retain(|flag| *flag != ProductFlag::PriceRange && *flag != ProductFlag::SkuInferred);
    flags.extend((claim.offers.len() > MAX_VARIANTS).then_some(ProductFlag::VariantsUnread));
    let row = |offer: &Offer| {
        let converted = |amount| if is_priced_here { in_shown_unit(amount, price) } else { Some(amount) };
        let label = offer.name.clone().filter(|name| offer.attributes.is_empty() && *name != whole.name);
        Product {
            id: offer.id.clone(),
            parent_id: whole.id.clone().or_else(|| claim.code.clone()).or_else(|| claim.sku.clone()),
            sku: offer.sku.clone().or_else(|| whole.sku.clone().filter(|_| shares_sku)),
            price: offer.price.filter(|amount| !amount.is_zero()).and_then(converted).map(money::plain),
            regular_price: offer
                .regular
                .filter(|&regular| Some(regular) >= offer.price)
                .and_then(converted)
                .map(money::plain),
            currency: offer.currency.filter(|_| !is_priced_here).map(String::from).or_else(|| whole.currency.clone()),
            availability: offer.stock.or(whole.availability),
            gtin: offer.gtin.clone(),
            attributes: label.map_or_else(|| offer.attributes.clone(), |label| vec![("variant".into(), label)]),
            source: claim.source.into(),
            flags: flags.clone(),
            ..whole.clone()
        }
    };
    let is_asked = |offer: &Offer| {
        url.query_pairs().any(|(_, value)| [&offer.id, &offer.sku].iter().any(|it| it.as_deref() == Some(&value)))
    };
    let is_chosen = |offer: &Offer| price.offer.is_some_and(|(_, chosen)| chosen.price == offer.price);
    let mut offers: Vec<_> = claim.offers.iter().collect();
    offers.sort_by_cached_key(|offer| {
        (!is_asked(offer), !is_chosen(offer), offer.stock == Some(crate::row::Stock::OutOfStock))
    });
    offers.into_iter().take(MAX_VARIANTS).map(row).collect()
}
