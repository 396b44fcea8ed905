//! Looks for each word of a title in another title, in any spelling.

use model::title::Role;

use super::codes::{self, Code, Fate};
use crate::catalog::Knowledge;
use crate::catalog::title::{Term, Title};
use crate::catalog::vocabulary::Spelling;
use crate::titles::twins;

pub struct AlignedTerm<'a> {
    pub term: Term,
    pub index: usize,
    pub spelling: Spelling<'a>,
    pub code: Option<Code<'a>>,
    pub fate: Fate,
    /// How much the word says, in nats.
    pub weight: f32,
    /// The index of the term of the other title that gave the fate.
    pub partner: Option<usize>,
}

/// The terms of each of two titles.
pub type Alignment<'a> = [Vec<AlignedTerm<'a>>; 2];

impl AlignedTerm<'_> {
    pub fn is_found(&self) -> bool {
        self.fate >= Fate::ColourSuffix
    }

    fn raise(&mut self, fate: Fate, partner: Option<usize>) {
        if fate > self.fate {
            (self.fate, self.partner) = (fate, partner);
        }
    }
}

pub fn align<'a>(knowledge: &'a Knowledge, titles: [&Title; 2]) -> Alignment<'a> {
    let words = titles.map(|title| twins::spellings(&knowledge.vocabulary, &title.terms));
    let mut sides = [0, 1].map(|side| {
        let aligned = |(index, term): (usize, &Term)| {
            let partner = titles[1 - side].terms.iter().position(|other| other.word == term.word);
            let fate = if partner.is_some() { Fate::Found } else { Fate::Own };
            let spelling = words[side][index];
            AlignedTerm {
                term: *term,
                index,
                spelling,
                code: Code::of(spelling.text),
                fate,
                weight: term.weight(),
                partner,
            }
        };
        titles[side].terms.iter().enumerate().map(aligned).collect::<Vec<_>>()
    });
    align_spellings(&mut sides, &words);
    align_codes(&mut sides);
    for (side, other) in [(0, titles[1]), (1, titles[0])] {
        let has_same_brand = other.brand.is_some() && other.brand == titles[side].brand;
        for aligned in sides[side].iter_mut().filter(|aligned| aligned.fate == Fate::Own) {
            if has_same_brand && aligned.term.role == Role::Brand {
                aligned.raise(Fate::Found, other.terms.iter().position(|term| term.role == Role::Brand));
            } else if is_amount_of(aligned.spelling.text, other) {
                aligned.raise(Fate::Shortened, None);
            }
        }
    }
    for side in &mut sides {
        // An unmatched word right after a matched one gets its full rarity as its weight, even in a set phrase, because
        // the titles diverge there.
        for index in 1..side.len() {
            if side[index - 1].is_found() && !side[index].is_found() {
                side[index].weight = knowledge.counts.rarity(side[index].term.word);
            }
        }
    }
    sides
}

fn align_spellings(sides: &mut Alignment, words: &[Vec<Spelling>; 2]) {
    let is_exact = sides.each_ref().map(|side| side.iter().map(AlignedTerm::is_found).collect::<Vec<_>>());
    for one in 0..words[0].len() {
        for other in (0..words[1].len()).filter(|&other| !(is_exact[0][one] && is_exact[1][other])) {
            let (lengths, fate) = match twins::same_name(&words[0][one..], &words[1][other..]) {
                Some(lengths) => (lengths, Fate::Found),
                None if is_exact[0][one] || is_exact[1][other] => continue,
                None if is_misspelling(words[0][one], words[1][other]) => ([1, 1], Fate::Misspelt),
                None => continue,
            };
            sides[0][one..one + lengths[0]].iter_mut().for_each(|term| term.raise(fate, Some(other)));
            sides[1][other..other + lengths[1]].iter_mut().for_each(|term| term.raise(fate, Some(one)));
        }
    }
}

fn align_codes(sides: &mut Alignment) {
    for one in 0..sides[0].len() {
        for other in 0..sides[1].len() {
            let Some((own, others)) = sides[0][one].code.zip(sides[1][other].code) else { continue };
            let texts = [sides[0][one].spelling.text, sides[1][other].spelling.text];
            let fate = if own.number == others.number {
                with_neighbours(sides, 0, one, others).fate(with_neighbours(sides, 1, other, own))
            } else if codes::is_within(texts[0], texts[1]) || codes::is_within(texts[1], texts[0]) {
                Fate::Shortened
            } else {
                continue;
            };
            sides[0][one].raise(fate, Some(other));
            sides[1][other].raise(fate, Some(one));
        }
    }
}

/// The code at `index`, with the letters that stand beside it as words of their own, where `other` has them attached.
/// Those words are marked as found, and so is a colour's letter after the code.
fn with_neighbours<'a>(sides: &mut Alignment<'a>, side: usize, index: usize, other: Code) -> Code<'a> {
    let terms = &mut sides[side];
    let mut code = terms[index].code.expect("the caller chose a code");
    if let Some(before) =
        terms[..index].last_mut().filter(|before| code.prefix.is_empty() && before.spelling.is_latin())
    {
        if !other.prefix.is_empty() && before.code.is_none() && before.spelling.text.len() <= 2 {
            code.prefix = before.spelling.text;
        }
        if before.spelling.text == other.prefix {
            code.prefix = before.spelling.text;
            before.raise(Fate::Found, None);
        }
    }
    if let Some(after) = terms.get_mut(index + 1).filter(|after| code.suffix.is_empty() && after.term.is_joined) {
        if after.spelling.text == other.suffix {
            code.suffix = after.spelling.text;
            after.raise(Fate::Found, None);
        } else if code.number.len() > 2 && codes::is_colour(other.suffix) && codes::is_colour(after.spelling.text) {
            after.raise(Fate::ColourSuffix, None);
        }
    }
    code
}

/// Whether a bare number is one of the title's quantities, as 55 beside «55 اینچ». Kilos and litres count too.
fn is_amount_of(word: &str, title: &Title) -> bool {
    let is_number = word.starts_with(|letter: char| letter.is_ascii_digit());
    let is_amount = |number: f32| title.amounts.iter().any(|it| [number, 1000.0 * number].contains(&it.value()));
    is_number && word.parse().is_ok_and(is_amount)
}

/// Long words that are one slip apart, or a Persian word with and without an ending.
fn is_misspelling(one: Spelling, other: Spelling) -> bool {
    const LEAST_LETTERS: usize = 6;
    let (short, long) =
        if one.text.len() <= other.text.len() { (one.text, other.text) } else { (other.text, one.text) };
    if long.len() > short.len() + "های".len()
        || short.chars().next() != long.chars().next()
        || one.is_code()
        || other.is_code()
    {
        return false;
    }
    let has_ending =
        long.strip_prefix(short).is_some_and(|ending| matches!(ending, "ی" | "ای" | "یی" | "ها" | "های" | "s"));
    has_ending && short.chars().count() > 2
        || long.chars().count() >= LEAST_LETTERS && strsim::osa_distance(short, long) == 1
}
