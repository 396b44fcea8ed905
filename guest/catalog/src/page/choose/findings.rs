//! Decides a page's questions in order, since the later ones depend on the price and the SKU.

use super::evidence::Evidence;
use super::{kind, price, sku, stock};
use crate::scorer::Scorer;

/// The answer to each question.
pub struct Findings<'e> {
    pub(super) price: price::Finding<'e>,
    pub(super) stock: stock::Finding,
    pub(super) sku: sku::Finding,
    pub(super) kind: kind::Finding,
}

impl<'e> Findings<'e> {
    /// `is_product` is true if the operator's settings show that the page has a product, so that its kind is not asked.
    pub fn decide(evidence: &'e Evidence, scorer: &Scorer, is_product: bool) -> Self {
        let price = price::decide(evidence, scorer);
        let stock = stock::decide(evidence, &price.price, scorer);
        let sku = sku::decide(evidence, scorer);
        let kind = if is_product { kind::BY_OPERATOR } else { kind::decide(evidence, &price.price, &sku, scorer) };
        Self { price, stock, sku, kind }
    }
}
