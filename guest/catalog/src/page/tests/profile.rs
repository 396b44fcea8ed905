use super::*;

/// Reads the pages in order, as a crawl does, and then again those that the profile has overturned.
fn crawl(pages: impl Iterator<Item = String>) -> (Vec<Product>, usize) {
    let read = |page: &str, profile: &str| {
        let request = ProductRequest { profile: Some(profile.into()), ..Default::default() };
        reading_for("https://shop.test/product/a", page, request)
    };
    let (mut profile, mut overturned, mut readings) = (String::new(), Vec::new(), Vec::new());
    for page in pages {
        let reading = read(&page, &profile);
        let lesson = reading.lesson.clone().unwrap();
        (profile, overturned) = (lesson.profile, lesson.overturned);
        assert!(profile.len() <= 1024 && profile.bytes().all(|letter| (b'a'..=b'p').contains(&letter)));
        readings.push((page, reading));
    }
    let mut repeats = 0;
    let settle = |(page, first): (String, ProductReading)| {
        let is_overturned = first.lesson.as_ref().unwrap().premises.iter().any(|word| overturned.contains(word));
        repeats += usize::from(is_overturned);
        (if is_overturned { read(&page, &profile) } else { first }).products.remove(0)
    };
    let rows = readings.into_iter().map(settle).collect();
    (rows, repeats)
}

fn page(number: usize, body: &str) -> String {
    format!("<title>Teapot {number}</title><h1>Teapot {number}</h1>{body}{BUTTON}")
}

fn prices(rows: &[Product]) -> Vec<String> {
    rows.iter().map(money).collect()
}

#[test]
fn an_amount_on_every_page_is_the_frame_and_the_first_pages_are_mended() {
    let pages = (0..8).map(|n| page(n, &format!("<p class=price>Price: <b>99 €</b></p><p><b>2{n} €</b></p>")));
    assert_eq!(money(&reading(URL, &pages.clone().next().unwrap()).products[0]), "99 EUR");
    let (rows, repeats) = crawl(pages);
    assert_eq!((prices(&rows), repeats), ((0..8).map(|n| format!("2{n} EUR")).collect(), 4));
}

#[test]
fn a_shop_with_one_price_for_all_keeps_it_and_is_read_once() {
    let (rows, repeats) = crawl((0..200).map(|n| page(n, "<p class=price>99 €</p><p>Delivery: 5 €</p>")));
    assert_eq!((prices(&rows), repeats), (vec!["99 EUR".to_owned(); 200], 0));
}

#[test]
fn a_run_of_like_prices_that_ends_was_no_frame() {
    let price = |n| if n < 6 { 99 } else { 90 + n };
    let (rows, _) =
        crawl((0..9).map(|n| page(n, &format!("<p class=price>Price: <b>{} €</b></p><p><b>2{n} €</b></p>", price(n)))));
    assert_eq!(prices(&rows), (0..9).map(|n| format!("{} EUR", price(n))).collect::<Vec<_>>());
}

#[test]
fn what_markup_means_by_its_unit_is_learnt_from_the_pages_that_show_a_price() {
    let body = |n| offer("450000", "IRR") + if n > 0 { "<p class=price>450,000 تومان</p>" } else { "" };
    let (rows, _) = crawl((0..3).map(|n| page(n, &body(n))));
    assert_eq!((money(&rows[0]), rows[0].flags.len()), ("450000 IRT".into(), 0));
}

#[test]
fn a_name_and_a_badge_on_every_page_are_the_frame() {
    let body = |n| {
        format!(
            "<title>Tea House</title><h1>Tea House</h1><h2>Green teapot, model {n}</h2><p class=price>2{n} €<p class=stock>Sold out</p>{BUTTON}"
        )
    };
    let (rows, _) = crawl((0..6).map(body));
    let seen: Vec<_> =
        rows.iter().map(|row| (row.name.clone(), row.availability.map(crate::row::Stock::word))).collect();
    assert_eq!(seen, (0..6).map(|n| (format!("Green teapot, model {n}"), Some("in_stock"))).collect::<Vec<_>>());
}

#[test]
fn the_only_amount_is_the_frame_if_it_never_changes_and_is_set_as_no_price() {
    let notice = "<div><span class=price>2,000,000 تومان</span> و هدیه ما برای شما می‌رسد</div>";
    for body in [format!("{notice}{BUTTON}"), "<p class=price>2,000,000 تومان</p><p>کد کالا: K-17</p>".into()]
    {
        let pages = (0..8).map(|n| {
            format!(
                "<body class='woocommerce single-product postid-{n}'><title>Teapot {n}</title><h1>Teapot {n}</h1>{body}"
            )
        });
        assert_eq!(crawl(pages).0.iter().filter(|row| row.price.is_some()).count(), 0, "{body}");
    }
}

#[test]
fn a_product_that_costs_what_the_frame_names_makes_no_page_be_read_again() {
    for coincidence in [0, 2, 9] {
        let price = |n| if n == coincidence { 99 } else { 20 + n };
        let markup = |n| offer(&price(n).to_string(), "EUR").replace("Green teapot", &format!("Teapot {n}"));
        let (rows, repeats) = crawl(
            (0..16).map(|n| page(n, &format!("{}<p class=price>{} €</p><p><b>99 €</b></p>", markup(n), price(n)))),
        );
        assert_eq!((prices(&rows), repeats), ((0..16).map(|n| format!("{} EUR", price(n))).collect(), 0));
    }
}
