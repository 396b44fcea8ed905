//! Matching the store's own products, run after run.

use serde_json::json;

use super::{Shop, clusters, groups, matched};
use crate::support::{Workspace, column, wait_until};

const NAMES: [&str; 3] = ["جاروبرقی بوش مدل BGL8PRO5", "اتو بخار فیلیپس مدل GC4909", "چای ساز تفال مدل BJ201"];

fn priced(price: u64) -> impl Iterator<Item = (&'static str, u64)> {
    NAMES.into_iter().map(move |name| (name, price))
}

#[test]
fn ids_stay_as_shops_come_and_change_and_a_run_takes_only_what_changed() {
    let space = Workspace::new();
    let shops = ["a.test", "b.test"].map(|name| Shop::crawled(&space, name, priced(1000)));
    assert!(space.run("export clusters").err.contains("Run `mehman match`"));
    assert_eq!(matched(&space)["changed"], 6);
    let ids = || clusters(&space).into_keys().collect::<Vec<_>>();
    let first_ids = ids();
    assert_eq!(groups(&space), ["a 1, b 1", "a 2, b 2", "a 3, b 3"]);
    assert!(matched(&space)["changed"] == 0 && space.run("export clusters").err.is_empty());

    Shop::crawled(&space, "c.test", [("خرید اتو بخار Philips GC-4909", 1100)]);
    for shop in &shops {
        let mut offers = shop.offers.lock().unwrap();
        (offers[0].0, offers[1].1) = (format!("{} مشکی", NAMES[0]), 1200);
    }
    shops[1].offers.lock().unwrap()[2].0 = "چای ساز تفال مدل BJ509".into();
    shops.iter().for_each(|shop| _ = space.catalog(&shop.site));
    assert_eq!(matched(&space)["changed"], 4);
    assert_eq!(groups(&space), ["a 1, b 1", "a 2, b 2, c 1"]);
    assert!(ids().iter().all(|id| first_ids.contains(id)));
    let links = space.json("export links");
    assert!(
        links.len() == 3
            && links.iter().all(|link| link["probability"].as_f64() > Some(0.5) && link["evidence"][0].is_string())
    );
}

#[test]
fn c18_forget_takes_a_shop_out_of_matching() {
    let space = Workspace::new();
    Shop::crawled(&space, "a.test", priced(1000));
    Shop::crawled(&space, "b.test", priced(1000));
    matched(&space);
    let counts = || ["offers", "blocks", "members", "links"].map(|table| space.tables()[table].lines().count());
    let before = counts();
    Shop::crawled(&space, "c.test", NAMES.map(|name| (format!("{name} zebrawood"), 1000)));
    assert!(
        matched(&space)["matched"] == 9
            && space.run("export review").code == 0
            && space.tables()["reviews"].contains("c.test")
    );
    space.run("forget c.test");
    assert_eq!(groups(&space), ["a 1, b 1", "a 2, b 2", "a 3, b 3"]);
    assert!(
        counts() == before && !space.tables()["reviews"].contains("c.test") && !space.stored().contains("zebrawood")
    );
}

#[test]
fn a_price_that_is_ten_times_off_is_flagged_and_so_is_a_shop_of_them() {
    let space = Workspace::new();
    Shop::crawled(&space, "a.test", priced(1000));
    Shop::crawled(&space, "b.test", priced(1200));
    Shop::crawled(&space, "c.test", [(NAMES[0], 100), (NAMES[1], 900), (NAMES[2], 2000)]);
    let rials = Shop::crawled(&space, "d.test", priced(11_000));
    let shops = matched(&space)["flagged_shops"].take();
    assert_eq!(shops, json!([{"shop": space.catalog(&rials.site)["shop"], "flag": "ten-times-high"}]));
    let flagged = |table: &str| {
        let rows = space.json(&format!("export {table}"));
        column(rows.iter().filter(|row| row["flags"].to_string().contains("ten-times")), "shop")
            .iter()
            .map(|shop| shop[..6].to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(flagged("clusters"), ["c.test", "d.test", "d.test", "d.test"]);
    assert!(flagged("products") == flagged("clusters") && flagged("shops") == ["d.test"]);

    rials.offers.lock().unwrap().iter_mut().for_each(|offer| offer.1 = 1100);
    space.catalog(&rials.site);
    assert!(matched(&space)["changed"] == 0 && flagged("clusters") == ["c.test"]);
}

#[test]
fn a_persons_answers_outrank_the_model_and_measure_it() {
    let space = Workspace::new();
    Shop::crawled(&space, "a.test", priced(1000));
    Shop::crawled(&space, "b.test", priced(1000));
    matched(&space);
    assert!(space.run("export review").code == 0 && space.run("export review").err.contains("may hold answers"));
    let sheet = space.read("review.csv");
    // As a spreadsheet saves it in a Persian locale: in windows-1256, with semicolons, and without quotes.
    let answer = |vacuum: &str, iron: &str| {
        let answered = sheet.lines().map(|line| match line {
            _ if line.contains("BGL8") => format!("{vacuum}{line}"),
            _ if line.contains("GC49") => format!("{iron}{line}"),
            _ => line.into(),
        });
        let saved = answered.collect::<Vec<_>>().join("\r\n").replace(['"', '\u{feff}'], "").replace(',', ";");
        space.write("answers.csv", encoding_rs::WINDOWS_1256.encode(&saved.replace('ی', "ي")).0);
        space.run("match --answers answers.csv --json")
    };
    let precision = answer("خير", " Yes").lines().remove(0)["precision"].take();
    assert_eq!(precision, json!({"reviewed": 2, "share": 0.5, "low": 0.095, "high": 0.905}));
    assert_eq!(groups(&space), ["a 2, b 2", "a 3, b 3"]);

    Shop::crawled(&space, "c.test", [(NAMES[0], 1000)]);
    matched(&space);
    assert!(groups(&space).iter().all(|group| !group.contains("a 1, b 1")) && groups(&space).len() == 3);
    let output = answer("بله", "perhaps");
    assert!(output.code == 1 && output.err.contains("neither yes nor no"), "{}", output.err);
    assert_eq!(groups(&space), ["a 1, b 1, c 1", "a 2, b 2", "a 3, b 3"]);
    space.run("export benchmark --ratios 1,0,0");
    assert_eq!(space.read("benchmark/train.jsonl").matches(r#""label_source":"person""#).count(), 2);
}

#[test]
fn a_worker_scores_the_blocks_of_a_run_that_died() {
    let space = Workspace::new();
    Shop::crawled(&space, "a.test", priced(1000));
    Shop::crawled(&space, "b.test", priced(1000));
    matched(&space);
    space.sql(
        "DELETE FROM members; DELETE FROM links;
         INSERT INTO pending_blocks SELECT block, 0, COUNT(*), 0 FROM blocks GROUP BY block",
    );
    let worker = space.start("worker");
    wait_until(|| space.sql("SELECT 'pending' FROM pending_blocks").is_empty());
    drop(worker);
    assert!(!space.tables()["candidates"].is_empty() && matched(&space)["matched"] == 6);
}

#[test]
fn a_stopped_run_says_so_and_the_next_waits_for_nothing_that_it_claimed() {
    let space = Workspace::new();
    Shop::crawled(&space, "a.test", priced(1000));
    Shop::crawled(&space, "b.test", priced(1000));
    let for_ever = i64::MAX;
    space.sql(&format!("UPDATE match_lease SET lease_until = {for_ever}"));
    let waiting = space.start("match");
    wait_until(|| waiting.log().contains("waits for it"));
    waiting.signal("TERM");
    let stopped = waiting.finish();
    assert!(stopped.code == 1 && stopped.err.contains("again to resume"), "{}", stopped.err);
    space.sql(&format!(
        "UPDATE match_lease SET lease_until = 0; INSERT INTO pending_blocks VALUES (1, 0, 2, {for_ever})"
    ));
    assert_eq!(matched(&space)["clusters"], 3);
}
