//! Applies the rule of `model::watch` to a stored site, and puts its news in words.

use anyhow::Result;

use crate::Services;
use messages::Messages;
use model::agency::Client;
use model::clock::{Millis, in_kazakhstan};
use model::watch::{Check, EXPIRING, News, Timeline};
use model::{Language, Report};
use sandbox::Sandbox;
use store::WatchState;

/// The timeline of the site's alerts, without the checks that the operator ignores. It ends with `latest`, if a report
/// that is not stored yet is given.
pub async fn timeline(services: &Services, client: &Client, latest: Option<&Report>) -> Result<Timeline> {
    let until = latest.map_or(Millis::MAX, |report| report.checked_at);
    let mut checks = services.store.reports.last_checks(&client.account, &client.site, until).await?;
    checks.extend(latest.map(|report| Check { report: report.clone(), was_watched: client.watch.is_some() }));
    for check in &mut checks {
        check.report.judgement.findings.retain(|finding| !services.config.audit.ignore.contains(&finding.id));
    }
    Ok(Timeline::of_alerts(&checks))
}

/// Where the site's watch stands. None if it is not watched. A site that has had no check is due at once.
pub fn state(timeline: &Timeline, client: &Client, now: Millis) -> Option<WatchState> {
    Some(WatchState {
        due_at: timeline.next_check(client.watch?).unwrap_or(now),
        is_broken: timeline.is_broken(&client.hidden),
    })
}

/// News in a reader's language.
#[derive(Default)]
pub struct Told {
    /// A line for each thing that broke, and for each that was mended.
    pub bad: Vec<String>,
    pub good: Vec<String>,
    /// The title of each new finding, and of each mended check.
    pub broke_titles: Vec<String>,
    pub mended_titles: Vec<String>,
}

pub fn in_words(sandbox: &Sandbox, all_news: &[&News], language: Language) -> Result<Vec<Told>> {
    let messages = Messages::of_web_app(language);
    let at = |id: &str, time: Millis| messages.with(id, &[("time", in_kazakhstan(time).into())]);
    let titles = sandbox.finding_titles(all_news.iter().map(|news| news.broke.clone()).collect(), language)?;
    let mended_ids: Vec<_> = all_news.iter().flat_map(|news| news.mended.clone()).collect();
    let mut mended_titles = sandbox.passed_titles(&mended_ids, language)?.into_iter();
    let told = |(news, broke_titles): (&&News, Vec<String>)| {
        let mut faults = news.broke.findings.iter().zip(&broke_titles).map(|(finding, title)| match news.expires_at {
            Some(time) if finding.id == EXPIRING => format!("{title}: {}", in_kazakhstan(time)),
            _ => title.clone(),
        });
        // The gravest finding of a site that went down is the cause, and shares the outage's line.
        let outage = news.went_down.then(|| match faults.next() {
            Some(cause) => format!("{}. {cause}", messages.get("alert-down")),
            None => format!("{}: {}", messages.get("alert-down"), messages.get(&format!("state-{}", news.outcome))),
        });
        let mended_titles: Vec<_> = mended_titles.by_ref().take(news.mended.len()).collect();
        let good =
            news.back_since.map(|time| at("alert-back", time)).into_iter().chain(mended_titles.clone()).collect();
        Told { bad: outage.into_iter().chain(faults).collect(), good, broke_titles, mended_titles }
    };
    Ok(all_news.iter().zip(titles).map(told).collect())
}
