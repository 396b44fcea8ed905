//! What is fixed and what is new since the report before.

use super::finding::Finding;
use super::messages::Messages;
use crate::wit::audit_types::{Judgement, Report};

pub struct Changes<'a> {
    pub heading: String,
    /// The score then and now, if both are known and differ.
    pub score: Option<String>,
    pub fixed: Vec<Finding<'a>>,
    pub new: Vec<Finding<'a>>,
}

impl<'a> Changes<'a> {
    pub fn of(report: &'a Report, messages: &'a Messages) -> Option<Self> {
        let previous = report.previous.as_ref()?;
        let (before, now) = (&previous.judgement, &report.judgement);
        // A check that was unknown on either day proves no change.
        let failed_only_in = |failing: &'a Judgement, passing: &Judgement| {
            let mut findings = Finding::all(failing, messages);
            // For an unscored site, informational `site.` findings count too, because they explain the missing score.
            let counts = |finding: &Finding| {
                finding.is_fault() || failing.score.is_none() && finding.record.id.starts_with("site.")
            };
            let is_absent = |id: &String| passing.has_passed(id) || passing.cleared.contains(id);
            findings.retain(|finding| counts(finding) && is_absent(&finding.record.id));
            findings
        };
        let score = before.score.zip(now.score).filter(|(before, now)| before != now).map(|(before, now)| {
            messages.fill("changes-score", &[("before", &before.to_string()), ("now", &now.to_string())])
        });
        Some(Self {
            heading: messages.fill("changes", &[("date", &messages.date(&previous.checked_at))]),
            score,
            fixed: failed_only_in(before, now),
            new: failed_only_in(now, before),
        })
    }

    /// Each list that is not empty, after its heading's key. What is fixed is told as it now stands.
    pub fn lists(&self) -> Vec<(&'static str, Vec<String>)> {
        let lists: [(_, Vec<_>); 2] = [
            ("changes-fixed", self.fixed.iter().map(Finding::passed).collect()),
            ("changes-new", self.new.iter().map(Finding::title).collect()),
        ];
        lists.into_iter().filter(|(_, lines)| !lines.is_empty()).collect()
    }
}
