use super::*;

const PRICE: &str = "<p class=price>24 €</p>";

/// Of a page with a heading, a price and this body.
fn stock_of(body: &str) -> Option<String> {
    reading(URL, &format!("{HEADING}{PRICE}{body}"), &[]).products.remove(0).availability
}

#[test]
fn stock_is_read_from_what_is_shown_of_this_product() {
    for (body, expected) in [
        ("<p>ناموجود", Some("out_of_stock")),
        ("<p>نـامـوجــــود", Some("out_of_stock")),
        ("<p>وضعیت ـ مـوجـود", Some("in_stock")),
        ("<button>افـزودن به سبـد</button>", Some("in_stock")),
        ("<p>۳ عدد در انبار", Some("in_stock")),
        ("<p>Қоймада жоқ", Some("out_of_stock")),
        ("<p>موجودی: <b>ناموجود</b><p><button>افزودن به سبد</button>", Some("out_of_stock")),
        ("<p>Если товара нет в наличии, мы позвоним", None),
        (
            "<p>با عرض پوزش، این کالا فعلا موجود نیست و می توانید کالای دیگری را از همین دسته برای خودتان انتخاب کنید",
            Some("out_of_stock"),
        ),
        ("<p>Под заказ", Some("backorder")),
        ("<p style='display: none'>Нет в наличии<p>В наличии", Some("in_stock")),
        ("<select><option>XL - sold out</select><button>Add to bag</button>", Some("in_stock")),
        ("<p class=stock>Out of stock</p><button>Add to bag</button>", None),
        ("<p class=stock>Out of stock</p><button disabled>Add to bag</button>", Some("out_of_stock")),
        ("<button class=add-to-cart><img></button>", Some("in_stock")),
        ("<a href=#order><table><tbody><tr><td>Купить</table></a>", Some("in_stock")),
        ("<a href=/help>راهنمای خرید</a>", None),
        ("<p>Крышка: отсутствует<p>12 sold", None),
        ("<div class=related><p>Sold out</div>", None),
    ] {
        assert_eq!(stock_of(body).as_deref(), expected, "{body}");
    }
}

#[test]
fn a_sold_out_notice_overrules_markup_unless_one_can_buy() {
    let body = format!("{}{PRICE}<p>Sold out</p>", offer("24", "EUR"));
    let product = reading(URL, &format!("{HEADING}{body}"), &[]).products.remove(0);
    assert_eq!((product.availability.as_deref(), &*product.flags[0]), (Some("out_of_stock"), "stock-markup-disagrees"));
    assert_eq!(row(&body).availability.as_deref(), Some("in_stock"));
}

#[test]
fn the_sku_is_the_code_that_a_buyer_sees() {
    for (body, expected) in [
        ("<p>کد محصول: <b>TP-۱۲</b>".into(), Some("TP-۱۲")),
        ("<table><tr><td>Артикул<td>7041<td>530 руб</table>".into(), Some("7041")),
        (format!("{}<p>Item no. TP-12", json_ld(r#""sku": "X9K2""#)), Some("TP-12")),
        (format!("{}<p>120.345.67", json_ld(r#""sku": "sku:12034567""#)), Some("120.345.67")),
        ("<p>SKU: N/A<p>کد تخفیف: TEA20".into(), None::<&str>),
    ] {
        let body: String = body;
        assert_eq!(row(&format!("{PRICE}{body}")).sku.as_deref(), expected, "{body}");
    }
}

#[test]
fn a_long_text_before_the_heading_does_not_crowd_out_what_follows() {
    let page = format!("<p>{}</p>{HEADING}{PRICE}<p>SKU: TP-12", "words ".repeat(8_000));
    assert_eq!(reading(URL, &page, &[]).products[0].sku.as_deref(), Some("TP-12"));
}

#[test]
fn a_number_in_the_address_is_an_inferred_sku_and_never_an_id() {
    let product = reading("https://shop.test/teapot-48213.html", &format!("{HEADING}{PRICE}"), &[]).products.remove(0);
    assert_eq!((product.sku.as_deref(), product.id, &*product.flags[0]), (Some("48213"), None, "sku-inferred"));
}

#[test]
fn brand_gtin_and_categories_come_from_labels_and_breadcrumbs() {
    let trail =
        "<ul class=breadcrumb><li><a href=/>Home</a><li><a href=/k>Kitchen</a><li><a href=#>Green teapot</a></ul>";
    let page = format!("{trail}{HEADING}{PRICE}<p>Бренд: <a href=/b>Chainik</a><p>EAN: 4006381333931");
    let product = reading(URL, &page, &[]).products.remove(0);
    assert_eq!((product.brand.as_deref(), product.gtin.as_deref()), (Some("Chainik"), Some("4006381333931")));
    assert_eq!(product.categories, ["Kitchen"]);
}

#[test]
fn the_name_is_free_of_the_sites_name_and_of_badges() {
    assert_eq!(row(&offer("24", "EUR").replace("Green teapot", "Green teapot - Shop")).name, "Green teapot");
    for page in [
        "<title>Green teapot | Shop</title><h1><b>New</b> Green teapot</h1>",
        "<title>Green teapot | Shop</title><h1><a href=/>Shop</a></h1><div>Green teapot</div>",
        "<title>Catalogue</title><p class=itemname>Green teapot</p>",
    ] {
        assert_eq!(reading(URL, &format!("{page}{PRICE}{BUTTON}"), &[]).products[0].name, "Green teapot", "{page}");
    }
}

#[test]
fn the_canonical_is_taken_only_if_it_names_this_page() {
    let url = |page, href| {
        reading(page, &format!("<link rel=canonical href='{href}'>{HEADING}{PRICE}{BUTTON}"), &[])
            .products
            .remove(0)
            .url
    };
    assert_eq!(url("https://shop.test/sale/pot?ref=1", "/p/pot/").as_deref(), Some("https://shop.test/p/pot/"));
    assert_eq!(url(URL, "/"), None);
    assert_eq!(url(URL, "https://other.test/green-teapot"), None);
    assert_eq!(url("https://shop.test/item.php?id=4", "/item.php"), None);
}

#[test]
fn stock_is_read_from_the_value_of_its_label() {
    for (body, expected) in [
        ("<p>Наличие: 0<p><button>Купить</button>", Some("out_of_stock")),
        ("<p>В наличии: <b>нет</b>", Some("out_of_stock")),
        ("<table><tr><td>Наличие<td>Есть</table>", Some("in_stock")),
        ("<p>موجودی: ۱۰ عدد", Some("in_stock")),
        ("<p>وضعیت: به زودی", Some("out_of_stock")),
        ("<p>Наличие: 2-3 дня", None),
        ("<p>Наличие крышки: нет", None),
        ("<table><tr><th>Наличие<tr><td>0</table>", None),
    ] {
        assert_eq!(stock_of(body).as_deref(), expected, "{body}");
    }
}

#[test]
fn the_classes_of_tilda_and_aspro_do_not_hide_a_notice() {
    for class in ["t-store__prod-popup__btn", "store_view"] {
        let page = format!("{HEADING}{PRICE}<p class={class}>Нет в наличии");
        assert_eq!(reading(URL, &page, &[]).products[0].availability.as_deref(), Some("out_of_stock"), "{class}");
    }
}

#[test]
fn a_sku_needs_no_digit_after_its_label_and_no_label_in_its_element() {
    for (body, expected) in [
        ("<p>SKU: <b>teapot-green</b>", Some("teapot-green")),
        ("<p>SKU: TPG", Some("TPG")),
        ("<p>Артикул: ЧК 012", Some("ЧК 012")),
        ("<p>SKU: none", None),
        ("<table><tr><th>SKU<th>UPC</table>", None),
        ("<p class=article-weight>500g</p>", None),
        ("<p class=product-sku>TP-12</p>", Some("TP-12")),
        ("<p class=sku>500ml<p class=sku>750ml</p>", None),
        ("<p>Модель: TP-12</p><a id=button-cart></a>", Some("TP-12")),
        ("<p>Модель: TP-12", None),
    ] {
        assert_eq!(row(&format!("{PRICE}{body}")).sku.as_deref(), expected, "{body}");
    }
}
