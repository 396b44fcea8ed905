//! Reads users' files: text in whatever encoding it was saved in, tables, and lists of sites.

pub mod records;
pub mod site_list;

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Decodes UTF-8, or whatever else the file was saved in, such as the windows-1251 and 1256 of Excel.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into_owned()
}

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> std::io::Result<Box<dyn Read>> {
    Ok(if path == "-" { Box::new(std::io::stdin()) } else { Box::new(std::fs::File::open(path)?) })
}

pub fn read(path: &Path, most_bytes: usize) -> Result<Vec<u8>> {
    let read = || {
        let mut bytes = Vec::with_capacity(path.metadata().map_or(0, |about| about.len() as usize).min(most_bytes) + 1);
        open(path)?.take(most_bytes as u64 + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() <= most_bytes, "it is larger than the limit of {} MiB", most_bytes >> 20);
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
