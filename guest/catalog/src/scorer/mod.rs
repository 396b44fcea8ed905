//! Answers a question by choosing among candidates, with a log-linear model.
//!
//! A candidate's score is the sum of its features times their weights, and its probability is the softmax of the
//! scores. Candidates that give the same answer pool their probability. "No answer" is a candidate like any other.
//!
//! The code says whether a feature speaks for a candidate or against it, and the data say how strongly: only the
//! weight of a candidate's first feature, its source, may be negative. So a few odd shops cannot turn a feature round.

mod question;
mod table;
mod weights;

use std::cell::RefCell;

pub use question::Question;
pub use weights::Weights;

/// The feature of a shown value that markup gives too. The trainer takes such a value as a label.
pub const MARKUP_AGREES: &str = "markup agrees";
/// The feature of an amount with a higher, old one beside it.
pub const REDUCED: &str = "below the amount beside it";
/// The answer to a question that has only yes and no.
pub const YES: &str = "yes";

#[derive(Clone, Debug)]
pub struct Candidate {
    /// None for "the page does not say".
    pub answer: Option<String>,
    /// Only those that are not zero. One that speaks against the candidate is negative.
    pub features: Vec<(&'static str, f32)>,
}

impl Candidate {
    /// `source` is its first feature, which all candidates of its kind share.
    pub fn new(answer: Option<String>, source: &'static str) -> Self {
        let mut features = Vec::with_capacity(16);
        features.push((source, 1.0));
        Self { answer, features }
    }

    #[inline(always)]
    pub(crate) fn favour(&mut self, feature: &'static str, applies: bool) {
        if applies {
            self.features.push((feature, 1.0));
        }
    }

    #[inline(always)]
    pub(crate) fn against(&mut self, feature: &'static str, applies: bool) {
        if applies {
            self.features.push((feature, -1.0));
        }
    }

    pub(crate) fn favour_by(&mut self, feature: &'static str, value: f32) {
        if value != 0.0 {
            self.features.push((feature, value));
        }
    }

    pub fn has(&self, feature: &str) -> bool {
        self.features.iter().any(|(name, _)| *name == feature)
    }
}

/// A question as it was put, for `--explain` and for the trainer.
pub struct Choice {
    pub question: Question,
    pub candidates: Vec<Candidate>,
    pub probabilities: Vec<f32>,
    pub winner: usize,
}

/// How a page was read.
#[derive(Default)]
pub struct Trace {
    pub heading: Option<String>,
    pub choices: Vec<Choice>,
}

pub(crate) struct Decision {
    /// The likeliest candidate of the likeliest answer.
    pub winner: usize,
    /// Of that answer.
    pub probability: f32,
    /// Of each candidate.
    pub probabilities: Vec<f32>,
}

pub struct Scorer<'w> {
    pub(crate) weights: &'w Weights,
    trace: Option<RefCell<Trace>>,
}

impl<'w> Scorer<'w> {
    pub fn new(weights: &'w Weights, keeps_trace: bool) -> Self {
        Self { weights, trace: keeps_trace.then(RefCell::default) }
    }

    pub fn take_trace(&self) -> Trace {
        self.trace.as_ref().map(RefCell::take).unwrap_or_default()
    }

    pub(crate) fn note(&self, add: impl FnOnce(&mut Trace)) {
        if let Some(trace) = &self.trace {
            add(&mut trace.borrow_mut());
        }
    }

    /// There must be a candidate. Of equally likely ones the first wins.
    pub(crate) fn decide(&self, question: Question, candidates: Vec<Candidate>) -> Decision {
        let score = |candidate: &Candidate| -> f32 {
            candidate.features.iter().map(|(feature, value)| value * self.weights.get(question, feature)).sum()
        };
        let probabilities = softmax(candidates.iter().map(score).collect());
        let pooled = |index: usize| -> f32 {
            let same = candidates.iter().zip(&probabilities).filter(|(it, _)| it.answer == candidates[index].answer);
            same.map(|(_, probability)| probability).sum()
        };
        // An answer whose best candidate is less likely than the average cannot be worth the time to pool.
        let average = 0.99 / candidates.len() as f32;
        let likely = (0..candidates.len()).filter(|&index| probabilities[index] >= average);
        let ranked = likely.map(|index| (index, (pooled(index), probabilities[index])));
        let (winner, (probability, _)) =
            ranked.reduce(|best, next| if next.1 > best.1 { next } else { best }).unwrap_or_default();
        self.note(|trace| {
            trace.choices.push(Choice { question, candidates, probabilities: probabilities.clone(), winner })
        });
        Decision { winner, probability, probabilities }
    }

    /// The probability of `yes`, a candidate whose answer is `YES`, against a "no" without features.
    pub(crate) fn probability_of(&self, question: Question, yes: Candidate) -> f32 {
        self.decide(question, vec![yes, Candidate { answer: None, features: Vec::new() }]).probabilities[0]
    }
}

pub fn softmax(mut scores: Vec<f32>) -> Vec<f32> {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - highest).exp());
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
    scores
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn candidates_of_one_answer_pool_their_probability() {
        let weights: Weights = "# a comment\r\nprice\tstands alone\t0.2\n\nprice  in a card  -9".parse().unwrap();
        let candidate = |answer: &str, feature| Candidate::new(Some(answer.into()), feature);
        let candidates = vec![
            candidate("1", "stands alone"),
            candidate("2", "in a card"),
            candidate("2", "unknown"),
            candidate("2", "unknown"),
        ];
        let decision = Scorer::new(&weights, false).decide(Question::Price, candidates);
        assert_eq!((decision.winner, (decision.probability * 100.0).round()), (2, 62.0));
    }

    #[test]
    fn a_damaged_weights_file_is_refused_with_its_fault() {
        for (text, fault) in
            [("price\tlarge\t1\nprice\tsmall\tNaN", "line 2"), ("colour\tred\t1", "colour"), ("", "no weights")]
        {
            assert!(text.parse::<Weights>().err().unwrap().contains(fault), "{text}");
        }
    }
}
