//! Precision, recall and F1, each with a 95% interval.
//!
//! The intervals come from a Bayesian bootstrap. For independent cases of one weight it gives Clopper and Pearson's
//! interval, and unlike their formula it also serves weighted cases, cases that come in groups, and F1. It is seeded, so
//! the same cases give the same intervals.

use serde::Serialize;

const ROUNDS: usize = 2000;
const TAIL: f64 = 0.025;

/// Counts of cases, or sums of their weights.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub true_positives: f64,
    pub false_positives: f64,
    pub false_negatives: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Interval {
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

/// A measure is None if no case bears on it, as with precision when nothing was called a match.
#[derive(Clone, Copy, Default)]
pub struct Measures {
    pub precision: Option<Interval>,
    pub recall: Option<Interval>,
    pub f1: Option<Interval>,
}

impl Tally {
    pub const ONE_OF_EACH: Self = Self { true_positives: 1.0, false_positives: 1.0, false_negatives: 1.0 };

    pub fn of_case(is_predicted: bool, is_true: bool, weight: f64) -> Self {
        let weight_if = |holds: bool| if holds { weight } else { 0.0 };
        Self {
            true_positives: weight_if(is_predicted && is_true),
            false_positives: weight_if(is_predicted && !is_true),
            false_negatives: weight_if(!is_predicted && is_true),
        }
    }

    pub fn add(&mut self, other: Self, times: f64) {
        self.true_positives += times * other.true_positives;
        self.false_positives += times * other.false_positives;
        self.false_negatives += times * other.false_negatives;
    }

    /// Precision, recall and F1. Each is NaN if no case bears on it.
    pub fn shares(self) -> [f64; 3] {
        let errors = [self.false_positives, self.false_negatives, (self.false_positives + self.false_negatives) / 2.0];
        errors.map(|errors| self.true_positives / (self.true_positives + errors))
    }
}

impl Measures {
    /// Computes the measures by resampling `groups`, which must be independent. The lower bound adds an imaginary
    /// mistake and the upper bound an imaginary success, weighted by `one_case`, so a sample without mistakes still
    /// gets an interval of some width.
    pub fn of(groups: &[Tally], one_case: Tally) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let mut exponential = || -(1.0 - random.f64()).ln();
        let success = Tally { true_positives: one_case.true_positives, ..Tally::default() };
        let mistake = Tally { true_positives: 0.0, ..one_case };
        let round = |_| {
            let mut resampled = Tally::default();
            groups.iter().for_each(|group| resampled.add(*group, exponential()));
            [mistake, success].map(|further| {
                let mut tally = resampled;
                tally.add(further, exponential());
                tally.shares()
            })
        };
        let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
        let mut total = Tally::default();
        groups.iter().for_each(|group| total.add(*group, 1.0));
        let [precision, recall, f1] = [0, 1, 2].map(|measure| {
            let share = Some(total.shares()[measure]).filter(|share| share.is_finite())?;
            let [low, high] = [(0, TAIL), (1, 1.0 - TAIL)].map(|(end, quantile)| {
                let mut shares: Vec<_> = rounds.iter().map(|round| round[end][measure]).collect();
                *shares.select_nth_unstable_by((quantile * ROUNDS as f64) as usize, f64::total_cmp).1
            });
            Some(Interval { share: rounded(share), low: rounded(low.min(share)), high: rounded(high.max(share)) })
        });
        Self { precision, recall, f1 }
    }
}

pub fn rounded(share: impl Into<f64>) -> f64 {
    (1000.0 * share.into()).round() / 1000.0
}

impl std::fmt::Display for Interval {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{:.3} ({:.3} to {:.3})", self.share, self.low, self.high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn independent_cases_get_clopper_and_pearsons_interval() {
        let cases: Vec<_> = (0..50).map(|index| Tally::of_case(true, index < 40, 1.0)).collect();
        let Measures { precision, recall, .. } = Measures::of(&cases, Tally::ONE_OF_EACH);
        let (precision, recall) = (precision.unwrap(), recall.unwrap());
        // These are the exact ends for 40 of 50, and the lower one for 40 of 40.
        for (found, exact) in [(precision.low, 0.663), (precision.high, 0.900), (recall.low, 0.912)] {
            assert!((found - exact).abs() < 0.01, "{found} {exact}");
        }
        assert_eq!((precision.share, recall.high), (0.8, 1.0));
        assert!(Measures::of(&[Tally::of_case(false, true, 1.0)], Tally::ONE_OF_EACH).precision.is_none());
    }
}
