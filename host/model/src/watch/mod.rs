//! The one rule for what is news about a site, and for when it is checked next. Both are pure functions of its last
//! checks, so the alerts, the monthly summary and the list cannot disagree.
//!
//! A fault is open from the audit that finds it to the audit that shows it mended. An audit that cannot see the fault,
//! as during an outage, leaves it open. So each fault is told once when it comes, and once when it is mended. One that
//! only became milder, or no longer applies, is closed without an alert.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::agency::Watch;
use crate::clock::{DAY, HOUR, Millis};
use crate::report::{CheckState, Finding, Judgement, Severity};
use crate::{Outcome, Report};

pub const EXPIRING: &str = "tls.expiring";
const SCRIPTS_ONLY: &str = "site.js-shell";
/// These findings are below critical, and still deserve an alert when a site newly has them.
const ALSO_ALERTING: [&str; 10] = [
    EXPIRING, "tls.invalid", "tls.absent", SCRIPTS_ONLY, "site.hidden-spam", "page.dangerous-script",
    "lead.dead-button", "lead.call-link-broken", "lead.whatsapp-broken", "lead.contact-mismatch",
];
/// These findings say why a site cannot be read. A change from one of them to another is still the same outage.
const OUTAGE_CAUSES: [&str; 9] = [
    "site.unreachable", "site.down", "site.blank", "site.home-error", "site.parked", "site.challenge", "site.moved",
    "robots.unavailable", "robots.blocks-us",
];
/// A site that asks us to wait is tried on this many days in a row, and then counts as down.
pub const DAYS_OF_TRYING: usize = 3;
/// A site is checked this long before its certificate expires, whatever its period.
const CERTIFICATE_NOTICE: Millis = 10 * DAY;
/// A site that is down is checked daily for this long, so that its recovery is told in time.
const DAILY_WHILE_DOWN: Millis = 14 * DAY;
/// The earliest that a new check can follow, since a result is reused for 24 hours (A13).
const NEXT_DAY: Millis = DAY + 60_000;

pub struct Check {
    pub report: Report,
    /// Whether the site was watched then, so that what the check found has been told.
    pub was_watched: bool,
}

/// What one check has shown that is new. It is stored as JSON, so a new field needs a default.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct News {
    pub checked_at: Millis,
    pub outcome: Outcome,
    pub went_down: bool,
    /// If the site has come back, the time of the check that first found it down.
    pub back_since: Option<Millis>,
    /// The new findings, with as much as their titles need.
    pub broke: Judgement,
    /// The ids of the checks whose findings are mended.
    pub mended: Vec<String>,
    /// When the certificate expires, if that is among the new findings.
    pub expires_at: Option<Millis>,
}

impl News {
    pub fn is_bad(&self) -> bool {
        self.went_down || !self.broke.findings.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        !self.is_bad() && self.back_since.is_none() && self.mended.is_empty()
    }
}

/// Whether the site worked at this check. None if the check says nothing about that.
pub fn works(report: &Report) -> Option<bool> {
    let judgement = &report.judgement;
    match report.ending.outcome {
        _ if judgement.score.is_some() || judgement.state_of(SCRIPTS_ONLY) == Some(CheckState::Fail) => Some(true),
        Outcome::Excluded | Outcome::Forgotten => None,
        Outcome::Deferred if !judgement.has_finding(Severity::Critical) => None,
        _ => Some(false),
    }
}

/// A fault or an outage that has not been seen mended.
#[derive(Clone, Copy)]
struct Open {
    since: Millis,
    is_told: bool,
}

/// What a site's checks amount to.
#[derive(Default)]
pub struct Timeline {
    /// The news of each check, the oldest first. Most are empty.
    pub news: Vec<News>,
    faults: BTreeMap<String, Open>,
    outage: Option<Open>,
    has_worked: bool,
    deferrals_in_a_row: usize,
    /// When the last certificate that was seen expires.
    expires_at: Option<Millis>,
}

impl Timeline {
    /// The timeline of what deserves an alert. The checks come the oldest first.
    pub fn of_alerts(checks: &[Check]) -> Self {
        Self::of(checks, Severity::Critical)
    }

    /// The timeline of all findings that are at least this serious.
    pub fn of(checks: &[Check], least: Severity) -> Self {
        let mut timeline = Self::default();
        for check in checks {
            let news = timeline.follow(check, least);
            timeline.news.push(news);
        }
        timeline
    }

    /// The last check's alert, if it has any news. That a hidden finding is gone is no news, but that it is back is.
    pub fn alert(&self, hidden: &[String]) -> Option<News> {
        let mut news = self.news.last()?.clone();
        news.mended.retain(|id| !hidden.contains(id));
        (!news.is_empty()).then_some(news)
    }

    /// Whether something that broke under watch is still broken.
    pub fn is_broken(&self, hidden: &[String]) -> bool {
        self.outage.is_some_and(|it| it.is_told)
            || self.faults.iter().any(|(id, it)| it.is_told && !hidden.contains(id))
    }

    /// When a watch checks the site next. None if it has had no check.
    pub fn next_check(&self, watch: Watch) -> Option<Millis> {
        let last = self.news.last()?.checked_at;
        let is_newly_down = self.outage.is_some_and(|outage| outage.is_told && last - outage.since < DAILY_WHILE_DOWN);
        let for_certificate = self.expires_at.and_then(|expiry| match self.faults.get(EXPIRING) {
            Some(fault) if !fault.is_told => Some(last),
            // A check just after the expiry tells whether the certificate was renewed.
            Some(_) => Some(expiry + HOUR).filter(|time| *time > last),
            None => Some(expiry - CERTIFICATE_NOTICE).filter(|time| *time > last),
        });
        let times = [Some(last + watch.period()), is_newly_down.then_some(last), for_certificate];
        times.into_iter().flatten().min().map(|time| time.max(last + NEXT_DAY))
    }

    fn follow(&mut self, Check { report, was_watched }: &Check, least: Severity) -> News {
        let (judgement, opening) = (&report.judgement, Open { since: report.checked_at, is_told: *was_watched });
        let mut news = News {
            checked_at: report.checked_at,
            outcome: report.ending.outcome,
            broke: judgement.for_titles(),
            ..News::default()
        };
        self.deferrals_in_a_row = if news.outcome == Outcome::Deferred { self.deferrals_in_a_row + 1 } else { 0 };
        let is_given_up = self.deferrals_in_a_row >= DAYS_OF_TRYING;
        let Some(works) = works(report).or(is_given_up.then_some(false)) else { return news };
        if works {
            news.back_since = self.outage.take().map(|outage| outage.since);
        } else if self.outage.is_none() {
            // A site that has kept our bot out from the start may well work for its visitors.
            news.went_down = self.has_worked || judgement.has_finding(Severity::Critical);
            self.outage = Some(Open { is_told: *was_watched && news.went_down, ..opening });
        }
        let counts = |finding: &Finding| finding.severity <= least || ALSO_ALERTING.contains(&finding.id.as_str());
        news.mended = self.close_faults(judgement, counts);

        let expires_at = report.certificate.as_ref().and_then(|it| it.not_after.parse::<jiff::Timestamp>().ok());
        let expires_at = expires_at.map(|time| time.as_millisecond());
        for finding in &judgement.findings {
            let is_news = match self.faults.get(&finding.id) {
                _ if OUTAGE_CAUSES.contains(&finding.id.as_str()) => news.went_down,
                _ if !counts(finding) => false,
                // An expiry is a deadline, so it is told even if it was seen before the watch began.
                Some(fault) if finding.id == EXPIRING => {
                    *was_watched && !fault.is_told || expires_at != self.expires_at
                }
                Some(_) => false,
                None => true,
            };
            if is_news && !OUTAGE_CAUSES.contains(&finding.id.as_str()) {
                self.faults.insert(finding.id.clone(), opening);
            }
            // A site's first check has nothing to differ from, so only what is urgent by itself is news there.
            let is_urgent = finding.severity <= least || finding.id == EXPIRING;
            if is_news && (is_urgent || !self.news.is_empty()) {
                news.broke.findings.push(finding.for_title());
                news.expires_at = news.expires_at.or(expires_at.filter(|_| finding.id == EXPIRING));
            }
        }
        self.has_worked |= works;
        self.expires_at = expires_at.or(self.expires_at.filter(|_| !works));
        news
    }

    /// Closes the faults that the judgement shows to be gone, and gives the ids of those that were really mended. One
    /// that has only become milder, or lost its subject, is closed in silence.
    fn close_faults(&mut self, judgement: &Judgement, counts: impl Fn(&Finding) -> bool) -> Vec<String> {
        let mut mended = Vec::new();
        self.faults.retain(|id, _| {
            let is_mended = judgement.shows_mended(id);
            mended.extend(is_mended.then(|| id.clone()));
            let is_unseen = judgement.checks.is_empty() || judgement.state_of(id) == Some(CheckState::Unknown);
            !is_mended && (is_unseen || judgement.findings.iter().any(|finding| finding.id == *id && counts(finding)))
        });
        mended
    }
}
