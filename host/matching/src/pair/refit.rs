//! Refits the pair model on a reviewer's answers, at run time.
//!
//! The trees keep their splits. A logistic regression moves the scores of their leaves, and gives a weight to each word
//! of the answered pairs. A Gaussian prior holds every change near zero, so a few answers move the model a little, and
//! answers that agree with it hardly move it at all.

use foldhash::HashMap;
use indexmap::IndexSet;

use model::title::Place;

use super::Basis;
use super::alignment::Alignment;
use crate::catalog::vocabulary::WordId;
use crate::catalog::{Catalog, OfferIndex};
use crate::forest::Forest;

/// The prior variance of a pair's change in log odds through all its leaves together. It is small because a leaf also
/// holds pairs of other categories, about which the answers say nothing. The three variances were chosen with a
/// simulated reviewer on public catalogs.
const LEAVES_VARIANCE: f32 = 0.3;
/// The prior variance of the log odds of a word that only one title has, and of a word that both have.
const OWN_WORD_VARIANCE: f32 = 0.7;
const SHARED_WORD_VARIANCE: f32 = 0.05;
const PASSES: usize = 60;
/// Keeps the log odds of a certain judgement finite.
const LEAST_PROBABILITY: f32 = 1e-5;

#[derive(Default)]
pub struct Refit {
    /// The refitted forests: one for non-Persian pairs, and then one for Persian pairs. None until there is an answer
    /// to learn from.
    pub(super) forests: Option<[Forest; 2]>,
    /// The log odds that each use of a word adds.
    words: HashMap<WordUse, f32>,
}

/// A word of a pair, and whether both titles have it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct WordUse {
    word: WordId,
    is_shared: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Parameter {
    Leaf { is_persian: bool, tree: usize, node: usize },
    Word(WordUse),
}

struct Example {
    is_match: bool,
    /// The log odds before the refit.
    base: f32,
    /// The indices of the parameters that add to its log odds.
    parameters: Vec<u32>,
}

impl Refit {
    pub(super) fn weight(&self, words: &[WordUse]) -> f32 {
        /// Keeps the odds finite for a very long title.
        const LIMIT: f32 = 12.0;
        words.iter().filter_map(|word| self.words.get(word)).sum::<f32>().clamp(-LIMIT, LIMIT)
    }
}

/// Each different word of the two titles.
pub(super) fn word_uses(sides: &Alignment) -> Vec<WordUse> {
    let terms = sides.iter().flatten().filter(|it| it.term.place != Place::Translation);
    let mut words: Vec<_> = terms.map(|it| WordUse { word: it.term.word, is_shared: it.is_found() }).collect();
    words.sort_unstable();
    words.dedup();
    words
}

impl Catalog {
    /// Replaces any earlier refit. A pair that a conflict or a GTIN decides teaches nothing, since the trees never see it.
    pub fn refit(&mut self, answers: impl IntoIterator<Item = ([OfferIndex; 2], bool)>) {
        self.refit = Refit::default();
        let mut parameters = IndexSet::<Parameter, foldhash::fast::FixedState>::default();
        let example = |([one, other], is_match): ([OfferIndex; 2], bool)| {
            let judgement = self.judge(one, other);
            let Basis::Model { features, is_persian, words, .. } = judgement.basis else { return None };
            let leaves = self.forest(is_persian).leaves(&features).enumerate();
            let leaves = leaves.map(|(tree, node)| Parameter::Leaf { is_persian, tree, node });
            let used = leaves.chain(words.into_iter().map(Parameter::Word));
            let probability = judgement.probability.clamp(LEAST_PROBABILITY, 1.0 - LEAST_PROBABILITY);
            let base = (probability / (1.0 - probability)).ln();
            Some(Example { is_match, base, parameters: used.map(|it| parameters.insert_full(it).0 as u32).collect() })
        };
        let examples: Vec<_> = answers.into_iter().filter_map(example).collect();
        if examples.is_empty() {
            return;
        }
        let mut forests = [false, true].map(|is_persian| self.forest(is_persian).clone());
        let variance = |parameter: &Parameter| match *parameter {
            Parameter::Leaf { is_persian, .. } => LEAVES_VARIANCE / self.forest(is_persian).0.len() as f32,
            Parameter::Word(WordUse { is_shared: true, .. }) => SHARED_WORD_VARIANCE,
            Parameter::Word(_) => OWN_WORD_VARIANCE,
        };
        let changes = fit(&examples, &parameters.iter().map(variance).collect::<Vec<_>>());
        for (parameter, change) in parameters.into_iter().zip(changes) {
            match parameter {
                Parameter::Leaf { is_persian, tree, node } => {
                    forests[usize::from(is_persian)].0[tree][node].score += change
                }
                Parameter::Word(word) => _ = self.refit.words.insert(word, change),
            }
        }
        self.refit.forests = Some(forests);
    }
}

/// The likeliest change of each parameter, by dual coordinate ascent. At the optimum, a parameter's change is its prior
/// variance times the sum of its examples' residuals, so each step brings one example's residual up to date.
fn fit(examples: &[Example], variances: &[f32]) -> Vec<f32> {
    /// The logistic function's maximum slope. A step that is computed with this slope cannot overshoot.
    const STEEPEST_SLOPE: f32 = 0.25;
    let (mut changes, mut residuals) = (vec![0.0; variances.len()], vec![0.0; examples.len()]);
    for _ in 0..PASSES {
        for (example, residual) in examples.iter().zip(&mut residuals) {
            let own = || example.parameters.iter().map(|&index| index as usize);
            let log_odds = example.base + own().map(|index| changes[index]).sum::<f32>();
            let error = f32::from(example.is_match) - 1.0 / (1.0 + (-log_odds).exp());
            let variance: f32 = own().map(|index| variances[index]).sum();
            let step = (error - *residual) / (1.0 + STEEPEST_SLOPE * variance);
            *residual += step;
            own().for_each(|index| changes[index] += step * variances[index]);
        }
    }
    changes
}
