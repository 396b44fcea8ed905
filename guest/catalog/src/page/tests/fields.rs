use super::*;

const PRICE: &str = "<p class=price>24 €</p>";

#[test]
fn a_sold_out_notice_overrules_markup_unless_one_can_buy() {
    let body = format!("{}{PRICE}<p>Sold out</p>", offer("24", "EUR"));
    let product = reading(URL, &format!("{HEADING}{body}")).products.remove(0);
    assert_eq!(
        (product.availability.map(crate::row::Stock::word), product.flags[0]),
        (Some("out_of_stock"), ProductFlag::StockMarkupDisagrees)
    );
    assert_eq!(row(&body).availability.map(crate::row::Stock::word), Some("in_stock"));
}

#[test]
fn a_long_text_before_the_heading_does_not_crowd_out_what_follows() {
    let page = format!("<p>{}</p>{HEADING}{PRICE}<p>SKU: TP-12", "words ".repeat(8_000));
    assert_eq!(reading(URL, &page).products[0].sku.as_deref(), Some("TP-12"));
}

#[test]
fn a_number_in_the_address_that_the_page_shows_is_an_inferred_sku_and_never_an_id() {
    let product =
        reading("https://shop.test/teapot-48213.html", &format!("{HEADING}{PRICE}<p>No. 48213")).products.remove(0);
    assert_eq!((product.sku.as_deref(), product.id, product.flags[0]), (Some("48213"), None, ProductFlag::SkuInferred));
}

#[test]
fn brand_gtin_and_categories_come_from_labels_and_breadcrumbs() {
    let trail =
        "<ul class=breadcrumb><li><a href=/>Home</a><li><a href=/k>Kitchen</a><li><a href=#>Green teapot</a></ul>";
    let page = format!("{trail}{HEADING}{PRICE}<p>Бренд: <a href=/b>Chainik</a><p>EAN: 4006381333931");
    let product = reading(URL, &page).products.remove(0);
    assert_eq!((product.brand.as_deref(), product.gtin.as_deref()), (Some("Chainik"), Some("4006381333931")));
    assert_eq!(product.categories, ["Kitchen"]);
}

#[test]
fn the_name_is_free_of_the_sites_name() {
    assert_eq!(row(&offer("24", "EUR").replace("Green teapot", "Green teapot - Shop")).name, "Green teapot");
}

#[test]
fn the_canonical_is_taken_only_if_it_names_this_page() {
    let url = |page, href| {
        reading(page, &format!("<link rel=canonical href='{href}'>{HEADING}{PRICE}{BUTTON}")).products.remove(0).url
    };
    assert_eq!(url("https://shop.test/sale/pot?ref=1", "/p/pot/").as_deref(), Some("https://shop.test/p/pot/"));
    assert_eq!(url("https://shop.test/index.php?product_id=4", "/green-teapot").as_deref(), Some(URL));
    assert_eq!(url("https://shop.test/sale/51234/pot", "/p/51234").as_deref(), Some("https://shop.test/p/51234"));
    assert_eq!(
        [url(URL, "/"), url(URL, "/teapot"), url("https://shop.test/i.php?pid=4", "/i.php?pid=5")],
        [None, None, None]
    );
    assert_eq!(url(URL, "https://other.test/green-teapot"), None);
    assert_eq!(url("https://shop.test/item.php?id=4", "/item.php"), None);
}
