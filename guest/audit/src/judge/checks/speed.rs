//! Google's measurement of the home page on a phone.

use super::prelude::*;

const POOR: f64 = 50.0;
const GOOD: f64 = 90.0;

pub const CHECKS: &[Check] = &[Check::of_markup("speed.slow", High, Both, slow)];

fn slow(site: &Site) -> Verdict {
    let Some(&(_, score)) = site.record.speed.iter().find(|(name, _)| name == "score") else { return Verdict::Unknown };
    Verdict::fails_if(score < GOOD, at(&site.home().url).value(score).limit(GOOD)).graded(score >= POOR, Medium)
}
