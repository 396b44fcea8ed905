use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;

use super::{NO_CONTACT, OPTIONS, home_page, name_of, one_page_site, settled_rows};
use crate::support::client::{Server, ask, token};
use crate::support::{Reply, Witness, Workspace, column, findings, wait_until};

#[test]
fn a_list_past_the_days_limit_waits_its_turn_and_a_reused_result_costs_nothing() {
    let (space, good, bad) = (Workspace::new(), one_page_site("one.test", true), one_page_site("two.test", false));
    space.write("mehman.toml", "[serve]\norders_per_day = 1");
    let (token, started) = (token(&space, "agency"), Server::start(&space, OPTIONS));
    let list = format!("Фирма;Сайт\n=Альфа;{}/page\nБета;{}\nГамма;gamma kz\n", good.origin, bad.origin);
    let placed = started.0.call(&token, "POST /api/sites", list).json();
    assert_eq!((placed["faults"].as_array().unwrap().len(), &placed["has_paths"]), (1, &json!(true)));
    let order = |index: usize| format!("/{}", placed["orders"][index].as_str().unwrap());
    started.0.result(&token, &order(0));
    assert_eq!(
        (&started.0.api(&token, &order(1), None).json()["waits_its_turn"], bad.connections()),
        (&json!(true), 0)
    );

    let (again, requests) = (started.0.order(&token, &good), good.count("/"));
    let reused = started.0.result(&token, &again);
    assert!(reused["cached"] == true && reused["reusable_until"].is_string() && good.count("/") == requests);
    assert_eq!(started.0.order(&token, &good), again);
    let refusal = started.0.api(&token, "", Some(r#"{"site": "three.test"}"#));
    assert!(refusal.status == 429 && refusal.text.contains("1 new check"), "{}", refusal.text);

    drop(started);
    space.move_clock(25);
    let (server, _worker) = Server::start(&space, OPTIONS);
    let sites = |query| settled_rows(&server, &token, query).iter().map(|row| row["site"].clone()).collect::<Vec<_>>();
    assert_eq!(sites("?sort=worst"), [json!(name_of(&bad)), json!(name_of(&good)), json!(null)]);
    assert_eq!([sites("?show=critical"), sites("?q=%D0%B1%D0%B5%D1%82")], [[name_of(&bad)]; 2]);
    assert!(server.call(&token, "GET /api/sites.csv", "").text.contains("'=Альфа"));
    assert_eq!(server.call(&token, &format!("DELETE /api/sites/{}", name_of(&bad)), "").status, 204);
    assert_eq!(sites(""), [json!(name_of(&good)), json!(null)]);
}

#[test]
fn a_shared_report_has_the_accounts_brand_note_and_score_until_it_is_withdrawn() {
    let (space, site) = (Workspace::new(), one_page_site("one.test", false));
    let (token, (server, _worker)) = (token(&space, "agency"), Server::start(&space, OPTIONS));
    let order = server.order(&token, &site);
    let before = server.result(&token, &order);
    let brand = json!({"name": "<b>Бюро", "contact": "+7 701 555 01 99", "call_to_action": "Пишите нам"});
    assert_eq!(server.call(&token, "PUT /api/account", brand).status, 200);
    let false_logo = json!({"logo": "https://other.test/logo.png"});
    assert_eq!(server.call(&token, "PUT /api/account", false_logo).json()["error"], "bad-logo");
    let change = json!({"hidden": [NO_CONTACT], "note": "<i>NOTE-MARK"});
    server.call(&token, &format!("PATCH /api/sites/{}", name_of(&site)), change);
    let after = server.result(&token, &order);
    assert!(after["score"].as_u64() > before["score"].as_u64() && !findings(&after).contains(&NO_CONTACT.into()));
    assert_eq!(settled_rows(&server, &token, "")[0]["score"], after["score"]);

    let link = server.call(&token, &format!("PUT /api/audits{order}/link"), "").json()["link"].clone();
    let open = || ask(&format!("{}{}", server.origin, link.as_str().unwrap()), &[], None);
    let page = open().text;
    assert!(["Бюро", "+7 701 555 01 99", "Пишите нам", "NOTE-MARK"].iter().all(|text| page.contains(text)), "{page}");
    assert!(!page.contains("<b>Бюро") && !page.contains("<i>NOTE"));
    server.call(&token, &format!("DELETE /api/audits{order}/link"), "");
    assert_eq!(open().status, 404);
}

#[test]
fn another_account_gets_nothing_from_any_route_and_a_forgotten_site_leaves_every_table() {
    let (space, client, rival) = (Workspace::new(), one_page_site("one.test", false), one_page_site("two.test", true));
    let ([owner, other], (server, _worker)) =
        (["owner", "other"].map(|name| token(&space, name)), Server::start(&space, OPTIONS));
    let (order, site) = (server.order(&owner, &client), format!("/api/sites/{}", name_of(&client)));
    server.result(&owner, &order);
    server.call(&owner, "PUT /api/account", json!({"name": "OWN-MARK"}));
    let too_many = json!({"rivals": ["a.test", "b.test", "c.test", "d.test", "e.test", "f.test"]});
    assert_eq!(server.call(&owner, &format!("PATCH {site}"), too_many).json()["error"], "too-many-rivals");
    server.call(&owner, &format!("PATCH {site}"), json!({"rivals": [rival.origin]}));
    wait_until(|| server.call(&owner, &format!("GET {site}/comparison"), "").text.contains("two.test"));

    let files = ["report", "report.html", "report.pdf", "owner.html", "owner.pdf", "report.txt", "record.json"];
    let mut routes = Vec::from(files.map(|file| format!("GET /api/audits{order}/{file}")));
    routes.extend(["PUT", "DELETE"].map(|method| format!("{method} /api/audits{order}/link")));
    routes.extend(["GET", "PATCH", "DELETE"].map(|method| format!("{method} {site}")));
    let id = &server.firms(&owner, &[])[0]["id"];
    routes.extend(["GET", "PATCH", "DELETE"].map(|method| format!("{method} /api/sites/{id}")));
    routes.extend(["comparison", "comparison.pdf"].map(|file| format!("GET {site}/{file}")));
    for route in &routes {
        assert_eq!([&other, "wrong"].map(|token| server.call(token, route, "{}").status), [404, 401], "{route}");
    }
    for route in ["GET /api/sites", "GET /api/sites.csv", "GET /api/sites?q=one", "GET /api/account"] {
        let text = server.call(&other, route, "").text;
        assert!(
            !text.contains("one.test") && !text.contains("OWN-MARK") && server.call("", route, "").status == 401,
            "{route}"
        );
    }

    let naming = |host: &str| {
        space.tables().into_iter().filter(|(_, rows)| rows.contains(host)).map(|(table, _)| table).collect::<Vec<_>>()
    };
    assert!(naming("two.test").contains(&"rivals".into()) && naming("one.test").contains(&"clients".into()));
    for host in ["two.test", "one.test"] {
        space.run(&format!("forget {host}"));
        assert_eq!(naming(host), ["sites"]);
    }
}

#[test]
fn a_site_that_asked_us_to_wait_is_tried_again_the_next_day() {
    let (space, has_refused) = (Workspace::new(), AtomicBool::new(false));
    let site = Witness::new("one.test", move |visit| match visit.path.as_str() {
        "/" if !has_refused.swap(true, Ordering::SeqCst) => Some(Reply::status(429).with("Retry-After", 3600)),
        "/" => Some(home_page(true)),
        _ => None,
    });
    let (token, started) = (token(&space, "agency"), Server::start(&space, OPTIONS));
    assert_eq!(started.0.result(&token, &started.0.order(&token, &site))["outcome"], "deferred");
    wait_until(|| started.0.api(&token, "", None).json()[0]["not_before"].is_string());
    drop(started);
    space.move_clock(25);
    let (server, _worker) = Server::start(&space, OPTIONS);
    assert_eq!(column(&settled_rows(&server, &token, ""), "outcome"), ["complete"]);
}
