//! Counts a catalog's words. Its shops and its GTINs stand in for labels.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};
use model::title::{Place, Role};

use super::counts::{Counts, Tally};
use super::intake::{Intake, TitleId, by_shop, distinct_titles};
use super::title::{Term, Title};
use super::vocabulary::{Vocabulary, WordId};
use crate::titles::twins;

/// A shop needs this many titles to be counted for `Tally::Parting`. A smaller one seldom has two titles that differ in
/// one word, so it would make every word look unimportant.
const LEAST_LISTED_TITLES: usize = 10;

pub fn count(intake: &Intake, built_in: &str) -> Counts {
    let mut counts = Counts::default();
    counts.add_table(&intake.vocabulary, built_in);
    let titles = distinct_titles(&intake.offers);
    titles.iter().for_each(|&title| count_words(&mut counts, &intake.vocabulary, intake.title(title)));
    titles.iter().for_each(|&title| count_pairs(&mut counts, intake.title(title)));
    count_openings(&mut counts, titles.iter().map(|&title| intake.title(title).written()));
    for offers in by_shop(&intake.offers) {
        let titles = distinct_titles(offers.iter().map(|&index| &intake.offers[index]));
        if titles.len() >= LEAST_LISTED_TITLES {
            count_parting_words(&mut counts, &titles.iter().map(|&title| intake.title(title)).collect::<Vec<_>>());
        }
    }
    count_spared_words(&mut counts, intake);
    counts
}

fn count_words(counts: &mut Counts, vocabulary: &Vocabulary, title: &Title) {
    let terms = title.written();
    let is_code = |term: &Term| vocabulary.spelling(term.word).is_code();
    let is_coded = terms.iter().any(|term| term.role == Role::Model || is_code(term));
    let stated = twins::find(vocabulary, &title.terms[title.stated_brand()], terms).unwrap_or_default();
    let twinned = twins::twinned(vocabulary, terms);
    counts.titles += 1;
    // A field that the title bears out also teaches its words that the title lacks, such as the Latin name.
    let field = title.terms[title.stated_brand()].iter().filter(|_| !stated.is_empty());
    field
        .filter(|stated| terms.iter().all(|term| term.word != stated.word))
        .for_each(|it| counts.add(it.word, Tally::Brand));
    for (index, term) in terms.iter().enumerate() {
        let next = terms.get(index + 1);
        let is_named = term.place == Place::Name && term.role != Role::Model && index > 0;
        let is_before_model = is_named && next.is_some_and(|next| next.role == Role::Model);
        for (tally, is_counted) in [
            (Tally::Titles, true),
            (Tally::Leading, index == 0),
            (Tally::Closing, is_named && !is_before_model && next.is_none_or(|next| !next.is_joined)),
            (Tally::BeforeModel, is_before_model),
            (Tally::Model, term.role == Role::Model),
            (Tally::Brand, term.role == Role::Brand || stated.contains(&index)),
            (Tally::Kind, term.role == Role::Kind),
            (Tally::Twinned, twinned[index]),
            (Tally::Coded, is_coded),
        ] {
            if is_counted {
                counts.add(term.word, tally);
            }
        }
    }
}

/// Pairs with a word that hardly any title has can never be common, and would fill the memory.
fn count_pairs(counts: &mut Counts, title: &Title) {
    for pair in title.written().windows(2).filter(|pair| pair[1].is_joined) {
        if pair.iter().all(|term| counts.get(term.word, Tally::Titles) > 2.0) {
            *counts.pairs.entry((pair[0].word, pair[1].word)).or_default() += 1;
        }
    }
}

fn count_openings<'a>(counts: &mut Counts, titles: impl Iterator<Item = &'a [Term]>) {
    let mut met: Vec<_> = titles.flat_map(|terms| terms.iter().map(|term| (term.word, terms[0].word))).collect();
    met.sort_unstable();
    met.dedup();
    met.into_iter().for_each(|(word, _)| counts.add(word, Tally::Openings));
}

/// Two titles of one shop name different products. Where they differ in one word, that word tells products apart.
///
/// A title's hash is the sum of its words' hashes. Titles that differ in one word then meet at the hash that is left
/// when that word's is taken away, with no need to compare every two.
fn count_parting_words(counts: &mut Counts, titles: &[&Title]) {
    let hasher = FixedState::default();
    let hash = |title: &Title| {
        title
            .written()
            .iter()
            .fold(hasher.hash_one(&title.amounts), |sum, it| sum.wrapping_add(hasher.hash_one(it.word)))
    };
    let by_hash: HashMap<u64, &Title> = titles.iter().map(|title| (hash(title), *title)).collect();
    let mut remainders: Vec<(u64, WordId)> = Vec::new();
    for (whole, title) in &by_hash {
        remainders.extend(title.written().iter().map(|it| (whole.wrapping_sub(hasher.hash_one(it.word)), it.word)));
    }
    remainders.sort_unstable();
    for alike in remainders.chunk_by(|one, other| one.0 == other.0) {
        for &(remainder, word) in alike {
            counts.add(word, Tally::Listed);
            if alike.len() > 1 || by_hash.contains_key(&remainder) {
                counts.add(word, Tally::Parting);
            }
        }
    }
}

/// Titles with one GTIN name one product. A word that only one of two otherwise like titles has was not needed.
fn count_spared_words(counts: &mut Counts, intake: &Intake) {
    const MOST_SPARED: usize = 3;
    let mut titles: Vec<(_, TitleId)> = intake.offers.iter().filter_map(|it| Some((it.gtin?, it.title))).collect();
    titles.sort_unstable();
    titles.dedup();
    for product in titles.chunk_by(|one, other| one.0 == other.0) {
        let mut spared = HashSet::<WordId>::default();
        for pair in product.windows(2) {
            let words = [0, 1].map(|side| intake.title(pair[side].1).written().iter().map(|term| term.word));
            let [one, other]: [HashSet<WordId>; 2] = words.map(Iterator::collect);
            if one.symmetric_difference(&other).count() <= MOST_SPARED {
                spared.extend(one.symmetric_difference(&other));
            }
        }
        spared.into_iter().for_each(|word| counts.add(word, Tally::Spared));
    }
}
