use super::*;

fn details(before: &str, after: &str) -> Product {
    let page = format!("{before}{HEADING}<p class=price>24 €</p>{BUTTON}{after}");
    reading_for(URL, &page, with_settings(ShopSettings { keeps_specs: true, ..Default::default() })).products.remove(0)
}

#[test]
fn the_path_is_the_trail_of_categories_and_never_a_brands() {
    for (crumbs, expected) in [
        ("Home/Shop/Kitchen/Tea/Green teapot", "Kitchen/Tea"),
        ("Home/Kitchen/Chainik", "Kitchen/Chainik"),
        ("Home/Brands/Chainik/Green teapot", ""),
        ("Home/Chainik", ""),
    ] {
        let links: String = crumbs.split('/').map(|crumb| format!("<a href=/c>{crumb}</a>")).collect();
        let found = details(&format!("<p class=breadcrumb>{links}</p>"), "<p>Brand: Chainik");
        assert_eq!(found.category_path.join("/"), expected);
    }
}

#[test]
fn a_part_number_is_the_makers_and_not_the_shops_own_code() {
    assert_eq!(details("", &json_ld(r#""sku": "A1", "mpn": "TP-900""#)).mpn.as_deref(), Some("TP-900"));
    assert_eq!(details("", &json_ld(r#""sku": "A1", "mpn": "A1""#)).mpn, None);
    assert_eq!(details("", "<table><tr><th>پارت نامبر<td>TP-900</table>").mpn.as_deref(), Some("TP-900"));
}

#[test]
fn specifications_come_from_their_own_tables_only() {
    for body in [
        "<table class=shop_attributes><tr><th>Volume:<td><p>1 l</table>",
        "<h2>Specifications</h2><table><tbody><tr><td>Volume<td>1 l<tr><td>Price<td>24 €</table>",
        "<dl class=data-specs><dt>Volume<dd>1 l<dt>Volume<dd>2 l</dl>",
        "<div id=params><ul><li><div><span>Volume</span></div><div>1 l</div></ul></div>",
        &json_ld(r#""sku": "A1", "additionalProperty": [{"name": "Volume", "value": "1 l"}]"#),
    ] {
        assert_eq!(details("", body).specs, [("Volume".into(), "1 l".into())], "{body}");
    }
    for body in
        ["<table><tr><td>Monday<td>9 to 5</table>", "<table class='specs sellers'><tr><td>Ann Lee<td>new</table>"]
    {
        assert_eq!(details("", body).specs, [], "{body}");
    }
}

#[test]
fn a_sku_that_is_a_global_barcode_is_the_gtin() {
    let gtin = |sku| row(&format!("<p class=price>24 €<p>SKU: {sku}</p>")).gtin;
    assert_eq!(
        [gtin("4006381333931"), gtin("2001234567893"), gtin("4006381333932")],
        [Some("4006381333931".into()), None, None]
    );
}

#[test]
fn a_path_holds_only_categories() {
    let path = |before: &str, after: &str| {
        let page = format!(
            "<title>Green teapot | Shop</title>{before}<h1>Green teapot</h1><p class=price>24 €</p>{BUTTON}{after}"
        );
        reading(URL, &page).products.remove(0).category_path
    };
    let trail = "<nav class=breadcrumb><a href=/>Home</a><a href=/kitchen>Kitchen</a></nav>";
    let neighbours = "<div><a href=/cup>Blue cup</a><a href=/shop>Back to products</a></div>";
    let shared_id = r#"<script type=application/ld+json>[{"@type": "WebPage", "@id": "/pot", "name": "Buy a teapot - Shop"},
        {"@type": "BreadcrumbList", "itemListElement": [{"name": "Home"}, {"name": "Kitchen"}, {"item": {"@id": "/pot", "name": "Green teapot"}}]}]</script>"#;
    assert_eq!(path(&format!("<div class=breadcrumbs-wrapper>{trail}{neighbours}</div>"), ""), ["Kitchen"]);
    assert_eq!(path(shared_id, ""), ["Kitchen"]);
    assert_eq!(path("", "<p>دسته بندی: <a href=#>آشپزخانه</a></p>"), ["آشپزخانه"]);
    assert_eq!(path("", "<p><span>no reviews</span> <span>Category: <a href=#>Kitchen</a></span></p>"), ["Kitchen"]);
    assert_eq!(path("", "<ul><li>Category:</li><li>Share this</li></ul>"), [""; 0]);
    assert_eq!(path("", "<p>Category: <a href=/a>Gifts</a>, <a href=/b>Kitchen</a></p>"), [""; 0]);
    assert_eq!(path("<div class=breadcrumb><a href=/>خانه</a><a href=/product>محصول</a></div>", ""), [""; 0]);
}
