//! Canonical addresses, links and redirects.

use super::{Case, check};
use crate::markup::{KAZAKH, RUSSIAN};
use crate::record::TWIN;
use crate::site::Site;

fn pointing_home<'s>(site: &'s mut Site, third: &str) -> &'s mut Site {
    ["/services", "/contacts", third].iter().fold(site.add(third), |site, path| site.canonical(path, "/"))
}

pub fn cases() -> Vec<Case> {
    [canonical(), links()].into_iter().flatten().collect()
}

fn canonical() -> Vec<Case> {
    vec![
        check("canonical.foreign")
            .is("high", |s| s.canonical("/services", "https://other.example/services"))
            .is("critical", |s| s.canonical("/", "https://other.example/"))
            .is("pass", |s| s.canonical("/", "https://пример.test/").move_to("https://xn--e1afmkfd.test")),
        check("canonical.all-home")
            .is("high", |s| pointing_home(s, "/prices"))
            .is("pass", |s| pointing_home(s, "/index.php")),
        check("canonical.shared")
            .is("high", |s| {
                ["/a", "/b", "/c", "/d"].iter().fold(s, |s, path| {
                    s.add(path).title(path, &format!("Как чистить ткань {path}")).canonical(path, "/services")
                })
            })
            .is("pass", |s| ["/a", "/b", "/c", "/d"].iter().fold(s, |s, path| s.add(path).canonical(path, "/services")))
            .is("pass", |s| s.add("/a").title("/a", "Как чистить ткань").canonical("/a", "/services")),
        check("canonical.other-language")
            .is("high", |s| s.add("/kk").edit("/kk", RUSSIAN, KAZAKH).canonical("/kk", "/"))
            .is("pass", |s| s.add("/kk").edit("/kk", RUSSIAN, KAZAKH).add("/ru").canonical("/ru", "/")),
        check("canonical.bad-target")
            .is("high", |s| s.link_to("/old", 404).canonical("/services", "/old"))
            .is("high", |s| s.canonical("/services", "/old").via("/contacts", &["/old"]))
            .is("high", |s| s.canonical("/services", "/contacts").meta_robots("/contacts", "noindex"))
            .is("high", |s| s.canonical("/services", "/old").close("google", "/old"))
            .is("pass", |s| s.canonical("/services", "/contacts"))
            .is("unknown", |s| s.canonical("/services", "/old")),
        check("canonical.wrong-origin")
            .is("medium", |s| s.canonical("/", "http://zhaina.example/"))
            .is("medium", |s| s.canonical("/", TWIN))
            .is("medium", |s| s.canonical("/", TWIN).probe("twin", Some(301), "/", Ok(200)))
            .is("medium", |s| s.canonical("/", TWIN).probe("twin", None, TWIN, Err("dns")))
            .is("pass", |s| s.canonical("/", TWIN).probe("twin", None, TWIN, Ok(200)))
            .is("unknown", |s| s.canonical("/", TWIN).probe("twin", None, TWIN, Err("timeout"))),
        check("canonical.conflict")
            .is("medium", |s| s.head("/services", "<link rel=canonical href=/contacts>"))
            .is("pass", |s| s.head("/services", "<link rel=canonical href=/services>")),
        check("canonical.missing")
            .is("low", |s| s.swap_all("rel=canonical", "").body("/", "<a href=/services?from=menu></a>"))
            .is("info", |s| s.swap_all("rel=canonical", "").add("/index.php"))
            .is("pass", |s| s.add("/cart").swap("/cart", "rel=canonical", ""))
            .is("not-applicable", |s| s.swap_all("rel=canonical", "").with(|record| record.pages.truncate(1))),
    ]
}

fn links() -> Vec<Case> {
    vec![
        check("link.broken")
            .is("critical", |s| ["/a", "/b", "/c", "/d"].iter().fold(s, |s, path| s.link_to(path, 404)))
            .is("high", |s| s.link_to("/sale", 404))
            .is("high", |s| s.link_to("/sale", 410).edit("/", "Акции", "").body("/services", "<a href=/sale></a>"))
            .is("pass", |s| s.link_to("/sale", 429))
            .is("pass", |s| s.add("/unlinked").status("/unlinked", 404)),
        check("page.server-error")
            .is("critical", |s| ["/a", "/b", "/c", "/d"].iter().fold(s, |s, path| s.link_to(path, 500)))
            .is("high", |s| s.link_to("/sale", 500))
            .is("pass", |s| s.link_to("/sale", 429))
            .is("unknown", |s| s.link_to("/sale", 503)),
        check("redirect.loop")
            .is("high", |s| s.via("/services", &["/services", "/a"]).fails("/services", "redirect-loop"))
            .is("pass", |s| s.via("/services", &["/a", "/b"])),
        check("redirect.meta-refresh")
            .is("medium", |s| s.via("/", &["/index.html"]).with(|record| record.pages[0].redirects[0].status = 200))
            .is("pass", |s| s.via("/", &["/index.html"]))
            .is("medium", |s| s.serve("/", "<meta http-equiv=refresh content='0; url=/services'>"))
            .is("pass", |s| s.head("/", "<meta http-equiv=refresh content='600; url=/'>")),
        check("redirect.chain")
            .is("low", |s| s.via("/services", &["/a", "/b", "/c"]))
            .is("pass", |s| s.via("/", &["http://www.zhaina.example/", TWIN, "/ru"])),
        check("link.dev-host")
            .is("high", |s| s.body("/", "<a href=http://localhost:8080/sale>Акции</a>"))
            .is("high", |s| s.canonical("/", "https://dev.zhaina.example/"))
            .is("pass", |s| s.body("/", "<a href=http://192.168.1.1>http://192.168.1.1</a>"))
            .is("pass", |s| s.body("/", "<a href=https://dev.other.example>Разработчик</a>")),
        check("link.insecure-internal")
            .is("info", |s| s.body("/", "<a href=http://zhaina.example/services>Услуги</a>"))
            .is("low", |s| {
                s.body("/", "<a href=http://zhaina.example/>Главная</a>").probe(
                    "http",
                    None,
                    "http://zhaina.example/",
                    Ok(200),
                )
            })
            .is("pass", |s| s.body("/", "<a href=http://other.example/>Партнёр</a>")),
        check("link.internal-nofollow")
            .is("low", |s| s.edit_all("<a href=/services>", "<a href=/services rel=nofollow>"))
            .is("pass", |s| s.add("/login").body("/", "<a href=/login rel=nofollow>Войти</a>")),
    ]
}
