//! Judges the page reader against a shop's feed, on a page that it has read with no help from that feed.

use model::{Agreement, Availability, ComparedField, PageAgreement, Product};

/// Adds one page to `counts`. `listed` are the feed's rows for the page, and `read` is what the reader found on it.
pub fn count_page(counts: &mut PageAgreement, listed: &[&Product], read: &[Product]) {
    let mut count = |field, verdict: Option<Agreement>| {
        verdict.into_iter().for_each(|verdict| *counts.entry(field).or_default() += verdict);
    };
    let Some(read) = read.first() else { return count(ComparedField::Product, Some(MISSED)) };
    let rows = rows_that_it_may_be(read, listed);
    if rows.is_empty() {
        // The page names another product's id, as after a redirect, so the feed does not say what is right there.
        return;
    }
    count(ComparedField::Product, Some(SAME));

    // A feed adds a variant's colour or size to its name. A page may not know those, so the name also agrees without
    // them.
    let name = read.comparable_name();
    let has_name =
        |row: &&Product| row.comparable_name() == name || row.is_variant() && row.comparable_name().starts_with(&name);
    count(ComparedField::Name, Some(if rows.iter().any(has_name) { SAME } else { DIFFERENT }));

    let rials = read.terms.price_in_rials();
    let has_price = |row: &&&Product| {
        row.terms.price.is_some() && row.terms.price == read.terms.price
            || rials.is_some() && row.terms.price_in_rials() == rials
    };
    match rows.iter().find(has_price) {
        Some(row) => {
            count(ComparedField::Price, Some(SAME));
            let is_same_value = rials.is_some() && row.terms.price_in_rials() == rials;
            let unit = if is_same_value { Some(SAME) } else { compare(read, &[row], |it| it.terms.currency.clone()) };
            count(ComparedField::Unit, unit);
        }
        None => count(ComparedField::Price, compare(read, &rows, |it| it.terms.price)),
    }

    // Feeds and pages draw different lines between stock, backorders and preorders, so only "sold out" is compared.
    let is_sold_out = |it: &Product| it.terms.availability.map(|stock| stock == Availability::OutOfStock);
    count(ComparedField::Availability, compare(read, &rows, is_sold_out));
    count(ComparedField::Sku, compare(read, &rows, |it| it.sku.clone()));
}

const SAME: Agreement = Agreement { same: 1, different: 0, missed: 0 };
const DIFFERENT: Agreement = Agreement { same: 0, different: 1, missed: 0 };
const MISSED: Agreement = Agreement { same: 0, different: 0, missed: 1 };

/// The row with the id that the page gives. If the page gives none, or that of the variants' parent, any row may be meant.
fn rows_that_it_may_be<'a>(read: &Product, listed: &[&'a Product]) -> Vec<&'a Product> {
    let may_be =
        |row: &&Product| read.platform_id.is_none() || [&row.platform_id, &row.parent_id].contains(&&read.platform_id);
    listed.iter().copied().filter(may_be).collect()
}

/// The verdict on one field. There is none if neither the reader nor the feed has a value.
fn compare<T: PartialEq>(
    read: &Product,
    rows: &[&Product],
    field: impl Fn(&Product) -> Option<T>,
) -> Option<Agreement> {
    let value = field(read);
    match (value.is_some(), rows.iter().any(|row| field(row) == value)) {
        (true, true) => Some(SAME),
        (true, false) => Some(DIFFERENT),
        (false, true) => None,
        (false, false) => Some(MISSED),
    }
}
