//! What a page is about, by the words in its address and in a link to it.

use kit::text::contains_any;

use crate::address::Place;

pub type Topic = &'static [&'static str];

pub const CONTACTS: Topic = &["contact", "kontakt", "контакт", "байланыс", "baylanys", "связ"];
pub const SERVICES: Topic =
    &["service", "uslug", "услуг", "қызмет", "catalog", "katalog", "каталог", "menu", "меню", "product", "продукц"];
pub const PRICES: Topic =
    &["price", "pricing", "ceny", "tseny", "prays", "tarif", "цен", "прайс", "тариф", "стоимост", "баға"];
pub const REVIEWS: Topic = &["otzyv", "otziv", "отзыв", "пікір", "reviews", "testimonial"];
pub const ABOUT: Topic = &["about", "o-nas", "o-kompanii", "о нас", "о компании", "біз туралы"];
pub const ENQUIRY: Topic =
    &["zayavk", "заявк", "өтінім", "записат", "онлайн-запис", "жазылу", "booking", "бронир", "feedback", "обратн"];

pub fn is_about(topic: Topic, place: &Place, link_text: &str) -> bool {
    contains_any(&format!("{} {link_text}", place.path).to_lowercase(), topic)
}
