//! The judgement as a whole: scores, and one finding for one cause.

use mehman_audit::wit::audit_types::Judgement;

use crate::cases::Change;
use crate::site::Site;

fn faults(judgement: &Judgement) -> Vec<&str> {
    let findings = judgement.findings.iter().filter(|finding| finding.id != "stack.detected");
    findings.map(|finding| finding.id.as_str()).collect()
}

fn scores(change: Change) -> [u8; 3] {
    let judgement = Site::after(change).judge();
    [judgement.score.unwrap(), judgement.scores[0].1, judgement.scores[1].1]
}

#[test]
fn a_sound_site_has_no_fault_and_full_scores() {
    let judgement = Site::sound().judge();
    assert_eq!(faults(&judgement), [""; 0]);
    assert_eq!(judgement.scores, [("found".into(), 100), ("customers".into(), 100)]);
    let unknown: Vec<_> =
        judgement.checks.iter().filter(|(_, state)| state.as_ref() == "unknown").map(|(id, _)| id).collect();
    assert_eq!(unknown, ["speed.slow"]);
}

#[test]
fn a_fault_lowers_only_the_score_that_it_harms() {
    assert_eq!(scores(|s| s.swap_all("wa.me", "")), [96, 100, 93]);
    assert_eq!(scores(|s| s.swap_all("<h1>", "")), [96, 93, 100]);
    assert_eq!(scores(|s| s.link_to("/sale", 404)), [82, 82, 82]);
}

#[test]
fn a_fault_on_one_page_of_many_weighs_less_than_one_on_the_home_page() {
    let judged = |untitled: &str| {
        let site = Site::after(|s| {
            (0..20).fold(s, |s, number| s.add(&format!("/work-{number}"))).title(untitled, "").swap("/", "og:image", "")
        });
        let judgement = site.judge();
        (faults(&judgement).join(" "), judgement.scores[0].1)
    };
    assert_eq!(judged("/"), ("title.missing og.missing".into(), 82));
    assert_eq!(judged("/work-7"), ("og.missing title.missing".into(), 96));
}

#[test]
fn a_script_drawn_site_is_checked_as_far_as_its_markup_goes() {
    let shell = "<html lang=ru><title>React App</title><div id=app></div><script src=/app.js></script>";
    let judgement = Site::after(|s| s.serve("/", shell)).judge();
    assert_eq!(
        faults(&judgement),
        ["site.js-shell", "mobile.no-viewport", "title.generic", "description.missing", "og.missing", "icon.missing"]
    );
    assert_eq!((judgement.score, crate::checks::result(&judgement, "h1.missing")), (None, "unknown"));
}

#[test]
fn a_form_of_bitrix24_does_not_make_the_platform_bitrix() {
    let platform = |change: Change| Site::after(change).judge().platform;
    assert_eq!(platform(|s| s.head("/", "<script>load('https://a.bitrix24.kz/bitrix/js/b.js')</script>")), None);
    assert_eq!(platform(|s| s.head("/", "<script src=/bitrix/js/main/core.js></script>")).unwrap(), "bitrix");
}

#[test]
fn a_critical_fault_keeps_the_overall_score_under_half() {
    assert_eq!(scores(|s| s.close("yandex", "/")), [49, 35, 100]);
    assert!(scores(|s| s.close("yandex", "/").body("/", "<a href=#prices>Цены</a>"))[0] < 49);
}

#[test]
fn a_site_that_we_cannot_see_gets_its_one_finding_and_no_score() {
    let sites: [(&str, Change); 5] = [
        ("site.challenge", |s| s.swap_all("<h1>", "").with(|record| record.outcome = "challenged".parse().unwrap())),
        ("robots.blocks-us", |s| s.close("self", "/").stopped("blocked-by-robots")),
        ("site.unreachable", |s| s.robots(500, "").stopped("unreachable")),
        ("site.home-error", |s| s.status("/", 500)),
        ("site.parked", |s| s.serve("/", "<meta name=robots content=noindex>Домен припаркован<script>a()</script>")),
    ];
    for (id, change) in sites {
        let judgement = Site::after(change).judge();
        assert_eq!((faults(&judgement), judgement.score, judgement.scores.len()), (vec![id], None, 0));
    }
}

#[test]
fn one_cause_gives_one_finding() {
    let causes: [(&str, Change); 6] = [
        ("robots.blocks-yandex", |s| s.close("yandex", "/").close("yandex", "/services")),
        ("index.home-noindex", |s| s.edit_all("</head>", "<meta name=robots content='noindex, nofollow'>")),
        ("lead.no-contact", |s| ["tel:", "wa.me", "<form", "2gis"].iter().fold(s, |s, mark| s.swap_all(mark, ""))),
        ("canonical.foreign", |s| s.swap_all("rel=canonical", "<link rel=canonical href=https://other.example/>")),
        ("sitemap.broken", |s| s.sitemap(|file| file.status = Some(404))),
        ("tls.absent", |s| {
            let no_tls = (None, crate::record::failure("connect"));
            s.move_to("http://zhaina.example").with(|record| (record.certificate, record.tls_failure) = no_tls)
        }),
    ];
    for (id, change) in causes {
        assert_eq!(faults(&Site::after(change).judge()), [id]);
    }
}

#[test]
fn a_fault_of_the_template_is_one_finding_with_a_count() {
    let site = Site::after(|s| s.swap_all("<h1>", "").swap("/", "wa.me", "<a href=https://wa.me/87010001122></a>"));
    let findings = site.judge().findings;
    let counts: Vec<_> = findings.iter().map(|found| (found.id.as_str(), found.count, found.pages.len())).collect();
    assert_eq!(counts, [("lead.whatsapp-broken", 1, 1), ("h1.missing", 3, 3), ("stack.detected", 1, 0)]);
}

#[test]
fn a_saved_page_without_an_address_shows_none_and_is_not_called_the_home_page() {
    let site = Site::after(|s| {
        s.serve(
            "/",
            "<title>Кресла</title><meta name=robots content=noindex><a href=https://own.example/kontakty>Где мы</a>",
        );
        s.with(|record| record.saved_page = Some(mehman_audit::wit::audit_types::SavedPage::WithoutAddress))
            .with(|record| record.pages.truncate(1))
    });
    let judgement = site.judge();
    assert_eq!(crate::checks::result(&judgement, "lead.no-contact"), "unknown");
    assert!(faults(&judgement).contains(&"index.page-noindex") && !faults(&judgement).contains(&"index.home-noindex"));
    let html = crate::rendering::render(&site.report(), "html", "en");
    assert!(
        html.contains("This page in search") && !html.contains("//zhaina.example") && !html.contains(">Home page<")
    );
}
