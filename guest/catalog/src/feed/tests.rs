use serde_json::{Value, json};

use super::answer::more_items;
use super::*;
use crate::wit::catalog_types::{ProductFlag, ShopSettings};

fn answer(request: &FeedRequest, status: u16, body: &str, pages: u32) -> Result<FeedReading, String> {
    let settings = ShopSettings { home_currency: Some("AED".into()), ..ShopSettings::default() };
    let headers = vec![("x-wp-totalpages".into(), pages.to_string()), ("x-wp-total".into(), "150".into())];
    let document = Document { status, headers, ..crate::document(&request.url, body) };
    read(&FeedAnswer::Received(document), &FeedContext { settings, memo: request.memo.clone(), notes: None })
}

fn first_request_of(platform: &str) -> FeedRequest {
    let home = crate::document("https://shop.test/en", "");
    more_items(first_requests(platform, &home, &Tree::parse(""), &home.url.parse().unwrap()).remove(0), None)
}

fn first_request() -> FeedRequest {
    first_request_of("woocommerce")
}

fn item(id: u32, price: &str, changes: Value) -> Value {
    let prices = json!({ "price": price, "regular_price": "0", "currency_code": "IRT", "currency_minor_unit": 2 });
    let mut item =
        json!({ "id": id, "name": "Tea &amp; cup", "prices": prices, "is_purchasable": true, "is_in_stock": true });
    item.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    item
}

fn variable_page() -> FeedReading {
    let variable = json!({
        "description": "call us",
        "categories": [{ "name": "Drinks" }],
        "attributes": [{ "name": "Size", "terms": [{ "name": "Extra large", "slug": "xl" }] }],
        "variations": [{ "id": 8, "attributes": [{ "name": "Size", "value": "xl" }] }, { "id": 9 }],
    });
    answer(&first_request(), 200, &json!([item(7, "100", variable)]).to_string(), 2).unwrap()
}

#[test]
fn each_item_is_read_skipped_or_counted() {
    let items = json!([
        item(1, "987654321050", json!({ "is_on_backorder": true })),
        item(2, "0", json!({})),
        item(3, "0", json!({ "is_purchasable": false })),
        item(4, "100", json!({ "is_password_protected": true })),
        item(5, "much", json!({})),
        "junk",
    ]);
    let reading =
        answer(&first_request(), 200, &format!("\u{feff}<b>Notice</b>: key [1] in {{x}}\n{items}"), 1).unwrap();
    let prices: Vec<_> = reading.products.iter().map(|product| product.price.as_deref()).collect();
    assert_eq!(prices, [Some("9876543210.5"), Some("0"), None]);
    assert_eq!((reading.items, reading.malformed, reading.advertised), (6, 2, Some(150)));
    let first = &reading.products[0];
    assert_eq!(
        (&*first.name, first.availability.map(crate::row::Stock::word), &first.regular_price),
        ("Tea & cup", Some("backorder"), &None)
    );
    assert!(reading.next.is_none());
}

#[test]
fn variants_take_their_parents_place_and_then_the_products_go_on() {
    let page = variable_page();
    let request = page.next.unwrap();
    assert!(page.products.is_empty() && request.url.ends_with("&type=variation&parent=7&page=1"));
    assert!(!request.memo.as_ref().unwrap().contains("call us"));
    let first = answer(&request, 200, &json!([item(8, "200", json!({ "parent": 7 }))]).to_string(), 2).unwrap();
    let variant = &first.products[0];
    assert_eq!((variant.parent_id.as_deref(), &*variant.categories[0], first.items), (Some("7"), "Drinks", 0));
    assert_eq!(variant.attributes, [("Size".into(), "Extra large".into())]);
    let last = json!([item(9, "300", json!({ "parent": 7, "variation": "Size: S" }))]);
    let second = answer(&first.next.unwrap(), 200, &last.to_string(), 2).unwrap();
    assert_eq!((second.products.len(), &*second.products[0].attributes[0].1), (1, "S"));
    let next = second.next.unwrap();
    assert_eq!((next.url, next.memo), (first_request().url.replace("&page=1", "&page=2"), None));
}

#[test]
fn parents_stand_in_when_their_variants_cannot_be_read() {
    let reading = answer(&variable_page().next.unwrap(), 404, "", 0).unwrap();
    assert_eq!(
        (reading.products[0].id.as_deref(), reading.products[0].flags[0]),
        (Some("7"), ProductFlag::VariantsUnread)
    );
    assert!(reading.next.unwrap().url.ends_with("&page=2"));
}

#[test]
fn what_is_no_feed_is_an_error() {
    for (status, body) in
        [(401, "[]"), (200, "<script>a = []</script>"), (200, "{}"), (200, "[{\"a\": []"), (200, "[1]")]
    {
        assert!(answer(&first_request(), status, body, 1).is_err(), "{body}");
    }
    assert!(answer(&first_request(), 200, &"[".repeat(100_000), 1).is_err());
}

#[test]
fn shopify_gives_a_row_a_variant_until_an_empty_page_or_its_cap() {
    let request = first_request_of("shopify");
    let feed = json!({ "products": [
        { "id": 1, "title": "Mug", "handle": "mug", "variants": [{ "id": 11, "title": "Default Title", "price": "9.50", "compare_at_price": "0.00" }] },
        { "id": 2, "title": "Cap", "handle": "cap", "options": [{ "name": "Colour" }],
          "variants": [{ "id": 21, "option1": "Red", "price": "4.00", "available": false }, { "id": 22 }] },
    ] });
    let reading = answer(&request, 200, &feed.to_string(), 0).unwrap();
    let [mug, cap] = &reading.products[..] else { panic!("{:?}", reading.products) };
    assert_eq!((mug.price.as_deref(), mug.currency.as_deref()), (Some("9.5"), Some("AED")));
    assert_eq!((&mug.parent_id, &mug.regular_price, reading.malformed), (&None, &None, 1));
    assert_eq!((cap.url.as_deref(), &*cap.attributes[0].1), (Some("https://shop.test/products/cap?variant=21"), "Red"));
    assert!(answer(&reading.next.unwrap(), 200, "{\"products\":[]}", 0).unwrap().next.is_none());
    let beyond = more_items(request.url.replace("page=1", "page=101"), None);
    assert!(answer(&beyond, 400, "{}", 0).unwrap_err().contains("25000"));
}

#[test]
fn price_and_unit_are_those_that_a_buyer_sees() {
    for (price, symbol, shown, changes, expected) in [
        ("5000", "تومان", "", json!({}), Some("5000 IRT")),
        ("5000", "ریال", "<b>5,000&nbsp;<i>تومان</i></b>", json!({}), Some("5000 IRT")),
        ("5000", "تومان", "<del>600 تومان</del> 500 تومان", json!({}), Some("5000 IRR")),
        ("5000", "ریال", "تماس بگیرید 021-12345678", json!({}), None),
        ("5000", "ریال", "<b>برای دیدن قیمت وارد شوید</b>", json!({}), None),
        ("0", "ریال", "رایگان", json!({}), Some("0 IRR")),
        ("0", "ریال", "", json!({ "is_in_stock": false }), None),
    ] {
        let mut item = item(1, price, changes);
        item["prices"] =
            json!({ "price": price, "currency_code": "IRR", "currency_symbol": symbol, "currency_minor_unit": 0 });
        item["price_html"] = json!(shown);
        let row = woo_item::product(&item).unwrap();
        assert_eq!(row.price.map(|price| format!("{price} {}", row.currency.unwrap())).as_deref(), expected, "{shown}");
    }
}
