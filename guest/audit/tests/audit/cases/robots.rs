//! What robots.txt, meta tags and headers tell search engines.

use super::{Case, check};
use crate::site::Site;

fn with_session_links<'s>(site: &'s mut Site, rules: &str) -> &'s mut Site {
    site.robots(200, rules).swap("/", "rel=canonical", "").body("/", "<a href=/services?sid=a1>Услуги</a>")
}

pub fn cases() -> Vec<Case> {
    [access(), file(), indexing()].into_iter().flatten().collect()
}

fn access() -> Vec<Case> {
    vec![
        check("robots.blocks-yandex")
            .is("critical", |s| s.close("yandex", "/"))
            .is("critical", |s| s.via("/", &["/"]).lands("/ru/").close("yandex", "/ru/"))
            .is("pass", |s| s.close("google", "/").close("yandex", "/services"))
            .is("unknown", |s| s.robots(500, "").stopped("robots-unavailable")),
        check("robots.blocks-google")
            .is("critical", |s| s.close("google", "/").close("self", "/").stopped("blocked-by-robots"))
            .is("pass", |s| s.close("yandex", "/")),
        check("robots.blocks-us")
            .is("info", |s| s.close("self", "/").stopped("blocked-by-robots"))
            .is("pass", |s| s.close("self", "/services"))
            .is("not-applicable", |s| s.close("yandex", "/").close("self", "/").stopped("blocked-by-robots")),
        check("site.down")
            .is("critical", |s| s.robots(502, "").stopped("robots-unavailable"))
            .is("pass", |s| s.robots(500, "").stopped("robots-unavailable")),
        check("robots.blocks-ai-search")
            .is("medium", |s| s.close("PerplexityBot", "/"))
            .is("pass", |s| s.robots(200, "User-agent: GPTBot\nDisallow: /"))
            .is("not-applicable", |s| s.close("PerplexityBot", "/").close("google", "/")),
        check("robots.unavailable")
            .is("not-applicable", |s| s.robots(502, "").stopped("robots-unavailable"))
            .is("critical", |s| s.robots(503, "").stopped("robots-unavailable"))
            .is("pass", |s| s.robots(403, ""))
            .is("unknown", |s| s.robots(429, "").stopped("robots-unavailable")),
        check("robots.blocks-key-page")
            .is("high", |s| s.close("yandex", "/services"))
            .is("pass", |s| s.body("/", "<a href=/cart>Корзина</a>").close("yandex", "/cart"))
            .is("pass", |s| s.body("/", "<a href=/news/index.php>Новости</a>").close("yandex", "/news/index.php"))
            .is("pass", |s| s.close("yandex", "/").close("yandex", "/services")),
        check("robots.blocks-scripts")
            .is("pass", |s| {
                s.head("/", "<script src=/bitrix/js/core.js></script>").close("google", "/bitrix/js/core.js")
            })
            .is("medium", |s| s.head("/", "<script src=/js/a.js></script>").close("google", "/js/a.js"))
            .is("pass", |s| s.head("/", "<script src=/js/a.js></script>").close("yandex", "/js/a.js")),
    ]
}

fn file() -> Vec<Case> {
    vec![
        check("robots.is-html")
            .is("medium", |s| s.robots(200, "<!doctype html><title>Жайна</title>"))
            .is("pass", |s| s.robots(200, "<pre>\nUser-agent: *\nDisallow: /cart")),
        check("robots.missing").is("info", |s| s.robots(404, "")).is("pass", |s| s.robots(200, "")),
        check("robots.syntax")
            .is("low", |s| s.robots(200, "Disallow: /a\nUser-agent: *\nDissalow: /b"))
            .is("low", |s| s.robots(200, &format!("User-agent: *\n{}", "Disallow: /a\n".repeat(41_000))))
            .is("pass", |s| s.robots(200, "\u{feff}User-agent: *\r\nHost: a\r\nClean-param: b\rCrawl-delay: 1 # c")),
        check("robots.raw-cyrillic")
            .is("low", |s| s.robots(200, "User-agent: *\nDisallow: /корзина"))
            .is("pass", |s| s.robots(200, "User-agent: *\nDisallow: /cart # корзина")),
        check("robots.obsolete")
            .is("info", |s| s.robots(200, "User-agent: *\nHost: zhaina.example"))
            .is("pass", |s| s.robots(200, "User-agent: *\n# Host: zhaina.example")),
        check("robots.no-clean-param")
            .is("low", |s| with_session_links(s, "User-agent: *"))
            .is("low", |s| with_session_links(s, "User-agent: *\nClean-param: ref /sid"))
            .is("pass", |s| with_session_links(s, "User-agent: *\nClean-param: ref&sid /services"))
            .is("pass", |s| s.body("/", "<a href=/services?sid=a1>Услуги</a>"))
            .is("pass", |s| s.swap("/", "rel=canonical", "").body("/", "<a href=/?utm_source=a>Главная</a>")),
    ]
}

fn indexing() -> Vec<Case> {
    vec![
        check("index.home-noindex")
            .is("critical", |s| s.head("/", "<meta name=Yandex content='NOINDEX, follow'>"))
            .is("critical", |s| s.header("/", "x-robots-tag", "googlebot: none"))
            .is("pass", |s| s.header("/", "x-robots-tag", "otherbot: nofollow, noindex"))
            .is("pass", |s| s.meta_robots("/", "max-image-preview:none").body("/", "<noindex>Реклама</noindex>"))
            .is("pass", |s| s.meta_robots("/", "max-snippet: -1 max-image-preview: none")),
        check("index.page-noindex")
            .is("critical", |s| {
                ["/a", "/b", "/c", "/d"].iter().fold(s, |s, path| s.add(path).meta_robots(path, "noindex"))
            })
            .is("pass", |s| {
                s.add("/?page_id=7").title("/?page_id=7", "Корзина – Жайна").meta_robots("/?page_id=7", "noindex")
            })
            .is("high", |s| s.meta_robots("/services", "noindex"))
            .is("pass", |s| s.add("/privacy").meta_robots("/privacy", "noindex"))
            .is("not-applicable", |s| s.edit_all("</head>", "<meta name=robots content=noindex>")),
        check("index.page-nofollow")
            .is("medium", |s| s.meta_robots("/services", "index, nofollow"))
            .is("pass", |s| s.add("/search").meta_robots("/search", "nofollow")),
        check("index.nosnippet")
            .is("low", |s| s.meta_robots("/", "max-snippet: 0"))
            .is("pass", |s| s.meta_robots("/", "max-snippet:-1")),
    ]
}
