//! What every source does to make a row.

use kit::text::{collapse, digit, head, is_invisible};

use crate::html::unescape;
use crate::money::unit;
pub use crate::wit::catalog_types::Availability as Stock;
use crate::wit::catalog_types::{Product, ProductFlag};
use crate::words::with_plain_letters;

const MAX_NAME_CHARS: usize = 500;

impl Stock {
    /// The word that exports and labels have for it.
    pub fn word(self) -> &'static str {
        self.into()
    }

    /// Reads the values of schema.org, Open Graph and their misspellings.
    pub fn from_markup(value: &str) -> Option<Stock> {
        let last = value.trim_end_matches('/').rsplit(['/', ':']).next()?;
        let word: String = last.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase()).collect();
        Some(match word.as_str() {
            "instock" | "available" | "limitedavailability" | "onlineonly" | "instoreonly" | "true" | "yes" => {
                Stock::InStock
            }
            "outofstock" | "oos" | "soldout" | "discontinued" | "unavailable" | "notavailable" | "false" => {
                Stock::OutOfStock
            }
            "backorder" | "onbackorder" | "availablefororder" | "madetoorder" => Stock::Backorder,
            "preorder" | "presale" => Stock::Preorder,
            _ => return None,
        })
    }
}

/// A row with nothing known but its name.
pub fn named(name: &str, source: &str) -> Product {
    Product { name: name.into(), normal_name: Some(normal_name(name)), source: source.into(), ..Product::default() }
}

/// A short text from data, free of entities, which are often escaped twice. None if it is blank.
pub fn clean(text: &str) -> Option<String> {
    let text =
        collapse(&with_plain_letters(&unescape(unescape(&text[..text.floor_char_boundary(10 * MAX_NAME_CHARS)]))));
    Some(head(&text, MAX_NAME_CHARS).to_owned()).filter(|text| !text.is_empty())
}

/// One spelling for matching: Persian yeh and kaf, ASCII digits, lower case, a space for a half-space,
/// no vowel marks, and none of WordPress's typographic rewrites.
pub fn normal_name(name: &str) -> String {
    collapse(&with_plain_letters(name).chars().filter_map(normal_letter).collect::<String>())
}

/// A character as `normal_name` writes it. None for one that is left out.
pub fn normal_letter(character: char) -> Option<char> {
    match character {
        '\u{200c}' => Some(' '),
        'ـ' | '\u{64b}'..='\u{652}' | '\u{654}' => None,
        'ة' | 'ۀ' => Some('ه'),
        'أ' | 'إ' => Some('ا'),
        '×' => Some('x'),
        '–' | '—' => Some('-'),
        '″' | '“' | '”' | '«' | '»' => Some('"'),
        '′' | '‘' | '’' => Some('\''),
        _ if is_invisible(character) => None,
        _ => Some(crate::words::fold(character)),
    }
}

/// The ISBN-13 of an ISBN-10. One in eleven of all ten-digit numbers passes for one, so it must be labelled as an ISBN.
pub fn isbn_10(text: &str) -> Option<String> {
    let sign = |sign: char| digit(sign).or(matches!(sign, 'x' | 'X').then_some('X'));
    kit::gtin::of_isbn_10(&text.chars().filter(|c| !matches!(c, ' ' | '-')).map(sign).collect::<Option<String>>()?)
}

/// The digits of a GTIN whose check digit is right.
pub fn gtin(text: &str) -> Option<String> {
    let digits: String = text.chars().filter(|c| !matches!(c, ' ' | '-')).map(digit).collect::<Option<_>>()?;
    kit::gtin::is_valid(&digits).then_some(digits)
}

/// Gives a row whose SKU is a barcode that barcode as its GTIN.
pub fn take_gtin_from_sku(product: &mut Product) {
    let is_stated = !product.flags.contains(&ProductFlag::SkuInferred);
    let barcode =
        || product.sku.as_deref().and_then(gtin).filter(|digits| is_stated && kit::gtin::is_global_ean13(digits));
    product.gtin = product.gtin.clone().or_else(barcode);
}

/// The code of a currency in the shop's settings, where it may be in words.
pub fn currency_code(setting: &Option<String>) -> Option<&'static str> {
    setting.as_deref().and_then(unit::code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_meet() {
        assert_eq!(normal_name("كيك  خانگي\u{200c}پز ٤۵ XL"), "کیک خانگی پز 45 xl");
        assert_eq!(normal_name("Panel 24″ – 800×600"), normal_name("panel 24\" - 800x600"));
    }

    #[test]
    fn a_gtin_needs_its_check_digit() {
        assert_eq!(gtin("۴۰۰-6381333931").as_deref(), Some("4006381333931"));
        assert_eq!([gtin("4006381333932"), gtin("00000000"), gtin("40063813339A1")], [None, None, None]);
    }
}
