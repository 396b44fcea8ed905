//! Finds a title's brand: by the brand field if the title spells it, and else by how the catalog uses each word.

use std::ops::Range;

use model::title::{Place, Role};

use super::twins;
use crate::catalog::Knowledge;
use crate::catalog::counts::{MAX_RARITY, Tally};
use crate::catalog::title::{Term, Title};
use crate::forest::Features;

/// A title whose likeliest word is less likely than this names no brand.
const LEAST_PROBABILITY: f32 = 0.3;
/// A neighbour of the likeliest word belongs to the brand if it has this share of that word's probability.
const NEIGHBOUR_SHARE: f32 = 0.5;
const MAX_WORDS: usize = 3;
/// A word that is less rare than this describes products, however often it stands beside a brand.
const LEAST_RARITY: f32 = 5.5;
/// A brand stands early. The rest of a long title describes the product.
const MAX_POSITION: usize = 20;

/// Gives the role `Brand` to the brand's terms and to no others, and drops a brand field that names no known brand.
pub fn mark(knowledge: &Knowledge, title: &mut Title) {
    let (field, written) = (title.stated_brand(), title.written().len());
    let stated = twins::find(&knowledge.vocabulary, &title.terms[field.clone()], title.written());
    // Many shops put their own name in the brand field. Titles never call that name a brand.
    let is_known = |term: &Term| knowledge.counts.share(term.word, Tally::Brand) > 0.1;
    let is_field_known = !field.is_empty() && title.terms[field.clone()].iter().all(is_known);
    let is_field_kept = stated.is_some() || is_field_known;
    let least_probability = if is_field_known { 0.5 } else { LEAST_PROBABILITY };
    let span = stated.or_else(|| likeliest_span(knowledge, title, least_probability)).unwrap_or_default();
    for (index, term) in title.terms[..written].iter_mut().enumerate() {
        if span.contains(&index) {
            term.role = Role::Brand;
        } else if term.role == Role::Brand {
            term.role = Role::Plain;
        }
    }
    if !is_field_kept {
        title.remove_terms(field);
    }
}

/// Where a marked title spells its brand.
pub fn written_span(title: &Title) -> Option<Range<usize>> {
    let is_brand = |term: &Term| term.role == Role::Brand;
    let start = title.written().iter().position(is_brand)?;
    Some(start..start + title.written()[start..].iter().take_while(|term| is_brand(term)).count())
}

fn likeliest_span(knowledge: &Knowledge, title: &Title, least_probability: f32) -> Option<Range<usize>> {
    let terms = title.written();
    let mut probabilities = vec![0.0; terms.len()];
    for (index, features) in candidates(knowledge, title) {
        probabilities[index] = knowledge.fitted.brands.probability(&features);
    }
    let best = (0..terms.len()).rev().max_by(|&one, &other| probabilities[one].total_cmp(&probabilities[other]))?;
    let is_latin = |index: usize| knowledge.vocabulary.spelling(terms[index].word).is_latin();
    // Whether the term at `second` and the one before it are one name, given that one of them is in the brand.
    let is_one_name = |second: usize, added: usize| {
        let (counts, word) = (&knowledge.counts, terms[added].word);
        let in_brand = terms[2 * second - 1 - added].word;
        // A neighbour that nearly always stands beside the brand's word is a part of the brand, as in «پارس خزر». It
        // must also be rare, or the kind of thing would join a brand that makes only that kind.
        let is_inseparable =
            [in_brand, word].iter().any(|&of| counts.cohesion(terms[second - 1].word, terms[second].word, of) > 0.6);
        let ends_phrase = added < second && added > 0 && counts.cohesion(terms[added - 1].word, word, word) > 0.5;
        let is_set_phrase =
            is_inseparable && !ends_phrase && terms[added].role == Role::Plain && counts.rarity(word) > LEAST_RARITY;
        let is_likely = probabilities[added] >= NEIGHBOUR_SHARE * probabilities[best];
        terms[second].is_joined && is_latin(added) == is_latin(best) && (is_likely || is_set_phrase && added > 0)
    };
    let mut span = best..best + 1;
    while span.len() < MAX_WORDS && span.start > 0 && is_one_name(span.start, span.start - 1) {
        span.start -= 1;
    }
    while span.len() < MAX_WORDS && span.end < terms.len() && is_one_name(span.end, span.end) {
        span.end += 1;
    }
    (probabilities[best] >= least_probability).then_some(span)
}

/// Each term that could be a part of the brand, by its index, with what the model knows of it.
pub fn candidates(knowledge: &Knowledge, title: &Title) -> Vec<(usize, Features)> {
    let terms = title.written();
    let twinned = twins::twinned(&knowledge.vocabulary, terms);
    let could_be_brand = |&index: &usize| {
        let term = &terms[index];
        !knowledge.vocabulary.spelling(term.word).is_code()
            && !matches!(term.role, Role::Accessory | Role::Edition | Role::Opposite)
            && (term.role == Role::Brand || !is_ordinary(knowledge, term.word, index))
    };
    let indices: Vec<_> = (0..terms.len().min(MAX_POSITION)).filter(could_be_brand).collect();
    let described = |&index: &usize| {
        let mut features = Features::default();
        add_position(&mut features, knowledge, terms, index);
        features.favour("a twin in the other script", twinned[index]);
        add_usage(&mut features, knowledge, terms, index);
        add_competition(&mut features, knowledge, terms, index, &indices);
        (index, features)
    };
    indices.iter().map(described).collect()
}

/// Whether many titles have shown the word to be a kind of thing or an adjective such as «کاغذی», and none a brand.
fn is_ordinary(knowledge: &Knowledge, word: u32, index: usize) -> bool {
    let share = |tally| knowledge.counts.share(word, tally);
    let is_kind = index == 0 && share(Tally::Leading) > 0.5 && share(Tally::Coded) > 0.3;
    let is_adjective = knowledge.vocabulary.text(word).ends_with('ی') && share(Tally::BeforeModel) < 0.6;
    let is_persian = knowledge.vocabulary.spelling(word).is_persian();
    let is_never_brand = share(Tally::Brand) + share(Tally::Twinned) < 0.05;
    is_persian && knowledge.counts.get(word, Tally::Titles) >= 5.0 && is_never_brand && (is_kind || is_adjective)
}

fn add_position(features: &mut Features, knowledge: &Knowledge, terms: &[Term], index: usize) {
    let (term, before, after) = (&terms[index], terms[..index].last(), terms.get(index + 1));
    let spelling = |term: &Term| knowledge.vocabulary.spelling(term.word);
    let is_latin_name = |term: &Term| spelling(term).is_latin() && !spelling(term).is_code();
    let model_start = terms.iter().position(|term| term.role == Role::Model);
    features.either("words before", index as f32);
    features.either("words after", (terms.len() - index - 1) as f32);
    features.either("words until the model", model_start.map_or(20.0, |start| start as f32 - index as f32));
    features.either("Latin", spelling(term).is_latin());
    features.either("a Latin title", spelling(&terms[0]).is_latin());
    features.either("letters", spelling(term).text.chars().count() as f32);
    features.against("an adjective's ending", spelling(term).text.ends_with('ی'));
    features.favour("a brand label", term.role == Role::Brand);
    features.either("a brand label before", before.is_some_and(|before| before.role == Role::Brand));
    features.against("a model label", term.role == Role::Model);
    features.against("what it fits", term.place == Place::Fits);
    features.either("an aside", term.place == Place::Aside);
    features.either("joined to the word before", term.is_joined);
    features.either("joined to the word after", after.is_some_and(|after| after.is_joined));
    features.either("before a code", after.is_some_and(|after| spelling(after).is_code()));
    features.either("before a Latin name", after.is_some_and(is_latin_name));
    features.either("after a Latin word", before.is_some_and(|before| spelling(before).is_latin()));
}

fn add_usage(features: &mut Features, knowledge: &Knowledge, terms: &[Term], index: usize) {
    let (counts, word) = (&knowledge.counts, terms[index].word);
    features.either("rarity", counts.rarity(word));
    features.favour("called a brand", counts.share(word, Tally::Brand));
    features.favour("often before a model", counts.share(word, Tally::BeforeModel));
    features.favour("often twinned", counts.share(word, Tally::Twinned));
    features.either("with many kinds of thing", counts.share(word, Tally::Openings));
    features.either("often last", counts.share(word, Tally::Closing));
    features.either("often first", counts.share(word, Tally::Leading));
    features.either("often in a model", counts.share(word, Tally::Model));
    features.either("often beside a code", counts.share(word, Tally::Coded));
    features.either("the first word is often first", counts.share(terms[0].word, Tally::Leading));
    features.either("the first word is often beside a code", counts.share(terms[0].word, Tally::Coded));
    features.either("the first word's rarity", counts.rarity(terms[0].word));

    let before =
        terms[..index].last().filter(|_| terms[index].is_joined).map(|before| (before.word, (before.word, word)));
    let after = terms.get(index + 1).filter(|after| after.is_joined).map(|after| (after.word, (word, after.word)));
    for neighbour in [before, after] {
        let measure = |measure: &dyn Fn(u32, (u32, u32)) -> f32| neighbour.map_or(-1.0, |(it, pair)| measure(it, pair));
        features.either("a neighbour's rarity", measure(&|it, _| counts.rarity(it)));
        features.either("a neighbour's likeness to a brand", measure(&|it, _| brand_likeness(knowledge, it)));
        features.either("a usual neighbour", measure(&|_, (first, second)| counts.cohesion(first, second, word)));
        features.either("usual for its neighbour", measure(&|it, (first, second)| counts.cohesion(first, second, it)));
    }
}

/// A title has one brand, so a word's chances depend on the others'.
fn add_competition(features: &mut Features, knowledge: &Knowledge, terms: &[Term], index: usize, candidates: &[usize]) {
    let counts = &knowledge.counts;
    let is_rival = |other: &&usize| **other != index && terms[**other].role != Role::Model;
    let rivals = || candidates.iter().filter(is_rival).map(|&other| (other, terms[other].word));
    let best = |measure: &dyn Fn(u32) -> f32| rivals().map(|(_, word)| measure(word)).fold(0.0, f32::max);
    let rare = || rivals().filter(|(_, word)| counts.rarity(*word) > MAX_RARITY - 1.0);
    let word = terms[index].word;
    features.favour("more like a brand", brand_likeness(knowledge, word) - best(&|it| brand_likeness(knowledge, it)));
    features.against("another word is called a brand", best(&|it| counts.share(it, Tally::Brand)));
    features.favour("rarer than the others", counts.rarity(word) - best(&|it| counts.rarity(it)));
    features.either("rare words before", rare().filter(|(other, _)| *other < index).count() as f32);
    features.either("rare words after", rare().filter(|(other, _)| *other > index).count() as f32);
}

fn brand_likeness(knowledge: &Knowledge, word: u32) -> f32 {
    let share = |tally| knowledge.counts.share(word, tally);
    share(Tally::Brand) + share(Tally::BeforeModel) + share(Tally::Twinned) + share(Tally::Closing) / 2.0
}
