//! The sheets of an .xlsx workbook, as tables.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use anyhow::{Context, Result, ensure};
use calamine::{Data, Reader, SheetVisible, Xlsx};

use super::rows::{MAX_COLUMNS, Table};
use model::Site;

const MAX_UNPACKED_BYTES: u64 = 256 << 20;
/// The limit on the text of all cells. The file's size does not bound it, because many cells can share one long text.
const MAX_TEXT_BYTES: usize = 128 << 20;
/// What a cell costs in memory beside its text.
const CELL_BYTES: usize = 48;

/// Each visible sheet. If `follows_links`, a label such as "the site" is replaced by the target of its hyperlink.
pub fn read(bytes: Vec<u8>, follows_links: bool) -> Result<Vec<(Option<String>, Table)>> {
    check_unpacked_size(&bytes)?;
    let mut text_bytes = 0;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).context("this is no readable .xlsx workbook")?;
    let visible = workbook.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let mut tables = Vec::new();
    for name in visible.map(|sheet| sheet.name.clone()).collect::<Vec<_>>() {
        let links = workbook.hyperlinks_by_sheet_name(&name).unwrap_or_default().into_iter();
        let mut links: HashMap<_, _> = links.filter_map(|link| Some((link.range.start, link.target?))).collect();
        // The sheet is read cell by cell, because one stray cell far away would make its whole range huge.
        let Ok(mut reader) = workbook.worksheet_cells_reader(&name) else { continue };
        let mut rows: Vec<(usize, Vec<(usize, String)>)> = Vec::new();
        while let Some(cell) = reader.next_cell()? {
            let (line, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
            let text = Data::from(cell.get_value().clone()).to_string();
            let link = links
                .remove(&cell.get_position())
                .filter(|link| follows_links && link.parse::<Site>().is_ok() && !text.contains('.'));
            text_bytes += if text.is_empty() { 0 } else { text.len() + CELL_BYTES };
            ensure!(
                text_bytes <= MAX_TEXT_BYTES,
                "its cells hold more than {} MiB; save only the columns that are needed",
                MAX_TEXT_BYTES >> 20
            );
            match rows.last_mut() {
                _ if text.is_empty() || column >= MAX_COLUMNS => {}
                Some((last, cells)) if *last == line => cells.push((column, link.unwrap_or(text))),
                _ => rows.push((line, vec![(column, link.unwrap_or(text))])),
            }
        }
        tables.push((Some(name), Table::Sheet(rows)));
    }
    Ok(tables)
}

/// The sizes that a zip file states can be false, so its parts are unpacked and counted.
fn check_unpacked_size(bytes: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).context("this is no readable .xlsx workbook")?;
    let mut left = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        left -= std::io::copy(&mut archive.by_index(index)?.take(left), &mut std::io::sink())?;
        ensure!(left > 0, "unpacked, it is larger than the limit of {} MiB", MAX_UNPACKED_BYTES >> 20);
    }
    Ok(())
}
