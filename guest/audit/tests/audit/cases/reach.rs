//! Whether there is a site, its certificate, and the forms of its address.

use super::{Case, check};
use crate::record::{MADE_UP, PLAIN, TWIN, failure};
use crate::site::Site;

const APP: &str = "<title>Жайна</title><div id=root></div><script src=/app.js></script>";
const TO_HTTPS: &str = "<script>if (location.protocol != 'https:') location.replace('https://zhaina.example')</script>";

fn silent<'s>(site: &'s mut Site, outcome: &str, code: &str) -> &'s mut Site {
    site.stopped(outcome).with(|record| {
        let file = record.robots.as_mut().unwrap();
        (file.status, file.failure) = (None, failure(code));
    })
}

fn without_tls(site: &mut Site) -> &mut Site {
    site.with(|record| (record.certificate, record.tls_failure) = (None, failure("connect")))
}

fn outdated<'s>(site: &'s mut Site, fault: &str) -> &'s mut Site {
    site.with(|record| record.certificate.as_mut().unwrap().outdated = fault.parse().ok())
}

fn copy_of_home<'s>(site: &'s mut Site, role: &str, url: &str) -> &'s mut Site {
    site.probe(role, None, url, Ok(200)).serve(url, &crate::markup::page("/"))
}

pub fn cases() -> Vec<Case> {
    [site(), certificate(), host()].into_iter().flatten().collect()
}

fn site() -> Vec<Case> {
    vec![
        check("site.unreachable")
            .is("critical", |s| silent(s, "unreachable", "dns"))
            .is("pass", |s| silent(s, "robots-unavailable", "network")),
        check("site.home-error")
            .is("critical", |s| s.status("/", 500))
            .is("critical", |s| s.status("/", 503))
            .is("pass", |s| s.link_to("/sale", 500))
            .is("unknown", |s| s.status("/", 503).header("/", "retry-after", "600"))
            .is("unknown", |s| s.status("/", 403)),
        check("site.challenge")
            .is("info", |s| s.stopped("challenged"))
            .is("info", |s| s.status("/", 403))
            .is("pass", |s| s.body("/", "<div class=g-recaptcha></div>").link_to("/staff", 403)),
        check("site.parked")
            .is("critical", |s| s.serve("/", "<h1>Срок регистрации домена истёк</h1>"))
            .is("pass", |s| s.title("/", "Домен припаркован? Поможем").body("/", &"хостинг ".repeat(300))),
        check("site.blank")
            .is("critical", |s| s.serve("/", ""))
            .is("critical", |s| s.serve("/", "<!doctype html><body>\n</body>"))
            .is("pass", |s| s.serve("/", "<img src=/poster.jpg>"))
            .is("pass", |s| s.serve("/", APP)),
        check("site.js-shell")
            .is("high", |s| s.serve("/", APP))
            .is("pass", |s| s.serve("/", "<img src=/poster.jpg><script src=/a.js></script>"))
            .is("pass", |s| s.serve("/", "<a href=/ru>Рус</a><a href=/kk>Қаз</a><script src=/a.js></script>")),
        check("site.moved")
            .is("info", |s| s.via("/", &["/"]).fails("/", "other-site").lands("https://instagram.com/zhaina"))
            .is("info", |s| s.via("/", &["/"]).fails("/", "other-site").lands("https://other.example/"))
            .is("pass", |s| s.via("/", &[TWIN])),
        check("site.platform-domain")
            .is("medium", |s| s.move_to("https://zhaina.tilda.ws"))
            .is("pass", |s| s.move_to("https://matilda.ws")),
        check("site.soft-404")
            .is("medium", |s| s.probe("missing", None, MADE_UP, Ok(200)))
            .is("medium", |s| s.probe("missing", Some(302), "/", Err("repeat")))
            .is("low", |s| s.probe("missing", None, MADE_UP, Ok(200)).serve(MADE_UP, "<meta name=robots content=none>"))
            .is("pass", |s| s.probe("missing", Some(301), "/no-such-page/", Ok(404)))
            .is("unknown", |s| s.probe("missing", None, MADE_UP, Err("closed"))),
        check("speed.slow")
            .is("high", |s| s.with(|record| record.speed = vec![("score".into(), 49.0)]))
            .is("medium", |s| s.with(|record| record.speed = vec![("score".into(), 89.0)]))
            .is("pass", |s| s.with(|record| record.speed = vec![("score".into(), 90.0)]))
            .is("unknown", |s| s),
    ]
}

fn certificate() -> Vec<Case> {
    vec![
        check("tls.expired")
            .is("critical", |s| s.certificate("2025-12-01", "2026-03-01", Some("expired")).stopped("failed"))
            .is("pass", |s| s.certificate("2025-12-01", "2026-03-11", None)),
        check("tls.invalid")
            .is("critical", |s| s.certificate("2026-02-01", "2026-05-01", Some("wrong-name")).stopped("failed"))
            .is("high", |s| s.certificate("2026-02-01", "2026-05-01", Some("incomplete-chain")).stopped("failed"))
            .is("pass", |s| s.certificate("2025-12-01", "2026-03-01", Some("expired"))),
        check("tls.expiring")
            .is("high", |s| s.certificate("2025-12-17", "2026-03-17", None))
            .is("medium", |s| s.certificate("2025-12-24", "2026-03-24", None))
            .is("pass", |s| s.certificate("2025-12-25", "2026-03-25", None))
            .is("pass", |s| s.certificate("2026-03-07", "2026-03-13", None))
            .is("high", |s| {
                s.certificate("2026-03-07", "2026-03-13", None)
                    .with(|record| record.certificate.as_mut().unwrap().ends_with_issuer = true)
            })
            .is("not-applicable", |s| s.certificate("2025-12-01", "2026-03-01", Some("expired"))),
        check("tls.outdated")
            .is("high", |s| outdated(s, "retired-version").stopped("failed"))
            .is("high", |s| outdated(s, "retired-ciphers").stopped("failed"))
            .is("low", |s| outdated(s, "old-ciphers"))
            .is("pass", |s| s),
        check("tls.absent")
            .is("high", |s| without_tls(s.move_to("http://zhaina.example")))
            .is("pass", |s| s.move_to("http://zhaina.example"))
            .is("unknown", without_tls),
    ]
}

fn host() -> Vec<Case> {
    vec![
        check("host.http-no-redirect")
            .is("high", |s| copy_of_home(s, "http", PLAIN))
            .is("pass", |s| s.probe("http", Some(302), "/", Err("repeat")))
            .is("unknown", |s| copy_of_home(s, "http", PLAIN).head(PLAIN, TO_HTTPS))
            .is("not-applicable", |s| without_tls(s.move_to("http://zhaina.example"))),
        check("host.www-duplicate")
            .is("medium", |s| copy_of_home(s, "twin", TWIN).canonical(TWIN, TWIN))
            .is("low", |s| copy_of_home(s, "twin", TWIN))
            .is("pass", |s| copy_of_home(s, "twin", TWIN).title(TWIN, "Другой сайт")),
        check("host.www-broken")
            .is("medium", |s| s.probe("twin", None, TWIN, Err("tls")))
            .is("medium", |s| s.probe("twin", None, TWIN, Ok(404)))
            .is("low", |s| s.probe("twin", None, TWIN, Err("dns")))
            .is("pass", |s| s.probe("twin", Some(302), "/", Err("repeat")))
            .is("not-applicable", |s| s.move_to("https://shop.zhaina.example")),
        check("host.temp-redirect")
            .is("low", |s| s.probe("http", Some(302), "/", Err("repeat")))
            .is("pass", |s| s.probe("twin", Some(302), "/ru/", Err("repeat"))),
    ]
}
