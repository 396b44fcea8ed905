//! Site lists as people keep them: plain text, CSV, TSV or a workbook.

mod column;
mod rows;
mod workbook;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, bail};
pub use rows::Table;

use model::{Pairs, Site};

const MAX_BYTES: usize = 256 << 20;
/// How many bad entries are listed. Any further ones are only counted.
const MAX_FAULTS: usize = 1000;

impl Table {
    /// Reads a list's tables, each with its sheet's name. A sheet without any site is left out.
    pub fn read(bytes: Vec<u8>) -> Result<Vec<(Option<String>, Self)>> {
        let mut tables = Self::read_all(bytes, true)?;
        let has_site = |table: &Self| table.rows().any(|row| (0..row.cells.len()).any(|index| row.has_site(index)));
        tables.retain(|(sheet, table)| sheet.is_none() || has_site(table));
        Ok(tables)
    }

    /// Reads a file's tables, each with its sheet's name. A text file is one table without a name.
    pub fn read_all(bytes: Vec<u8>, follows_links: bool) -> Result<Vec<(Option<String>, Self)>> {
        match bytes[..] {
            [b'P', b'K', 3, 4, ..] => workbook::read(bytes, follows_links),
            [0xd0, 0xcf, 0x11, 0xe0, ..] => bail!("this is an old or encrypted Excel file; save it as .xlsx or CSV"),
            _ => Ok(vec![(None, Self::of_text(&bytes)?)]),
        }
    }
}

/// A list of sites without duplicates. They are kept as text, so a million take some 25 MB.
pub struct SiteList {
    lines: String,
    keys: HashSet<i64>,
    /// How many entries were read, including duplicates and bad ones.
    entries: usize,
    /// Gives the name by which duplicates are recognised.
    name: fn(&Site) -> String,
    /// A message for each entry that is not a site. It gives the entry's place but does not quote it, because the entry
    /// may be a phone number.
    pub faults: Vec<String>,
    pub unlisted_faults: usize,
    /// The line numbers of the entries in `faults`.
    pub faulty_lines: Vec<usize>,
    /// Whether some entry names a page, and not just its site.
    pub has_paths: bool,
    /// The other cells of each site's row, each paired with its header. None unless `keeping_columns` was called.
    columns: Option<HashMap<String, Pairs>>,
}

impl SiteList {
    pub fn new(name: fn(&Site) -> String) -> Self {
        Self {
            lines: String::new(),
            keys: HashSet::new(),
            entries: 0,
            name,
            faults: Vec::new(),
            unlisted_faults: 0,
            faulty_lines: Vec::new(),
            has_paths: false,
            columns: None,
        }
    }

    pub fn keeping_columns(self) -> Self {
        Self { columns: Some(HashMap::new()), ..self }
    }

    pub fn columns_of(&self, site: &Site) -> Pairs {
        self.columns.as_ref().and_then(|columns| columns.get(&(self.name)(site))).cloned().unwrap_or_default()
    }

    pub fn add(&mut self, entry: &str, place: impl FnOnce() -> String) {
        self.entries += 1;
        match entry.parse::<Site>() {
            Ok(site) => {
                self.has_paths |= Site::is_typed_with_path(entry);
                self.add_site(&site);
            }
            Err(_) if self.faults.len() >= MAX_FAULTS => self.unlisted_faults += 1,
            Err(_) if entry.trim().is_empty() => self.faults.push(format!("{}: no site is given", place())),
            Err(fault) => self.faults.push(format!("{}: {fault}", place())),
        }
    }

    pub fn add_site(&mut self, site: &Site) {
        if self.keys.insert(model::digest((self.name)(site).as_bytes())) {
            self.lines += &format!("{site}\n");
        }
    }

    pub fn add_file(&mut self, path: &Path, chosen_column: Option<&str>) -> Result<()> {
        let name = if path == "-" { "standard input".into() } else { path.display().to_string() };
        self.add_table(&name, crate::read(path, MAX_BYTES)?, chosen_column)
    }

    /// Adds the sites in a file's bytes. `name` is the file's name in error messages.
    pub fn add_table(&mut self, name: &str, bytes: Vec<u8>, chosen_column: Option<&str>) -> Result<()> {
        let (before, name) = (self.entries, name.to_owned());
        for (sheet, table) in Table::read(bytes).context(name.clone())? {
            let name = sheet.map_or(name.clone(), |sheet| format!("{name}, sheet {sheet:?}"));
            let column = column::find(&table, chosen_column).context(name.clone())?;
            let header = table.rows().take_while(|row| row.line <= column.header_line).last();
            for row in
                table.rows().filter(|row| row.line > column.header_line && !column.is_header(row.cell(column.index)))
            {
                let faults_before = self.faults.len();
                row.entries(column.index).for_each(|entry| self.add(entry, || format!("{name}, line {}", row.line)));
                self.faulty_lines.extend((self.faults.len() > faults_before).then_some(row.line));
                if let Some(columns) = &mut self.columns {
                    for site in row.entries(column.index).flat_map(str::parse::<Site>) {
                        columns
                            .entry((self.name)(&site))
                            .or_insert_with(|| other_cells(&row, header.as_ref(), column.index));
                    }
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

/// The row's cells other than the site's, each paired with its header. An empty or repeated header gets the column's
/// number.
fn other_cells(row: &rows::Row, header: Option<&rows::Row>, site_index: usize) -> Pairs {
    let mut cells = Pairs::new();
    for index in
        (0..row.cells.len().max(header.map_or(0, |header| header.cells.len()))).filter(|index| *index != site_index)
    {
        let [name, text] =
            [header, Some(row)].map(|row| row.and_then(|row| row.cells.get(index)).map_or("", |cell| cell.trim()));
        let is_usable = !name.is_empty() && model::lookup(&cells, name).is_none();
        if !name.is_empty() || !text.is_empty() {
            cells.push((
                if is_usable { name.into() } else { format!("{name} #{}", index + 1).trim().into() },
                text.into(),
            ));
        }
    }
    cells
}
