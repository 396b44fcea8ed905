//! What an extractor learns of a shop from page to page. The host only carries it; `wit/catalog.wit` explains it.

use serde::{Deserialize, Serialize};

use super::{SafeToStore, safe_to_store};

const MAX_BYTES: usize = 1024;

/// Words made only of the letters `a` to `p`. They are safe to store, because a page's text or a contact cannot take
/// that form by accident.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Letters(String);

impl SafeToStore for Letters {}

impl Letters {
    pub fn parse(text: &str) -> Option<Self> {
        let is_fit = text.len() <= MAX_BYTES && text.bytes().all(|byte| matches!(byte, b'a'..=b'p' | b' '));
        is_fit.then(|| Self(text.into()))
    }

    pub fn of_words(words: &[String]) -> Option<Self> {
        Self::parse(&words.join(" "))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn shares_a_word(&self, other: &Self) -> bool {
        self.0.split_whitespace().any(|word| other.has(word))
    }

    pub fn has_all_of(&self, other: &Self) -> bool {
        other.0.split_whitespace().all(|word| self.has(word))
    }

    fn has(&self, word: &str) -> bool {
        self.0.split_whitespace().any(|own| own == word)
    }
}

safe_to_store! {
    #[derive(Clone, Default, Serialize, Deserialize)]
    #[serde(default)]
    pub struct Profile {
        /// What the extractor has learnt, in its own encoding.
        pub content: Letters,
        /// The assumptions of earlier readings that the profile now contradicts.
        pub overturned: Letters,
    }
}
