//! Site lists as people keep them: plain text, CSV, TSV or a workbook.

mod column;
mod rows;
mod workbook;

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};
pub use rows::Table;

use crate::model::Site;

const MAX_BYTES: usize = 256 << 20;
/// Further faults are only counted.
const MAX_FAULTS: usize = 1000;

/// Holds each site once, as text: a million take some 25 MB.
pub struct SiteList {
    lines: String,
    keys: HashSet<i64>,
    /// With repeats and faults.
    entries: usize,
    /// Sites with equal names are repeats.
    name: fn(&Site) -> String,
    /// Each names the place of an entry that is no site. The entry itself may be a phone, and is not quoted.
    pub faults: Vec<String>,
    pub unlisted_faults: usize,
}

impl SiteList {
    pub fn new(name: fn(&Site) -> String) -> Self {
        Self { lines: String::new(), keys: HashSet::new(), entries: 0, name, faults: Vec::new(), unlisted_faults: 0 }
    }

    pub fn add(&mut self, entry: &str, place: impl FnOnce() -> String) {
        self.entries += 1;
        match entry.parse::<Site>() {
            Ok(site) => self.add_site(&site),
            Err(_) if self.faults.len() >= MAX_FAULTS => self.unlisted_faults += 1,
            Err(_) if entry.trim().is_empty() => self.faults.push(format!("{}: no site is given", place())),
            Err(_) if entry.contains(char::REPLACEMENT_CHARACTER) => {
                self.faults.push(format!("{}: it is not UTF-8; save the list as UTF-8 or .xlsx", place()));
            }
            Err(fault) => self.faults.push(format!("{}: {fault}", place())),
        }
    }

    pub fn add_site(&mut self, site: &Site) {
        if self.keys.insert(crate::model::digest((self.name)(site).as_bytes())) {
            self.lines += &format!("{site}\n");
        }
    }

    pub fn add_file(&mut self, path: &Path, chosen_column: Option<&str>) -> Result<()> {
        let name = if path == "-" { "standard input".into() } else { path.display().to_string() };
        let (before, bytes) = (self.entries, crate::text::read_file(path, MAX_BYTES)?);
        for (sheet, table) in Table::read(bytes).context(name.clone())? {
            let name = sheet.map_or(name.clone(), |sheet| format!("{name}, sheet {sheet:?}"));
            let column = column::find(&table, chosen_column).context(name.clone())?;
            for row in
                table.rows().filter(|row| row.line > column.header_line && !column.is_header(row.cell(column.index)))
            {
                row.entries(column.index).for_each(|entry| self.add(entry, || format!("{name}, line {}", row.line)));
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

    /// Equal for the same sites in any order.
    pub fn digest(&self) -> i64 {
        self.keys.iter().fold(0, |digest, key| digest ^ key)
    }

    pub fn sites(&self) -> impl Iterator<Item = Site> {
        self.lines.lines().filter_map(|line| line.parse().ok())
    }
}
