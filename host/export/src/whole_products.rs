//! One row for a product and all its variants.

use rust_decimal::Decimal;

use model::{Availability, Hex, Masked, StoredProduct, own_words};

pub struct Whole {
    /// The product's row, with the terms of its cheapest variant that is not sold out, if there is one.
    pub row: StoredProduct,
    /// The number of variants, which is zero for a product without any.
    pub variants: usize,
    pub highest_price: Option<Decimal>,
}

/// Joins variants into whole products. `rows` are those of one page, since a product's variants share a page.
pub fn of_page(mut rows: Vec<StoredProduct>) -> Vec<Whole> {
    rows.sort_by_cached_key(product_id);
    rows.chunk_by(|one, other| product_id(one) == product_id(other)).filter_map(join).collect()
}

fn product_id(row: &StoredProduct) -> Masked {
    match &row.product.parent_id {
        Some(parent) if row.product.platform_id.is_some() => parent.clone(),
        // A variant without a platform id has its page's id plus a suffix, so the page's id names the product.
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
