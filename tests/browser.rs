//! The web app and the preview, in Chromium.

use serde_json::{Value, json};

use crate::support::chromium::Chromium;
use crate::support::client::{Server, token};
use crate::support::guests::frozen;
use crate::support::sites::{at, firm};
use crate::support::{Reply, Witness, Workspace, project_file};

fn in_state(state: &str) -> String {
    format!("document.getElementById('status')?.dataset.state === '{state}'")
}

#[test]
#[ignore = "needs Chromium"]
fn a_user_signs_in_orders_a_check_and_reads_the_report_by_keyboard() {
    let (space, site) = (Workspace::new(), firm(8, at("/robots.txt", Reply::text("User-agent: Yandex\nDisallow: /"))));
    let (token, (server, _worker)) =
        (token(&space, "owner"), Server::start(&space, &format!("--pause 0.3 {}", site.pin)));
    let mut browser = Chromium::start();
    browser.open(&format!("{}/?lang=en", server.origin));
    browser.enter(&token);
    browser.wait_for("document.activeElement.id === 'site'");
    browser.enter(&site.origin);
    browser.wait_for("document.querySelector('progress')");
    browser.wait_for("document.querySelector('iframe')");
    let report = browser.eval("document.querySelector('iframe').src");
    browser.open(report.as_str().unwrap());
    browser.wait_for("document.body.innerText.includes('Yandex') && origin === 'null'");
    browser.open(&server.origin);
    browser.wait_for("document.querySelector('.orders').innerText.includes('firm.test')");
}

#[test]
#[ignore = "needs Chromium"]
fn the_preview_runs_with_the_server_stopped_and_shows_a_swapped_module() {
    let space = Workspace::on(None);
    space.write("modules/other", "");
    space.write("own.html", r#"<div data-name="<img src=x>" data-toman="777"></div>"#);
    let (server, mut browser) = (Server::start(&space, "--modules modules").0, Chromium::start());
    let preview = format!("{}/preview?lang=en", server.origin);
    browser.open(&preview);
    browser.wait_for(&in_state("ready"));
    browser.choose_file("#file", &project_file("fixtures/shop/saffron.html"));
    browser.wait_for(&format!("{} && fields.innerText.includes('890000')", in_state("done")));

    space.write("modules/catalog.wasm", frozen());
    crate::support::wait_until(|| server.process.log().contains("takes over"));
    browser.open(&preview);
    browser.wait_for(&in_state("ready"));
    drop(server);
    browser.choose_file("#file", &space.path("own.html"));
    browser.wait_for(&format!(
        "{} && fields.innerText.includes('<img src=x>') && report.srcdoc.includes('<html')",
        in_state("done")
    ));
    browser.wait_for("report.srcdoc.includes('Saved page')");
    browser.eval("pasted.value = '{\"a\": 1}'; pasted.dispatchEvent(new Event('input')); run.click()");
    browser.wait_for(&in_state("failed"));
}

#[test]
#[ignore = "needs Chromium"]
fn browser_and_host_give_identical_facts_findings_and_products() {
    let space = Workspace::new();
    space.run("preview --out static");
    let folder = space.path("static");
    let files = Witness::new("127.0.0.1", move |visit| {
        let media_type = if visit.path.ends_with(".js") { "text/javascript" } else { "text/html" };
        Some(Reply::of(media_type, std::fs::read(folder.join(&visit.path[1..])).unwrap_or_default()))
    });
    let mut browser = Chromium::start();
    browser.open(&format!("{}/another-site", files.origin));
    browser.eval("import('./mehman.js').then(async (module) => { window.mehman = await module.open() })");

    let fixtures = ["clinic", "shop"]
        .iter()
        .flat_map(|site| std::fs::read_dir(project_file(&format!("fixtures/{site}"))).unwrap());
    let pages: Vec<_> =
        fixtures.map(|entry| entry.unwrap().path()).filter(|path| path.extension().unwrap() == "html").collect();
    assert!(pages.len() >= 8);
    for (day, path) in pages.iter().enumerate() {
        let html = std::fs::read_to_string(path).unwrap();
        let site = firm(0, at("/", Reply::html(html.clone())));
        space.move_clock(day as u32 * 25);
        let result = space.audit(&site);
        let record: Value =
            serde_json::from_str(&space.run(&format!("report {} --format record", site.origin)).out).unwrap();
        let page = json!({"body": html, "url": site.origin});
        assert_eq!(browser.eval(&format!("mehman.readPage({page})")), record["pages"][0]["facts"], "{path:?}");

        let judgement = browser.eval(&format!("mehman.judge({record})"));
        let essence = |of: &Value| {
            of["findings"]
                .as_array()
                .unwrap()
                .iter()
                .map(|finding| ["id", "severity", "count", "pages"].map(|field| finding[field].clone()))
                .collect::<Vec<_>>()
        };
        assert_eq!((essence(&judgement), &judgement["score"]), (essence(&result), &result["score"]), "{path:?}");
        let alone = browser.eval(&format!("mehman.recordOf({page}).then(mehman.judge)"));
        assert!(alone["checks"].as_array().unwrap().contains(&json!(["sitemap.missing", "unknown"])));

        space.write("page.html", &html);
        let on_host = &space.json("extract product page.html --url https://shop.test/p/1")[0]["product"];
        let in_browser = &browser
            .eval(&format!("mehman.readProducts({})", json!({"body": html, "url": "https://shop.test/p/1"})))[0];
        assert!(
            ["name", "price", "currency", "sku", "availability", "url"]
                .iter()
                .all(|field| on_host[field] == in_browser[field]),
            "{path:?}"
        );
    }
}
