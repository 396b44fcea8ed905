//! The HTML report.

use std::collections::BTreeSet;

use mehman_audit::Audit;
use mehman_audit::wit::audit_types::{Branding, CheckState, EarlierReport, Evidence, RenderOptions};
use mehman_audit::wit::report_renderer::Guest as _;

use crate::rendering::{LANGUAGES, assert_has, between, options, render, report, report_after};

const MARKUP: &str = r#""'><script>alert(1)</script><img src=x onerror=alert(1)>"#;

fn owners_page(html: &str) -> &str {
    between(html, r#"<article class="owner">"#, "</article>")[0]
}

#[test]
fn the_owner_sees_the_scores_and_the_three_worst_faults() {
    let report = report(|s| s.close("yandex", "/").swap_all("wa.me", "").swap_all("<h1>", "").swap_all("ld+json", ""));
    let html = render(&report, "html", "en");
    let page = owners_page(&html);
    assert_eq!(between(page, r#"aria-label=""#, "/100"), ["46", "32", "93"]);
    assert_eq!(between(page, r##"<h3><a href="#"##, "\""), ["robots.blocks-yandex", "lead.no-messenger", "h1.missing"]);
    assert_has(page, &["10 March 2026 · 3 pages checked", "One more finding", "A call in one tap"]);
    assert!(!page.contains("Open to Yandex") && !page.contains("A WhatsApp link") && !page.contains("Speed"));
}

#[test]
fn the_appendix_has_every_finding_its_evidence_and_every_page() {
    let report = report(|s| {
        s.link_to("/sale", 404)
            .via("/services", &["/old"])
            .head("/", "<script src=//static.tildacdn.com/a.js></script>")
    });
    let html = render(&report, "html", "en");
    assert_eq!(between(&html, r#"class="finding" id=""#, "\""), ["link.broken", "stack.detected"]);
    assert_has(&html, &["The link “Акции” leads to https://zhaina.example/sale", "<b>In Tilda.</b>"]);
    let pages = between(&html, "<tbody>", "</tbody>")[0];
    assert_eq!(between(pages, ">https://zhaina.example", "<"), ["/", "/services", "/contacts", "/sale"]);
    assert_has(pages, &["Redirected from https://zhaina.example/old", ">404<"]);
}

#[test]
fn evidence_that_was_left_out_is_counted() {
    let report = report(|s| (0..30).fold(s, |s, number| s.link_to(&format!("/{number}"), 404)));
    assert_has(&render(&report, "html", "en"), &["30 pages that do not exist", "…and 5 more"]);
}

#[test]
fn the_previews_show_what_the_home_page_gives_and_lacks() {
    let sound = render(&report(|s| s.description("/", "Звоните: [phone]")), "html", "ru");
    assert_has(owners_page(&sound), &["в Алматы, /<", "<b>Мастерская «Жайна»", "Звоните: [телефон]", "Ваша картинка"]);
    assert!(!sound.contains("sofa.jpg"));
    let bare = report(|s| s.swap("/", "og:image", "").description("/", "").title("/", &"слово ".repeat(20)));
    assert_has(owners_page(&render(&bare, "html", "en")), &["слово…", "No description", "No picture set"]);
}

#[test]
fn speed_is_shown_in_the_readers_units() {
    let measured =
        [("score", 63.0), ("largest-contentful-paint", 4321.5), ("field-cumulative-layout-shift-score", 7.0)];
    let mut site = crate::site::Site::sound();
    site.record.speed = measured.map(|(name, value)| (name.into(), value)).into();
    assert_has(&render(&site.report(), "html", "ru"), &["fair\">63<", "через 4,3 с", "poor\">4,3 с", "good\">0,07<"]);
}

#[test]
fn a_change_needs_a_pass_on_the_other_day() {
    let report = report_after(
        |s| s.swap_all("<h1>", "").swap_all("wa.me", "").sitemap(|file| file.newest = None),
        |s| {
            s.swap_all("ld+json", "").sitemap(|file| file.newest = Some("2020-01-01".into()));
            s.swap_all("wa.me", "<script src=//code.jivo.ru/a></script>")
        },
    );
    let html = render(&report, "html", "en");
    let listed = |name| between(between(&html, &format!("class=\"{name}\""), "</ul>")[0], "<li>", "</li>");
    assert_eq!(listed("changes-fixed"), ["Pages have a main heading"]);
    assert!(matches!(listed("changes-new")[..], [title] if title.starts_with("We saw no markup")));
    assert_has(&html, &["1 February 2026"]);
    assert_has(between(&html, r#"class="verdict">"#, "</p>")[0], &["was 93 and is now 98"]);
}

#[test]
fn a_site_with_no_score_gets_its_finding_and_the_outcome_in_the_readers_language() {
    let report = report(|s| s.stopped("challenged").with(|record| record.reason = Some("a bot challenge".into())));
    let html = render(&report, "html", "ru");
    let page = owners_page(&html);
    assert_has(page, &["Защита сайта остановила проверку", "#site.challenge"]);
    assert!(!page.contains("<svg") && !page.contains("a bot challenge") && !page.contains("Что уже хорошо"));
}

#[test]
fn addresses_are_shown_as_a_browser_shows_them() {
    let report = report(|s| s.link_to("/%D0%B1%D0%B0%D2%93%D0%B0", 404).move_to("https://xn--e1afmkfd.test"));
    let link = r#"href="https://xn--e1afmkfd.test/%D0%B1%D0%B0%D2%93%D0%B0""#;
    assert_has(&render(&report, "html", "kk"), &["<h1>пример.test</h1>", ">https://пример.test/баға<", link]);
}

#[test]
fn only_whole_web_addresses_become_links() {
    let mut report = report(|s| s.add("/a"));
    let urls =
        ["javascript:alert(1)", "data:text/html,a", "https://zhaina.example/[phone]", "https://zhaina.example/a"];
    report.judgement.pages.iter_mut().zip(urls).for_each(|(page, url)| page.url = url.into());
    assert_eq!(between(&render(&report, "html", "en"), "href=\"", "\""), ["https://zhaina.example/a"]);
}

#[test]
fn the_agency_signs_the_report_and_its_logo_makes_no_request() {
    let signed = |logo: &str| {
        let (agency_name, agency_logo) = (Some("Самал".into()), Some(logo.into()));
        Audit::render(
            report(|s| s),
            RenderOptions {
                branding: Branding { name: agency_name, logo: agency_logo, contact: Vec::new(), call_to_action: None },
                ..options("html", "ru")
            },
        )
        .unwrap()
    };
    assert_has(&signed("data:image/png;base64,AAAA"), &["Самал", r#"<img src="data:image/png;base64,AAAA""#]);
    let html = signed("https://samal.example/logo.png");
    assert!(["src=", "url(", "@import", "<link", "<script"].iter().all(|request| !html.contains(request)));
}

#[test]
fn markup_in_every_field_shows_as_text() {
    let mut report = report(|s| {
        let written = MARKUP.replace('<', "&lt;").replace('\'', "&#39;");
        s.title("/", &written).title("/services", &written).description("/", &written);
        s.edit("/", "«Жайна»\"", &format!("{}\"", written.replace('"', "&quot;")));
        s.link_to("/sale", 404).edit("/", "Акции", &written)
    });
    let marked = || String::from(MARKUP);
    let judgement = &mut report.judgement;
    let mut foreign = judgement.findings[0].clone();
    foreign.id = marked();
    let page = Some(format!("https://zhaina.example/?{MARKUP}"));
    foreign.evidence = vec![Evidence { page, value: Some(marked()), limit: Some(marked()), extra: Vec::new() }];
    judgement.findings.push(foreign);
    judgement.scores.push((marked(), 1));
    judgement.checks.push((marked(), CheckState::Unknown));
    (judgement.platform, judgement.extra) = (Some(marked()), vec![("pages_read".into(), marked())]);
    judgement.pages[1].url = marked();
    judgement.pages[1].extra = vec![("asked".into(), marked())];
    judgement.pages[1].failure = Some(marked());
    report.previous = Some(EarlierReport { checked_at: marked(), judgement: judgement.clone() });
    (report.site, report.checked_at, report.reason) = (marked(), marked(), Some(marked()));

    for language in LANGUAGES {
        let (agency_name, agency_logo) = (Some(marked()), Some(format!("data:image/png,{MARKUP}")));
        let options = RenderOptions {
            branding: Branding { name: agency_name, logo: agency_logo, contact: Vec::new(), call_to_action: None },
            ..options("html", language)
        };
        let comparison = Audit::render_comparison(vec![report.clone(); 2], options.clone()).unwrap();
        for html in [Audit::render(report.clone(), options).unwrap(), comparison] {
            let tags: BTreeSet<_> = between(&html, "<", ">").into_iter().collect();
            assert!(!tags.contains("script") && !html.contains("<img src=x") && !html.contains("\"'"), "{html}");
            let seen = crate::site::read("https://reports.example/", html.as_bytes()).facts;
            assert!(seen.inline_scripts.is_empty() && seen.text.contains(MARKUP));
        }
    }
}

#[test]
fn nothing_is_praised_that_a_finding_gainsays_and_the_verdict_names_the_worst() {
    let html = render(&report(|s| s.edit_all("77010001122", "77000000000")), "html", "en");
    let page = owners_page(&html);
    assert!(
        !page.contains("A call in one tap")
            && !page.contains("A WhatsApp link")
            && page.contains("A secure connection")
    );
    let title = between(page, r#"placeholder">"#, "<")[0];
    assert_has(between(page, r#"class="verdict">"#, "</p>")[0], &["critical problem", &title[1..]]);
}

#[test]
fn a_long_appendix_lists_its_findings_names_the_same_pages_once_and_shows_no_id() {
    let report = report(|s| {
        let spoilt =
            ["/a", "/b", "/c", "/d"].iter().fold(s, |s, path| s.add(path).swap(path, "<h1>", "").description(path, ""));
        spoilt.swap("/", "og:image", "").swap("/", "rel=icon", "")
    });
    let html = render(&report, "html", "en");
    assert_eq!(between(between(&html, "<nav", "</nav>")[0], "href=", ">").len(), report.judgement.findings.len());
    assert_has(&html, &["On the same pages (4)", ">Home page<", "that we tried: 2 of 2"]);
    let seen = crate::site::read("https://reports.example/", html.as_bytes()).facts.text;
    assert!(report.judgement.checks.iter().all(|(id, _)| !seen.contains(id)), "{seen}");
}

#[test]
fn the_date_is_the_one_in_kazakhstan() {
    let report = report(|s| s.with(|record| record.checked_at = "2026-03-09T21:00:00Z".into()));
    assert_has(&render(&report, "text", "en"), &["10 March 2026"]);
}
