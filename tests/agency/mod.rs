//! An agency's whole job: a list of prospects, reports to send, rivals, and clients who are watched.

mod alerts;
mod api;
mod browser;
mod commands;
mod printing;

use serde_json::Value;

use crate::support::client::Server;
use crate::support::sites::page;
use crate::support::{Reply, Witness, wait_until};

const OPTIONS: &str =
    "--pause 0 --resolve one.test=127.0.0.1 --resolve two.test=127.0.0.1 --resolve www.one.test=127.0.0.1";
const TEXT: &str = "<p>Мы чиним стиральные машины на дому, приезжаем в день заказа и даём гарантию на год.</p>";
const PHONE: &str = r#"<a href="tel:+77015550142">Позвонить</a>"#;
/// Its absence is a critical finding.
const NO_CONTACT: &str = "lead.no-contact";

fn home_page(has_phone: bool) -> Reply {
    page("Ремонт техники", &(TEXT.repeat(8) + if has_phone { PHONE } else { "" }))
}

fn one_page_site(host: &str, has_phone: bool) -> Witness {
    Witness::new(host, move |visit| (visit.path == "/").then(|| home_page(has_phone)))
}

/// As the account's list names it.
fn name_of(site: &Witness) -> &str {
    site.origin.split_once("://").unwrap().1
}

/// The account's list, once none of its sites waits for a check.
fn settled_rows(server: &Server, token: &str, query: &str) -> Vec<Value> {
    let rows =
        |query: &str| server.call(token, &format!("GET /api/sites{query}"), "").json().as_array().unwrap().clone();
    wait_until(|| rows("").iter().all(|row| row["status"] == "done"));
    rows(query)
}
