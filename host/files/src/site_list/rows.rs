//! The rows of a list, whatever its format, without empty rows and comments.

use std::io::Read;

use anyhow::{Result, ensure};

use model::Site;

const DELIMITERS: [char; 4] = ['|', ',', ';', '\t'];
/// How many rows are sampled to detect the delimiter.
const SAMPLE_ROWS: usize = 1000;
/// The limit on a row's size. Each cell costs memory, so a row of millions of commas must not be split.
const MAX_ROW_BYTES: u64 = 1 << 20;
/// How many columns are read. Cells further right are ignored.
pub const MAX_COLUMNS: usize = 256;

pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, index: usize) -> &str {
        self.cells.get(index).map_or("", |cell| without_remark(cell).trim())
    }

    /// Each line of the cell, without the bullet or number that a list puts before it.
    pub fn entries(&self, index: usize) -> impl Iterator<Item = &str> {
        let is_marker = |word: &str| {
            word.len() <= 7
                && matches!(word.trim_start_matches(|c: char| c.is_ascii_digit()), "." | ")" | "-" | "–" | "*" | "•")
        };
        let lines = self.cell(index).split('\n').map(str::trim);
        lines.map(move |line| line.split_once(' ').filter(|(word, _)| is_marker(word)).map_or(line, |(_, rest)| rest))
    }

    pub fn has_site(&self, index: usize) -> bool {
        self.entries(index).any(|entry| entry.parse::<Site>().is_ok())
    }

    fn is_content(&self) -> bool {
        let is_padding = |c: char| c.is_whitespace() || model::text::is_direction_mark(c);
        let first = self.cells.iter().map(|cell| cell.trim_matches(is_padding)).find(|cell| !cell.is_empty());
        // A row that starts with `#` is a comment, but a lone `#` in a table is the header of a column of row numbers.
        first.is_some_and(|cell| !cell.starts_with('#') || cell == "#" && self.cells.len() > 1)
    }
}

pub enum Table {
    Lines(String),
    Delimited(String, u8),
    /// A worksheet's rows, each with its line number and its non-empty cells, each of those with its column index.
    Sheet(Vec<(usize, Vec<(usize, String)>)>),
}

impl Table {
    pub(super) fn of_text(bytes: &[u8]) -> Result<Self> {
        let text = crate::decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
        // `؛` is the list separator of Persian Windows, so Excel puts it between cells there.
        let text = if text.contains([',', ';', '\t']) { text } else { text.replace('؛', ";") };
        let sample = || text.lines().filter(|line| !line.trim_start().starts_with('#')).take(SAMPLE_ROWS);
        let rows_with = |delimiter: &char| sample().filter(|line| without_remark(line).contains(*delimiter)).count();
        Ok(match DELIMITERS.into_iter().max_by_key(rows_with).filter(|delimiter| rows_with(delimiter) > 0) {
            Some(delimiter) => {
                check_row_lengths(&text, delimiter as u8)?;
                Self::Delimited(text, delimiter as u8)
            }
            None => Self::Lines(text),
        })
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.all_rows().filter(Row::is_content)
    }

    /// The rows with their comments, for a table of text in which `#` means nothing.
    pub fn all_rows(&self) -> Box<dyn Iterator<Item = Row> + '_> {
        match self {
            Self::Lines(text) => {
                Box::new(text.lines().zip(1..).map(|(text, line)| Row { line, cells: vec![text.into()] }))
            }
            Self::Delimited(text, delimiter) => Box::new(delimited_rows(text, *delimiter)),
            Self::Sheet(rows) => Box::new(rows.iter().map(|(line, cells)| sheet_row(*line, cells))),
        }
    }
}

fn without_remark(line: &str) -> &str {
    line.match_indices('#').find(|(at, _)| line[..*at].ends_with([' ', '\t'])).map_or(line, |(at, _)| &line[..at])
}

fn sheet_row(line: usize, filled: &[(usize, String)]) -> Row {
    let mut cells = vec![String::new(); filled.iter().map(|(column, _)| column + 1).max().unwrap_or(0)];
    filled.iter().for_each(|(column, text)| cells[*column].clone_from(text));
    Row { line, cells }
}

fn csv_reader<R: Read>(text: R, delimiter: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text)
}

/// Refuses a text that has an overlong row. Quoted cells can hold line ends, so only the CSV parser knows where a row
/// ends. The parser is therefore given at most `MAX_ROW_BYTES` for each row.
fn check_row_lengths(text: &str, delimiter: u8) -> Result<()> {
    let (mut reader, mut row) = (csv_reader(text.as_bytes().take(MAX_ROW_BYTES), delimiter), csv::ByteRecord::new());
    while reader.read_byte_record(&mut row)? {
        let line = row.position().map_or(0, csv::Position::line);
        ensure!(reader.get_ref().limit() > 0, "line {line} starts a row of more than {} MiB", MAX_ROW_BYTES >> 20);
        reader.get_mut().set_limit(MAX_ROW_BYTES);
    }
    Ok(())
}

fn delimited_rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    csv_reader(text.as_bytes(), delimiter).into_records().flatten().map(|record| {
        // The parser reports a record as starting at the empty lines before it, so those are added to its line number.
        let (start, line) = record.position().map_or((0, 0), |at| (at.byte() as usize, at.line() as usize));
        let line = line + text[start..].bytes().take_while(|&byte| byte == b'\n').count();
        Row { line, cells: record.iter().take(MAX_COLUMNS).map(String::from).collect() }
    })
}
