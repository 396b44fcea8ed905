//! The queue and the schedule, on whichever database the tests run on.

use serde_json::json;

use crate::support::sites::{firm, once_at, product, shop, shop_answer, sitemap};
use crate::support::{Reply, Witness, Workspace, column};

#[test]
fn a_worker_does_what_is_queued_and_crawls_again_what_is_due() {
    let (space, shop, firm) = (Workspace::new(), shop(3, |_| None), firm(1, |_| None));
    space.write("mehman.toml", "[worker]\nrecrawl_days = 7");
    space.json(&format!("catalog --enqueue {}", shop.origin));
    space.json(&format!("audit --enqueue {}", firm.origin));
    assert!(space.json("status").contains(&json!({"kind": "queue", "waiting": 2, "running": 0, "failed": 0})));
    for (day, pages_read) in [(0, 3), (6, 3), (8, 6)] {
        space.move_clock(24 * day);
        assert_eq!(
            space.run(&format!("worker {} {} --pause 0 --concurrency 2 --until-empty", shop.pin, firm.pin)).code,
            0
        );
        assert_eq!((shop.count("/product/"), firm.count("/service/")), (pages_read, 1), "day {day}");
    }
}

#[test]
fn a_batch_ends_even_while_addresses_that_are_not_stored_wait() {
    let site = shop(0, |visit| match visit.path.as_str() {
        "/sitemap.xml" => Some(sitemap(visit, (0..6).map(|number| format!("/product/sim-0912000000{number}")))),
        path => Some(product(path.strip_prefix("/product/sim-0912000000")?, 5)),
    });
    let space = Workspace::new();
    space.write("mehman.toml", "[worker]\nbatch = 6");
    space.json(&format!("catalog --enqueue {}", site.origin));
    space.run(&format!("worker {} --pause 0 --concurrency 2 --until-empty", site.pin));
    assert_eq!(column(&space.json("export shops"), "outcome"), ["complete"]);
    assert_eq!((space.products().len(), site.count("/product/"), site.count("/robots.txt")), (6, 6, 2));
    assert_eq!(space.leaks(&["0912000000"]), [""; 0]);
}

#[test]
fn unfinished_spares_the_shops_whose_crawl_has_ended() {
    let [finished, new] = ["finished.test", "new.test"].map(|host| Witness::new(host, |visit| shop_answer(visit, 1)));
    let deferred = shop(2, once_at("/product/1", Reply::status(429).with("Retry-After", 100)));
    let space = Workspace::new();
    let words = format!("catalog {} {} --pause 0", finished.target(), deferred.target());
    assert_eq!(column(&space.json(&words), "outcome"), ["complete", "deferred"]);
    space.move_clock(25);
    let words = format!("{words} {} --unfinished --json", new.target());
    assert_eq!(column(&space.run(&words).lines(), "products"), ["1", "2"]);
    let again = space.run(&words);
    assert!(again.code == 0 && again.out.is_empty() && again.err.contains("left alone: 3 of 3 shops"), "{}", again.err);
    assert_eq!([&finished, &deferred, &new].map(|site| site.count("/product/0")), [1; 3]);
}
