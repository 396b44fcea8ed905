//! `match --offers`, `match --pairs` and `extract title`.

use serde_json::{Value, json};

use super::Shop;
use crate::support::{Workspace, column};

fn lines(values: impl IntoIterator<Item = Value>) -> String {
    values.into_iter().map(|value| format!("{value}\n")).collect()
}

#[test]
fn a_conflict_keeps_offers_apart_and_a_colour_or_a_spelling_does_not() {
    let phone = "گوشی موبایل سامسونگ مدل Galaxy A54 ظرفیت 128 گیگابایت";
    let cases = [
        ("خرید گوشی Samsung گلکسی A۵۴ حافظه ۱۲۸ گیگ مشکی (ارسال رایگان)", true),
        ("گوشی موبایل سامسونگ مدل Galaxy A54 ظرفیت 256 گیگابایت", false),
        ("گوشی موبایل سامسونگ مدل Galaxy A34 ظرفیت 128 گیگابایت", false),
        ("قاب مناسب برای گوشی موبایل سامسونگ Galaxy A54", false),
        ("گوشی موبایل سامسونگ مدل Galaxy A54 ظرفیت 128 گیگابایت کارکرده", false),
    ];
    let mut pairs: Vec<_> = cases.iter().map(|(name, _)| json!({"a": {"name": phone}, "b": {"name": name}})).collect();
    pairs.push(
        json!({"a": {"name": "کتری", "gtin": "6260123450012"}, "b": {"name": "Kettle", "gtin": 6260123450012_u64}}),
    );
    pairs.push(json!({"a": {"name": phone, "gtin": "6260123450012"}, "b": {"name": phone, "gtin": "6260123450029"}}));
    let answers = Workspace::new().pipe("match --pairs - --json", lines(pairs)).lines();
    let expected: Vec<_> = cases.iter().map(|(_, is_match)| *is_match).chain([true, false]).collect();
    assert_eq!(
        answers.iter().map(|answer| answer["is_match"].as_bool().unwrap()).collect::<Vec<_>>(),
        expected,
        "{answers:?}"
    );
    assert_eq!((&answers[1]["probability"], &answers[1]["evidence"]), (&json!(0.0), &json!(["- another quantity"])));
}

#[test]
fn a_title_that_fits_two_products_does_not_chain_them() {
    let names =
        ["128 گیگ", "128GB", "", "", "256 گیگابایت", "256GB"].map(|size| format!("گوشی سامسونگ مدل Galaxy A54 {size}"));
    let offers = names
        .iter()
        .chain([&"دفتر نقاشی".into()])
        .zip(0..)
        .map(|(name, id)| json!({"id": id, "shop": format!("s{id}"), "name": name}))
        .collect::<Vec<_>>();
    let answers = Workspace::new().pipe("match --offers - --json", lines(offers)).lines();
    let cluster = |index: usize| answers[index]["cluster"].as_u64();
    assert!(
        cluster(0) == cluster(1) && cluster(4) == cluster(5) && cluster(0).unwrap() != cluster(4).unwrap(),
        "{answers:?}"
    );
    assert_eq!(answers[6], json!({"id": 6, "shop": "s6", "cluster": null}));
}

#[test]
fn a_file_is_read_however_it_was_saved_and_a_bad_line_costs_only_itself() {
    let (space, offer) = (Workspace::new(), json!({"name": "سینک اخوان مدل 310"}));
    let clean = lines([json!({"a": offer, "b": offer})]);
    let utf16: Vec<_> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = space.pipe("match --pairs - --json", &clean).lines();
    for saved in [utf16, format!("\u{feff}\r\n{}\r\n\r\n", clean.trim()).into(), clean.trim().into()] {
        assert_eq!(space.pipe("match --pairs - --json", saved).lines(), expected);
    }
    let output = space.pipe("match --pairs - --json", format!("[1]\n{}{clean}", lines([json!({"a": offer})])));
    let errors: Vec<_> = output.lines().into_iter().map(|line| line["error"].clone()).collect();
    assert_eq!(
        (output.code, json!(errors)),
        (1, json!(["line 1: it is not one JSON object", "line 2: `b`: an offer has no `name`", null]))
    );
    let output = space.pipe("match --offers - --json", lines([offer, json!({"id": "x", "shop": "s", "name": "دفتر"})]));
    assert!(
        output.code == 1 && output.lines().len() == 1 && output.err.contains("line 1: it has no `id`"),
        "{}",
        output.err
    );
    assert!(space.pipe("match --offers -", vec![b'['; 2 << 20]).err.contains("longer than 1 MiB"));
}

#[test]
fn offers_give_the_same_clusters_from_any_kind_of_file() {
    let space = Workspace::new();
    let sizes = [("a.test", "128GB"), ("b.test", "128 گیگ"), ("c.test", "256GB")];
    for (shop, size) in sizes {
        Shop::crawled(&space, shop, [(format!("گوشی سامسونگ #1, مدل Galaxy A55 {size}"), 1000)]);
    }
    let clusters = |file: &str| column(&space.json(&format!("match --offers {file}")), "cluster");
    for file in ["offers.jsonl", "offers.csv", "offers.parquet"] {
        space.run(&format!("export products --out {file}"));
        assert_eq!(clusters(file), ["1", "1", "null"], "{file}");
    }
    let rows = sizes.map(|(shop, size)| {
        ["1".into(), shop.into(), format!("گوشي سامسونگ مدل Galaxy A55 {size}"), "1,250,000".into()]
    });
    let header = [" ID", "Shop", "Name", "Price"].map(String::from);
    let text: String = [header].iter().chain(&rows).map(|row| row.join(";") + "\r\n").collect();
    space.write("excel.csv", encoding_rs::WINDOWS_1256.encode(&format!("Offers;;;\r\n{}", text.replace('ی', "ي"))).0);
    assert_eq!(clusters("excel.csv"), ["1", "1", "null"]);

    space.write("grouped.csv", "id;shop;name;barcode\n1;a;کتری;6.260.123.450.012\n2;b;Kettle;6260123450012.0\n");
    assert_eq!(clusters("grouped.csv"), ["1", "1"]);

    space.write("unnamed.csv", "id,title\n1,دفتر\n");
    assert!(space.run("match --offers unnamed.csv").err.contains("no column `shop` and no column `name`"));
    space.write("unquoted.csv", "id,shop,name\n1,a,دفتر, 100 برگ\n");
    assert!(space.run("match --offers unquoted.csv").err.contains("line 2: it has more cells than the header"));
}

#[test]
fn extract_title_answers_each_line_in_order() {
    let titles = [
        json!({"name": "چای ساز پارس خزر مدل TM-3500"}),
        json!({}),
        json!({"name": "روغن لادن 1/5 لیتری", "brand": "Ladan"}),
    ];
    let output = Workspace::new().pipe("extract title -", lines(titles));
    let answers = output.lines();
    assert_eq!((output.code, &answers[0]["brand"], &answers[2]["brand"]), (1, &json!("پارس خزر"), &json!("لادن")));
    assert_eq!(
        (&answers[0]["codes"], &answers[1]["error"]),
        (&json!(["TM-3500"]), &json!("line 2: an offer has no `name`"))
    );
    assert_eq!((&answers[2]["brand_id"], &answers[2]["quantities"][0]["amount"]), (&json!("ladan"), &json!(1500.0)));
}
