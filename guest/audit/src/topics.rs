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

/// The whole text of a link that switches to Kazakh.
pub const KAZAKH_LABELS: &[&str] =
    &["kz", "kk", "kaz", "qaz", "қаз", "каз", "қз", "кз", "қазақша", "қазақ", "қазақ тілі", "казахский"];

pub fn is_about(topic: Topic, place: &Place, link_text: &str) -> bool {
    contains_any(&format!("{} {} {link_text}", place.path, place.route()).to_lowercase(), topic)
}

/// Whether a title or a link's text names a shop's cart, account or the like, whatever the page's address.
pub fn names_utility(name: &str) -> bool {
    const NAMES: [&str; 24] = [
        "корзина", "корзина покупок", "оформление заказа", "мой аккаунт", "моя учётная запись", "моя учетная запись",
        "личный кабинет", "вход", "войти", "авторизация", "регистрация", "избранное", "список желаний", "закладки",
        "сравнение", "сравнение товаров", "себет", "жеке кабинет", "cart", "shopping cart", "checkout", "my account",
        "wishlist", "compare",
    ];
    NAMES.contains(&name.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase().as_str())
}
