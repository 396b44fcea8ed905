//! The benchmarks of brands and categories.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::market::rows;
use crate::support::woo::{WOOCOMMERCE, item, listing};
use crate::support::{Reply, Witness, Workspace, column};

const KINDS: [(&str, &str); 3] = [("جاروبرقی", "نظافت"), ("چای ساز", "آشپزخانه"), ("سشوار", "Uncategorized")];
const BRANDS: [&str; 4] = ["فیلیپس", "بوش", "پاناسونیک", "متفرقه"];

/// The shop `signed.test` gives its own name as the brand of everything.
fn crawl(space: &Workspace, name: &'static str) {
    let site = Witness::new(name, move |visit| {
        let product = |id: usize| {
            let (mut item, (kind, category), brand) = (item(visit, id), KINDS[id % 3], BRANDS[id % 4]);
            item["name"] = json!(format!("{kind} {brand} مدل {}{}", &name[..2].to_uppercase(), 100 + id));
            item["brands"] = json!([{"name": if name == "signed.test" { "فروشگاه من" } else { brand }}]);
            item["categories"] = json!([{"name": category}]);
            item
        };
        match visit.path.as_str() {
            "/" => Some(Reply::html(WOOCOMMERCE)),
            path => path.contains("/products?").then(|| listing((1..=12).map(product).collect(), visit)),
        }
    });
    space.catalog(&site);
}

#[test]
fn titles_get_their_shops_labels_in_parts_that_share_no_shop_and_are_scored() {
    let space = Workspace::new();
    ["aa.test", "bb.test", "cc.test", "dd.test", "signed.test"].iter().for_each(|name| crawl(&space, name));
    let read = |task: &str, part: &str| rows(&space, &format!("benchmark-{task}/{part}.jsonl"));
    // A shop's part depends on its name, which includes a random port. So a seed is searched for that puts two of the
    // first four shops into the test set.
    let export =
        |task: &str, seed: usize| space.json(&format!("export benchmark --task {task} --ratios 1,0,1 --seed {seed}"));
    let splits =
        |seed: usize| column(space.json(&format!("export shops --ratios 1,0,1 --seed {seed}"))[..4].iter(), "split");
    let seed = (0..).find(|&seed| splits(seed).iter().filter(|split| *split == "test").count() == 2).unwrap();
    for (task, labels) in [("brand", &BRANDS[..3]), ("category", &[KINDS[0].1, KINDS[1].1])] {
        export(task, seed);
        let [train, test] = ["train", "test"].map(|part| read(task, part));
        let values = |rows: &[Value], name: &str| column(rows, name).into_iter().collect::<HashSet<_>>();
        assert!(values(&train, "shop").is_disjoint(&values(&test, "shop")));
        assert_eq!(values(&[train, test].concat(), "label"), labels.iter().map(|label| label.to_string()).collect());
    }

    let test = read("brand", "test");
    let said = |row: &Value| match row["label"].as_str().unwrap() {
        "فیلیپس" => json!("PHILIPS"),
        "بوش" => json!("فیلیپس"),
        _ => Value::Null,
    };
    space.write(
        "said.jsonl",
        test.iter().map(|row| format!("{}\n", json!({"id": row["id"], "label": said(row)}))).collect::<String>(),
    );
    let line = space.json("score said.jsonl --benchmark benchmark-brand --out brands.html").remove(0);
    assert_eq!([&line["precision"], &line["recall"], &line["baselines"]["mehman"]["f1"]], [0.5, 0.333, 1.0]);
    assert!(space.read("brands.html").contains("Wrong labels: the worst 6 of 6"));
    let baseline = space.json("score benchmark-category/baselines/tfidf.jsonl --benchmark benchmark-category");
    assert_eq!(baseline[0]["f1"], 1.0);

    crawl(&space, "ee.test");
    assert_eq!((&export("brand", seed + 1)[0]["version"], read("brand", "test")), (&json!(1), test.clone()));
    let shop = test[0]["shop"].as_str().unwrap();
    space.run(&format!("reset http://{shop}"));
    space.run(&format!("forget http://{shop}"));
    assert!(export("brand", seed)[0]["version"] == 2 && !space.tables()["test_titles"].contains(shop));
}
