//! Site lists as people keep them: plain text, CSV, TSV or a workbook.

mod column;
mod error;
mod firms;
mod rows;
mod workbook;

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, bail};
pub use error::ListError;
pub use firms::{FirmList, LIST_MARK, OwnWords, Place};
pub use rows::Table;

use model::Site;

pub const MAX_BYTES: usize = 256 << 20;
/// How many bad entries are listed. Any further ones are only counted.
pub const MAX_FAULTS: usize = 1000;

impl Table {
    /// Reads a file's tables, each with its sheet's name. A text file is one table without a name.
    pub fn read_all(bytes: Vec<u8>) -> Result<Vec<(Option<String>, Self)>> {
        match bytes[..] {
            [b'P', b'K', 3, 4, ..] => workbook::read(bytes),
            [0xd0, 0xcf, 0x11, 0xe0, ..] => bail!(ListError::OldExcel),
            _ => Ok(vec![(None, Self::of_text(&bytes)?)]),
        }
    }

    fn has_site(&self) -> bool {
        self.rows().any(|row| (0..row.cells.len()).any(|index| row.has_site(index)))
    }
}

/// What messages call a list's file.
pub fn name_of(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

/// A list of sites, in which a name with and without `www` stands once. They are kept as text, so a million take some
/// 25 MB.
#[derive(Default)]
pub struct SiteList {
    lines: String,
    keys: HashSet<i64>,
    /// How many entries were read, including duplicates and bad ones.
    entries: usize,
    /// A message for each entry that is not a site. It gives the entry's place but does not quote it, because the entry
    /// may be a phone number.
    pub faults: Vec<String>,
    pub unlisted_faults: usize,
}

impl SiteList {
    pub fn add(&mut self, entry: &str, place: impl FnOnce() -> String) {
        self.entries += 1;
        match entry.parse::<Site>() {
            Ok(site) => self.add_site(&site),
            Err(_) if self.faults.len() >= MAX_FAULTS => self.unlisted_faults += 1,
            Err(_) if entry.trim().is_empty() => self.faults.push(format!("{}: no site is given", place())),
            Err(fault) => self.faults.push(format!("{}: {fault}", place())),
        }
    }

    pub fn add_site(&mut self, site: &Site) {
        if self.keys.insert(model::digest(site.shop_name().as_bytes())) {
            self.lines += &format!("{site}\n");
        }
    }

    /// Adds the sites in a file. A workbook's sheet without any site is left out.
    pub fn add_file(&mut self, path: &Path, chosen_column: Option<&str>) -> Result<()> {
        let (before, name) = (self.entries, name_of(path));
        let tables = Table::read_all(crate::read(path, MAX_BYTES)?).context(name.clone())?;
        for (sheet, table) in tables.iter().filter(|(sheet, table)| sheet.is_none() || table.has_site()) {
            let name = sheet.as_ref().map_or(name.clone(), |sheet| format!("{name}, sheet {sheet:?}"));
            let column = column::find(table, chosen_column).context(name.clone())?;
            for row in column.rows(table) {
                for entry in row.entries(column.index.unwrap_or(0)) {
                    self.add(entry, || format!("{name}, line {}", row.line));
                }
            }
        }
        if self.entries == before {
            self.faults.push(format!("{name} holds no site"));
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// A hash of the list, which is the same for the same sites in any order.
    pub fn digest(&self) -> i64 {
        self.keys.iter().fold(0, |digest, key| digest ^ key)
    }

    pub fn sites(&self) -> impl Iterator<Item = Site> {
        self.lines.lines().filter_map(|line| line.parse().ok())
    }
}
