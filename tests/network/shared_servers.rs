use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crate::support::sites::{shop, shop_answer};
use crate::support::{Witness, Workspace, column};

/// The words that name these shops, all on `server`.
fn tenants(server: &Witness, numbers: std::ops::Range<usize>) -> String {
    let target = |number| format!("http://t{number}.test:{} --resolve=t{number}.test=127.0.0.1 ", server.port);
    numbers.map(target).collect()
}

/// The server notes a request a little late now and then, so the window is a little short of a second.
fn busiest_second(server: &Witness) -> usize {
    let starts: Vec<_> = server.visits().iter().map(|visit| visit.start).collect();
    let within_a_second = |from: std::time::Instant| {
        starts.iter().filter(move |time| (from..from + Duration::from_millis(800)).contains(*time))
    };
    starts.iter().map(|&from| within_a_second(from).count()).max().unwrap()
}

#[test]
fn sites_on_one_address_share_its_rate_and_hold_up_no_other_server() {
    let crowded = shop(1, |_| None);
    let alone = Witness::serve_at("127.0.0.2", "alone.test", None, |visit| shop_answer(visit, 1));
    let words =
        format!("catalog {} {} --pause 0 --server-rate 8 --concurrency 12", tenants(&crowded, 0..16), alone.target());
    assert_eq!(column(&Workspace::new().json(&words), "outcome"), ["complete"; 17]);
    assert!(busiest_second(&crowded) <= 8, "{}", busiest_second(&crowded));
    let crowded_visits = crowded.visits();
    assert!(alone.visits()[0].start < crowded_visits[crowded_visits.len() / 3].start);
}

#[test]
fn processes_that_share_a_store_share_the_rate() {
    let (space, server) = (Workspace::new(), shop(2, |_| None));
    space.json("status");
    let start =
        |numbers| space.start(&format!("catalog {} --pause 0 --server-rate 8 --json", tenants(&server, numbers)));
    for process in [start(0..6), start(6..12)] {
        assert_eq!(column(&process.finish().lines(), "outcome"), ["complete"; 6]);
    }
    assert!(busiest_second(&server) <= 9, "{}", busiest_second(&server));
}

#[test]
fn only_so_many_requests_are_open_at_one_address() {
    let (open, most) = (AtomicUsize::new(0), Arc::new(AtomicUsize::new(0)));
    let most_seen = most.clone();
    let server = shop(1, move |_| {
        most_seen.fetch_max(open.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
        std::thread::sleep(Duration::from_millis(200));
        open.fetch_sub(1, Ordering::SeqCst);
        None
    });
    let space = Workspace::new();
    space.write("mehman.toml", "server_rate = 1000\nserver_open_requests = 3");
    space.json(&format!("catalog {} --pause 0.1", tenants(&server, 0..10)));
    assert_eq!(most.load(Ordering::SeqCst), 3);
}

#[test]
fn a_cdn_gets_a_wider_limit() {
    let server = shop(2, |visit| Some(shop_answer(visit, 2)?.with("CF-Ray", "8f3a2c-FRA")));
    Workspace::new().json(&format!("catalog {} --pause 0 --server-rate 2", tenants(&server, 0..12)));
    assert!(busiest_second(&server) > 4);
}
