use mehman_kit::contacts::{Kind, mask, mask_and_cut};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PHONES: &[&str] = &[
    "+7 (701) 555-01-23", "+77015550123", "+ 7 701 555 01 23", "8-701-555-01-23", "87015550123", "8701 555 0123",
    "8 (7172) 55-01-23", "8 71234 5 01 23", "(727) 355 01 23", "701 555 01 23", "8\u{a0}701\u{2009}555‑01‑23",
    "8 800 080 0123", "355-01-23", "+44 20 7946 0123", "+82 10-2000-0123", "38 (067) 555-01-23", "(044) 555-01-23",
    "0555 550 123", "09125550123", "۰۹۱۲ ۵۵۵ ۰۱۲۳", "٠٩١٢\u{200c}٥٥٥\u{200e}٠١٢٣", "۰۲۱-۵۵۵۰۱۲۳۴", "۵۵۵۰۱۲۳۴-۰۲۱",
    "۹۸۹۱۲۵۵۵۰۱۲۳+", "00989125550123", "%2B77015550123", "%252B7%20701%205550123", "\\u002B77015550123",
    "&#43;7&nbsp;701&nbsp;555&nbsp;01&nbsp;23", "𝟎𝟗𝟏𝟐𝟓𝟓𝟓𝟎𝟏𝟐𝟑", "⓪⑨①②⑤⑤⑤⓪①②③", "982155501234", "02155501234",
];

/// Words that end labels of codes or name a property, and that ordinary sentences end with too.
const WORDS: &[&str] = &[
    "товара", "наличию", "заказа", "размер", "модель", "Арт", "ту", "звоните", "офис", "size", "model", "order", "فنی",
    "محصول", "کالا", "پستی", "مدل", "سایز", "شناسه:", "سفارش", "پشتیبانی",
];
const IGNORABLE: &[&str] = &[
    "", "\u{fe0f}", "\u{fe0f}\u{20e3}", "\u{200b}", "\u{200d}", "\u{2060}", "\u{34f}", "\u{180e}", "\u{3164}",
    "\u{e0020}", "\u{332}", "\u{64e}", "\u{1}", "&#xFE0F;", "&ZeroWidthSpace;", "%EF%B8%8F",
];

#[test]
fn phones_are_hidden_whole_whatever_stands_beside_them() {
    for phone in PHONES {
        for (before, after) in [("", ""), ("офис 12, ", " 9:00-18:00"), ("(", ")"), ("Цена 2 500 ₸ ", ". Пн")]
        {
            let text = format!("{before}{phone}{after}");
            assert_eq!(mask(&text, Kind::Prose), format!("{before}[phone]{after}"), "{text}");
        }
    }
}

#[test]
fn contacts_in_context_are_hidden() {
    for (text, expected) in [
        ("Тел.: 55-01-23, 55-01-24", "Тел.: [phone], [phone]"),
        ("телефон для справок 55-01-23", "телефон для справок [phone]"),
        ("تلفن: ۵۵۵۰۱۲۳۴", "تلفن: [phone]"),
        ("87015550123 87015550124", "[phone] [phone]"),
        ("дом 5 8 701 555 01 23 2026", "дом 5 [phone] 2026"),
        ("09125550123-09355550124", "[phone]-[phone]"),
        ("0912-555-0123-021-55501234", "[phone]-[phone]"),
        ("87015550123.87025550124", "[phone].[phone]"),
        ("021-55501234-7, 2-09125550123", "[phone]-7, 2-[phone]"),
        ("0912،555،0123 0912*555*0123 0912<b>555</b>0123", "[phone] [phone] [phone]"),
        ("Холидей Инн 87275550123", "Холидей Инн [phone]"),
        ("Звоните и назовите артикул 87015550123", "Звоните и назовите артикул [phone]"),
        ("Артикул: 8 701 555 0123", "Артикул: [phone]"),
        ("wa.me/998905550123", "wa.me/[phone]"),
        ("a.b+c@mail.example.kz.", "[email]."),
        ("сауда@мысал.қаз", "[email]"),
        ("sales [at] example [dot] kz, info @ example.kz", "[email], [email]"),
        ("?to=info%2540example.kz&a=1", "?to=[email]&a=1"),
        ("87015550123@example.kz", "[email]"),
        ("/cdn-cgi/l/email-protection#5a3b1a38", "/cdn-cgi/l/email-protection#[email]"),
    ] {
        assert_eq!(mask(text, Kind::Prose), expected);
    }
}

#[test]
fn other_numbers_survive() {
    for text in [
        "87 500 000 ₸", "7 700 000 8 900 000", "75 000-850 000", "+1 500 000 ₸", "79 500 000 000", "9125550000 ریال",
        "Телефон 129 990 ₸", "01.02.2026 10:30", "2026-01-02 08:00:00+05:00", "09.00-13.00 14.00-18.00",
        "БИН 870740000123", "ИНН 7701234567", "Артикул: 87015550123", "размер 120-60-90", "4870001234567",
        "ISBN 978-5-389-01234-7", "51.128207, 71.430420", "3.09125550123", "AW-87015550123", "rec87015550123",
        "Свеча, код товара: 87015550123", "روغن گیربکس کد فنی 83222365987", "شماره فنی: 0242238061",
        "Шкаф белый размер 120-60-90", "گوشی موبایل مدل 105 2019", "کد پستی 9177948974", "Model: 0242238061",
        "icon@2x.webp swiper@11.1.0/a.js @shop.kz",
    ] {
        assert_eq!(mask(text, Kind::Prose), text);
    }
}

#[test]
fn addresses_and_identifiers_have_their_own_rules() {
    for kept in ["/p/9125550123/", "/2026/8/701/555/0123", "/tyre-205-55-16"] {
        assert_eq!(mask(kept, Kind::Address), kept);
    }
    assert_eq!(mask("/remont-24-8-701-555-01-23/", Kind::Address), "/remont-24-[phone]/");
    assert_eq!(mask("/?q=8+701+555+01+23", Kind::Address), "/?q=[phone]");
    for kept in ["87015550123", "012345678905", "355-01-23", "989125550123"] {
        assert_eq!(mask(kept, Kind::Identifier), kept);
    }
    for hidden in ["09125550123", "+77015550123", "8 (701) 555-01-23"] {
        assert_eq!(mask(hidden, Kind::Identifier), "[phone]");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, failure_persistence: None, ..Default::default() })]

    #[test]
    fn masking_twice_changes_nothing(
        text in r"([0-9]{1,4}|[ ()+./@,%-]|тел |a\.kz|۰۹|87015550123|\\u00){0,30}",
        kind in prop::sample::select(&[Kind::Prose, Kind::Address, Kind::Identifier]),
    ) {
        let once = mask(&text, kind);
        prop_assert_eq!(mask(&once, kind), once.as_ref());
    }

    #[test]
    fn a10_a_phone_is_hidden_after_any_words_and_with_any_ignorable_characters(
        // Without its area code, a phone after «размер» cannot be told from measurements.
        phone in prop::sample::select(PHONES).prop_filter("no area code", |phone| *phone != "355-01-23"),
        words in prop::collection::vec(prop_oneof![prop::sample::select(WORDS).prop_map(String::from), "[а-я]{5,9}|[ا-غ]{5,9}"], 0..5),
        joint in prop::sample::select(&[" ", ": ", " - ", ", "]),
        ignorable in prop::collection::vec(prop::sample::select(IGNORABLE), 20),
        kind in prop::sample::select(&[Kind::Prose, Kind::ProductName]),
    ) {
        // An escape must stay whole.
        let is_escaped = phone.contains(['%', '&', '\\']);
        let stuffed: String = phone.chars().zip(&ignorable).map(|(sign, extra)| format!("{sign}{extra}")).collect();
        let masked = mask(&format!("{}{joint}{}", words.join(" "), if is_escaped { phone } else { &stuffed }), kind).into_owned();
        let left = IGNORABLE.iter().fold(masked.clone(), |left, extra| left.replace(extra, ""));
        prop_assert!(!left.contains(char::is_numeric), "{}", masked);
    }

    #[test]
    fn no_cut_leaves_half_a_number(phone in prop::sample::select(PHONES), repeats in 1..150_usize, limit in 0..600_usize) {
        let cut = mask_and_cut(&format!("ул. {phone} ").repeat(repeats), Kind::Prose, limit);
        prop_assert!(cut.chars().count() <= limit && !cut.contains(char::is_numeric), "{}", cut);
    }
}

#[test]
fn a_products_name_keeps_what_cannot_be_a_phone() {
    for name in ["Bosch 0242238061", "Bosch 0 242 238 061", "لنت ۰۷۵۰۱۰۰۲۹۹", "فیلتر 06211556100"] {
        assert_eq!(mask(name, Kind::ProductName), name);
    }
    for phone in
        ["09121234567", "9121234567", "02188776655", "021-88776655", "تلفن 0242238061", "050 123 45 67", "87015550123"]
    {
        assert!(mask(&format!("شمع {phone}"), Kind::ProductName).contains("[phone]"), "{phone}");
    }
}
