use std::process::Command;

use super::{NO_CONTACT, OPTIONS, home_page, one_page_site, plain_http_proxy};
use crate::support::{Reply, Workspace, column, findings};

#[test]
fn a_comparison_shows_what_the_client_lacks_and_reuses_the_days_results() {
    let (space, client, rival) = (Workspace::new(), one_page_site("one.test", false), one_page_site("two.test", true));
    let compare = format!("compare {} {} --lang en --out both.html {OPTIONS}", client.origin, rival.origin);
    assert_eq!(column(&space.json(&compare), "cached"), ["false"; 2]);
    let requests = client.count("/") + rival.count("/");
    assert_eq!(column(&space.json(&compare), "cached"), ["true"; 2]);
    assert_eq!(client.count("/") + rival.count("/"), requests);
    let page = space.read("both.html");
    assert!(page.find("one.test") < page.find("two.test") && page.contains("one.test"), "{page}");
    assert_eq!(space.run(&format!("compare {0} {0} {OPTIONS}", client.origin)).code, 2);
}

#[test]
fn an_ignored_check_leaves_the_findings_and_the_score_and_a_repeat_says_so() {
    let (space, site) = (Workspace::new(), one_page_site("one.test", false));
    let before = space.audit(&site);
    space.write(
        "mehman.toml",
        format!("[audit]\nignore = ['{NO_CONTACT}']\nagency = {{ contact = '+7 701 555 01 99' }}"),
    );
    let after = space.audit(&site);
    assert!(findings(&before).contains(&NO_CONTACT.into()) && !findings(&after).contains(&NO_CONTACT.into()));
    assert!(after["score"].as_u64() > before["score"].as_u64());
    assert!(space.run(&format!("report {} --format html", site.origin)).out.contains("+7 701 555 01 99"));
    space.write("mehman.toml", "audit.ignore = ['lead.mistyped']");
    let repeat = space.run(&format!("audit {}", site.target()));
    assert!(repeat.out.contains("A new check is possible from") && repeat.err.contains("lead.mistyped"));
}

#[test]
fn the_www_name_is_compared_with_the_bare_name_that_redirects_to_it() {
    let (space, checks) = (Workspace::new(), std::sync::atomic::AtomicUsize::new(0));
    let proxy = plain_http_proxy(move |visit| match (visit.origin.as_str(), visit.path.as_str()) {
        ("http://one.test", path) => Some(Reply::redirect(&format!("http://www.one.test{path}"))),
        ("http://www.one.test", "/") => Some(home_page(checks.fetch_add(1, std::sync::atomic::Ordering::SeqCst) > 0)),
        _ => None,
    });
    let options = format!("--proxy {} --lang en --format text {OPTIONS}", proxy.origin);
    space.run(&format!("audit http://one.test {options}"));
    space.move_clock(25);
    let second = space.run(&format!("audit http://www.one.test {options}"));
    assert!(second.out.contains("Fixed:"), "{}", second.out);
}

#[test]
fn a_pdf_without_chromium_is_refused_before_any_request() {
    let (space, site) = (Workspace::new(), one_page_site("one.test", true));
    space.write("mehman.toml", "[audit]\nchromium = 'no-such-browser'");
    let refused = space.run(&format!("audit {} --pdf", site.target()));
    assert_eq!((refused.code, refused.err.contains("needs Chromium"), site.connections()), (2, true, 0));
}

#[test]
#[ignore = "needs Chromium and pdftotext"]
fn a_pdf_has_the_whole_report_or_the_owners_page() {
    let (space, site) = (Workspace::new(), one_page_site("one.test", false));
    let text = |options: &str| {
        let result = space.json(&format!("audit {} --pdf --lang kk {options} {OPTIONS}", site.origin)).remove(0);
        let printed = Command::new("pdftotext").arg(space.path(result["pdf"].as_str().unwrap())).arg("-").output();
        String::from_utf8(printed.unwrap().stdout).unwrap()
    };
    let (whole, owners_page) = (text(""), text("--owner-page"));
    assert!(owners_page.contains("one.test") && owners_page.contains('қ') && whole.len() > owners_page.len() + 500);
    assert!(space.run(&format!("report {} --format pdf", site.origin)).out.starts_with("%PDF"));
    let rival = one_page_site("two.test", true);
    space.run(&format!("compare {} {} --out both.PDF {OPTIONS}", site.origin, rival.origin));
    assert!(std::fs::read(space.path("both.PDF")).unwrap().starts_with(b"%PDF"));
}
