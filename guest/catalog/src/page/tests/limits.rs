use proptest::prelude::*;

use super::*;

#[test]
fn hostile_nesting_after_the_product_does_not_cost_it() {
    for (start, unit) in [
        ("", "<div itemscope itemprop=offers>"),
        ("", "<svg>"),
        ("", "<b></i>"),
        ("<script type=application/ld+json>", "{\"a\":["),
    ] {
        let page = format!("{HEADING}<p class=price>24 €</p>{BUTTON}{start}{}", unit.repeat(10_000));
        assert_eq!(money(&reading(URL, &page).products[0]), "24 EUR", "{unit}");
    }
}

#[test]
fn a_page_gives_all_its_variants_or_says_that_it_has_more() {
    for (listed, given, is_flagged) in [(300, 300, false), (2500, 2500, false), (2600, 2500, true)] {
        let variant =
            |size| format!(r#"{{"sku":"S{size}","size":"{size}","offers":{{"price":24,"priceCurrency":"EUR"}}}}"#);
        let variants = (0..listed).map(variant).collect::<Vec<_>>().join(",");
        let group = format!(r#"{{"@type":"ProductGroup","name":"Pot","hasVariant":[{variants}]}}"#);
        let page = format!("<h1>Pot</h1><script type=application/ld+json>{group}</script>");
        let products = reading(URL, &page).products;
        assert_eq!((products.len(), products[0].flags.contains(&ProductFlag::VariantsUnread)), (given, is_flagged));
    }
}

const PIECES: &str = "(<h1>|</h1>|<p class=price>|<del>|<sup>|</sup>|<b>|</b>|<br>|<a href=/a>|<img>|<button>|Pot|[0-9]{1,19}|۴۵|[.,/:% ]|€|\
    تومان|млрд|SKU|Price|save|Buy|Sold out|&nbsp;|&#31;|<i itemprop=price>|<meta name=product_price content=9e27>){0,40}";

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_page_gives_only_plain_decimals(body in PIECES) {
        for product in reading_for("https://shop.test/product/1", &body, ProductRequest { wants_explanation: true, ..Default::default() }).products {
            for amount in product.price.iter().chain(&product.regular_price) {
                prop_assert!(amount.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.'), "{amount}");
            }
        }
    }
}
