//! What an operator has: `doctor` before a run, and a page during it.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::client::{Server, ask, token};
use crate::support::sites::{at, product, shop, shop_answer};
use crate::support::{Postgres, Reply, Witness, Workspace, wait_until};

const OWN_NAME: &str =
    "contact = 'bot@luch.example'\n[catalog]\nuser_agent = 'LuchBot/1.0 (+https://luch.example/bot)'";

/// The exit status, and each check's state and text.
fn doctor(space: &Workspace, options: &str) -> (i32, BTreeMap<String, String>) {
    let mut command = space.command(&format!("doctor --json {options}"));
    command.env_remove("MEHMAN_CLOCK_SHIFT");
    let output = space.spawn(command).finish();
    let entry = |line: Value| {
        let text = |name: &str| line[name].as_str().unwrap().to_owned();
        (text("check"), format!("{}: {}", text("state"), text("text")))
    };
    (output.code, output.lines().into_iter().map(entry).collect())
}

#[test]
fn doctor_names_what_a_first_run_lacks_and_makes_no_store() {
    let space = Workspace::on(None);
    let (code, checks) = doctor(&space, "--nameserver 127.0.0.1:9");
    assert_eq!(code, 1);
    for check in ["audit-bot", "catalog-bot", "contact"] {
        assert!(checks[check].starts_with("problem"), "{checks:?}");
    }

    space.write("mehman.toml", format!("{OWN_NAME}\n[audit]\nchromium = 'no-such-program'"));
    let (code, checks) = doctor(&space, "--nameserver 127.0.0.1:9");
    assert_eq!(code, 0, "{checks:?}");
    assert!(checks["audit-bot"].starts_with("note") && checks["chromium"].starts_with("note"), "{checks:?}");
    assert!(checks["dns"].contains("127.0.0.1:9") && checks["store"].contains("no store yet"), "{checks:?}");
    assert!(!space.path("mehman.db").exists());

    assert!(doctor(&space, "--modules no-such-folder").1["modules"].starts_with("problem"));
    space.write("mehman.toml", "contact = 'nobody'\n[catalog.shops.'shop.test']\nmodule = 'lost.wasm'");
    let (_, checks) = doctor(&space, "");
    assert!(checks["contact"].starts_with("problem") && checks["modules"].contains("lost.wasm"), "{checks:?}");

    space.write("empty.pem", "no certificate");
    assert!(doctor(&space, "--ca-file empty.pem").1["authorities"].starts_with("problem"));
    assert!(space.run("doctor").out.contains("MEHMAN_CLOCK_SHIFT is set"));
}

#[test]
fn doctor_leaves_an_earlier_store_as_it_is_and_sees_a_clock_that_went_back() {
    let space = Workspace::on(None);
    let earlier = std::fs::read(crate::support::project_file("tests/frozen/945551d/sqlite/store.db")).unwrap();
    space.write("mehman.db", &earlier);
    assert!(doctor(&space, "").1["store"].contains("of an earlier release"));
    assert!(std::fs::read(space.path("mehman.db")).unwrap() == earlier);

    space.move_clock(24 * 365);
    space.catalog(&shop(1, |_| None));
    let (_, checks) = doctor(&space, "");
    assert!(checks["store"].contains("up to date") && checks["clock"].starts_with("problem"), "{checks:?}");

    space.write("mehman.db", "no database ".repeat(1000));
    assert!(doctor(&space, "").1["store"].starts_with("problem"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn doctor_names_the_version_of_postgresql_or_that_it_is_away() {
    let (postgres, space) = Postgres::start();
    assert!(doctor(&space, "").1["store"].starts_with("ok: PostgreSQL "));
    assert!(postgres.control("stop"));
    assert!(doctor(&space, "").1["store"].starts_with("problem: cannot reach PostgreSQL"));
}

#[test]
fn the_page_shows_what_is_done_in_flight_and_wrong() {
    let space = Workspace::new();
    let named = |name: &str, answer: fn(&crate::support::Visit) -> Option<Reply>| Witness::new(name, answer);
    let shops = [
        named("done.test", |visit| shop_answer(visit, 2)),
        named("long.test", |visit| shop_answer(visit, 500)),
        named("busy.test", |_| Some(Reply::status(429).with("Retry-After", 3600))),
        Witness::new("closed.test", at("/robots.txt", Reply::text("User-agent: *\nDisallow: /"))),
        named("alike.test", |visit| match visit.path.strip_prefix("/product/") {
            Some(number) => Some(product(number, 50_000)),
            None => shop_answer(visit, 10),
        }),
    ];
    let joined = |part: fn(&Witness) -> &str| shops.iter().map(part).collect::<Vec<_>>().join(" ");
    space.json(&format!("catalog --enqueue {}", joined(|shop| &shop.origin)));
    let worker = space.start(&format!("worker --pause 0.2 --metrics 127.0.0.1:0 {}", joined(|shop| &shop.pin)));
    let address = worker.announced("The operator's page is at ");
    let page = || ask(&address, &[], None).text;
    wait_until(|| {
        let page = page();
        let parts =
            ["<dt>Shops done</dt><dd>2</dd>", "<dt>Sites in flight</dt><dd>1</dd>", "of the polite ceiling", "Up for"];
        parts.iter().all(|part| page.contains(part))
    });
    let shown = page();
    for part in [
        "<b>blocked-by-robots</b>", "closed.test", "busy.test", "Shops to doubt: 1", "<b>prices-alike</b>",
        "<dd>About ",
    ] {
        assert!(shown.contains(part), "{part}: {shown}");
    }
    // The long shop's pauses alone take over a minute, however fast the others were read.
    let time_left = regex::Regex::new(r"<dd>About (([6-9]\d|1\d\d) seconds|\d+ minutes)").unwrap();
    assert!(time_left.is_match(&shown), "{shown}");

    drop(worker);
    space.move_clock(1);
    let other = space.start("serve --listen 127.0.0.1:0 --metrics 127.0.0.1:0");
    assert!(ask(&other.announced("The operator's page is at "), &[], None).text.contains("Silent for 60 minutes"));
}

#[test]
fn an_account_does_not_reach_the_operators_page() {
    let space = Workspace::new();
    space.catalog(&shop(1, at("/robots.txt", Reply::text("User-agent: *\nDisallow: /"))));
    let token = token(&space, "aigerim");
    let (app, _worker) = Server::start(&space, "--metrics 127.0.0.1:0");
    for path in ["/", "/metrics", "/operator"] {
        let answer = app.call(&token, &format!("GET {path}"), "");
        assert!(!answer.text.contains("blocked-by-robots") && !answer.text.contains("mehman_requests"), "{path}");
    }
}
