//! A product stays one row, with one history, while its address or its source changes.

use serde_json::{Value, json};

use crate::support::sites::{changing, product, sitemap};
use crate::support::woo::{WOOCOMMERCE, item, items, listing, query};
use crate::support::{Reply, Visit, Witness, Workspace, column};

/// The ids of the rows that are not gone, and how many periods there are.
fn ids_and_periods(space: &Workspace) -> (Vec<String>, usize) {
    (column(space.products().iter().filter(|row| row["gone"] == false), "id"), space.json("export history").len())
}

#[test]
fn a_move_to_www_keeps_the_ids() {
    let site = changing(3, |visit, crawl| {
        (crawl > 1 && !visit.origin.contains("www."))
            .then(|| Reply::redirect(&format!("http://www.shop.test{}", visit.path)))
    });
    let words = format!(
        "catalog http://shop.test --resolve shop.test=127.0.0.1:{0} --resolve www.shop.test=127.0.0.1:{0} --pause 0",
        site.port
    );
    let space = Workspace::new();
    space.json(&words);
    let before = ids_and_periods(&space);
    space.json(&words);
    assert!(column(&space.products(), "url").iter().all(|url| url.starts_with("http://www.shop.test/")));
    assert_eq!((ids_and_periods(&space), space.products().len()), (before, 3));
}

#[test]
fn new_addresses_keep_the_ids_and_an_old_address_may_get_a_new_product() {
    let site = changing(3, |visit, crawl| match (visit.path.as_str(), crawl) {
        ("/sitemap.xml", 2..) => {
            let reused = (crawl > 2).then(|| "/product/0".into());
            Some(sitemap(visit, reused.into_iter().chain((0..3).map(|number| format!("/product/seo-{number}")))))
        }
        ("/product/0", 3..) => Some(product("new", 5)),
        (path, _) => Some(product(path.strip_prefix("/product/seo-")?, 1000)),
    });
    let space = Workspace::new();
    let id_of = |sku: &str| space.products().into_iter().find(|row| row["sku"] == sku).unwrap()["id"].clone();
    space.catalog(&site);
    let (before, first_id) = (ids_and_periods(&space), id_of("P0"));
    space.catalog(&site);
    assert_eq!(ids_and_periods(&space), before);
    for _ in 0..2 {
        assert_eq!(space.catalog(&site)["products"], 4);
        assert_eq!((id_of("P0"), space.products().len()), (first_id.clone(), 4));
    }
}

#[test]
fn two_products_of_one_name_stay_two() {
    let site = changing(0, |visit, crawl| match visit.path.as_str() {
        "/" => Some(Reply::html(if crawl > 1 {
            "<a href=/product/b>b</a><a href=/category/c>c</a>"
        } else {
            "<a href=/category/c>c</a>"
        })),
        "/category/c" => Some(Reply::html("<a href=/product/a>a</a>")),
        path => path.starts_with("/product/").then(|| product("twin", 5)),
    });
    let space = Workspace::new();
    assert_eq!([(); 3].map(|()| space.catalog(&site)["products"].clone()), [1, 2, 2]);
}

/// Product 1 has two variants that only the feed shows. In the second crawl the feed gives `fault`.
fn shop_with_failing_feed(fault: Reply, listed: usize) -> Witness {
    let feed = |visit: &Visit| {
        let mut items = items(visit, 12);
        items[0]["variations"] = json!([{"id": 901}, {"id": 902}]);
        (items[1]["name"], items[1]["brands"]) = (json!("کالا &#8211; 2"), json!([{"name": "پارس"}]));
        if query(visit).contains_key("parent") {
            items = vec![item(visit, 901), item(visit, 902)];
            items.iter_mut().for_each(|variant| {
                (variant["parent"], variant["permalink"]) = (json!(1), item(visit, 1)["permalink"].clone())
            });
        }
        listing(items, visit)
    };
    changing(listed, move |visit, crawl| match visit.path.as_str() {
        "/" => Some(Reply::html(WOOCOMMERCE)),
        "/product/1" => Some(product("- 2", 1246)),
        path if path.starts_with("/product/") => Some(product(&(path[9..].parse::<u32>().ok()? + 1).to_string(), 1246)),
        path if path.contains("/wc/store") => Some(if crawl == 2 { fault.clone() } else { feed(visit) }),
        _ => None,
    })
}

#[test]
fn reading_pages_in_place_of_the_feed_loses_nothing_and_starts_no_period() {
    let (space, site) = (Workspace::new(), shop_with_failing_feed(Reply::status(403), 12));
    let kept = || {
        let rows = space.products();
        let second = rows.iter().find(|row| row["id"] == "2").unwrap();
        (ids_and_periods(&space), rows.len(), [second["name"].clone(), second["brand"].clone()])
    };
    space.catalog(&site);
    let before = kept();
    assert_eq!((before.1, &before.2), (13, &["کالا – 2", "پارس"].map(Value::from)));
    for _ in 0..2 {
        assert_eq!((space.catalog(&site)["outcome"].clone(), kept()), (json!("complete"), before.clone()));
    }
    // Each of the two crawls by the feed reads a sample too.
    assert_eq!(site.count("/product/"), 12 + 2 * 5);
}

#[test]
fn a_feed_that_fails_marks_nothing_gone() {
    for fault in [Reply::status(500), Reply::status(403), Reply::html("Fatal error"), Reply::json(json!([]))] {
        let (space, site) = (Workspace::new(), shop_with_failing_feed(fault, 9));
        space.catalog(&site);
        let result = space.catalog(&site);
        assert_eq!((&result["outcome"], &result["products"]), (&json!("truncated"), &json!(13)), "{result}");
    }
}
