//! A crawl that is stopped at any request or any write, and run again, ends like one that was never stopped.

use std::sync::{Arc, Mutex};

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};

use crate::support::sites::{product, sitemap};
use crate::support::woo::{WOOCOMMERCE, item, query};
use crate::support::{Reply, Visit, Witness, Workspace, signal};

const SEED: [u8; 16] = *b"stopped anywhere";
const PRODUCTS: usize = 6;
/// Its address looks like a phone, so it is never stored.
const WITHHELD: &str = "sim-09120000000";

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Feed,
    Sitemap,
    Links,
}

/// The price of each product, or None if it is not on sale.
type Prices = Vec<Option<u32>>;

#[derive(Default)]
struct Stage {
    prices: Prices,
    /// After how many more requests the crawl gets which signal.
    stop: Option<(usize, &'static str)>,
    process: Option<u32>,
}

/// The second day withdraws one product, adds one, and changes some prices.
fn two_days(random: &mut TestRng) -> [Prices; 2] {
    let mut first: Prices = (0..PRODUCTS).map(|_| Some(1000 + random.next_u32() % 1000)).collect();
    let mut second: Prices = first.iter().map(|price| price.map(|price| price + random.next_u32() % 2)).collect();
    let withdrawn = 2 + random.next_u32() as usize % (PRODUCTS - 3);
    (second[withdrawn], first[withdrawn + 1]) = (None, None);
    second[0] = Some(5000);
    [first, second]
}

fn path_of(number: usize) -> String {
    if number == 1 { format!("/product/{WITHHELD}") } else { format!("/product/{number}") }
}

fn answer(source: Source, visit: &Visit, prices: &Prices) -> Option<Reply> {
    let on_sale: Vec<_> = (0..PRODUCTS).filter(|number| prices[*number].is_some()).collect();
    let half =
        |path: &str| on_sale.chunks(3).nth(usize::from(path.contains('b'))).unwrap().iter().copied().map(path_of);
    let links = |paths: Vec<String>| {
        Reply::html(paths.iter().map(|path| format!("<a href={path}>more</a>")).collect::<String>())
    };
    match (source, visit.path.as_str()) {
        (Source::Feed, "/") => Some(Reply::html(WOOCOMMERCE)),
        (Source::Feed, path) if path.starts_with("/wp-json/") => Some(feed(visit, &on_sale, prices)),
        (Source::Sitemap, "/") => Some(Reply::html("<title>Shop</title>")),
        (Source::Sitemap, "/sitemap.xml") => {
            let files =
                ["a", "b"].map(|part| format!("<sitemap><loc>{}/product-{part}.xml</loc></sitemap>", visit.origin));
            Some(Reply::text(format!("<sitemapindex>{}</sitemapindex>", files.concat())))
        }
        (Source::Sitemap, path @ ("/product-a.xml" | "/product-b.xml")) => Some(sitemap(visit, half(path))),
        (Source::Links, "/") => Some(links(vec!["/category/a".into(), "/category/b".into()])),
        (Source::Links, path @ ("/category/a" | "/category/b")) => Some(links(half(path).collect())),
        (_, path) => {
            let number = on_sale.iter().find(|number| path_of(**number) == path)?;
            Some(product(&number.to_string(), prices[*number]?))
        }
    }
}

/// Two items a page. The first has two variants, which take a request of their own.
fn feed(visit: &Visit, on_sale: &[usize], prices: &Prices) -> Reply {
    let priced = |id: usize, number: usize| {
        let mut item = item(visit, id);
        item["prices"]["price"] = json!(format!("{}00", prices[number].unwrap()));
        item
    };
    if query(visit).contains_key("parent") {
        let mut variants = [priced(901, 0), priced(902, 0)];
        variants.iter_mut().for_each(|variant| variant["parent"] = json!(1));
        return Reply::json(variants.into());
    }
    let mut items: Vec<_> = on_sale.iter().map(|number| priced(number + 1, *number)).collect();
    items[0]["variations"] = json!([{"id": 901}, {"id": 902}]);
    let page = items.chunks(2).nth(query(visit)["page"].parse::<usize>().unwrap() - 1).unwrap();
    Reply::json(page.into()).with("X-WP-Total", items.len()).with("X-WP-TotalPages", items.len().div_ceil(2))
}

/// All that is exported, without what a stop may rightly change: times, and the number of requests.
fn exports(space: &Workspace) -> Vec<Value> {
    let mut rows = ["products", "history", "shops"].map(|table| space.json(&format!("export {table}"))).concat();
    for row in &mut rows {
        let row = row.as_object_mut().unwrap();
        row.retain(|name, _| {
            !["first_seen", "last_seen", "gone_at", "visited_at", "requests"].contains(&name.as_str())
        });
    }
    rows
}

/// Lets so many rows be written, and fails each write after them, as a full disk does. Returns what undoes it.
fn fail_after_rows(space: &Workspace, rows: usize) -> String {
    let (mut set_up, mut undo) = (format!("CREATE TABLE rows_left AS SELECT {rows} AS number;"), String::new());
    for table in ["shops", "products", "past_offers", "pages"] {
        for write in ["INSERT", "UPDATE", "DELETE"] {
            set_up += &format!(
                "CREATE TRIGGER {table}_{write} AFTER {write} ON {table} BEGIN
                     SELECT RAISE(ABORT, 'disk full') FROM rows_left WHERE number = 0;
                     UPDATE rows_left SET number = number - 1;
                 END;"
            );
            undo += &format!("DROP TRIGGER {table}_{write};");
        }
    }
    space.sql(&set_up);
    undo + "DROP TABLE rows_left"
}

fn stop_everywhere(source: Source, is_recrawl: bool) {
    let mut random = TestRng::from_seed(RngAlgorithm::XorShift, &SEED);
    let [first_day, second_day] = two_days(&mut random);
    let stage = Arc::new(Mutex::new(Stage { prices: first_day, ..Stage::default() }));
    let shared = stage.clone();
    let site = Witness::new("shop.test", move |visit| {
        let mut stage = shared.lock().unwrap();
        match stage.stop.take() {
            Some((0, name)) => signal(stage.process.unwrap(), name),
            Some((left, name)) => stage.stop = Some((left - 1, name)),
            None => {}
        }
        answer(source, visit, &stage.prices)
    });
    let words = format!("catalog {} --pause 0 --json", site.target());

    let origin = Workspace::on(None);
    origin.run(if is_recrawl { &words } else { "status" });
    stage.lock().unwrap().prices = second_day;
    let from_origin = || {
        let space = Workspace::on(None);
        space.write("mehman.db", std::fs::read(origin.path("mehman.db")).unwrap());
        space.move_clock(24);
        space
    };
    let (undisturbed, earlier_requests) = (from_origin(), site.count("/"));
    assert_eq!(undisturbed.run(&words).lines()[0]["outcome"], "complete");
    let (expected, requests) = (exports(&undisturbed), site.count("/") - earlier_requests);
    assert_eq!(expected.iter().filter(|row| row["gone"] == true).count(), usize::from(is_recrawl));
    let assert_rerun_ends_alike = |space: &Workspace, stop: String| {
        // A killed process's lease has run out by then.
        space.move_clock(25);
        assert_eq!(space.run(&words).code, 0, "{stop}");
        assert_eq!(exports(space), expected, "{stop}");
    };

    for request in 0..requests {
        let (space, name) = (from_origin(), ["KILL", "INT"][random.next_u32() as usize % 2]);
        let crawl = {
            let mut stage = stage.lock().unwrap();
            let crawl = space.start(&words);
            (stage.stop, stage.process) = (Some((request, name)), Some(crawl.id()));
            crawl
        };
        crawl.finish();
        assert!(stage.lock().unwrap().stop.is_none());
        assert_rerun_ends_alike(&space, format!("{name} at request {request}"));
    }
    let mut last_stored = None;
    for rows in 0.. {
        let space = from_origin();
        let undo = fail_after_rows(&space, rows);
        if space.run(&words).code == 0 {
            return assert!(rows > PRODUCTS);
        }
        // Failures that leave as many rows written have left the same store, and one rerun speaks for them all.
        let stored = Some(rows - space.sql("SELECT CAST(number AS TEXT) FROM rows_left")[0].parse::<usize>().unwrap());
        if std::mem::replace(&mut last_stored, stored) != stored {
            space.sql(&undo);
            assert_rerun_ends_alike(&space, format!("a failure after {rows} rows"));
        }
    }
}

#[test]
fn a_first_crawl_of_a_feed() {
    stop_everywhere(Source::Feed, false);
}

#[test]
fn a_recrawl_of_a_feed() {
    stop_everywhere(Source::Feed, true);
}

#[test]
fn a_first_crawl_of_sitemaps() {
    stop_everywhere(Source::Sitemap, false);
}

#[test]
fn a_recrawl_of_sitemaps() {
    stop_everywhere(Source::Sitemap, true);
}

#[test]
fn a_first_crawl_of_links() {
    stop_everywhere(Source::Links, false);
}

#[test]
fn a_recrawl_of_links() {
    stop_everywhere(Source::Links, true);
}
