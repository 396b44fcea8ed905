//! The index of a list of sites.

use mehman_audit::Audit;
use mehman_audit::wit::audit_types::Report;
use mehman_audit::wit::report_renderer::Guest as _;

use crate::cases::Change;
use crate::rendering::{LANGUAGES, assert_has, between, options, report};

fn filed(site: &str, file: &str, change: Change) -> Report {
    Report { site: site.into(), file: Some(file.into()), ..report(change) }
}

#[test]
fn sites_are_ranked_by_score_and_those_with_none_come_last() {
    let reports = vec![
        filed("a.example", "a.html", |s| s.stopped("challenged")),
        filed("b.example", "b.html", |s| s.close("yandex", "/")),
        filed("xn--e1afmkfd.test:8080", "c.html", |s| s),
    ];
    for language in LANGUAGES {
        let html = Audit::render_index(reports.clone(), options("html", language)).unwrap();
        assert_eq!(between(&html, "href=\"", "\""), ["c.html", "b.html", "a.html"]);
        assert_has(&html, &[">пример.test:8080<", ">49<"]);
    }
    let html = Audit::render_index(reports, options("html", "en")).unwrap();
    assert_has(&html, &["3 sites", "The site is closed to Yandex", "No score"]);
}

#[test]
fn only_a_relative_file_becomes_a_link() {
    let files = ["javascript:alert(1)", "//other.example/", " //other.example/", "\\\\other.example", "", "a/b.html"];
    let reports = files.map(|file| filed("a.example", file, |s| s)).into();
    let html = Audit::render_index(reports, options("html", "en")).unwrap();
    assert_eq!(between(&html, "href=\"", "\""), ["a/b.html"]);
}
