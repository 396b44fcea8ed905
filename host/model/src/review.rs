//! The pairs of offers that reviewers are asked about, and their answers.

use std::str::FromStr;

use super::Product;
use super::matching::OfferId;

/// What an answer is for. This is settled when the pair is chosen, so that no answer can affect it.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Purpose {
    Training,
    /// The pair is for the test, and other offers of its products may be trained on.
    TestSeen,
    /// The pair is for the test, and no offer of its products may be trained on.
    TestUnseen,
}

/// What a label rests on. Where two labels contradict each other, the source that is listed first wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum LabelSource {
    Person,
    Identifier,
    Model,
}

/// Who answers: a person's name, or `model:NAME`.
#[derive(Clone, Debug, PartialEq)]
pub struct Reviewer {
    pub name: String,
    pub source: LabelSource,
}

impl Default for Reviewer {
    fn default() -> Self {
        Self { name: "unnamed".into(), source: LabelSource::Person }
    }
}

impl FromStr for Reviewer {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const MAX_LETTERS: usize = 100;
        let name = text.trim();
        if name.is_empty() || name.chars().count() > MAX_LETTERS || name.contains(char::is_control) {
            return Err("expected a name of up to 100 letters, or model:NAME for a model");
        }
        // Any separator after `model` counts, because a model that is taken for a person would spoil the test.
        let first_word = name.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
        let source = if first_word.eq_ignore_ascii_case("model") { LabelSource::Model } else { LabelSource::Person };
        Ok(Self { name: name.into(), source })
    }
}

#[derive(Clone, Debug)]
pub struct Answer {
    /// None if the reviewer was unsure.
    pub is_match: Option<bool>,
    pub by: Reviewer,
}

/// A pair's place in the random sample that measures the matcher. `matching::review::sample` explains the method.
#[derive(Clone, Copy, Debug)]
pub struct Drawn {
    /// The highest offer id when the draw was made, which identifies the draw. A draw samples only pairs with an offer
    /// that is newer than the draw before it.
    pub newest_offer: OfferId,
    /// How strongly the draw favoured this pair over others.
    pub propensity: f64,
    /// The random key of the pair that was drawn next. It also gives the draw's order.
    pub next_key: f64,
}

/// What the matcher makes of a pair when no answer overrules it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Opinion {
    pub is_joined: bool,
    pub probability: f32,
}

#[derive(Clone, Debug)]
pub struct Review {
    /// An offer is None if it is no longer stored, or if other goods have taken over its product's id.
    pub offers: [Option<OfferId>; 2],
    pub purpose: Purpose,
    pub drawn: Option<Drawn>,
    pub opinion: Opinion,
    pub answer: Option<Answer>,
}

impl Review {
    pub fn label(&self) -> Option<bool> {
        self.answer.as_ref()?.is_match
    }

    pub fn source(&self) -> Option<LabelSource> {
        self.answer.as_ref().map(|answer| answer.by.source)
    }

    pub fn is_for_test(&self) -> bool {
        self.purpose != Purpose::Training
    }

    /// Whether this reviewer may still be asked about the pair. A person may answer a test pair that a model has
    /// answered, since by default the test set leaves out models' answers.
    pub fn is_open_to(&self, reviewer: &Reviewer) -> bool {
        self.source().is_none_or(|source| self.is_for_test() && reviewer.source < source)
    }
}

/// A reviewed pair with its offers as they were when it was chosen.
pub struct ShownPair {
    /// The pair's id on a sheet and on the review page.
    pub name: String,
    pub review: Review,
    pub sides: [ShownOffer; 2],
}

pub struct ShownOffer {
    pub id: OfferId,
    pub shop: String,
    pub product: Product,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_model_is_never_taken_for_a_person() {
        let source = |name: &str| name.parse::<Reviewer>().unwrap().source;
        assert_eq!(["model:e5", " Model: e5", "model", "model/e5"].map(source), [LabelSource::Model; 4]);
        assert_eq!(["Sara", "Modelina", "سارا"].map(source), [LabelSource::Person; 3]);
        assert!(" ".parse::<Reviewer>().is_err());
    }
}
