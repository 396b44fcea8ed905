//! The sources of products (C3), and the way from one to the next.

use serde_json::json;

use crate::support::sites::{at, links, product, product_paths, shop, shop_answer, sitemap};
use crate::support::woo::{WOOCOMMERCE, item, items, listing, query, window, woocommerce};
use crate::support::{Reply, Visit, Witness, Workspace, column};

#[test]
fn c3_the_store_api_gives_products_and_variants_and_a_bad_item_is_counted() {
    let site = woocommerce(150, |visit| {
        let mut items = items(visit, 150);
        if query(visit).get("type").is_some_and(|kind| kind == "variation") {
            items = vec![item(visit, 901), item(visit, 902)];
            items.iter_mut().for_each(|item| (item["type"], item["parent"]) = (json!("variation"), json!(1)));
        } else {
            (items[0]["type"], items[0]["variations"]) =
                (json!("variable"), json!([{"id": 901, "attributes": []}, {"id": 902, "attributes": []}]));
            items[1] = json!({"id": []});
        }
        listing(items, visit)
    });
    let space = Workspace::new();
    let result = space.catalog(&site);
    assert_eq!(
        ["outcome", "fetched", "advertised", "malformed"].map(|field| result[field].clone()),
        [json!("complete"), json!(150), json!(150), json!(1)]
    );
    let rows = space.products();
    assert_eq!(column(rows.iter().filter(|row| row["parent_id"] == "1"), "id"), ["901", "902"]);
    assert!(rows.len() == 150 && rows.iter().all(|row| row["price_irr"] == "12460"));
    assert_eq!((site.count("/") - site.count("/product/"), space.leaks(&["DESCRIPTION-MARK"])), (5, vec![]));
}

#[test]
fn c3_an_api_that_answers_html_or_an_error_falls_back_to_pages() {
    for reply in [Reply::html(WOOCOMMERCE), Reply::status(401), Reply::status(500), Reply::json(json!([]))] {
        let result = Workspace::new().catalog(&woocommerce(3, move |_| reply.clone()));
        assert_eq!((&result["outcome"], &result["products"]), (&json!("complete"), &json!(3)));
    }
}

#[test]
fn c3_a_feed_that_repeats_itself_ends_and_pages_give_the_rest() {
    let site = woocommerce(103, |visit| Reply::json(items(visit, 100).into()));
    let result = Workspace::new().catalog(&site);
    assert_eq!((&result["outcome"], &result["products"]), (&json!("complete"), &json!(103)));
    assert_eq!((site.count("/wp-json"), site.count("/product/")), (2, 3));
}

#[test]
fn a_sitemap_makes_up_for_a_broken_feed_but_not_for_another_sitemap() {
    let site = shop(102, |visit| match visit.path.as_str() {
        "/" => Some(Reply::html(WOOCOMMERCE)),
        "/robots.txt" => Some(Reply::text("Sitemap: /broken.xml\nSitemap: /sitemap.xml")),
        "/broken.xml" => Some(Reply::status(403)),
        path => path.starts_with("/wp-json/").then(|| Reply::json(items(visit, 100).into())),
    });
    let result = Workspace::new().catalog(&site);
    assert_eq!(result["outcome"], "truncated");
    assert!(result["reason"].as_str().unwrap().starts_with("a sitemap could not be read"), "{result}");
}

#[test]
fn a_sitemap_that_lists_too_little_does_not_make_up_for_a_broken_feed() {
    let site = woocommerce(5, |visit| match &*query(visit)["page"] {
        "1" => listing(items(visit, 150), visit),
        _ => Reply::status(500),
    });
    assert_eq!(Workspace::new().catalog(&site)["outcome"], "truncated");
}

#[test]
fn items_that_slide_onto_a_page_already_read_come_from_the_sitemap() {
    let site = woocommerce(151, |visit| {
        let deleted = if query(visit)["page"] == "1" { 0 } else { 10 };
        listing(items(visit, 150).split_off(deleted), visit)
    });
    let space = Workspace::new();
    space.catalog(&site);
    assert!(column(&space.products(), "sku").contains(&"P105".into()));
}

#[test]
fn an_item_that_one_answer_holds_twice_is_stored_once() {
    let site = woocommerce(0, |visit| Reply::json([1, 2, 1].map(|id| item(visit, id)).into()));
    let space = Workspace::new();
    for _ in 0..2 {
        assert_eq!(space.catalog(&site)["products"], 2);
    }
    assert_eq!(space.json("export history").len(), 2);
}

#[test]
fn a_feed_that_counts_a_few_hidden_items_and_a_leftover_sitemap_still_end_complete() {
    let site = shop(48, |visit| match visit.path.as_str() {
        "/" => Some(Reply::html(WOOCOMMERCE)),
        "/robots.txt" => Some(Reply::text("Sitemap: /product-sitemap.xml\nSitemap: /sitemap.xml")),
        "/product-sitemap.xml" => Some(Reply::redirect("/")),
        path => path.starts_with("/wp-json/").then(|| Reply::json(items(visit, 48).into()).with("X-WP-Total", 50)),
    });
    assert_eq!(Workspace::new().catalog(&site)["outcome"], "complete");
}

#[test]
fn c3_shopifys_feed_is_paged_and_its_cap_leads_to_the_sitemap() {
    let site = Witness::new("shop.test", |visit| match visit.path.split('?').next()? {
        "/" => Some(Reply::html(
            r#"<meta name="shopify-digital-wallet" content="/1"><script>Shopify.currency = {"active":"EGP"};</script>"#,
        )),
        "/products.json" if query(visit)["page"] == "3" => {
            Some(Reply { status: 400, ..Reply::json(json!({"errors": "Page * Limit exceeds the 25000 limit."})) })
        }
        "/products.json" => {
            let item = |id| json!({"id": id, "title": "Lamp", "handle": format!("p{id}"), "variants": [{"id": 1000 + id, "price": "12.50", "available": true}]});
            Some(Reply::json(json!({"products": window((1..=502).map(item).collect(), visit, "limit")})))
        }
        "/sitemap.xml" => Some(sitemap(visit, (1..=502).map(|id| format!("/products/p{id}")))),
        path => Some(product(path.strip_prefix("/products/")?, 7)),
    });
    let space = Workspace::new();
    assert_eq!((&space.catalog(&site)["products"], site.count("/products/")), (&json!(502), 2));
    assert_eq!(
        space.products().iter().filter(|row| row["currency"] == "EGP" && row["price_irr"].is_null()).count(),
        500
    );
}

#[test]
fn c3_of_an_index_only_the_sitemaps_of_products_are_read() {
    let site = shop(0, |visit| match visit.path.as_str() {
        "/robots.txt" | "/sitemap.xml" => Some(Reply::status(404)),
        "/sitemap_index.xml" => {
            let files = ["post", "product", "author"]
                .map(|kind| format!("<sitemap><loc>{}/{kind}-sitemap.xml</loc></sitemap>", visit.origin));
            Some(Reply::text(format!("<sitemapindex>{}</sitemapindex>", files.concat())))
        }
        path => (path == "/product-sitemap.xml").then(|| sitemap(visit, product_paths(2))),
    });
    Workspace::new().catalog(&site);
    assert_eq!(
        site.paths()[2..],
        ["/sitemap.xml", "/sitemap_index.xml", "/product-sitemap.xml", "/product/0", "/product/1"]
    );
}

#[test]
fn c3_without_feed_or_sitemap_links_are_followed_within_a_budget() {
    for (budget, outcome, products) in [(500, "complete", 12), (6, "truncated", 5)] {
        let site = shop(0, |visit| match visit.path.as_str() {
            "/robots.txt" | "/sitemap.xml" => Some(Reply::status(404)),
            "/" => Some(Reply::html("<a href=/category/all>همه</a>")),
            "/category/all" => Some(Reply::html(links("/product/", 12) + "<a href=/>خانه</a>")),
            _ => None,
        });
        let space = Workspace::new();
        space.write("mehman.toml", format!("[catalog]\nlink_budget = {budget}"));
        let result = space.catalog(&site);
        assert_eq!((&result["outcome"], &result["products"]), (&json!(outcome), &json!(products)));
    }
}

#[test]
fn a_site_that_sells_nothing_is_left_after_a_sample_of_its_pages() {
    let site = shop(0, |visit| match visit.path.as_str() {
        "/sitemap.xml" => Some(sitemap(visit, (0..500).map(|number| format!("/essay-{number}")))),
        path => path.starts_with("/essay").then(|| Reply::html("<h1>یادداشت</h1>")),
    });
    assert_eq!((&Workspace::new().catalog(&site)["outcome"], site.count("/essay")), (&json!("empty"), 50));
}

#[test]
fn names_that_redirect_to_one_shop_are_one_shop() {
    let (space, site) = (Workspace::new(), shop(3, |_| None));
    let old = Witness::new("old.test", at("/", Reply::redirect(&site.origin)));
    let results = space.json(&format!("catalog {} {} --pause 0", old.target(), site.target()));
    let name = format!("shop.test:{}", site.port);
    assert_eq!((column(&results, "shop"), site.count("/product/")), (vec![name.clone(); 2], 3));
    assert_eq!(column(&space.products(), "shop"), vec![name; 3]);
    space.run("forget old.test");
    assert!(space.products().is_empty());
}

#[test]
fn the_configuration_overrides_a_selector_and_the_unit_for_one_shop() {
    let page = Reply::html(
        r#"<h1>کتری</h1><p class="price">۵۰۰ تومان</p><i id="real">۷۰۰</i><button>افزودن به سبد خرید</button>"#,
    );
    let space = Workspace::new();
    space.write("mehman.toml", "[catalog.shops.'shop.test']\nprice_selector = '#real'\ncurrency = 'IRHT'");
    space.catalog(&Witness::new("shop.test", move |visit| {
        at("/product/0", page.clone())(visit).or_else(|| shop_answer(visit, 1))
    }));
    assert_eq!(column(&space.products(), "price_irr"), ["7000000"]);
}

#[test]
fn a_feed_resumes_at_its_page() {
    let refusal = crate::support::sites::once_at("", Reply::status(429).with("Retry-After", 3600));
    let site = woocommerce(0, move |visit| {
        let refused =
            (query(visit)["page"] == "3").then(|| refusal(&Visit { path: String::new(), ..visit.clone() })).flatten();
        refused.unwrap_or_else(|| listing(items(visit, 250), visit))
    });
    let space = Workspace::new();
    assert_eq!(space.catalog(&site)["outcome"], "deferred");
    space.move_clock(2);
    let result = space.catalog(&site);
    assert_eq!((&result["products"], &result["fetched"], site.count("/wp-json")), (&json!(250), &json!(250), 4));
}

#[test]
fn variants_that_the_feed_fails_to_give_leave_the_crawl_truncated() {
    let site = woocommerce(0, |visit| {
        let mut items = items(visit, 2);
        (items[0]["type"], items[0]["variations"]) = (json!("variable"), json!([{"id": 901, "attributes": []}]));
        if query(visit).contains_key("parent") { Reply::status(403) } else { listing(items, visit) }
    });
    assert_eq!(Workspace::new().catalog(&site)["outcome"], "truncated");
}
