//! What every format tells of a report.

use kit::lookup;
use strum::VariantArray;

use super::changes::Changes;
use super::finding::{Finding, SEVERITIES};
use super::messages::Messages;
use super::shown;
use crate::judge::{self, Strength};
use crate::wit::audit_types::{Outcome, Report};

const FIRST_FIXES: usize = 3;
const GOOD_SCORE: u8 = 85;
const FAIR_SCORE: u8 = 50;

/// A title that starts with one of these keeps its capital in mid-sentence.
const NAMES: [&str; 5] = ["Яндекс", "Yandex", "Google", "Universal", "Telegram"];

pub struct View<'a> {
    pub report: &'a Report,
    pub messages: &'a Messages,
    pub site: String,
    /// The most serious comes first.
    pub findings: Vec<Finding<'a>>,
}

pub struct Score {
    pub name: String,
    pub value: u8,
    pub grade: &'static str,
}

impl Score {
    pub fn new(kind: &str, value: u8, messages: &Messages) -> Self {
        let grade = ["poor", "fair", "good"][usize::from(value >= FAIR_SCORE) + usize::from(value >= GOOD_SCORE)];
        Self { name: messages.word("score", kind), value: value.min(100), grade }
    }
}

impl<'a> View<'a> {
    pub fn new(report: &'a Report, messages: &'a Messages) -> Self {
        Self { report, messages, site: shown::site(&report.site), findings: Finding::all(&report.judgement, messages) }
    }

    pub fn overall(&self) -> Option<Score> {
        self.report.judgement.score.map(|value| Score::new("overall", value, self.messages))
    }

    pub fn part(&self, kind: &str) -> Option<Score> {
        let (_, value) = self.report.judgement.scores.iter().find(|(name, _)| name == kind)?;
        Some(Score::new(kind, *value, self.messages))
    }

    pub fn scores(&self) -> [Option<Score>; 3] {
        [self.overall(), self.part("found"), self.part("customers")]
    }

    pub fn parts(&self) -> Vec<Score> {
        self.report.judgement.scores.iter().map(|(kind, value)| Score::new(kind, *value, self.messages)).collect()
    }

    pub fn outcome(&self) -> String {
        self.messages.word("outcome", self.report.outcome.as_ref())
    }

    /// Why the site has no score.
    pub fn obstacle(&self) -> String {
        self.findings.first().map_or_else(|| self.outcome(), Finding::title)
    }

    /// In English, from the host.
    pub fn reason(&self) -> Option<String> {
        self.report.reason.as_deref().map(shown::line)
    }

    /// The date, and how many pages were read.
    pub fn scope(&self) -> String {
        let pages = lookup(&self.report.judgement.extra, "pages_read").filter(|count| *count != "0");
        let pages = pages.map(|count| format!(" · {}", self.messages.count("pages-read", shown::line(count))));
        self.messages.date(&self.report.checked_at) + &pages.unwrap_or_default()
    }

    /// The report in a sentence or two.
    pub fn verdict(&self) -> String {
        let is_whole = matches!(self.report.outcome, Outcome::Complete | Outcome::Truncated);
        let verdict = match (self.report.judgement.score, self.faults().next()) {
            (None, _) => self.messages.say("verdict-unscored"),
            (_, Some(worst)) => self
                .messages
                .fill(&format!("verdict-{}", worst.severity()), &[("problem", &in_mid_sentence(&worst.title()))]),
            (_, None) => self.messages.say("verdict-sound"),
        };
        // A site that is down has no robots.txt either, but that is not what its owner needs to hear first.
        let is_down = self.findings.iter().any(|finding| finding.record.id == "site.down");
        if is_whole || is_down { verdict } else { format!("{}. {verdict}", self.outcome()) }
    }

    pub fn faults(&self) -> impl Iterator<Item = &Finding<'a>> {
        self.findings.iter().filter(|finding| finding.is_fault())
    }

    /// What to fix first or, with no score, what stood in the way.
    pub fn foremost(&self) -> Vec<Finding<'a>> {
        let is_scored = self.report.judgement.score.is_some();
        self.findings.iter().filter(|finding| finding.is_fault() || !is_scored).take(FIRST_FIXES).copied().collect()
    }

    pub fn foremost_heading(&self) -> String {
        self.messages.say(if self.report.judgement.score.is_some() { "first-fixes" } else { "first-obstacles" })
    }

    pub fn further_faults(&self) -> usize {
        self.faults().count().saturating_sub(FIRST_FIXES)
    }

    /// Each severity that has faults, with their number.
    pub fn tally(&self) -> Vec<(&'static str, usize)> {
        let count = |severity| self.faults().filter(|finding| finding.record.severity == severity).count();
        SEVERITIES
            .iter()
            .map(|severity| (severity.as_ref(), count(*severity)))
            .filter(|(_, count)| *count > 0)
            .collect()
    }

    pub fn strengths(&self) -> Vec<String> {
        let held = Strength::VARIANTS.iter().filter(|&&strength| judge::has_strength(&self.report.judgement, strength));
        held.map(|strength| self.messages.word("strength", strength.as_ref())).collect()
    }

    /// How many of the site's own links were tried.
    pub fn links_tried(&self) -> Option<String> {
        let count = |name| lookup(&self.report.judgement.extra, name).map(shown::line);
        let (tried, found) = (count("links_tried")?, count("links_found").filter(|count| count != "0")?);
        Some(self.messages.fill("links-tried", &[("tried", &tried), ("found", &found)]))
    }

    pub fn score_change(&self) -> Option<String> {
        self.changes()?.score
    }

    pub fn changes(&self) -> Option<Changes<'a>> {
        Changes::of(self.report, self.messages)
    }
}

pub fn in_mid_sentence(title: &str) -> String {
    let word = title.split(' ').next().unwrap_or_default();
    let is_name = NAMES.iter().any(|name| word.starts_with(name)) || word.chars().skip(1).any(char::is_uppercase);
    let (first, rest) = title.split_at(title.ceil_char_boundary(1));
    if is_name { title.into() } else { first.to_lowercase() + rest }
}
