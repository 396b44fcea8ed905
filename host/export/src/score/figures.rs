//! The figures of one model on a part, or on a slice of it.

use std::collections::BTreeMap;

use super::ScoredPart;
use super::test_set::Case;
use matching::measures::{Measures, Tally, rounded};

/// A category with fewer rows than this is counted among the others, since its figures would say nothing.
const LEAST_IN_A_CATEGORY: usize = 10;
const MOST_CATEGORIES: usize = 15;

/// A prediction that has been compared with the truth.
#[derive(Clone)]
pub struct Judged {
    /// The prediction as people read it.
    pub shown: String,
    /// Whether the model has called the pair a match, or has given the title a label.
    pub is_claimed: bool,
    /// For a pair, whether it truly matches. For a title, whether the predicted label is right.
    pub is_right: bool,
    /// Whether the row counts towards recall. Every true match does, and so does every row of the brand and category
    /// tasks.
    pub is_wanted: bool,
    pub confidence: Option<f64>,
}

/// Some rows of a part, with each model's figures on them.
pub struct Slice {
    /// What the rows were chosen by: `all`, `hard`, `label_source` or `category`.
    pub by: &'static str,
    pub name: String,
    pub rows: usize,
    pub models: Vec<Measures>,
}

impl Judged {
    pub fn of_pair(case: &Case, probability: f64, threshold: f64) -> Self {
        let is_match = case.label.starts_with('1');
        let (shown, confidence) = (format!("{probability:.3}"), Some(probability));
        Self { shown, is_claimed: probability >= threshold, is_right: is_match, is_wanted: is_match, confidence }
    }

    pub fn of_title(label: Option<String>, is_right: bool, confidence: Option<f64>) -> Self {
        Self { is_claimed: label.is_some(), shown: label.unwrap_or_default(), is_right, is_wanted: true, confidence }
    }

    pub fn is_mistake(&self) -> bool {
        if self.is_claimed { !self.is_right } else { self.is_wanted }
    }

    fn tally(&self) -> Tally {
        let is_found = self.is_claimed && self.is_right;
        Tally {
            true_positives: is_found.into(),
            false_positives: (self.is_claimed && !is_found).into(),
            false_negatives: (self.is_wanted && !is_found).into(),
        }
    }
}

impl ScoredPart {
    /// The whole part first, then its hard rows, its label sources if it has several, and its larger categories.
    pub fn slices(&self) -> Vec<Slice> {
        let mut slices = vec![self.slice("all", "all", |_| true), self.slice("hard", "hard", |case| case.is_hard)];
        let sources = self.counts(|case| case.label_source.as_ref());
        for (source, _) in sources.iter().filter(|_| sources.len() > 1) {
            slices.push(self.slice("label_source", source, |case| case.label_source.as_ref() == Some(source)));
        }
        let large =
            self.counts(|case| case.category.as_ref()).into_iter().filter(|(_, rows)| *rows >= LEAST_IN_A_CATEGORY);
        let named: Vec<_> = large.take(MOST_CATEGORIES).map(|(name, _)| Some(name)).collect();
        for name in named.iter().flatten() {
            slices.push(self.slice("category", name, |case| case.category.as_ref() == Some(name)));
        }
        if !named.is_empty() {
            slices.push(self.slice("category", "(other categories)", |case| !named.contains(&case.category.as_ref())));
        }
        slices.retain(|slice| slice.rows > 0);
        slices
    }

    /// Each value with its number of rows, the commonest first.
    fn counts(&self, value: impl Fn(&Case) -> Option<&String>) -> Vec<(&String, usize)> {
        let mut counts = BTreeMap::<_, usize>::new();
        self.cases.iter().filter_map(value).for_each(|value| *counts.entry(value).or_default() += 1);
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|(_, rows)| std::cmp::Reverse(*rows));
        counts
    }

    fn slice(&self, by: &'static str, name: &str, takes: impl Fn(&Case) -> bool) -> Slice {
        let rows = self.cases.iter().filter(|case| takes(case)).count();
        let measures = |predictions: &Vec<Option<Judged>>| {
            let mut groups = BTreeMap::<_, Tally>::new();
            let taken = self.cases.iter().zip(predictions).filter(|(case, _)| takes(case));
            for (case, judged) in taken.filter_map(|(case, judged)| Some((case, judged.as_ref()?))) {
                groups.entry(&case.group).or_default().add(judged.tally(), 1.0);
            }
            // The imaginary case that widens the interval weighs more if the groups are few and large, because
            // resampling two or three shops cannot show how much the next one may differ.
            let mut one_case = Tally::default();
            one_case.add(Tally::ONE_OF_EACH, (rows as f64 / groups.len().max(1).pow(2) as f64).max(1.0));
            Measures::of(&groups.into_values().collect::<Vec<_>>(), one_case)
        };
        Slice { by, name: name.into(), rows, models: self.predictions.iter().map(measures).collect() }
    }
}

/// Recall and precision at each threshold, from the highest down. It is empty for a model that gives no probabilities.
pub fn curve(predictions: &[Option<Judged>]) -> Vec<(f64, f64)> {
    let wanted = predictions.iter().flatten().filter(|judged| judged.is_wanted).count();
    let mut ranked: Vec<_> =
        predictions.iter().flatten().filter_map(|it| Some((it.confidence?, it.is_right))).collect();
    ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
    let (mut claimed, mut found) = (0, 0);
    let point = |tied: &[(f64, bool)]| {
        (claimed, found) = (claimed + tied.len(), found + tied.iter().filter(|(_, is_right)| *is_right).count());
        (found as f64 / wanted as f64, found as f64 / claimed as f64)
    };
    ranked.chunk_by(|one, other| one.0 == other.0).filter(|_| wanted > 0).map(point).collect()
}

/// The area under the curve, which does not depend on a threshold.
pub fn average_precision(curve: &[(f64, f64)]) -> Option<f64> {
    let earlier_recalls = std::iter::once(0.0).chain(curve.iter().map(|(recall, _)| *recall));
    let area: f64 =
        curve.iter().zip(earlier_recalls).map(|((recall, precision), earlier)| (recall - earlier) * precision).sum();
    (!curve.is_empty()).then(|| rounded(area))
}
