//! Swapping modules, and what the sandbox does with bad ones.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde_json::json;

use crate::support::guests::{example, partial, rogue};
use crate::support::sites::{at, firm, product, shop, shop_answer};
use crate::support::{Reply, Running, Visit, Witness, Workspace, column, wait_until};

const OWN_MARKUP: &str = r#"<div data-name="کتری" data-toman="777"></div>"#;

fn with_module(name: &str, bytes: &[u8]) -> Workspace {
    let space = Workspace::new();
    space.write("mehman.toml", "modules = 'modules'\nmodule_timeout = 3");
    space.write(&format!("modules/{name}"), bytes);
    space
}

/// A shop whose pages both the built-in and the example module can read.
fn bilingual_shop(products: usize) -> Witness {
    shop(products, bilingual_page)
}

fn bilingual_page(visit: &Visit) -> Option<Reply> {
    let mut page = product(visit.path.strip_prefix("/product/")?, 1000);
    page.body.extend(OWN_MARKUP.bytes());
    Some(page)
}

fn after_log(crawl: &Running, site: &Witness, words: &str) {
    wait_until(|| crawl.log().contains(words));
    let pages = site.count("/product/");
    wait_until(|| site.count("/product/") > pages + 2);
}

#[test]
fn a_module_is_swapped_refused_and_restored_in_mid_crawl_and_no_page_is_lost() {
    // The shop is slow until the swaps are over, so that the crawl outlasts them on any machine.
    static IS_SWAPPING: AtomicBool = AtomicBool::new(true);
    let site = shop(300, |visit| {
        std::thread::sleep(Duration::from_millis(if IS_SWAPPING.load(Ordering::SeqCst) { 400 } else { 0 }));
        bilingual_page(visit)
    });
    let space = with_module("other", b"");
    let crawl = space.start(&format!("catalog {} --pause 0 --json", site.target()));
    after_log(&crawl, &site, "");
    space.write("modules/catalog.wasm", example());
    after_log(&crawl, &site, "takes over");
    let swapped = space.json("modules").remove(1);
    space.write("modules/catalog.wasm", &rogue()[..1000]);
    after_log(&crawl, &site, "only part of one");
    let last_swapped = site.count("/product/") - 2;
    std::fs::remove_file(space.path("modules/catalog.wasm")).unwrap();
    after_log(&crawl, &site, "is gone");
    IS_SWAPPING.store(false, Ordering::SeqCst);
    assert_eq!((&crawl.finish().lines()[0]["products"], site.count("/product/")), (&json!(300), 300));

    let (rows, built_in) = (space.products(), space.json("modules").remove(1));
    let maker = |number: usize| {
        &rows.iter().find(|row| row["url"] == format!("{}/product/{number}", site.origin)).unwrap()["module"]
    };
    assert_eq!(
        [maker(0), maker(last_swapped), maker(299)],
        [&built_in["sha256"], &swapped["sha256"], &built_in["sha256"]]
    );
    assert_eq!(
        [&built_in["origin"], &swapped["origin"], &swapped["version"]],
        ["built-in", "modules/catalog.wasm", "0.1.0"]
    );
    assert!(rows.iter().all(|row| (row["price"] == "777") == (row["module"] == swapped["sha256"])));
}

#[test]
fn each_misbehaviour_costs_one_page_and_names_the_module() {
    for (cue, cause) in [
        ("loop", "longer than 3 s"),
        ("eat", "MiB of memory"),
        ("recurse", "stack"),
        ("trap", "unreachable"),
        ("flood", "result is larger"),
    ] {
        let (space, site) = (with_module("catalog.wasm", rogue()), shop(3, at("/product/1", Reply::html(cue))));
        let output = space.run(&format!("catalog {} --pause 0 --json", site.target()));
        assert_eq!(
            (&output.lines()[0]["products"], &output.lines()[0]["pages_failed"]),
            (&json!(2), &json!(1)),
            "{cue}"
        );
        assert!(output.err.contains("modules/catalog.wasm") && output.err.contains(cause), "{}", output.err);
    }
}

#[test]
fn a_module_that_keeps_trapping_is_rolled_back_and_its_pages_are_read_again() {
    let site = shop(8, |visit| {
        Some(Reply::html([b"trap ", &product(visit.path.strip_prefix("/product/")?, 5).body[..]].concat()))
    });
    let output = with_module("catalog.wasm", rogue()).run(&format!("catalog {} --pause 0 --json", site.target()));
    assert!(output.lines()[0]["products"] == 8 && output.err.contains("rolled back"), "{}", output.err);
}

#[test]
fn a_module_that_hides_no_contact_and_proposes_any_link_breaks_no_promise() {
    let other = Witness::new("other.test", |_| None);
    let elsewhere = format!("{0}/ http://127.0.0.1:{1}/ file:///notes.txt", other.origin, other.port);
    for (job, name) in [("audit", "audit.wasm"), ("catalog", "catalog.wasm")] {
        let elsewhere = elsewhere.clone();
        let site = Witness::new("firm.test", move |visit| match visit.path.as_str() {
            "/robots.txt" => Some(Reply::text("User-agent: *\nDisallow: /closed")),
            "/complaint" => Some(Reply::html("complain 09120000000")),
            path if path.contains("sitemap") => None,
            _ => Some(Reply::html(format!(
                "09120000000 seller@shop.example {elsewhere} {0}/closed {0}/a.jpg {0}/complaint <a href=/one>1</a>",
                visit.origin
            ))),
        });
        let space = with_module(name, rogue());
        assert!(
            space.run(&format!("{job} {} {} --pause 0", site.target(), other.pin)).err.contains("complain [phone]"),
            "{job}"
        );
        assert_eq!((other.connections(), site.count("/closed"), site.count("/a.jpg")), (0, 0, 0));
        assert_eq!(space.leaks(&["09120000000", "seller@"]), [""; 0]);
    }
}

#[test]
fn check_gives_the_reason_for_refusing_a_file() {
    let (space, wat) = (Workspace::new(), |text| wat::parse_str(text).unwrap());
    let wrong_types = r#"(component
        (core module $m (func (export "f"))) (core instance $i (instantiate $m))
        (func $f (canon lift (core func $i "f"))) (instance $e (export "read-product" (func $f)))
        (export "mehman:guest/product-extractor@2.0.0" (instance $e)))"#;
    for (name, bytes, reason) in [
        ("catalog.wasm", b"<html>".to_vec(), "not WebAssembly"),
        ("catalog.wasm", wat("(module)"), "exports none of"),
        ("catalog.wasm", wat(r#"(module (import "env" "now" (func)))"#), "makes no component"),
        ("catalog.wasm", wat(r#"(component (import "clock" (func)))"#), "may import nothing"),
        ("catalog.wasm", wat(wrong_types), "other functions or types"),
        ("audit.wasm", example().to_vec(), "no audit module"),
    ] {
        space.write(name, bytes);
        let output = space.run(&format!("modules check {name}"));
        assert!(output.code == 1 && output.out.contains(reason), "{}", output.out);
    }
}

#[test]
fn diff_shows_what_a_candidate_would_change_on_samples_and_files() {
    let space = Workspace::new();
    space.catalog(&bilingual_shop(50));
    space.write("new.wasm", example());
    space.write("page.html", OWN_MARKUP);
    space.write("rogue.wasm", rogue());
    assert!(space.run("modules diff rogue.wasm").out.contains("/product/49"));
    assert_eq!(space.json("modules diff new.wasm page.html")[0]["changes"][0]["after"]["price"], "777");
}

#[test]
fn a_swap_never_bypasses_the_24_hour_result() {
    let (space, site) = (with_module("other", b""), firm(1, |_| None));
    let (before, requests) = (space.audit(&site), site.count("/"));
    // A custom section makes the same judge another module.
    space.run("modules export --out .");
    space.write(
        "modules/audit.wasm",
        [&std::fs::read(space.path("built-in/audit.wasm")).unwrap()[..], b"\0\x02\x01x"].concat(),
    );
    let after = space.audit(&site);
    assert_eq!((&after["cached"], &after["findings"], site.count("/")), (&json!(true), &before["findings"], requests));
    assert!(after["module"] != before["module"] && after["gathered_by"] == before["module"]);
}

#[test]
fn a_new_project_builds_alone_and_mends_one_shop_while_it_is_crawled() {
    let space = Workspace::new();
    assert_eq!([space.run("modules new mine").code, space.run("modules new mine").code], [0, 2]);
    let core_module = example();
    space.write("built.wasm", core_module);
    assert_eq!(space.run("modules check built.wasm").code, 0);
    assert!(space.run("modules diff built.wasm mine/page.html").out.contains("1246000"));

    // The module takes the place of a copy of the built-in one between the first page and the second, and the third has no markup of its kind.
    let is_swapped = std::sync::Arc::new(AtomicBool::new(false));
    let may_go_on = is_swapped.clone();
    let mended = shop(3, move |visit| {
        wait_until(|| visit.path != "/product/1" || may_go_on.load(Ordering::SeqCst));
        bilingual_page(visit).filter(|_| visit.path != "/product/2")
    });
    let other = Witness::new("other.test", |visit| bilingual_page(visit).or_else(|| shop_answer(visit, 2)));
    space.write("mehman.toml", "[catalog.shops.'shop.test']\nmodule = 'own.wasm'");
    assert!(
        space.catalog(&mended)["reason"].as_str().unwrap().contains("own.wasm does not exist")
            && mended.count("/") == 0
    );
    space.run("modules export --out exported");
    std::fs::copy(space.path("exported/built-in/catalog.wasm"), space.path("own.wasm")).unwrap();
    let crawl = space.start(&format!("catalog {} {} --pause 0", mended.target(), other.target()));
    wait_until(|| mended.count("/product/1") == 1);
    space.write("own.wasm", core_module);
    wait_until(|| crawl.log().matches("(own.wasm) takes over").count() == 2);
    is_swapped.store(true, Ordering::SeqCst);
    assert_eq!(crawl.finish().code, 0);

    let prices = |host: &str| {
        let mut rows = space.products();
        rows.retain(|row| row["shop"].as_str().unwrap().starts_with(host));
        column(&rows, "price")
    };
    assert_eq!(prices("shop.test"), ["1000", "1000", "777"]);
    assert_eq!(prices("other.test"), ["1000", "1000"]);
    let price_at =
        |url: &str| space.json(&format!("extract product mine/page.html --url {url}"))[0]["product"]["price"].clone();
    assert_eq!([price_at("https://shop.test/p"), price_at("https://other.test/p")], [json!("1246000"), json!(null)]);
}

#[test]
fn a_shop_that_is_crawled_by_its_links_loses_no_page_to_a_module_that_gives_none() {
    let site = Witness::new("shop.test", |visit| {
        let number: usize = if visit.path == "/" { 0 } else { visit.path.strip_prefix("/product/")?.parse().ok()? };
        let product = if number > 0 {
            format!(r#"<div data-name="کالا {number}" data-toman="777"></div>"#)
        } else {
            String::new()
        };
        (number <= 3).then(|| {
            Reply::html(format!(
                r#"<title>فروشگاه</title>{product}<a href="/product/{}">بعدی</a>"#,
                (number + 1).min(3)
            ))
        })
    });
    assert_eq!(with_module("catalog.wasm", example()).catalog(&site)["products"], 3);
}

#[test]
fn a_shop_whose_own_module_keeps_trapping_is_read_by_no_other() {
    let site = shop(8, |visit| {
        Some(Reply::html([b"trap ", &product(visit.path.strip_prefix("/product/")?, 5).body[..]].concat()))
    });
    let space = Workspace::new();
    space.write("own.wasm", rogue());
    space.write("mehman.toml", "[catalog.shops.'shop.test']\nmodule = 'own.wasm'");
    let result = space.catalog(&site);
    assert!(
        result["products"] == 0
            && result["outcome"] != "complete"
            && result["reason"].to_string().contains("keeps trapping"),
        "{result}"
    );
}

#[test]
fn only_the_first_start_says_that_it_compiles() {
    let space = Workspace::new();
    let start = || {
        let mut command = space.command("redact");
        command.env("XDG_CACHE_HOME", space.path("cache"));
        space.write("input", "text");
        command.stdin(std::fs::File::open(space.path("input")).unwrap());
        space.spawn(command).finish().err
    };
    assert!(start().contains("Compiling"));
    assert_eq!(start(), "");
}

#[test]
fn a_module_may_judge_and_render_and_leave_the_pages_to_the_built_in_one() {
    let (space, site) = (with_module("audit.wasm", partial()), firm(1, |_| None));
    let result = space.audit(&site);
    assert_eq!([&result["score"], &result["findings"][0]["id"]], [&json!(42), &json!("partial.pages-with-facts")]);
    assert_eq!(space.read(result["report"].as_str().unwrap()), "a report with 1 findings");
}

#[test]
fn a_module_may_bring_a_feed_of_its_own() {
    let (space, site) = (with_module("catalog.wasm", partial()), shop(2, |_| None));
    assert_eq!(space.catalog(&site)["platform"], "partial");
    let [row] = &space.products()[..] else { panic!("the feed has one product") };
    assert_eq!([&row["price_irr"], &row["mpn"], &row["availability"]], ["420", "P-42", "preorder"]);
}
