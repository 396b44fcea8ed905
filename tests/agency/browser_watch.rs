//! Alerts, links and printing in Chromium, at a phone's width.

use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::alerts::{decaying_site, receiver, watch};
use super::browser::{assert_fits, signed_in};
use super::browser_list::notice;
use super::{OPTIONS, name_of, one_page_site};
use crate::support::chromium::Chromium;
use crate::support::client::{Server, ask, token};
use crate::support::sites::firm;
use crate::support::{Reply, Witness, Workspace, wait_until};

fn text_of_pdf(space: &Workspace, pdf: &[u8]) -> String {
    space.write("printed.pdf", pdf);
    String::from_utf8(Command::new("pdftotext").arg(space.path("printed.pdf")).arg("-").output().unwrap().stdout)
        .unwrap()
}

/// Presses a Copy button, and gives what the clipboard then holds.
fn copied(browser: &mut Chromium, button: &str) -> String {
    browser.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
    browser.call("Browser.grantPermissions", json!({"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}));
    browser.eval(&format!("document.querySelector(`{button}`).click()"));
    browser.wait_for(&format!("document.querySelector(`{button}`).textContent === 'Copied'"));
    browser.eval("navigator.clipboard.readText()").as_str().unwrap().into()
}

#[test]
#[ignore = "needs Chromium and pdftotext"]
fn an_alert_is_listed_with_its_failed_delivery_and_stands_in_the_months_summary() {
    let (space, site, prospect) = (Workspace::new(), decaying_site(), one_page_site("two.test", true));
    let telegram = Witness::new("127.0.0.1", |_| {
        Some(Reply { status: 400, ..Reply::json(json!({"description": "chat not found"})) })
    });
    space.set_clock("2031-03-02T08:00:00Z".parse().unwrap());
    let webhook = receiver(|| Reply::status(200));
    let token = watch(&space, &site, &webhook, &telegram, OPTIONS);
    space.set_clock("2031-03-10T08:00:00Z".parse().unwrap());
    let (server, _worker) = Server::start(&space, OPTIONS);
    wait_until(|| server.call(&token, "GET /api/alerts", "").json()[0]["deliveries"][0]["state"] == "failed");
    server.result(&token, &server.order(&token, &prospect));

    let mut browser = signed_in(&server.origin, &token);
    assert_eq!(
        (browser.texts(".firms .name"), browser.texts("#unread")),
        (vec![name_of(&site).into(), name_of(&prospect).into()], vec!["1".into()])
    );
    assert_eq!(browser.eval("document.querySelector('header').offsetHeight < 60"), true);
    assert_fits(&mut browser);
    browser.follow(".bell");
    assert_eq!(
        browser.texts(".unread .delivery"),
        ["Telegram: not delivered. Reason: chat not found", "Webhook: sent."]
    );
    browser.follow("#mark-read");
    assert_eq!(
        (notice(&mut browser).as_str(), browser.texts(".unread, #unread").len()),
        ("All are marked as read.", 0)
    );

    browser.follow(".alerts .name");
    browser.follow(".summaries a");
    assert!(
        browser.texts("#summary-broke tr")[0].starts_with("2031-03-10")
            && browser.eval("document.querySelectorAll('circle').length") == 2
    );
    assert_fits(&mut browser);
    let pdf =
        server.call(&token, &format!("GET /api/sites/{}/summary.pdf?month=2031-03&lang=en", name_of(&site)), "").bytes;
    assert!(
        ["March 2031", "2031-03-10", "1/1"]
            .iter()
            .all(|part| text_of_pdf(&space, &pdf).replace(" / ", "/").contains(part))
    );
    assert_eq!(
        server.call(&token, &format!("GET /api/sites/{}/summary?month=2031-04", name_of(&site)), "").status,
        404
    );

    browser.open(&format!("{}/account", server.origin));
    browser.fill("#chat", "https://web.telegram.org/a/#-10077");
    browser.follow("#save");
    assert_eq!(notice(&mut browser), "Saved. The test message. Telegram: not delivered. Reason: chat not found");
    assert_eq!(browser.eval("chat.value"), "-10077");
}

#[test]
#[ignore = "needs Chromium"]
fn a_sent_link_keeps_its_note_and_can_be_withdrawn_after_a_new_check() {
    let (space, site) = (Workspace::new(), one_page_site("one.test", true));
    let (token, (server, _worker)) = (token(&space, "agency"), Server::start(&space, OPTIONS));
    let (order, firm) = (server.order(&token, &site), format!("/api/sites/{}", name_of(&site)));
    server.result(&token, &order);
    server.call(&token, &format!("PATCH {firm}"), json!({"note": "SENT-NOTE", "hidden": ["description.missing"]}));
    let mut browser = signed_in(&format!("{}/account", server.origin), &token);
    for (field, text) in [
        ("#contact", "8 727 250 00 01, WhatsApp +7 701 555 01 99, a@luch.test"),
        ("#call", "ANY-CALL"),
        ("#call_kk", "KK-CALL"),
    ] {
        browser.fill(field, text);
    }
    browser.follow("#save");
    browser.open(&format!("{}/audits{order}", server.origin));
    browser.follow("#share");
    assert_eq!(notice(&mut browser), "The link is ready.");
    let link = copied(&mut browser, ".link .copy");
    assert!(link.contains("/r/") && copied(&mut browser, "[data-copies=text]").contains(&link));

    server.call(&token, &format!("PATCH {firm}"), json!({"note": "LATER-NOTE", "hidden": []}));
    let page = ask(&link, &[], None).text;
    let shown = ["SENT-NOTE", "ANY-CALL", "\"tel:+77272500001", "\"https://wa.me/77015550199", "\"mailto:a@luch.test"];
    assert!(
        shown.iter().all(|part| page.contains(part))
            && !page.contains("LATER-NOTE")
            && !page.contains("No description"),
        "{page}"
    );
    assert!(ask(&link.replace("lang=en", "lang=kk"), &[], None).text.contains("KK-CALL"));

    browser.follow("#client");
    browser.follow("#again");
    browser.follow("#client");
    assert_eq!(browser.eval("document.querySelector('.link input[readonly]').value"), link);
    browser.eval("document.querySelector('.withdrawal summary').click()");
    browser.follow(".withdraw");
    assert_eq!((notice(&mut browser).as_str(), browser.texts(".link").len()), ("The link is withdrawn.", 0));
    let gone = ask(&link, &[], None);
    assert!(
        gone.status == 404 && gone.text.contains("no longer works") && !gone.text.contains("Mehman"),
        "{}",
        gone.text
    );
}

#[test]
#[ignore = "needs Chromium and pdftotext"]
fn the_reports_page_prints_the_whole_report_with_page_numbers() {
    let (space, site) = (Workspace::new(), firm(12, |_| None));
    let (token, (server, _worker)) =
        (token(&space, "agency"), Server::start(&space, &format!("--pause 0 {}", site.pin)));
    let order = server.order(&token, &site);
    server.result(&token, &order);
    let mut browser = signed_in(&format!("{}/audits{order}", server.origin), &token);
    browser.wait_for("window.paper && paper.offsetHeight === 0");
    let printed = browser.call("Page.printToPDF", json!({"preferCSSPageSize": true}));
    let downloaded = server.api(&token, &format!("{order}/report.pdf?lang=en"), None).bytes;
    for pdf in [BASE64_STANDARD.decode(printed["data"].as_str().unwrap()).unwrap(), downloaded] {
        let text = text_of_pdf(&space, &pdf).replace(" / ", "/");
        let pages = text.matches('\u{c}').count();
        let has_all = ["/service/11", "All checks", &format!("{pages}/{pages}")].iter().all(|part| text.contains(part));
        assert!(pages > 2 && has_all && !text.contains("Make a link"), "{text}");
    }
}
