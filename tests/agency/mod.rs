//! An agency's whole job: a list of prospects, reports to send, rivals, and clients who are watched.

mod alerts;
mod api;
mod browser;
mod browser_list;
mod browser_watch;
mod commands;
mod index;
mod lists;
mod mail;
mod printing;
mod workbooks;
mod year;

use serde_json::Value;

use crate::support::client::Server;
use crate::support::sites::page;
use crate::support::{Reply, Visit, Witness, wait_until};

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

/// A proxy that plays every site at port 80. A site with a port of its own has no `www` twin.
fn plain_http_proxy(answer: impl Fn(&Visit) -> Option<Reply> + Send + Sync + 'static) -> Witness {
    Witness::new("127.0.0.1", move |visit| match visit.path.as_str() {
        "127.0.0.1:80" => Some(Reply { raw_head: Some("HTTP/1.1 200 OK\r\n\r\n".into()), ..Reply::html("") }),
        "127.0.0.1:443" => Some(Reply::status(502)),
        _ => answer(visit),
    })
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
