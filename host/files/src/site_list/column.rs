//! Finds the column that holds the sites, and the table's header.

use anyhow::{Context, Result, bail};

use super::ListError;
use super::rows::{Row, Table};
use model::Site;
use model::firm::cells;

/// How many rows are sampled to find the column of sites.
pub const SAMPLE_ROWS: usize = 1000;
/// How many rows at the top may be the header of a table in which no site shows where the rows begin.
const HEADER_ROWS: usize = 20;
/// Words that name a column of sites and nothing else.
const SITE_WORDS: &[&str] = &[
    "site", "sites", "web", "website", "websites", "url", "urls", "domain", "domains", "host", "сайт", "сайта",
    "сайты", "сайттар", "веб", "домен", "домены", "سایت", "وب", "وبسایت", "دامنه",
];
/// These also count as a header in a one-column list. Any other word there is reported as a bad line.
const HEADER_WORDS: &[&str] =
    &["link", "address", "name", "shop", "shops", "адрес", "ссылка", "сілтеме", "آدرس", "فروشگاه"];

pub struct Column {
    /// None if no column has a site or is headed as that of sites.
    pub index: Option<usize>,
    pub header: Option<Row>,
}

impl Column {
    /// The rows below the header, without the repeats of it that lists have when they were pasted together.
    pub fn rows<'a>(&'a self, table: &'a Table) -> impl Iterator<Item = Row> + 'a {
        let index = self.index.unwrap_or(0);
        table.rows().filter(move |row| {
            self.header.as_ref().is_none_or(|header| {
                let repeats_header =
                    !header.cell(index).is_empty() && row.cell(index) == header.cell(index) && !row.has_site(index);
                row.line > header.line && !repeats_header
            })
        })
    }
}

pub fn find(table: &Table, chosen: Option<&str>) -> Result<Column> {
    let mut sample: Vec<Row> = table.rows().take(SAMPLE_ROWS).collect();
    let width = sample.iter().map(|row| row.cells.len()).max().unwrap_or(1);
    let index = match (chosen, &likely_columns(&sample, width)[..]) {
        (Some(chosen), _) => {
            let is_named = |index: &usize| {
                sample.iter().any(|row| row.cell(*index).to_lowercase() == chosen.trim().to_lowercase())
            };
            let numbered = chosen.parse::<usize>().ok().filter(|number| (1..=width).contains(number));
            let found = numbered.map(|number| number - 1).or_else(|| (0..width).find(is_named));
            Some(found.context(ListError::NoSuchColumn { width, chosen: chosen.into() })?)
        }
        (None, []) => None,
        (None, [only]) => Some(*only),
        (None, several) => {
            let heading = |index| header_of(&sample, index).map(|at| sample[at].cell(index).to_owned());
            bail!(ListError::SeveralColumns(several.iter().map(|&index| (index + 1, heading(index))).collect()));
        }
    };
    let header = match index {
        Some(index) => header_of(&sample, index),
        None => sample.iter().take(HEADER_ROWS).position(|row| has_name_heading(row) || is_header_word(row.cell(0))),
    };
    Ok(Column { index, header: header.map(|at| sample.swap_remove(at)) })
}

/// The columns that could hold the sites. The clues are tried from the strongest down, and the first that any column
/// shows decides.
fn likely_columns(sample: &[Row], width: usize) -> Vec<usize> {
    let fullest = |has: &dyn Fn(&Row, usize) -> bool| -> Vec<usize> {
        let counts: Vec<_> = (0..width).map(|index| sample.iter().filter(|row| has(row, index)).count()).collect();
        let most = counts.iter().copied().max().unwrap_or(0);
        (0..width).filter(|&index| counts[index] > 0 && counts[index] * 2 >= most).collect()
    };
    let heading_of = |index: usize| {
        sample.iter().take(HEADER_ROWS).take_while(move |row| !row.has_site(index)).map(move |row| row.cell(index))
    };
    let headed: Vec<_> = (0..width).filter(|&index| heading_of(index).any(is_site_heading)).collect();
    let mut written = fullest(&|row, index| row.written_sites(index).any(|site| !site.is_profile()));
    // Many a firm is called by its domain, so a column of names gives way to a column of sites.
    let is_names = |index: &usize| heading_of(*index).any(cells::is_name_heading) && !headed.contains(index);
    if written.iter().any(|index| !is_names(index)) || !headed.is_empty() {
        written.retain(|index| !is_names(index));
    }
    if !written.is_empty() {
        return written;
    }
    if !headed.is_empty() {
        return headed;
    }
    let is_own_site = |link: &str| link.parse::<Site>().is_ok_and(|site| !site.is_profile());
    let linked = fullest(&|row, index| row.link(index).is_some_and(is_own_site));
    if !linked.is_empty() {
        return linked;
    }
    // Profiles are not fetched, so among several columns of them the first will do.
    fullest(&Row::has_site).into_iter().take(1).collect()
}

/// The position in the sample of the header above the column's first site.
fn header_of(sample: &[Row], index: usize) -> Option<usize> {
    let above = || sample.iter().take_while(move |row| !row.has_site(index)).enumerate();
    let is_table_row = |row: &Row| row.cells.iter().filter(|cell| !cell.trim().is_empty()).count() > 1;
    let named = above().filter(|(_, row)| is_header_word(row.cell(index))).last();
    // In a list with one site per line, `alpha,kz` is a mistyped site and not a header of two columns.
    let is_table = sample.iter().any(|row| row.has_site(index) && row.cells.len() > 1);
    let is_heading =
        |row: &Row| !cells::says_none(row.cell(index)) && !row.cell(index).starts_with('@') && !row.has_phone();
    let first_headings =
        || above().find(|(_, row)| is_table && is_table_row(row) && (is_heading(row) || has_name_heading(row)));
    named.or_else(first_headings).map(|(at, _)| at)
}

/// Whether a cell of the row is a heading of names. Each of its words must be such a word, since «Компания Альфа» is a firm.
pub fn has_name_heading(row: &Row) -> bool {
    let is_heading = |cell: &String| {
        cells::words(cell).iter().all(|word| cells::is_name_heading(word)) && cells::is_name_heading(cell)
    };
    row.cells.len() > 1 && row.cells.iter().any(is_heading)
}

fn is_header_word(cell: &str) -> bool {
    let words = heading_words(cell);
    let is_known = |word: &String| SITE_WORDS.contains(&word.as_str()) || HEADER_WORDS.contains(&word.as_str());
    !words.is_empty() && words.iter().all(is_known)
}

pub fn is_site_heading(cell: &str) -> bool {
    is_header_word(cell) && heading_words(cell).iter().any(|word| SITE_WORDS.contains(&word.as_str()))
}

fn heading_words(cell: &str) -> Vec<String> {
    cell.to_lowercase().split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(String::from).collect()
}
