//! Parquet, written a row group at a time.

use std::io::Write;
use std::sync::Arc;

use anyhow::{Context, Result};
use parquet::basic::Compression;
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DoubleType, Int64Type};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use serde_json::Value;

use super::columns::{Columns, Kind};
use super::file::Target;

/// A row group is buffered in memory until it has `GROUP_ROWS` rows or `GROUP_BYTES` of text.
const GROUP_ROWS: usize = 10_000;
const GROUP_BYTES: usize = 16 << 20;

/// One column of the present row group. Only the list of its own type is used.
#[derive(Default)]
struct Cells {
    texts: Vec<ByteArray>,
    wholes: Vec<i64>,
    fractions: Vec<f64>,
    flags: Vec<bool>,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
}

pub struct Parquet {
    columns: &'static Columns,
    cells: Vec<Cells>,
    rows: usize,
    bytes: usize,
    writer: SerializedFileWriter<Target>,
}

impl Parquet {
    pub fn new(columns: &'static Columns, target: Target) -> Result<Self> {
        let field = |(name, kind): &(&str, Kind)| match kind {
            Kind::Text | Kind::Object => format!("optional binary {name} (STRING);"),
            Kind::Whole | Kind::Rials(_) => format!("optional int64 {name};"),
            Kind::Fraction | Kind::Amount(_) => format!("optional double {name};"),
            Kind::Flag => format!("optional boolean {name};"),
            Kind::Time => format!("optional int64 {name} (TIMESTAMP(MILLIS,true));"),
            Kind::Texts => format!(
                "required group {name} (LIST) {{ repeated group list {{ required binary element (STRING); }} }}"
            ),
        };
        let schema =
            parse_message_type(&format!("message row {{ {} }}", columns.iter().map(field).collect::<String>()))?;
        let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
        let writer = SerializedFileWriter::new(target, Arc::new(schema), Arc::new(properties))?;
        Ok(Self { columns, cells: columns.iter().map(|_| Cells::default()).collect(), rows: 0, bytes: 0, writer })
    }

    pub fn write(&mut self, row: &Value) -> Result<()> {
        for ((name, kind), cells) in self.columns.iter().zip(&mut self.cells) {
            let number = number(*kind, row);
            let value = number.as_ref().unwrap_or(&row[name]);
            self.bytes += value.as_str().map_or(0, str::len);
            cells.push(*kind, value).with_context(|| format!("{name} is not of its column's type"))?;
        }
        self.rows += 1;
        if self.rows == GROUP_ROWS || self.bytes > GROUP_BYTES { self.write_group() } else { Ok(()) }
    }

    pub fn finish(mut self) -> Result<()> {
        if self.rows > 0 {
            self.write_group()?;
        }
        Ok(self.writer.into_inner()?.flush()?)
    }

    fn write_group(&mut self) -> Result<()> {
        let mut group = self.writer.next_row_group()?;
        for ((_, kind), cells) in self.columns.iter().zip(&mut self.cells) {
            let (cells, mut column) =
                (std::mem::take(cells), group.next_column()?.context("the schema lacks a column")?);
            let levels = Some(&cells.definitions[..]);
            match kind {
                Kind::Text | Kind::Object => column.typed::<ByteArrayType>().write_batch(&cells.texts, levels, None),
                Kind::Texts => {
                    column.typed::<ByteArrayType>().write_batch(&cells.texts, levels, Some(&cells.repetitions))
                }
                Kind::Whole | Kind::Time | Kind::Rials(_) => {
                    column.typed::<Int64Type>().write_batch(&cells.wholes, levels, None)
                }
                Kind::Fraction | Kind::Amount(_) => {
                    column.typed::<DoubleType>().write_batch(&cells.fractions, levels, None)
                }
                Kind::Flag => column.typed::<BoolType>().write_batch(&cells.flags, levels, None),
            }?;
            column.close()?;
        }
        group.close()?;
        (self.rows, self.bytes) = (0, 0);
        Ok(())
    }
}

/// The number for a Parquet-only money column, parsed from the row's text. None if it is too large for the type.
fn number(kind: Kind, row: &Value) -> Option<Value> {
    let amount = |field: &str| row[field].as_str()?.parse::<Decimal>().ok();
    match kind {
        Kind::Rials(field) => Some(amount(field)?.round().to_i64()?.into()),
        Kind::Amount(field) => Some(amount(field)?.to_f64()?.into()),
        _ => None,
    }
}

impl Cells {
    fn push(&mut self, kind: Kind, value: &Value) -> Option<()> {
        let is_absent = value.is_null() || value.as_array().is_some_and(Vec::is_empty);
        self.definitions.push(i16::from(!is_absent));
        self.repetitions.push(0);
        match kind {
            _ if is_absent => {}
            Kind::Text => self.texts.push(value.as_str()?.into()),
            Kind::Object => self.texts.push(value.to_string().into_bytes().into()),
            Kind::Whole | Kind::Rials(_) => self.wholes.push(value.as_i64()?),
            Kind::Fraction | Kind::Amount(_) => self.fractions.push(value.as_f64()?),
            Kind::Flag => self.flags.push(value.as_bool()?),
            Kind::Time => self.wholes.push(value.as_str()?.parse::<jiff::Timestamp>().ok()?.as_millisecond()),
            Kind::Texts => {
                let items = value.as_array()?;
                self.texts.extend(items.iter().map(|item| ByteArray::from(item.as_str().unwrap_or_default())));
                self.definitions.extend(std::iter::repeat_n(1, items.len() - 1));
                self.repetitions.extend(std::iter::repeat_n(1, items.len() - 1));
            }
        }
        Some(())
    }
}
