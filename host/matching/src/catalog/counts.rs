//! How the catalog uses each word: how often, where in a title, and whether it tells products apart.
//!
//! The user's own counts are added to built-in ones, so a small input is judged by the built-in counts and a large one
//! by its own.

use foldhash::HashMap;
use strum::EnumCount;

use super::title::Term;
use super::vocabulary::{Vocabulary, WordId};

/// Words that are rarer than one title in 5,000 all count alike. The built-in counts cannot tell them apart, and the
/// model is fitted on those.
pub const MAX_RARITY: f32 = 8.5;
/// Two words count as a phrase only if they are adjacent in at least this many titles.
const LEAST_TOGETHER: u32 = 3;

/// What is counted for a word. Unless it says otherwise, each is the number of different titles for which it holds.
#[derive(Clone, Copy, EnumCount)]
pub enum Tally {
    Titles,
    /// The word opens the title, as the kind of thing does.
    Leading,
    /// The word ends the name, or stands before its quantity, as a brand often does.
    Closing,
    BeforeModel,
    Model,
    /// A label or the brand field calls the word a brand.
    Brand,
    /// The offer's category has the word.
    Kind,
    /// The title also has the word in the other script.
    Twinned,
    /// The title has a code or a model's name.
    Coded,
    /// The title is from a shop with enough others for `Parting` to show.
    Listed,
    /// Another title of the same shop differs from this one only in the word.
    Parting,
    /// How many GTINs have one title with the word and another without it.
    Spared,
    /// How many different first words the word's titles have, which is roughly how many kinds of thing use it.
    Openings,
}

#[derive(Default)]
pub struct Counts {
    pub(super) titles: u32,
    words: Vec<[u32; Tally::COUNT]>,
    /// How many titles have the second word right after the first.
    pub(super) pairs: HashMap<(WordId, WordId), u32>,
}

impl Counts {
    pub fn get(&self, word: WordId, tally: Tally) -> f32 {
        self.words.get(word as usize).map_or(0.0, |tallies| tallies[tally as usize] as f32)
    }

    pub(super) fn add(&mut self, word: WordId, tally: Tally) {
        self.tallies(word)[tally as usize] += 1;
    }

    fn tallies(&mut self, word: WordId) -> &mut [u32; Tally::COUNT] {
        if self.words.len() <= word as usize {
            self.words.resize(word as usize + 1, Default::default());
        }
        &mut self.words[word as usize]
    }

    /// The share of the word's titles that count for `tally`. It is nearer zero for a word that few titles have.
    pub fn share(&self, word: WordId, tally: Tally) -> f32 {
        (self.get(word, tally) / (self.get(word, Tally::Titles) + 1.0)).min(1.0)
    }

    /// The word's inverse document frequency, in nats.
    pub fn rarity(&self, word: WordId) -> f32 {
        ((self.titles as f32 + 1.0) / self.get(word, Tally::Titles).max(1.0)).ln().min(MAX_RARITY)
    }

    /// The share of the titles with `of`, which is one of the two words, that have `second` right after `first`.
    pub fn cohesion(&self, first: WordId, second: WordId, of: WordId) -> f32 {
        let together = self.pairs.get(&(first, second)).filter(|count| **count >= LEAST_TOGETHER);
        together.map_or(0.0, |count| *count as f32 / (self.get(of, Tally::Titles) + 2.0))
    }

    /// How much a term says, in nats. The second word of a set phrase such as «لپ تاپ» adds little.
    pub fn surprise(&self, before: Option<&Term>, term: &Term) -> f32 {
        let before = before.filter(|_| term.is_joined);
        let expectation = before.map_or(0.0, |before| self.cohesion(before.word, term.word, before.word));
        let rarity = self.rarity(term.word);
        // A word that is well expected still keeps a part of its weight, or a brand's only model would count for
        // nothing.
        (-expectation.ln()).clamp(rarity / 3.0, rarity)
    }

    /// Whether the word keeps to one kind of thing or one maker, as the name of a line does and a describing word does
    /// not.
    pub fn is_narrow(&self, word: WordId) -> bool {
        self.get(word, Tally::Openings) <= 3.0 + self.get(word, Tally::Titles) / 20.0
    }

    /// The smoothed share of the word's titles that differ in this word alone from another title of the same shop. The
    /// first two such titles do not count, because they may be one product that is listed twice.
    pub fn parting_power(&self, word: WordId) -> f32 {
        let chances = self.get(word, Tally::Listed) + self.get(word, Tally::Spared);
        (self.get(word, Tally::Parting) - 2.0).max(0.0) / (chances + 5.0)
    }

    /// How far shared GTINs have shown that sellers of one product add the word or leave it out as they please.
    pub fn dispensability(&self, word: WordId) -> f32 {
        let spared = (self.get(word, Tally::Spared) - 1.0).max(0.0);
        spared / (spared + self.get(word, Tally::Parting) + 3.0)
    }

    /// Adds the counts of a table that `table` wrote, for the words that the vocabulary has.
    pub(super) fn add_table(&mut self, vocabulary: &Vocabulary, table: &str) {
        for (words, numbers) in table.lines().filter_map(|line| line.split_once('\t')) {
            let mut numbers = numbers.split('\t').map(|number| number.parse().unwrap_or(0));
            if words.is_empty() {
                self.titles += numbers.sum::<u32>();
            } else if let Some((first, second)) = words.split_once(' ') {
                let Some(pair) = vocabulary.find(first).zip(vocabulary.find(second)) else { continue };
                *self.pairs.entry(pair).or_default() += numbers.next().unwrap_or(0);
            } else if let Some(word) = vocabulary.find(words) {
                self.tallies(word).iter_mut().zip(numbers).for_each(|(tally, number)| *tally += number);
            }
        }
    }

    /// The number of titles, each word with its tallies, and each pair of words with its count. A zero is left empty.
    /// A word that is no brand is left out if fewer than `least_titles` have it.
    pub fn table(&self, vocabulary: &Vocabulary, least_titles: u32) -> String {
        let cell = |count: &u32| if *count == 0 { String::new() } else { count.to_string() };
        let is_shown =
            |tallies: &[u32]| tallies[Tally::Titles as usize] >= least_titles || tallies[Tally::Brand as usize] > 0;
        let words = (0..).zip(&self.words).filter(|(_, tallies)| is_shown(&tallies[..])).map(|(word, tallies)| {
            let cells: Vec<_> = tallies.iter().map(cell).collect();
            format!("{}\t{}\n", vocabulary.text(word), cells.join("\t").trim_end())
        });
        let pairs =
            self.pairs.iter().filter(|(_, count)| **count >= LEAST_TOGETHER).map(|(&(first, second), count)| {
                format!("{} {}\t{count}\n", vocabulary.text(first), vocabulary.text(second))
            });
        let mut lines: Vec<_> = words.chain(pairs).chain([format!("\t{}\n", self.titles)]).collect();
        lines.sort_unstable();
        lines.concat()
    }
}
