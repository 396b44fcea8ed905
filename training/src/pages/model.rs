//! Fits the questions one after another, as each one's features rest on the answers before it.

use std::collections::BTreeMap;
use std::fmt::Write;

use mehman_catalog::scorer::{Question, Weights};

use super::lessons::Lesson;
use super::reading::read;
use crate::fit::{Sample, Table, fit};

const PENALTY: f32 = 0.25;
/// An operator's few pages should move the built-in weights, not replace them.
const PENALTY_WITH_PRIOR: f32 = 1.0;
const STAGES: [&[Question]; 4] =
    [&[Question::Name], &[Question::Price], &[Question::Stock, Question::Sku], &[Question::Kind]];

#[derive(Clone, Default)]
pub struct Model(BTreeMap<Question, Table>);

impl Model {
    pub fn built_in() -> Result<Self, String> {
        match Weights::BUILT_IN_TEXT.parse()? {
            Weights::Fitted(tables) => Ok(Self(tables)),
            Weights::BuiltIn => Ok(Self::default()),
        }
    }

    pub fn weights(&self) -> Weights {
        Weights::Fitted(self.0.clone())
    }

    /// `self` is the prior. Without one, the price's confidence is its raw probability until `calibrated`.
    pub fn fitted(&self, lessons: &[&Lesson]) -> Self {
        let mut model = self.clone();
        model.0.entry(Question::Confidence).or_insert_with(uncalibrated);
        for questions in STAGES {
            let weights = model.weights();
            let teaches = |lesson: &&&Lesson| questions.iter().any(|&question| lesson.answers(question).is_some());
            let readings: Vec<_> =
                lessons.iter().filter(teaches).map(|lesson| (lesson, read(&lesson.page, &weights))).collect();
            for &question in questions {
                let samples =
                    readings.iter().filter_map(|(lesson, reading)| lesson.sample(question, reading.choice(question)?));
                let samples: Vec<_> = samples.collect();
                model.0.insert(
                    question,
                    match self.0.get(&question) {
                        Some(prior) => fit(&samples, prior, PENALTY_WITH_PRIOR),
                        None => fit(&samples, &Table::new(), PENALTY),
                    },
                );
            }
        }
        model
    }

    /// Platt scaling. `samples` must come from pages that the model which read them was not fitted on.
    pub fn calibrated(mut self, samples: &[Sample]) -> Self {
        let prior = self.0.entry(Question::Confidence).or_insert_with(uncalibrated);
        *prior = fit(samples, prior, PENALTY_WITH_PRIOR);
        self
    }

    pub fn to_text(&self) -> String {
        let mut text =
            String::from("# Written by `mehman-training pages`: a question, a feature and its weight on each line.\n");
        for (&question, table) in &self.0 {
            for (feature, weight) in table {
                _ = writeln!(text, "{}\t{feature}\t{weight:.2}", <&str>::from(question));
            }
        }
        text
    }
}

fn uncalibrated() -> Table {
    [("log odds".into(), 1.0)].into()
}
