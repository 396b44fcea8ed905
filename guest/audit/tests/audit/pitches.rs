//! The sentence for a salesperson.

use mehman_audit::Audit;
use mehman_audit::wit::report_renderer::Guest as _;

use crate::cases::{self, Change, is_failure};
use crate::rendering::{LANGUAGES, assert_has};
use crate::site::Site;

fn pitch(change: Change, language: &str) -> Option<String> {
    Audit::pitches(vec![Site::after(change).judge()], language.parse().unwrap()).unwrap().remove(0)
}

#[test]
fn the_sentence_names_the_worst_fault_and_claims_nothing_unseen() {
    assert_has(&pitch(|s| s.close("yandex", "/"), "ru").unwrap(), &["Ваш сайт закрыт от Яндекса"]);
    assert_has(&pitch(|s| s.stopped("unreachable"), "en").unwrap(), &["did not open"]);
    assert_has(&pitch(|s| s.swap_all("<h1>", ""), "en").unwrap(), &["nothing serious", "heading"]);
    assert_has(&pitch(|s| s, "en").unwrap(), &["no problems"]);
    assert_eq!(pitch(|s| s.stopped("challenged"), "en"), None);
}

#[test]
fn every_fault_gives_one_sentence_in_every_language() {
    let failing = cases::all().into_iter().flat_map(|case| case.expected).filter(|(expected, _)| is_failure(expected));
    let judgements: Vec<_> = failing.map(|(_, change)| Site::after(change).judge()).collect();
    for language in LANGUAGES {
        for sentence in Audit::pitches(judgements.clone(), language.parse().unwrap()).unwrap().into_iter().flatten() {
            assert!(sentence.ends_with('.') && !sentence.contains(". "), "{sentence}");
        }
    }
}
