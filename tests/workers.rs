//! Workers on a PostgreSQL server of the test's own.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;

use crate::support::client::ask;
use crate::support::sites::{CHALLENGE, at, firm, once_at, shop, shop_answer};
use crate::support::{Postgres, Reply, Witness, Workspace, column, wait_until};

fn queue_is_empty(space: &Workspace) -> bool {
    std::thread::sleep(std::time::Duration::from_secs(1));
    space.json("status").contains(&json!({"kind": "queue", "waiting": 0, "running": 0, "failed": 0}))
}

#[test]
#[ignore = "needs PostgreSQL"]
fn three_workers_crawl_100_shops_through_a_kill_a_freeze_and_a_restart() {
    const PRODUCTS: usize = 12;
    let (postgres, space) = Postgres::start();
    let shops: Vec<_> = (0..100).map(|_| Witness::new("127.0.0.1", |visit| shop_answer(visit, PRODUCTS))).collect();
    let requests = || shops.iter().map(|shop| shop.count("/")).sum::<usize>();
    space.write("sites.txt", shops.iter().map(|shop| shop.origin.clone() + "\n").collect::<String>());
    space.write("mehman.toml", "allow_private = true\npause = 1\nconcurrency = 20\n[worker]\nbatch = 8");
    assert_eq!(space.json("catalog --enqueue --list sites.txt")[0]["enqueued"], 100);

    let [killed, frozen, _steady] = [(); 3].map(|()| space.start("worker"));
    wait_until(|| shops.iter().filter(|shop| shop.count("/product/") > 0).count() >= 60);
    drop(killed);
    frozen.signal("STOP");
    std::thread::sleep(std::time::Duration::from_secs(25));
    frozen.signal("CONT");
    let before = requests();
    wait_until(|| requests() > before + 100);
    assert!(postgres.control("restart"));
    wait_until(|| queue_is_empty(&space));

    let unfinished: Vec<_> =
        space.json("export shops").into_iter().filter(|shop| shop["outcome"] != "complete").collect();
    assert!(unfinished.is_empty(), "{unfinished:?}");
    let mut urls = column(&space.products(), "url");
    assert_eq!(urls.len(), 100 * PRODUCTS);
    urls.dedup();
    assert_eq!(urls.len(), 100 * PRODUCTS);
    for shop in &shops {
        assert!(shop.least_pause() >= 1.0, "{:?} {:?}", shop.pauses(), shop.paths());
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn waits_blocks_and_results_hold_across_workers_which_report_on_themselves() {
    let (_postgres, space) = Postgres::start();
    let (limited, audited) =
        (shop(3, once_at("/product/1", Reply::status(429).with("Retry-After", 3600))), firm(1, |_| None));
    let walled = Witness::new("walled.test", at("/", Reply::html(CHALLENGE)));
    let pins = format!("{} {} {} --pause 0 --concurrency 4", limited.pin, audited.pin, walled.pin);
    for round in 0..2 {
        space.run(&format!("catalog --enqueue {} {}", limited.origin, walled.origin));
        space.run(&format!("audit --enqueue {}", audited.origin));
        let worker = space.start(&format!("worker {pins} --log-json --metrics 127.0.0.1:0"));
        let metrics = worker.announced("Metrics are at") + "/metrics";
        wait_until(|| {
            ["deferred", "challenged", "complete"].iter().all(|outcome| ask(&metrics, &[], None).text.contains(outcome))
        });
        wait_until(|| {
            space.json("status").contains(&json!({"kind": "queue", "waiting": 1, "running": 0, "failed": 0}))
        });
        assert!(space.json("status").iter().any(|line| line["kind"] == "worker"));
        worker.signal("TERM");
        let output = worker.finish();
        assert!(
            output.code == 0 && output.err.lines().all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok()),
            "{}",
            output.err
        );
        assert_eq!([&limited, &audited, &walled].map(|site| site.count("/robots.txt")), [1; 3], "round {round}");
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_lost_database_gives_a_clear_message_and_a_rerun_loses_nothing() {
    let ((postgres, space), site) = (Postgres::start(), shop(60, |_| None));
    let words = format!("catalog {} --pause 0.05 --json", site.target());
    let crawl = space.start(&words);
    wait_until(|| site.count("/product/") > 15);
    assert!(postgres.control("stop"));
    let failed = crawl.finish();
    assert!(failed.code == 2 && failed.err.contains("What it held is safe"), "{}", failed.err);
    assert!(postgres.control("restart"));
    assert_eq!(space.run(&words).lines()[0]["products"], 60);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_crawl_outlasts_one_failure_of_robots_txt() {
    let ((_postgres, space), asked) = (Postgres::start(), AtomicUsize::new(0));
    let site = shop(12, move |visit| {
        (visit.path == "/robots.txt" && asked.fetch_add(1, Ordering::SeqCst) == 1).then(|| Reply::status(500))
    });
    space.write("mehman.toml", "[worker]\nbatch = 10");
    space.run(&format!("catalog --enqueue {}", site.origin));
    space.run(&format!("worker {} --pause 0 --concurrency 2 --until-empty", site.pin));
    assert_eq!((space.products().len(), site.count("/robots.txt")), (12, 3));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_queued_audit_that_could_not_begin_is_queued_again() {
    let ((_postgres, space), site) =
        (Postgres::start(), shop(1, at("/", Reply::status(429).with("Retry-After", 3600))));
    space.catalog(&site);
    space.run(&format!("audit --enqueue {}", site.origin));
    let worker = space.start(&format!("worker {} --concurrency 2 --metrics 127.0.0.1:0", site.pin));
    let metrics = worker.announced("Metrics are at") + "/metrics";
    wait_until(|| ask(&metrics, &[], None).text.contains("deferred"));
    wait_until(|| space.json("status").contains(&json!({"kind": "queue", "waiting": 1, "running": 0, "failed": 0})));
    assert_eq!(site.count("/"), 2);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_challenge_that_the_database_first_refuses_still_blocks_the_site() {
    let ((_postgres, space), site) = (Postgres::start(), Witness::new("walled.test", at("/", Reply::html(CHALLENGE))));
    space.run("status");
    space.sql("ALTER TABLE sites ADD CONSTRAINT refusal CHECK (block IS NULL)");
    let words = format!("catalog {} --pause 0", site.target());
    let crawl = space.start(&words);
    wait_until(|| crawl.log().contains("has not taken its block"));
    space.sql("ALTER TABLE sites DROP CONSTRAINT refusal");
    assert_eq!(crawl.finish().code, 2);
    assert_eq!((&space.json(&words)[0]["outcome"], site.count("/")), (&json!("challenged"), 2));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_wait_that_an_earlier_holder_stores_late_stops_the_next_one() {
    let ((_postgres, space), site) = (Postgres::start(), shop(200, |_| None));
    let crawl = space.start(&format!("catalog {} --pause 0.2 --json", site.target()));
    wait_until(|| site.count("/product/") > 0);
    space.sql("UPDATE sites SET not_before = lease_until + 3600000");
    let asked = site.count("/");
    assert_eq!(crawl.finish().lines()[0]["outcome"], "deferred");
    assert!(site.count("/") <= asked + 1);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_worker_sets_its_own_load_and_asks_little_while_idle() {
    let (_postgres, space) = Postgres::start();
    let server = Witness::new("", |visit| shop_answer(visit, 500));
    let names: Vec<_> = (0..300).map(|number| format!("shop-{number}.test")).collect();
    let pins: Vec<_> = names.iter().map(|name| format!("{name}=127.0.0.1:{}", server.port)).collect();
    space.write("mehman.toml", format!("pause = 20\nresolve = {pins:?}"));
    let worker = space.start("worker");
    wait_until(|| worker.log().contains("is ready"));
    let transactions = || {
        std::thread::sleep(std::time::Duration::from_secs(4));
        let sql = "SELECT CAST(xact_commit AS TEXT) FROM pg_stat_database WHERE datname = current_database()";
        space.sql(sql)[0].trim().parse::<u64>().unwrap()
    };
    let (before, after) = (transactions(), transactions());
    assert!(after - before < 200, "{before} {after}");

    space.json(&format!("catalog --enqueue http://{}", names.join(" http://")));
    wait_until(|| server.count("/robots.txt") == names.len());
}
