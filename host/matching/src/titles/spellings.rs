//! Learns which Latin name a brand's Persian name stands for, so that both get one id.

use std::collections::BTreeMap;

use foldhash::HashMap;
use model::title::Role;

use super::{brand, twins};
use crate::catalog::Knowledge;
use crate::catalog::title::{Term, Title};

/// Two brands' names that never meet in one offer are one brand only if they share a sound of this many consonants.
const LEAST_CONSONANTS: usize = 4;

#[derive(Default)]
pub struct Spellings {
    /// For each Persian name, how many titles have shown each Latin name for it.
    votes: HashMap<String, BTreeMap<String, u32>>,
    /// For each sound, how many titles have each Latin name of that sound as their brand.
    by_sound: HashMap<String, BTreeMap<String, u32>>,
}

impl Spellings {
    /// Learns from titles whose brands are marked.
    pub fn learn(knowledge: &Knowledge, titles: &[Title]) -> Self {
        let mut spellings = Self::default();
        for line in knowledge.fitted.spellings.lines() {
            if let [persian, latin, count] = line.split('\t').collect::<Vec<_>>()[..] {
                vote(&mut spellings.votes, persian.into(), latin.into(), count.parse().unwrap_or(0));
            }
        }
        for title in titles {
            let [persian, latin] = names(knowledge, title);
            let Some(latin) = latin else { continue };
            vote(&mut spellings.by_sound, sound(knowledge, latin), letters(knowledge, latin), 1);
            if let Some(persian) = persian {
                vote(&mut spellings.votes, letters(knowledge, persian), letters(knowledge, latin), 1);
            }
        }
        spellings
    }

    /// The letters of the brand's Latin name if that is known, and else those of its Persian name.
    pub fn brand_id(&self, knowledge: &Knowledge, title: &Title) -> Option<String> {
        let name = brand::written_span(title).unwrap_or(title.stated_brand());
        let name = in_one_script(knowledge, &title.terms[name]).next()?;
        let own = letters(knowledge, name);
        if own.is_ascii() {
            return Some(own);
        }
        let by_sound = || self.by_sound.get(&Some(sound(knowledge, name)).filter(|it| it.len() >= LEAST_CONSONANTS)?);
        Some(self.votes.get(&own).or_else(by_sound).and_then(winner).map_or(own, |(latin, _)| latin.clone()))
    }

    /// Each Persian name with its Latin name and that name's votes, as `learn` reads them.
    pub fn table(&self) -> String {
        let winners = self.votes.iter().filter_map(|(persian, votes)| Some((persian, winner(votes)?)));
        let mut lines: Vec<_> =
            winners.map(|(persian, (latin, count))| format!("{persian}\t{latin}\t{count}\n")).collect();
        lines.sort_unstable();
        lines.concat()
    }
}

fn vote(votes: &mut HashMap<String, BTreeMap<String, u32>>, key: String, latin: String, count: u32) {
    *votes.entry(key).or_default().entry(latin).or_default() += count;
}

fn winner(votes: &BTreeMap<String, u32>) -> Option<(&String, &u32)> {
    votes.iter().max_by_key(|(_, count)| **count)
}

/// The brand's Persian and Latin names, as far as the title and the brand field give them.
fn names<'a>(knowledge: &Knowledge, title: &'a Title) -> [Option<&'a [Term]>; 2] {
    let (vocabulary, field) = (&knowledge.vocabulary, &title.terms[title.stated_brand()]);
    let written = brand::written_span(title).map_or(&[][..], |span| &title.terms[span]);
    let is_field_the_same = written.is_empty() || twins::find(vocabulary, field, written).is_some();
    // A model's name may sound like the brand by chance.
    let twin = twins::find_twin(vocabulary, written, title.written()).map(|span| &title.terms[span]);
    let twin = twin.filter(|twin| twin[0].role != Role::Model || sound(knowledge, twin).len() > 2);
    let mut names = [None, None];
    let stated = in_one_script(knowledge, field).filter(|_| is_field_the_same);
    for name in in_one_script(knowledge, written).chain(stated).chain(twin) {
        names[usize::from(vocabulary.spelling(name[0].word).is_latin())].get_or_insert(name);
    }
    names
}

fn in_one_script<'a>(knowledge: &Knowledge, terms: &'a [Term]) -> impl Iterator<Item = &'a [Term]> {
    let is_latin = |term: &Term| knowledge.vocabulary.spelling(term.word).is_latin();
    terms.chunk_by(move |one, other| is_latin(one) == is_latin(other))
}

fn letters(knowledge: &Knowledge, name: &[Term]) -> String {
    name.iter().map(|term| knowledge.vocabulary.text(term.word)).collect()
}

fn sound(knowledge: &Knowledge, name: &[Term]) -> String {
    name.iter().map(|term| knowledge.vocabulary.spelling(term.word).sound).collect()
}
