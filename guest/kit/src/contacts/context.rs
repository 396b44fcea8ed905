//! What the words around a number say about it.

use super::glyphs::{ends_with, is_one_of, match_start};
use super::masks::PHONE_MASK;

#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    None,
    /// A word such as «тел» stands right before the number.
    Phone,
    /// Such a word, or another phone, stands a little earlier.
    NearPhone,
    /// A whole label, such as «код товара», calls the number a code.
    Code,
    /// A label calls it a tax id, a postcode or the like. None of those has the eleven digits of a phone.
    Registry,
    /// A word such as «размер» (size) precedes the number. It may still be a phone, as in "call to check your size".
    Property,
}

const PHONE_WORDS: &[&str] = &[
    "тел", "телефон", "телефоны", "телефону", "телефонам", "телефона", "телефоне", "телефоні", "факс", "моб",
    "мобильный", "сот", "сотовый", "звоните", "позвоните", "звонить", "ватсап", "вотсап", "вайбер", "байланыс",
    "телефондар", "ұялы", "tel", "telephone", "phone", "phones", "phonenumber", "fax", "mob", "call", "callto", "sms",
    "smsto", "whatsapp", "viber", "تلفن", "تلفنهای", "تلفکس", "تماس", "همراه", "موبایل", "فکس", "نمابر", "واتساپ",
    "پشتیبانی",
];
const PHONE_PREFIXES: [&str; 6] =
    ["wa.me/", "wa.me/c/", "viber.click/", "chat?number=", "add?number=", "contact?number="];
/// Each is a whole label. A label's last word alone, such as «товара» or «فنی», ends many sentences too.
const CODE_LABELS: &[&str] = &[
    "артикул", "артикул товара", "код товара", "номер товара", "код продукта", "штрихкод", "штрих код", "тауар коды",
    "каталожный номер", "sku", "gtin", "ean", "upc", "mpn", "oem", "part number", "product code", "بارکد", "کد کالا",
    "کد محصول", "شناسه کالا", "شناسه محصول", "شماره فنی", "کد فنی", "پارت نامبر",
];
const REGISTRY_LABELS: &[&str] = &[
    "инн", "бин", "иин", "бсн", "жсн", "огрн", "кпп", "окпо", "рнн", "гост", "isbn", "cas", "کد پستی", "کدپستی", "شابک",
];
const PROPERTY_WORDS: &[&str] =
    &["арт", "ту", "размер", "размеры", "параметры", "модель", "model", "size", "شناسه", "مدل", "سایز", "ابعاد"];
const ID_PREFIXES: [&str; 5] = ["aw-", "ua-", "dc-", "gtm-", "?v="];
const UNITS: &[&str] = &[
    "тг", "тнг", "тенге", "теңге", "руб", "рублей", "рубля", "грн", "сум", "kzt", "rub", "usd", "eur", "irr", "irt",
    "تومان", "تومن", "ریال",
];
const SIGNS: [char; 8] = ['$', '€', '£', '¥', '₸', '₽', '₴', '﷼'];
/// How far back a label is looked for, in characters.
const REACH: usize = 40;

pub fn label(before: &[char]) -> Label {
    if PHONE_PREFIXES.iter().any(|prefix| ends_with(before, prefix)) {
        return Label::Phone;
    }
    let is_id_prefix = |prefix: &&str| {
        ends_with(before, prefix)
            && (prefix.starts_with('?')
                || !before[..before.len() - prefix.len()].last().is_some_and(|c| c.is_alphabetic()))
    };
    if ID_PREFIXES.iter().any(is_id_prefix) {
        return Label::Code;
    }
    let near = &before[before.len().saturating_sub(REACH)..];
    if near
        .iter()
        .rposition(|c| !matches!(c, ' ' | ',' | ';' | '/'))
        .is_some_and(|last| ends_with(&near[..=last], PHONE_MASK))
    {
        return Label::NearPhone;
    }
    // A label reaches no further than the next number or mask.
    let near = &near[near.iter().rposition(|&c| c.is_ascii_digit() || c == ']').map_or(0, |last| last + 1)..];
    let words: Vec<_> = near.split(|c| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let Some((last, earlier)) = words.split_last() else { return Label::None };
    let is_phone_word = |word: &&[char]| is_one_of(word, PHONE_WORDS);
    let is_labelled = |labels: &[&str]| labels.iter().any(|label| end_with_label(&words, label));
    if is_phone_word(last) {
        Label::Phone
    } else if is_labelled(REGISTRY_LABELS) {
        Label::Registry
    } else if is_labelled(CODE_LABELS) {
        // In "call us and name the article", the number that follows is the one to call.
        if earlier.iter().any(is_phone_word) { Label::Property } else { Label::Code }
    } else if is_one_of(last, PROPERTY_WORDS) {
        Label::Property
    } else if earlier.iter().rev().take(2).any(is_phone_word) {
        Label::NearPhone
    } else {
        Label::None
    }
}

fn end_with_label(words: &[&[char]], label: &str) -> bool {
    let mut backwards = words.iter().rev();
    label.rsplit(' ').all(|expected| backwards.next().is_some_and(|word| is_one_of(word, &[expected])))
}

/// Whether a currency or percent sign claims the number between `before` and `after`.
pub fn is_amount(before: &[char], after: &[char]) -> bool {
    if before.last().is_some_and(|c| SIGNS.contains(c)) || after.first() == Some(&'%') {
        return true;
    }
    let after = after.strip_prefix(&[' ']).unwrap_or(after);
    let is_word = |length: usize| !after.get(length).is_some_and(|c| c.is_alphabetic());
    // "$5" after a number is the next amount's sign.
    after.first().is_some_and(|c| SIGNS.contains(c)) && !after.get(1).is_some_and(char::is_ascii_digit)
        || UNITS.iter().filter_map(|unit| match_start(after, unit)).any(is_word)
}
