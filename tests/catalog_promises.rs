//! Each promise of the catalog, watched from the shop's side. C3 is in `catalog_sources`.

use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::json;

use crate::support::sites::{CHALLENGE, at, at_first, changing, once_at, product, shop, sitemap};
use crate::support::{Reply, Witness, Workspace, column};

const PRIVATE_PAGE: &str = r#"<title>کتری</title><h1>کتری 09120000000</h1><p class="price">۱۲۰٬۰۰۰ تومان</p>
    <button>افزودن به سبد خرید</button><meta name="description" content="DESCRIPTION-MARK">
    <div class="product-description">DESCRIPTION-MARK</div><ol class="reviews"><li>PERSON-MARK</ol>
    <address>STREET-MARK</address><p>seller@shop.example</p><b class="badge">MARKUP-MARK</b>"#;
const SECRETS: [&str; 5] = ["DESCRIPTION-MARK", "PERSON-MARK", "STREET-MARK", "09120000000", "seller@"];

fn private_shop(products: usize) -> Witness {
    shop(products, |visit| visit.path.starts_with("/product/").then(|| Reply::html(PRIVATE_PAGE)))
}

#[test]
fn c1_names_itself() {
    let site = shop(1, |_| None);
    Workspace::new().catalog(&site);
    let agents: Vec<_> = site.visits().iter().map(|visit| visit.headers["user-agent"].clone()).collect();
    assert_eq!(agents, ["KalagardBot/0.1 (+https://dokkan.digital/bot)"; 4]);
}

#[test]
fn c2_reads_robots_the_home_page_and_sitemaps() {
    let site = shop(1, |_| None);
    assert_eq!(Workspace::new().catalog(&site)["outcome"], "complete");
    assert_eq!(site.paths(), ["/robots.txt", "/", "/sitemap.xml", "/product/0"]);
}

#[test]
fn c4_keeps_the_named_fields_of_a_product() {
    let offer = json!({"@type": "Offer", "price": "1246000", "priceCurrency": "IRT", "availability": "https://schema.org/OutOfStock"});
    let markup = json!({"@type": "Product", "name": "كتري ۲", "sku": "K-2", "gtin13": "2001234567893", "brand": "بهار", "category": "خانه", "offers": offer});
    let page = Reply::html(format!(r#"<script type="application/ld+json">{markup}</script><h1>كتري ۲</h1>"#));
    let (space, site) = (Workspace::new(), shop(1, at("/product/0", page)));
    space.catalog(&site);
    let [row] = &space.products()[..] else { panic!("the page has one product") };
    let fields = ["name", "normal_name", "sku", "gtin", "brand", "price", "currency", "price_irr", "availability"];
    let values = ["كتري ۲", "کتری 2", "K-2", "2001234567893", "بهار", "1246000", "IRT", "12460000", "out_of_stock"];
    assert_eq!(fields.map(|field| row[field].as_str().unwrap()), values);
    assert_eq!((&row["categories"], &row["url"]), (&json!(["خانه"]), &json!(format!("{}/product/0", site.origin))));
}

#[test]
fn c5_keeps_platform_title_and_seal_of_a_shop() {
    let seal = "https://trustseal.enamad.ir/?id=123456&Code=AbC";
    let home =
        format!(r#"<title>بهار 09120000000</title><meta name="generator" content="PrestaShop"><a href="{seal}"></a>"#);
    let result = Workspace::new().catalog(&shop(1, at("/", Reply::html(home))));
    assert_eq!([&result["platform"], &result["title"], &result["trust_seal"]], ["prestashop", "بهار [phone]", seal]);
}

#[test]
fn c6_reads_only_the_directorys_sitemap_and_shop_pages_and_keeps_only_sites() {
    let sites = ["WWW.Bahar.test/about", "https://www.digikala.com/seller/1", "", "http://bahar.test"];
    let directory = Witness::new("directory.test", move |visit| match visit.path.as_str() {
        "/robots.txt" => Some(Reply::text("Sitemap: /index.xml")),
        "/index.xml" => Some(Reply::text(format!(
            "<sitemapindex><sitemap><loc>{0}/goods.xml</loc></sitemap><sitemap><loc>{0}/shops.xml</loc></sitemap></sitemapindex>",
            visit.origin
        ))),
        "/shops.xml" => Some(sitemap(visit, (0..4).map(|id| format!("/Shop/{id}/")).chain(["/price/1".into()]))),
        "/Shop/2/" => Some(Reply::redirect("/price/1")),
        path => {
            let site = sites[path.strip_prefix("/Shop/")?.trim_end_matches('/').parse::<usize>().ok()?];
            Some(Reply::html(format!(r#"{PRIVATE_PAGE}<a id="Page_HlkWebsite1" href="{site}">سایت</a>"#)))
        }
    });
    let (space, words) = (Workspace::new(), format!("discover {} --pause 0", directory.target()));
    let found = space.run(&words).out;
    assert!(found.lines().count() == 1 && found.ends_with("www.bahar.test\n"), "{found}");
    assert_eq!(
        directory.paths(),
        ["/robots.txt", "/index.xml", "/shops.xml", "/Shop/0/", "/Shop/1/", "/Shop/2/", "/Shop/3/"]
    );
    assert_eq!((space.run(&words).out, directory.count("/Shop/")), (found, 4));
    assert_eq!(space.leaks(&[&SECRETS[..], &["MARKUP-MARK"]].concat()), [""; 0]);
}

#[test]
fn c7_stores_no_personal_data_not_even_in_a_waiting_address() {
    let site = shop(0, |visit| match visit.path.as_str() {
        "/sitemap.xml" => Some(sitemap(visit, ["/product/sim-09120000000".into()])),
        path => path.starts_with("/product/").then(|| Reply::html(PRIVATE_PAGE)),
    });
    let space = Workspace::new();
    assert_eq!(space.catalog(&site)["outcome"], "complete");
    assert_eq!(column(&space.products(), "name"), ["کتری [phone]"]);
    assert_eq!(space.leaks(&SECRETS), [""; 0]);
}

#[test]
fn c7_keeps_no_person_as_a_brand_and_no_phone_from_an_address_as_a_code() {
    let page = |fields: &str, shown: &str| {
        Reply::html(format!(
            r#"<h1>کتری</h1>{shown}<script type="application/ld+json">
            {{"@type": "Product", "name": "کتری", "offers": {{"price": "5", "priceCurrency": "IRT"}}, {fields}}}</script>"#
        ))
    };
    let site = shop(0, move |visit| match visit.path.as_str() {
        "/sitemap.xml" => {
            Some(sitemap(visit, ["/product/a", "/product/b", "/product/kettle-989120000000"].map(String::from)))
        }
        "/product/a" => {
            Some(page(r#""brand": {"@type": "Person", "name": "PERSON-MARK"}"#, "<p>برند: PERSON-MARK</p>"))
        }
        "/product/b" => Some(page(r#""manufacturer": [{"@type": "schema:Person", "name": "PERSON-MARK"}]"#, "")),
        path => path.starts_with("/product/").then(|| page(r#""productID": "9120000000""#, "")),
    });
    let space = Workspace::new();
    assert_eq!(space.catalog(&site)["products"], 3);
    assert_eq!(space.leaks(&["PERSON-MARK", "9120000000"]), [""; 0]);
}

fn asked_of(paths: &'static str) -> Vec<String> {
    let site = shop(0, move |visit| match visit.path.as_str() {
        "/sitemap.xml" => Some(sitemap(visit, paths.split(' ').chain(["/product/0", "/product/1"]).map(String::from))),
        "/product/1" => Some(Reply::redirect(paths.split(' ').next()?)),
        _ => None,
    });
    Workspace::new().catalog(&site);
    site.paths().split_off(3)
}

#[test]
fn c8_reads_no_account_cart_or_checkout_page() {
    assert_eq!(
        asked_of("/my-account/ /cart /checkout/ /wp-login.php /product/0?add-to-cart=1"),
        ["/product/0", "/product/1"]
    );
}

#[test]
fn c9_reads_no_asset() {
    assert_eq!(asked_of("/product/a.jpg /product/a.mp4 /a.woff2 /a.css /a.js"), ["/product/0", "/product/1"]);
}

#[test]
fn c10_reads_no_marketplace_by_list_redirect_or_setting() {
    for host in ["www.digikala.com", "shop.basalam.com", "torob.com", "snappshop.ir", "tapsi.shop", "a.added.test"] {
        let (space, market) = (Workspace::new(), Witness::new(host, |_| Some(Reply::html(""))));
        let site = shop(1, at("/", Reply::redirect(&market.origin)));
        space.write("mehman.toml", "[catalog]\nexclude = ['added.test']");
        let results = space.json(&format!("catalog {} {} --pause 0", market.target(), site.target()));
        assert_eq!((column(&results, "outcome"), market.connections()), (vec!["excluded".into(); 2], 0), "{host}");
    }
}

#[test]
fn c11_obeys_robots_and_reads_nothing_if_it_fails() {
    let site = shop(3, at("/robots.txt", Reply::text("User-agent: KalagardBot\nDisallow: /product/1")));
    assert_eq!((&Workspace::new().catalog(&site)["products"], site.count("/product/1")), (&json!(2), 0));
    for status in [429, 500] {
        let (space, site) = (Workspace::new(), shop(3, at_first(3, "/robots.txt", Reply::status(status))));
        assert_eq!((&space.catalog(&site)["outcome"], site.count("/")), (&json!("robots-unavailable"), 3));
        assert_eq!(space.catalog(&site)["outcome"], "complete");
    }
}

#[test]
fn c12_obeys_crawl_delay_from_the_first_pause() {
    let site = shop(1, at("/robots.txt", Reply::text("User-agent: *\nCrawl-delay: 1.5")));
    Workspace::new().catalog(&site);
    assert!(site.least_pause() >= 1.5 && site.count("/product/") == 1);
}

#[test]
fn c13_pauses_three_seconds_with_and_without_www_as_one_site() {
    let site = shop(1, |visit| {
        (visit.origin == "http://shop.test" && visit.path == "/").then(|| Reply::redirect("http://www.shop.test/"))
    });
    let pins = format!("--resolve shop.test=127.0.0.1:{0} --resolve www.shop.test=127.0.0.1:{0}", site.port);
    let results = Workspace::new().json(&format!("catalog http://shop.test http://www.shop.test {pins}"));
    assert_eq!((column(&results, "shop"), site.count("/product/")), (vec!["shop.test".into()], 1));
    assert!(site.least_pause() >= 3.0);
}

#[test]
fn c13_a_pause_under_a_second_holds_for_loopback_only() {
    let (space, site) = (Workspace::new(), shop(1, |_| None));
    // This address reaches the test server without being a loopback address itself.
    let mut command =
        space.command(&format!("catalog {} --resolve shop.test=::ffff:127.0.0.1 --pause 0 --json", site.origin));
    command.env_remove("MEHMAN_CLOCK_SHIFT");
    assert_eq!(space.spawn(command).finish().lines()[0]["products"], 1);
    assert!(site.least_pause() >= 1.0);
}

#[test]
fn c14_stays_slowed_down_in_the_next_run() {
    let (space, site) = (Workspace::new(), shop(2, once_at("/product/0", Reply::status(429).with("Retry-After", 100))));
    assert_eq!(space.catalog(&site)["outcome"], "deferred");
    let earlier = site.count("/");
    space.move_clock(1);
    assert_eq!(space.catalog(&site)["outcome"], "complete");
    assert!(site.pauses()[earlier..].iter().all(|pause| pause.as_secs() >= 1), "{:?}", site.pauses());
}

#[test]
fn c14_slows_down_and_waits_as_asked() {
    let (busy, limited) =
        (once_at("/product/0", Reply::status(503)), once_at("/product/1", Reply::status(429).with("Retry-After", 4)));
    let site = shop(2, move |visit| busy(visit).or_else(|| limited(visit)));
    assert_eq!(Workspace::new().catalog(&site)["products"], 2);
    assert!(site.pauses()[3].as_secs() >= 1 && site.pauses()[4].as_secs() >= 4);
}

#[test]
fn c14_a_long_wait_defers_the_shop_across_restarts() {
    let (space, site) =
        (Workspace::new(), shop(3, once_at("/product/1", Reply::status(429).with("Retry-After", 7200))));
    assert_eq!(space.catalog(&site)["outcome"], "deferred");
    let requests = site.count("/");
    space.move_clock(1);
    assert_eq!(column([&space.catalog(&site), &space.audit(&site)], "outcome"), ["deferred"; 2]);
    assert_eq!(site.count("/"), requests);
    space.move_clock(3);
    assert_eq!((&space.catalog(&site)["products"], site.count("/product/0")), (&json!(3), 1));
}

#[test]
fn c15_a_challenge_ends_all_visits_until_it_is_lifted() {
    let (space, site) =
        (Workspace::new(), shop(5, once_at("/product/2", Reply { status: 503, ..Reply::html(CHALLENGE) })));
    assert_eq!(space.catalog(&site)["outcome"], "challenged");
    space.move_clock(1000);
    assert_eq!(space.catalog(&site)["outcome"], "challenged");
    assert_eq!(site.paths().last().unwrap(), "/product/2");
    assert!(space.run("status").out.contains("mehman unblock shop.test"));
    space.run(&format!("unblock {}", site.origin));
    assert_eq!(space.catalog(&site)["products"], 5);
}

#[test]
fn c16_keeps_one_scrubbed_page_in_50_for_30_days() {
    let (few, space) = (Workspace::new(), Workspace::new());
    few.catalog(&private_shop(49));
    assert!(!few.stored().contains("MARKUP-MARK"));
    space.catalog(&private_shop(120));
    assert_eq!(space.leaks(&SECRETS), [""; 0]);
    space.move_clock(29 * 24);
    assert!(space.json("purge")[0]["samples"] == 0 && space.stored().contains("MARKUP-MARK"));
    space.move_clock(30 * 24);
    assert!(space.json("purge")[0]["samples"] == 2 && !space.stored().contains("MARKUP-MARK"));
}

#[test]
fn c17_reads_robots_again_in_mid_crawl() {
    let pages = AtomicU32::new(0);
    let site = shop(40, move |visit| {
        let read = pages.fetch_add(visit.path.starts_with("/product/").into(), Ordering::SeqCst);
        (visit.path == "/robots.txt" && read > 0).then(|| Reply::text("User-agent: *\nDisallow: /"))
    });
    let space = Workspace::new();
    space.write("mehman.toml", "[catalog]\nrobots_refresh = 2");
    space.json(&format!("catalog {} --pause 0.1", site.target()));
    assert!((1..40).contains(&site.count("/product/")));
    assert_eq!(site.paths().last().unwrap(), "/robots.txt");
}

#[test]
fn c18_forgets_a_site_and_both_bots_leave_it_alone() {
    let (space, site) = (Workspace::new(), shop(60, at("/product/49", product("OWNED-MARK", 5))));
    space.catalog(&site);
    space.audit(&site);
    assert!(space.stored().contains("OWNED-MARK"));
    space.run("forget www.shop.test");
    let connections = site.connections();
    assert_eq!(column([&space.catalog(&site), &space.audit(&site)], "outcome"), ["forgotten"; 2]);
    assert!(!space.stored().contains("OWNED-MARK") && !space.stored().contains("فروشگاه"));
    assert_eq!((space.products().len(), site.connections()), (0, connections));
}

#[test]
fn c18_no_table_names_a_forgotten_site_but_for_its_block() {
    let space = Workspace::new();
    let site = changing(60, |visit, crawl| match (visit.path.as_str(), crawl) {
        ("/product/0", 3) => Some(product("0", 7)),
        ("/product/1", 3) => Some(Reply::status(418)),
        ("/product/20", 3) => Some(Reply::status(429).with("Retry-After", 3600)),
        _ => None,
    });
    let listing = Reply::html(format!(r#"<a id="HlkWebsite1" href="{}">سایت</a>"#, site.origin));
    let directory = Witness::new("directory.test", move |visit| match visit.path.as_str() {
        "/sitemap.xml" => Some(sitemap(visit, ["/Shop/1/".into()])),
        _ => at("/Shop/1/", listing.clone())(visit),
    });
    space.json(&format!("discover {} --pause 0", directory.target()));
    space.audit(&site);
    assert_eq!(column([&space.catalog(&site), &space.catalog(&site)], "outcome"), ["complete", "deferred"]);
    space.json(&format!("catalog --enqueue {}", site.origin));
    space.json("match");
    let naming_it = || {
        space
            .tables()
            .into_iter()
            .filter(|(_, rows)| rows.contains("shop.test"))
            .map(|(table, _)| table)
            .collect::<Vec<_>>()
    };

    // A new table must be filled above, or be named here as one that never holds a site's data.
    let unrelated =
        ["_sqlx_migrations", "accounts", "runs", "sign_ins", "workers", "match_lease", "test_versions", "upgrades"];
    // These need a second shop, or name offers by number. The tests in `matching` hold `forget` to them.
    let of_matching = ["links", "members", "reviews", "test_titles"];
    // These need an account. `agency::api` and `agency::alerts` hold `forget` to them.
    let of_agencies = ["firms", "clients", "rivals", "alerts", "deliveries"];
    let is_unused = |table: &str| {
        table == "jobs" && space.postgres.is_some() || of_matching.contains(&table) || of_agencies.contains(&table)
    };
    let related = space.tables().into_keys().filter(|table| !unrelated.contains(&table.as_str()) && !is_unused(table));
    assert_eq!(naming_it(), related.collect::<Vec<_>>());
    space.run("forget shop.test");
    assert_eq!(naming_it(), ["sites"]);
}

#[test]
fn c18_forgetting_stops_a_crawl_under_way() {
    let (space, site) = (Workspace::new(), shop(500, |_| None));
    let crawl = space.start(&format!("catalog {} --pause 0.05 --json", site.target()));
    crate::support::wait_until(|| site.count("/product/") > 15);
    space.run("forget shop.test");
    let requests = site.count("/");
    assert_eq!(crawl.finish().lines()[0]["outcome"], "forgotten");
    assert!(space.products().is_empty() && site.count("/") <= requests + 1);
}
