//! Matching the store's own products, run after run.

use serde_json::json;

use super::{Shop, clusters, groups, matched};
use crate::support::{Workspace, column, wait_until};

const NAMES: [&str; 3] = ["جاروبرقی بوش مدل BGL8PRO5", "اتو بخار فیلیپس مدل GC4909", "چای ساز تفال مدل BJ201"];

fn priced(price: u64) -> impl Iterator<Item = (&'static str, u64)> {
    NAMES.into_iter().map(move |name| (name, price))
}

#[test]
fn ids_stay_as_shops_come_and_change_and_a_run_counts_what_changed() {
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
    let counts = || ["offers", "members", "links"].map(|table| space.tables()[table].lines().count());
    let before = counts();
    Shop::crawled(&space, "c.test", NAMES.map(|name| (format!("{name} (ارسال با باربری zebrawood)"), 1000)));
    assert!(
        matched(&space)["matched"] == 9
            && space.run("export review").code == 0
            && space.tables()["reviews"].contains("c.test")
    );
    space.run("forget c.test");
    assert_eq!(groups(&space), ["a 1, b 1", "a 2, b 2", "a 3, b 3"]);
    matched(&space);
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
    assert_eq!((&precision["reviewed"], &precision["share"]), (&json!(2), &json!(0.5)));
    assert!(precision["low"].as_f64() < Some(0.02) && precision["high"].as_f64() > Some(0.98));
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
fn a_later_run_gives_what_a_fresh_one_would() {
    let (stepwise, fresh) = (Workspace::new(), Workspace::new());
    let phone = |size: &str| (format!("گوشی سامسونگ مدل Galaxy A55 {size}"), 1000);
    let shops =
        [("c.test", ""), ("d.test", "128GB"), ("a.test", "256 گیگ"), ("b.test", "256GB"), ("e.test", "128 گیگ")];
    for (index, (name, size)) in shops.into_iter().enumerate() {
        Shop::crawled(&stepwise, name, [phone(size)]);
        Shop::crawled(&fresh, name, [phone(size)]);
        // While only one size is known, the title that gives none is taken for it.
        assert!(matched(&stepwise)["matched"] == 2 || index != 1);
    }
    matched(&fresh);
    assert_eq!(groups(&stepwise), ["a 1, b 1", "d 1, e 1"]);
    assert_eq!((groups(&fresh), stepwise.json("export links").len()), (groups(&stepwise), 2));
}

#[test]
fn a_threshold_holds_for_its_run_and_explain_says_what_decided() {
    let space = Workspace::new();
    let [a, b] =
        [("a.test", "اتو بخار فیلیپس مدل GC4909"), ("b.test", "اتو بخار دستی Philips GC-4909")].map(|(shop, iron)| {
            let shop = Shop::crawled(&space, shop, [(iron, 1000), ("اتو بخار فیلیپس مدل GC4909 کارکرده", 700)]);
            space.catalog(&shop.site)["shop"].as_str().unwrap().to_owned()
        });
    let explain = |one: &str, other: &str| {
        let line = space.json(&format!("match --explain {one} {other}")).remove(0);
        (line["is_joined"].as_bool().unwrap(), line["reason"].as_str().unwrap().to_owned())
    };
    matched(&space);
    let first_clusters = clusters(&space);
    assert_eq!(space.json("match --threshold 1")[0]["matched"], 0);
    assert_eq!(explain(&format!("{a}/1"), &format!("{b}:1")), (false, "score".into()));
    assert!(space.run("match").err.contains("It was 1 for the last") && clusters(&space) == first_clusters);
    let url = space.products()[0]["url"].as_str().unwrap().to_owned();
    assert_eq!(explain(&url, &format!("{b}/1")), (true, "score".into()));
    assert_eq!(explain(&url, &format!("{b}/2")), (false, "conflict".into()));
    assert!(space.run(&format!("match --explain {url} {b}/9")).err.contains("no offer is stored as"));
    assert!(space.run("match --threshold 80").err.contains("up to 1"));
}

#[test]
fn titles_are_exported_with_one_id_for_a_brands_spellings() {
    let space = Workspace::new();
    Shop::crawled(&space, "a.test", [("گوشی موبایل سامسونگ مدل Galaxy A55 ظرفیت 256 گیگابایت و رم 8 گیگابایت", 1000)]);
    Shop::crawled(&space, "b.test", [("تلویزیون Samsung مدل 55DU7000 کارکرده", 1000)]);
    let rows = space.json("export titles");
    assert_eq!([column(&rows, "brand"), column(&rows, "brand_id")], [["Samsung", "سامسونگ"], ["samsung", "samsung"]]);
    assert_eq!(
        [column(&rows, "kind"), column(&rows, "model")],
        [["تلویزیون", "گوشی موبایل"], ["55DU7000", "Galaxy A55"]]
    );
    let ram = json!({"amount": 8.0, "unit": "gigabytes", "role": "ram"});
    assert!(rows[0]["quantities"].as_array().unwrap().contains(&ram) && rows[1]["condition"] == "used");
    assert_eq!(space.run("export titles --out titles.parquet").code, 0);
    space.run("export dataset --ratios 1,0,0");
    assert!(space.read("dataset/README.md").contains("| `brand_id` | string |"));
}

#[test]
fn a_run_that_died_while_writing_is_done_again() {
    let space = Workspace::new();
    Shop::crawled(&space, "a.test", priced(1000));
    Shop::crawled(&space, "b.test", priced(1000));
    matched(&space);
    space.sql("DELETE FROM members; UPDATE match_lease SET inputs = NULL");
    assert!(space.run("export clusters").err.contains("Run `mehman match`"));
    assert!(matched(&space)["matched"] == 6 && space.json("export links").len() == 3);
}

#[test]
fn a_run_that_is_stopped_while_it_waits_says_so() {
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
    space.sql("UPDATE match_lease SET lease_until = 0");
    assert_eq!(matched(&space)["clusters"], 3);
}
