//! The rows of a list, whatever its format, without empty rows and comments.

use std::io::Read;

use anyhow::{Result, ensure};

use super::ListError;
use model::Site;
use model::firm::cells;

const DELIMITERS: [char; 4] = ['|', ',', ';', '\t'];
/// How many rows are sampled to detect the delimiter.
const SAMPLE_ROWS: usize = 1000;
/// The limit on a row's size. Each cell costs memory, so a row of millions of commas must not be split.
pub const MAX_ROW_BYTES: u64 = 1 << 20;
/// How many columns are read. Cells further right are ignored.
pub const MAX_COLUMNS: usize = 256;

pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
    /// The targets of a worksheet's hyperlinks, each after its column's index.
    pub links: Vec<(usize, String)>,
}

/// A worksheet's row, without its empty cells. Each cell and each link stands after its column's index.
#[derive(Default)]
pub struct SheetRow {
    pub line: usize,
    pub cells: Vec<(usize, String)>,
    pub links: Vec<(usize, String)>,
}

impl Row {
    pub fn cell(&self, index: usize) -> &str {
        self.cells.get(index).map_or("", |cell| without_remark(cell).trim())
    }

    /// What the cell gives as sites. A cell without an address in its text stands for its hyperlink, if it has one.
    pub fn entries(&self, index: usize) -> Vec<&str> {
        match self.link(index) {
            Some(link) if self.written_sites(index).next().is_none() => vec![link],
            _ => self.written_entries(index).collect(),
        }
    }

    /// Each line of the cell, without the bullet or number that a list puts before it. A line that starts with an
    /// address gives each address in it.
    fn written_entries(&self, index: usize) -> impl Iterator<Item = &str> {
        let is_marker = |word: &str| {
            word.len() <= 7
                && matches!(word.trim_start_matches(|c: char| c.is_ascii_digit()), "." | ")" | "-" | "–" | "*" | "•")
        };
        let lines = self.cell(index).split('\n').map(str::trim);
        let lines = lines
            .map(move |line| line.split_once(' ').filter(|(word, _)| is_marker(word)).map_or(line, |(_, rest)| rest));
        lines.flat_map(|line| {
            let words: Vec<_> = line.split([' ', ',', ';']).collect();
            // A comma can also be part of one address's path, and then the line is not split.
            let is_one_address = words.len() == 1 || line.contains('/') && is_site(line);
            if is_one_address || !is_site(words[0]) {
                vec![line]
            } else {
                words.into_iter().filter(|word| is_site(word)).collect()
            }
        })
    }

    pub fn written_sites(&self, index: usize) -> impl Iterator<Item = Site> {
        self.written_entries(index).flat_map(str::parse)
    }

    /// The target of the cell's hyperlink, if that is a web address.
    pub fn link(&self, index: usize) -> Option<&str> {
        self.links.iter().find(|(column, link)| *column == index && is_site(link)).map(|(_, link)| link.as_str())
    }

    pub fn has_site(&self, index: usize) -> bool {
        self.written_sites(index).next().is_some() || self.link(index).is_some()
    }

    pub fn has_phone(&self) -> bool {
        self.cells.iter().flat_map(|cell| cells::numbers_in(cell)).any(|number| cells::dialled(number, false).is_some())
    }

    fn is_content(&self) -> bool {
        let is_padding = |c: char| c.is_whitespace() || model::text::is_direction_mark(c);
        let first = self.cells.iter().map(|cell| cell.trim_matches(is_padding)).find(|cell| !cell.is_empty());
        // A list that was copied from a chat may come between the fences of a block of code.
        let first = first.filter(|cell| !cell.starts_with("```"));
        first.is_some_and(|cell| if self.cells.len() > 1 { !is_comment_in_table(cell) } else { !cell.starts_with('#') })
    }
}

fn is_site(text: &str) -> bool {
    text.parse::<Site>().is_ok()
}

/// Whether a table's row that starts with this text is a comment, or a site that is commented out. A lone `#` heads a
/// column of row numbers, and «#1 Пицца» and «#Кофе» are firms.
fn is_comment_in_table(start: &str) -> bool {
    let Some(rest) = start.strip_prefix('#') else { return false };
    let is_numbered = rest.trim_start().starts_with(|c: char| c.is_ascii_digit());
    is_site(rest) || rest.starts_with([' ', '#']) && !is_numbered
}

pub enum Table {
    Lines(String),
    Delimited(String, u8),
    Sheet(Vec<SheetRow>),
}

impl Table {
    pub(super) fn of_text(bytes: &[u8]) -> Result<Self> {
        let text = crate::decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
        // `؛` is the list separator of Persian Windows, so Excel puts it between cells there.
        let text = if text.contains([',', ';', '\t']) { text } else { text.replace('؛', ";") };
        let sample = || text.lines().filter(|line| !is_comment_in_table(line.trim_start())).take(SAMPLE_ROWS);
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
        // A worksheet drops its empty cells, so they are put back: with one cell, «#1 Пицца» would pass for a comment.
        let width = match self {
            Self::Sheet(rows) if rows.iter().any(|row| row.cells.len() > 1) => 2,
            _ => 1,
        };
        let widened = self.all_rows().map(move |mut row| {
            row.cells.resize(row.cells.len().max(width), String::new());
            row
        });
        widened.filter(Row::is_content)
    }

    /// The rows with their comments, for a table of text in which `#` means nothing.
    pub fn all_rows(&self) -> Box<dyn Iterator<Item = Row> + '_> {
        match self {
            Self::Lines(text) => Box::new(text.lines().zip(1..).map(|(text, line)| Row {
                line,
                cells: vec![text.into()],
                links: Vec::new(),
            })),
            Self::Delimited(text, delimiter) => Box::new(delimited_rows(text, *delimiter)),
            Self::Sheet(rows) => Box::new(rows.iter().map(sheet_row)),
        }
    }
}

/// The text without a `# remark` at its end. In «Школа #1» the sign is part of the name, since no address precedes it.
fn without_remark(line: &str) -> &str {
    let first_dot = line.find('.').unwrap_or(line.len());
    let starts_remark =
        |at: usize| line[..at].ends_with([' ', '\t']) && (first_dot < at || line[at + 1..].starts_with(' '));
    line.match_indices('#').find(|(at, _)| starts_remark(*at)).map_or(line, |(at, _)| &line[..at])
}

fn sheet_row(row: &SheetRow) -> Row {
    let mut cells = vec![String::new(); row.cells.iter().map(|(column, _)| column + 1).max().unwrap_or(0)];
    row.cells.iter().for_each(|(column, text)| cells[*column].clone_from(text));
    Row { line: row.line, cells, links: row.links.clone() }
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
        ensure!(reader.get_ref().limit() > 0, ListError::LongRow { line });
        reader.get_mut().set_limit(MAX_ROW_BYTES);
    }
    Ok(())
}

fn delimited_rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    csv_reader(text.as_bytes(), delimiter).into_records().flatten().map(|record| {
        // The parser reports a record as starting at the empty lines before it, so those are added to its line number.
        let (start, line) = record.position().map_or((0, 0), |at| (at.byte() as usize, at.line() as usize));
        let line = line + text[start..].bytes().take_while(|&byte| byte == b'\n').count();
        Row { line, cells: record.iter().take(MAX_COLUMNS).map(String::from).collect(), links: Vec::new() }
    })
}
