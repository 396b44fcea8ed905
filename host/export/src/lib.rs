//! What Mehman hands to its users: the JSON of commands and routes, and tables and datasets streamed out of the store.

pub mod audits;
pub mod benchmark;
mod candidates;
mod clusters;
mod columns;
mod csv;
mod dataset;
mod file;
pub mod json;
pub mod leads;
mod overview;
mod parquet;
mod review_sheet;
pub mod score;
mod selection;
pub mod shops;
pub mod sink;
mod splits;
mod statistics;
mod tables;
mod titles;
mod whole_products;

use std::path::{Path, PathBuf};

use anyhow::Result;
pub use dataset::write as dataset;
use file::PendingFile;
pub use file::write_whole;
pub use overview::render as overview;
pub use review_sheet::write as review_sheet;
pub use selection::{Filter, Selection};
use serde_json::Value;
use sink::{Format, Sink};
use splits::SPLITS;
pub use splits::{Ratios, Splits};
pub use tables::Table;

/// Writes to `out`, else to standard output.
pub async fn whole(selection: &Selection<'_>, table: Table, format: Format, out: Option<&Path>) -> Result<()> {
    let mut sink = Sink::new(format, table.columns(), out)?;
    table.read(selection, &mut |row| sink.write(row)).await?;
    sink.finish()
}

/// Writes one file for each split, named after `base`, and returns their names.
pub async fn split(selection: &Selection<'_>, table: Table, format: Format, base: &Path) -> Result<[PathBuf; 3]> {
    let files = SPLITS.map(|split| base.with_extension(format!("{split}.{format}")));
    for (written, file) in write_splits(selection, table, format, &files).await?.into_iter().zip(&files) {
        if written.rows == 0 {
            tracing::warn!("{} has no row: a split takes whole shops, and none fell to this one.", file.display());
        }
        written.finish()?;
    }
    Ok(files)
}

/// A split's file that is written but not yet renamed to its final name.
struct Written {
    file: Option<PendingFile>,
    rows: u64,
}

impl Written {
    fn finish(self) -> Result<()> {
        self.file.map_or(Ok(()), PendingFile::finish)
    }
}

/// Writes all three splits before any is renamed, so that a full disk leaves no mix of old and new files.
async fn write_splits(
    selection: &Selection<'_>,
    table: Table,
    format: Format,
    files: &[PathBuf; 3],
) -> Result<Vec<Written>> {
    let open = |file: &PathBuf| Ok((Sink::new(format, table.columns(), Some(file))?, 0));
    let mut sinks = files.iter().map(open).collect::<Result<Vec<_>>>()?;
    let mut write = |row: Value| {
        let Some(index) = SPLITS.iter().position(|split| row["split"] == *split) else { return Ok(()) };
        sinks[index].1 += 1;
        sinks[index].0.write(row)
    };
    table.read(selection, &mut write).await?;
    sinks.into_iter().map(|(sink, rows)| Ok(Written { file: sink.flush()?, rows })).collect()
}
