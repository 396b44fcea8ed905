//! The exports that a model is trained on: filters, views, and the dataset folder.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::sites::{changing, product, shop_answer};
use crate::support::{Reply, Witness, Workspace, column, project_file};

const SHOPS: u32 = 12;

/// Twelve shops. Product `n` of the five in each costs 9,000 times `n + 1` toman, so text and numbers sort apart.
fn crawled() -> Workspace {
    let site = Witness::new("s0.test", |visit| {
        let priced = |number: &str| Some(product(number, 9000 * (number.parse::<u32>().ok()? + 1)));
        visit.path.strip_prefix("/product/").map_or_else(|| shop_answer(visit, 5), priced)
    });
    let target = |number| format!("http://s{number}.test:{} --resolve=s{number}.test=127.0.0.1 ", site.port);
    let space = Workspace::new();
    space.json(&format!("catalog {} --pause 0", (0..SHOPS).map(target).collect::<String>()));
    space
}

#[test]
fn filters_choose_by_shop_date_confidence_and_life() {
    let site = changing(3, |visit, crawl| (visit.path == "/product/2" && crawl == 2).then(|| Reply::status(404)));
    let space = Workspace::new();
    for day in ["2031-03-01T12:00:00Z", "2031-03-20T12:00:00Z"] {
        space.set_clock(day.parse().unwrap());
        space.catalog(&site);
    }
    for (filter, rows) in [
        ("", 3),
        ("--live", 2),
        ("--since 2031-03-02", 2),
        ("--since 2031-03-21", 0),
        ("--until 2031-03-01", 3),
        ("--until 2031-03-01T11:00:00Z", 0),
        ("--min-confidence 0,5", 3),
        ("--min-confidence 1", 0),
        (&format!("--shop {}", site.origin), 3),
    ] {
        assert_eq!(
            ["products", "history"].map(|table| space.json(&format!("export {table} {filter}")).len()),
            [rows; 2],
            "{filter}"
        );
    }
    for (filter, fault) in
        [("--shop other.test", "no shop is stored"), ("--since 1405-01-01", "Gregorian"), ("--ratios 80,20", "shares")]
    {
        let output = space.run(&format!("export products {filter}"));
        assert!(output.code == 2 && output.err.contains(fault), "{}", output.err);
    }
}

#[test]
fn whole_products_join_their_variants() {
    let variant = |colour, price, stock| json!({"sku": colour, "color": colour, "offers": {"price": price, "priceCurrency": "IRT", "availability": stock}});
    let variants =
        [variant("red", 700, "OutOfStock"), variant("blue", 900, "InStock"), variant("grey", 800, "InStock")];
    let group = json!({"@type": "ProductGroup", "name": "کتری برقی", "hasVariant": variants});
    let page = format!("<title>کتری برقی</title><script type=application/ld+json>{group}</script><h1>کتری برقی</h1>");
    let (space, site) = (
        Workspace::new(),
        changing(2, move |visit, _| (visit.path == "/product/0").then(|| Reply::html(page.clone()))),
    );
    space.catalog(&site);
    let rows = space.json("export whole-products");
    assert_eq!((space.products().len(), column(&rows, "variants")), (4, vec!["0".into(), "3".into()]));
    let joined = rows.iter().find(|row| row["variants"] == 3).unwrap();
    assert_eq!(
        json!([joined["price"], joined["highest_price"], joined["availability"], joined["sku"]]),
        json!(["800", "900", "in_stock", null])
    );
}

#[test]
fn the_seed_and_the_ratios_deal_the_shops_and_no_empty_split_is_written_in_silence() {
    let space = crawled();
    let splits = |options: &str| {
        space.json(&format!("export shops {options}")).iter().map(|row| row["split"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(splits(""), splits("--ratios 80,10,10"));
    assert_ne!(splits("--ratios 1,1,1 --seed 1"), splits("--ratios 1,1,1 --seed 2"));

    space.run("export dataset --ratios 0,0,1");
    let output = space.run("export dataset --ratios 1,0,0");
    assert!(
        output.code == 0
            && output.err.contains("no test split")
            && !space.path("dataset/products/test.parquet").exists()
    );
    assert!(space.read("dataset/README.md").contains("| products | train | 60 |"));
    assert!(space.run("export products --split --ratios 1,0,0").err.contains("products.test.jsonl has no row"));
    space.write("README.md", "mine");
    assert_eq!((space.run("export dataset --out .").code, space.read("README.md")), (2, "mine".into()));
}

#[test]
fn the_overview_shows_a_shops_words_as_text_and_samples_can_be_exported() {
    let site = changing(50, |visit, _| {
        let markup = json!({"@type": "Product", "name": "کتری برقی", "category": "&lt;img src=x", "offers": {"price": 5000, "priceCurrency": "IRT"}});
        visit
            .path
            .starts_with("/product/")
            .then(|| Reply::html(format!("<script type=application/ld+json>{markup}</script><h1>کتری برقی</h1>")))
    });
    let space = Workspace::new();
    space.catalog(&site);
    let page = space.run("export overview").out;
    assert!(
        page.contains("img src=x")
            && !page.contains("<img")
            && page.contains("from 3,000")
            && page.contains("#prices-alike"),
        "{page}"
    );
    assert!(space.json("export samples")[0]["html"].as_str().unwrap().contains("<h1>"));
}

#[test]
#[ignore = "needs Python with datasets and duckdb"]
fn the_folder_opens_in_datasets_and_duckdb_with_money_as_numbers() {
    let space = crawled();
    let load = || {
        assert_eq!(space.run("export dataset --ratios 2,0,1").code, 0);
        let mut python = Command::new(std::env::var("MEHMAN_TEST_PYTHON").unwrap_or("python3".into()));
        python.arg(project_file("tests/open_dataset.py")).arg(space.path("dataset"));
        python.env("HF_HOME", space.path("cache")).env("HF_HUB_OFFLINE", "1");
        space.spawn(python).finish().lines().remove(0)
    };
    let found: Value = load();
    let rows = 5 * SHOPS;
    assert_eq!(
        found,
        json!({"rows": rows, "history_rows": rows, "highest": 450_000, "median": 270_000.0, "has_validation": false})
    );
    // C18: the library's cache does not bring a forgotten shop back.
    space.run(&format!("forget {}", space.products()[0]["shop"].as_str().unwrap()));
    assert_eq!(load()["rows"], rows - 5);
}
