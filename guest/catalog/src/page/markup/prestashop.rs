//! What PrestaShop's templates say of a product and of the one combination that the page shows.

use crate::html::{Has, Tree};
use crate::json::Json;
use crate::page::claim::{Claim, Offer};
use crate::row::Stock;

/// Corrects the claims of PrestaShop's schema.org markup by the record that the template embeds beside it.
pub fn correct(tree: &Tree, claims: &mut Vec<Claim>) {
    if claims.is_empty() {
        return;
    }
    let mut with_data = tree.root().descendants().filter(|node| node.has(Has::ID) && node.has(Has::DATA));
    let details = with_data.find(|node| node.id() == "product-details");
    let Some(source) = details.and_then(|node| node.attribute("data-product")) else { return };
    let record = Json::parse(&source);
    // Markup gives the product's id as its SKU and its part number when it has no reference.
    let id = record.get("id_product").text();
    for claim in claims.iter_mut().filter(|_| record.get("reference").text().is_none_or(str::is_empty)) {
        let codes = [&mut claim.sku, &mut claim.mpn, &mut claim.code].into_iter();
        for code in codes.chain(claim.offers.iter_mut().map(|offer| &mut offer.sku)) {
            code.take_if(|code| Some(code.as_str()) == id);
        }
    }
    // Markup and the buy button speak only of the combination that is shown, but the row stands for all of them.
    let count = |key: &str| record.get(key).text().and_then(|count| count.parse::<i64>().ok());
    let is_other_in_stock =
        count("quantity").is_some_and(|shown| shown <= 0) && count("quantity_all_versions") > Some(0);
    if is_other_in_stock && record.get("available_for_order").text() != Some("0") {
        let offers = vec![Offer { stock: Some(Stock::InStock), ..Offer::default() }];
        claims.insert(0, Claim { source: "prestashop-page", offers, ..Claim::default() });
    }
}
