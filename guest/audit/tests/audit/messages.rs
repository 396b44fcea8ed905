//! The three languages.

use std::collections::BTreeSet;

use crate::cases::{self, is_failure};
use crate::rendering::{LANGUAGES, assert_has, between, render, report};

/// Each message and attribute, with each variable that it uses.
fn outline(language: &str) -> BTreeSet<String> {
    let read = |name| std::fs::read_to_string(format!("{}/messages/{language}/{name}", env!("CARGO_MANIFEST_DIR")));
    let source = read("checks.ftl").unwrap() + &read("report.ftl").unwrap();
    let (mut outline, mut message, mut attribute) = (BTreeSet::new(), "", "");
    for line in source.lines() {
        match line.split_once(" = ").map(|(name, _)| name) {
            Some(name) if name.starts_with("    .") => attribute = name.trim(),
            Some(name) if !name.starts_with(' ') => (message, attribute) = (name, ""),
            _ => {}
        }
        let variables = line.split('$').skip(1).filter_map(|rest| rest.split(' ').next());
        // Each language has its own name for a city.
        let variables = variables.map(|variable| variable.trim_end_matches(&format!("_{language}")));
        outline.extend(variables.chain([""]).map(|variable| format!("{message}{attribute} {variable}")));
    }
    outline
}

#[test]
fn all_languages_have_the_same_messages() {
    let english = outline("en");
    assert!(english.contains("link-broken.evidence sources"));
    for language in ["ru", "kk"] {
        assert_eq!(Vec::from_iter(outline(language).symmetric_difference(&english)), [""; 0], "{language}");
    }
}

#[test]
fn every_failing_case_is_put_in_words_in_every_language() {
    for case in cases::all() {
        for (_, change) in case.expected.into_iter().filter(|(expected, _)| is_failure(expected)) {
            let report = report(change);
            for language in LANGUAGES {
                let html = render(&report, "html", language);
                let section = between(&html, &format!(r#"id="{}""#, case.id), "</section>")[0];
                // With a missing or broken message, the title is the id, advice is left out and evidence is bare.
                assert_ne!(between(section, "<h3>", "</h3>"), [case.id], "{language}");
                assert!(between(section, "<p>", "</p>").len() >= 2, "{language}: {section}");
                assert!(!section.contains("<samp>") && section.contains("<li>"), "{language}: {section}");
            }
        }
    }
}

#[test]
fn every_outcome_is_put_in_words_in_every_language() {
    let outcomes = "complete truncated empty deferred blocked-by-robots robots-unavailable challenged excluded \
                    forgotten refused unreachable failed";
    let mut report = report(|s| s.stopped("failed"));
    for language in LANGUAGES {
        let said = outcomes.split(' ').map(|outcome| {
            report.outcome = outcome.parse().unwrap();
            between(&render(&report, "summary", language), ": ", " (")[0].to_owned()
        });
        assert_eq!(said.filter(|words| words.contains(' ')).collect::<BTreeSet<_>>().len(), 12, "{language}");
    }
}

#[test]
fn russian_counts_take_their_plural_forms() {
    let mut report = report(|s| s.swap_all("<h1>", ""));
    for (count, words) in [(1, "На одной странице"), (5, "На 5 страницах"), (21, "На 21 странице")]
    {
        report.judgement.findings[0].count = count;
        assert_has(&render(&report, "summary", "ru"), &[words]);
    }
}

#[test]
fn a_check_with_two_causes_names_the_one_that_it_found() {
    let said = |change| render(&report(change), "text", "en");
    assert_has(&said(|s| s.swap_all("ld+json", "")), &["We saw no markup"]);
    assert_has(&said(|s| s.edit("/", r#""@type":"#, "")), &["markup for search engines has an error"]);
    assert_has(&said(|s| s.sitemap(|file| file.newest = Some("2020-01-01".into()))), &["over two years old"]);
    assert_has(&said(|s| s.sitemap(|file| file.newest = Some("2030-01-01".into()))), &["in the future"]);
}

#[test]
fn a_check_of_another_judge_shows_its_id_and_its_values() {
    let mut report = report(|s| s.title("/", "Жайна"));
    for id in ["shop.no-prices", "standing"] {
        report.judgement.findings[0].id = id.into();
        assert_has(&render(&report, "text", "kk"), &[&format!("1. {id}\n")]);
        assert_has(&render(&report, "html", "kk"), &[&format!("<h3>{id}</h3>"), "<samp>5 / 10–70</samp>"]);
    }
}
