//! `mehman score`, `export candidates` and `match --scores`.

use serde_json::{Value, json};

use super::market::{MODELS, answer_sheet, matched_market, product, test_rows};
use super::{groups, matched};
use crate::support::Workspace;

#[test]
fn predictions_are_scored_beside_the_baselines_and_bad_ones_are_refused() {
    let space = Workspace::new();
    matched_market(&space);
    space.run("export benchmark");
    assert!(space.run("score benchmark/train.jsonl").err.contains("answer pairs with `mehman review`"));
    answer_sheet(&space, 200, "");
    space.run("export benchmark");
    let test = test_rows(&space);
    let predict = |header: &str, cell: &dyn Fn(usize, &Value) -> String| {
        let lines = test
            .iter()
            .enumerate()
            .map(|(index, row)| format!("{};{}\n", row["pair_id"].as_str().unwrap(), cell(index, row)));
        space.write("said.csv", format!("Pair_ID;{header}\n{}", lines.collect::<String>()));
        space.run("score said.csv --json")
    };
    let right = predict("label", &|_, row| row["label"].to_string()).lines();
    assert!(
        right
            .iter()
            .all(|part| part["f1"] == 1.0 && part["f1_interval"][0].as_f64() < Some(1.0) && part["version"] == 1)
    );

    // The model calls every pair a match, and ranks them rightly. The `label` beside its probability is the truth.
    let eager = predict("probability;label", &|_, row| {
        format!("{};{}", if row["label"] == 1 { "0,9" } else { "60%" }, row["label"])
    });
    let unseen = eager.lines().pop().unwrap();
    let in_part = super::market::rows(&space, "benchmark/test-unseen.jsonl");
    let share = in_part.iter().filter(|row| row["label"] == 1).count() as f64 / in_part.len() as f64;
    assert!((unseen["precision"].as_f64().unwrap() - share).abs() < 0.001);
    assert_eq!([&unseen["recall"], &unseen["average_precision"], &unseen["baselines"]["mehman"]["f1"]], [1.0; 3]);
    assert!(unseen["baselines"]["tfidf"]["f1"].as_f64().is_some_and(|f1| (0.3..1.0).contains(&f1)));
    assert_eq!([&unseen["slices"][0]["by"], &unseen["slices"][1]["name"]], ["hard", "فلش"]);
    assert_eq!(space.json("score said.csv --threshold 0.7").pop().unwrap()["f1"], 1.0);
    assert!(space.run("score said.csv --out score.html").out.contains("F1 of tfidf"));
    let page = space.read("score.html");
    assert!(
        page.contains("<polyline")
            && page.contains("Non-matches that you joined: the worst 10")
            && page.contains("CZ1")
    );

    space.write("benchmark/baselines/old.csv", format!("pair_id,label\n{},1", test[0]["pair_id"]));
    let output = space.run("score said.csv");
    assert!(output.err.contains("old.csv lacks some") && !output.out.contains("F1 of old"));
    // These probabilities are equal in single precision.
    let sharp = predict("probability", &|_, row| format!("0.999999999{}", row["label"]));
    assert_eq!(sharp.lines().pop().unwrap()["average_precision"], 1.0);

    let last = test.len() - 1;
    for (output, cause) in [
        (predict("probability", &|_, _| "2.5".into()), "line 2: the `probability` 2.5 is not a number from 0 to 1"),
        (predict("label", &|_, _| "0.8".into()), "goes in a column `probability`"),
        (predict("score", &|_, _| "0.8".into()), "neither a `probability` nor a `label`"),
        (predict("probability", &|index, _| if index == last { "" } else { "1" }.into()), "it has no `probability`"),
        (predict("label", &|_, row| format!("1\n{};0", row["pair_id"])), "another prediction"),
        (space.run("score benchmark/test-unseen.jsonl"), "to be the benchmark's own"),
        (predict("label;guess", &|_, row| format!("{};1", row["label"])), "to be the benchmark's own"),
        (predict("label;prediction", &|_, _| "1;0".into()), "both `label` and `prediction`"),
        (space.run("score benchmark/train.jsonl"), "predict the rows of its test files"),
        (space.pipe("score -", json!({"pair_id": test[last]["pair_id"], "label": 1}).to_string()), "lacks"),
        (space.run("score said.csv --benchmark elsewhere"), "`mehman export benchmark` writes it"),
    ] {
        assert!(output.code == 2 && output.err.contains(cause), "{cause}: {}", output.err);
    }
}

#[test]
fn the_users_own_scores_make_the_clusters() {
    let space = Workspace::new();
    matched_market(&space);
    let (own_groups, candidates) = (groups(&space), space.json("export candidates"));
    assert!(candidates.iter().all(|row| row.get("probability").is_none() && row["shop_left"] != row["shop_right"]));
    let score = |probability: &dyn Fn(&str, &str) -> f64| {
        let scored = candidates.iter().map(|row| {
            let [left, right] = ["title_left", "title_right"].map(|side| product(row[side].as_str().unwrap()));
            format!("{}\n", json!({"pair_id": row["pair_id"], "probability": probability(left, right)}))
        });
        space.write("scores.jsonl", scored.collect::<String>());
        space.json("match --scores scores.jsonl").remove(0)
    };
    assert_eq!(score(&|_, _| 0.1)["clusters"], 0);
    score(&|left, right| if left == right { 0.8 } else { 0.0 });
    assert_eq!(groups(&space), own_groups);
    let link = space.json("export links").remove(0);
    assert_eq!((&link["probability"], &link["evidence"]), (&json!(0.8), &json!(["+ your model's score"])));
    let names = ["a", "b"].map(|side| {
        format!("{}/{}", link[format!("shop_{side}")].as_str().unwrap(), link[format!("id_{side}")].as_str().unwrap())
    });
    assert!(space.run(&format!("match --explain {}", names.join(" "))).err.contains("--scores"));
    assert_eq!(space.json(&format!("match --scores scores.jsonl --explain {}", names.join(" ")))[0]["reason"], "score");

    // A model that ignores capacities is still held to them by the clustering.
    let careless = score(&|left, right| f64::from(left.split("ظرفیت").next() == right.split("ظرفیت").next()));
    assert!(careless["clusters"].as_u64() > Some(MODELS as u64));
    let before = groups(&space);
    space.write("scores.jsonl", r#"{"pair_id": "999998#999999", "probability": 1}"#);
    assert!(space.run("match --scores scores.jsonl").err.contains("no pair of") && groups(&space) == before);

    score(&|_, _| 0.0);
    answer_sheet(&space, 100, "");
    assert_eq!(matched(&space)["recall"]["share"], 1.0);
    assert_eq!(space.json("match --scores scores.jsonl")[0]["recall"]["share"], 0.0);
}
