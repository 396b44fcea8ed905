//! A store that a release wrote opens whole, and its unfinished work goes on.

use jiff::{Timestamp, ToSpan};
use serde_json::{Value, json};

use super::sites::{Sites, UNFINISHED};
use super::snapshot::{Snapshot, assert_holds, freeze, restore, stored_lines, waiting_jobs};
use super::{FIRST, LATEST, agency, matching, release};
use crate::support::client::{Server, token};
use crate::support::{Postgres, Workspace, column, wait_until};

const COMMANDS: [&str; 11] = [
    "export products", "export history", "export shops", "export pairs", "status", "account list",
    "report firm.test --format record", "report leaky-firm.test --format record", "export audits",
    "export clusters --shop east.test", "export links --shop east.test",
];

fn fill(space: &Workspace) -> Snapshot {
    let sites = Sites::serve(space);
    for day in [1, 2] {
        sites.set_day(day);
        space.move_clock(48 * (day - 1));
        space.json("catalog http://pages.test http://feed.test http://private.test");
        space.json("audit http://firm.test");
    }
    space.json(&format!("catalog http://old.test http://walled.test {UNFINISHED}"));
    space.json("discover http://directory.test");
    space.json("forget private.test");
    space.json("catalog http://leaky.test");
    space.json("audit http://leaky-firm.test");
    matching::fill(space);
    let (token, _) = (token(space, "owner"), token(space, "former"));
    space.json("account revoke former");

    let (server, worker) = Server::start(space, "--pause 1");
    let done_order = server.order_of(&token, "http://firm.test");
    server.result(&token, &done_order);
    let answered = agency::fill(&server, &token, &done_order);
    let report = server.result(&token, &done_order);
    drop(worker);
    let open_order = server.order_of(&token, "http://later.test");
    server.process.signal("TERM");
    server.process.finish();

    space.json(&format!("catalog --enqueue {UNFINISHED}"));
    space.json("audit --enqueue http://later.test");
    let printed = COMMANDS.map(|command| (command.to_owned(), stored_lines(space, command))).into();
    let (taken_at, jobs) = (Timestamp::now() + 48.hours(), waiting_jobs(space));
    Snapshot { taken_at, token, done_order, open_order, report, printed, answered, jobs }
}

/// Moves what a released audit record held in `extra` to the typed fields that the changelog names.
fn retype(record: &mut Value) {
    let take_extra = |part: &mut Value| part.as_object_mut().and_then(|fields| fields.remove("extra"));
    let entries: Vec<(String, String)> = serde_json::from_value(take_extra(record).unwrap()).unwrap();
    for (key, value) in entries {
        assert_eq!(key, "module", "the frozen records hold no other key");
        record["gathered_by"] = value.into();
    }
    for name in ["pages", "probes", "sitemaps", "robots", "certificate"] {
        let parts = match record.get_mut(name) {
            Some(Value::Array(parts)) => parts.iter_mut().collect(),
            part => Vec::from_iter(part),
        };
        for extra in parts.into_iter().filter_map(take_extra) {
            assert_eq!(extra, json!([]), "the frozen records hold nothing in {name}.extra");
        }
    }
}

fn opens_whole_and_resumes(space: &Workspace, release: &str) {
    let (snapshot, sites) = (restore(space, release), Sites::serve(space));
    sites.set_day(3);
    space.set_clock(snapshot.taken_at + 2.hours());
    // An upgrade matches anew, so the pairs that joined the clusters may be others.
    for (query, lines) in snapshot.printed.iter().filter(|(query, _)| !query.starts_with("export links")) {
        let mut released = lines.clone();
        if query.ends_with("--format record") {
            released.iter_mut().for_each(retype);
        }
        // The changelog says that a barcode for use within a shop makes no pair any more.
        released.retain(|line| query != "export pairs" || !line["gtin"].as_str().unwrap().starts_with("02"));
        assert_holds(&stored_lines(space, query).into(), &released.into(), query);
    }
    // An upgrade masks what the release let through, and drops the reviews that its `forget` missed.
    let phones = ["88776655", "5551234", "\u{fe0f}3456789", "6789<"];
    assert_eq!((space.leaks(&phones), space.tables()["reviews"].contains("south.test")), (vec![], false));
    assert_eq!(space.json("audit http://firm.test")[0]["cached"], true);
    assert_eq!(
        column(&space.json("catalog http://walled.test http://private.test"), "outcome"),
        ["challenged", "forgotten"]
    );
    assert_eq!(sites.server.connections(), 0);
    assert_eq!(space.json("discover http://directory.test"), [json!({"site": "http://pages.test"})]);
    assert!(!sites.paths_of("directory.test").contains(&"/Shop/1/".into()));

    // The first release had no queue on SQLite.
    if release == FIRST && space.postgres.is_none() {
        space.json(&format!("catalog {UNFINISHED}"));
    } else {
        space.run("worker --until-empty");
        for (number, job) in snapshot.jobs.iter().enumerate() {
            let (task, payload) = (job["task"].as_str().unwrap(), &job["payload"]);
            space.sql(&format!(
                "SELECT (graphile_worker.add_job('{task}', '{payload}', job_key => '{task} {number}')).id::text"
            ));
        }
        assert_eq!(space.run("worker --until-empty").code, 0);
    }
    let resumed: Vec<_> =
        space.json("export shops").into_iter().filter(|shop| shop.to_string().contains("half-")).collect();
    assert_eq!(column(&resumed, "outcome"), ["complete"; 3]);
    assert_eq!(column(&resumed, "products"), ["4"; 3]);
    assert_eq!(sites.paths_of("half-sitemap.test"), ["/robots.txt", "/product/3", "/product/2"]);
    // The first release read the listings before the products that they name.
    let unread: &[&str] = if release == FIRST { &["/product/0", "/product/1"] } else { &[] };
    assert_eq!(
        sites.paths_of("half-links.test"),
        [&["/robots.txt"], unread, &["/category/1", "/product/2", "/product/3"]].concat()
    );
    assert_eq!(sites.paths_of("half-feed.test").iter().filter(|path| !path.starts_with("/product/")).count(), 2);

    let (server, _worker) = Server::start(space, "");
    assert_holds(&server.result(&snapshot.token, &snapshot.done_order), &snapshot.report, "report");
    wait_until(|| server.result(&snapshot.token, &snapshot.open_order)["outcome"] == "complete");
    agency::assert_clients_hold(&server, &snapshot);

    // A new crawl finds the stored products under their stored ids, and at their stored prices.
    let ids_and_periods = || (column(&space.products(), "id"), column(&space.json("export history"), "first_seen"));
    let before = ids_and_periods();
    let recrawled = space.json(&format!("catalog http://pages.test http://feed.test {UNFINISHED}"));
    assert_eq!(column(&recrawled, "outcome"), ["complete"; 5]);
    assert_eq!(column(&recrawled, "products"), ["3", "4", "4", "4", "50"]);
    assert_eq!(ids_and_periods(), before);
    if release == LATEST {
        matching::assert_answers_hold(space);
    }
}

fn every_release_opens(postgres: Option<&str>) {
    if let Some(release) = release(postgres) {
        freeze(&release, &fill(&release));
    }
    for release in [FIRST, LATEST] {
        opens_whole_and_resumes(&Workspace::on(postgres), release);
    }
}

#[test]
fn the_released_sqlite_stores_open_whole_and_their_work_resumes() {
    every_release_opens(None);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_released_postgres_stores_open_whole_and_their_work_resumes() {
    let (postgres, _) = Postgres::start();
    every_release_opens(Some(&postgres.url()));
}
