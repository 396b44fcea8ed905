//! One self-contained HTML page on a dataset.

use anyhow::Result;
use askama::Template;

use super::shops::Assessment;
use super::statistics::{Counts, Statistics};
use super::{Filter, Selection};
use model::clock::rfc3339;

const MAX_BARS: usize = 15;
/// A list of shops shows this many at first, and the others when the reader opens them.
const SHOPS_IN_VIEW: usize = 10;

#[derive(Template)]
#[template(path = "overview.html")]
struct Page<'a> {
    statistics: &'a Statistics,
    period: Option<String>,
    filters: Vec<String>,
    flagged: Vec<&'a Assessment>,
    plots: Vec<Plot>,
}

/// Splits advice at its backticks, so that the template can set every second piece as code.
fn pieces(advice: &str) -> Vec<&str> {
    advice.split('`').collect()
}

struct Plot {
    title: &'static str,
    bars: Vec<Bar>,
}

struct Bar {
    label: String,
    value: String,
    /// The bar's width, in percent of the plot's width.
    width: u64,
}

pub async fn render(selection: &Selection<'_>) -> Result<String> {
    page(&Statistics::gather(selection).await?, &selection.filter)
}

pub(super) fn page(statistics: &Statistics, filter: &Filter) -> Result<String> {
    let filled =
        statistics.fill_rates().into_iter().map(|(label, width)| Bar { label, value: format!("{width}%"), width });
    let bands = statistics.price_bands();
    let unplotted = statistics.rows - bands.iter().map(|(_, count)| count).sum::<u64>();
    let prices = bands.into_iter().map(|(least, count)| (format!("from {}", grouped(least)), count));
    let prices = prices.chain((unplotted > 0).then(|| ("none, 0 or in another unit".into(), unplotted)));
    let plots = vec![
        Plot { title: "Shops by outcome", bars: commonest(&statistics.outcomes) },
        Plot { title: "Shops by platform", bars: commonest(&statistics.platforms) },
        Plot { title: "Shops by source", bars: commonest(&statistics.sources) },
        Plot { title: "Rows that have each field", bars: filled.collect() },
        Plot { title: "Rows by price, in toman", bars: bars(prices.collect()) },
        Plot { title: "Rows by top category", bars: commonest(&statistics.categories) },
    ];
    let (filters, flagged) = (filter.in_words(), statistics.survey.flagged());
    Ok(Page { statistics, period: period(statistics), filters, flagged, plots }.render()?)
}

/// The days from the first sighting to the last, in UTC.
pub(super) fn period(statistics: &Statistics) -> Option<String> {
    let day = |time| rfc3339(time).chars().take("2026-01-01".len()).collect::<String>();
    statistics.period.map(|(first, last)| format!("{} to {}", day(first), day(last)))
}

fn commonest(counts: &Counts) -> Vec<Bar> {
    let mut counts: Vec<_> = counts.iter().map(|(label, count)| (label.clone(), *count)).collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    if counts.len() > MAX_BARS {
        let others = counts.split_off(MAX_BARS - 1);
        counts.push((format!("{} others", grouped(others.len() as u64)), others.iter().map(|(_, count)| count).sum()));
    }
    bars(counts)
}

fn bars(counts: Vec<(String, u64)>) -> Vec<Bar> {
    let most = counts.iter().map(|(_, count)| *count).max().unwrap_or(1);
    counts
        .into_iter()
        .map(|(label, count)| Bar { label, value: grouped(count), width: (100 * count).div_ceil(most) })
        .collect()
}

fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}
