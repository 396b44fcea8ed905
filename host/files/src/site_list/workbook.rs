//! The sheets of an .xlsx workbook, as tables.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use anyhow::{Context, Result, ensure};
use calamine::{Data, DataRef, Reader, SheetVisible, Xlsx};

use super::ListError;
use super::rows::{MAX_COLUMNS, SheetRow, Table};

pub const MAX_UNPACKED_BYTES: u64 = 256 << 20;
/// The limit on the text of all cells. The file's size does not bound it, because many cells can share one long text.
pub const MAX_TEXT_BYTES: usize = 128 << 20;
/// What a cell costs in memory beside its text.
const CELL_BYTES: usize = 48;

/// Each visible sheet, with its name.
pub fn read(bytes: Vec<u8>) -> Result<Vec<(Option<String>, Table)>> {
    check_unpacked_size(&bytes)?;
    let mut text_bytes = 0;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).context(ListError::NoWorkbook)?;
    let visible = workbook.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let mut tables = Vec::new();
    for name in visible.map(|sheet| sheet.name.clone()).collect::<Vec<_>>() {
        let links = workbook.hyperlinks_by_sheet_name(&name).unwrap_or_default().into_iter();
        let mut links: HashMap<_, _> = links.filter_map(|link| Some((link.range.start, link.target?))).collect();
        if let Ok(mut reader) = workbook.worksheet_cells_reader(&name) {
            while let Some(cell) = reader.next_formula()? {
                links.extend(link_in_formula(cell.get_value()).map(|link| (cell.get_position(), link.into())));
            }
        }
        let merged = workbook.merge_cells_by_sheet_name(&name).unwrap_or_default().into_iter();
        let last_merged_line: HashMap<_, _> = merged.map(|range| (range.start, range.end.0 as usize + 1)).collect();
        // Each merged cell that reaches further down: its last line, its column and its text.
        let mut carried: Vec<(usize, usize, String)> = Vec::new();
        // The sheet is read cell by cell, because one stray cell far away would make its whole range huge.
        let Ok(mut reader) = workbook.worksheet_cells_reader(&name) else { continue };
        let mut rows: Vec<SheetRow> = Vec::new();
        while let Some(cell) = reader.next_cell()? {
            let (line, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
            let text = text_of(cell.get_value());
            if text.is_empty() || column >= MAX_COLUMNS {
                continue;
            }
            text_bytes += text.len() + CELL_BYTES;
            ensure!(text_bytes <= MAX_TEXT_BYTES, ListError::TooMuchText);
            if rows.last().is_none_or(|row| row.line != line) {
                // A cell that is merged over several rows, such as the name above a firm's branches, belongs to each.
                carried.retain(|(last_line, ..)| *last_line >= line);
                text_bytes += carried.iter().map(|(.., text)| text.len() + CELL_BYTES).sum::<usize>();
                let cells = carried.iter().map(|(_, column, text)| (*column, text.clone())).collect();
                rows.push(SheetRow { line, cells, ..SheetRow::default() });
            }
            carried
                .extend(last_merged_line.get(&cell.get_position()).map(|last_line| (*last_line, column, text.clone())));
            let last = rows.len() - 1;
            rows[last].cells.push((column, text));
            rows[last].links.extend(links.remove(&cell.get_position()).map(|link| (column, link)));
        }
        tables.push((Some(name), Table::Sheet(rows)));
    }
    Ok(tables)
}

/// The address in a formula such as `HYPERLINK("https://firm.example", "open")`.
fn link_in_formula(formula: &str) -> Option<&str> {
    Some(formula.strip_prefix("HYPERLINK(\"")?.split_once('"')?.0)
}

/// A cell's text. A workbook holds a date as a count of days, which is written here as in ISO 8601.
fn text_of(value: &DataRef) -> String {
    let DataRef::DateTime(time) = value else { return Data::from(value.clone()).to_string() };
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    let date = format!("{year}-{month:02}-{day:02}");
    let seconds = if second == 0 { String::new() } else { format!(":{second:02}") };
    match time.as_f64() {
        days if time.is_duration() || days < 1.0 => {
            format!("{:02}:{minute:02}{seconds}", days as u64 * 24 + u64::from(hour))
        }
        days if days.fract() == 0.0 => date,
        _ => format!("{date} {hour:02}:{minute:02}{seconds}"),
    }
}

/// The sizes that a zip file states can be false, so its parts are unpacked and counted.
fn check_unpacked_size(bytes: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).context(ListError::NoWorkbook)?;
    let mut left = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        left -= std::io::copy(&mut archive.by_index(index)?.take(left), &mut std::io::sink())?;
        ensure!(left > 0, ListError::TooLargeUnpacked);
    }
    Ok(())
}
