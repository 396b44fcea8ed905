//! Google's measurements of the home page.

use super::messages::Messages;
use super::view::Score;
use crate::wit::audit_types::Judgement;

#[derive(Clone, Copy)]
enum Unit {
    Milliseconds,
    Ratio,
    Hundredths,
}

/// Each with the most that Google calls good, and the most that it does not call poor.
const METRICS: [(&str, Unit, f64, f64); 8] = [
    ("first-contentful-paint", Unit::Milliseconds, 1800.0, 3000.0),
    ("largest-contentful-paint", Unit::Milliseconds, 2500.0, 4000.0),
    ("speed-index", Unit::Milliseconds, 3400.0, 5800.0),
    ("total-blocking-time", Unit::Milliseconds, 200.0, 600.0),
    ("cumulative-layout-shift", Unit::Ratio, 0.1, 0.25),
    ("field-largest-contentful-paint-ms", Unit::Milliseconds, 2500.0, 4000.0),
    ("field-interaction-to-next-paint", Unit::Milliseconds, 200.0, 500.0),
    ("field-cumulative-layout-shift-score", Unit::Hundredths, 10.0, 25.0),
];

pub struct Speed {
    pub score: Score,
    /// How soon the main content shows, as a sentence.
    pub wait: Option<String>,
    pub metrics: Vec<Metric>,
}

pub struct Metric {
    pub name: String,
    pub value: String,
    pub limit: String,
    pub grade: &'static str,
}

impl Speed {
    pub fn of(judgement: &Judgement, messages: &Messages) -> Option<Self> {
        let measured = |name: &str| {
            judgement
                .speed
                .iter()
                .find(|(metric, _)| metric == name)
                .map(|(_, value)| *value)
                .filter(|value| value.is_finite())
        };
        let metric = |(name, unit, good, fair): (&str, Unit, f64, f64)| {
            let value = measured(name)?;
            Some(Metric {
                name: messages.word("metric", name),
                value: amount(value, unit, messages),
                limit: amount(good, unit, messages),
                grade: ["good", "fair", "poor"][usize::from(value > good) + usize::from(value > fair)],
            })
        };
        let wait = |time| messages.fill("speed-wait", &[("time", &amount(time, Unit::Milliseconds, messages))]);
        Some(Self {
            score: Score::new("speed", measured("score")?.round() as u8, messages),
            wait: measured("largest-contentful-paint").map(wait),
            metrics: METRICS.into_iter().filter_map(metric).collect(),
        })
    }
}

fn amount(value: f64, unit: Unit, messages: &Messages) -> String {
    match unit {
        Unit::Milliseconds if value < 1000.0 => messages.count("milliseconds", messages.decimal(value, 0)),
        Unit::Milliseconds => messages.count("seconds", messages.decimal(value / 1000.0, 1)),
        Unit::Ratio => messages.decimal(value, 2),
        Unit::Hundredths => messages.decimal(value / 100.0, 2),
    }
}
