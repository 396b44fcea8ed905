//! `export benchmark`.

use std::collections::HashSet;

use serde_json::Value;

use super::{Shop, matched};
use crate::support::Workspace;

#[test]
fn the_parts_share_no_product_and_have_true_labels_and_hard_negatives() {
    let space = Workspace::new();
    assert!(space.run("export benchmark").err.contains("run `mehman match`"));
    for (shop, noise) in
        [("a.test", ""), ("b.test", "اصل"), ("c.test", "مشکی"), ("d.test", "سفید\tCOL"), ("e.test", "ارسال رایگان")]
    {
        let sizes = (0..40).map(|index| (100 + index / 4, 32 << (index % 4)));
        Shop::crawled(
            &space,
            shop,
            sizes.map(|(model, size)| (format!("فلش سن دیسک مدل CZ{model} ظرفیت {size} گیگابایت {noise}"), 1000)),
        );
    }
    assert_eq!(matched(&space)["clusters"], 40);
    assert_eq!(space.json("export benchmark --ratios 2,1,1").len(), 4);

    let read = |part: &str| -> Vec<Value> {
        space.read(&format!("benchmark/{part}.jsonl")).lines().map(|line| line.parse().unwrap()).collect()
    };
    let values = |part: &str, field: &str| -> HashSet<String> {
        read(part)
            .iter()
            .flat_map(|row| ["left", "right"].map(|side| row[format!("{field}_{side}")].to_string()))
            .collect()
    };
    let parts = ["train", "validation", "test-unseen", "test-seen"];
    for (index, part) in parts.iter().enumerate() {
        let rows = read(part);
        let product = |title: &Value| title.as_str().unwrap().split("گیگابایت").next().unwrap().to_owned();
        assert!(
            rows.iter().all(|row| (row["label"] == 1) == (product(&row["title_left"]) == product(&row["title_right"])))
        );
        assert!(
            rows.iter().any(|row| row["label"] == 1) && rows.iter().any(|row| row["is_hard_negative"] == true),
            "{part}"
        );
        assert!(rows.iter().all(|row| row["label_source"] == "model"));
        let pairs: HashSet<_> = rows
            .iter()
            .map(|row| [&row["id_left"], &row["id_right"]].map(|id| id.as_u64().unwrap()))
            .map(|[a, b]| (a.min(b), a.max(b)))
            .collect();
        let ditto = space.read(&format!("benchmark/{part}.txt"));
        assert!(pairs.len() == rows.len() && ditto.lines().count() == rows.len());
        assert!(ditto.lines().all(|line| line.split('\t').count() == 3 && line.matches("COL ").count() == 8));
        for other in &parts[..index] {
            assert!(values(part, "id").is_disjoint(&values(other, "id")));
            let (own, others) = (values(part, "cluster_id"), values(other, "cluster_id"));
            assert!(if (*other, *part) == ("train", "test-seen") {
                own.is_subset(&others)
            } else {
                own.is_disjoint(&others)
            });
        }
    }
}
