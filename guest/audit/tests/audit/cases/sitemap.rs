//! The sitemap.

use mehman_audit::wit::audit_types::FoundBy;

use super::{Case, check};
use crate::record::failure;
use crate::site::Site;

/// robots.txt names no sitemap, and the usual path gives this answer.
fn at_usual_path(site: &mut Site, status: u16) -> &mut Site {
    site.sitemap(|file| (file.found_by, file.status) = (FoundBy::Default, Some(status)))
}

fn large(site: &mut Site) -> &mut Site {
    (0..10).fold(site, |site, number| site.body("/", &format!("<a href=/work-{number}></a>")))
}

fn dated<'s>(site: &'s mut Site, date: &str) -> &'s mut Site {
    site.sitemap(|file| file.newest = Some(date.into()))
}

fn read_in_part(site: &mut Site) -> &mut Site {
    site.with(|record| record.sitemaps[0].count = 5000)
}

pub fn cases() -> Vec<Case> {
    vec![
        check("sitemap.missing")
            .is("info", |s| {
                (0..20).fold(at_usual_path(s, 404), |s, n| s.body("/", &format!("<a href=/photo-{n}.jpg></a>")))
            })
            .is("info", |s| at_usual_path(s, 404))
            .is("medium", |s| large(at_usual_path(s, 404)))
            .is("pass", |s| at_usual_path(s, 200))
            .is("unknown", |s| at_usual_path(s, 403)),
        check("sitemap.broken")
            .is("high", |s| s.sitemap(|file| file.status = Some(404)))
            .is("high", |s| s.sitemap(|file| file.failure = failure("unreadable")))
            .is("pass", |s| s.sitemap(|file| file.flaw = Some("it is cut short".into())))
            .is("unknown", |s| s.sitemap(|file| (file.status, file.failure) = (None, failure("other-site"))))
            .is("not-applicable", |s| at_usual_path(s, 404)),
        check("sitemap.empty")
            .is("medium", |s| s.sitemap(|file| file.urls.clear()))
            .is("pass", |s| s.sitemap(|file| file.urls.truncate(1)))
            .is("unknown", |s| s.sitemap(|file| file.is_index = true)),
        check("sitemap.wrong-origin")
            .is("medium", |s| s.list("http://zhaina.example/prices"))
            .is("pass", |s| s.list("https://пример.test/prices").move_to("https://xn--e1afmkfd.test")),
        check("sitemap.bad-urls")
            .is("medium", |s| s.add("/old").status("/old", 404))
            .is("medium", |s| s.list("/old").via("/services", &["/old"]))
            .is("medium", |s| s.add("/privacy").meta_robots("/privacy", "noindex"))
            .is("pass", |s| s.add("/cart").meta_robots("/cart", "noindex"))
            .is("medium", |s| s.canonical("/services", "/contacts"))
            .is("pass", |s| s.add("/busy").status("/busy", 429)),
        check("sitemap.blocked-urls")
            .is("pass", |s| s.list("/my-account/").close("google", "/my-account/"))
            .is("medium", |s| s.list("/prices").close("yandex", "/prices").close("google", "/prices"))
            .is("pass", |s| s.list("/prices").close("self", "/prices")),
        check("sitemap.omits-pages")
            .is("low", |s| large(s).sitemap(|file| file.urls.truncate(2)))
            .is("info", |s| s.sitemap(|file| file.urls.truncate(2)))
            .is("pass", |s| s.sitemap(|file| file.urls[0].push_str("index.html")))
            .is("pass", |s| s.sitemap(|file| file.urls[2].push('/')))
            .is("unknown", |s| read_in_part(s.sitemap(|file| file.urls.truncate(2)))),
        check("sitemap.not-in-robots")
            .is("low", |s| large(at_usual_path(s, 200)))
            .is("info", |s| at_usual_path(s, 200))
            .is("pass", |s| s.sitemap(|file| file.url = file.url.replace("sitemap.xml", "pages.xml")))
            .is("not-applicable", |s| at_usual_path(s, 200).robots(404, "")),
        check("sitemap.stale")
            .is("low", |s| dated(s, "2024-03-09"))
            .is("low", |s| dated(s, "2026-03-12"))
            .is("pass", |s| dated(s, "2024-03-10"))
            .is("pass", |s| dated(s, "2026-03-11"))
            .is("unknown", |s| read_in_part(dated(s, "2020-01-01")))
            .is("not-applicable", |s| s.sitemap(|file| file.newest = None)),
    ]
}
