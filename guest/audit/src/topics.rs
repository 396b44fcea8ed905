//! What a page is about, by the words in its address and in a link to it.

use kit::text::{contains_any, lowercase};

use crate::address::Place;

pub type Topic = &'static [&'static str];

pub const CONTACTS: Topic = &["contact", "kontakt", "контакт", "байланыс", "baylanys", "связ"];
pub const SERVICES: Topic =
    &["service", "uslug", "услуг", "қызмет", "catalog", "katalog", "каталог", "menu", "меню", "product", "продукц"];
pub const PRICES: Topic =
    &["price", "pricing", "ceny", "tseny", "prays", "tarif", "цен", "прайс", "тариф", "стоимост", "баға"];
pub const ABOUT: Topic = &["about", "o-nas", "o-kompanii", "о нас", "о компании", "біз туралы"];
pub const ENQUIRY: Topic =
    &["zayavk", "заявк", "өтінім", "записат", "онлайн-запис", "жазылу", "booking", "бронир", "feedback", "обратн"];

pub fn is_about(topic: Topic, place: &Place, link_text: &str) -> bool {
    contains_any(&words_of(place, link_text), topic)
}

/// What a topic's words are looked for in.
pub fn words_of(place: &Place, link_text: &str) -> String {
    lowercase(&[&place.path, link_text].join(" "))
}
