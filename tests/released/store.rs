//! A store that the release wrote opens whole, and its unfinished work goes on.

use std::collections::BTreeMap;
use std::process::Command;

use jiff::{Timestamp, ToSpan};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::sites::{Sites, UNFINISHED};
use super::{frozen, read_frozen, release, write_frozen};
use crate::support::client::{Server, token};
use crate::support::{Postgres, Workspace, column, wait_until};

const QUERIES: [&str; 7] = [
    "export products", "export history", "export shops", "export pairs", "status", "account list",
    "report firm.test --format record",
];

/// What the release said of its own store.
#[derive(Serialize, Deserialize)]
struct Snapshot {
    taken_at: Timestamp,
    /// Of the account that placed the orders.
    token: String,
    done_order: String,
    open_order: String,
    report: Value,
    printed: BTreeMap<String, Vec<Value>>,
    /// The jobs that waited in PostgreSQL's queue, as `task` and `payload`.
    jobs: Vec<Value>,
}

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
    let (token, _) = (token(space, "owner"), token(space, "former"));
    space.json("account revoke former");

    let (server, worker) = Server::start(space, "--pause 1");
    let done_order = server.order_of(&token, "http://firm.test");
    let report = server.result(&token, &done_order);
    drop(worker);
    let open_order = server.order_of(&token, "http://later.test");
    server.process.signal("TERM");
    server.process.finish();

    let mut jobs = Vec::new();
    if space.postgres.is_some() {
        space.json(&format!("catalog --enqueue {UNFINISHED}"));
        space.json("audit --enqueue http://later.test");
        let waiting = space.sql(
            "SELECT json_build_object('task', identifier, 'payload', payload)::text
             FROM graphile_worker._private_jobs JOIN graphile_worker._private_tasks AS tasks ON tasks.id = task_id",
        );
        jobs.extend(waiting.iter().map(|job| job.parse::<Value>().unwrap()));
    }
    let printed = QUERIES.map(|query| (query.to_owned(), stored_lines(space, query))).into();
    Snapshot { taken_at: Timestamp::now() + 48.hours(), token, done_order, open_order, report, printed, jobs }
}

fn stored_lines(space: &Workspace, query: &str) -> Vec<Value> {
    let mut lines = space.json(query);
    lines.retain(|line| line["kind"] != "queue" && line["kind"] != "worker");
    lines
}

/// A later release may add fields, and must keep the released ones as they are.
fn assert_holds(now: &Value, released: &Value, place: &str) {
    match (now, released) {
        (Value::Object(now), Value::Object(released)) => {
            for (name, value) in released {
                let place = format!("{place}.{name}");
                assert_holds(now.get(name).unwrap_or_else(|| panic!("{place} is missing")), value, &place);
            }
        }
        (Value::Array(now), Value::Array(released)) => {
            assert_eq!(now.len(), released.len(), "{place}");
            now.iter().zip(released).for_each(|(now, released)| assert_holds(now, released, place));
        }
        _ => assert_eq!(now, released, "{place}"),
    }
}

fn opens_whole_and_resumes(space: &Workspace, snapshot: &Snapshot) {
    let sites = Sites::serve(space);
    sites.set_day(3);
    space.set_clock(snapshot.taken_at + 2.hours());
    for (query, lines) in &snapshot.printed {
        assert_holds(&stored_lines(space, query).into(), &lines.clone().into(), query);
    }
    assert_eq!(space.json("audit http://firm.test")[0]["cached"], true);
    assert_eq!(
        column(&space.json("catalog http://walled.test http://private.test"), "outcome"),
        ["challenged", "forgotten"]
    );
    assert_eq!(sites.server.connections(), 0);
    assert_eq!(space.json("discover http://directory.test"), [json!({"site": "http://pages.test"})]);
    assert!(!sites.paths_of("directory.test").contains(&"/Shop/1/".into()));

    if snapshot.jobs.is_empty() {
        space.json(&format!("catalog {UNFINISHED}"));
    } else {
        space.run("worker --until-empty");
        for job in &snapshot.jobs {
            let (task, payload) = (job["task"].as_str().unwrap(), &job["payload"]);
            space.sql(&format!("SELECT (graphile_worker.add_job('{task}', '{payload}')).id::text"));
        }
        assert_eq!(space.run("worker --until-empty").code, 0);
    }
    let resumed: Vec<_> =
        space.json("export shops").into_iter().filter(|shop| shop.to_string().contains("half-")).collect();
    assert_eq!(column(&resumed, "outcome"), ["complete"; 3]);
    assert_eq!(column(&resumed, "products"), ["4"; 3]);
    assert_eq!(sites.paths_of("half-sitemap.test"), ["/robots.txt", "/product/3", "/product/2"]);
    assert_eq!(
        sites.paths_of("half-links.test"),
        ["/robots.txt", "/product/0", "/product/1", "/category/1", "/product/2", "/product/3"]
    );
    assert_eq!(sites.paths_of("half-feed.test").iter().filter(|path| !path.starts_with("/product/")).count(), 2);

    let (server, _worker) = Server::start(space, "");
    assert_holds(&server.result(&snapshot.token, &snapshot.done_order), &snapshot.report, "report");
    wait_until(|| server.result(&snapshot.token, &snapshot.open_order)["outcome"] == "complete");

    // A new crawl finds the stored products under their stored ids, and at their stored prices.
    let ids_and_periods = || (column(&space.products(), "id"), column(&space.json("export history"), "first_seen"));
    let before = ids_and_periods();
    let recrawled = space.json(&format!("catalog http://pages.test http://feed.test {UNFINISHED}"));
    assert_eq!(column(&recrawled, "outcome"), ["complete"; 5]);
    assert_eq!(column(&recrawled, "products"), ["3", "4", "4", "4", "50"]);
    assert_eq!(ids_and_periods(), before);
}

fn snapshot(name: &str) -> Snapshot {
    serde_json::from_str(&read_frozen(name)).unwrap()
}

#[test]
fn the_released_sqlite_store_opens_whole_and_its_work_resumes() {
    if let Some(release) = release(None) {
        write_frozen("sqlite/snapshot.json", json!(fill(&release)).to_string());
        write_frozen("sqlite/store.db", std::fs::read(release.path("mehman.db")).unwrap());
    }
    let space = Workspace::on(None);
    space.write("mehman.db", std::fs::read(frozen("sqlite/store.db")).unwrap());
    opens_whole_and_resumes(&space, &snapshot("sqlite/snapshot.json"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_released_postgres_store_opens_whole_and_its_work_resumes() {
    let (postgres, space) = Postgres::start();
    if let Some(release) = release(Some(&postgres.url())) {
        write_frozen("postgres/snapshot.json", json!(fill(&release)).to_string());
        let mut dump = Command::new("pg_dump");
        dump.args(["--table=public.*", "--inserts", "--no-owner", release.postgres.as_ref().unwrap()]);
        let dump = String::from_utf8(dump.output().unwrap().stdout).unwrap();
        // Comments, settings and psql's own commands differ between versions of PostgreSQL.
        let is_noise =
            |line: &str| line.is_empty() || ["--", "SET ", "SELECT ", "\\"].iter().any(|start| line.starts_with(start));
        write_frozen("postgres/store.sql", dump.lines().filter(|line| !is_noise(line)).collect::<Vec<_>>().join("\n"));
    }
    space.sql(&read_frozen("postgres/store.sql"));
    opens_whole_and_resumes(&space, &snapshot("postgres/snapshot.json"));
}
