use serde_json::json;

use crate::support::sites::{at, firm, from_then_on, once_at, shop};
use crate::support::{Reply, Witness, Workspace, findings, tally};

#[test]
fn an_overloaded_gateway_defers_the_shop_like_a_503() {
    std::thread::scope(|scope| {
        for status in [502, 504, 508, 520, 524] {
            scope.spawn(move || {
                let site = shop(60, from_then_on("/product/0", Reply::status(status)));
                assert_eq!((tally(&Workspace::new().catalog(&site)), site.count("/product/")), (("deferred", 0), 8));
            });
        }
    });
}

#[test]
fn one_bad_answer_changes_no_audit() {
    let undisturbed = findings(&Workspace::new().audit(&firm(2, |_| None)));
    for path in ["/robots.txt", "/", "/service/1"] {
        for reply in [Reply::status(502), Reply::status(500), Reply::silence()] {
            assert_eq!(findings(&Workspace::new().audit(&firm(2, once_at(path, reply)))), undisturbed, "{path}");
        }
    }
}

#[test]
fn pagespeed_is_asked_again_after_an_error() {
    let failed = std::sync::Once::new();
    let api = Witness::new("127.0.0.1", move |_| {
        let mut reply = Reply::json(json!({"lighthouseResult": {"categories": {"performance": {"score": 0.4}}}}));
        failed.call_once(|| reply = Reply::status(500));
        Some(reply)
    });
    let space = Workspace::new();
    space.write("mehman.toml", format!("[audit.pagespeed]\nendpoint = '{}/run'\nkey = 'k'", api.origin));
    assert_eq!((&space.audit(&firm(0, |_| None))["speed"]["score"], api.count("/run")), (&json!(40.0), 2));
}

#[test]
fn c14_retry_after_on_a_redirect_delays_that_redirect_alone() {
    for seconds in [0, 2] {
        let site = shop(4, at("/product/0", Reply::redirect("/product/new").with("Retry-After", seconds)));
        Workspace::new().catalog(&site);
        let redirect = site.paths().iter().position(|path| path == "/product/0").unwrap();
        let pauses = site.pauses();
        // A slow-down would hold each later request up for a second.
        assert!(
            pauses[redirect].as_secs() >= seconds && pauses[redirect + 1..].iter().any(|pause| pause.as_secs() < 1)
        );
    }
}
