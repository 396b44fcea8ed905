//! A watched site lives through a year of faults and mendings, drawn from a seed.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;

use super::alerts::{body, receiver};
use super::{NO_CONTACT, OPTIONS, home_page, name_of};
use crate::support::client::{Server, token};
use crate::support::sites::page;
use crate::support::{Reply, Visit, Witness, Workspace, wait_until};

const SEED: u64 = 31;
const SOUND: usize = 0;
/// The finding that names each state's fault. The first state has none.
const FAULTS: [&str; 9] = [
    "", "index.home-noindex", NO_CONTACT, "site.challenge", "site.moved", "site.home-error", "robots.blocks-yandex",
    "site.parked", "robots.unavailable",
];

fn answer(visit: &Visit, state: usize) -> Option<Reply> {
    match (FAULTS[state], visit.path.as_str()) {
        ("site.challenge", _) => Some(Reply::status(403)),
        ("robots.unavailable", _) => Some(Reply::silence()),
        ("robots.blocks-yandex", "/robots.txt") => Some(Reply::text("User-agent: *\nDisallow: /")),
        ("index.home-noindex", "/") => Some(home_page(true).with("X-Robots-Tag", "noindex")),
        ("site.moved", "/") => Some(Reply::redirect("http://hoster.test/suspended")),
        ("site.home-error", "/") => Some(Reply::status(500)),
        ("site.parked", "/") => Some(page("Account suspended", "")),
        (fault, "/") => Some(home_page(fault != NO_CONTACT)),
        _ => None,
    }
}

#[test]
fn each_fault_of_a_year_has_one_alert_and_each_mending_another() {
    let (space, state, webhook) =
        (Workspace::new(), Arc::new(AtomicUsize::new(SOUND)), receiver(|| Reply::status(200)));
    let site = Witness::new("one.test", {
        let state = state.clone();
        move |visit| answer(visit, state.load(Ordering::SeqCst))
    });
    space.write("mehman.toml", format!("[alerts]\nwebhook = '{}'", webhook.origin));
    let (token, path) = (token(&space, "agency"), format!("/api/sites/{}", name_of(&site)));
    let (server, worker) = Server::start(&space, OPTIONS);
    server.result(&token, &server.order(&token, &site));
    // A finding that is hidden before it ever comes must not silence its alert.
    server.call(&token, &format!("PATCH {path}"), json!({"watch": "weekly", "hidden": ["index.home-noindex"]}));
    drop((server, worker));

    let mut random = fastrand::Rng::with_seed(SEED);
    let mut faults: Vec<_> = (1..FAULTS.len()).collect();
    random.shuffle(&mut faults);
    faults.extend([1, random.usize(2..FAULTS.len())]);
    let states: Vec<_> = faults
        .iter()
        .flat_map(|&fault| [vec![fault; random.usize(1..=2)], vec![SOUND; random.usize(1..=2)]].concat())
        .collect();
    let (mut expected, mut last_state) = (Vec::new(), SOUND);
    for (step, &now) in (1..).zip(&states) {
        state.store(now, Ordering::SeqCst);
        space.move_clock(366 * 24 * step / states.len() as u32);
        let (server, _worker) = Server::start(&space, OPTIONS);
        let firm = || server.call(&token, &format!("GET {path}"), "").json();
        wait_until(|| firm()["history"].as_array().unwrap().len() > step as usize);
        if now != last_state {
            expected.push(if now == SOUND { "recovery" } else { FAULTS[now] });
        }
        let alerts = || server.call(&token, "GET /api/alerts", "").json();
        assert_eq!(
            (alerts().as_array().unwrap().len(), &firm()["is_broken"]),
            (expected.len(), &json!(now != SOUND)),
            "{expected:?}"
        );
        wait_until(|| alerts()[0]["deliveries"][0]["state"] == "sent");
        let order = format!("/{}", firm()["order"].as_str().unwrap());
        if FAULTS[now] == "index.home-noindex" {
            assert!(firm()["score"].as_u64() < Some(50) && firm()["hidden"] == json!([]));
        } else if now == SOUND && last_state != SOUND {
            let text = server.api(&token, &format!("{order}/report.txt?lang=en"), None).text;
            let (changes, history) = (server.result(&token, &order)["changes"].clone(), firm()["history"].clone());
            assert!(
                text.contains("Fixed:") && changes["since"] == history[1]["checked_at"],
                "{}: {text}",
                FAULTS[last_state]
            );
        }
        last_state = now;
    }
    let named = |visit: &Visit| body(visit)["findings"][0]["id"].as_str().unwrap_or("recovery").to_owned();
    assert_eq!(Vec::from_iter(webhook.visits().iter().map(named)), expected);
}
