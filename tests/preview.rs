//! The preview, in a browser.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use encoding_rs::WINDOWS_1251;
use serde_json::{Value, json};

use crate::support::chromium::Chromium;
use crate::support::client::Server;
use crate::support::firefox::Firefox;
use crate::support::guests::example;
use crate::support::sites::{at, firm};
use crate::support::{Reply, Witness, Workspace, project_file, wait_until};

const TITLE: &str = "Чайники в Алматы";
/// The report's document, which the preview's page can reach though no script runs in it.
const REPORT: &str = "report.contentDocument";

fn in_state(state: &str) -> String {
    format!("document.getElementById('status')?.dataset.state === '{state}'")
}

/// It has findings, a relative link, and a title that only the right charset can read.
fn page(head: &str) -> String {
    format!(r#"<!doctype html><html><head>{head}<title>{TITLE}</title></head><body><a href="/prices">Цены</a>"#)
}

fn utf_16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes_of).collect()
}

/// The folder of `mehman preview` on a plain web server, with `harness` at `/harness.html`.
fn static_preview(space: &Workspace, harness: &str) -> Witness {
    space.run("preview --out static");
    space.write("static/harness.html", harness);
    let folder = space.path("static");
    Witness::new("127.0.0.1", move |visit| {
        let name = visit.path[1..].split('?').next()?;
        let media_type = match name.rsplit('.').next()? {
            "js" => "text/javascript",
            "css" => "text/css",
            _ => "text/html",
        };
        Some(Reply::of(media_type, std::fs::read(folder.join(name)).unwrap_or_default()))
    })
}

/// The preview as the app serves it, under its Content-Security-Policy, in English.
struct Preview {
    browser: Chromium,
    _server: Server,
    space: Workspace,
}

impl Preview {
    fn open() -> Self {
        let space = Workspace::on(None);
        let (server, mut browser) = (Server::start(&space, "").0, Chromium::start());
        browser.open(&format!("{}/preview/?lang=en", server.origin));
        browser.wait_for(&in_state("ready"));
        Self { browser, _server: server, space }
    }

    /// Does something that starts a reading, and gives the id of the message that the reading ends with.
    fn after(&mut self, action: impl FnOnce(&mut Chromium)) -> String {
        self.browser.eval("delete document.getElementById('status').dataset.state");
        action(&mut self.browser);
        self.browser.wait_for(&format!("{} || {}", in_state("done"), in_state("failed")));
        self.text("message.dataset.say")
    }

    fn choose(&mut self, name: &str, content: impl AsRef<[u8]>) -> String {
        self.space.write(name, content);
        let path = self.space.path(name);
        self.after(|browser| browser.choose_file("#file", &path))
    }

    fn set(&mut self, field: &str, value: &str) {
        self.browser.eval(&format!("{field}.value = {}; {field}.dispatchEvent(new Event('input'))", json!(value)));
    }

    /// Fills a field and presses the button.
    fn submit(&mut self, field: &str, value: &str) -> String {
        self.set(field, value);
        self.after(|browser| click(browser, "run"))
    }

    #[track_caller]
    fn text(&mut self, expression: &str) -> String {
        let value = self.browser.eval(expression);
        value.as_str().unwrap_or_else(|| panic!("{expression} gives {value}")).into()
    }

    /// The report's source, the product and the recorded facts.
    fn shown(&mut self) -> String {
        self.text("results.hidden ? '' : report.srcdoc + results.textContent")
    }
}

/// As a user's click, which may open a tab or save a file.
fn click(browser: &mut Chromium, element: &str) {
    let answer =
        browser.call("Runtime.evaluate", json!({"expression": format!("{element}.click()"), "userGesture": true}));
    assert!(answer.get("exceptionDetails").is_none(), "{answer}");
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

    space.write("modules/catalog.wasm", example());
    wait_until(|| server.process.log().contains("takes over"));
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
    let files = static_preview(&space, "");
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

#[test]
#[ignore = "needs Chromium"]
fn a_finding_leads_to_its_details_and_an_address_opens_in_a_new_tab() {
    let (mut preview, site) = (Preview::open(), Witness::new("127.0.0.1", |_| Some(Reply::html("The site"))));
    preview.set("url", &format!("{}/kettles", site.origin));
    assert_eq!(preview.choose("page.html", page("")), "done");
    assert!(!preview.text("report.sandbox.value").contains("allow-scripts"));

    let browser = &mut preview.browser;
    click(browser, &format!("{REPORT}.querySelector('.fixes h3 a')"));
    browser.wait_for(&format!("{REPORT}.querySelector('.finding:target') && report.contentWindow.scrollY > 0"));
    click(browser, &format!("{REPORT}.querySelector('a[href$=kettles]')"));
    wait_until(|| site.count("/kettles") > 0);
    assert_eq!(site.visits()[0].headers["sec-fetch-dest"], "document");
    browser.wait_for(&format!("{REPORT}.querySelector('.finding:target')"));
}

#[test]
#[ignore = "needs Chromium"]
fn an_address_serves_one_file_and_none_is_made_up() {
    let mut preview = Preview::open();
    assert_eq!(preview.choose("first.html", page(r#"<link rel="canonical" href="/other">"#)), "done");
    assert!(preview.shown().contains("/prices") && !preview.shown().contains("saved.invalid"));
    assert_eq!(preview.submit("url", "typed.test/kettles"), "done");
    assert!(preview.shown().contains("https://typed.test/prices"));

    preview.choose("second.html", page("<!-- saved from url=(0026)https://named.test/kettles -->"));
    assert_eq!(preview.text("url.value"), "https://named.test/kettles");
    assert!(preview.shown().contains("https://named.test/prices"));
    preview.submit("url", "corrected.test");
    assert!(preview.shown().contains("https://corrected.test/prices"));

    preview.choose("third.html", page("<!-- saved from url=(0014)about:internet -->"));
    assert_eq!(preview.text("url.value"), "");
    assert!(preview.shown().contains("Saved page") && !preview.shown().contains(".test"));
    for typed in ["no address", "ftp://files.test/"] {
        assert_eq!(preview.submit("url", typed), "bad-address");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn what_is_no_page_is_refused_in_the_readers_language() {
    let mut preview = Preview::open();
    let cut_short =
        "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n\n<p>";
    let too_large = "<p>".repeat(6 << 20);
    let files: [(&str, &[u8], &str); 11] = [
        ("empty.html", b"", "empty"),
        ("blank.html", b"\xef\xbb\xbf \r\n", "empty"),
        ("photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR<p>", "binary"),
        ("logo.svg", b"<svg><title>Logo</title></svg>", "binary"),
        ("link.url", b"[InternetShortcut]\r\nURL=https://shop.test/", "only-address"),
        ("notes.txt", b"Write to <owner@shop.test> if 1 < 2.", "no-markup"),
        ("feed.xml", b"<?xml version='1.0'?><rss><title>News</title></rss>", "no-markup"),
        ("cut.json", br#"{"pages": [{"title": "<p>"#, "bad-json"),
        ("other.json", b"[1, 2]", "no-record"),
        ("cut.mhtml", cut_short.as_bytes(), "bad-archive"),
        ("large.html", too_large.as_bytes(), "too-large"),
    ];
    assert_eq!(preview.choose("page.html", page("")), "done");
    for (name, content, reason) in files {
        assert_eq!(preview.choose(name, content), reason, "{name}");
        assert_eq!(preview.shown(), "", "{name}");
        assert_ne!(preview.text("message.textContent"), reason, "{name}");
    }
    assert_eq!(preview.submit("pasted", r#"{"pages": [1], "probes": []}"#), "bad-record");
    for address in ["https://shop.test/kettles?page=2", " дүкен.қаз\n"] {
        assert_eq!(preview.submit("pasted", address), "only-address");
    }
    assert!(preview.text("message.textContent").contains("fetches nothing"));
    click(&mut preview.browser, "document.querySelector('a[lang=ru]')");
    assert!(preview.text("message.textContent").contains("ничего не загружает"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_page_that_chromium_saved_is_read_with_its_address() {
    let html = page(r#"<meta charset="windows-1251">"#);
    let site = Witness::new("127.0.0.1", move |_| Some(Reply::of("text/html", WINDOWS_1251.encode(&html).0)));
    let address = format!("{}/kettles?page=2", site.origin);
    let snapshot = {
        let mut browser = Chromium::start();
        browser.open(&address);
        browser.wait_for("document.links.length === 1");
        browser.call("Page.captureSnapshot", json!({"format": "mhtml"}))
    };

    let mut preview = Preview::open();
    assert_eq!(preview.choose("saved.mhtml", snapshot["data"].as_str().unwrap()), "done");
    assert_eq!(preview.text("url.value"), address);
    assert!(preview.shown().contains(TITLE));
    assert!(preview.text("report.srcdoc").contains("leaves scripts out of an .mhtml file"));

    let part =
        format!("Content-Type: text/html\nContent-Transfer-Encoding: base64\n\n{}", BASE64_STANDARD.encode(page("")));
    let archive = format!("MIME-Version: 1.0\nContent-Type: multipart/related;\n\tboundary=b\n\n--b\n{part}\n--b--\n");
    assert_eq!(preview.choose("other.mht", archive), "done");
    assert!(preview.shown().contains(TITLE) && preview.text("url.value").is_empty());
}

#[test]
#[ignore = "needs Chromium"]
fn utf_16_is_read_by_its_mark_and_another_charset_by_choice() {
    let (space, site) = (Workspace::new(), firm(0, at("/", Reply::html(page("")))));
    space.audit(&site);
    let record = space.run(&format!("report {} --format record", site.origin)).out;
    let mut preview = Preview::open();
    for (name, content) in [
        ("record.json", utf_16(&record, u16::to_le_bytes)),
        ("little.html", utf_16(&page(""), u16::to_le_bytes)),
        ("big.html", utf_16(&page(""), u16::to_be_bytes)),
    ] {
        assert_eq!(preview.choose(name, content), "done", "{name}");
        assert!(preview.shown().contains(TITLE), "{name}");
    }

    preview.choose("unlabelled.html", WINDOWS_1251.encode(&page("")).0);
    assert!(preview.shown().contains(TITLE));
    preview.choose("mislabelled.html", WINDOWS_1251.encode(&page("<meta charset=utf-8>")).0);
    assert!(!preview.shown().contains(TITLE) && preview.browser.eval("garbled.hidden") == false);
    preview.set("charset", "windows-1251");
    preview.after(|browser| _ = browser.eval("charset.dispatchEvent(new Event('change'))"));
    assert!(preview.shown().contains(TITLE) && preview.browser.eval("garbled.hidden") == true);
    preview.choose("next.html", page(""));
    assert!(preview.shown().contains(TITLE) && preview.text("charset.value").is_empty());
}

#[test]
#[ignore = "needs Chromium"]
fn the_whole_report_is_downloaded_and_printed() {
    let mut preview = Preview::open();
    preview.set("url", "shop.test");
    preview.choose("page.html", page(""));
    let (browser, folder) = (&mut preview.browser, preview.space.path("downloads"));
    browser.call("Browser.setDownloadBehavior", json!({"behavior": "allow", "downloadPath": folder}));
    click(browser, "download");
    let saved = || std::fs::read_to_string(folder.join("Site-check-shop.test.html")).unwrap_or_default();
    wait_until(|| saved().contains("</html>"));
    assert!(saved().contains(r#"id="appendix""#) && !saved().contains("about:srcdoc"));

    // A frame's own window prints all of its document, and a sandbox that forbade it would send no event.
    browser.eval("report.contentWindow.addEventListener('beforeprint', () => { window.isPrinted = true })");
    click(browser, "document.getElementById('print')");
    browser.wait_for("window.isPrinted");
}

#[test]
#[ignore = "needs Chromium"]
fn a_products_card_has_its_codes_confidence_and_flags() {
    let offer = json!({"@type": "Offer", "price": 12_000, "priceCurrency": "IRR"});
    let product =
        json!({"@type": "Product", "name": TITLE, "gtin13": "2001234567893", "mpn": "TK-17", "offers": offer});
    let mut preview = Preview::open();
    preview.choose("kettle.html", page(&format!(r#"<script type="application/ld+json">{product}</script>"#)));
    let card = preview.text("fields.innerText");
    let expected = ["2001234567893", "TK-17", "Confidence, from 0 to 1\n0.", "toman or rials (unit-unverified)"];
    assert!(expected.iter().all(|text| card.contains(text)), "{card}");
}

#[test]
#[ignore = "needs Chromium"]
fn every_variant_is_shown_and_the_page_fits_a_phone() {
    let variant = |(colour, price): (&str, u32)| {
        let offer = json!({"@type": "Offer", "price": price, "priceCurrency": "KZT"});
        json!({"@type": "Product", "sku": format!("K-{price}"), "color": colour, "offers": offer})
    };
    let variants = [("white", 12_000), ("black", 13_000), ("red", 14_000)].map(variant);
    let group =
        json!({"@context": "https://schema.org", "@type": "ProductGroup", "name": TITLE, "hasVariant": variants});
    let mut preview = Preview::open();
    preview.choose("kettle.html", page(&format!(r#"<script type="application/ld+json">{group}</script>"#)));
    let table = preview.text("variants.innerText");
    assert!(["white", "12000", "black", "13000", "red", "14000"].iter().all(|cell| table.contains(cell)), "{table}");
    assert!(preview.text("fields.innerText").contains("KZT"));

    for width in [390, 1280] {
        let screen = json!({"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false});
        preview.browser.call("Emulation.setDeviceMetricsOverride", screen);
        preview.browser.wait_for(&format!("innerWidth === {width}"));
        let fits = format!("[document, {REPORT}].every(({{ body }}) => body.scrollWidth <= body.clientWidth)");
        assert_eq!(preview.browser.eval(&fits), true, "{width}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn of_two_files_in_a_row_the_later_wins() {
    let mut preview = Preview::open();
    // The first file stays on its slow disk until the test lets it go.
    preview.browser.eval(
        "File.prototype.arrayBuffer = async function () {
            if (this.name === 'slow.html') await new Promise((resolve) => { window.release = resolve });
            return Blob.prototype.arrayBuffer.call(this);
        }",
    );
    preview.space.write("slow.html", "<!-- saved from url=(0018)https://slow.test/ --><title>Slow</title>");
    preview.browser.choose_file("#file", &preview.space.path("slow.html"));
    preview.browser.wait_for("window.release");
    assert_eq!(preview.choose("quick.html", page("")), "done");
    preview.browser.eval("release(); new Promise((resolve) => setTimeout(resolve, 2000))");
    assert!(preview.shown().contains(TITLE) && preview.text("url.value").is_empty());
}

#[test]
#[ignore = "needs Chromium"]
fn a_file_dropped_on_the_report_is_read() {
    let mut preview = Preview::open();
    preview.choose("first.html", "<title>First</title>");
    preview.space.write("dropped.html", page(""));
    let data = json!({"items": [], "files": [preview.space.path("dropped.html")], "dragOperationsMask": 1});
    preview.browser.eval("report.scrollIntoView({ block: 'center' })");
    let (x, y) = (preview.browser.eval("innerWidth / 2"), preview.browser.eval("innerHeight / 2"));
    assert_eq!(preview.text(&format!("document.elementFromPoint({x}, {y}).id")), "report");
    preview.after(|browser| {
        for step in ["dragEnter", "dragOver", "drop"] {
            browser.call("Input.dispatchDragEvent", json!({"type": step, "x": x, "y": y, "data": data}));
        }
    });
    assert!(preview.shown().contains(TITLE));
}

/// Uses the preview in a frame, and asks for `/result?` with `ok` or what went wrong.
const HARNESS: &str = r#"<!doctype html><meta charset="utf-8">
<iframe src="index.html?lang=en" width="390" height="800"></iframe>
<script type="module">
const element = (id) => document.querySelector("iframe").contentDocument.getElementById(id);
const report = () => element("report").contentDocument;
const shows = (text) => element("message").dataset.say === "done" && report().body.textContent.includes(text);

async function until(step, holds) {
  for (const start = Date.now(); !holds(); await new Promise((resolve) => setTimeout(resolve, 50))) {
    if (Date.now() - start > 60_000) throw new Error(`${step}: ${element("status")?.textContent}`);
  }
}

function drop(target, content) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([content], "page"));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}

async function steps() {
  await until("loading", () => element("status")?.dataset.state === "ready");
  drop(element("form"), "<!-- saved from url=(0018)https://shop.test/ --><title>Kettles</title>");
  await until("a page", () => shows("shop.test"));
  report().querySelector(".fixes h3 a").click();
  await until("a finding", () => report().querySelector(".finding:target") && report().defaultView.scrollY > 0);

  const part = "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<title>=D7=E0=\n=E9</title>";
  drop(report().body, `MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n--b\n${part}\n--b--`);
  await until("a drop on the report", () => shows("Saved page") && !shows("saved.invalid"));
  element("charset").value = "windows-1251";
  element("charset").dispatchEvent(new Event("change"));
  await until("a charset", () => shows("Чай"));

  drop(element("form"), new Uint8Array([0xff, 0xd8, 0xff, 0xe0, 0, 0x10]));
  await until("a picture", () => element("message").dataset.say === "binary" && element("results").hidden);
  return "ok";
}

fetch(`/result?${encodeURIComponent(await steps().catch(String))}`);
</script>"#;

#[test]
#[ignore = "needs Firefox"]
fn the_preview_works_in_firefox() {
    let space = Workspace::on(None);
    let files = static_preview(&space, HARNESS);
    let _browser = Firefox::open(&format!("{}/harness.html", files.origin));
    wait_until(|| files.count("/result?") > 0);
    assert_eq!(files.paths().into_iter().find(|path| path.starts_with("/result?")).unwrap(), "/result?ok");
}

#[test]
#[ignore = "needs Chromium"]
fn a_record_keeps_its_ignored_checks_and_an_edited_paste_its_address() {
    let (space, site) = (Workspace::new(), crate::support::sites::firm(2, |_| None));
    space.write("mehman.toml", "audit.ignore = ['lead.no-contact']");
    let score = space.audit(&site)["score"].clone();
    let mut preview = Preview::open();
    let phone = json!({"width": 390, "height": 600, "deviceScaleFactor": 1, "mobile": false});
    preview.browser.call("Emulation.setDeviceMetricsOverride", phone);
    assert_eq!(
        preview.choose("record.json", space.run(&format!("report {} --format record", site.origin)).out),
        "done"
    );
    assert!(
        preview.shown().contains(&format!("aria-label=\"{score}/100\""))
            && !preview.text("report.srcdoc").contains("lead.no-contact")
    );
    assert_eq!(preview.browser.eval("results.getBoundingClientRect().top < innerHeight / 2"), true);

    preview.set("pasted", &page(""));
    preview.submit("url", "typed.test");
    preview.submit("pasted", &page("<!-- edited -->"));
    assert!(preview.text("url.value") == "typed.test" && preview.shown().contains("https://typed.test/prices"));
}
