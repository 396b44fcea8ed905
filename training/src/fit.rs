//! Fits a log-linear model that chooses among candidates, by penalised maximum likelihood.

use std::collections::{BTreeMap, BTreeSet};

use mehman_catalog::scorer::softmax;

/// Before any data, every feature is believed to matter, and all alike.
const DEFAULT_WEIGHT: f32 = 1.0;
const STEPS: i32 = 300;
const FIRST_STEP_SIZE: f32 = 0.25;

pub type Features = Vec<(&'static str, f32)>;
pub type Table = BTreeMap<String, f32>;

pub struct Sample {
    /// Each with whether it is right. Several may be.
    pub candidates: Vec<(Features, bool)>,
    pub weight: f32,
}

/// The same with the features' names replaced by numbers.
struct Indexed {
    candidates: Vec<(Vec<(usize, f32)>, bool)>,
    weight: f32,
}

/// `penalty` pulls each weight towards its value in `prior`. The result depends on nothing else.
///
/// A candidate's first feature is its source, whose weight is free and by default zero. No other weight is negative.
pub fn fit(samples: &[Sample], prior: &Table, penalty: f32) -> Table {
    let candidates = || samples.iter().flat_map(|sample| &sample.candidates).map(|(features, _)| features);
    let sources: BTreeSet<_> = candidates().filter_map(|features| Some(features.first()?.0)).collect();
    let names: BTreeSet<_> = candidates().flatten().map(|(name, _)| *name).collect();
    let default = |name| if sources.contains(name) { 0.0 } else { DEFAULT_WEIGHT };
    let mut table: Table = names.iter().map(|&name| (name.to_string(), default(name))).collect();
    table.extend(prior.clone());
    let indices: BTreeMap<&str, usize> = table.keys().map(String::as_str).zip(0..).collect();
    let index = |(features, is_right): &(Features, bool)| {
        (features.iter().map(|&(name, value)| (indices[name], value)).collect(), *is_right)
    };
    let indexed =
        |sample: &Sample| Indexed { candidates: sample.candidates.iter().map(index).collect(), weight: sample.weight };
    let samples: Vec<_> = samples.iter().map(indexed).collect();
    let start: Vec<f32> = table.values().copied().collect();
    let is_bounded = |name: &String| names.contains(name.as_str()) && !sources.contains(name.as_str());
    let floors: Vec<_> = table.keys().map(|name| if is_bounded(name) { 0.0 } else { f32::MIN }).collect();
    let weights = descend(start.clone(), &floors, |weights| {
        let mut gradient: Vec<_> =
            weights.iter().zip(&start).map(|(weight, prior)| penalty * (weight - prior)).collect();
        samples.iter().for_each(|sample| add_gradient(sample, weights, &mut gradient));
        gradient
    });
    table.into_keys().zip(weights).collect()
}

/// Of the negative log of the probability that some right candidate is chosen.
fn add_gradient(sample: &Indexed, weights: &[f32], gradient: &mut [f32]) {
    let score = |features: &[(usize, f32)]| features.iter().map(|&(index, value)| weights[index] * value).sum::<f32>();
    let probabilities = softmax(sample.candidates.iter().map(|(features, _)| score(features)).collect());
    let candidates = || sample.candidates.iter().zip(&probabilities);
    let right: f32 = candidates().filter(|((_, is_right), _)| *is_right).map(|(_, probability)| probability).sum();
    for ((features, is_right), probability) in candidates() {
        let wanted = if *is_right { probability / right.max(f32::MIN_POSITIVE) } else { 0.0 };
        features.iter().for_each(|&(index, value)| gradient[index] += sample.weight * (probability - wanted) * value);
    }
}

/// Adam, with a step that shrinks to nothing.
fn descend(mut weights: Vec<f32>, floors: &[f32], gradient: impl Fn(&[f32]) -> Vec<f32>) -> Vec<f32> {
    const DECAYS: (f32, f32) = (0.9, 0.99);
    let mut moments = vec![(0.0f32, 0.0f32); weights.len()];
    for step in 1..=STEPS {
        let size = FIRST_STEP_SIZE * (1.0 - step as f32 / STEPS as f32);
        let slopes = gradient(&weights);
        for ((weight, (mean, square)), slope) in weights.iter_mut().zip(&mut moments).zip(slopes) {
            *mean += (1.0 - DECAYS.0) * (slope - *mean);
            *square += (1.0 - DECAYS.1) * (slope * slope - *square);
            let (mean, square) = (*mean / (1.0 - DECAYS.0.powi(step)), *square / (1.0 - DECAYS.1.powi(step)));
            *weight -= size * mean / (square.sqrt() + 1e-6);
        }
        weights.iter_mut().zip(floors).for_each(|(weight, floor)| *weight = weight.max(*floor));
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weight_comes_out_as_the_log_odds_and_an_unused_prior_stays() {
        let sample =
            |is_right, weight| Sample { candidates: vec![(vec![("red", 1.0)], is_right), (vec![], !is_right)], weight };
        let table = fit(&[sample(true, 3.0), sample(false, 1.0)], &[("blue".into(), 2.0)].into(), 0.0);
        assert!((table["red"] - 3f32.ln()).abs() < 0.01 && table["blue"] == 2.0, "{table:?}");
    }
}
