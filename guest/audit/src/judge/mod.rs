//! From a site's record to findings and scores.

mod check;
mod checks;
mod features;
mod page;
mod reach;
mod saved;
mod score;
mod site;
mod spot;
mod stand_in;
mod verdict;

use std::collections::BTreeSet;

use crate::vendors::Role;
use crate::wit::audit_types::{CheckState, Finding, Judgement, PageLine, SiteRecord};
pub use check::Strength;
use check::{Check, Goal};
pub use features::Feature;
use reach::Weighed;
use site::Site;
use verdict::Verdict;

/// A template's fault can stand on every page and in every link; the count tells the rest.
const MAX_EVIDENCE: usize = 25;

pub fn judge(record: &SiteRecord) -> Judgement {
    let site = Site::new(record);
    let (mut states, mut faults, mut cleared) = (Vec::new(), Vec::new(), Vec::new());
    for check in checks::all() {
        let state = match check.run(&site) {
            Verdict::Pass => CheckState::Pass,
            Verdict::NotApplicable => CheckState::NotApplicable,
            Verdict::Unknown => CheckState::Unknown,
            Verdict::Cleared => {
                cleared.push(check.id.into());
                CheckState::Unknown
            }
            Verdict::Fail(fault) => {
                faults.push(reach::weigh(&site, check, fault));
                CheckState::Fail
            }
        };
        states.push((check.id.into(), state));
    }
    faults.sort_by(|one, other| one.severity.cmp(&other.severity).then(other.reach.total_cmp(&one.reach)));
    let (links_tried, links_found) = site.link_counts();
    let counts = [("pages_read", site.read().count()), ("links_tried", links_tried), ("links_found", links_found)];

    let platform = site.vendors(Role::Platform).next().map(|vendor| vendor.id.into());
    let subject = saved::is_inner_page(&site).then(|| ("subject".into(), "page".into()));
    // The developer's page fills its fixes in from these, also after the record is gone.
    let city = site.city().map(|city| ("city".into(), city.english.into()));
    let sitemap = record.sitemaps.iter().find(|file| file.status == Some(200) && file.failure.is_none());
    let notes = subject.into_iter().chain(city).chain(sitemap.map(|file| ("sitemap".into(), file.url.clone())));
    let mut judgement = Judgement {
        score: None,
        scores: Vec::new(),
        findings: faults.into_iter().map(finding).collect(),
        checks: states,
        cleared,
        preview: preview(&site),
        pages: record.pages.iter().map(page_line).collect(),
        platform,
        speed: record.speed.clone(),
        extra: counts.map(|(name, count)| (name.into(), count.to_string())).into_iter().chain(notes).collect(),
    };
    if site.is_readable() {
        score::set(&mut judgement);
        features::note(&site, &mut judgement);
    }
    saved::drop_stand_in_address(record, &mut judgement);
    judgement
}

pub fn without_checks(mut judgement: Judgement, ids: &[String]) -> Judgement {
    let findings_before = judgement.findings.len();
    judgement.findings.retain(|finding| !ids.contains(&finding.id));
    judgement.checks.retain(|(id, _)| !ids.contains(id));
    if judgement.score.is_some() && judgement.findings.len() < findings_before {
        score::set(&mut judgement);
    }
    judgement
}

/// The score that the check lowers. A check of another judge is taken to lower both.
pub fn goal_of(id: &str) -> Goal {
    checks::all().find(|check| check.id == id).map_or(Goal::Both, |check| check.goal)
}

/// Whether all checks that prove the strength have passed, and none has found a fault that gainsays it.
pub fn has_strength(judgement: &Judgement, strength: Strength) -> bool {
    let has_passed = |check: &Check| judgement.has_passed(check.id);
    let has_fault = |check: &Check| {
        judgement.findings.iter().any(|found| found.id == check.id && found.severity != check::Severity::Info)
    };
    judgement.score.is_some()
        && checks::all().filter(|check| check.proves == Some(strength)).all(has_passed)
        && !checks::all().filter(|check| check.gainsays.contains(&strength)).any(has_fault)
}

impl Judgement {
    /// Whether the check has been hidden or ignored, which removes it from the judgement.
    pub(crate) fn hides(&self, check: &str) -> bool {
        self.checks.iter().all(|(id, _)| id != check)
    }

    pub(crate) fn has_passed(&self, check: &str) -> bool {
        self.checks.iter().any(|(id, state)| id == check && *state == CheckState::Pass)
    }
}

fn finding(Weighed { check, mut fault, severity, reach }: Weighed) -> Finding {
    let mut listed = BTreeSet::new();
    let pages =
        fault.evidence.iter().filter_map(|evidence| evidence.page.clone()).filter(|page| listed.insert(page.clone()));
    let pages = pages.take(MAX_EVIDENCE).collect();
    let count = fault.evidence.len() as u32;
    fault.evidence.truncate(MAX_EVIDENCE);
    Finding {
        id: check.id.into(),
        severity,
        count,
        pages,
        evidence: fault.evidence,
        extra: vec![("reach".into(), format!("{reach:.3}"))],
    }
}

fn preview(site: &Site) -> Vec<(String, String)> {
    let Some(home) = site.front() else { return Vec::new() };
    let own = [
        ("url", Some(home.url.as_str())),
        ("title", home.facts.title.as_deref()),
        ("description", home.facts.description.as_deref()),
    ];
    let shared = ["og:title", "og:description", "og:image"].map(|property| (property, home.open_graph(property)));
    own.into_iter().chain(shared).filter_map(|(name, value)| Some((name.into(), value?.into()))).collect()
}

fn page_line(page: &crate::wit::audit_types::Page) -> PageLine {
    let asked = page.redirects.first().map(|hop| ("asked".into(), hop.url.clone()));
    PageLine {
        url: page.url.clone(),
        status: page.status,
        title: page.facts.as_ref().and_then(|facts| facts.title.clone()),
        failure: page.failure.as_ref().map(|failure| failure.code.clone()),
        extra: asked.into_iter().collect(),
    }
}
