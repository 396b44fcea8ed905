//! `mehman review`.

use std::io::{Read, Write};

use serde_json::{Value, json};

use super::market::{matched_market, product, test_rows};
use super::{Shop, matched};
use crate::support::chromium::Chromium;
use crate::support::{Running, Workspace};

fn start(space: &Workspace) -> (Running, String) {
    let server = space.start("review --by sara --listen 127.0.0.1:0");
    let origin = server.announced("Open");
    (server, origin)
}

/// Sends one request with these further header lines, and gives the status and the body.
fn request(origin: &str, line: &str, headers: &str, body: &Value) -> (u16, Value) {
    let (address, body) = (origin.trim_start_matches("http://"), body.to_string());
    let host = if headers.contains("Host:") { String::new() } else { format!("Host: {address}\r\n") };
    let (mut socket, mut answer) = (std::net::TcpStream::connect(address).unwrap(), String::new());
    let head =
        format!("{host}{headers}Content-Type: application/json\r\nContent-Length: {}\r\nConnection: close", body.len());
    write!(socket, "{line} HTTP/1.1\r\n{head}\r\n\r\n{body}").unwrap();
    socket.read_to_string(&mut answer).unwrap();
    (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.parse().unwrap_or_default())
}

#[test]
fn only_its_own_page_can_answer_and_a_restart_goes_on_where_it_stopped() {
    let space = Workspace::new();
    assert!(space.run("review --listen 127.0.0.1:0").err.contains("no pair is left"));
    assert!(space.run("review --listen 0.0.0.0:0").err.contains("only on loopback"));
    for shop in ["a.test", "b.test"] {
        Shop::crawled(&space, shop, [("جاروبرقی بوش مدل BGL8PRO5", 1000), ("اتو بخار فیلیپس مدل GC4909", 1000)]);
    }
    matched(&space);
    assert!(space.run("export review --rows 1").err.contains("This catalog gives the test only"));
    let (server, origin) = start(&space);
    let first = request(&origin, "GET /pair", "", &Value::Null).1;
    let no = json!({"pair": first["pair"]["name"], "is_match": false});
    assert_eq!(request(&origin, "GET /pair", "Host: other.test\r\n", &Value::Null).0, 403);
    assert_eq!(request(&origin, "POST /answer", "Origin: http://other.test\r\n", &no).0, 403);
    let second = request(&origin, "POST /answer", "", &no).1;
    assert!(second["answered"] == 1 && second["pair"] != first["pair"] && second["test"]["pairs"] == 1);
    server.signal("KILL");

    let (server, origin) = start(&space);
    assert_eq!(request(&origin, "GET /pair", "", &Value::Null).1, second);
    let last = request(&origin, "POST /answer", "", &json!({"pair": second["pair"]["name"], "is_match": null})).1;
    assert!(last["pair"].is_null() && last["answered"] == 2);
    server.signal("INT");
    let ended = server.finish();
    assert!(ended.code == 0 && ended.err.contains("The test has 1 pair,"), "{}", ended.err);
    assert!(space.run("export clusters").err.contains("latest answers"));
    assert!(matched(&space)["clusters"] == 1 && space.run("export clusters").err.is_empty());
}

#[test]
#[ignore = "needs Chromium"]
fn pairs_are_answered_by_keyboard_across_a_reload() {
    let space = Workspace::new();
    matched_market(&space);
    let ((server, origin), mut browser) = (start(&space), Chromium::start());
    // The keys are those of a Persian layout.
    let press = |browser: &mut Chromium, code: &str, answered: usize| {
        browser.call("Input.dispatchKeyEvent", json!({"type": "keyDown", "code": code, "key": "غ"}));
        browser.wait_for(&format!("document.querySelector('#answered').innerText.endsWith('sara: {answered}.')"));
    };
    let open = |browser: &mut Chromium| {
        browser.open(&origin);
        browser.wait_for("document.querySelector('#pair h2')");
        browser.texts("#pair h2")
    };
    open(&mut browser);
    for answered in 1..=30 {
        let (titles, marked) = (browser.texts("#pair h2"), browser.texts("#pair mark").join(" "));
        let is_match = product(&titles[0]) == product(&titles[1]);
        assert_eq!(is_match, !marked.contains(|letter: char| letter.is_ascii_digit()), "{titles:?}");
        assert_eq!(browser.eval("document.querySelectorAll('#pair h2 b').length"), 0);
        if answered == 10 {
            press(&mut browser, if is_match { "KeyN" } else { "KeyY" }, answered);
            let next = browser.texts("#pair h2");
            assert_eq!(open(&mut browser), next);
            press(&mut browser, "KeyZ", answered - 1);
            assert_eq!(open(&mut browser), titles);
        }
        press(&mut browser, if is_match { "KeyY" } else { "KeyN" }, answered);
    }
    press(&mut browser, "KeyU", 31);
    assert_eq!(browser.texts("#test"), ["The test has 30 pairs, and needs 170 more answers to be usable."]);
    assert_eq!(browser.texts("#pair .price"), ["1,000 toman"; 2]);
    assert_eq!(
        browser
            .eval("[document.querySelector('#pair h2').dir, document.querySelectorAll('#pair a[href^=http]').length]"),
        json!(["rtl", 2])
    );
    drop(server);

    matched(&space);
    space.run("export benchmark");
    let is_true = |row: &Value| {
        (row["label"] == 1)
            == (product(row["title_left"].as_str().unwrap()) == product(row["title_right"].as_str().unwrap()))
    };
    let test = test_rows(&space);
    assert!(test.len() == 30 && test.iter().all(|row| is_true(row) && row["labelled_by"] == "sara"));
}
