//! The report without markup: for a messenger, and for a terminal.

use super::agency::Agency;
use super::finding::Finding;
use super::messages::Messages;
use super::shown;
use super::speed::Speed;
use super::view::{Score, View};
use crate::wit::audit_types::RenderOptions;
use crate::wit::audit_types::Severity;

/// Of what is fixed, and of what is new.
const CHANGES_NAMED: usize = 3;
const EXAMPLE_CHARS: usize = 200;

pub fn text(view: &View, options: &RenderOptions) -> String {
    let messages = view.messages;
    let speed = Speed::of(&view.report.judgement, messages).map(|speed| speed.score);
    let scores = view.overall().into_iter().chain(view.parts()).chain(speed);
    let mut paragraphs = vec![
        vec![messages.fill("report-title", &[("site", &view.site)]), view.scope()],
        scores
            .map(|score| format!("{}: {}/100", score.name, score.value))
            .chain(view.score_change())
            .chain([view.verdict()])
            .collect(),
    ];
    for (index, finding) in view.foremost().iter().enumerate() {
        let heading = (index == 0).then(|| format!("{}:", view.foremost_heading()));
        let title = format!("{}. {}", index + 1, finding.title());
        paragraphs.push(heading.into_iter().chain([title]).chain(advice(finding, messages)).collect());
    }
    if view.further_faults() > 0 {
        paragraphs.push(vec![messages.count("further-in-report", view.further_faults())]);
    }
    paragraphs.push(changes(view));
    let Agency { name, contact, call_to_action, note, .. } = Agency::new(options);
    let contact = (!contact.is_empty()).then(|| contact.into_iter().map(|(text, _)| text).collect());
    paragraphs.push(note.into_iter().collect());
    paragraphs
        .push(options.link.iter().map(|link| messages.fill("full-report", &[("link", &shown::line(link))])).collect());
    paragraphs.push([call_to_action, name, contact].into_iter().flatten().collect());
    paragraphs.retain(|lines| !lines.is_empty());
    paragraphs.iter().map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

fn advice(finding: &Finding, messages: &Messages) -> impl Iterator<Item = String> {
    let fix = finding.fix().map(|fix| format!("{}: {fix}", messages.say("how-to-fix")));
    let platform_fix = finding.platform_fix().map(|(platform, fix)| format!("{platform}: {fix}"));
    let example = finding.example().map(|example| {
        let parts: Vec<_> = example.page.map(|page| page.label).into_iter().chain(example.sentence).collect();
        format!("{}: {}", finding.example_label(), shown::shortened(&parts.join(" · "), EXAMPLE_CHARS))
    });
    [finding.why(), fix, platform_fix, example].into_iter().flatten()
}

fn changes(view: &View) -> Vec<String> {
    let Some(changes) = view.changes() else { return Vec::new() };
    let mut lines = vec![format!("{}:", changes.heading)];
    for (key, findings) in changes.lists() {
        lines.push(format!("{}:", view.messages.say(key)));
        lines.extend(findings.iter().take(CHANGES_NAMED).map(|finding| format!("• {finding}")));
        if findings.len() > CHANGES_NAMED {
            lines.push(view.messages.count("and-more", findings.len() - CHANGES_NAMED));
        }
    }
    if changes.lists().is_empty() {
        lines.push(view.messages.say("changes-none"));
    }
    lines
}

pub fn summary(view: &View) -> String {
    let messages = view.messages;
    let reason = view.reason().map(|reason| format!(": {reason}")).unwrap_or_default();
    let mut lines = vec![format!("{}: {} ({}{reason})", view.site, view.outcome(), view.report.outcome.as_ref())];
    let named = |score: Score| format!("{}: {}/100", score.name, score.value);
    lines.push(match view.overall() {
        Some(overall) => [overall].into_iter().chain(view.parts()).map(named).collect::<Vec<_>>().join(" · "),
        None => messages.say("no-score"),
    });

    // Minor findings are many, so they are only counted; with no score, even a note may be the cause.
    let is_named = |finding: &&Finding| {
        !matches!(finding.record.severity, Severity::Low | Severity::Info) || view.overall().is_none()
    };
    let (named, counted): (Vec<&Finding>, Vec<_>) = view.findings.iter().partition(is_named);
    let width = view.findings.iter().map(|finding| finding.severity_name().chars().count()).max().unwrap_or_default();
    for finding in named {
        lines.push(format!("{:width$}  {} [{}]", finding.severity_name(), finding.title(), finding.id()));
    }
    for alike in counted.chunk_by(|first, second| first.severity() == second.severity()) {
        lines.push(format!("{:width$}  {}", alike[0].severity_name(), messages.count("findings-count", alike.len())));
    }
    lines.join("\n  ") + "\n"
}
