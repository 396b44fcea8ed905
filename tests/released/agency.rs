//! The clients, branding and read-only links in a frozen store.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::snapshot::{Snapshot, assert_holds};
use crate::support::client::{Server, ask};

const CLIENT: &str = "/api/sites/firm.test";
const NOTE: &str = "Позвонить в марте";

/// Gives what the API then answers, by route.
pub fn fill(server: &Server, token: &str, done_order: &str) -> BTreeMap<String, Value> {
    let client =
        json!({"watch": "monthly", "note": NOTE, "hidden": ["og.missing"], "rivals": ["http://leaky-firm.test"]});
    assert_eq!(server.call(token, &format!("PATCH {CLIENT}"), client).status, 200);
    server.result(token, &server.order_of(token, "http://leaky-firm.test"));
    assert_eq!(server.call(token, "PUT /api/account", json!({"language": "en", "telegram_chat": -42})).status, 200);
    let routes = [format!("PUT /api/audits{done_order}/link"), format!("GET {CLIENT}"), "GET /api/account".into()];
    routes.map(|route| (route.clone(), answer_of(server, token, &route))).into()
}

/// The server's port differs from run to run, so its origin is left out.
fn answer_of(server: &Server, token: &str, route: &str) -> Value {
    server.call(token, route, "").text.replace(&server.origin, "").parse().unwrap()
}

pub fn assert_clients_hold(server: &Server, snapshot: &Snapshot) {
    for (route, answer) in &snapshot.answered {
        assert_holds(&answer_of(server, &snapshot.token, route), answer, route);
        if route.ends_with("/link") {
            let page = ask(&format!("{}{}", server.origin, answer["link"].as_str().unwrap()), &[], None);
            assert!(page.status == 200 && page.text.contains(NOTE), "{}", page.text);
        }
    }
}
