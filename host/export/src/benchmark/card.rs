//! A benchmark's card, whose header tells Hugging Face's `load_dataset` how to open the folder.

use anyhow::Result;
use askama::Template;

use super::{Manifest, PartSummary, Task};
use crate::columns::{Columns, Kind};
use crate::sink::Format;

/// Marks the start of the card's text. A README without it is not ours, and is never overwritten.
pub const MARK: &str = "<!-- Written by `mehman export benchmark`. -->";

#[derive(Template)]
#[template(path = "benchmark-card.md", escape = "none")]
struct Card<'a> {
    mark: &'static str,
    manifest: &'a Manifest,
    is_of_pairs: bool,
    /// The parts that have rows, since `load_dataset` cannot open an empty one. Each comes with its name as a
    /// Hugging Face split, which has `_` in place of `-`.
    splits: Vec<(String, &'a PartSummary)>,
    /// Each column with its type. They are declared because a column that one part leaves empty would get another type there.
    features: Vec<(&'static str, &'static str)>,
    notes: &'a [String],
}

pub fn render(manifest: &Manifest, format: Format, columns: &'static Columns, notes: &[String]) -> Result<String> {
    let feature = |&(name, kind): &(&'static str, Kind)| match kind {
        Kind::Whole => (name, "dtype: int64"),
        Kind::Fraction => (name, "dtype: float64"),
        Kind::Flag => (name, "dtype: bool"),
        Kind::Texts if format != Format::Csv => (name, "sequence: string"),
        _ => (name, "dtype: string"),
    };
    let filled = manifest.parts.iter().filter(|summary| summary.rows > 0);
    let splits = filled.map(|summary| (summary.part.to_string().replace('-', "_"), summary)).collect();
    let (is_of_pairs, features) = (manifest.task == Task::Matching, columns.iter().map(feature).collect());
    Ok(Card { mark: MARK, manifest, is_of_pairs, splits, features, notes }.render()?)
}
