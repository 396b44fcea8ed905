use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;

use crate::support::sites::shop;
use crate::support::woo::{WOOCOMMERCE, item, items, listing, query, woocommerce};
use crate::support::{Reply, Witness, Workspace, column, tally};

/// Crawls a shop of 250 products, which the feed must give.
#[track_caller]
fn assert_read_by_feed(space: &Workspace, site: &Witness) {
    assert_eq!(tally(&space.catalog(site)), ("complete", 250));
    assert_eq!(column(&space.products(), "source"), ["woocommerce-api"; 250]);
    assert!(site.count("/product/") <= 5);
}

#[test]
fn a_page_that_is_too_much_for_the_server_is_asked_for_in_smaller_parts() {
    for refusal in [Reply::status(500), Reply::html("Fatal error: Allowed memory size of 1 bytes exhausted")] {
        let site = woocommerce(250, move |visit| match (&*query(visit)["per_page"], &*query(visit)["page"]) {
            ("100", "2") => refusal.clone(),
            _ => listing(items(visit, 250), visit),
        });
        assert_read_by_feed(&Workspace::new(), &site);
    }
}

#[test]
fn a_feed_that_goes_down_in_mid_crawl_is_waited_for() {
    let (space, is_down) = (Workspace::new(), Arc::new(AtomicBool::new(true)));
    let is_still_down = is_down.clone();
    let site = woocommerce(250, move |visit| match is_still_down.load(Ordering::SeqCst) {
        true if query(visit)["page"] != "1" => Reply::status(502),
        _ => listing(items(visit, 250), visit),
    });
    assert_eq!(tally(&space.catalog(&site)), ("deferred", 100));
    is_down.store(false, Ordering::SeqCst);
    space.move_clock(25);
    assert_read_by_feed(&space, &site);
}

#[test]
fn a_parameter_that_robots_closes_is_left_out() {
    for (rule, closed) in [("/*orderby=*", "orderby="), ("/*?*per_page=", "per_page="), ("/*&page=", "&page=")] {
        let site = shop(250, move |visit| match visit.path.as_str() {
            "/robots.txt" => Some(Reply::text(format!("User-agent: *\nDisallow: {rule}"))),
            "/" => Some(Reply::html(WOOCOMMERCE)),
            path => path.starts_with("/wp-json/").then(|| listing(items(visit, 250), visit)),
        });
        assert_read_by_feed(&Workspace::new(), &site);
        assert!(site.paths().iter().all(|path| !path.contains(closed)), "{rule}");
    }
}

#[test]
fn a_variable_product_that_sells_out_stays_its_variants() {
    let site = woocommerce(0, |visit| {
        let mut row = item(visit, 1);
        row["is_in_stock"] = json!(false);
        if !query(visit).contains_key("parent") {
            (row["type"], row["variations"]) = (json!("variable"), json!([]));
            return listing(vec![row], visit);
        }
        (row["id"], row["parent"], row["type"]) = (json!(11), json!(1), json!("variation"));
        listing(visit.path.contains("outofstock").then_some(row).into_iter().collect(), visit)
    });
    let space = Workspace::new();
    space.catalog(&site);
    let rows = space.products();
    assert_eq!([column(&rows, "id"), column(&rows, "availability")], [["11"], ["out_of_stock"]]);
}

#[test]
fn c14_c15_the_store_apis_own_rate_limit_defers_the_shop() {
    for limited_page in ["1", "2"] {
        let site = woocommerce(250, move |visit| match query(visit)["page"] == limited_page {
            true => Reply { status: 400, ..Reply::json(json!({"code": "rate_limit_exceeded"})) }
                .with("RateLimit-Retry-After", 600),
            false => listing(items(visit, 250), visit),
        });
        let space = Workspace::new();
        assert_eq!([(); 2].map(|()| space.catalog(&site)["outcome"].clone()), ["deferred"; 2]);
        assert_eq!(site.count("/"), 2 + limited_page.parse::<usize>().unwrap());
    }
}
