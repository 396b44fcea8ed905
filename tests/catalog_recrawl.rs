//! Resuming a crawl, and crawling a shop again.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;

use crate::support::sites::{changing, product, product_paths, shop, sitemap};
use crate::support::{Reply, Workspace, column, wait_until, woo};

#[test]
fn a_killed_crawl_resumes_at_its_pace_and_stores_each_product_once() {
    let (space, site) = (Workspace::new(), shop(60, |_| None));
    let words = format!("catalog {} --pause 0.05", site.target());
    let crawl = space.start(&words);
    wait_until(|| site.count("/product/") >= 35);
    drop(crawl);
    assert_eq!(space.json(&words)[0]["outcome"], "complete");
    assert!(space.products().len() == 60 && site.count("/product/") <= 70 && site.least_pause() >= 0.05);
}

#[test]
fn a_later_crawl_keeps_history_and_marks_gone_only_when_complete() {
    let site = changing(3, |visit, crawl| match (visit.path.as_str(), crawl) {
        ("/product/0", 2..) => Some(product("0", 1500)),
        ("/product/1", 2) => Some(Reply::status(500)),
        ("/sitemap.xml", 2..) => Some(sitemap(visit, product_paths(2))),
        _ => None,
    });
    let space = Workspace::new();
    let gone = || column(space.products().iter().filter(|row| row["gone"] == true), "sku");
    space.catalog(&site);
    space.move_clock(24);
    assert_eq!((&space.catalog(&site)["outcome"], gone()), (&json!("truncated"), vec![]));
    space.move_clock(48);
    assert_eq!((&space.catalog(&site)["products"], gone()), (&json!(2), vec!["P2".into()]));

    let changed = space.products().into_iter().find(|row| row["sku"] == "P0").unwrap();
    let history: Vec<_> = space.json("export history").into_iter().filter(|row| row["id"] == changed["id"]).collect();
    assert_eq!(history.iter().map(|row| &row["price"]).collect::<Vec<_>>(), ["1000", "1500"]);
    assert_eq!((&history[0]["first_seen"], &history[1]["last_seen"]), (&changed["first_seen"], &changed["last_seen"]));
    assert!(history[1]["first_seen"].as_str() < history[1]["last_seen"].as_str());
}

#[test]
fn a_later_crawl_uses_lastmod_for_a_week_and_conditional_requests_always() {
    let date = "Tue, 01 Dec 2026 10:00:00 GMT";
    let site = changing(0, move |visit, crawl| match visit.path.as_str() {
        "/sitemap.xml" => {
            let entry = |number, day| {
                format!("<url><loc>{}/product/{number}</loc><lastmod>2026-12-0{day}</lastmod></url>", visit.origin)
            };
            Some(Reply::text(format!("<urlset>{}{}{}</urlset>", entry(0, 1), entry(1, crawl), entry(2, crawl))))
        }
        "/product/1" if visit.headers.get("if-none-match").is_some_and(|tag| tag == r#""v1""#) => {
            Some(Reply::status(304))
        }
        "/product/2" if visit.headers.get("if-modified-since").is_some_and(|sent| sent == date) => {
            Some(Reply::status(304))
        }
        "/product/1" => Some(product("1", crawl as u32).with("ETag", r#""v1""#)),
        "/product/2" => Some(product("2", crawl as u32).with("Last-Modified", date)),
        _ => None,
    });
    let space = Workspace::new();
    for (day, requests, seen_again) in [(0, 1, &[][..]), (1, 1, &["P1", "P2"]), (8, 2, &["P0", "P1", "P2"])] {
        space.move_clock(day * 24);
        let result = space.catalog(&site);
        assert_eq!((&result["products"], site.count("/product/0")), (&json!(3), requests));
        assert_eq!(result["pages_skipped"], u64::from(day == 1));
        // A page that is skipped for its date has not been seen, and one that answers 304 has.
        assert_eq!(
            column(space.products().iter().filter(|row| row["last_seen"] != row["first_seen"]), "sku"),
            seen_again
        );
    }
    assert_eq!(column(&space.products(), "price"), ["1", "1", "1000"]);
}

#[test]
fn a_page_that_comes_back_unchanged_counts_as_seen_and_a_changed_one_is_read() {
    let site = changing(25, |visit, crawl| (visit.path == "/product/7" && crawl == 3).then(|| product("7", 1500)));
    let space = Workspace::new();
    for (day, price) in [(0, "1000"), (1, "1000"), (2, "1500"), (3, "1000"), (40, "1000")] {
        space.move_clock(day * 24);
        let result = space.catalog(&site);
        assert_eq!((&result["outcome"], &result["products"]), (&json!("complete"), &json!(25)));
        let products = space.products();
        let visited_day = &result["visited_at"].as_str().unwrap()[..10];
        assert!(products.iter().all(|row| row["last_seen"].as_str().unwrap() >= visited_day), "day {day}");
        assert_eq!(column(products.iter().filter(|row| row["sku"] == "P7"), "price"), [price]);
    }
    assert_eq!(space.json("export history").len(), 27);
}

#[test]
fn a_page_is_read_again_once_a_feed_has_given_its_product_another_price() {
    let site = changing(1, |visit, crawl| match visit.path.as_str() {
        "/" => Some(Reply::html(woo::WOOCOMMERCE)),
        "/product/0" if visit.headers.contains_key("if-none-match") && crawl == 3 => Some(Reply::status(304)),
        "/product/0" => Some(product("1", if crawl == 2 { 1246 } else { 1000 }).with("ETag", r#""v1""#)),
        path if path.starts_with("/wp-json/") && crawl == 2 => Some(woo::listing(woo::items(visit, 1), visit)),
        _ => None,
    });
    let space = Workspace::new();
    for (day, price) in [(0, "1000"), (1, "1246"), (2, "1000")] {
        space.move_clock(day * 24);
        space.catalog(&site);
        assert_eq!(column(space.products().iter().filter(|row| row["gone"] == false), "price"), [price], "day {day}");
    }
}

#[test]
fn under_a_budget_a_shop_that_was_down_at_first_is_tried_again_in_a_week() {
    let is_up = Arc::new(AtomicBool::new(false));
    let seen_up = is_up.clone();
    let (space, site) =
        (Workspace::new(), shop(3, move |_| (!seen_up.load(Ordering::SeqCst)).then(|| Reply::status(500))));
    space.write("mehman.toml", "[worker]\nrecrawl_budget = 100");
    assert_eq!(space.catalog(&site)["outcome"], "robots-unavailable");
    is_up.store(true, Ordering::SeqCst);
    for (day, products) in [(6, 0), (8, 3)] {
        space.move_clock(day * 24);
        space.run(&format!("worker --until-empty --pause 0 {}", site.pin));
        assert_eq!(space.products().len(), products);
    }
}
