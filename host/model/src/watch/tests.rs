use super::*;
use crate::Ending;
use crate::clock::rfc3339;
use crate::record::Certificate;

const CHECKS: [&str; 5] = ["index.home-noindex", "lead.no-contact", "robots.blocks-yandex", EXPIRING, "tls.expired"];

/// A check on `day`, by a word for what it found. A leading `?` means that the site was not watched yet, and a number
/// is the day on which the certificate expires.
fn check(day: i64, word: &str) -> Check {
    let (was_watched, word) = (!word.starts_with('?'), word.trim_start_matches('?'));
    let expiry: Option<i64> = word.parse().ok();
    let (outcome, has_score, found) = match word {
        "noindex" => (Outcome::Complete, true, vec![("index.home-noindex", Severity::Critical)]),
        "both" => (
            Outcome::Complete,
            true,
            vec![("index.home-noindex", Severity::Critical), ("lead.no-contact", Severity::Critical)],
        ),
        "minor" => (Outcome::Complete, true, vec![("h1.missing", Severity::Medium)]),
        "dead" => (Outcome::Unreachable, false, vec![("site.unreachable", Severity::Critical)]),
        "stub" => (Outcome::Complete, false, vec![("site.parked", Severity::Critical)]),
        "hoster" => (Outcome::Empty, false, vec![("site.moved", Severity::Info)]),
        "403" => (Outcome::Failed, false, vec![("site.challenge", Severity::Info)]),
        "closed" => (Outcome::BlockedByRobots, false, vec![("robots.blocks-yandex", Severity::Critical)]),
        "busy" => (Outcome::Deferred, false, vec![]),
        _ if expiry.is_some_and(|expiry| expiry <= day) => {
            (Outcome::Complete, true, vec![("tls.expired", Severity::Critical)])
        }
        _ if expiry.is_some_and(|expiry| expiry <= day + 14) => {
            (Outcome::Complete, true, vec![(EXPIRING, Severity::High)])
        }
        _ => (Outcome::Complete, true, vec![]),
    };
    let is_found = |id: &str| found.iter().any(|(other, _)| *other == id);
    let state = |id: &str| match () {
        () if is_found(id) => CheckState::Fail,
        () if id == EXPIRING && is_found("tls.expired") => CheckState::NotApplicable,
        () if has_score => CheckState::Pass,
        () => CheckState::Unknown,
    };
    let judgement = Judgement {
        score: has_score.then_some(50),
        findings: found.iter().map(|(id, severity)| Finding::bare(id, *severity, 1)).collect(),
        checks: CHECKS.map(|id| (id.into(), state(id))).into(),
        ..Judgement::default()
    };
    let certificate = |day: i64| Certificate {
        not_before: rfc3339(0),
        not_after: rfc3339(day * DAY),
        ends_with_issuer: false,
        valid: true,
        problem: None,
        outdated: None,
    };
    let certificate = expiry.filter(|_| has_score).map(certificate);
    let ending = Ending::new(outcome, None);
    Check {
        report: Report { checked_at: day * DAY, ending, cached: false, certificate, judgement, module: String::new() },
        was_watched,
    }
}

fn weekly(words: &str) -> Vec<Check> {
    words.split(' ').zip(0..).map(|(word, week)| check(7 * week, word)).collect()
}

/// The alert of each watched check, as in `down+id`, `up-id`, or `.` for none.
fn alerts(words: &str, hidden: &[String]) -> String {
    let checks = weekly(words);
    let alert = |last: usize| {
        let Some(news) = Timeline::of_alerts(&checks[..=last]).alert(hidden) else { return ".".into() };
        let outage = if news.went_down {
            "down"
        } else if news.back_since.is_some() {
            "up"
        } else {
            ""
        };
        let broke = news.broke.findings.iter().map(|finding| format!("+{}", finding.id));
        broke.chain(news.mended.iter().map(|id| format!("-{id}"))).fold(outage.to_owned(), |all, part| all + &part)
    };
    Vec::from_iter((0..checks.len()).filter(|index| checks[*index].was_watched).map(alert)).join(" ")
}

#[test]
fn each_fault_is_told_once_when_it_comes_and_once_when_it_goes() {
    for (checks, expected) in [
        ("?ok ok minor ok", ". . ."),
        ("?ok noindex noindex ok noindex", "+index.home-noindex . -index.home-noindex +index.home-noindex"),
        ("?noindex noindex both ok", ". +lead.no-contact -index.home-noindex-lead.no-contact"),
        ("?ok dead stub hoster ok", "down+site.unreachable . . up"),
        ("?ok hoster hoster ok 403 ok", "down+site.moved . up down+site.challenge up"),
        ("?ok closed closed ok", "down+robots.blocks-yandex . up-robots.blocks-yandex"),
        ("?ok dead closed", "down+site.unreachable +robots.blocks-yandex"),
        ("?ok noindex dead noindex", "+index.home-noindex down+site.unreachable up"),
        ("?ok busy ok busy busy busy busy ok", ". . . . down . up"),
        ("403 403 ok", ". . up"),
        ("dead dead", "down+site.unreachable ."),
        ("?30 30 30 30 30 30 30 130", ". . +tls.expiring . +tls.expired . -tls.expired"),
        ("?20 20 120 120", "+tls.expiring -tls.expiring ."),
        ("?13 13", "+tls.expiring"),
        ("?20 20 25", "+tls.expiring +tls.expiring"),
    ] {
        assert_eq!(alerts(checks, &[]), expected, "{checks}");
    }
}

#[test]
fn a_hidden_fault_is_silent_until_it_comes_back() {
    let hidden = ["index.home-noindex".into()];
    assert_eq!(alerts("?noindex noindex ok noindex", &hidden), ". . +index.home-noindex");
    let is_broken = |words, hidden| Timeline::of_alerts(&weekly(words)).is_broken(hidden);
    assert!(is_broken("?ok noindex", &[]) && is_broken("?ok 403", &[]));
    assert!(
        !is_broken("?ok noindex", &hidden) && !is_broken("?noindex noindex", &[]) && !is_broken("?ok dead ok", &[])
    );
}

#[test]
fn a_monthly_watch_checks_sooner_for_a_certificate_or_an_outage() {
    for (checks, next_day) in [
        ("?ok", 30),
        ("?90", 30),
        ("?20", 10),
        ("?12", 1),
        ("?20 20", 20),
        ("?ok dead", 8),
        ("?ok dead dead dead", 51),
        ("?20 20 20 20", 51),
    ] {
        let next = Timeline::of_alerts(&weekly(checks)).next_check(Watch::Monthly);
        assert_eq!(next.map(|time| time / DAY), Some(next_day), "{checks}");
    }
}
