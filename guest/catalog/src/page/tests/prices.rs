use super::*;

#[test]
fn a_price_split_across_elements_is_joined() {
    for body in [
        "<p class=price>€1,249<sup>90</sup>",
        "<p class=price>1.249<sup>90</sup> €",
        "<p class=price><b>1</b> <b>249</b><i>,90</i>&nbsp;&euro;",
        "<div class=price><div>1249</div><div class=cents>90</div><div>€</div></div>",
        "<p class=price>1249<sup>€90</sup>",
    ] {
        assert_eq!(money(&row(body)), "1249.9 EUR", "{body}");
    }
}

#[test]
fn a_struck_price_is_the_regular_one_and_a_range_is_flagged() {
    assert_eq!(row("<p><s>30 €</s> 24 €").regular_price.as_deref(), Some("30"));
    let range = row("<p class=price>24 € – 40 €");
    assert_eq!(
        (money(&range), range.regular_price, range.flags),
        ("24 EUR".into(), None, vec![ProductFlag::PriceRange])
    );
}

#[test]
fn what_a_buyer_sees_outranks_markup_and_agreement_raises_confidence() {
    let agreed = row(&format!("{}<p class=price>24,00 €", offer("24", "EUR")));
    let stale = row(&format!("{}<p class=price><del>30 €</del> 24 €", offer("30", "EUR")));
    assert_eq!((money(&agreed), &*agreed.source, agreed.flags.len()), ("24 EUR".into(), "json-ld", 0));
    assert_eq!(
        (money(&stale), &*stale.source, stale.flags[0]),
        ("24 EUR".into(), "text", ProductFlag::MarkupDisagrees)
    );
    assert!(agreed.confidence > stale.confidence);
    assert_eq!(money(&row(&format!("{}<p>Gift wrap for 2 € if you ask", offer("24", "EUR")))), "24 EUR");
}

#[test]
fn a_lower_price_that_follows_with_only_its_label_is_the_current_one() {
    for body in ["<p>Price: 30 €<p>Your price: 24 €", "<p>De: 30 €<p>Por: 24 €", "<p>قیمت: 30 €<p>قیمت فروش: 24 €"]
    {
        let product = row(body);
        assert_eq!((money(&product), product.regular_price), ("24 EUR".into(), Some("30".into())), "{body}");
    }
    assert_eq!(money(&row("<p>Price: 30 €<p>Price for members: 24 €")), "30 EUR");
}

#[test]
fn kopecks_are_read_as_price_lists_write_them() {
    assert_eq!(money(&row("<p>Цена: 740-00 руб.")), "740 RUB");
    assert_eq!(money(&row("<p>Цена: 740 руб. 05 коп.")), "740.05 RUB");
}
