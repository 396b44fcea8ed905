//! The dataset, streamed out of the store.

mod csv;
mod file;
mod parquet;
pub mod sink;
mod tables;

use std::path::{Path, PathBuf};

use anyhow::Result;
use file::PendingFile;
pub use file::write_whole;
use serde_json::Value;
use sink::{Format, Sink};
pub use tables::Table;

use crate::store::Store;

const SPLITS: [&str; 3] = ["train", "validation", "test"];

#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    Whole,
    Fraction,
    Flag,
    Time,
    Texts,
    /// An object, which CSV and Parquet hold as JSON text.
    Object,
}

pub type Columns = [(&'static str, Kind)];

/// Goes by the shop's name alone, so a shop stays in its set as the dataset grows.
fn split_of(shop: &str) -> &'static str {
    match crate::model::digest(shop.as_bytes()).rem_euclid(10) {
        0..8 => SPLITS[0],
        8 => SPLITS[1],
        _ => SPLITS[2],
    }
}

/// Writes to `out`, else to standard output.
pub async fn whole(store: &Store, table: Table, format: Format, out: Option<&Path>) -> Result<()> {
    let mut sink = Sink::new(format, table.columns(), out)?;
    table.read(store, &mut |row| sink.write(row)).await?;
    sink.finish()
}

/// Writes one file for each set, named after `base`, and returns their names.
pub async fn split(store: &Store, table: Table, format: Format, base: &Path) -> Result<[PathBuf; 3]> {
    let files = SPLITS.map(|set| base.with_extension(format!("{set}.{format}")));
    let mut sinks =
        files.iter().map(|file| Sink::new(format, table.columns(), Some(file))).collect::<Result<Vec<_>>>()?;
    let mut write = |row: Value| match SPLITS.iter().position(|set| row["split"] == *set) {
        Some(set) => sinks[set].write(row),
        None => Ok(()),
    };
    table.read(store, &mut write).await?;
    // All three are written out before one is named, so that a full disk leaves no mix of old and new sets.
    let written = sinks.into_iter().map(Sink::flush).collect::<Result<Vec<_>>>()?;
    written.into_iter().flatten().try_for_each(PendingFile::finish)?;
    Ok(files)
}
