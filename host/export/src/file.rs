//! Atomic file writes: a file gets its name only when complete, so a failed write spoils no earlier file and leaves no
//! partial one.

use std::fs::{File, Permissions};
use std::io::{BufWriter, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

/// The usual mode of a new file, before the umask. By default only its owner could read a temporary file.
const NEW_FILE_MODE: u32 = 0o666;
const SQLITE_HEADER: &[u8; 16] = b"SQLite format 3\0";

/// A file, or standard output.
pub type Target = BufWriter<Box<dyn Write + Send>>;

pub struct PendingFile {
    /// The temporary file, deleted when dropped. None for a pipe, a device or a link, which is written in place.
    part: Option<TempPath>,
    name: PathBuf,
}

impl PendingFile {
    pub fn create(name: &Path) -> Result<(Self, File)> {
        let create = || {
            ensure!(!is_store(name), "it is a SQLite database, or a part of one; name another file");
            if name.symlink_metadata().is_ok_and(|about| !about.is_file()) {
                return Ok((Self { part: None, name: name.into() }, File::create(name)?));
            }
            // Each writer has its own temporary file, so that two exports to one name cannot mix their rows.
            let folder = name.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            let mut part = tempfile::Builder::new();
            part.prefix(".mehman-").suffix(".part").permissions(Permissions::from_mode(NEW_FILE_MODE));
            let (file, part) = part.tempfile_in(folder)?.into_parts();
            Ok((Self { part: Some(part), name: name.into() }, file))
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

/// Whether the file is any SQLite database, or the `-wal` or `-shm` file of one.
fn is_store(name: &Path) -> bool {
    let path = name.canonicalize().unwrap_or_else(|_| name.into());
    let main_file = path.to_str().and_then(|path| path.strip_suffix("-wal").or(path.strip_suffix("-shm")));
    let (main_file, mut header) = (main_file.map_or(path.as_path(), Path::new), [0; SQLITE_HEADER.len()]);
    // Only a regular file is opened, because reading a pipe would block and consume another reader's data.
    main_file.is_file()
        && File::open(main_file).and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && header == *SQLITE_HEADER
}

fn cannot_write(name: &Path) -> String {
    format!("cannot write {}", name.display())
}
