//! The matcher's precision and recall over the whole pool, estimated from the answers to the random sample.

use model::matching::OfferId;
use model::review::{LabelSource, Opinion, Review};
use serde::Serialize;

use super::sample;
use crate::measures::{Interval, Measures, Tally};

/// The lowest probability at which a pair within one cluster is exported as a match.
const SURE_MATCH: f32 = 0.9;
/// A pair from different clusters is exported as a non-match only below this probability.
const SURE_NON_MATCH: f32 = 0.05;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    /// How many answers it rests on.
    pub reviewed: usize,
    #[serde(flatten)]
    pub interval: Interval,
}

#[derive(Default)]
pub struct Accuracy {
    pub precision: Option<Estimate>,
    pub recall: Option<Estimate>,
    /// The share of true matches among the pairs that `sure_label` calls matches.
    pub sure_matches: Option<Estimate>,
    /// The share of true non-matches among the pairs that `sure_label` calls non-matches.
    pub sure_non_matches: Option<Estimate>,
    /// How many of the answers a model gave.
    pub model_answers: usize,
    /// The newest offer that the answered draws cover.
    pub newest_offer: OfferId,
}

/// An answered pair, with the number of the pool's pairs that it stands for.
struct Case {
    opinion: Opinion,
    is_match: bool,
    weight: f64,
}

/// The label that the model gives a pair for training, if it is sure of one.
pub fn sure_label(Opinion { is_joined, probability }: Opinion) -> Option<bool> {
    let is_sure = if is_joined { probability >= SURE_MATCH } else { probability < SURE_NON_MATCH };
    is_sure.then_some(is_joined)
}

impl Accuracy {
    pub fn of(reviews: &[Review]) -> Self {
        let (mut accuracy, mut cases) = (Self::default(), Vec::new());
        for (newest_offer, mut draw) in sample::by_draw(reviews) {
            draw.retain(|review| review.offers.iter().all(Option::is_some));
            let Some(last) = draw.iter().rposition(|review| review.label().is_some()) else { continue };
            accuracy.newest_offer = newest_offer;
            accuracy.model_answers +=
                draw.iter().filter(|it| it.label().is_some() && it.source() == Some(LabelSource::Model)).count();
            cases.extend(weighted(&draw[..=last]));
        }
        let (joined, apart): (Vec<_>, Vec<_>) = cases.iter().partition(|case| case.opinion.is_joined);
        let joined_weight = mean_weight(&joined).or(mean_weight(&apart)).unwrap_or(1.0);
        let one_case = Tally {
            true_positives: joined_weight,
            false_positives: joined_weight,
            false_negatives: mean_weight(&apart).unwrap_or(joined_weight),
        };
        let tally = |case: &Case| Tally::of_case(case.opinion.is_joined, case.is_match, case.weight);
        let measures = Measures::of(&cases.iter().map(tally).collect::<Vec<_>>(), one_case);
        Self {
            precision: measures.precision.map(|interval| Estimate { reviewed: joined.len(), interval }),
            recall: measures.recall.map(|interval| Estimate { reviewed: cases.len(), interval }),
            sure_matches: precision_of_label(&cases, true),
            sure_non_matches: precision_of_label(&cases, false),
            ..accuracy
        }
    }
}

/// Weighs the answers among a draw's leading pairs. The answered ones also stand for those that were skipped or unsure.
fn weighted(leading: &[&Review]) -> impl Iterator<Item = Case> {
    let cut_off = leading.last().and_then(|review| review.drawn).map_or(0.0, |drawn| drawn.next_key);
    let answered_share = leading.iter().filter(|review| review.label().is_some()).count() as f64 / leading.len() as f64;
    leading.iter().filter_map(move |review| {
        let chance_of_draw = (review.drawn?.propensity * cut_off).min(1.0);
        Some(Case {
            opinion: review.opinion,
            is_match: review.label()?,
            weight: 1.0 / (chance_of_draw * answered_share),
        })
    })
}

fn mean_weight(cases: &[&Case]) -> Option<f64> {
    (!cases.is_empty()).then(|| cases.iter().map(|case| case.weight).sum::<f64>() / cases.len() as f64)
}

fn precision_of_label(cases: &[Case], label: bool) -> Option<Estimate> {
    let labelled: Vec<_> = cases.iter().filter(|case| sure_label(case.opinion) == Some(label)).collect();
    let tallies: Vec<_> =
        labelled.iter().map(|case| Tally::of_case(true, case.is_match == label, case.weight)).collect();
    let mut one_case = Tally::default();
    one_case.add(Tally::ONE_OF_EACH, mean_weight(&labelled)?);
    Measures::of(&tallies, one_case).precision.map(|interval| Estimate { reviewed: labelled.len(), interval })
}
