//! Reads a list as firms: each row with all its cells, whether or not it has a site.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::column::{self, Column, SAMPLE_ROWS};
use super::rows::{MAX_COLUMNS, Row};
use super::{ListError, Table};
use model::Site;
use model::firm::{Firm, Lack, Origin, Stage, cells};
use model::site::BadSite;
use model::text::{is_direction_mark, printable};

/// The most that a cell of a workbook holds, so that every list can be downloaded as one.
pub const MAX_CELL_CHARS: usize = 32_767;
/// What Mehman's sheets put after a heading of the user's that is also one of their own.
pub const LIST_MARK: &str = " (list)";

/// The words of Mehman's own sheets, by which a downloaded sheet is known when it comes back as a list.
#[derive(Default)]
pub struct OwnWords {
    /// For each format and language, the headings of the columns that Mehman adds.
    pub headings: Vec<Vec<String>>,
    /// Each stage's names, folded.
    pub stages: Vec<(String, Stage)>,
}

/// Where a row stands in a list.
#[derive(Clone, Serialize, Deserialize)]
pub struct Place {
    pub sheet: Option<String>,
    /// None for a whole sheet.
    pub line: Option<usize>,
}

impl std::fmt::Display for Place {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let parts =
            [self.sheet.as_ref().map(|name| format!("sheet {name:?}")), self.line.map(|line| format!("line {line}"))];
        formatter.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

#[derive(Default)]
pub struct FirmList {
    pub firms: Vec<Firm>,
    /// The firms that are kept although their site cannot be read. No fault quotes its cell, which may hold a phone.
    pub bad_addresses: Vec<(Place, BadSite)>,
    /// The lines that hold neither a site nor a firm.
    pub skipped_lines: Vec<(Place, BadSite)>,
    /// What is no part of the list: sheets with neither a site nor a heading of names, and rows that head or sum up others.
    pub left_out: Vec<Place>,
    /// Whether some entry names a page, and not just its site.
    pub has_paths: bool,
    /// Whether the list is a sheet that Mehman has written.
    pub is_mehmans: bool,
}

impl FirmList {
    pub fn read(bytes: Vec<u8>, chosen_column: Option<&str>, own_words: &OwnWords) -> Result<Self> {
        let mut list = Self::default();
        for (sheet, table) in Table::read_all(bytes)? {
            ensure!(
                !table.rows().take(SAMPLE_ROWS).any(|row| row.cells.iter().any(|cell| cell.contains("\0\0"))),
                ListError::NoTable
            );
            let is_headed = || {
                table
                    .rows()
                    .any(|row| column::has_name_heading(&row) || row.cells.iter().any(|it| column::is_site_heading(it)))
            };
            if sheet.is_some() && !table.has_site() && !is_headed() {
                list.left_out.extend(table.rows().next().map(|_| Place { sheet, line: None }));
                continue;
            }
            let own_column = own_site_heading(&table, own_words);
            let read = column::find(&table, chosen_column.or(own_column.as_deref()))
                .and_then(|column| list.add_rows(&table, &Layout::new(&table, column, own_words), &sheet));
            match &sheet {
                Some(name) => read.with_context(|| format!("sheet {name:?}"))?,
                None => read?,
            }
        }
        Ok(list)
    }

    /// A message in English for each row whose site cannot be read.
    pub fn faults(&self) -> impl Iterator<Item = String> {
        self.skipped_lines.iter().chain(&self.bad_addresses).map(|(place, fault)| format!("{place}: {fault}"))
    }

    fn add_rows(&mut self, table: &Table, layout: &Layout, sheet: &Option<String>) -> Result<()> {
        self.is_mehmans |= layout.is_mehmans_sheet;
        for row in layout.column.rows(table) {
            let is_short = |cell: &String| cell.chars().count() <= MAX_CELL_CHARS;
            ensure!(row.cells.iter().all(is_short), ListError::LongCell { line: row.line as u64 });
            let (firm, place) = (layout.firm_without_site(&row), Place { sheet: sheet.clone(), line: Some(row.line) });
            let entries = layout.column.index.map_or(Vec::new(), |index| row.entries(index));
            let addresses: Vec<(&str, Site)> =
                entries.iter().filter_map(|entry| Some((*entry, entry.parse().ok()?))).collect();
            let sites: Vec<_> = addresses.iter().filter(|(_, site)| !site.is_profile()).collect();
            self.has_paths |= sites.iter().any(|(entry, _)| Site::is_typed_with_path(entry));
            for (entry, site) in &sites {
                let typed = if sites.len() == 1 { firm.typed.clone() } else { entry.to_string() };
                self.firms.push(Firm { site: Some(site.clone().without_folder()), typed, ..firm.clone() });
            }
            if !sites.is_empty() {
                continue;
            }
            let fault = firm.typed.parse::<Site>().err().unwrap_or(BadSite::Name);
            let has_cells = firm.cells.iter().any(|(_, text)| !text.is_empty());
            match firm.lack() {
                Some(Lack::ProfileOnly) => self.firms.push(firm),
                _ if !layout.has_firms || !has_cells => self.skipped_lines.push((place, fault)),
                Some(Lack::NoSite) if is_caption(&firm) => self.left_out.push(place),
                lack => {
                    self.bad_addresses.extend((lack == Some(Lack::BadAddress)).then_some((place, fault)));
                    self.firms.push(firm);
                }
            }
        }
        Ok(())
    }
}

/// Whether a row without a site only heads a section or sums up the list.
fn is_caption(firm: &Firm) -> bool {
    const TOTAL_WORDS: [&str; 4] = ["итого", "всего", "барлығы", "total"];
    let has_names = firm.cells.iter().any(|(heading, _)| cells::is_name_heading(heading));
    let is_total = |name: &str| {
        cells::words(name).iter().all(|word| TOTAL_WORDS.contains(&word.as_str()) || word.parse::<u64>().is_ok())
            && name.contains(char::is_alphabetic)
    };
    firm.phones().next().is_none() && firm.name().map_or(has_names, is_total)
}

/// The heading of the sites in a sheet that Mehman has written. Its links to reports must not pass for the sites.
fn own_site_heading(table: &Table, own_words: &OwnWords) -> Option<String> {
    let header = table.rows().next()?;
    own_headings(&header, own_words)?.iter().find(|heading| column::is_site_heading(heading)).cloned()
}

/// Mehman's own headings in the header. All of one set must be there, since a user's list may have an «Оценка» too.
fn own_headings<'a>(header: &Row, own_words: &'a OwnWords) -> Option<&'a Vec<String>> {
    own_words.headings.iter().find(|headings| headings.iter().all(|heading| header.cells.contains(heading)))
}

/// What a column holds.
#[derive(Clone, Copy, PartialEq)]
enum Content {
    Sites,
    /// The firms' names, which give the sites by their hyperlinks or by being domains.
    NamesWithSites,
    UsersOwn,
    /// What Mehman has added to a sheet that it wrote, such as the score.
    Mehmans,
    Origins,
}

struct Heading {
    /// The heading under which the column's cells are kept. An empty or repeated one has gained the column's number.
    text: String,
    is_written: bool,
    content: Content,
    holds_stages: bool,
}

/// How a table's rows become firms.
struct Layout<'a> {
    column: Column,
    headings: Vec<Heading>,
    stages: &'a [(String, Stage)],
    is_mehmans_sheet: bool,
    /// Whether the table has rows of firms. A text with no site and no header has none, whatever commas it has, and
    /// among lines of one site each, `alpha,kz` is a mistyped site.
    has_firms: bool,
}

impl<'a> Layout<'a> {
    fn new(table: &Table, column: Column, own_words: &'a OwnWords) -> Self {
        let header = column.header.as_ref();
        let own_headings = header.and_then(|header| own_headings(header, own_words));
        let mut seen = HashSet::new();
        let heading = |index: usize| {
            let written = header.map_or(String::new(), |header| tidy(header, index));
            let is_linked =
                || column.rows(table).any(|row| row.link(index).is_some() && row.written_sites(index).next().is_none());
            let content = match column.index == Some(index) {
                true if column::is_site_heading(&written) => Content::Sites,
                true if (header.is_none() || cells::is_name_heading(&written)) && is_linked() => {
                    Content::NamesWithSites
                }
                true => Content::Sites,
                false if own_headings.is_some() && written == Origin::HEADING => Content::Origins,
                false if own_headings.is_some_and(|own| own.contains(&written)) => Content::Mehmans,
                false => Content::UsersOwn,
            };
            let holds_stages = cells::is_stage_heading(&written) && !written.ends_with(LIST_MARK);
            let written = written.strip_suffix(LIST_MARK).filter(|_| own_headings.is_some()).unwrap_or(&written);
            let is_kept = matches!(content, Content::UsersOwn | Content::NamesWithSites);
            let is_usable = !written.is_empty() && (!is_kept || seen.insert(cells::folded(written)));
            let text = if is_usable { written.into() } else { format!("{written} #{}", index + 1).trim().into() };
            Heading { text, is_written: !written.is_empty(), content, holds_stages }
        };
        let headings = (0..MAX_COLUMNS).map(heading).collect();
        let has_firms = match (column.index, header) {
            (Some(_), Some(_)) => true,
            (Some(index), None) => table.rows().any(|row| row.cells.len() > 1 && row.has_site(index)),
            (None, Some(header)) => column::has_name_heading(header),
            (None, None) => table.rows().any(|row| row.cells.len() > 1 && row.has_phone()),
        };
        Self { headings, stages: &own_words.stages, is_mehmans_sheet: own_headings.is_some(), has_firms, column }
    }

    /// The row as a firm whose `site` is not set yet.
    fn firm_without_site(&self, row: &Row) -> Firm {
        let (mut firm, mut stage_in_row, mut further) = (Firm::default(), None, Vec::new());
        for (index, heading) in
            self.headings.iter().enumerate().filter(|(index, it)| it.is_written || *index < row.cells.len())
        {
            let mut text = tidy(row, index);
            // Mehman's CSV puts an apostrophe before what a spreadsheet would take for a formula.
            if self.is_mehmans_sheet && ["'=", "'+", "'-", "'@"].iter().any(|start| text.starts_with(start)) {
                text.remove(0);
            }
            if heading.content == Content::Origins {
                firm.origin = Origin::parse(&text);
            }
            if heading.holds_stages {
                match self.stages.iter().find(|(name, _)| *name == cells::folded(&text)) {
                    Some((_, stage)) => stage_in_row = Some(*stage),
                    // A word of the user's own in Mehman's column of stages is kept as a cell.
                    None if heading.content == Content::Mehmans && !text.is_empty() => {
                        further.push((heading.text.clone(), text.clone()))
                    }
                    None => {}
                }
            }
            // A link under a label such as «карта» gets a column of its own. A name's link is mostly a directory's.
            let is_labelled = heading.content == Content::UsersOwn
                && !row.links.is_empty()
                && !text.contains('.')
                && !cells::is_name_heading(&heading.text);
            further.extend(
                row.link(index).filter(|_| is_labelled).map(|link| (format!("{} (URL)", heading.text), link.into())),
            );
            if self.column.index == Some(index) {
                let is_written = row.written_sites(index).next().is_some();
                let may_be_mistyped = heading.content == Content::Sites;
                let link = row.link(index).filter(|_| !is_written);
                firm.typed = link.unwrap_or(if is_written || may_be_mistyped { &text } else { "" }).into();
            }
            let is_kept = matches!(heading.content, Content::UsersOwn | Content::NamesWithSites);
            if is_kept && (heading.is_written || !text.is_empty()) {
                firm.cells.push((heading.text.clone(), text));
            }
        }
        for (heading, text) in further {
            firm.cells.retain(|(other, _)| *other != heading);
            firm.cells.push((heading, text));
        }
        Firm { stage: stage_in_row.or(firm.origin.map(Origin::stage)).unwrap_or_default(), ..firm }
    }
}

/// A cell's text, without control characters and without padding.
fn tidy(row: &Row, index: usize) -> String {
    let text = printable(row.cells.get(index).map_or("", String::as_str));
    text.trim_matches(|c: char| c.is_whitespace() || is_direction_mark(c)).into()
}
