//! A sheet of pairs for a reviewer to judge. It shows neither the matcher's opinion nor what a pair is for, so that
//! neither can sway the answers.

use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::json;

use super::clusters::rials;
use super::sink::{Format, Sink};
use super::{Selection, columns};
use matching::stored::questions;
use matching::stored::sheet::{ANSWER_COLUMN, PAIR_COLUMN, REVIEWER_COLUMN};
use model::review::Reviewer;

/// Writes the sheet and returns its number of rows, which is at most `size`.
pub async fn write(selection: &Selection<'_>, reviewer: &Reviewer, size: usize, file: &Path) -> Result<usize> {
    ensure!(!file.is_file(), "{} is there already, and may hold answers; name another file with --out", file.display());
    let mut sheet = Sink::new(Format::Csv, columns::REVIEW, Some(file))?;
    let mut questions = questions::prepare(selection.store, selection.sandbox).await?;
    let pairs = questions::ask(selection.store, &mut questions, reviewer, size).await?;
    ensure!(!pairs.is_empty(), questions::NOTHING_TO_ASK);
    let name = (*reviewer != Reviewer::default()).then_some(&reviewer.name);
    for pair in &pairs {
        let [a, b] = pair.sides.each_ref().map(|side| &side.product);
        sheet.write(json!({
            ANSWER_COLUMN: null, "name_a": a.title(), "name_b": b.title(), "price_irr_a": rials(a), "price_irr_b": rials(b),
            "url_a": a.url, "url_b": b.url, PAIR_COLUMN: pair.name, REVIEWER_COLUMN: name,
        }))?;
    }
    sheet.finish().map(|()| pairs.len())
}
