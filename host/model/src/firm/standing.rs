//! What a firm's row shows of its site's latest check, and how much the firm needs an agency.

use serde::{Deserialize, Serialize};

use super::Lack;
use crate::clock::Millis;
use crate::report::{Evidence, Finding, Judgement, Severity};
use crate::{Outcome, Report};

const TOP_FINDINGS: usize = 3;
/// The checks whose critical finding keeps a whole site out of search.
const CLOSED_TO_SEARCH: [&str; 3] = ["robots.blocks-yandex", "robots.blocks-google", "index.home-noindex"];

/// A report, cut down so that a list of many thousands can be held whole.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Standing {
    pub checked_at: Millis,
    pub outcome: Outcome,
    pub reason: Option<String>,
    /// The scores, the platform and the top findings, with as much as their titles need.
    pub judgement: Judgement,
    /// How many findings are critical, high, medium and low.
    pub counts: [usize; 4],
}

/// How much a firm needs an agency. The greatest need sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Need(pub i64);

impl Need {
    pub const DOWN: Self = Self(0);
    pub const CLOSED_TO_SEARCH: Self = Self(1);
    const PROFILE_ONLY: Self = Self(2);
    const NO_SITE: Self = Self(3);
    /// The rank of a site whose pages could not be scored, though one serious fault was seen.
    const UNSCORED_FAULT: Self = Self::of_score(50);
    const UNKNOWN: Self = Self(200);
    pub const UNCHECKED: Self = Self(201);

    const fn of_score(score: u8) -> Self {
        Self(10 + score as i64)
    }

    /// Whether the firm's site is down or closed to search engines.
    pub fn is_urgent(self) -> bool {
        self <= Self::CLOSED_TO_SEARCH
    }

    pub fn of_lack(lack: Lack) -> Self {
        match lack {
            Lack::ProfileOnly => Self::PROFILE_ONLY,
            Lack::NoSite => Self::NO_SITE,
            Lack::BadAddress => Self::UNKNOWN,
        }
    }
}

impl Standing {
    pub const COUNTED: [Severity; 4] = [Severity::Critical, Severity::High, Severity::Medium, Severity::Low];

    pub fn of(report: &Report) -> Self {
        let whole = &report.judgement;
        // A site without a score shows what stood in the way, even if that costs no points.
        let top = whole.findings.iter().filter(|finding| whole.score.is_none() || finding.severity != Severity::Info);
        let judgement = Judgement {
            score: whole.score,
            scores: whole.scores.clone(),
            findings: top.take(TOP_FINDINGS).map(Finding::for_title).collect(),
            ..whole.for_titles()
        };
        Self {
            checked_at: report.checked_at,
            outcome: report.ending.outcome,
            reason: report.ending.reason.as_ref().map(ToString::to_string),
            judgement,
            counts: Self::COUNTED.map(|severity| whole.findings.iter().filter(|it| it.severity == severity).count()),
        }
    }

    pub fn has_critical(&self) -> bool {
        self.counts[0] > 0
    }

    pub fn need(&self) -> Need {
        let findings = &self.judgement.findings;
        let closes = |finding: &Finding| CLOSED_TO_SEARCH.contains(&finding.id.as_str());
        let leads_to_profile = |it: &Evidence| crate::lookup(&it.extra, "target") == Some("profile");
        match self.judgement.score {
            _ if findings.iter().any(closes) => Need::CLOSED_TO_SEARCH,
            Some(score) => Need::of_score(score),
            None if self.has_critical() => Need::DOWN,
            None if findings.iter().flat_map(|finding| &finding.evidence).any(leads_to_profile) => Need::PROFILE_ONLY,
            None if self.counts[1] > 0 => Need::UNSCORED_FAULT,
            None => Need::UNKNOWN,
        }
    }
}
