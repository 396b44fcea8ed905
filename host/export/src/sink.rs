//! Where rows go: a file or standard output, in one of the formats.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use serde_json::Value;

use super::columns::Columns;
use super::csv::Csv;
use super::file::{PendingFile, Target};
use super::parquet::Parquet;

#[derive(Clone, Copy, PartialEq, strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    Jsonl,
    Csv,
    Parquet,
}

/// Takes a table's rows, one by one.
pub type Writer<'a> = &'a mut dyn FnMut(Value) -> Result<()>;

enum Encoder {
    Jsonl(Target),
    Csv(Box<Csv>),
    Parquet(Box<Parquet>),
}

pub struct Sink {
    encoder: Encoder,
    file: Option<PendingFile>,
}

impl Sink {
    pub fn new(format: Format, columns: &'static Columns, out: Option<&Path>) -> Result<Self> {
        let (file, target): (_, Box<dyn Write + Send>) = match out.map(PendingFile::create).transpose()? {
            Some((pending, file)) => (Some(pending), Box::new(file)),
            None => (None, Box::new(std::io::stdout())),
        };
        let encoder = match (format, BufWriter::with_capacity(64 << 10, target)) {
            (Format::Jsonl, target) => Encoder::Jsonl(target),
            (Format::Csv, target) => Encoder::Csv(Box::new(Csv::new(columns, target)?)),
            (Format::Parquet, target) => Encoder::Parquet(Box::new(Parquet::new(columns, target)?)),
        };
        Ok(Self { encoder, file })
    }

    pub fn write(&mut self, row: Value) -> Result<()> {
        match &mut self.encoder {
            Encoder::Jsonl(target) => Ok(writeln!(target, "{row}")?),
            Encoder::Csv(csv) => csv.write(&row),
            Encoder::Parquet(parquet) => parquet.write(&row),
        }
    }

    /// Flushes all rows. A file gets its final name only when the caller finishes the returned `PendingFile`.
    pub fn flush(self) -> Result<Option<PendingFile>> {
        match self.encoder {
            Encoder::Jsonl(mut target) => target.flush()?,
            Encoder::Csv(csv) => csv.finish()?,
            Encoder::Parquet(parquet) => parquet.finish()?,
        }
        Ok(self.file)
    }

    pub fn finish(self) -> Result<()> {
        self.flush()?.map_or(Ok(()), PendingFile::finish)
    }
}
