//! Reads a reviewer's answers from a sheet.

use std::path::Path;

use anyhow::{Context, Result};

use files::site_list::Table;
use model::review::{Answer, Reviewer};
use store::Store;
use store::matching::Taken;

pub const ANSWER_COLUMN: &str = "same";
pub const PAIR_COLUMN: &str = "pair";
pub const REVIEWER_COLUMN: &str = "by";
const MAX_SHEET_BYTES: usize = 64 << 20;
const YES: [&str; 13] = ["yes", "y", "1", "۱", "١", "true", "same", "بله", "بلی", "آری", "آره", "да", "иә"];
const NO: [&str; 11] = ["no", "n", "0", "۰", "٠", "false", "different", "خیر", "نه", "нет", "жоқ"];
const UNSURE: [&str; 3] = ["?", "؟", "unsure"];
const WITHDRAW: &str = "withdraw";

#[derive(Default)]
pub struct Sheet {
    pub answers: u64,
    /// How many of the answers have replaced their opposite.
    pub reversed: u64,
    pub withdrawn: u64,
    /// How many rows were passed over, because their pairs have answers that count for more.
    pub outranked: u64,
    /// Each names a line whose answer could not be taken.
    pub faults: Vec<String>,
}

/// What a cell of the answer column says.
enum Reply {
    Open,
    /// None means "unsure".
    Answer(Option<bool>),
    Withdraw,
}

/// Stores the answers of a sheet. They are those of `reviewer` if one is given, and else of whom each row names.
pub async fn read_sheet(store: &Store, file: &Path, reviewer: Option<&Reviewer>) -> Result<Sheet> {
    let tables = Table::read_all(files::read(file, MAX_SHEET_BYTES)?).with_context(|| file.display().to_string())?;
    let with_header = tables.iter().find_map(|(_, table)| {
        let header = table.rows().find_map(|row| {
            let column = |name: &str| (0..row.cells.len()).find(|&index| row.cell(index).eq_ignore_ascii_case(name));
            Some((row.line, column(PAIR_COLUMN)?, column(ANSWER_COLUMN)?, column(REVIEWER_COLUMN)))
        });
        Some((table, header?))
    });
    let (table, (header_line, pair_column, answer_column, reviewer_column)) = with_header.with_context(|| {
        format!(
            "{} lacks the columns `{PAIR_COLUMN}` and `{ANSWER_COLUMN}`; `mehman export review` writes the sheet",
            file.display()
        )
    })?;
    let mut sheet = Sheet::default();
    for row in table.rows().filter(|row| row.line > header_line).collect::<Vec<_>>() {
        let named = reviewer_column.map(|column| row.cell(column)).filter(|name| !name.is_empty()).map(str::parse);
        let by = reviewer.cloned().map(Ok).or(named).unwrap_or_else(|| Ok(Reviewer::default()));
        let fault = match reply(row.cell(answer_column)).and_then(|reply| Ok((reply, by?))) {
            Ok((reply, by)) => sheet.take(store, row.cell(pair_column), reply, by).await?,
            Err(fault) => Some(fault),
        };
        sheet.faults.extend(fault.map(|fault| format!("{}, line {}: {fault}", file.display(), row.line)));
    }
    Ok(sheet)
}

fn reply(cell: &str) -> Result<Reply, &'static str> {
    // Keyboards that are set to Arabic type another yeh.
    let word = cell.replace(model::text::is_direction_mark, "").replace('ي', "ی").to_lowercase();
    // A data frame writes 1 as 1.0 in a column with empty cells.
    match word.strip_suffix(".0").unwrap_or(&word) {
        "" => Ok(Reply::Open),
        WITHDRAW => Ok(Reply::Withdraw),
        word if YES.contains(&word) => Ok(Reply::Answer(Some(true))),
        word if NO.contains(&word) => Ok(Reply::Answer(Some(false))),
        word if UNSURE.contains(&word) => Ok(Reply::Answer(None)),
        word if word.is_ascii() => Err("the answer is neither yes nor no"),
        // The answer may be garbled, because a sheet has too little text to detect windows-1251 or 1256 reliably.
        _ => Err("the answer is neither yes nor no, or its encoding was misread; save the sheet as UTF-8 or .xlsx"),
    }
}

impl Sheet {
    /// Stores and counts one row's reply. Returns the row's fault if it has one.
    async fn take(&mut self, store: &Store, pair: &str, reply: Reply, by: Reviewer) -> Result<Option<&'static str>> {
        match reply {
            Reply::Open => {}
            Reply::Withdraw if store.reviews.withdraw(pair, &by).await? => self.withdrawn += 1,
            Reply::Withdraw => {
                return Ok(Some("this reviewer has no answer there to withdraw; name the right one with --by"));
            }
            Reply::Answer(is_match) => match store.reviews.answer(pair, &Answer { is_match, by }, false).await? {
                Taken::Stored => self.answers += 1,
                Taken::Reversed => (self.answers, self.reversed) = (self.answers + 1, self.reversed + 1),
                Taken::Outranked => self.outranked += 1,
                Taken::NoSuchPair => {
                    return Ok(Some("this store has asked about no such pair, or its shop is forgotten"));
                }
            },
        }
        Ok(None)
    }
}
