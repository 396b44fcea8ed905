//! What helps a developer: the very link or form, and code to paste.

use crate::markup::{KAZAKH, RUSSIAN};
use crate::rendering::{LANGUAGES, assert_has, between, render, report};
use crate::site::Site;

fn framed<'s>(site: &'s mut Site, header: &str, body: &str, footer: &str) -> &'s mut Site {
    site.body("/", &format!("<div class='wide header'><a href=/>Жайна</a>{header}</div>{body}")).edit(
        "/",
        "</body>",
        &format!("<footer><a href=/>Жайна</a>{footer}</footer></body>"),
    )
}

/// The code on the developer's page, as a reader copies it.
fn codes(html: &str) -> Vec<String> {
    between(html, "<pre><code>", "</code>").into_iter().map(|code| htmlize::unescape(code).into()).collect()
}

#[test]
fn evidence_names_the_link_and_where_it_stands() {
    let html = render(
        &report(|s| {
            let icons = "<a href=#><i class=fa-whatsapp></i></a><a href=#><i class=fa-instagram></i></a>";
            framed(s, "<a href=tel:+7701000112><i></i></a>", "<a href=https://https://a.example>Отзывы</a>", icons)
        }),
        "html",
        "en",
    );
    assert_has(
        &html,
        &[
            "digits missing (faulty call links: 1 of 2) · an icon with no label · in the header",
            "Icons with # in place of an address: Instagram, WhatsApp · in the footer",
            "The address of the link “Отзывы” has https:// twice · in the body of the page",
        ],
    );
}

#[test]
fn a_page_without_a_known_header_and_footer_has_no_body_to_name() {
    let html = render(&report(|s| s.body("/", "<a href=https://https://a.example>Отзывы</a>")), "html", "en");
    assert!(html.contains("https:// twice") && !html.contains("in the body"));
}

#[test]
fn one_wrong_number_is_one_finding() {
    let report = report(|s| s.edit_all("77010001122", "7701000112"));
    assert_eq!(
        Vec::from_iter(report.judgement.findings.iter().map(|it| it.id.as_str()).filter(|id| id.starts_with("lead."))),
        ["lead.call-link-broken"]
    );
    assert_has(&render(&report, "html", "en"), &["the WhatsApp link has the same wrong number"]);
}

#[test]
fn the_pasted_code_mends_the_faults() {
    fn spoil(site: &mut Site) -> &mut Site {
        site.add("/kk").edit("/kk", RUSSIAN, KAZAKH).edit("/kk", "lang=ru", "lang=kk");
        site.title("/", "Диваны \"Жайна\" &lt;b&gt; в Алматы")
            .body("/", "г. Алматы <a href=/kk>ҚАЗ</a><a href=/services?a=1></a>");
        ["viewport", "og:title", "ld+json", "rel=canonical"]
            .iter()
            .fold(&mut *site, |site, mark| site.swap("/", mark, ""));
        site.swap("/services", "ld+json", "").swap("/contacts", "ld+json", "").swap("/kk", "ld+json", "")
    }
    let mended = ["mobile.no-viewport", "og.missing", "schema.no-business", "canonical.missing", "hreflang.missing"];
    for language in LANGUAGES {
        let codes = codes(&render(&report(spoil), "html", language));
        assert_eq!(codes.len(), mended.len(), "{codes:#?}");
        assert_has(
            &codes.concat(),
            &[r#""addressLocality": "Алматы""#, r#"hreflang="kk" href="https://zhaina.example/kk""#],
        );

        let judgement = Site::after(|s| spoil(s).head("/", &codes.concat())).judge();
        for id in mended {
            assert_eq!(crate::checks::result(&judgement, id), "pass", "{id}");
        }
        assert!(judgement.preview.contains(&("og:title".into(), "Диваны \"Жайна\" <b> в Алматы".into())));
    }
}

#[test]
fn robots_txt_gets_the_lines_that_open_it() {
    let code = |change| codes(&render(&report(change), "html", "en")).concat();
    assert_eq!(
        code(|s| s.robots(200, "User-agent: *\nDisallow: /").close("yandex", "/").close("google", "/")),
        "User-agent: *\nDisallow:\nSitemap: https://zhaina.example/sitemap.xml"
    );
    assert_eq!(code(|s| s.robots(200, "User-agent: *\nDisallow: /\nDisallow: /admin/").close("google", "/")), "");
    assert_eq!(code(|s| s.close("OAI-SearchBot", "/")), "User-agent: OAI-SearchBot\nAllow: /");
    assert_eq!(code(|s| s.close("google", "/services")), "Allow: /services");
    assert!(!render(&report(|s| s), "html", "en").contains("id=\"developer\""));
}
