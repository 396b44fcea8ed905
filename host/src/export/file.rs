//! A file that takes its name only when it is whole, so that a failed write spoils no earlier file and leaves none.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempPath;

/// A file, or standard output.
pub type Target = BufWriter<Box<dyn Write + Send>>;

pub struct PendingFile {
    /// Deleted when dropped. None for a pipe, a device or a link, which is written in place.
    part: Option<TempPath>,
    name: PathBuf,
}

impl PendingFile {
    pub fn create(name: &Path) -> Result<(Self, File)> {
        let create = || {
            let is_plain_file = name.symlink_metadata().map_or(true, |about| about.is_file());
            let part = is_plain_file.then(|| TempPath::try_from_path(name.with_added_extension("part"))).transpose()?;
            let file = File::create(part.as_deref().unwrap_or(name))?;
            std::io::Result::Ok((Self { part, name: name.into() }, file))
        };
        create().with_context(|| cannot_write(name))
    }

    pub fn finish(self) -> Result<()> {
        let renamed = self.part.map_or(Ok(()), |part| part.persist(&self.name).map_err(|failure| failure.error));
        renamed.with_context(|| cannot_write(&self.name))
    }
}

pub fn write_whole(name: &Path, content: &[u8]) -> Result<()> {
    let (pending, mut file) = PendingFile::create(name)?;
    file.write_all(content).with_context(|| cannot_write(name))?;
    pending.finish()
}

fn cannot_write(name: &Path) -> String {
    format!("cannot write {}", name.display())
}
