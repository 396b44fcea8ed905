//! Every check against its cases.

use std::collections::BTreeSet;

use mehman_audit::wit::audit_types::Judgement;

use crate::cases::{self, is_failure};
use crate::site::Site;

/// The severity of the check's finding, or else its state.
pub fn result<'a>(judgement: &'a Judgement, id: &str) -> &'a str {
    let finding = judgement.findings.iter().find(|finding| finding.id == id);
    let (_, state) = judgement.checks.iter().find(|(own, _)| own == id).expect(id);
    assert_eq!(finding.is_some(), state.as_ref() == "fail", "{id}");
    finding.map_or(state.as_ref(), |finding| finding.severity.as_ref())
}

#[test]
fn each_case_ends_as_expected() {
    let mut wrong = Vec::new();
    for case in cases::all() {
        for (index, (expected, change)) in case.expected.into_iter().enumerate() {
            let judgement = Site::after(change).judge();
            let result = result(&judgement, case.id);
            if result != expected {
                wrong.push(format!("{}, case {}: {result}, not {expected}", case.id, index + 1));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn each_check_has_a_failing_case_and_a_near_miss() {
    let has = |case: &cases::Case, is: fn(&str) -> bool| case.expected.iter().any(|(expected, _)| is(expected));
    let covered = cases::all().into_iter().filter(|case| has(case, is_failure) && has(case, |state| state == "pass"));
    let checks = Site::sound().judge().checks;
    let all: BTreeSet<_> = checks.iter().map(|(id, _)| id.as_str()).collect();
    assert_eq!(all.len(), checks.len(), "two checks share an id");
    assert_eq!(all, covered.map(|case| case.id).collect());
}

#[test]
fn the_manual_lists_each_check_with_its_severities() {
    let manual = include_str!("../../../../docs/checks.md");
    for case in cases::all() {
        let row = manual.lines().find(|line| line.starts_with(&format!("| `{}` |", case.id))).expect(case.id);
        let listed: BTreeSet<_> = row.split('|').nth(2).unwrap().split(',').map(str::trim).collect();
        let seen = case.expected.iter().map(|(expected, _)| *expected).filter(|expected| is_failure(expected));
        assert_eq!(listed, seen.collect(), "{}", case.id);
    }
}
