//! How far the answers are from a test that can tell models apart.

use model::review::{LabelSource, Review, Reviewer};
use model::text::counted;

/// With this many pairs, F1 has an interval of about 0.06 on each side.
pub const USABLE_PAIRS: usize = 200;
/// A usable test has at least this many matches, and as many non-matches.
const LEAST_OF_A_LABEL: usize = 30;

#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct Progress {
    pub test_matches: usize,
    pub test_non_matches: usize,
    /// The number of yeses and noes that are for training.
    pub training_answers: usize,
}

impl Progress {
    /// A model's labels count for the test only while a model is the reviewer.
    pub fn of(reviews: &[Review], reviewer: &Reviewer) -> Self {
        let mut progress = Self::default();
        for review in reviews {
            match review.label() {
                None => {}
                Some(_) if !review.is_for_test() => progress.training_answers += 1,
                Some(_) if review.source() == Some(LabelSource::Model) && reviewer.source != LabelSource::Model => {}
                Some(true) => progress.test_matches += 1,
                Some(false) => progress.test_non_matches += 1,
            }
        }
        progress
    }

    /// The fewest further answers that can make the test usable.
    pub fn missing(&self) -> usize {
        let of_labels = [self.test_matches, self.test_non_matches].map(|count| LEAST_OF_A_LABEL.saturating_sub(count));
        USABLE_PAIRS.saturating_sub(self.test_matches + self.test_non_matches).max(of_labels.iter().sum())
    }
}

impl std::fmt::Display for Progress {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let pairs = self.test_matches + self.test_non_matches;
        let (has, missing) = (counted(pairs, "pair"), counted(self.missing(), "more answer"));
        match self.missing() {
            0 => write!(out, "The test has {has}, and is usable."),
            _ if pairs + self.missing() == USABLE_PAIRS => {
                write!(out, "The test has {has}, and needs {missing} to be usable.")
            }
            _ => write!(
                out,
                "The test has {has}, and needs at least {missing} to have {LEAST_OF_A_LABEL} matches and {LEAST_OF_A_LABEL} non-matches."
            ),
        }
    }
}
