//! What a title says of its product, for users: the rows of `extract title` and `export titles`.

use std::ops::Range;

use model::title::{Place, Quantity, Role, TitleReading, Word};

use super::{brand, kind};
use crate::catalog::Catalog;
use crate::catalog::title::Term;

const HALF_SPACE: char = '\u{200c}';

/// Each text is a part of the title, as the seller spelt it. `docs/formats.md` explains the fields.
#[derive(Debug, serde::Serialize)]
pub struct TitleFacts {
    pub brand: Option<String>,
    pub brand_id: Option<String>,
    pub kind: Option<String>,
    pub model: Option<String>,
    pub codes: Vec<String>,
    pub quantities: Vec<Quantity>,
    pub colours: Vec<String>,
    pub condition: Option<String>,
    pub fits: Option<String>,
    pub comes_with: Option<String>,
}

impl Catalog {
    /// The facts of the title `text`, which gave `reading`. The title need not be one of the catalog's.
    pub fn title_facts(&mut self, shop: &str, text: &str, reading: TitleReading) -> TitleFacts {
        let title = self.understand_another(shop, &reading);
        let (terms, words) = (title.written(), &reading.words[..title.written().len()]);
        let spelt = |span: Range<usize>| {
            let start = words[span.clone()].iter().map(|word| word.span.start).min()?;
            let end = words[span].iter().map(|word| word.span.end).max()?;
            // The reader cuts a word at its half-space, but the user should get it whole.
            let rest = text.get(end..)?;
            let tail = rest.find(|letter: char| letter != HALF_SPACE && !letter.is_alphabetic()).unwrap_or(rest.len());
            text.get(start..end + if rest.starts_with(HALF_SPACE) { tail } else { 0 })
                .map(|it| it.trim_end_matches(HALF_SPACE).into())
        };
        let in_place = |place: Place| first_run(terms, |index| terms[index].place == place).and_then(spelt);
        let is_own = |span: &Range<usize>| matches!(terms[span.start].place, Place::Name | Place::Aside);
        TitleFacts {
            brand: brand::written_span(&title).and_then(spelt),
            brand_id: self.knowledge.spellings.brand_id(&self.knowledge, &title),
            kind: kind::span(&self.knowledge, &title).and_then(spelt),
            model: model_span(terms, words).and_then(spelt),
            codes: code_spans(text, words)
                .filter(is_own)
                .filter_map(spelt)
                .map(|code| model::text::with_ascii_digits(&code))
                .collect(),
            fits: in_place(Place::Fits),
            comes_with: in_place(Place::Bundle),
            quantities: reading.quantities,
            colours: reading.colours,
            condition: reading.condition,
        }
    }
}

/// The first unbroken run of terms whose indices pass `is_in`.
fn first_run(terms: &[Term], is_in: impl Fn(usize) -> bool) -> Option<Range<usize>> {
    let start = (0..terms.len()).find(|&index| is_in(index))?;
    Some(start..(start..terms.len()).find(|&index| !is_in(index)).unwrap_or(terms.len()))
}

/// The words after a model label, or else the Latin words that hold the first code.
fn model_span(terms: &[Term], words: &[Word]) -> Option<Range<usize>> {
    let is_named = |index: usize| terms[index].place == Place::Name && terms[index].role != Role::Brand;
    let labelled = (0..terms.len()).find(|&index| is_named(index) && terms[index].role == Role::Model);
    // A small number among Persian words counts something.
    let is_code = |index: usize| {
        has_digit(&words[index])
            && (words[index].text.len() > 2
                || words[..index].last().is_some_and(|it| it.text.is_ascii())
                || words[index].text.parse::<u8>().is_err())
    };
    let core = labelled.or_else(|| (0..terms.len()).find(|&index| is_named(index) && is_code(index)))?;
    let belongs = |index: usize| {
        let is_same_script = words[index].text.is_ascii() == words[core].text.is_ascii();
        is_named(index) && (is_same_script || has_digit(&words[index]) || terms[index].role == Role::Edition)
    };
    let earlier =
        (0..core).rev().take_while(|&index| labelled.is_none() && belongs(index) && terms[index + 1].is_joined);
    let is_attached = |index: usize| terms[index].is_joined || terms[index].role == Role::Edition;
    let later = (core + 1..terms.len()).take_while(|&index| belongs(index) && is_attached(index));
    Some(core - earlier.count()..core + 1 + later.count())
}

/// Words that are written with no space between are one code, as in `GSV-1118`.
fn code_spans(text: &str, words: &[Word]) -> impl Iterator<Item = Range<usize>> {
    let is_one_code = |one: &Word, other: &Word| {
        let between = text.get(one.span.end..other.span.start);
        one.text.is_ascii() && other.text.is_ascii() && matches!(between, Some("-" | "/" | "." | "_"))
    };
    let spans = words.chunk_by(is_one_code).scan(0, |end, code| {
        *end += code.len();
        Some((*end - code.len()..*end, code))
    });
    let codes: Vec<_> = spans.filter(|(_, code)| code.iter().any(has_digit)).map(|(span, _)| span).collect();
    codes.into_iter()
}

fn has_digit(word: &Word) -> bool {
    word.text.contains(|letter: char| letter.is_ascii_digit())
}
