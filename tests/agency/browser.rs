//! The web app in Chromium, at a phone's width.

use std::io::{Read, Write};

use serde_json::json;

use super::{NO_CONTACT, OPTIONS, name_of, one_page_site};
use crate::support::chromium::Chromium;
use crate::support::client::{Server, token};
use crate::support::sites::{at, firm};
use crate::support::{Authority, Postgres, Reply, Witness, Workspace};

pub const LOGO: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>"#;

/// Opens `url`, and signs in on the page that it gives.
pub fn signed_in(url: &str, token: &str) -> Chromium {
    let mut browser = Chromium::start();
    browser.call("Security.setIgnoreCertificateErrors", json!({"ignore": true}));
    let phone = json!({"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": false});
    browser.call("Emulation.setDeviceMetricsOverride", phone);
    browser.open(&format!("{url}?lang=en"));
    browser.fill("#token", token);
    browser.follow("main button");
    browser
}

#[track_caller]
pub fn assert_fits(browser: &mut Chromium) {
    assert_eq!(browser.eval("document.documentElement.scrollWidth <= innerWidth"), true);
}

/// Ends TLS and passes each request on, as nginx would.
fn tls_proxy(server: &Server) -> Witness {
    let address = server.origin.replace("http://", "");
    Witness::serve("127.0.0.1", Authority::new().server("127.0.0.1", 2090), move |visit| {
        let lines = visit.lines.iter().filter(|line| !line.starts_with("Connection:"));
        let head: String = lines.map(|line| format!("{line}\r\n")).collect();
        let (mut upstream, mut answer) = (std::net::TcpStream::connect(&address).ok()?, Vec::new());
        write!(upstream, "{head}X-Forwarded-Proto: https\r\nConnection: close\r\n\r\n").ok()?;
        upstream.write_all(&visit.body).and_then(|()| upstream.read_to_end(&mut answer)).ok()?;
        Some(Reply { body: answer, ..Reply::silence() })
    })
}

#[test]
#[ignore = "needs Chromium"]
fn a_user_signs_in_orders_a_check_and_reads_the_report_by_keyboard() {
    let (space, site) = (Workspace::new(), firm(8, at("/robots.txt", Reply::text("User-agent: Yandex\nDisallow: /"))));
    let (token, (server, _worker)) =
        (token(&space, "owner"), Server::start(&space, &format!("--pause 0.3 {}", site.pin)));
    let mut browser = Chromium::start();
    browser.open(&format!("{}/?lang=en", server.origin));
    browser.enter(&token);
    browser.wait_for("document.activeElement.id === 'site'");
    browser.enter(&format!("{}/prices", site.origin));
    browser.wait_for("document.querySelector('progress') && document.body.innerText.includes('rest of the address')");
    browser.wait_for("document.querySelector('iframe')");
    let report = browser.eval("document.querySelector('iframe').src");
    browser.open(report.as_str().unwrap());
    browser.wait_for("document.body.innerText.includes('Yandex') && origin === 'null'");
    for form_address in ["/sign-in", "/audits", "/sign-out"] {
        browser.open(&format!("{}{form_address}", server.origin));
        browser.wait_for("document.querySelector('.firms')?.innerText.includes('firm.test')");
    }
    browser.eval("site.focus()");
    browser.enter(&site.origin);
    browser.wait_for("document.body.innerText.includes('A new check is possible from')");
}

#[test]
#[ignore = "needs Chromium and PostgreSQL"]
fn a_client_is_tailored_compared_shared_and_watched_on_postgresql_behind_a_tls_proxy() {
    let (_postgres, space) = Postgres::start();
    let (client, rival) = (one_page_site("one.test", false), one_page_site("two.test", true));
    let (token, started) = (token(&space, "agency"), Server::start(&space, OPTIONS));
    let proxy = tls_proxy(&started.0);
    let mut browser = signed_in(&format!("{}/account", proxy.origin), &token);
    space.write("logo.svg", LOGO);
    browser.fill("#name", "Бюро");
    browser.fill("#contact", "+7 701 555 01 99");
    browser.choose_file("#file", &space.path("logo.svg"));
    browser.follow("#save");
    browser.wait_for("document.querySelector('.logo').naturalWidth === 8");
    assert_fits(&mut browser);

    browser.follow(".brand");
    browser.enter(&client.origin);
    browser.follow("#client");
    let before = browser.texts(".headline .score");
    browser.eval(&format!("document.querySelector('[name=hide][value=\"{NO_CONTACT}\"]').click()"));
    browser.fill("#note", "NOTE-MARK");
    browser.follow("#save-report");
    assert_ne!(browser.texts(".headline .score"), before);
    browser.fill("#watch", "weekly");
    browser.follow("#save-stage");
    browser.fill("#rivals", &rival.origin);
    browser.follow("#save-rivals");
    assert_fits(&mut browser);
    browser.follow("#comparison");
    browser.wait_for("['one.test', 'two.test', 'Бюро'].every((text) => document.body.innerText.includes(text))");

    browser.open(&format!("{}/sites/{}", proxy.origin, name_of(&client)));
    browser.follow("#report");
    let pdf_start = "fetch(location.pathname + '/owner.pdf').then((it) => it.text()).then((it) => it.slice(0, 4))";
    assert_eq!(browser.eval(pdf_start), "%PDF");
    browser.follow("#share");
    assert_fits(&mut browser);
    let link = browser.eval("document.querySelector('.link input[readonly]').value").as_str().unwrap().to_owned();
    assert!(link.starts_with(&proxy.origin));
    let mut reader = signed_in(&proxy.origin, "no token");
    reader.open(&link);
    reader.wait_for("['NOTE-MARK', '+7 701 555 01 99'].every((text) => document.body.innerText.includes(text))");
    assert_fits(&mut reader);
    browser.eval("document.querySelector('.withdrawal summary').click()");
    browser.follow(".withdraw");
    reader.open(&link);
    reader.wait_for("document.body.innerText.includes('no longer works')");

    drop(started);
    space.move_clock(7 * 24 + 1);
    let (server, _worker) = Server::start(&space, OPTIONS);
    crate::support::wait_until(|| client.count("/robots.txt") == 2);
    let mut browser = signed_in(&format!("{}/sites/{}", server.origin, name_of(&client)), &token);
    browser.wait_for("document.querySelectorAll('.chart circle').length === 2");
}

#[test]
#[ignore = "needs Chromium"]
fn another_accounts_browser_gets_nothing_from_any_page_or_form() {
    let (space, site) = (Workspace::new(), one_page_site("one.test", true));
    let ([owner, other], (server, _worker)) =
        (["owner", "other"].map(|name| token(&space, name)), Server::start(&space, OPTIONS));
    let order = server.order(&owner, &site);
    server.result(&owner, &order);
    let (order, client) = (format!("/audits{order}"), format!("/sites/{}", name_of(&site)));
    let pages = [order.clone(), format!("{order}/owner.html"), format!("{order}/report.pdf"), client.clone()];
    let forms = [format!("{order}/link"), client.clone(), format!("{client}/remove")];
    let statuses = |token: &str| {
        let mut browser = signed_in(&server.origin, token);
        let post = "{method: 'POST', body: new URLSearchParams({form: document.querySelector('[name=form]').value})}";
        let requests = pages.iter().map(|path| (path, "{}")).chain(forms.iter().map(|path| (path, post)));
        requests
            .map(|(path, options)| browser.eval(&format!("fetch('{path}', {options}).then((it) => it.status)")))
            .collect::<Vec<_>>()
    };
    assert_eq!(statuses(&other), [404; 7]);
    assert_eq!(statuses(&owner), [200; 7]);
}
