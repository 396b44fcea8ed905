//! One row for a product and all its variants.

use rust_decimal::Decimal;

use model::{Availability, Hex, Masked, StoredProduct, own_words};

pub struct Whole {
    /// Has the terms of the cheapest variant that can be had.
    pub row: StoredProduct,
    /// Zero for a product that has none.
    pub variants: usize,
    pub highest_price: Option<Decimal>,
}

/// `rows` are of one page, as a product's variants are.
pub fn of_page(mut rows: Vec<StoredProduct>) -> Vec<Whole> {
    rows.sort_by_cached_key(product_id);
    rows.chunk_by(|one, other| product_id(one) == product_id(other)).filter_map(join).collect()
}

fn product_id(row: &StoredProduct) -> Masked {
    match &row.product.parent_id {
        Some(parent) if row.product.platform_id.is_some() => parent.clone(),
        // Variants without ids of their own have their page's, and a suffix.
        _ if row.product.is_variant() => own_words!("page-{}", Hex { number: row.page.0, digits: 16 }),
        _ => row.id.clone(),
    }
}

fn join(all: &[StoredProduct]) -> Option<Whole> {
    let has_live = all.iter().any(|row| row.gone_at.is_none());
    let rows = || all.iter().filter(move |row| row.gone_at.is_none() || !has_live);
    let rank = |row: &&StoredProduct| {
        let terms = &row.product.terms;
        (terms.availability == Some(Availability::OutOfStock), terms.price.is_none(), terms.price)
    };
    let best = rows().min_by_key(rank)?;
    let mut row = StoredProduct {
        id: product_id(best),
        first_seen: all.iter().map(|row| row.first_seen).min()?,
        last_seen: all.iter().map(|row| row.last_seen).max()?,
        ..best.clone()
    };
    // A code that differs from variant to variant is not the product's.
    let product = &mut row.product;
    product.sku.take_if(|sku| rows().any(|row| row.product.sku.as_ref() != Some(sku)));
    product.gtin.take_if(|gtin| rows().any(|row| row.product.gtin.as_ref() != Some(gtin)));
    let highest_price = rows().filter_map(|row| row.product.terms.price).max();
    Some(Whole { row, variants: rows().filter(|row| row.product.is_variant()).count(), highest_price })
}
