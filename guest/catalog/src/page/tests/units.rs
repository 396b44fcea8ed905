use super::*;

fn read(body: &str, shop_currency: &str) -> (String, String) {
    let product = reading_for(
        URL,
        &format!("{HEADING}{body}{BUTTON}"),
        with_settings(ShopSettings { home_currency: Some(shop_currency.into()), ..Default::default() }),
    )
    .products
    .remove(0);
    (money(&product), product.flags.iter().map(<&str>::from).collect::<Vec<_>>().join(" "))
}

#[test]
fn the_shown_unit_wins_and_a_wrong_power_of_ten_is_flagged() {
    for (marked, shown, expected, flags) in [
        ("4500000", "۴۵۰,۰۰۰ تومان", "450000 IRT", ""),
        ("450000", "450.000 تومان", "450000 IRT", "markup-disagrees"),
        ("4500000", "450,000 ریال", "450000 IRR", "markup-disagrees"),
        ("4500", "450 هزار تومان", "450 IRHT", "markup-disagrees"),
        ("4500000", "450,000", "450000 IRT", ""),
        ("450000", "450,000", "450000 IRR", "unit-unverified"),
    ] {
        let body = format!("{}<p class=price>{shown}", offer(marked, "IRR"));
        assert_eq!(read(&body, ""), (expected.into(), flags.into()), "{marked} and {shown}");
    }
}

#[test]
fn a_bare_number_takes_the_shops_unit_but_not_a_banners() {
    let body = "<p>۵۰۰ هزار تومان<p>هدیه<p class=price>450,000";
    assert_eq!(
        read(&format!("{}{body}", offer("450000", "IRR")), "IRT"),
        ("450000 IRT".into(), "markup-disagrees".into())
    );
    assert_eq!(read("<p class=price>450,000", "").0, "450000 -");
}

#[test]
fn rials_that_nothing_confirms_are_flagged_or_dropped() {
    assert_eq!(read(&offer("4500000", "IRR"), "IRT"), ("4500000 IRR".into(), "unit-unverified".into()));
    assert_eq!(read(&offer("4500", "IRR"), "IRHT").0, "- IRR");
    let torob = "<meta name=product_price content=450000>";
    assert_eq!(read(&format!("{torob}{}", offer("450000", "IRR")), "").0, "450000 IRT");
}

#[test]
fn a_shared_sign_is_settled_by_the_country_or_left_open() {
    let read = |url, language| {
        let page = format!("<html lang={language}>{HEADING}<p class=price>$12.490{BUTTON}");
        money(&reading(url, &page).products[0])
    };
    assert_eq!(read("https://shop.test/es-cl/teapot", "es"), "12490 CLP");
    assert_eq!(read(URL, "es-AR"), "12490 ARS");
    assert_eq!(read(URL, "es"), "12490 -");
}

#[test]
fn three_digits_after_a_point_in_markup_follow_the_currency_and_the_page() {
    assert_eq!(money(&row(&offer("19.990", "EUR"))), "19.99 EUR");
    assert_eq!(money(&row(&offer("19.990", "CLP"))), "19990 CLP");
    assert_eq!(money(&row(&format!("{}<p class=price>1.299,00 €", offer("1.299", "EUR")))), "1299 EUR");
}

#[test]
fn a_unit_in_the_label_or_in_stretched_type_outranks_the_shops() {
    for (body, expected) in [
        ("<table><tr><td>قیمت (ریال)<td>4,500,000</table>", "4500000 IRR"),
        ("<p>قیمت به هزار تومان: <b>450</b>", "450 IRHT"),
        ("<p class=price>4,500,000 ریـــال", "4500000 IRR"),
    ] {
        assert_eq!(read(body, "IRT").0, expected, "{body}");
    }
}

#[test]
fn a_drawn_unit_is_read() {
    for (unit, expected) in [
        ("تومانءء", "4500 IRT"),
        ("<img src=/icons/toman.svg>", "4500 IRT"),
        ("<img src=/photos/woman.jpg>", "4500 -"),
        ("<i class='fa fa-rub'></i>", "4500 RUB"),
        ("<i class=icon-tenge></i>", "4500 KZT"),
    ] {
        assert_eq!(read(&format!("<p class=price>4 500 {unit}</p>"), "").0, expected, "{unit}");
    }
}
