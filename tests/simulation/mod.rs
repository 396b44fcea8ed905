//! Two years of a dozen shops, crawled by `worker` on its own schedule, and judged against what the shops really sold.
//!
//! A seed replays the shops' history. `MEHMAN_TEST_SEEDS=1..101` runs a hundred, and `MEHMAN_TEST_SEEDS=7..8` one.

mod freshness;
mod judge;
mod pages;
mod shop;

use std::ops::Range;
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use judge::Judge;
use shop::Shop;

use crate::support::{Witness, Workspace, wait_until};

const SHOPS: usize = 12;
const DAYS: u32 = 730;
/// Every step is longer than `recrawl_days`, so the schedule has each shop crawled at each step.
const STEP_DAYS: Range<u32> = 8..45;
const USUAL_SEEDS: Range<u64> = 1..3;
const SEEDS_AT_ONCE: usize = 4;

/// What befalls the worker at one step.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Undisturbed,
    KilledAndRestarted,
    /// It stays down until the next step, when the shops have changed under its unfinished crawls.
    KilledForWeeks,
}

fn simulate(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let shops = Arc::new(Mutex::new((0..SHOPS).map(|number| Shop::new(number, &mut rng)).collect::<Vec<_>>()));
    let served = shops.clone();
    let server = Witness::new("", move |visit| pages::answer(&served.lock().unwrap(), visit));
    let names: Vec<_> = shops.lock().unwrap().iter().map(|shop| shop.name.clone()).collect();
    let pins =
        names.iter().map(String::as_str).chain([pages::HOSTER]).map(|name| format!("{name}=127.0.0.1:{}", server.port));
    let space = Workspace::new();
    let pins: Vec<_> = pins.collect();
    space.write("mehman.toml", format!("pause = 0\nconcurrency = 6\nresolve = {pins:?}\n[worker]\nrecrawl_days = 7"));
    space.json(&format!("catalog --enqueue http://{}", names.join(" http://")));

    let (mut judge, mut day, mut last_fate) = (Judge::new(seed), 0, Fate::Undisturbed);
    while day <= DAYS {
        let fate = match rng.u32(..20) {
            _ if day == 0 || last_fate == Fate::KilledForWeeks => Fate::Undisturbed,
            0 => Fate::KilledAndRestarted,
            1 => Fate::KilledForWeeks,
            _ => Fate::Undisturbed,
        };
        // A crawl that spans two steps shows some of each, so only the step after it has a whole answer.
        let is_whole = fate != Fate::KilledForWeeks && last_fate != Fate::KilledForWeeks;
        if day > 0 {
            shops.lock().unwrap().iter_mut().for_each(|shop| shop.live_on(&mut rng, is_whole));
        }
        judge.note_step(day, &shops.lock().unwrap(), is_whole);
        space.move_clock(24 * day);
        if fate != Fate::Undisturbed {
            let (requests, worker) = (server.count("/") + rng.usize(1..3 * SHOPS), space.start("worker"));
            wait_until(|| server.count("/") >= requests);
            drop(worker);
            space.move_clock(24 * day + 1);
        }
        if fate != Fate::KilledForWeeks {
            let output = space.run("worker --until-empty");
            assert!(output.code == 0 && !output.err.contains("failed:"), "seed {seed}, day {day}: {}", output.err);
        }
        if is_whole {
            judge.check(&space.products(), &space.json("export history"));
        }
        (day, last_fate) = (day + rng.u32(STEP_DAYS), fate);
    }
    assert!(space.json("status").iter().all(|line| line["kind"] != "queue" || line["failed"] == 0), "seed {seed}");
    println!("seed {seed}: {}", judge.tally());
}

#[test]
fn two_years_of_shops_leave_the_store_true() {
    let chosen = std::env::var("MEHMAN_TEST_SEEDS").ok().map(|range| {
        let (first, end) = range.split_once("..").expect("MEHMAN_TEST_SEEDS is a range, such as 1..101");
        first.parse().unwrap()..end.parse().unwrap()
    });
    let (seeds, failed) = (Mutex::new(chosen.unwrap_or(USUAL_SEEDS)), Mutex::new(Vec::new()));
    let work = || {
        while let Some(seed) = { seeds.lock().unwrap().next() } {
            if std::panic::catch_unwind(|| simulate(seed)).is_err() {
                failed.lock().unwrap().push(seed);
            }
        }
    };
    std::thread::scope(|scope| (0..SEEDS_AT_ONCE).for_each(|_| _ = scope.spawn(work)));
    assert_eq!(failed.into_inner().unwrap(), [0; 0], "these seeds failed");
}
