//! The formats for a messenger and a terminal.

use crate::cases::Change;
use crate::rendering::{LANGUAGES, assert_has, render, report, report_after};

/// The longest message that Telegram takes.
const MESSAGE_CHARS: usize = 4096;

const NEGLECTED: Change = |s| {
    let marks = ["wa.me", "<h1>", "viewport", "og:image", "rel=icon", "ld+json", "mc.yandex", "2gis", "rel=canonical"];
    marks.iter().fold(s, |s, mark| s.swap_all(mark, "")).close("yandex", "/").close("google", "/")
};
const MISTYPED: Change =
    |s| s.edit_all("tel:", "tel.:").link_to("/sale", 404).title("/", "Главная").description("/", "");

#[test]
fn the_text_fits_one_message_however_much_is_wrong() {
    let report = report_after(MISTYPED, NEGLECTED);
    for language in LANGUAGES {
        let text = render(&report, "text", language);
        assert!(text.chars().count() < MESSAGE_CHARS && text.contains("\n3. ") && !text.contains("\n4. "), "{text}");
    }
    let text = render(&report, "text", "en");
    assert_has(
        &text,
        &[
            "Site check: zhaina.example", "1. The site is closed to Yandex",
            "Where: https://zhaina.example/robots.txt", "Fixed:\n• Call links",
        ],
    );
}

#[test]
fn the_summary_names_serious_findings_and_counts_the_rest() {
    let report = report(|s| s.swap_all("wa.me", "").swap_all("rel=icon", "").swap_all("ld+json", ""));
    let expected = "zhaina.example: The check is complete (complete)
  Overall score: 95/100 · Ready for search: 98/100 · Bringing customers: 93/100
  Moderate  We saw no WhatsApp or Telegram link on the pages checked [lead.no-messenger]
  Minor     One finding
  Note      2 findings
";
    assert_eq!(render(&report, "summary", "en"), expected);
}

#[test]
fn the_summary_of_an_unread_site_gives_the_reason_and_the_finding() {
    let report = report(|s| s.stopped("blocked-by-robots").with(|record| record.reason = Some("it is closed".into())));
    let summary = render(&report, "summary", "en");
    assert_has(&summary, &["(blocked-by-robots: it is closed)", "No score", "[robots.blocks-us]"]);
}

#[test]
fn no_field_can_steer_a_terminal() {
    let steering = || String::from("a\u{1b}[2J\r\n\u{7}\u{9b}\u{202e}b");
    let mut report = report(MISTYPED);
    (report.site, report.checked_at) = (steering(), steering());
    (report.reason, report.judgement.findings[0].id) = (Some(steering()), steering());
    report.judgement.scores[0].0 = steering();
    for format in ["summary", "text"] {
        let output = render(&report, format, "ru");
        assert!(!output.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}'), "{output:?}");
        assert_has(&output, &["a [2J b"]);
    }
}

#[test]
fn a_repaired_dead_button_is_fixed_even_beside_a_doubtful_one() {
    let report = crate::rendering::report_after(
        |s| {
            s.body("/", "<a href=#>Написать в WhatsApp</a> <a href=#>Заказать звонок</a><script src=/main.js></script>")
        },
        |s| s.body("/", "<a href=#>Заказать звонок</a><script src=/main.js></script>"),
    );
    assert_has(&render(&report, "text", "en"), &["Fixed:"]);
}
