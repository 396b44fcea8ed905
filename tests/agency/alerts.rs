use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use serde_json::{Value, json};

use super::{NO_CONTACT, OPTIONS, home_page, name_of, settled_rows};
use crate::support::client::{Server, token};
use crate::support::{Authority, Reply, Visit, Witness, Workspace, column, wait_until};

const BOT_TOKEN: &str = "123:BOT-SECRET";

/// A site that loses its phone after the first check.
pub fn decaying_site() -> Witness {
    let checks = AtomicUsize::new(0);
    Witness::new("one.test", move |visit| {
        (visit.path == "/").then(|| home_page(checks.fetch_add(1, Ordering::SeqCst) == 0))
    })
}

/// Answers its first request with `first`, and takes the rest.
pub fn receiver(first: fn() -> Reply) -> Witness {
    let requests = AtomicUsize::new(0);
    Witness::new("127.0.0.1", move |_| {
        Some(if requests.fetch_add(1, Ordering::SeqCst) == 0 { first() } else { Reply::status(200) })
    })
}

pub fn body(visit: &Visit) -> Value {
    serde_json::from_slice(&visit.body).unwrap()
}

/// Checks the site once and puts a weekly watch on it. Gives the account's token.
pub fn watch(space: &Workspace, site: &Witness, webhook: &Witness, telegram: &Witness, options: &str) -> String {
    let alerts = format!(
        "webhook = '{}/hook'\nwebhook_secret = 'HOOK-SECRET'\ntelegram = {{ endpoint = '{}', token = '{BOT_TOKEN}' }}",
        webhook.origin, telegram.origin
    );
    space.write("mehman.toml", format!("timeout = 5\n[alerts]\n{alerts}"));
    let (token, (server, _worker)) = (token(space, "agency"), Server::start(space, options));
    server.call(&token, "PUT /api/account", json!({"telegram_chat": -42, "language": "en"}));
    server.result(&token, &server.order(&token, site));
    let watched = server.call(&token, &format!("PATCH /api/sites/{}", name_of(site)), json!({"watch": "weekly"}));
    assert!(watched.json()["next_check_at"].is_string());
    token
}

#[test]
fn a_new_critical_finding_is_told_once_through_a_refusal_and_a_hang() {
    let (space, site) = (Workspace::new(), decaying_site());
    let hang = || {
        std::thread::sleep(Duration::from_secs(20));
        Reply::silence()
    };
    let (webhook, telegram) = (receiver(|| Reply::status(503)), receiver(hang));
    let token = watch(&space, &site, &webhook, &telegram, OPTIONS);
    let history = |server: &Server| {
        server.call(&token, &format!("GET /api/sites/{}", name_of(&site)), "").json()["history"]
            .as_array()
            .unwrap()
            .len()
    };

    space.move_clock(7 * 24 + 1);
    let started = Server::start(&space, OPTIONS);
    wait_until(|| webhook.count("/hook") == 2 && telegram.count(&format!("/bot{BOT_TOKEN}/sendMessage")) == 2);
    let (hook, message) = (body(&webhook.visits()[1]), body(&telegram.visits()[1]));
    assert_eq!(
        (column(hook["findings"].as_array().unwrap(), "id"), &hook["account"]),
        (vec![NO_CONTACT.into()], &json!("agency"))
    );
    assert!(message["chat_id"] == -42 && message["text"].as_str().unwrap().contains("needs attention"));
    assert!(hook["link"].as_str().unwrap().ends_with(&format!("/audits/{}", hook["order"].as_str().unwrap())));
    let (time, tag) = webhook.visits()[1].headers["mehman-signature"]["t=".len()..]
        .split_once(",v1=")
        .map(|(time, tag)| (time.to_owned(), hex::decode(tag).unwrap()))
        .unwrap();
    let key = ring::hmac::Key::new(ring::hmac::HMAC_SHA256, b"HOOK-SECRET");
    ring::hmac::verify(&key, &[time.as_bytes(), b".", &webhook.visits()[1].body].concat(), &tag).unwrap();
    assert!(settled_rows(&started.0, &token, "")[0]["change"].as_i64().unwrap() < 0);
    wait_until(|| space.json("status").iter().all(|line| line["queue"]["running"].as_u64().unwrap_or(0) == 0));
    drop(started);

    space.move_clock(14 * 24 + 2);
    let (server, _worker) = Server::start(&space, OPTIONS);
    wait_until(|| history(&server) == 3);
    assert_eq!((webhook.count("/"), space.leaks(&["BOT-SECRET"])), (2, vec![]));
}

#[test]
fn a_report_is_not_stored_without_its_alert() {
    let (space, site) = (Workspace::new(), decaying_site());
    let (webhook, telegram) = (receiver(|| Reply::status(200)), receiver(|| Reply::status(200)));
    watch(&space, &site, &webhook, &telegram, OPTIONS);
    let (refusal, mending) = match space.postgres {
        Some(_) => (
            "ALTER TABLE graphile_worker._private_jobs ADD CONSTRAINT refusal CHECK (key NOT LIKE 'send_alert%')",
            "ALTER TABLE graphile_worker._private_jobs DROP CONSTRAINT refusal",
        ),
        None => (
            "CREATE TRIGGER refusal BEFORE INSERT ON jobs WHEN NEW.task = 'send_alert' BEGIN SELECT RAISE(ABORT, 'full'); END",
            "DROP TRIGGER refusal",
        ),
    };
    space.sql(refusal);
    space.move_clock(7 * 24 + 1);
    let (server, worker) = Server::start(&space, OPTIONS);
    wait_until(|| worker.as_ref().unwrap_or(&server.process).log().contains("the job `fulfil_order"));
    assert_eq!(space.sql("SELECT id FROM reports WHERE outcome IS NULL").len(), 1);
    space.sql(mending);
    wait_until(|| webhook.count("/hook") == 1 && telegram.count("/") == 1);
}

#[test]
fn the_client_that_carries_the_token_offers_no_cbc_cipher() {
    const CBC_SUITES: [[u8; 2]; 2] = [[0xc0, 0x13], [0xc0, 0x14]];
    let (space, site) = (Workspace::new(), decaying_site());
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let (webhook, mut telegram) = (receiver(|| Reply::status(200)), receiver(|| Reply::status(200)));
    telegram.origin = format!("https://{}", listener.local_addr().unwrap());
    watch(&space, &site, &webhook, &telegram, OPTIONS);
    space.move_clock(7 * 24 + 1);
    let _started = Server::start(&space, OPTIONS);
    listener.set_nonblocking(true).unwrap();
    let mut connection = None;
    wait_until(|| {
        connection = listener.accept().ok();
        connection.is_some()
    });
    let mut hello = rustls::server::Acceptor::default();
    hello.read_tls(&mut connection.unwrap().0).unwrap();
    let accepted = hello.accept().ok().flatten().unwrap();
    let offered: Vec<_> = accepted.client_hello().cipher_suites().iter().map(|suite| suite.to_array()).collect();
    assert!(offered.len() > 3 && !offered.iter().any(|suite| CBC_SUITES.contains(suite)), "{offered:x?}");
}

#[test]
fn an_expiring_certificate_is_told_and_no_user_or_receiver_chooses_the_address() {
    let (space, authority) = (Workspace::new(), Authority::new());
    let site = Witness::serve("one.test", authority.server("one.test", 2040), |visit| {
        (visit.path == "/").then(|| home_page(true))
    });
    let (webhook, telegram) =
        (receiver(|| Reply::status(307).with("Location", "/elsewhere")), receiver(|| Reply::status(403)));
    let options = format!("{OPTIONS} --ca-file ca.pem");
    space.write("ca.pem", authority.pem());
    space.set_clock("2039-12-18T00:00:00Z".parse().unwrap());
    let token = watch(&space, &site, &webhook, &telegram, &options);

    space.set_clock("2039-12-26T00:00:00Z".parse().unwrap());
    let (server, worker) = Server::start(&space, &options);
    wait_until(|| worker.as_ref().unwrap_or(&server.process).log().matches("is given up").count() == 2);
    assert_eq!(column(body(&webhook.visits()[0])["findings"].as_array().unwrap(), "id"), ["tls.expiring"]);
    assert_eq!((webhook.paths(), telegram.count("/")), (vec!["/hook".into()], 1));
    assert_eq!(server.call(&token, "PUT /api/account", json!({"telegram_chat": "1/../../other"})).status, 400);
}

#[test]
fn telegrams_answers_are_followed_and_a_refusal_shows_with_its_reason() {
    let (space, site, webhook) = (Workspace::new(), decaying_site(), receiver(|| Reply::status(200)));
    let requests = AtomicUsize::new(0);
    let telegram = Witness::new("127.0.0.1", move |_| {
        let (status, description, parameters) = match requests.fetch_add(1, Ordering::SeqCst) {
            0 => (400, "upgraded to a supergroup", json!({"migrate_to_chat_id": -10_042})),
            1 => (429, "Too Many Requests", json!({"retry_after": 6})),
            _ => (403, "Forbidden: bot was kicked", json!({})),
        };
        Some(Reply {
            status,
            ..Reply::json(json!({"ok": false, "description": description, "parameters": parameters}))
        })
    });
    let token = watch(&space, &site, &webhook, &telegram, OPTIONS);
    space.move_clock(7 * 24 + 1);
    let (server, _worker) = Server::start(&space, OPTIONS);
    let deliveries = || server.call(&token, "GET /api/alerts", "").json()[0]["deliveries"].clone();
    wait_until(|| deliveries()[0]["state"] == "failed");
    let visits = telegram.visits();
    assert_eq!(Vec::from_iter(visits.iter().map(|visit| body(visit)["chat_id"].clone())), [-42, -10_042, -10_042]);
    assert!(visits[2].start - visits[1].start >= Duration::from_secs(6));
    assert_eq!(
        (&deliveries()[0]["reason"], &deliveries()[1]["state"]),
        (&json!("Forbidden: bot was kicked"), &json!("sent"))
    );
    assert_eq!(server.call(&token, "GET /api/account", "").json()["telegram_chat"], -10_042);

    space.run("forget one.test");
    assert_eq!(
        Vec::from_iter(
            space.tables().into_iter().filter(|(_, rows)| rows.contains("one.test")).map(|(table, _)| table)
        ),
        ["sites"]
    );
}

#[test]
fn a_monthly_watch_meets_the_expiry_of_an_intermediate_and_goes_before_prospects() {
    let (space, root) = (Workspace::new(), Authority::new());
    let site = Witness::serve("one.test", root.server_under_intermediate("one.test", 2040), |visit| {
        (visit.path == "/").then(|| home_page(true))
    });
    space.write("ca.pem", root.pem());
    space.write("mehman.toml", "[serve]\norders_per_day = 1");
    let options = format!("{OPTIONS} --ca-file ca.pem");
    space.set_clock("2039-12-12T00:00:00Z".parse().unwrap());
    let (token, started) = (token(&space, "agency"), Server::start(&space, &options));
    started.0.result(&token, &started.0.order(&token, &site));
    started.0.upload(&token, (0..20).map(|number| format!("p{number}.test\n")).collect::<String>());
    let watched =
        started.0.call(&token, &format!("PATCH /api/sites/{}", name_of(&site)), json!({"watch": "monthly"})).json();
    assert_eq!(watched["next_check_at"], "2039-12-22T00:00:00Z");

    drop(started);
    space.set_clock("2039-12-22T01:00:00Z".parse().unwrap());
    let (server, _worker) = Server::start(&space, &options);
    let alerts = || server.call(&token, "GET /api/alerts", "").json();
    wait_until(|| alerts()[0]["findings"][0]["id"] == "tls.expiring");
    let first = &server.firms(&token, &[])[0];
    assert_eq!(
        json!([first["site"], first["is_broken"], first["next_check_at"]]),
        json!([name_of(&site), true, "2040-01-01T01:00:00Z"])
    );
}
