use super::*;

#[test]
fn each_source_alone_gives_the_price() {
    for (source, body) in [
        ("json-ld", json_ld(r#""offers": [{"priceSpecification": [{"price": 30, "priceType": "https://schema.org/ListPrice"}, {"price": 24.5, "priceCurrency": "EUR"}]}]"#)),
        ("json-ld", json_ld(r#""description": "a 5" pot", /* sic */ offers: {'@type': 'AggregateOffer', lowPrice: '24,50', priceCurrency: 'eur',},"#)),
        ("json-ld", r##"<script type=application/ld+json>{"@graph": [{"@type": ["Product"], "name": "Green teapot", "offers": {"@id": "#o"}},
            {"@id": "#o", "@type": "Offer", "price": "24.50", "priceCurrency": "EUR"}]}</script>"##.into()),
        ("microdata", "<div itemscope itemtype=//schema.org/Product><p itemprop=offers itemscope><meta itemprop=price content=24.5><meta itemprop=priceCurrency content=EUR></div>".into()),
        ("microdata", "<div typeof=schema:Offer><i property=schema:price content=24.5></i><i property=schema:priceCurrency content=EUR></i></div>".into()),
        ("open-graph", "<meta property=product:price:amount content=24.5><meta property=product:price:currency content=EUR>".into()),
        ("script-data", r#"<script>s = {"list": [{"name": "Cup", "price": 3}], "item": {"tag": {}, "title": "Green teapot", "price": {"amount": 24.5, "currency": "EUR"}}}</script>"#.into()),
        ("script-data", r#"<script>self.__next_f.push([1, "5:{\"name\":\"Green teapot\",\"final_price\":24.5,\"currency\":\"EUR\"}"])</script>"#.into()),
        ("data-attributes", "<div data-price=24.50 data-currency=EUR></div>".into()),
    ] {
        let product = row(&body);
        assert_eq!((money(&product), &*product.source), ("24.5 EUR".into(), source), "{body}");
    }
}

#[test]
fn a_scripts_whole_number_without_a_unit_is_no_price() {
    let product = row(r#"<p class=stock>In stock<script>s = {"name": "Green teapot", "price": 2450}</script>"#);
    assert_eq!(product.price, None);
}

#[test]
fn markup_of_other_products_is_passed_over() {
    let other = offer("3", "EUR").replace("Green teapot", "Blue cup");
    assert_eq!(money(&row(&format!("{other}{}", offer("24", "EUR")))), "24 EUR");
}

#[test]
fn a_product_group_gives_a_row_a_variant_with_the_shown_one_first() {
    let variant = |colour, price| {
        format!(
            r#"{{"sku": "T-{colour}", "color": "{colour}", "offers": {{"price": {price}, "priceCurrency": "IRR"}}}}"#
        )
    };
    let group = json_ld(&format!(
        r#""productGroupID": "T", "hasVariant": [{}, {}]"#,
        variant("red", 900_000),
        variant("blue", 800_000)
    ));
    let rows = rows(&format!("{group}<p class=price>80,000 تومان"));
    let seen: Vec<_> = rows.iter().map(|row| format!("{} {}", row.sku.as_ref().unwrap(), money(row))).collect();
    assert_eq!(seen, ["T-blue 80000 IRT", "T-red 90000 IRT"]);
    assert_eq!((&rows[0].id, rows[0].parent_id.as_deref(), &*rows[0].attributes[0].1), (&None, Some("T"), "blue"));
}

#[test]
fn a_woocommerce_form_gives_the_ids_of_the_feed() {
    let variants = r#"[{"variation_id": 8, "display_price": 70000, "is_in_stock": false, "sku": "T-8", "attributes": {"attribute_pa_size": "xl"}}]"#;
    let product = row(&format!(
        "<body class='woocommerce single-product postid-7'><p class=price>70,000 تومان</p>
         <form class=variations_form data-product_id=7 data-product_variations='{variants}'>
         <label>Size</label><select name=attribute_pa_size><option value=xl>Extra large</select></form>"
    ));
    assert_eq!(
        (product.id.as_deref(), product.parent_id.as_deref(), money(&product)),
        (Some("8"), Some("7"), "70000 IRT".into())
    );
    assert_eq!(product.attributes, [("Size".into(), "Extra large".into())]);
    assert_eq!(product.availability.map(crate::row::Stock::word), Some("out_of_stock"));
}

#[test]
fn a_shopify_page_gives_the_ids_of_the_feed() {
    let page = |variants: &str| {
        rows(&format!(
            r#"<meta name=shopify-digital-wallet content=x><script>Shopify.currency = {{"active": "AED"}};
            var meta = {{"product": {{"id": 1, "variants": [{variants}]}}}};</script>"#
        ))
    };
    let only = page(r#"{"id": 11, "price": 2450, "public_title": null}"#);
    assert_eq!((only[0].id.as_deref(), &only[0].parent_id, money(&only[0])), (Some("1"), &None, "24.5 AED".into()));
    let two = page(r#"{"id": 11, "price": 2450, "public_title": "S"}, {"id": 12, "price": 2900, "public_title": "L"}"#);
    assert_eq!(
        (two[1].id.as_deref(), two[1].parent_id.as_deref(), money(&two[1])),
        (Some("12"), Some("1"), "29 AED".into())
    );
}

#[test]
fn a_groups_variants_may_stand_beside_it_and_an_address_alone_is_none() {
    let variant = |size: &str, link: &str| {
        format!(
            r#"{{"@type": "Product", "sku": "T-{size}", "size": "{size}", {link} "offers": {{"price": 2{size}, "priceCurrency": "EUR"}}}}"#
        )
    };
    let group = r##""@type": "ProductGroup", "@id": "#pot", "productGroupID": "T", "name": "Green teapot""##;
    let beside = |link: &str| format!("[{{{group}}}, {}, {}]", variant("1", link), variant("2", link));
    let listed =
        format!(r#"{{{group}, "hasVariant": [{}, {}, {{"url": "/blue"}}]}}"#, variant("1", ""), variant("2", ""));
    for markup in [beside(r##""isVariantOf": {"@id": "#pot"},"##), beside(r#""inProductGroupWithID": "T","#), listed] {
        let rows = rows(&format!("<script type=application/ld+json>{markup}</script><p class=price>21 €"));
        assert_eq!(rows.iter().map(money).collect::<Vec<_>>(), ["21 EUR", "22 EUR"], "{markup}");
    }
}

#[test]
fn the_price_in_markup_is_what_anyone_pays_for_the_pack() {
    let price = |specifications: &str| {
        money(&row(&json_ld(&format!(
            r#""offers": {{"priceCurrency": "EUR", "priceSpecification": [{specifications}]}}"#
        ))))
    };
    assert_eq!(price(r#"{"price": 19, "validForMemberTier": {"name": "Gold"}}, {"price": 24}"#), "24 EUR");
    assert_eq!(price(r#"{"price": 96, "referenceQuantity": {"value": 1}}, {"price": 24}"#), "24 EUR");
    assert_eq!(price(r#"{"price": 24, "referenceQuantity": {"value": 250}}"#), "24 EUR");
}

#[test]
fn a_prestashop_product_is_in_stock_while_any_combination_is_and_its_id_is_no_sku() {
    let markup =
        json_ld(r#""sku": "22", "offers": {"price": 24, "priceCurrency": "EUR", "availability": "OutOfStock"}"#);
    let page = |others: u32| {
        let record =
            format!(r#"{{"id_product": 22, "reference": "", "quantity": 0, "quantity_all_versions": {others}}}"#);
        format!(
            "{HEADING}{markup}<p class=price>24 €</p><div class=js-product-details id=product-details data-product='{record}'></div>"
        )
    };
    let read = |others| reading(URL, &page(others)).products.remove(0);
    assert_eq!(
        [18, 0].map(|others| read(others).availability.map(crate::row::Stock::word)),
        [Some("in_stock"), Some("out_of_stock")]
    );
    assert_eq!(read(18).sku, None);
}
