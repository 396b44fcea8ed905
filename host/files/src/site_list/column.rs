//! Finds the column that holds the sites, and its header.

use anyhow::{Context, Result, bail};

use super::rows::{Row, Table};

/// How many rows are sampled to find the column of sites.
const SAMPLE_ROWS: usize = 1000;
/// The words that count as a header in a one-column list. Any other word there is reported as a bad line.
const HEADER_WORDS: &[&str] = &[
    "site", "sites", "web", "website", "websites", "url", "urls", "domain", "domains", "host", "link", "address",
    "name", "shop", "shops", "сайт", "сайта", "сайты", "сайттар", "веб", "адрес", "домен", "домены", "ссылка",
    "сілтеме", "سایت", "وب", "وبسایت", "آدرس", "دامنه", "فروشگاه",
];

pub struct Column {
    pub index: usize,
    /// The line number of the header, or 0 if the list has none.
    pub header_line: usize,
    header: Option<String>,
}

impl Column {
    /// Whether the cell repeats the header, as happens in lists that were pasted together.
    pub fn is_header(&self, cell: &str) -> bool {
        self.header.as_deref() == Some(cell)
    }
}

pub fn find(table: &Table, chosen: Option<&str>) -> Result<Column> {
    let sample: Vec<Row> = table.rows().take(SAMPLE_ROWS).collect();
    let width = sample.iter().map(|row| row.cells.len()).max().unwrap_or(1);
    let is_site = |row: &Row, index| row.has_site(index);
    let counts: Vec<usize> = (0..width).map(|index| sample.iter().filter(|row| is_site(row, index)).count()).collect();
    let most = counts.iter().copied().max().unwrap_or(0);
    let likely: Vec<usize> = (0..width).filter(|&index| counts[index] > 0 && counts[index] * 2 >= most).collect();

    let header_of = |index: usize| {
        let above = || sample.iter().take_while(move |row| !is_site(row, index));
        let is_table_row = |row: &&Row| row.cells.iter().filter(|cell| !cell.trim().is_empty()).count() > 1;
        let named = above().filter(|row| is_header_word(row.cell(index))).last();
        // In a list with one site per line, `alpha,kz` is a mistyped site and not a header of two columns.
        let is_table = sample.iter().any(|row| is_site(row, index) && row.cells.len() > 1);
        named.or_else(|| above().filter(is_table_row).find(|row| is_table && !row.cell(index).is_empty()))
    };
    let index = match (chosen, &likely[..]) {
        (Some(chosen), _) => {
            let is_named = |index: &usize| {
                sample.iter().any(|row| row.cell(*index).to_lowercase() == chosen.trim().to_lowercase())
            };
            let numbered = chosen.parse::<usize>().ok().filter(|number| (1..=width).contains(number));
            numbered
                .map(|number| number - 1)
                .or_else(|| (0..width).find(is_named))
                .with_context(|| format!("none of its {width} columns is {chosen:?}"))?
        }
        (None, []) => 0,
        (None, [only]) => *only,
        (None, several) => {
            let label = |&index: &usize| match header_of(index) {
                Some(header) => format!("{} ({:?})", index + 1, header.cell(index)),
                None => (index + 1).to_string(),
            };
            let labels: Vec<_> = several.iter().map(label).collect();
            bail!(
                "columns {} could each hold the sites; choose one with --column NAME or --column NUMBER",
                labels.join(" and ")
            );
        }
    };
    let header = header_of(index);
    Ok(Column {
        index,
        header_line: header.map_or(0, |row| row.line),
        header: header.map(|row| row.cell(index).into()),
    })
}

fn is_header_word(cell: &str) -> bool {
    let lower = cell.to_lowercase();
    let mut words = lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).peekable();
    words.peek().is_some() && words.all(|word| HEADER_WORDS.contains(&word))
}
