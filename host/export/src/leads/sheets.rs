//! A list of firms as a spreadsheet: CSV with fixed columns for programs, and a workbook for people.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use rust_xlsxwriter::{DataValidation, ExcelDateTime, Format, FormatAlign, Url, Workbook, Worksheet};
use serde_json::json;
use strum::VariantArray;

use super::Lead;
use files::site_list::{LIST_MARK, OwnWords};
use messages::Messages;
use model::clock::KAZAKHSTAN_OFFSET;
use model::firm::cells::{folded, is_name_heading};
use model::firm::{Lack, Origin, Stage};
use model::{Language, Site};

/// The fixed columns of the CSV file. The list's own columns follow them.
pub const CSV_COLUMNS: [&str; 14] = [
    "site", "score", "found", "customers", "critical", "high", "medium", "low", "top_findings", "outcome", "reason",
    "checked_at", "report", "platform",
];
/// The widths, in characters, between which a column of the user's is fitted to its texts.
const LEAST_WIDTH: usize = 10;
const MOST_WIDTH: usize = 40;
/// A worksheet holds no more hyperlinks, so later rows get their reports' addresses as text.
const MAX_LINKS: u32 = 65_000;

/// The columns that the workbook adds to the user's.
#[derive(Clone, Copy, strum::Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum Added {
    Site,
    Stage,
    Score,
    Pitch,
    Findings,
    Found,
    Customers,
    State,
    CheckedAt,
    Report,
}

impl Added {
    fn heading(self, messages: &Messages) -> String {
        messages.get(&format!("column-{self}"))
    }

    fn width(self) -> u16 {
        match self {
            Self::Pitch | Self::Findings => 60,
            Self::Site | Self::State => 26,
            Self::CheckedAt | Self::Report | Self::Stage => 17,
            Self::Score | Self::Found | Self::Customers => 13,
        }
    }
}

fn stage_name(stage: Stage, messages: &Messages) -> String {
    messages.get(&format!("stage-{stage}"))
}

/// The words by which these sheets are known when one comes back as a list.
pub fn own_words() -> OwnWords {
    let mut words = OwnWords { headings: vec![CSV_COLUMNS.map(String::from).into()], ..OwnWords::default() };
    for messages in Language::VARIANTS.iter().map(|language| Messages::of_web_app(*language)) {
        words.headings.push(Added::VARIANTS.iter().map(|column| column.heading(messages)).collect());
        words.stages.extend(Stage::VARIANTS.iter().map(|stage| (folded(&stage_name(*stage, messages)), *stage)));
    }
    words.stages.extend(Stage::VARIANTS.iter().map(|stage| (stage.to_string(), *stage)));
    words
}

/// The user's columns, in the order in which they first appear. Headings that differ only in case are one column.
struct UsersColumns<'a> {
    headings: Vec<&'a str>,
    index_of: HashMap<&'a str, usize>,
}

impl<'a> UsersColumns<'a> {
    fn of(leads: &'a [Lead]) -> Self {
        let (mut columns, mut by_folded) = (Self { headings: Vec::new(), index_of: HashMap::new() }, HashMap::new());
        for (heading, _) in leads.iter().flat_map(|lead| &lead.firm.cells) {
            columns.index_of.entry(heading).or_insert_with(|| {
                *by_folded.entry(folded(heading)).or_insert_with(|| {
                    columns.headings.push(heading);
                    columns.headings.len() - 1
                })
            });
        }
        columns
    }

    /// Moves all columns of names to the first of them, since lists head them differently. Gives the index after them.
    fn gather_names(&mut self) -> usize {
        let Some(first) = self.headings.iter().position(|heading| is_name_heading(heading)) else { return 0 };
        let is_leading = |index: usize| index < first || is_name_heading(self.headings[index]);
        let (leading, trailing): (Vec<_>, Vec<_>) = (0..self.headings.len()).partition(|index| is_leading(*index));
        let order = [&leading[..], &trailing].concat();
        self.index_of
            .values_mut()
            .for_each(|index| *index = order.iter().position(|old| old == index).unwrap_or(*index));
        self.headings = order.iter().map(|old| self.headings[*old]).collect();
        leading.len()
    }

    /// The headings, with a mark after each that is also one of `taken`.
    fn marked(&self, taken: &HashSet<String>) -> impl Iterator<Item = String> {
        self.headings
            .iter()
            .map(|heading| format!("{heading}{}", if taken.contains(*heading) { LIST_MARK } else { "" }))
    }

    fn cells<'l>(&self, lead: &'l Lead) -> Vec<&'l str> {
        let mut cells = vec![""; self.headings.len()];
        lead.firm.cells.iter().for_each(|(heading, text)| cells[self.index_of[heading.as_str()]] = text);
        cells
    }
}

/// The list as CSV. `name_of` gives what stands for a site in the column `site`.
pub fn csv(leads: &[Lead], name_of: fn(&Site) -> String) -> Result<Vec<u8>> {
    let (users, fixed) = (UsersColumns::of(leads), CSV_COLUMNS.map(String::from));
    let taken = fixed.iter().cloned().collect();
    let header = fixed.iter().cloned().chain(users.marked(&taken)).map(|heading| json!(heading)).collect();
    let row = |lead: &Lead| {
        let Lead { firm, report, .. } = lead;
        let address = || if firm.lack() == Some(Lack::NoSite) { String::new() } else { firm.address() };
        let mut fields = lead.json(&firm.site.as_ref().map_or_else(address, name_of));
        fields["report"] = json!(report);
        CSV_COLUMNS
            .iter()
            .map(|name| fields[name].take())
            .chain(users.cells(lead).into_iter().map(|text| json!(text)))
            .collect()
    };
    crate::csv::in_memory([header].into_iter().chain(leads.iter().map(row)))
}

/// The list as an .xlsx workbook: the firms' names, then Mehman's columns, then the user's other columns.
pub fn workbook(leads: &[Lead], language: Language) -> Result<Vec<u8>> {
    let (messages, mut users, mut workbook) =
        (Messages::of_web_app(language), UsersColumns::of(leads), Workbook::new());
    // The user's columns keep their order, and ours go in after the names and whatever precedes them.
    let leading = users.gather_names();
    let origin_column = (users.headings.len() + Added::VARIANTS.len()) as u16;
    let users_column = |index: usize| (if index < leading { index } else { index + Added::VARIANTS.len() }) as u16;
    let mut sheet = Sheet::new(workbook.add_worksheet().set_name(messages.get("firms"))?, messages);

    let taken = Added::VARIANTS.iter().map(|column| column.heading(messages)).collect();
    let mut widths: Vec<_> = users.headings.iter().map(|heading| heading.chars().count()).collect();
    for (row, lead) in (1..).zip(leads) {
        for (index, text) in users.cells(lead).into_iter().enumerate() {
            sheet.write_users_cell(row, users_column(index), text)?;
            widths[index] = widths[index].max(text.chars().count());
        }
        for (column, added) in (leading as u16..).zip(Added::VARIANTS) {
            sheet.write_added_cell(row, column, *added, lead)?;
        }
        sheet.cells.write_string(row, origin_column, Origin::of(&lead.firm).to_string())?;
    }
    for (index, heading) in users.marked(&taken).enumerate() {
        sheet.write_heading(users_column(index), &heading, widths[index].clamp(LEAST_WIDTH, MOST_WIDTH) as u16 + 2)?;
    }
    for (column, added) in (leading as u16..).zip(Added::VARIANTS) {
        sheet.write_heading(column, &added.heading(messages), added.width())?;
    }
    let (last_row, stage_column) = (leads.len().max(1) as u32, leading as u16 + Added::Stage as u16);
    let stages: Vec<_> = Stage::VARIANTS.iter().map(|stage| stage_name(*stage, messages)).collect();
    let stage_choice = DataValidation::new().allow_list_strings(&stages)?;
    sheet.cells.add_data_validation(1, stage_column, last_row, stage_column, &stage_choice)?;
    sheet.cells.autofilter(0, 0, last_row, origin_column)?;
    sheet.cells.write_string(0, origin_column, Origin::HEADING)?.set_column_hidden(origin_column)?;
    sheet.cells.set_freeze_panes(1, leading.min(2) as u16)?;
    Ok(workbook.save_to_buffer()?)
}

struct Sheet<'a> {
    cells: &'a mut Worksheet,
    messages: &'a Messages,
    plain: Format,
    date: Format,
    time: Format,
}

impl<'a> Sheet<'a> {
    fn new(cells: &'a mut Worksheet, messages: &'a Messages) -> Self {
        let plain = Format::new().set_text_wrap().set_align(FormatAlign::Top);
        let [date, time] = ["dd.mm.yyyy", "dd.mm.yyyy hh:mm"].map(|pattern| plain.clone().set_num_format(pattern));
        Self { cells, messages, plain, date, time }
    }

    fn write_heading(&mut self, column: u16, heading: &str, width: u16) -> Result<()> {
        let format = self.plain.clone().set_bold().set_background_color("#E4EDFA");
        self.cells.write_string_with_format(0, column, heading, &format)?.set_column_width(column, width)?;
        Ok(())
    }

    /// Writes a string, which a spreadsheet never takes for a formula.
    fn write_text(&mut self, row: u32, column: u16, text: &str) -> Result<()> {
        if !text.is_empty() {
            self.cells.write_string_with_format(row, column, text, &self.plain)?;
        }
        Ok(())
    }

    /// Writes a date or a short number as such, so that it sorts rightly. A phone or an id stays text, since as a number
    /// it would lose its plus or its zeros.
    fn write_users_cell(&mut self, row: u32, column: u16, text: &str) -> Result<()> {
        const LONGEST_NUMBER: usize = 9;
        let number = text
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite() && text.len() <= LONGEST_NUMBER && number.to_string() == text);
        let date = text.parse::<jiff::civil::Date>().ok().filter(|date| date.to_string() == text);
        let date = date
            .and_then(|date| ExcelDateTime::from_ymd(date.year() as u16, date.month() as u8, date.day() as u8).ok());
        match (number, date) {
            (Some(number), _) => _ = self.cells.write_number_with_format(row, column, number, &self.plain)?,
            (_, Some(date)) => _ = self.cells.write_datetime_with_format(row, column, date, &self.date)?,
            _ => self.write_text(row, column, text)?,
        }
        Ok(())
    }

    fn write_added_cell(&mut self, row: u32, column: u16, added: Added, lead: &Lead) -> Result<()> {
        let (firm, standing) = (&lead.firm, lead.standing.as_ref());
        let text = match added {
            Added::Site if firm.typed.is_empty() && firm.site.is_some() => firm.address(),
            Added::Site => firm.typed.clone(),
            Added::Stage => stage_name(firm.stage, self.messages),
            Added::Pitch => lead.pitch.clone().unwrap_or_default(),
            Added::Findings => lead.titles.join("\n"),
            Added::State => lead.remark(self.messages).unwrap_or_else(|| lead.state(self.messages)),
            Added::Score | Added::Found | Added::Customers => {
                let part =
                    standing.iter().flat_map(|it| &it.judgement.scores).find(|(name, _)| *name == added.to_string());
                let score = if matches!(added, Added::Score) { lead.score() } else { part.map(|(_, score)| *score) };
                score.map(|score| self.cells.write_number_with_format(row, column, score, &self.plain)).transpose()?;
                return Ok(());
            }
            Added::CheckedAt => {
                if let Some(standing) = standing {
                    let local_time = ExcelDateTime::from_timestamp((standing.checked_at + KAZAKHSTAN_OFFSET) / 1000)?;
                    self.cells.write_datetime_with_format(row, column, local_time, &self.time)?;
                }
                return Ok(());
            }
            Added::Report => match &lead.report {
                Some(report) if row <= MAX_LINKS => {
                    let target = if report.contains("://") { report.clone() } else { format!("file:///{report}") };
                    let format = self.plain.clone().set_hyperlink();
                    self.cells.write_url_with_format(
                        row,
                        column,
                        Url::new(target).set_text(self.messages.get("open-report")),
                        &format,
                    )?;
                    return Ok(());
                }
                report => report.clone().unwrap_or_default(),
            },
        };
        self.write_text(row, column, &text)
    }
}
