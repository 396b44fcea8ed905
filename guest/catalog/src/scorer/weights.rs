//! The fitted numbers: those of `weights.tsv`, or an operator's own.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::question::Question;
use super::table;

include!(concat!(env!("OUT_DIR"), "/weights.rs"));

#[derive(Clone)]
pub enum Weights {
    BuiltIn,
    /// By question, then by feature.
    Fitted(BTreeMap<Question, BTreeMap<String, f32>>),
}

impl Weights {
    /// The built-in weights as their file has them.
    pub const BUILT_IN_TEXT: &str = include_str!("../../weights.tsv");

    /// A feature that was never seen in fitting weighs nothing.
    pub fn get(&self, question: Question, feature: &str) -> f32 {
        match self {
            Self::BuiltIn => built_in(question.into(), feature),
            Self::Fitted(all) => all.get(&question).and_then(|weights| weights.get(feature)).copied().unwrap_or(0.0),
        }
    }
}

impl FromStr for Weights {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut all = BTreeMap::<Question, BTreeMap<String, f32>>::new();
        for (question, feature, weight) in table::rows(text)? {
            let question =
                question.parse().map_err(|_| format!("{question} is not one of the extractor's questions"))?;
            all.entry(question).or_default().insert(feature.into(), weight);
        }
        if all.is_empty() { Err("the file holds no weights".into()) } else { Ok(Self::Fitted(all)) }
    }
}
