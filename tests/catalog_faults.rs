//! A fault of a shop costs no other shop, and is never taken for the end of a product.

use serde_json::json;

use crate::support::sites::{at, changing, once_at, product, product_paths, shop, shop_answer, sitemap};
use crate::support::{Reply, Witness, Workspace, column, tally};

/// The second crawl's outcome, and the SKUs that are gone after it.
fn second_crawl(site: &Witness) -> (String, Vec<String>) {
    let space = Workspace::new();
    assert_eq!(space.catalog(site)["outcome"], "complete");
    let outcome = space.catalog(site)["outcome"].as_str().unwrap().into();
    (outcome, column(space.products().iter().filter(|row| row["gone"] == true), "sku"))
}

#[test]
fn a_sitemap_that_fails_marks_nothing_gone() {
    for reply in [Reply::status(403), Reply::status(404), Reply::status(502), Reply::html("Fatal error")] {
        let site = changing(1, move |visit, crawl| match visit.path.as_str() {
            "/robots.txt" => Some(Reply::text("Sitemap: /sitemap.xml\nSitemap: /more.xml")),
            "/more.xml" => Some(if crawl == 1 { sitemap(visit, product_paths(3)) } else { reply.clone() }),
            _ => None,
        });
        assert_eq!(second_crawl(&site), ("truncated".into(), vec![]));
    }
}

#[test]
fn a_sitemap_that_is_damaged_or_too_large_is_not_taken_for_none() {
    let mut spaces = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut spaces, &[b' '; 1 << 20]).unwrap();
    for body in [spaces.finish().unwrap().repeat(65), b"\x1f\x8b\x08broken".into(), b"<urlset><url><lo".into()] {
        let site = shop(0, move |visit| match visit.path.as_str() {
            "/" => Some(Reply::html("<a href=/product/0>a</a>")),
            "/sitemap.xml" => Some(Reply::of("application/gzip", body.clone())),
            _ => None,
        });
        let result = Workspace::new().catalog(&site);
        assert_eq!((&result["outcome"], &result["products"]), (&json!("truncated"), &json!(1)));
    }
}

#[test]
fn losing_most_products_is_believed_only_the_second_time() {
    let site = changing(30, |visit, crawl| {
        (crawl > 1 && visit.path == "/sitemap.xml").then(|| sitemap(visit, product_paths(5)))
    });
    let space = Workspace::new();
    assert_eq!([(); 3].map(|()| space.catalog(&site)["products"].clone()), [30, 30, 5]);
}

#[test]
fn an_error_sent_as_200_marks_nothing_gone_and_a_404_does() {
    let site = changing(30, |visit, crawl| match (visit.path.as_str(), crawl) {
        ("/product/1", 2) => Some(Reply::html("Fatal error: too many connections")),
        ("/product/2", 2) => Some(Reply::status(404)),
        _ => None,
    });
    assert_eq!(second_crawl(&site), ("complete".into(), vec!["P2".into()]));
}

#[test]
fn a_listing_that_fails_marks_nothing_behind_it_gone() {
    for reply in [Reply::status(500), Reply::html("Fatal error")] {
        let site = changing(0, move |visit, crawl| match visit.path.as_str() {
            "/" => Some(Reply::html(crate::support::sites::links("/product/", 20) + "<a href=/category/a>a</a>")),
            "/category/a" => Some(if crawl == 1 { Reply::html("<a href=/product/99>b</a>") } else { reply.clone() }),
            _ => None,
        });
        assert_eq!(second_crawl(&site), ("truncated".into(), vec![]));
    }
}

#[test]
fn many_pages_that_lose_their_product_are_believed_only_the_second_time() {
    let site = changing(10, |visit, crawl| match visit.path.as_str() {
        "/product/7" | "/product/8" | "/product/9" if crawl > 1 => Some(Reply::redirect("/notice")),
        "/notice" => Some(Reply::html("<h1>Back soon</h1>")),
        _ => None,
    });
    let space = Workspace::new();
    for (outcome, products) in [("complete", 10), ("truncated", 10), ("complete", 7)] {
        let result = space.catalog(&site);
        assert_eq!((&result["outcome"], &result["products"]), (&json!(outcome), &json!(products)));
    }
}

#[test]
fn a_temporary_redirect_to_another_site_makes_no_alias() {
    let host = Witness::new("shop.test", |_| Some(Reply::html("Suspended")));
    let away = Reply::status(302).with("Location", &host.origin);
    let site = changing(2, move |visit, crawl| (visit.path == "/" && crawl == 2).then(|| away.clone()));
    assert_eq!(second_crawl(&site), ("empty".into(), vec![]));
}

#[test]
fn a_crawl_keeps_its_place_while_the_shop_is_unreachable() {
    let (space, site) =
        (Workspace::new(), shop(5, once_at("/product/3", Reply::status(403).with("Retry-After", 3600))));
    assert_eq!(space.catalog(&site)["outcome"], "deferred");
    space.move_clock(2);
    assert_eq!(space.json(&format!("catalog {} --pause 0", site.origin))[0]["outcome"], "unreachable");
    space.move_clock(3);
    assert_eq!((&space.catalog(&site)["products"], site.count("/product/0")), (&json!(5), 1));
}

#[test]
fn c15_page_after_page_of_403_ends_the_visit() {
    let site = shop(100, |visit| visit.path.starts_with("/product/").then(|| Reply::status(403)));
    assert_eq!((&Workspace::new().catalog(&site)["outcome"], site.count("/product/")), (&json!("deferred"), 8));
}

#[test]
fn c11_a_redirected_robots_file_is_read_on_another_site_and_a_login_is_not() {
    let files = Witness::new("files.test", |_| Some(Reply::text("User-agent: *\nDisallow: /")));
    let site = shop(1, at("/robots.txt", Reply::redirect(&format!("{}/files/8f3a2c", files.origin))));
    let result = Workspace::new().json(&format!("catalog {} {} --pause 0", site.target(), files.pin));
    assert_eq!((&result[0]["outcome"], site.count("/")), (&json!("blocked-by-robots"), 1));

    let site = shop(1, at("/robots.txt", Reply::redirect("/my-account/login")));
    assert_eq!((&Workspace::new().catalog(&site)["products"], site.count("/my-account")), (&json!(1), 0));
}

#[test]
fn robots_txt_is_not_blamed_for_pages_that_look_like_accounts() {
    let site = shop(0, |visit| match visit.path.as_str() {
        "/robots.txt" => Some(Reply::text("Sitemap: /product-sitemap.xml")),
        "/product-sitemap.xml" => Some(sitemap(visit, ["/panel/a", "/panel/b"].map(String::from))),
        _ => None,
    });
    let result = Workspace::new().catalog(&site);
    assert_eq!((&result["outcome"], &result["pages_closed"]), (&json!("empty"), &json!(2)));
    assert!(result["reason"].as_str().unwrap().contains("look like account"), "{result}");
}

#[test]
fn odd_shops_stop_no_run() {
    let twice = shop(0, |visit| {
        (visit.path == "/sitemap.xml").then(|| sitemap(visit, product_paths(2).chain(product_paths(2))))
    });
    let far = Witness::new("far.test", at("/", Reply::redirect(&format!("http://{}test/", "a.".repeat(1700)))));
    let binary = Witness::new("binary.test", |visit| {
        at("/product/0", product("a\0b", 1))(visit).or_else(|| shop_answer(visit, 1))
    });
    let results =
        Workspace::new().json(&format!("catalog {} {} {} --pause 0", twice.target(), far.target(), binary.target()));
    assert_eq!((column(&results, "products"), twice.count("/product/")), (["0", "1", "2"].map(String::from).into(), 2));
}

#[test]
fn a_passing_block_loses_no_page_and_forbidden_pages_alone_defer_no_crawl() {
    let is_blocking = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(true));
    let blocks = is_blocking.clone();
    let site = shop(40, move |visit| {
        let number: usize = visit.path.strip_prefix("/product/")?.parse().ok()?;
        let is_private = number >= 10 && number.is_multiple_of(3);
        (is_private || blocks.load(std::sync::atomic::Ordering::SeqCst)).then(|| Reply::status(403))
    });
    let space = Workspace::new();
    assert_eq!(tally(&space.catalog(&site)), ("deferred", 0));
    is_blocking.store(false, std::sync::atomic::Ordering::SeqCst);
    assert_eq!(tally(&space.catalog(&site)), ("truncated", 30));
    assert_eq!(site.count("/product/39"), 2);
}
