//! Judges whether two offers are one product.
//!
//! The trainer compiles this folder too, so of the host it uses only `model/title.rs`.

mod codes;
mod conflicts;
mod features;
pub mod trees;
mod words;

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

pub use codes::numbers;
pub use conflicts::Conflict;
pub use features::Features;

use model::title::OfferFacts;

/// From this probability on, two offers are one product.
pub const THRESHOLD: f32 = 0.5;

pub static BUILT_IN: LazyLock<Model> = LazyLock::new(|| {
    let lines = |text: &'static str| text.lines().filter(|line| !line.starts_with('#'));
    let row = |(index, line): (usize, &str)| {
        let [feature, other, persian] = line.split('\t').collect::<Vec<_>>().try_into().ok()?;
        Some((feature.into(), Weights { index, other: other.parse().ok()?, persian: persian.parse().ok()? }))
    };
    Model {
        weights: lines(include_str!("weights.tsv")).enumerate().filter_map(row).collect(),
        trees: lines(include_str!("trees.txt")).flat_map(str::parse).collect(),
        common_words: lines(include_str!("common-words.txt"))
            .flat_map(str::split_whitespace)
            .map(String::from)
            .collect(),
    }
});

/// A logistic model, and trees that correct it for titles that are not Persian. Persian pairs are too few to fit trees on.
#[derive(Default)]
pub struct Model {
    pub weights: HashMap<String, Weights>,
    pub trees: Vec<trees::Tree>,
    /// Words that the titles of many brands have. They describe a product, where any other word may name it.
    pub common_words: HashSet<String>,
}

/// Of one feature. Persian titles say less and vary more, so a pair with one has weights of its own.
#[derive(Clone, Copy)]
pub struct Weights {
    /// By which the trees know the feature.
    pub index: usize,
    pub other: f32,
    pub persian: f32,
}

pub struct Judgement {
    pub probability: f32,
    /// It keeps the two apart, whatever else they share.
    pub conflict: Option<Conflict>,
    /// Empty where a conflict or a GTIN has decided.
    pub features: Features,
    pub is_persian: bool,
}

impl Model {
    pub fn judge(&self, one: &OfferFacts, other: &OfferFacts) -> Judgement {
        let is_persian = one.is_persian() || other.is_persian();
        let decided = |probability, conflict| Judgement { probability, conflict, features: Vec::new(), is_persian };
        if one.gtin.is_some() && one.gtin == other.gtin && one.condition == other.condition {
            return decided(1.0, None);
        }
        if let Some(conflict) = conflicts::find(one, other) {
            return decided(0.0, Some(conflict));
        }
        let features = features::of(one, other, &self.common_words);
        let score = self.score(&features, is_persian);
        Judgement { probability: 1.0 / (1.0 + (-score).exp()), conflict: None, features, is_persian }
    }

    /// The log odds of a match.
    pub fn score(&self, features: &Features, is_persian: bool) -> f32 {
        let linear: f32 = features.iter().map(|feature| self.weigh(feature, is_persian)).sum();
        if is_persian {
            return linear;
        }
        let values = self.values(features);
        linear + self.trees.iter().map(|tree| tree.score(&values)).sum::<f32>()
    }

    /// The value of every feature, by its index.
    pub fn values(&self, features: &Features) -> Vec<f32> {
        let mut values = vec![0.0; self.weights.len()];
        for (weights, value) in features.iter().filter_map(|(name, value)| Some((self.weights.get(*name)?, value))) {
            values[weights.index] = *value;
        }
        values
    }

    /// The conflict, or the few features that moved the score most, each after its sign.
    pub fn evidence(&self, judgement: &Judgement) -> Vec<String> {
        const SHOWN: usize = 4;
        let mut weighed: Vec<_> = judgement
            .features
            .iter()
            .skip(1)
            .map(|feature| (feature.0, self.weigh(feature, judgement.is_persian)))
            .collect();
        weighed.sort_by(|one, other| other.1.abs().total_cmp(&one.1.abs()));
        match judgement.conflict {
            Some(conflict) => vec![format!("- {}", conflict.reason())],
            None if weighed.is_empty() => vec!["+ the same GTIN".into()],
            None => weighed
                .iter()
                .take(SHOWN)
                .map(|(name, weight)| format!("{} {name}", if *weight < 0.0 { '-' } else { '+' }))
                .collect(),
        }
    }

    fn weigh(&self, (name, value): &(&str, f32), is_persian: bool) -> f32 {
        value * self.weights.get(*name).map_or(0.0, |weights| if is_persian { weights.persian } else { weights.other })
    }
}
