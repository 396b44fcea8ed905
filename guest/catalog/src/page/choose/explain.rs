//! The candidates of a page and why one won, in lines for a person.

use super::evidence::Evidence;
use super::findings::Findings;
use crate::money;
use crate::page::view::shown::Traits;
use crate::scorer::{Choice, Scorer};

const MAX_CANDIDATES: usize = 6;
const MAX_OFFERS: usize = 4;
const MAX_REASONS: usize = 6;

pub fn lines(evidence: &Evidence, findings: &Findings, scorer: &Scorer) -> Vec<String> {
    let amount = |amount: Option<_>| amount.map_or("none".into(), money::plain);
    let (view, price) = (evidence.view, &findings.price.price);
    let kind = if findings.kind.is_product { "a product page" } else { "no product" };
    let mut lines = vec![
        format!("{kind}: {}", findings.kind.reason),
        format!("heading: {}", view.name().as_deref().unwrap_or("none")),
        format!(
            "price: {} {}, confidence {:.2}",
            amount(price.amount),
            price.currency.unwrap_or("(no unit)"),
            price.confidence
        ),
    ];
    for claim in &evidence.claims.all {
        for offer in claim.offers.iter().filter(|it| it.price.is_some() || it.stock.is_some()).take(MAX_OFFERS) {
            let (unit, stock) = (offer.currency.unwrap_or("no unit"), offer.stock.map_or("no stock", |it| it.word()));
            lines.push(format!("{} says: {}, {unit}, {stock}", claim.source, amount(offer.price)));
        }
    }
    let old = evidence.amounts.iter().filter(|shown| shown.is(Traits::OLD) && shown.place.is_own()).take(MAX_OFFERS);
    lines.extend(old.map(|shown| format!("shown \"{}\" is an old price", view.text.plain(shown.figure.span.clone()))));
    lines.extend(scorer.take_trace().choices.iter().flat_map(|choice| ranking(choice, scorer)));
    lines
}

/// The likeliest candidates, each with the features that moved its score most.
fn ranking(choice: &Choice, scorer: &Scorer) -> Vec<String> {
    let mut ranked: Vec<_> =
        choice.candidates.iter().zip(&choice.probabilities).filter(|(it, _)| !it.features.is_empty()).collect();
    ranked.sort_by(|one, other| other.1.total_cmp(one.1));
    let question: &str = choice.question.into();
    let lines = ranked.into_iter().take(MAX_CANDIDATES).map(|(candidate, probability)| {
        let weighed =
            |&(feature, value): &(&'static str, f32)| (feature, value * scorer.weights.get(choice.question, feature));
        let mut reasons: Vec<_> = candidate.features.iter().map(weighed).collect();
        reasons.sort_by(|one, other| other.1.abs().total_cmp(&one.1.abs()));
        let reasons: Vec<_> =
            reasons.iter().take(MAX_REASONS).map(|(feature, weight)| format!("{feature} {weight:+.1}")).collect();
        let answer = kit::text::head(candidate.answer.as_deref().unwrap_or("none"), 40);
        format!("{question}? {answer}, probability {probability:.2}: {}", reasons.join("; "))
    });
    lines.collect()
}
