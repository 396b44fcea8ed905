//! `export benchmark`.

use std::collections::HashSet;
use std::process::Command;

use serde_json::{Value, json};

use super::market::{answer_sheet, crawl_shop, matched_market, product, rows, test_rows};
use super::matched;
use crate::support::woo::{WOOCOMMERCE, item, listing};
use crate::support::{Reply, Witness, Workspace, project_file};

const PARTS: [&str; 4] = ["train", "validation", "test-unseen", "test-seen"];

fn all_rows(space: &Workspace) -> Vec<Value> {
    PARTS.iter().flat_map(|part| rows(space, &format!("benchmark/{part}.jsonl"))).collect()
}

/// Every label is true, no pair stands twice, and only `train` and `test-seen` share products, though no offer.
fn assert_sound(space: &Workspace) {
    let read = |part: &str| rows(space, &format!("benchmark/{part}.jsonl"));
    let products =
        |row: &Value| ["title_left", "title_right"].map(|side| product(row[side].as_str().unwrap()).to_owned());
    let ids = |row: &Value| ["id_left", "id_right"].map(|side| row[side].as_u64().unwrap());
    for (index, part) in PARTS.iter().enumerate() {
        let own = read(part);
        assert!(own.iter().all(|row| (row["label"] == 1) == (products(row)[0] == products(row)[1])));
        let pairs: HashSet<_> = own.iter().map(ids).map(|[a, b]| (a.min(b), a.max(b))).collect();
        let ditto = space.read(&format!("benchmark/{part}.txt"));
        assert!(pairs.len() == own.len() && ditto.lines().count() == own.len());
        assert!(ditto.lines().all(|line| line.split('\t').count() == 3 && line.matches("COL ").count() == 8));
        for other in &PARTS[..index] {
            let [own, others] = [own.clone(), read(other)];
            let [own_ids, other_ids] = [&own, &others].map(|rows| rows.iter().flat_map(ids).collect::<HashSet<_>>());
            let [own, others] = [own, others].map(|rows| rows.iter().flat_map(products).collect::<HashSet<_>>());
            assert!(own_ids.is_disjoint(&other_ids), "{part} {other}");
            assert!(own.is_disjoint(&others) || (*other, *part) == ("train", "test-seen"), "{part} {other}");
        }
    }
}

#[test]
fn without_answers_the_test_is_empty_unless_it_may_take_the_models_labels() {
    let space = Workspace::new();
    assert!(space.run("export benchmark").err.contains("run `mehman match`"));
    matched_market(&space);
    let output = space.run("export benchmark");
    assert!(output.code == 0 && output.err.contains("needs 200 more answers") && output.err.contains("mehman review"));
    assert!(test_rows(&space).is_empty() && rows(&space, "benchmark/train.jsonl").len() > 300);

    assert_eq!(space.json("export benchmark --ratios 2,1,1 --test-labels all").len(), 4);
    assert_sound(&space);
    for part in PARTS.map(|part| rows(&space, &format!("benchmark/{part}.jsonl"))) {
        assert!(part.iter().any(|row| row["label"] == 1) && part.iter().any(|row| row["is_hard_negative"] == true));
        assert!(part.iter().all(|row| row["label_source"] == "model"));
    }
    let is_sure = |row: &Value| {
        row["probability"].as_f64().is_some_and(|it| if row["label"] == 1 { it >= 0.9 } else { it <= 0.05 })
    };
    assert!(rows(&space, "benchmark/train.jsonl").iter().all(is_sure));
}

#[test]
fn every_answer_reaches_the_benchmark_and_only_forget_changes_its_test() {
    let space = Workspace::new();
    let shops = matched_market(&space);
    let line = answer_sheet(&space, 280, "--by sara").lines().remove(0);
    assert_eq!([&line["test_pairs"], &line["training_answers"], &line["answers_needed"]], [220, 60, 0]);
    let first = space.json("export benchmark").remove(0);
    assert_sound(&space);
    let test = test_rows(&space);
    assert_eq!((test.len(), all_rows(&space).iter().filter(|row| row["labelled_by"] == "sara").count()), (220, 280));
    assert!(
        test.iter()
            .all(|row| row["label_source"] == "person" && row.get("probability").or(row.get("evidence")).is_none())
    );
    assert!(space.read("benchmark/README.md").contains("the precision of such a label is 1.000"));

    // A year later there is another shop, one has changed all its titles and prices, and one has been started afresh.
    space.move_clock(365 * 24);
    crawl_shop(&space, 5);
    shops[0].offers.lock().unwrap().iter_mut().for_each(|offer| *offer = (format!("{} جدید", offer.0), 2500));
    space.run(&format!("reset {}", shops[1].site.origin));
    shops[..2].iter().for_each(|shop| _ = space.catalog(&shop.site));
    matched(&space);
    let later = space.json("export benchmark --seed 7").remove(0);
    assert_sound(&space);
    assert_eq!((test_rows(&space), &later["version"], &later["digest"]), (test.clone(), &json!(1), &first["digest"]));
    assert_eq!(space.json("export benchmark --format parquet")[0]["digest"], first["digest"]);
    assert!(!space.path("benchmark/train.jsonl").exists());

    space.run("forget b.test");
    assert_eq!(space.json("export benchmark")[0]["version"], 2);
    let is_kept = |row: &&Value| !row.to_string().contains("b.test");
    let ids = |rows: Vec<&Value>| rows.into_iter().map(|row| row["pair_id"].clone()).collect::<Vec<_>>();
    assert_eq!(ids(test_rows(&space).iter().collect()), ids(test.iter().filter(is_kept).collect()));
    assert!(!space.tables()["reviews"].contains("اصل") && !space.path("benchmark/train.parquet").exists());
}

#[test]
fn a_models_answers_are_model_labelled_and_stay_out_of_the_test_until_a_person_gives_their_own() {
    let space = Workspace::new();
    matched_market(&space);
    let line = answer_sheet(&space, 200, "--by model:judge").lines().remove(0);
    assert_eq!([&line["model_answers"], &line["test_pairs"]], [200, 0]);
    let answers_of_model = space.read("answers.csv");
    assert!(space.run("export benchmark").err.contains("--test-labels answered"));
    assert_sound(&space);
    let judged: Vec<_> = all_rows(&space).into_iter().filter(|row| row["labelled_by"] == "model:judge").collect();
    assert!(
        test_rows(&space).is_empty() && judged.len() == 200 && judged.iter().all(|row| row["label_source"] == "model")
    );

    space.run("export benchmark --test-labels answered");
    assert_eq!(crate::support::column(&test_rows(&space), "labelled_by"), ["model:judge"; 200]);

    assert_eq!(answer_sheet(&space, 200, "--by sara").lines()[0]["model_answers"], 0);
    space.write("again.csv", answers_of_model.replace("yes", "no"));
    assert!(
        space.run("match --answers again.csv --by model:judge").err.contains("Kept the earlier answer for 200 pairs")
    );
    space.run("export benchmark");
    assert_sound(&space);
    assert_eq!(test_rows(&space).len(), 200);

    let saras = space.read("answers.csv");
    space.write("again.csv", saras.replace("yes", "no"));
    assert!(space.run("match --answers again.csv --by reza").err.contains("said the opposite"));
    space.write("again.csv", saras.replace("yes", "withdraw").replace(",no", ",withdraw"));
    assert_eq!(space.run("match --answers again.csv").code, 1);
    assert_eq!(space.json("match --answers again.csv --by reza")[0]["model_answers"], 200);
    assert!(space.run("export benchmark").err.contains("The folder's test was version 2"));
    assert!(space.run("export benchmark --task brand --out benchmark").err.contains("name another folder"));
}

/// A shop whose pages give each of its 30 kettles a barcode.
fn shop_with_barcodes(space: &Workspace, name: &str) {
    let site = Witness::new(name, move |visit| {
        let number = |path: &str| path.strip_prefix("/product/")?.parse::<usize>().ok();
        let name = |number: usize| format!("کتری برقی بهار مدل KT{}", 100 + number);
        match visit.path.as_str() {
            "/" => Some(Reply::html(WOOCOMMERCE)),
            path if path.contains("/products?") => {
                let named = |id: usize| {
                    let mut item = item(visit, id);
                    item["name"] = json!(name(id - 1));
                    item
                };
                Some(listing((1..=30).map(named).collect(), visit))
            }
            path => number(path).map(|number| {
                let digits = format!("626012345{number:03}");
                let sum: u32 = digits.bytes().zip([1, 3].iter().cycle()).map(|(digit, weight)| u32::from(digit - b'0') * weight).sum();
                let offer = json!({"@type": "Offer", "price": "1246", "priceCurrency": "IRT"});
                let markup = json!({"@type": "Product", "name": name(number), "gtin": format!("{digits}{}", (10 - sum % 10) % 10), "offers": offer});
                Reply::html(format!(r#"<h1>{}</h1><script type="application/ld+json">{markup}</script>"#, name(number)))
            }),
        }
    });
    space.catalog(&site);
}

#[test]
fn barcodes_fill_the_test_at_its_first_export_and_later_only_when_asked() {
    let space = Workspace::new();
    let export = |options: &str| {
        matched(&space);
        (space.json(&format!("export benchmark --ratios 1,0,1 {options}"))[0]["version"].clone(), test_rows(&space))
    };
    ["a.test", "b.test"].iter().for_each(|name| shop_with_barcodes(&space, name));
    let (version, first) = export("");
    assert!(version == 1 && first.iter().all(|row| row["label_source"] == "identifier"));
    assert!([0, 1].iter().all(|label| first.iter().any(|row| row["label"] == *label)));
    assert!(rows(&space, "benchmark/baselines/mehman.jsonl").iter().all(|row| row["probability"].as_f64() < Some(1.0)));

    shop_with_barcodes(&space, "c.test");
    assert_eq!(export(""), (version, first.clone()));
    let (version, grown) = export("--grow-test");
    assert!(version == 2 && grown.len() > first.len());
}

#[test]
#[ignore = "needs Python with datasets"]
fn load_dataset_opens_it_in_every_file_type() {
    let space = Workspace::new();
    matched_market(&space);
    answer_sheet(&space, 40, "");
    for format in ["jsonl", "csv", "parquet"] {
        let parts = space.json(&format!("export benchmark --format {format}"));
        let filled = parts.iter().filter(|part| part["rows"] != 0);
        let sizes: Value =
            filled.map(|part| (part["part"].as_str().unwrap().replace('-', "_"), part["rows"].clone())).collect();
        let mut python = Command::new(std::env::var("MEHMAN_TEST_PYTHON").unwrap_or("python3".into()));
        python.arg(project_file("tests/open_benchmark.py")).arg(space.path("benchmark"));
        python.env("HF_HOME", space.path("cache")).env("HF_HUB_OFFLINE", "1");
        assert_eq!(space.spawn(python).finish().lines(), [sizes], "{format}");
    }
}
