//! How many stored prices are true when `worker` recrawls within a budget, against a fixed time with the same requests.
//!
//! `MEHMAN_TEST_DAYS=730` lives through two years, and prints both shares.

use std::sync::{Arc, Mutex};

use fastrand::Rng;

use super::pages;
use super::shop::{Shop, State, Unit};
use crate::support::{Witness, Workspace};

/// For each shop, the chance that one of its prices changes in a day.
const DAILY_CHANCES: [f64; 12] = [0.3, 0.15, 0.1, 0.05, 0.03, 0.02, 0.01, 0.005, 0.002, 0.0, 0.0, 0.0];
const FIXED_DAYS: usize = 7;
const USUAL_DAYS: u32 = 21;

struct Lived {
    /// The share of the offered goods whose stored price was true, just before and just after each day's work.
    true_share: f64,
    /// The requests after the first crawl, and those of that crawl.
    requests: usize,
    first_requests: usize,
    /// How often each shop was crawled.
    crawls: Vec<usize>,
}

/// `settings` gives the lines under `[worker]`, from the requests that the first crawl of all shops took.
fn live(days: u32, settings: fn(usize) -> String) -> Lived {
    let mut rng = Rng::with_seed(1);
    let shop = |number| Shop { unit: Unit::Toman, ..Shop::new(number, &mut rng) };
    let shops = Arc::new(Mutex::new((0..DAILY_CHANCES.len()).map(shop).collect::<Vec<_>>()));
    let served = shops.clone();
    let server = Witness::new("", move |visit| pages::answer(&served.lock().unwrap(), visit));
    let names: Vec<_> = shops.lock().unwrap().iter().map(|shop| shop.name.clone()).collect();
    let pins: Vec<_> = names.iter().map(|name| format!("{name}=127.0.0.1:{}", server.port)).collect();
    let (space, common) = (Workspace::new(), format!("pause = 0\nconcurrency = 6\nresolve = {pins:?}\n"));
    space.write("mehman.toml", &common);
    space.json(&format!("catalog http://{}", names.join(" http://")));
    let first_requests = server.count("/");
    space.write("mehman.toml", format!("{common}[worker]\n{}", settings(first_requests)));

    let (mut stored, mut true_prices, mut prices) = (space.products(), 0, 0);
    for day in 1..=days {
        for (shop, chance) in shops.lock().unwrap().iter_mut().zip(DAILY_CHANCES) {
            shop.goods.iter_mut().filter(|_| rng.f64() < chance).for_each(|good| good.toman += 1000);
        }
        if day == days / 2 {
            shops.lock().unwrap()[DAILY_CHANCES.len() - 1].state = State::Parked;
        }
        space.move_clock(24 * day);
        let (before, requests) = (stored.clone(), server.count("/"));
        assert_eq!(space.run("worker --until-empty").code, 0);
        if server.count("/") > requests {
            stored = space.products();
        }
        for shop in shops.lock().unwrap().iter() {
            for (good, rows) in shop.listed().flat_map(|good| [(good, &before), (good, &stored)]) {
                let mut own = rows.iter().filter(|row| row["shop"] == *shop.name && row["name"] == *good.name);
                true_prices += usize::from(own.any(|row| row["price_irr"] == *(10 * good.toman).to_string()));
                prices += 1;
            }
        }
    }
    let visits = server.visits();
    let crawls_of = |name: &String| visits.iter().filter(|it| it.path == "/" && it.headers["host"] == *name).count();
    Lived {
        true_share: true_prices as f64 / f64::from(prices),
        requests: visits.len() - first_requests,
        first_requests,
        crawls: names.iter().map(crawls_of).collect(),
    }
}

#[test]
fn a_budget_goes_to_the_shops_whose_prices_move() {
    let days = std::env::var("MEHMAN_TEST_DAYS").map_or(USUAL_DAYS, |days| days.parse().unwrap());
    let (fixed, budgeted) = std::thread::scope(|scope| {
        let fixed = scope.spawn(|| live(days, |_| format!("recrawl_days = {FIXED_DAYS}")));
        let budgeted = live(days, |requests| format!("recrawl_budget = {}", requests / FIXED_DAYS));
        (fixed.join().unwrap(), budgeted)
    });
    for (name, lived) in [("fixed", &fixed), ("budgeted", &budgeted)] {
        println!("{name}: {:.3} true, {} requests, crawls {:?}", lived.true_share, lived.requests, lived.crawls);
    }
    // The last crawl of a day may go over that day's budget.
    assert!(budgeted.requests <= days as usize * budgeted.first_requests / FIXED_DAYS * 11 / 10);
    let (fast, still) = (&budgeted.crawls[..3], &budgeted.crawls[9..]);
    assert!(fast.iter().sum::<usize>() > still.iter().sum(), "{:?}", budgeted.crawls);
}
