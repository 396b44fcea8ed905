//! Merges a new sighting into a stored product.
//!
//! A feed and a page show different parts of a product, and word them differently. So a source can clear only the
//! fields that it supplied itself, and a value that means the same in other words is no change.

use rust_decimal::Decimal;

use model::{Availability, Fields, Product, ProductFlag, StoredProduct, Terms};

pub struct Merged {
    pub product: Product,
    pub from_feed: Fields,
    /// Whether price or stock has really changed.
    pub has_new_terms: bool,
}

/// Where a sighting comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Witness {
    Feed,
    /// A page, of a product that a feed has listed lately. What the feed said outranks what the page says.
    PageBesideFeed,
    Page,
}

pub fn merge(old: &Product, old_from_feed: Fields, new: &Product, witness: Witness) -> Merged {
    let (is_from_feed, is_outranked) = (witness == Witness::Feed, witness == Witness::PageBesideFeed);
    let other_source = if is_from_feed { !old_from_feed } else { old_from_feed };
    let has_new_terms = !is_same_terms(&old.terms, &new.terms, other_source.contains(Fields::TERMS));
    let (old_name, new_name) = (old.comparable_name(), new.comparable_name());
    // A page often adds words to the feed's name or omits the variant's, so a name that contains the other is the same.
    let is_same_name =
        old_name == new_name || is_outranked && (new_name.contains(&old_name) || old_name.contains(&new_name));
    // A feed states ids, categories, attributes and specs outright, so they outrank a page's, which are often inferred.
    let outranks = |has_old: bool, has_new: bool| has_old && (!has_new || is_outranked);
    let keeps_old = [
        (Fields::PLATFORM_ID, outranks(old.platform_id.is_some(), new.platform_id.is_some())),
        (Fields::PARENT_ID, outranks(old.parent_id.is_some(), new.parent_id.is_some())),
        (Fields::CATEGORIES, outranks(!old.categories.is_empty(), !new.categories.is_empty())),
        (Fields::ATTRIBUTES, outranks(!old.attributes.is_empty(), !new.attributes.is_empty())),
        (Fields::SKU, old.sku.is_some() && new.stated_sku().is_none()),
        (Fields::BRAND, old.brand.is_some() && new.brand.is_none()),
        (Fields::GTIN, old.gtin.is_some() && new.gtin.is_none()),
        (Fields::MPN, old.mpn.is_some() && new.mpn.is_none()),
        (Fields::CATEGORY_PATH, outranks(!old.category_path.is_empty(), !new.category_path.is_empty())),
        (Fields::SPECS, outranks(!old.specs.is_empty(), !new.specs.is_empty())),
        (Fields::URL, old.url.is_some() && new.url.is_none()),
        (Fields::NAME, is_same_name),
        (Fields::TERMS, !has_new_terms),
    ];
    let kept = other_source & keeps_old.into_iter().filter_map(|(field, keeps)| keeps.then_some(field)).collect();
    let from = |field| if kept.contains(field) { old } else { new };

    let mut flags = new.flags.clone();
    if kept.contains(Fields::SKU) {
        flags.retain(|flag| *flag != ProductFlag::SkuInferred);
        flags.extend(old.flags.iter().filter(|flag| **flag == ProductFlag::SkuInferred).cloned());
    }
    let product = Product {
        platform_id: from(Fields::PLATFORM_ID).platform_id.clone(),
        parent_id: from(Fields::PARENT_ID).parent_id.clone(),
        sku: from(Fields::SKU).sku.clone(),
        name: from(Fields::NAME).name.clone(),
        normal_name: from(Fields::NAME).normal_name.clone(),
        terms: from(Fields::TERMS).terms.clone(),
        categories: from(Fields::CATEGORIES).categories.clone(),
        brand: from(Fields::BRAND).brand.clone(),
        gtin: from(Fields::GTIN).gtin.clone(),
        mpn: from(Fields::MPN).mpn.clone(),
        category_path: from(Fields::CATEGORY_PATH).category_path.clone(),
        specs: from(Fields::SPECS).specs.clone(),
        attributes: from(Fields::ATTRIBUTES).attributes.clone(),
        url: from(Fields::URL).url.clone(),
        source: new.source.clone(),
        confidence: new.confidence,
        flags,
        extra: new.extra.clone(),
    };
    let from_feed = if is_from_feed { !kept } else { kept | old_from_feed & Fields::ROW };
    Merged { product, from_feed, has_new_terms }
}

/// Adds to a feed's product the fields that only its page shows. Later feed sightings leave those fields alone, and
/// later readings of the page correct or clear them.
pub fn add_from_page(stored: &mut StoredProduct, shown: &Product) {
    fn add<T: Clone + Default + PartialEq>(from_feed: &mut Fields, field: Fields, own: &mut T, shown: &T) {
        if *own == T::default() && *shown != T::default() || !from_feed.contains(field) {
            (*own, *from_feed) = (shown.clone(), from_feed.difference(field));
        }
    }
    let (from_feed, product) = (&mut stored.from_feed, &mut stored.product);
    add(from_feed, Fields::GTIN, &mut product.gtin, &shown.gtin);
    add(from_feed, Fields::MPN, &mut product.mpn, &shown.mpn);
    add(from_feed, Fields::BRAND, &mut product.brand, &shown.brand);
    add(from_feed, Fields::CATEGORY_PATH, &mut product.category_path, &shown.category_path);
    add(from_feed, Fields::SPECS, &mut product.specs, &shown.specs);
}

/// Whether price and stock are the same. Between a feed and a page, `new` may omit anything but the price.
pub fn is_same_terms(old: &Terms, new: &Terms, is_other_source: bool) -> bool {
    fn agree<T: PartialEq>(old: Option<T>, new: Option<T>, is_lenient: bool) -> bool {
        old == new || is_lenient && new.is_none()
    }
    let are_in_rials = old.price_in_rials().is_some() && new.price_in_rials().is_some();
    let amount = |terms: &Terms, amount: Option<Decimal>| if are_in_rials { terms.in_rials(amount?) } else { amount };
    let price = |terms: &Terms| amount(terms, terms.price);
    let price_before_discount =
        |terms: &Terms| amount(terms, terms.regular_price.filter(|_| terms.regular_price != terms.price));
    // Page markup often says "in stock" for backorders and preorders too, so across sources they count as equal.
    let stock = |terms: &Terms| match terms.availability {
        Some(Availability::Backorder | Availability::Preorder) if is_other_source => Some(Availability::InStock),
        availability => availability,
    };
    price(old) == price(new)
        && (are_in_rials || agree(old.currency.as_ref(), new.currency.as_ref(), is_other_source))
        && agree(price_before_discount(old), price_before_discount(new), is_other_source)
        && agree(stock(old), stock(new), is_other_source)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(price: i64, regular_price: Option<i64>, currency: &'static str, availability: &'static str) -> Terms {
        Terms {
            price: Some(price.into()),
            regular_price: regular_price.map(Decimal::from),
            currency: Some(currency.into()).filter(|_| !currency.is_empty()),
            availability: availability.parse().ok(),
        }
    }

    #[test]
    fn only_a_real_change_is_a_new_offer() {
        let old = terms(100, Some(120), "IRT", "backorder");
        for (new, is_same_for_one_source, is_same_across_sources) in [
            (terms(1000, Some(1200), "IRR", "backorder"), true, true),
            (terms(100, None, "IRT", "backorder"), false, true),
            (terms(100, Some(120), "", ""), false, true),
            (terms(100, Some(120), "IRT", "in_stock"), false, true),
            (terms(100, Some(120), "IRT", "out_of_stock"), false, false),
            (terms(100, Some(120), "IRR", "backorder"), false, false),
            (terms(110, Some(120), "IRT", "backorder"), false, false),
        ] {
            let found = [false, true].map(|is_other_source| is_same_terms(&old, &new, is_other_source));
            assert_eq!(found, [is_same_for_one_source, is_same_across_sources], "{new:?}");
        }
        assert!(is_same_terms(&terms(100, Some(100), "IRT", ""), &terms(100, None, "IRT", ""), false));
    }

    #[test]
    fn a_page_corrects_a_name_once_the_feed_has_long_been_silent() {
        let [old, new] = ["Kettle", "Kettle Pro"].map(|name| Product { name: name.into(), ..Product::default() });
        let name_by = |witness| merge(&old, Fields::all(), &new, witness).product.name.into_inner();
        assert_eq!([Witness::PageBesideFeed, Witness::Page].map(name_by), ["Kettle", "Kettle Pro"]);
    }

    #[test]
    fn a_source_takes_back_only_what_it_gave() {
        let named = |name: &'static str| Product {
            name: name.into(),
            normal_name: Some("kettle - steel".into()),
            ..Product::default()
        };
        let by_feed = Product { brand: Some("Pars".into()), ..named("Kettle – steel") };
        let by_page = Product { gtin: Some("2001234567893".into()), ..named("Kettle - steel") };
        let both = Product { gtin: by_page.gtin.clone(), ..by_feed.clone() };

        let after_page = merge(&by_feed, Fields::all(), &by_page, Witness::PageBesideFeed);
        assert_eq!(after_page.product, both);
        let after_feed = merge(&both, after_page.from_feed, &named("Kettle – steel"), Witness::Feed);
        assert_eq!(after_feed.product, Product { brand: None, ..both });
        assert_eq!(
            merge(&after_feed.product, after_feed.from_feed, &named("Kettle - steel"), Witness::Page).product.gtin,
            None
        );
    }
}
