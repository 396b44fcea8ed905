//! Files of records with named fields: JSON Lines, CSV, an .xlsx workbook or Parquet. The content tells which.

use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use parquet::basic::Compression;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::reader::RowIter;
use serde_json::Value;

use crate::site_list::Table;

const MAX_LINE_BYTES: u64 = 1 << 20;
/// A table or a Parquet file is held in memory whole. JSON Lines may be of any size.
const MAX_TABLE_BYTES: u64 = 512 << 20;
const HEAD_BYTES: u64 = 8192;
/// A table's header is looked for in this many rows, as people put a title above it.
const HEADER_ROWS: usize = 20;

/// A record as a JSON object, or why it cannot be read.
pub struct Record {
    /// The number of its line, or of its row in a workbook or a Parquet file.
    pub line: u64,
    pub fields: Result<Value>,
}

type Records<'a> = Box<dyn Iterator<Item = Result<Record>> + 'a>;

pub struct RecordFile {
    name: String,
    content: Content,
}

enum Content {
    JsonLines(Box<dyn Read>),
    /// The table, the line of its header, and its columns' names.
    Table(Table, usize, Vec<String>),
    Parquet(Box<dyn FileReader>),
}

impl RecordFile {
    /// Opens a file, or standard input for `-`. A table or a Parquet file must have the `required` columns.
    pub fn open(path: &Path, required: &[&str]) -> Result<Self> {
        let name = path.display().to_string();
        Ok(Self { content: content(path, required).with_context(|| format!("cannot read {name}"))?, name })
    }

    /// Takes the records, in order. Empty lines are passed over, and columns' names are in lower case.
    pub fn records(&mut self) -> impl Iterator<Item = Result<Record>> {
        let records: Records = match &mut self.content {
            Content::JsonLines(source) => json_lines(source),
            Content::Table(table, header_line, columns) => table_rows(table, *header_line, columns),
            Content::Parquet(reader) => match RowIter::from_file(None, &**reader) {
                Ok(rows) => Box::new(rows.zip(1..).map(|(row, line)| Ok(parquet_record(line, row?.to_json_value())))),
                Err(error) => Box::new(std::iter::once(Err(error.into()))),
            },
        };
        records.map(|record| record.with_context(|| format!("cannot read {}", self.name)))
    }
}

fn content(path: &Path, required: &[&str]) -> Result<Content> {
    let (mut source, mut head) = (crate::open(path)?, Vec::new());
    source.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let is_parquet = head.starts_with(b"PAR1");
    let text = crate::decode(&head);
    let has_json = text.trim().is_empty() || text.lines().any(|line| line.trim_start().starts_with(['{', '[']));
    let is_json = has_json && !text.contains('\0') && header_of_text(&head, required).is_none();
    let source = Cursor::new(head).chain(source);
    if is_json {
        return Ok(Content::JsonLines(Box::new(source)));
    }
    let mut bytes = Vec::new();
    source.take(MAX_TABLE_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_TABLE_BYTES, "it is over {} MiB; save it as JSON Lines", MAX_TABLE_BYTES >> 20);
    let mut headers = Vec::new();
    if is_parquet {
        let reader = SerializedFileReader::new(bytes::Bytes::from(bytes))?;
        let codecs = reader.metadata().row_groups().iter().flat_map(|group| group.columns()).map(|it| it.compression());
        let is_known = |codec| {
            matches!(
                codec,
                Compression::UNCOMPRESSED | Compression::SNAPPY | Compression::GZIP(_) | Compression::ZSTD(_)
            )
        };
        ensure!({ codecs }.all(is_known), "its compression is not supported; save it with Snappy, Zstandard or gzip");
        let fields = reader.metadata().file_metadata().schema().get_fields();
        headers.push(fields.iter().map(|field| column_name(field.name())).collect::<Vec<_>>());
        if has_all(&headers[0], required) {
            return Ok(Content::Parquet(Box::new(reader)));
        }
    } else {
        for (_, table) in Table::read_all(bytes)? {
            if let Some((line, columns)) = header(&table, required) {
                return Ok(Content::Table(table, line, columns));
            }
            headers.extend(first_rows(&table).map(|(_, cells)| cells));
        }
    }
    let missing =
        |columns: &Vec<String>| required.iter().copied().filter(|name| !has_all(columns, &[name])).collect::<Vec<_>>();
    match headers.iter().map(missing).min_by_key(Vec::len).filter(|missing| missing.len() < required.len()) {
        Some(missing) => bail!("it has no column `{}`", missing.join("` and no column `")),
        None => bail!("it is neither JSON Lines nor a table with a header that names `{}`", required.join("`, `")),
    }
}

/// The header, if the first line is a table's header with the required columns. It keeps a CSV file from being taken
/// for JSON Lines when a line inside a quoted cell starts with `{` or `[`.
fn header_of_text(head: &[u8], required: &[&str]) -> Option<(usize, Vec<String>)> {
    let first_line = head.split(|byte| *byte == b'\n').next().filter(|line| !line.contains(&b'{'))?;
    header(&Table::read_all(first_line.to_vec()).ok()?.first()?.1, required)
}

fn header(table: &Table, required: &[&str]) -> Option<(usize, Vec<String>)> {
    first_rows(table).find(|(_, columns)| has_all(columns, required))
}

/// The rows that could be the header, each with its line and with its cells as columns' names.
fn first_rows(table: &Table) -> impl Iterator<Item = (usize, Vec<String>)> {
    table.all_rows().take(HEADER_ROWS).map(|row| (row.line, row.cells.iter().map(|it| column_name(it)).collect()))
}

fn has_all(columns: &[String], required: &[&str]) -> bool {
    required.iter().all(|name| columns.iter().any(|column| column == name))
}

fn column_name(written: &str) -> String {
    written.replace(model::text::is_direction_mark, "").trim().to_lowercase()
}

fn table_rows<'a>(table: &'a Table, header_line: usize, columns: &'a [String]) -> Records<'a> {
    let rows =
        table.all_rows().filter(move |row| row.line > header_line && row.cells.iter().any(|it| !it.trim().is_empty()));
    Box::new(rows.map(|row| {
        let is_too_long = row.cells.iter().skip(columns.len()).any(|cell| !cell.trim().is_empty());
        // Only in a text file can a comma that is not quoted push the later cells into the wrong columns.
        let fields = match is_too_long && !matches!(table, Table::Sheet(_)) {
            true => {
                Err(anyhow::anyhow!("it has more cells than the header; put quotes around a cell that holds a comma"))
            }
            false => Ok(columns.iter().cloned().zip(row.cells).collect()),
        };
        Ok(Record { line: row.line as u64, fields })
    }))
}

fn parquet_record(line: u64, mut row: Value) -> Record {
    let fields = row.as_object_mut().map(std::mem::take).unwrap_or_default();
    Record { line, fields: Ok(fields.into_iter().map(|(name, value)| (column_name(&name), value)).collect()) }
}

fn json_lines(source: &mut Box<dyn Read>) -> Records<'_> {
    let mut reader = BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(source));
    let (mut line, mut bytes) = (0, Vec::new());
    let mut next = move || loop {
        bytes.clear();
        if reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        line += 1;
        ensure!(
            (bytes.len() as u64) < MAX_LINE_BYTES,
            "line {line} is longer than 1 MiB; put one JSON object on each line"
        );
        if !bytes.trim_ascii().is_empty() {
            return Ok(Some(Record { line, fields: json_object(&bytes) }));
        }
    };
    Box::new(std::iter::from_fn(move || next().transpose()))
}

fn json_object(line: &[u8]) -> Result<Value> {
    let text = str::from_utf8(line).ok().context("it is not UTF-8")?;
    let fault =
        if text.contains(": NaN") { "JSON has no NaN; write null in its place" } else { "it is not one JSON object" };
    serde_json::from_str(text).ok().filter(Value::is_object).context(fault)
}
