//! Compares what different sources call a product.

use crate::words::fold;

const MAX_WORDS: usize = 40;

/// A name's words, for comparing it with many others.
pub struct Words(Vec<u32>);

impl Words {
    pub fn of(name: &str) -> Self {
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(MAX_WORDS);
        let hash =
            |word: &str| word.chars().fold(0u32, |hash, c| hash.wrapping_mul(65_599).wrapping_add(fold(c).into()));
        Self(words.map(hash).collect())
    }

    /// From 0 to 1. A name that is part of a longer one, as of a page's title, scores above a half.
    pub fn likeness(&self, other: &Self) -> f32 {
        let (short, long) = if self.0.len() <= other.0.len() { (&self.0, &other.0) } else { (&other.0, &self.0) };
        let shared = short.iter().filter(|word| long.contains(word)).count() as f32;
        if shared == 0.0 { 0.0 } else { (shared / short.len() as f32 + shared / long.len() as f32) / 2.0 }
    }
}

pub fn likeness(one: &str, other: &str) -> f32 {
    Words::of(one).likeness(&Words::of(other))
}

/// A page's title without the site's name at its end.
pub fn without_site(title: &str) -> &str {
    [" | ", " – ", " — ", " :: ", " - "]
        .iter()
        .find_map(|joint| title.rsplit_once(joint))
        .map_or(title, |(name, _)| name)
}
