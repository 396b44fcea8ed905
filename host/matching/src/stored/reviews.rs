//! People's answers: read from a sheet, and used to measure the model.

use std::path::Path;

use anyhow::{Context, Result};

use files::site_list::Table;
use store::Store;

pub const ANSWER_COLUMN: &str = "same";
pub const PAIR_COLUMN: &str = "pair";
const MAX_SHEET_BYTES: usize = 64 << 20;
const YES: [&str; 13] = ["yes", "y", "1", "۱", "١", "true", "same", "بله", "بلی", "آری", "آره", "да", "иә"];
const NO: [&str; 11] = ["no", "n", "0", "۰", "٠", "false", "different", "خیر", "نه", "нет", "жоқ"];

#[derive(Default)]
pub struct Sheet {
    pub answers: u64,
    /// Each names a line whose answer could not be taken.
    pub faults: Vec<String>,
}

/// Stores the answers of a sheet. A row that is left empty, or that has a question mark, stays open.
pub async fn read_sheet(store: &Store, file: &Path) -> Result<Sheet> {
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
        let is_match = YES.contains(&answer.as_str());
        let is_known = is_match || NO.contains(&answer.as_str());
        let fault = match () {
            () if matches!(answer.as_str(), "" | "?" | "؟") => continue,
            () if !is_known && answer.is_ascii() => "the answer is neither yes nor no",
            // The answer may be garbled, because a sheet has too little text to detect windows-1251 or 1256 reliably.
            () if !is_known => {
                "the answer is neither yes nor no, or its encoding was misread; save the sheet as UTF-8 or .xlsx"
            }
            () if !store.reviews.answer(row.cell(pair_column), is_match).await? => {
                "this store has asked about no such pair, or its shop is forgotten"
            }
            () => {
                sheet.answers += 1;
                continue;
            }
        };
        sheet.faults.push(format!("{}, line {}: {fault}", file.display(), row.line));
    }
    Ok(sheet)
}

/// The share of the model's matches that people have confirmed, with Wilson's 95% interval.
#[derive(serde::Serialize)]
pub struct Precision {
    pub reviewed: i64,
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

pub async fn measured_precision(store: &Store) -> Result<Option<Precision>> {
    const Z: f64 = 1.96;
    let (confirmed, reviewed) = store.reviews.confirmed_sample().await?;
    let (count, share) = (reviewed as f64, confirmed as f64 / reviewed as f64);
    let centre = (count * share + Z * Z / 2.0) / (count + Z * Z);
    let spread = Z * (count * share * (1.0 - share) + Z * Z / 4.0).sqrt() / (count + Z * Z);
    let rounded = |share: f64| (1000.0 * share).round().abs() / 1000.0;
    Ok((reviewed > 0).then(|| Precision {
        reviewed,
        share: rounded(share),
        low: rounded(centre - spread),
        high: rounded(centre + spread),
    }))
}
