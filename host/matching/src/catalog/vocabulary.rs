//! Numbers the catalog's words, so that a million titles hold each word's letters once.

use foldhash::fast::FixedState;
use indexmap::IndexMap;

pub type WordId = u32;

#[derive(Default)]
pub struct Vocabulary {
    /// Each word with its sound.
    words: IndexMap<Box<str>, Box<str>, FixedState>,
}

#[derive(Clone, Copy)]
pub struct Spelling<'a> {
    pub text: &'a str,
    /// The same for a word's Persian and Latin spellings.
    pub sound: &'a str,
}

impl Vocabulary {
    pub fn add(&mut self, text: &str, sound: &str) -> WordId {
        match self.words.get_full_mut(text) {
            Some((index, _, known)) => {
                // A unit or a colour has no sound, but the same letters may come again as a word.
                if known.is_empty() {
                    *known = sound.into();
                }
                index as WordId
            }
            None => self.words.insert_full(text.into(), sound.into()).0 as WordId,
        }
    }

    pub fn find(&self, text: &str) -> Option<WordId> {
        self.words.get_index_of(text).map(|index| index as WordId)
    }

    pub fn spelling(&self, word: WordId) -> Spelling<'_> {
        let (text, sound) = self.words.get_index(word as usize).expect("this vocabulary gave the id");
        Spelling { text, sound }
    }

    pub fn text(&self, word: WordId) -> &str {
        self.spelling(word).text
    }
}

impl Spelling<'_> {
    pub fn is_code(&self) -> bool {
        self.text.bytes().any(|byte| byte.is_ascii_digit())
    }

    pub fn is_latin(&self) -> bool {
        self.text.is_ascii()
    }

    pub fn is_persian(&self) -> bool {
        self.text.starts_with(|letter| ('\u{600}'..='\u{6ff}').contains(&letter))
    }
}
