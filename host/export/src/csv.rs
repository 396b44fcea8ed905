//! CSV that Excel opens right: a byte order mark, CRLF, and no cell that is a formula.

use std::io::Write;

use anyhow::Result;
use serde_json::Value;

use super::columns::Columns;
use super::file::Target;

pub struct Csv {
    names: Vec<&'static str>,
    writer: csv::Writer<Target>,
}

impl Csv {
    pub fn new(columns: &'static Columns, target: Target) -> Result<Self> {
        let mut writer = writer(target)?;
        let names: Vec<_> = columns.iter().filter(|(_, kind)| !kind.is_parquet_only()).map(|(name, _)| *name).collect();
        writer.write_record(&names)?;
        Ok(Self { names, writer })
    }

    pub fn write(&mut self, row: &Value) -> Result<()> {
        let cells = self.names.iter().map(|name| defused(text(&row[name])));
        // The I/O error is unwrapped, because the `csv` crate's own error would hide a closed pipe.
        self.writer.write_record(cells).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error.into(),
            kind => anyhow::anyhow!("{kind:?}"),
        })
    }

    pub fn finish(mut self) -> Result<()> {
        Ok(self.writer.flush()?)
    }
}

/// Builds a small CSV file whose columns are known only at run time. The first row is its header.
pub fn in_memory(rows: impl Iterator<Item = Vec<Value>>) -> Result<Vec<u8>> {
    let mut writer = writer(Vec::new())?;
    for row in rows {
        writer.write_record(row.iter().map(|cell| defused(text(cell))))?;
    }
    Ok(writer.into_inner()?)
}

fn writer<W: Write>(mut target: W) -> Result<csv::Writer<W>> {
    target.write_all("\u{feff}".as_bytes())?;
    Ok(csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(target))
}

fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(" | "),
        Value::Object(fields) if fields.is_empty() => String::new(),
        other => other.to_string(),
    }
}

fn defused(cell: String) -> String {
    let is_formula =
        cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) || cell.starts_with(['\t', '\r']);
    if is_formula { format!("'{cell}") } else { cell }
}
