//! A month's summary for a client: what broke, what was mended, and the score over time.

use askama::Template;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

use super::chart::{self, Chart, date};
use super::{App, Problem};
use export::leads::grade;
use jobs::watch::{self, Told};
use messages::Messages;
use model::Language;
use model::agency::{Branding, Client};
use model::clock::{KAZAKHSTAN_OFFSET, Millis};
use model::contact::{self, ContactPart};
use model::firm::Standing;
use model::report::Severity;
use model::watch::{Check, Timeline};

const CHARTED_MONTHS: i32 = 6;

/// A calendar month in Kazakhstan, by its first day.
#[derive(Clone, Copy, PartialEq)]
pub struct Month(Date);

impl Month {
    pub fn of(time: Millis) -> Self {
        let local = Timestamp::from_millisecond(time + KAZAKHSTAN_OFFSET).unwrap_or_default();
        Self(TimeZone::UTC.to_datetime(local).date().first_of_month())
    }

    /// Reads a month as in `2026-12`.
    pub fn parse(text: &str) -> Option<Self> {
        format!("{text}-01").parse().ok().filter(|day: &Date| (2000..3000).contains(&day.year())).map(Self)
    }

    /// When the month begins that comes so many months after this one.
    fn start_after(self, months: i32) -> Millis {
        let start = TimeZone::UTC.to_timestamp(self.0.saturating_add(months.months()).into());
        start.unwrap_or_default().as_millisecond() - KAZAKHSTAN_OFFSET
    }

    pub fn name(self, messages: &Messages) -> String {
        format!("{} {}", messages.get(&format!("month-{}", self.0.month())), self.0.year())
    }
}

impl std::fmt::Display for Month {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}-{:02}", self.0.year(), self.0.month())
    }
}

#[derive(Template)]
#[template(path = "summary.html")]
struct Summary {
    messages: &'static Messages,
    language: Language,
    branding: Branding,
    contact: Vec<ContactPart>,
    site: String,
    month: Month,
    /// The month's checks, each with its time and its score.
    checks: Vec<(Millis, Option<u8>)>,
    /// The last score before the month.
    score_before: Option<u8>,
    chart: Option<Chart>,
    /// The month's news, each with its time.
    news: Vec<(Millis, Told)>,
    /// The titles of the main faults at the month's last check.
    open_faults: Vec<String>,
}

impl Summary {
    fn headline(&self) -> String {
        let number = |score: Option<u8>| score.unwrap_or_default().into();
        let last_score = self.checks.last().and_then(|(_, score)| *score);
        let first_score = self.score_before.or(self.checks.iter().find_map(|(_, score)| *score));
        let id = match (first_score, last_score) {
            (_, None) => "summary-unscored",
            (first, last) if first == last => "summary-steady",
            _ => "summary-changed",
        };
        self.messages.with(id, &[("before", number(first_score)), ("now", number(last_score))])
    }

    /// What broke and what was mended: each section's id, and its lines with their dates.
    fn sections(&self) -> [(&'static str, Vec<(String, &String)>); 2] {
        let dated = |lines_of: fn(&Told) -> &Vec<String>| {
            self.news.iter().flat_map(|(time, told)| lines_of(told).iter().map(|line| (date(*time), line))).collect()
        };
        [("summary-broke", dated(|told| &told.bad)), ("summary-mended", dated(|told| &told.good))]
    }
}

impl App {
    /// The summary as a page that stands alone. It is of the last check's month, if none is given.
    pub(super) async fn summary(
        &self,
        client: &Client,
        month: Option<Month>,
        language: Language,
    ) -> Result<(Month, String), Problem> {
        let until = month.map_or(Millis::MAX, |month| month.start_after(1));
        let mut checks = self.store.reports.last_checks(&client.account, &client.site, until).await?;
        let last_month = Month::of(checks.last().ok_or(Problem::NotFound)?.report.checked_at);
        let month =
            Some(last_month).filter(|last| month.is_none_or(|asked| asked == *last)).ok_or(Problem::NotFound)?;
        let (hidden, branding) = (self.hidden_for(Some(client)), self.branding_of(&client.account).await?);
        let site = model::site::readable(&client.site.shop_name());
        let render = self.sandbox.run(move |sandbox| {
            checks.iter_mut().try_for_each(|check| sandbox.hide_checks(&mut check.report, &hidden))?;
            let timeline = Timeline::of(&checks, Severity::Low);
            // The site's very first check finds faults that were there before, and nothing has broken then.
            let is_told =
                |(index, news): &(usize, &model::watch::News)| *index > 0 && news.checked_at >= month.start_after(0);
            let news: Vec<_> = timeline.news.iter().enumerate().filter(is_told).map(|(_, news)| news).collect();
            let told = watch::in_words(sandbox, &news, language)?;
            let scores = scores_of(&checks);
            let since = |months: i32| &scores[scores.partition_point(|(time, _)| *time < month.start_after(months))..];
            let messages = Messages::of_web_app(language);
            let summary = Summary {
                checks: since(0).to_vec(),
                score_before: scores[..scores.len() - since(0).len()].iter().rev().find_map(|(_, score)| *score),
                chart: Chart::of(since(1 - CHARTED_MONTHS), messages.get("history")),
                news: news.iter().map(|news| news.checked_at).zip(told).collect(),
                open_faults: sandbox
                    .finding_titles(
                        Vec::from_iter(checks.last().map(|last| Standing::of(&last.report).judgement)),
                        language,
                    )?
                    .concat(),
                contact: contact::parts(branding.contact.as_deref().unwrap_or_default()),
                messages,
                language,
                branding,
                site,
                month,
            };
            anyhow::Ok(summary.render()?)
        });
        Ok((month, render.await?))
    }
}

fn scores_of(checks: &[Check]) -> Vec<(Millis, Option<u8>)> {
    let charted = checks.iter().map(|check| &check.report).filter(|report| chart::shows(report));
    charted.map(|report| (report.checked_at, report.judgement.score)).collect()
}
