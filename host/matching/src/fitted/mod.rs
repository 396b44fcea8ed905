//! What `mehman-training matching` has fitted on public titles. It writes the other files of this folder.

use std::sync::{Arc, LazyLock};

use crate::forest::Forest;

#[derive(Clone, Default)]
pub struct Fitted {
    /// Word counts, which stand in for a large catalog when the user's is small.
    pub counts: String,
    /// The Latin spellings of brands' Persian names.
    pub spellings: String,
    /// Tells whether a word of a title is a part of its brand.
    pub brands: Forest,
    /// Judges every pair of a Persian catalog, and any other pair in which either title has Persian words.
    pub persian_pairs: Forest,
    pub other_pairs: Forest,
}

/// The files as they are compiled in. Stored clusters are made anew when any of them has changed.
pub const FILES: [&str; 5] = [
    include_str!("counts.tsv"),
    include_str!("spellings.tsv"),
    include_str!("brands.txt"),
    include_str!("persian-pairs.txt"),
    include_str!("other-pairs.txt"),
];

pub static BUILT_IN: LazyLock<Arc<Fitted>> = LazyLock::new(|| {
    let [counts, spellings, forests @ ..] = FILES;
    let [brands, persian_pairs, other_pairs] = forests.map(|text| text.parse().expect("the trainer wrote the forest"));
    Arc::new(Fitted { counts: counts.into(), spellings: spellings.into(), brands, persian_pairs, other_pairs })
});
