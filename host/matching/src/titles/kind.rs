//! Finds the words that say what kind of thing a title names.

use std::ops::Range;

use model::title::{Place, Role};

use crate::catalog::Knowledge;
use crate::catalog::counts::Tally;
use crate::catalog::title::{Term, Title};

const MAX_WORDS: usize = 3;
/// A word names a kind if this share of its titles open with it, or have it in their category.
const LEAST_SHARE: f32 = 0.3;
/// Two words are one phrase if this share of the titles with either have them together.
const LEAST_COHESION: f32 = 0.25;

/// The title's brand must be marked. A title that opens with no known kind, as most books' do, has none.
pub fn span(knowledge: &Knowledge, title: &Title) -> Option<Range<usize>> {
    let (counts, terms) = (&knowledge.counts, title.written());
    let is_free = |term: &Term| {
        matches!(term.role, Role::Plain | Role::Kind | Role::Accessory)
            && term.place == Place::Name
            && !knowledge.vocabulary.spelling(term.word).is_code()
    };
    let is_in_category = |term: &Term| term.role != Role::Plain || counts.share(term.word, Tally::Kind) >= LEAST_SHARE;
    let is_usually_first = |term: &Term| {
        counts.get(term.word, Tally::Leading) > 2.0 && counts.share(term.word, Tally::Leading) >= LEAST_SHARE
    };
    // Persian sellers put the kind before the brand and the model.
    let is_before_name = title.is_persian && terms.iter().any(|term| matches!(term.role, Role::Brand | Role::Model));
    // «ادو پرفیوم» is a kind that has an opposite, and «کتاب» is one that stands outside the name.
    let is_whole_kind = terms.first().is_some_and(|first| match first.role {
        Role::Opposite => is_usually_first(first),
        role => role == Role::Kind && first.place == Place::Aside,
    });
    if is_whole_kind {
        return Some(0..1);
    }
    let opens =
        terms.first().filter(|it| is_free(it) && (is_before_name || is_in_category(it) || is_usually_first(it)));
    let start = opens.map(|_| 0).or_else(|| terms.iter().position(|term| is_free(term) && is_in_category(term)))?;

    let goes_on = |pair: &&[Term]| {
        let cohesion = |of| counts.cohesion(pair[0].word, pair[1].word, of);
        let is_phrase = cohesion(pair[0].word).max(cohesion(pair[1].word)) >= LEAST_COHESION;
        pair[1].is_joined && is_free(&pair[1]) && (is_phrase || is_in_category(&pair[1]) || is_usually_first(&pair[1]))
    };
    Some(start..start + 1 + terms[start..].windows(2).take(MAX_WORDS - 1).take_while(goes_on).count())
}
