//! Compares a reading with its label.

use mehman_catalog::wit::catalog_types::Product;

use super::labels::{Answers, Page};

pub const FIELDS: [&str; 6] = ["found", "left alone", "name", "price", "availability", "sku"];

pub struct Verdict {
    pub field: &'static str,
    pub is_right: bool,
    pub answer: Option<String>,
    pub expected: Vec<String>,
}

pub fn same_name(one: &str, other: &str) -> bool {
    let letters = |name: &str| mehman_catalog::normal_name(name).replace(' ', "");
    letters(one) == letters(other)
}

/// One for each field that the label has.
pub fn of(page: &Page, product: Option<&Product>) -> Vec<Verdict> {
    let (label, name) = (&page.label, product.map(|product| product.name.clone()));
    let is_product = label.is_product == Some(true);
    let field = if is_product { "found" } else { "left alone" };
    let kind = Verdict { field, is_right: product.is_some() == is_product, answer: name.clone(), expected: Vec::new() };
    let judge = |field, expected: &Answers, answer: Option<String>| {
        let expected = expected.clone().filter(|_| is_product)?;
        let is_same = |one: &String, other: &String| one == other || field == "name" && same_name(one, other);
        let is_right =
            answer.as_ref().map_or(expected.is_empty(), |answer| expected.iter().any(|it| is_same(it, answer)));
        Some(Verdict { field, is_right, answer, expected })
    };
    let with_unit = |product: &Product| {
        let is_unit_right = label.currency.is_none() || label.currency == product.currency;
        let price = product.price.clone()?;
        Some(if is_unit_right {
            price
        } else {
            format!("{price} {}", product.currency.as_deref().unwrap_or("of no unit"))
        })
    };
    let fields = [
        judge("name", &label.name, name),
        judge("price", &label.price, product.and_then(with_unit)),
        judge(
            "availability",
            &label.availability,
            product.and_then(|product| Some(product.availability?.word().into())),
        ),
        judge("sku", &label.sku, product.and_then(|product| product.sku.clone())),
    ];
    std::iter::once(kind).chain(fields.into_iter().flatten()).collect()
}

pub fn misses(page: &Page, product: Option<&Product>) -> Vec<String> {
    let wrong = of(page, product).into_iter().filter(|verdict| !verdict.is_right);
    let line =
        |it: Verdict| format!("{}: {} {:?}, expected {:?}: {}", page.set, it.field, it.answer, it.expected, page.file);
    wrong.map(line).collect()
}
