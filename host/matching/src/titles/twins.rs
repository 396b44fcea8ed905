//! Finds words that spell the same name: cut in other places, as «چای ساز» and «چایساز», or in the other script.

use std::ops::Range;

use crate::catalog::title::Term;
use crate::catalog::vocabulary::{Spelling, Vocabulary};

/// A name is cut into no more words than this.
const MAX_WORDS: usize = 4;
/// Sounds with fewer consonants are shared by too many words.
const LEAST_CONSONANTS: usize = 2;

/// How many words at the start of each list spell the same name, if any do.
pub fn same_name(one: &[Spelling], other: &[Spelling]) -> Option<[usize; 2]> {
    if one.first()?.is_latin() == other.first()?.is_latin() {
        return same_letters(one, other, |word| word.text, |word| word.text, 0);
    }
    same_sound(one, other, LEAST_CONSONANTS)
}

/// How many words at the start of each list sound alike, one list being in Latin letters.
fn same_sound(one: &[Spelling], other: &[Spelling], least_consonants: usize) -> Option<[usize; 2]> {
    if one.first()?.is_latin() {
        return same_sound(other, one, least_consonants).map(|[latin, persian]| [persian, latin]);
    }
    let as_persian: Letters = |word| if word.is_latin() { "" } else { word.sound };
    let as_latin: Letters = |word| if word.is_latin() { word.sound } else { "" };
    // The sound of spelled-out letters, such as «اچ پی», is those letters.
    same_letters(one, other, as_persian, |word| word.text, least_consonants)
        .or_else(|| same_letters(one, other, as_persian, as_latin, least_consonants))
}

type Letters = for<'a> fn(&Spelling<'a>) -> &'a str;

/// The fewest words at the start of each list whose letters are the same when run together, and fill `least_bytes`.
fn same_letters(
    one: &[Spelling],
    other: &[Spelling],
    of_one: Letters,
    of_other: Letters,
    least_bytes: usize,
) -> Option<[usize; 2]> {
    let (mut rests, mut used, mut bytes) = (["", ""], [0, 0], 0);
    loop {
        for (side, (words, letters)) in [(one, of_one), (other, of_other)].into_iter().enumerate() {
            if rests[side].is_empty() {
                let word = words.get(used[side]).filter(|_| used[side] < MAX_WORDS)?;
                rests[side] = Some(letters(word)).filter(|letters| !letters.is_empty())?;
                used[side] += 1;
            }
        }
        let shared = rests[0].len().min(rests[1].len());
        if rests[0].as_bytes()[..shared] != rests[1].as_bytes()[..shared] {
            return None;
        }
        (rests, bytes) = (rests.map(|rest| &rest[shared..]), bytes + shared);
        if rests == ["", ""] && bytes >= least_bytes {
            return Some(used);
        }
    }
}

pub fn spellings<'a>(vocabulary: &'a Vocabulary, terms: &[Term]) -> Vec<Spelling<'a>> {
    terms.iter().map(|term| vocabulary.spelling(term.word)).collect()
}

/// Where `terms` spell `name`. The same letters are preferred to the same sound, and a name in two scripts needs only
/// one.
pub fn find(vocabulary: &Vocabulary, name: &[Term], terms: &[Term]) -> Option<Range<usize>> {
    let (name, words) = (spellings(vocabulary, name), spellings(vocabulary, terms));
    let parts = || name.chunk_by(|one, other| one.is_latin() == other.is_latin());
    let in_script = |is_same_script: bool| {
        parts().find_map(|part| {
            let starts =
                (0..words.len()).filter(|&start| (words[start].is_latin() == part[0].is_latin()) == is_same_script);
            starts.into_iter().find_map(|start| Some(start..start + spelt_length(part, &words[start..])?))
        })
    };
    in_script(true).or_else(|| in_script(false))
}

/// Where `terms` spell `name` in the other script.
pub fn find_twin(vocabulary: &Vocabulary, name: &[Term], terms: &[Term]) -> Option<Range<usize>> {
    let (name, words) = (spellings(vocabulary, name), spellings(vocabulary, terms));
    let is_latin = name.first()?.is_latin();
    let mut starts = (0..words.len()).filter(|&start| words[start].is_latin() != is_latin);
    starts.find_map(|start| Some(start..start + spelt_length(&name, &words[start..])?))
}

/// How many of the first `words` spell all of `name`.
fn spelt_length(mut name: &[Spelling], words: &[Spelling]) -> Option<usize> {
    let mut length = 0;
    while !name.is_empty() {
        let rest = words.get(length..)?;
        // A brand is known to be meant here, so a short sound such as that of Asus will do.
        let is_other_script = rest.first()?.is_latin() != name[0].is_latin();
        let [own, others] = if is_other_script { same_sound(name, rest, 1) } else { same_name(name, rest) }?;
        (name, length) = (&name[own..], length + others);
    }
    Some(length)
}

/// For each term, whether the others spell it in the other script.
pub fn twinned(vocabulary: &Vocabulary, terms: &[Term]) -> Vec<bool> {
    let words = spellings(vocabulary, terms);
    let mut twinned = vec![false; words.len()];
    for latin in (0..words.len()).filter(|&index| words[index].is_latin()) {
        for persian in (0..words.len()).filter(|&index| !words[index].is_latin()) {
            if let Some([own, others]) = same_name(&words[latin..], &words[persian..]) {
                twinned[latin..latin + own].fill(true);
                twinned[persian..persian + others].fill(true);
            }
        }
    }
    twinned
}
