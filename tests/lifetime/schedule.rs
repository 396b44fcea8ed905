use std::process::Command;

use serde_json::json;

use crate::support::sites::{once_at, shop};
use crate::support::{Postgres, Reply, Workspace, wait_until};

fn queue_of(space: &Workspace) -> [u64; 3] {
    let queue = space.json("status").into_iter().find(|line| line["kind"] == "queue").unwrap_or(json!({}));
    ["waiting", "running", "failed"].map(|count| queue[count].as_u64().unwrap_or(0))
}

#[test]
#[ignore = "needs PostgreSQL and faketime"]
fn a_running_worker_recrawls_what_comes_due_after_its_start() {
    const SECONDS_TO_THE_ROUND: i64 = 20;
    let ((_postgres, space), site) = (Postgres::start(), shop(1, |_| None));
    space.write("mehman.toml", "[worker]\nrecrawl_days = 7");
    space.catalog(&site);
    // The engine has a round at every tenth minute of the machine's clock, which is set back to just before one.
    let library = Command::new("faketime").args(["now", "printenv", "LD_PRELOAD"]).output().unwrap().stdout;
    let seconds_back = (jiff::Timestamp::now().as_second() + SECONDS_TO_THE_ROUND) % 600;
    let mut command = space.command(&format!("worker {} --pause 0 --concurrency 2", site.pin));
    command.env("LD_PRELOAD", String::from_utf8(library).unwrap().trim()).env("FAKETIME_DONT_FAKE_MONOTONIC", "1");
    command.env("FAKETIME", format!("-{seconds_back}"));
    let worker = space.spawn(command);
    wait_until(|| worker.log().contains("is ready") && queue_of(&space) == [0; 3]);
    space.sql("UPDATE shops SET visited_at = 1");
    wait_until(|| site.count("/product/") == 2 && queue_of(&space) == [0; 3]);
}

#[test]
fn a_job_that_is_queued_again_while_it_runs_leaves_no_failure() {
    let (space, site) = (Workspace::new(), shop(20, |_| None));
    let enqueue = || space.json(&format!("catalog --enqueue {}", site.origin));
    enqueue();
    let worker = space.start(&format!("worker {} --pause 0.5 --concurrency 1", site.pin));
    wait_until(|| site.count("/") > 1);
    enqueue();
    worker.signal("TERM");
    worker.finish();
    space.run(&format!("worker {} --pause 0 --concurrency 2 --until-empty", site.pin));
    assert_eq!((queue_of(&space), space.products().len()), ([0; 3], 20));
}

#[test]
fn a_job_that_cannot_be_read_shows_in_the_log() {
    let space = Workspace::new();
    space.json("catalog --enqueue http://127.0.0.1:1");
    let table = if space.postgres.is_some() { "graphile_worker._private_jobs" } else { "jobs" };
    space.sql(&format!("UPDATE {table} SET payload = 'null'"));
    let worker = space.start("worker --concurrency 2");
    wait_until(|| worker.log().contains("the job `crawl_batch` failed: its payload cannot be read"));
}

#[test]
fn c18_forget_takes_a_waiting_job_out_of_the_queue() {
    let (space, site) =
        (Workspace::new(), shop(3, once_at("/product/1", Reply::status(429).with("Retry-After", 3600))));
    space.json(&format!("catalog --enqueue {}", site.origin));
    let worker = space.start(&format!("worker {} --pause 0 --concurrency 2", site.pin));
    wait_until(|| site.count("/product/1") == 1 && queue_of(&space) == [1, 0, 0]);
    drop(worker);
    space.json(&format!("audit --enqueue {} http://www.shop.test http://shop.test.example", site.origin));
    space.json("forget shop.test");
    assert_eq!(queue_of(&space), [1, 0, 0]);
}
