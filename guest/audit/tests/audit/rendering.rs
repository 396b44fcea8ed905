//! Ways to render a report in a test.

use mehman_audit::Audit;
use mehman_audit::wit::audit_types::{Branding, EarlierReport, Layout, RenderOptions, Report};
use mehman_audit::wit::report_renderer::Guest as _;

use crate::cases::Change;
use crate::site::Site;

pub const LANGUAGES: [&str; 3] = ["ru", "kk", "en"];

pub fn options(format: &str, language: &str) -> RenderOptions {
    let (format, language) = (format.parse().unwrap(), language.parse().unwrap());
    let branding = Branding { name: None, logo: None, contact: Vec::new(), call_to_action: None };
    RenderOptions { format, language, layout: Layout::Usual, branding, note: None, link: None }
}

pub fn render(report: &Report, format: &str, language: &str) -> String {
    Audit::render(report.clone(), options(format, language)).unwrap()
}

pub fn report(change: Change) -> Report {
    Site::after(change).report()
}

pub fn report_after(before: Change, now: Change) -> Report {
    let judgement = Site::after(before).judge();
    let previous = EarlierReport { checked_at: "2026-02-01T08:00:00Z".into(), judgement };
    Report { previous: Some(previous), ..report(now) }
}

/// What stands between each `start` and the next `end`.
pub fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).filter_map(|rest| Some(rest.split_once(end)?.0)).collect()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part} in {text}");
    }
}
