use super::*;

#[test]
fn links_and_explanations_come_only_when_asked_for() {
    let page = format!("{HEADING}<p><del>30 €</del> 24 €{BUTTON}<a href=cups>Cups</a>");
    let plain = reading(URL, &page);
    assert!(plain.follow.is_empty() && plain.explanation.is_empty());
    let full =
        reading_for(URL, &page, ProductRequest { wants_links: true, wants_explanation: true, ..Default::default() });
    assert_eq!(full.follow, ["https://shop.test/cups"]);
    assert!(full.explanation.iter().any(|line| line.contains("\"30 €\"") && line.contains("old price")));
    assert!(full.explanation.iter().any(|line| line.starts_with("price: 24 EUR")));
}

#[test]
fn the_operators_settings_outrank_the_page() {
    let page = "<p class=price>24 €</p><b id=n>Odd &amp; pot</b><i class=p><u>31,</u>000</i><i class=p>9</i><meta id=s content=K-4><q>ناموجود</q>";
    let [name, price, sku, availability] = ["#n", "i.p", "#s", "q"].map(|selector| Some(selector.into()));
    let selectors = Selectors { name, price, sku, availability, ..Default::default() };
    let settings = ShopSettings { selectors, currency: Some("IRT".into()), ..Default::default() };
    let product = reading_for(URL, page, with_settings(settings)).products.remove(0);
    assert_eq!((&*product.name, money(&product), &*product.source), ("Odd & pot", "31000 IRT".into(), "selector"));
    assert_eq!(
        (product.sku.as_deref(), product.availability.map(crate::row::Stock::word)),
        (Some("K-4"), Some("out_of_stock"))
    );
}

#[test]
fn a_bad_setting_is_an_error_that_names_it() {
    let error = |settings| crate::page::read(&crate::document(URL, ""), &with_settings(settings)).unwrap_err();
    let selectors = Selectors { price: Some("p >".into()), ..Default::default() };
    assert!(error(ShopSettings { selectors, ..Default::default() }).starts_with("price-selector"));
    assert!(error(ShopSettings { currency: Some("shells".into()), ..Default::default() }).starts_with("currency"));
}
