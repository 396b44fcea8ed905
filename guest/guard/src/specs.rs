//! Reduces a product's specifications to what the catalog promises to keep (C4, C7, C9).

use kit::contacts::{Kind, mask};

use crate::wit::common::Pairs;

const MAX_SPECS: usize = 60;
/// A longer value is a description, and is dropped whole.
const SPEC_NAME_CHARS: usize = 50;
const SPEC_VALUE_CHARS: usize = 80;
const SPEC_VALUE_WORDS: usize = 12;
/// Parts of the names of specifications that hold a person, a seller, a place or a description.
const PRIVATE_NAMES: [&str; 52] = [
    "فروشنده", "فروشگاه", "غرفه", "تامین", "تأمین", "نویسنده", "مولف", "مؤلف", "مترجم", "ویراستار", "تصویرگر", "شاعر",
    "گردآور", "پدیدآور", "خواننده", "آهنگساز", "کارگردان", "بازیگر", "هنرمند", "طراح ", "عطار", "مدرس", "صاحب", "آدرس",
    "نشانی", "تلفن", "شماره تماس", "توضیح", "معرفی", "продав", "магазин", "поставщик", "автор", "перевод", "адрес",
    "телефон", "описани", "сатушы", "seller", "sold by", "vendor", "supplier", "author", "translator", "artist",
    "designer", "director", "owner", "address", "phone", "contact", "description",
];

pub fn fit_to_keep(specs: Pairs) -> Pairs {
    specs.into_iter().filter(|(name, value)| is_fit(name, value)).take(MAX_SPECS).collect()
}

fn is_fit(name: &str, value: &str) -> bool {
    let is_short = |text: &str, most| (1..=most).contains(&text.chars().count()) && !text.contains(char::is_control);
    let is_private = || kit::text::contains_any(&format!("{} ", name.to_lowercase().replace('ي', "ی")), &PRIVATE_NAMES);
    // The name tells the masking what a number is, as in "Model: 0242238061".
    let line = format!("{name}: {value}");
    is_short(name, SPEC_NAME_CHARS)
        && is_short(value, SPEC_VALUE_CHARS)
        && value.split_whitespace().count() <= SPEC_VALUE_WORDS
        && !is_private()
        && mask(&line, Kind::ProductName) == line
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_specification_is_short_and_names_nobody() {
        for (name, value) in [("توان", "1800 وات"), ("طراحی بدنه", "استیل"), ("OEM", "0242238061")]
        {
            assert!(super::is_fit(name, value), "{name}");
        }
        let long = "word ".repeat(13);
        for (name, value) in
            [("نام فروشنده", "رضا"), ("نويسنده", "رضا"), ("Sold by", "Ann"), ("سفارش", "09121234567"), ("Use", &long)]
        {
            assert!(!super::is_fit(name, value), "{name}");
        }
    }
}
