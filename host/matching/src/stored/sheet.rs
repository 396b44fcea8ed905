//! Reads a reviewer's answers from a sheet.

use std::path::Path;

use anyhow::{Context, Result};

use files::site_list::Table;
use model::review::{Answer, Reviewer};
use store::Store;
use store::matching::Taken;

pub const ANSWER_COLUMN: &str = "same";
pub const PAIR_COLUMN: &str = "pair";
const MAX_SHEET_BYTES: usize = 64 << 20;
const YES: [&str; 13] = ["yes", "y", "1", "۱", "١", "true", "same", "بله", "بلی", "آری", "آره", "да", "иә"];
const NO: [&str; 11] = ["no", "n", "0", "۰", "٠", "false", "different", "خیر", "نه", "нет", "жоқ"];
const UNSURE: [&str; 3] = ["?", "؟", "unsure"];

#[derive(Default)]
pub struct Sheet {
    pub answers: u64,
    /// How many rows were passed over, because their pairs have answers that count for more.
    pub outranked: u64,
    /// Each names a line whose answer could not be taken.
    pub faults: Vec<String>,
}

/// Stores the answers of a sheet. A row that is left empty stays open.
pub async fn read_sheet(store: &Store, file: &Path, reviewer: &Reviewer) -> Result<Sheet> {
    let tables =
        Table::read_all(files::read(file, MAX_SHEET_BYTES)?, false).with_context(|| file.display().to_string())?;
    let with_header = tables.iter().find_map(|(_, table)| {
        let header = table.rows().find_map(|row| {
            let column = |name: &str| (0..row.cells.len()).find(|&index| row.cell(index).eq_ignore_ascii_case(name));
            Some((row.line, column(PAIR_COLUMN)?, column(ANSWER_COLUMN)?))
        });
        Some((table, header?))
    });
    let (table, (header_line, pair_column, answer_column)) = with_header.with_context(|| {
        format!(
            "{} lacks the columns `{PAIR_COLUMN}` and `{ANSWER_COLUMN}`; `mehman export review` writes the sheet",
            file.display()
        )
    })?;
    let mut sheet = Sheet::default();
    for row in table.rows().filter(|row| row.line > header_line).collect::<Vec<_>>() {
        // Keyboards that are set to Arabic type another yeh.
        let answer =
            row.cell(answer_column).replace(model::text::is_direction_mark, "").replace('ي', "ی").to_lowercase();
        // A data frame writes 1 as 1.0 in a column with empty cells.
        let answer = answer.strip_suffix(".0").map_or(answer.clone(), String::from);
        let is_match = match answer.as_str() {
            "" => continue,
            word if YES.contains(&word) => Ok(Some(true)),
            word if NO.contains(&word) => Ok(Some(false)),
            word if UNSURE.contains(&word) => Ok(None),
            word if word.is_ascii() => Err("the answer is neither yes nor no"),
            // The answer may be garbled, because a sheet has too little text to detect windows-1251 or 1256 reliably.
            _ => Err("the answer is neither yes nor no, or its encoding was misread; save the sheet as UTF-8 or .xlsx"),
        };
        let fault = match is_match {
            Err(fault) => fault,
            Ok(is_match) => {
                let taken =
                    store.reviews.answer(row.cell(pair_column), &Answer { is_match, by: reviewer.clone() }).await?;
                sheet.answers += u64::from(taken == Taken::Stored);
                sheet.outranked += u64::from(taken == Taken::Outranked);
                if taken != Taken::NoSuchPair {
                    continue;
                }
                "this store has asked about no such pair, or its shop is forgotten"
            }
        };
        sheet.faults.push(format!("{}, line {}: {fault}", file.display(), row.line));
    }
    Ok(sheet)
}
