//! Reduces an extractor's products to what the catalog promises to keep (C4, C7, C9).

use kit::contacts::{Kind, mask, mask_and_cut};
use percent_encoding::percent_decode_str;

use crate::fields::{MAX_WORDS, address, each, extra, prose, word};
use crate::specs;
use crate::wit::catalog_types::Product;

/// Room for any name, and none for a description.
const NAME_CHARS: usize = 300;
const LABEL_CHARS: usize = 120;
const MAX_LABELS: usize = 30;
const MAX_CATEGORY_DEPTH: usize = 10;
/// What an exact decimal of 96 bits holds.
const AMOUNT_DIGITS: usize = 28;
/// In digits, without an area code.
const SHORTEST_PHONE: usize = 7;

pub fn mask_product(product: Product) -> Product {
    let label = |text: String| prose(&text, LABEL_CHARS);
    let name = |text: String| mask_and_cut(&text, Kind::ProductName, NAME_CHARS);
    let is_currency =
        |code: &String| (3..=4).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_uppercase());
    let url = product.url.filter(|url| url.starts_with("http://") || url.starts_with("https://"));
    let masked_url = url.as_deref().map(address);
    let hidden = url.as_deref().zip(masked_url.as_deref()).map(|(url, masked)| hidden_numbers(url, masked));
    let is_not_hidden = |code: &String| !hidden.iter().flatten().any(|number| shares_digits(code, number));
    Product {
        id: product.id.and_then(identifier).filter(is_not_hidden),
        parent_id: product.parent_id.and_then(identifier).filter(is_not_hidden),
        sku: product.sku.and_then(identifier).filter(is_not_hidden),
        name: name(product.name),
        normal_name: product.normal_name.map(name),
        price: product.price.filter(|amount| is_amount(amount)),
        regular_price: product.regular_price.filter(|amount| is_amount(amount)),
        currency: product.currency.filter(is_currency),
        availability: product.availability,
        categories: each(product.categories, MAX_LABELS, label),
        category_path: each(product.category_path, MAX_CATEGORY_DEPTH, label),
        brand: product.brand.map(label),
        gtin: product.gtin.filter(|gtin| kit::gtin::is_valid(gtin)).filter(is_not_hidden),
        mpn: product.mpn.and_then(identifier).filter(is_not_hidden),
        specs: specs::fit_to_keep(product.specs),
        attributes: each(product.attributes, MAX_LABELS, |(name, value)| (label(name), label(value))),
        url: masked_url,
        source: word(&product.source),
        confidence: product.confidence.filter(|share| (0.0..=1.0).contains(share)),
        flags: product.flags.into_iter().take(MAX_WORDS).collect(),
        extra: extra(product.extra),
    }
}

/// The digits of each part of an address that its masking took out. An extractor may have taken a code from there.
fn hidden_numbers(url: &str, masked_url: &str) -> Vec<String> {
    if url == masked_url {
        return Vec::new();
    }
    let numbers = |url: &str| -> Vec<String> {
        let decoded = percent_decode_str(url).decode_utf8_lossy();
        decoded.split(|c: char| c.is_alphabetic() || "/?&=#".contains(c)).map(digits).collect()
    };
    let kept = numbers(masked_url);
    numbers(url).into_iter().filter(|number| !kept.contains(number)).collect()
}

fn shares_digits(code: &str, number: &str) -> bool {
    let code = digits(code);
    code.len().min(number.len()) >= SHORTEST_PHONE && (number.contains(&code) || code.contains(number))
}

fn digits(text: &str) -> String {
    text.chars().filter_map(kit::text::digit).collect()
}

/// Half an identifier would match the wrong product, so one that holds a contact goes whole.
fn identifier(text: String) -> Option<String> {
    let is_fit = (1..=LABEL_CHARS).contains(&text.chars().count()) && !text.contains(char::is_control);
    (is_fit && mask(&text, Kind::Identifier) == text).then_some(text)
}

/// A leading zero is no amount's, but may be a phone's.
fn is_amount(text: &str) -> bool {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    is_digits(whole) && is_digits(fraction) && text.len() <= AMOUNT_DIGITS && (whole == "0" || !whole.starts_with('0'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_that_is_not_of_its_form_is_dropped() {
        assert!(["0", "12.50", "9120000000"].into_iter().all(is_amount));
        assert!(!["", "1,000", "-5", "1.", "09120000000", "1e9"].into_iter().any(is_amount));
        assert_eq!(identifier("4006381333931".into()).as_deref(), Some("4006381333931"));
        assert_eq!(identifier("seller@shop.example".into()), None);
    }
}
