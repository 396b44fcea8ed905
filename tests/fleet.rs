//! Many sites and many processes on one store.

use std::sync::{Arc, OnceLock};

use sqlx::{Connection, Executor, SqliteConnection};

use crate::support::sites::{shop, shop_answer};
use crate::support::{Witness, Workspace, column, wait_until};

#[test]
fn two_jobs_in_two_processes_never_visit_a_site_together() {
    let (space, site) = (Workspace::new(), shop(8, |_| None));
    let runs = ["catalog", "audit"].map(|job| space.start(&format!("{job} {} --pause 0.2 --json", site.target())));
    assert_eq!(column(&runs.map(|run| run.finish().lines().remove(0)), "outcome"), ["complete"; 2]);
    assert!(site.least_pause() >= 0.2);
}

#[test]
fn ctrl_c_says_how_to_resume_and_the_rerun_fetches_no_page_twice() {
    let (space, large, small) =
        (Workspace::new(), shop(80, |_| None), Witness::new("small.test", |visit| shop_answer(visit, 1)));
    let words = format!("catalog {} {} --pause 0.05 --json", large.target(), small.target());
    let crawl = space.start(&words);
    wait_until(|| large.count("/product/") >= 25);
    crawl.signal("INT");
    let stopped = crawl.finish();
    assert!(stopped.code == 1 && stopped.err.contains("Run the same command again"), "{}", stopped.err);
    assert_eq!(column(&space.run(&words).lines(), "products"), ["1", "80"]);
    assert_eq!((large.count("/product/"), small.count("/product/")), (80, 1));
}

#[test]
fn hundreds_of_shops_run_side_by_side_within_256_open_files() {
    let (space, site) = (Workspace::new(), Witness::new("", |visit| shop_answer(visit, 1)));
    let names: Vec<_> = (0..300).map(|number| format!("s{number}.test")).collect();
    space.write("sites.txt", names.iter().map(|name| format!("http://{name}\n")).collect::<String>());
    space.write(
        "mehman.toml",
        format!(
            "resolve = {:?}",
            names.iter().map(|name| format!("{name}=127.0.0.1:{}", site.port)).collect::<Vec<_>>()
        ),
    );
    let results = space.run_limited("-n 256", "catalog --list sites.txt --pause 3 --json").lines();
    assert_eq!(column(&results, "outcome"), ["complete"; 300]);
    let last_arrival = site.paths().iter().rposition(|path| path == "/robots.txt").unwrap();
    assert!(site.paths()[..last_arrival].iter().all(|path| !path.starts_with("/product/")));
}

#[tokio::test]
async fn a_shop_goes_on_while_another_waits_to_write() {
    let (space, locked) = (Workspace::on(None), Arc::new(OnceLock::new()));
    let [small, large] =
        [("small.test", 1, "/product/0"), ("large.test", 4, "/product/1")].map(|(host, products, held)| {
            let locked = locked.clone();
            Witness::new(host, move |visit| {
                wait_until(|| visit.path != held || locked.get().is_some());
                shop_answer(visit, products)
            })
        });
    let crawl = space.start(&format!("catalog {} {} --pause 0.3 --json", small.target(), large.target()));
    wait_until(|| large.count("/product/") >= 1);
    let mut writer = SqliteConnection::connect(space.path("mehman.db").to_str().unwrap()).await.unwrap();
    writer.execute("BEGIN IMMEDIATE").await.unwrap();
    locked.set(()).unwrap();
    wait_until(|| large.count("/product/") == 4);
    writer.close().await.unwrap();
    assert_eq!(column(&crawl.finish().lines(), "products"), ["1", "4"]);
}

#[test]
fn a_full_disk_gives_a_clear_message_and_a_rerun_loses_nothing() {
    let (space, site) = (Workspace::on(None), shop(800, |_| None));
    let words = format!("catalog {} --pause 0 --json", site.target());
    space.run("status");
    // The limit also holds for the image of a guest's memory, and must stay above that.
    let failed = space.run_limited("-f 1600", &words);
    assert!(failed.code == 2 && failed.err.contains("What it held is safe"), "{}", failed.err);
    assert_eq!(space.run(&words).lines()[0]["products"], 800);
}
