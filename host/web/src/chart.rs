//! A site's score over time, as a drawing that needs no style sheet, so that it can stand in a summary too.

use askama::Template;

use model::Report;
use model::clock::{Millis, in_kazakhstan};

/// The edges of the plot in a drawing of 400 by 150. A score is 1 unit high.
const LEFT: i64 = 36;
const RIGHT: i64 = 388;
const BOTTOM: i64 = 120;

#[derive(Template)]
#[template(path = "chart.svg", escape = "html")]
pub struct Chart {
    points: Vec<Point>,
    label: String,
}

struct Point {
    x: i64,
    y: i64,
    date: String,
    /// None for a check that found the site down. The line then falls to zero.
    score: Option<u8>,
}

impl Chart {
    /// The chart of checks, which come the oldest first. None unless there are two at different times.
    pub fn of(checks: &[(Millis, Option<u8>)], label: String) -> Option<Self> {
        let (first, last) = checks
            .first()
            .zip(checks.last())
            .map(|(first, last)| (first.0, last.0))
            .filter(|(first, last)| first < last)?;
        let point = |&(time, score): &(Millis, Option<u8>)| Point {
            x: LEFT + (RIGHT - LEFT) * (time - first) / (last - first),
            y: BOTTOM - i64::from(score.unwrap_or(0)),
            date: date(time),
            score,
        };
        Some(Self { points: checks.iter().map(point).collect(), label })
    }
}

impl Point {
    fn colour(&self) -> &'static str {
        match self.score.as_ref().map(export::leads::grade) {
            Some("good") => "#157a45",
            Some("fair") => "#b06d00",
            _ => "#bd2227",
        }
    }
}

/// The day that a time falls on in Kazakhstan.
pub fn date(time: Millis) -> String {
    in_kazakhstan(time)[.."2026-12-31".len()].into()
}

/// Whether a check belongs in a chart: it has a score, or it found the site down. One that was only put off, or that saw
/// a page of scripts, has neither.
pub fn shows(report: &Report) -> bool {
    report.judgement.score.is_some() || model::watch::works(report) == Some(false)
}
