//! The overview and `status` after `match`, against `export shops`.

use serde_json::{Value, json};

use super::{Shop, matched};
use crate::support::chromium::Chromium;
use crate::support::{Reply, Witness, Workspace};

const NAMES: [&str; 3] = ["جاروبرقی بوش مدل BGL8PRO5", "اتو بخار فیلیپس مدل GC4909", "چای ساز تفال مدل BJ201"];
const ALIKE_SHOPS: usize = 22;

/// Three honest shops, one whose toman are really rials, many shops that each have one price for everything, an empty
/// shop and a closed one.
fn market(space: &Workspace) -> Shop {
    for name in ["a.test", "b.test", "c.test"] {
        Shop::crawled(space, name, NAMES.map(|name| (name, 4000)));
    }
    for number in 0..ALIKE_SHOPS {
        let offers = (0..8).map(|item| (format!("کالای {number}{item}"), 5_000_000));
        Shop::crawled(space, &format!("alike-{number}.test"), offers);
    }
    space.catalog(&Witness::new("empty.test", |visit| (visit.path == "/").then(|| Reply::html("<h1>سلام</h1>"))));
    space.catalog(&Witness::new("closed.test", |_| Some(Reply::text("User-agent: *\nDisallow: /"))));
    let in_rials = Shop::crawled(space, "rials.test", NAMES.map(|name| (name, 40_000)));
    matched(space);
    in_rials
}

#[test]
fn status_has_the_flags_of_the_export_and_its_lines_mend_the_shop() {
    let space = Workspace::new();
    let in_rials = market(&space);
    let flags = |rows: Vec<Value>| {
        let shops = rows.into_iter().filter(|row| row["shop"].is_string());
        shops.map(|row| json!([row["shop"], row["flags"], row["suspicion"]])).collect::<Vec<_>>()
    };
    assert_eq!(flags(space.json("status")), flags(space.json("export shops")));
    let status = space.run("status").out;
    assert!(status.contains("of 23 flagged shops") && status.contains("ten-times-high: At the last"), "{status}");

    let advice = space.run(&format!("status {}", in_rials.site.origin)).out;
    space.write("mehman.toml", advice.split_once("for mehman.toml:").unwrap().1.split("\n  http").next().unwrap());
    space.catalog(&in_rials.site);
    assert_eq!(matched(&space)["flagged_shops"], json!([]));
    assert!(space.run("status").out.contains("of 22 flagged shops"));
}

#[test]
#[ignore = "needs Chromium"]
fn the_overview_lists_every_flagged_and_unread_shop_of_the_export_and_fits_a_phone() {
    let space = Workspace::new();
    market(&space);
    space.run("export overview --live --out overview.html");
    let mut browser = Chromium::start();
    browser.open(&format!("file://{}", space.path("overview.html").display()));
    let all = |selector: &str, of: &str| format!("[...document.querySelectorAll('{selector}')].map((it) => {of})");
    let sorted = |mut rows: Vec<Value>| {
        rows.sort_by_key(Value::to_string);
        json!(rows)
    };
    let mut shown = |expression: String| sorted(browser.eval(&expression).as_array().unwrap().clone());

    let shops = space.json("export shops");
    let flagged = shops.iter().filter(|shop| shop["flags"] != json!([]));
    let flagged = sorted(flagged.map(|shop| json!([shop["shop"], shop["products"], shop["flags"]])).collect());
    let of_shop = "[it.querySelector('h3').textContent, +it.querySelector('.products').textContent,
                    [...it.querySelectorAll('.flag')].map((flag) => flag.textContent)]";
    assert_eq!((shown(all(".shop", of_shop)), flagged.as_array().unwrap().len()), (flagged.clone(), ALIKE_SHOPS + 1));
    let unread = shops.iter().filter(|shop| shop["products"] == 0).map(|shop| shop["shop"].clone()).collect::<Vec<_>>();
    assert_eq!((unread.len(), shown(all("#unread .name", "it.textContent"))), (2, sorted(unread)));

    let tables = shown(all(".shop pre", "it.textContent"));
    let tables: Vec<_> = tables.as_array().unwrap().iter().map(|table| table.as_str().unwrap()).collect();
    space.write("mehman.toml", tables.join("\n"));
    assert_eq!(space.run("status").code, 0);

    let text = browser.eval("document.body.innerText").to_string();
    assert!(text.contains("Filters: no row that is gone") && text.contains(r"from 300,000\t"), "{text}");
    for width in [390, 1280] {
        let screen = json!({"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false});
        browser.call("Emulation.setDeviceMetricsOverride", screen);
        browser.wait_for(&format!("innerWidth === {width}"));
        assert_eq!(browser.eval("document.documentElement.scrollWidth <= innerWidth"), true, "{width}");
    }
}

#[test]
fn the_offered_unit_follows_the_stored_one_and_a_checked_cheap_shop_loses_its_flag() {
    let space = Workspace::new();
    for name in ["a.test", "b.test", "c.test"] {
        Shop::crawled(&space, name, NAMES.map(|name| (name, 4_000_000)));
    }
    let in_thousands = Shop::crawled(&space, "thousands.test", NAMES.map(|name| (name, 4000)));
    let cheap = Shop::crawled(&space, "cheap.test", (0..8).map(|item| (format!("مقاومت {item}"), 300 + item)));
    matched(&space);
    let advice = |shop: &Shop| space.run(&format!("status {}", shop.site.origin)).out;
    let of_thousands = advice(&in_thousands);
    assert!(of_thousands.contains("\n    currency = \"IRHT\"") && of_thousands.contains("4000 IRT is stored for http"));

    let of_cheap = advice(&cheap);
    space.write(
        "mehman.toml",
        of_cheap
            .split_once("for mehman.toml:")
            .unwrap()
            .1
            .split("\n  http")
            .next()
            .unwrap()
            .replace("# currency", "currency"),
    );
    assert!(of_cheap.contains("off-by-ten") && space.catalog(&cheap.site)["flags"] == json!([]));
}
