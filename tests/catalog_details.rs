//! What a row has beyond name and price, and what a feed shop's pages add to it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use crate::support::sites::{changing, product, shop, sitemap};
use crate::support::woo::{WOOCOMMERCE, items, listing};
use crate::support::{Reply, Visit, Witness, Workspace, column, tally};

fn barcode(number: usize) -> String {
    let digits = format!("626000000{number:03}");
    let sum: u32 = digits
        .chars()
        .zip([1, 3].into_iter().cycle())
        .map(|(digit, weight)| digit.to_digit(10).unwrap() * weight)
        .sum();
    format!("{digits}{}", (10 - sum % 10) % 10)
}

/// The page of the feed's item `number + 1`. `marked` is added to its markup.
fn page(number: usize, shown: &str, mut marked: Value) -> Reply {
    (marked["@type"], marked["name"], marked["sku"]) =
        (json!("Product"), json!(format!("کالا {}", number + 1)), json!("A"));
    Reply::html(format!(
        "<title>کالا {id}</title><body class='woocommerce single-product postid-{id}'><h1>کالا {id}</h1><p class=price>{shown}</p>
         <script type=application/ld+json>{marked}</script>",
        id = number + 1
    ))
}

fn feed_shop(feed: impl Fn(&Visit) -> Reply + Send + Sync + 'static, page: fn(usize) -> Reply) -> Witness {
    shop(0, move |visit| match visit.path.as_str() {
        "/" => Some(Reply::html(WOOCOMMERCE)),
        path if path.starts_with("/wp-json/") => Some(feed(visit)),
        path => Some(page(path.strip_prefix("/product/")?.parse().ok()?)),
    })
}

fn with_identifiers(number: usize) -> Reply {
    page(number, "1,246 تومان", json!({"gtin13": barcode(number), "mpn": format!("TK-{number}")}))
}

fn requests(site: &Witness, start: &str) -> usize {
    site.visits().iter().filter(|visit| visit.path.starts_with(start)).count()
}

#[test]
fn identifiers_that_only_pages_show_are_read_once_and_kept() {
    let (space, count) = (Workspace::new(), Arc::new(AtomicUsize::new(12)));
    let listed = count.clone();
    let site = feed_shop(move |visit| listing(items(visit, listed.load(Ordering::SeqCst)), visit), with_identifiers);
    space.catalog(&site);
    assert_eq!(requests(&site, "/product/"), 12);

    count.store(14, Ordering::SeqCst);
    let result = space.catalog(&site);
    assert_eq!(column(&space.products(), "gtin"), (0..14).map(barcode).collect::<Vec<_>>());
    assert!(space.products().iter().all(|row| row["mpn"].is_string() && row["source"] == "woocommerce-api"));
    assert!(requests(&site, "/product/") <= 12 + 5 + 2);
    assert_eq!(
        json!([result["source"], result["new"], result["changed"], result["fill_rates"]["gtin"]]),
        json!(["feed", 2, 0, 1.0])
    );
}

#[test]
fn pages_that_add_nothing_are_only_sampled_and_a_setting_holds_the_bot_back() {
    let plain: fn(usize) -> Reply = |number| page(number, "1,246 تومان", json!({}));
    for (setting, page, expected) in
        [("as-needed", plain, 5), ("sample", with_identifiers, 5), ("none", with_identifiers, 0)]
    {
        let (space, site) = (Workspace::new(), feed_shop(|visit| listing(items(visit, 12), visit), page));
        space.write("mehman.toml", format!("[catalog]\nfeed_pages = '{setting}'"));
        assert_eq!(
            (tally(&space.catalog(&site)), requests(&site, "/product/")),
            (("complete", 12), expected),
            "{setting}"
        );
    }
}

#[test]
fn a_feeds_unit_gives_way_to_the_one_that_buyers_see_and_other_prices_are_flagged() {
    let feed = |visit: &Visit| listing(items(visit, 3), visit);
    let (space, site) = (Workspace::new(), feed_shop(feed, |number| page(number, "1,246 هزار تومان", json!({}))));
    assert_eq!(space.catalog(&site)["flags"], json!(["unit-corrected"]));
    let agreement = space.catalog(&site)["page_agreement"].take();
    assert!(agreement["price"]["same"] == 3 && agreement["unit"].is_null(), "{agreement}");
    assert_eq!(column(&space.json("export history"), "price_irr"), ["12460000"; 3]);

    let (space, site) = (Workspace::new(), feed_shop(feed, |number| page(number, "7,000 تومان", json!({}))));
    assert_eq!(space.catalog(&site)["flags"], json!(["feed-differs-from-pages"]));
    assert!(space.run("status").out.contains("Look first at these, of 1 flagged shop:\n  shop.test"));
}

#[test]
fn sampled_pages_measure_the_page_reader_with_no_further_request() {
    let feed = |visit: &Visit| {
        let mut all = items(visit, 5);
        all.iter_mut().for_each(|item| item["sku"] = json!("TK-17"));
        all[0]["sku"] = json!("TK-18");
        listing(all, visit)
    };
    let shown = |number| match number {
        1 => page(number, "7,000 تومان<p>کد کالا: TK-17", json!({})),
        2 => page(number, "تماس بگیرید<p>کد کالا: TK-17", json!({})),
        3 => Reply::html("<title>در دست تعمیر</title><body class='woocommerce page'><p>در دست تعمیر"),
        _ => page(number, "1,246 تومان<p>کد کالا: TK-17", json!({})),
    };
    let (space, site) = (Workspace::new(), feed_shop(feed, shown));
    let counts = |same, different, missed| json!({"same": same, "different": different, "missed": missed});
    let expected = json!({
        "product": counts(4, 0, 1), "name": counts(4, 0, 0), "price": counts(2, 1, 1), "unit": counts(2, 0, 0),
        "availability": counts(0, 0, 4), "sku": counts(3, 1, 0),
    });
    // A second crawl replaces the counts, so that no page is counted twice.
    for crawls in [1, 2] {
        assert_eq!((&space.catalog(&site)["page_agreement"], requests(&site, "/product/")), (&expected, 5 * crawls));
    }
    assert_eq!(space.json("export shops")[0]["page_agreement"], expected);
    let status = space.run("status").out;
    assert!(status.contains("woocommerce, 1 shop:\n    product       80%: 4 of 5, 1 missed, in 1 shop\n"), "{status}");
    assert!(space.run("export overview").out.contains("price</th><td>50%: 2 of 4, 1 wrong, 1 missed"));
}

fn shop_with_categories(categories: Reply) -> Witness {
    let feed = move |visit: &Visit| {
        let mut all = items(visit, 120);
        for item in &mut all {
            item["categories"] =
                json!([{"id": 3, "name": "کتری", "link": format!("{}/product-category/house/kettles/", visit.origin)}]);
            item["attributes"] = json!([{"name": "توان", "terms": [{"name": "1800 وات"}]}, {"name": "فروشنده", "terms": [{"name": "SELLER-MARK"}]}]);
        }
        if visit.path.contains("/categories") { categories.clone() } else { listing(all, visit) }
    };
    feed_shop(feed, |_| Reply::status(404))
}

#[test]
fn a_categorys_parents_are_asked_for_once_and_their_slugs_stand_in_if_that_fails() {
    let tree =
        Reply::json(json!([{"id": 1, "name": "لوازم خانه", "parent": 0}, {"id": 3, "name": "کتری", "parent": 1}]));
    for (answer, root) in [(tree, "لوازم خانه"), (Reply::status(403), "house"), (Reply::status(500), "house")]
    {
        let (space, site) = (Workspace::new(), shop_with_categories(answer));
        assert_eq!((tally(&space.catalog(&site)), requests(&site, "/wp-json/")), (("complete", 120), 3));
        assert_eq!(column(&space.products(), "category_path"), vec![json!([root, "کتری"]).to_string(); 120]);
    }
}

#[test]
fn c4_specifications_are_kept_only_while_the_operator_asks_and_the_bots_page_says_so() {
    let (space, site) = (Workspace::new(), shop_with_categories(Reply::status(404)));
    for (is_on, expected) in [(false, json!({})), (true, json!({"توان": "1800 وات"})), (false, json!({}))] {
        space.write("mehman.toml", format!("[catalog]\nspecs = {is_on}"));
        space.catalog(&site);
        assert_eq!(column(&space.products(), "specs"), vec![expected.to_string(); 120]);
        assert_eq!(space.run("policy catalog --lang en").out.contains("short specifications"), is_on);
    }
    assert!(space.leaks(&["SELLER-MARK"]).is_empty());
}

#[test]
fn a_shop_in_a_folder_is_crawled_from_there_and_stays_there() {
    let site = Witness::new("shop.test", |visit| match visit.path.as_str() {
        "/" => Some(Reply::html("<title>شرکت</title>")),
        "/sitemap.xml" => Some(sitemap(visit, ["/history".into()])),
        "/store/" => Some(Reply::html("<title>فروشگاه</title>")),
        "/store/sitemap.xml" => Some(sitemap(visit, (0..3).map(|number| format!("/store/product/{number}")))),
        path => path.strip_prefix("/store/product/").map(|number| product(number, 1000)),
    });
    let space = Workspace::new();
    let first = space.json(&format!("catalog {}/store {} --pause 0", site.origin, site.pin)).remove(0);
    assert_eq!((tally(&first), &first["title"]), (("complete", 3), &json!("فروشگاه")));
    assert_eq!(tally(&space.catalog(&site)), ("complete", 3));
}

#[test]
fn selectors_are_reported_as_idle_until_the_shop_is_forced_to_pages() {
    let site = shop(2, |visit| match visit.path.as_str() {
        "/" => Some(Reply::html(WOOCOMMERCE)),
        path if path.starts_with("/wp-json/") => Some(listing(items(visit, 2), visit)),
        path => {
            let mut reply = product(path.strip_prefix("/product/")?, 1246);
            reply.body.extend(format!("<q>پارس</q><tt>{}</tt><var>ابزار</var><var>دریل</var>", barcode(1)).bytes());
            Some(reply)
        }
    });
    let selectors =
        "[catalog.shops.'shop.test']\nbrand_selector = 'q'\ngtin_selector = 'tt'\ncategory_selector = 'var'\n";
    let space = Workspace::new();
    space.write("mehman.toml", selectors);
    assert_eq!(space.catalog(&site)["flags"], json!(["selectors-idle"]));
    space.write("mehman.toml", format!("{selectors}pages_only = true"));
    let (result, row) = (space.catalog(&site), space.products().remove(0));
    assert!(result["source"] == "sitemaps" && result["source_reason"].as_str().unwrap().contains("pages_only"));
    assert_eq!(
        json!([row["brand"], row["gtin"], row["category_path"]]),
        json!(["پارس", barcode(1), ["ابزار", "دریل"]])
    );
}

#[test]
fn a_corrected_currency_corrects_the_stored_rows_and_their_history() {
    let site = changing(2, |visit, crawl| match visit.path.strip_prefix("/product/")? {
        "1" if crawl == 3 => Some(Reply::status(404)),
        number => Some(product(number, 1000 * crawl.min(2) as u32)),
    });
    let space = Workspace::new();
    space.catalog(&site);
    assert_eq!(space.catalog(&site)["changed"], 2);
    space.write("mehman.toml", "[catalog.shops.'shop.test']\ncurrency = 'irr'");
    let result = space.catalog(&site);
    assert_eq!(json!([result["changed"], result["gone"]]), json!([0, 1]));
    assert_eq!(column(&space.json("export history"), "price_irr"), ["1000", "1000", "2000", "2000"]);
}

#[test]
fn a_trial_stops_early_and_a_reset_leaves_the_shop_free() {
    let (space, site) = (Workspace::new(), shop(9, |_| None));
    let trial = space.json(&format!("catalog {} --pause 0 --max-products 4", site.target())).remove(0);
    assert_eq!((tally(&trial), &trial["reason"]), (("truncated", 4), &json!("the limit of 4 products was reached")));
    assert_eq!(space.json(&format!("reset {}", site.origin))[0]["products"], 4);
    assert!(space.products().is_empty() && space.run(&format!("reset {}", site.origin)).code == 2);
    assert_eq!(space.catalog(&site)["new"], 9);
}
