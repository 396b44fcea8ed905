//! CSV that Excel opens right: a byte order mark, CRLF, and no cell that is a formula.

use std::io::Write;

use anyhow::Result;
use serde_json::Value;

use super::columns::Columns;
use super::sink::Target;

pub struct Csv {
    names: Vec<&'static str>,
    writer: csv::Writer<Target>,
}

impl Csv {
    pub fn new(columns: &'static Columns, mut target: Target) -> Result<Self> {
        target.write_all("\u{feff}".as_bytes())?;
        let mut writer = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .quote_style(csv::QuoteStyle::NonNumeric)
            .from_writer(target);
        let names: Vec<_> = columns.iter().filter(|(_, kind)| !kind.is_parquet_only()).map(|(name, _)| *name).collect();
        writer.write_record(&names)?;
        Ok(Self { names, writer })
    }

    pub fn write(&mut self, row: &Value) -> Result<()> {
        let cells = self.names.iter().map(|name| defused(text(&row[name])));
        // The crate's own error would hide a closed pipe.
        self.writer.write_record(cells).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error.into(),
            kind => anyhow::anyhow!("{kind:?}"),
        })
    }

    pub fn finish(mut self) -> Result<()> {
        Ok(self.writer.flush()?)
    }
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
