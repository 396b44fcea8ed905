//! Why a list cannot be read. Each cause has a variant, so that the web app can say it in its user's language.

use serde::{Deserialize, Serialize};

use super::firms::MAX_CELL_CHARS;
use super::rows::MAX_ROW_BYTES;
use super::workbook::{MAX_TEXT_BYTES, MAX_UNPACKED_BYTES};

#[derive(Clone, Debug, Serialize, Deserialize, thiserror::Error)]
pub enum ListError {
    #[error("this is an old or encrypted Excel file; save it as .xlsx or CSV")]
    OldExcel,
    #[error("this is neither text nor an .xlsx workbook")]
    NoTable,
    #[error("this is no readable .xlsx workbook")]
    NoWorkbook,
    #[error("unpacked, it is larger than the limit of {} MiB", MAX_UNPACKED_BYTES >> 20)]
    TooLargeUnpacked,
    #[error("its cells hold more than {} MiB; save only the columns that are needed", MAX_TEXT_BYTES >> 20)]
    TooMuchText,
    #[error("line {line} starts a row of more than {} MiB", MAX_ROW_BYTES >> 20)]
    LongRow { line: u64 },
    #[error("line {line} has a cell of more than {MAX_CELL_CHARS} characters; is a quotation mark left open?")]
    LongCell { line: u64 },
    #[error("none of its {width} columns is {chosen:?}")]
    NoSuchColumn { width: usize, chosen: String },
    /// Each column's number, with its heading if it has one.
    #[error("columns {} could each hold the sites; choose one with --column NAME or --column NUMBER", labels(.0))]
    SeveralColumns(Vec<(usize, Option<String>)>),
}

fn labels(columns: &[(usize, Option<String>)]) -> String {
    let label = |(number, heading): &(usize, Option<String>)| match heading {
        Some(heading) => format!("{number} ({heading:?})"),
        None => number.to_string(),
    };
    columns.iter().map(label).collect::<Vec<_>>().join(" and ")
}
