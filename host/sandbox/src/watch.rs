//! Watches the files of modules. It polls, which also works on network and container mounts.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::{Duration, SystemTime};

use super::slot::Slot;

const INTERVAL: Duration = Duration::from_millis(250);

/// A file's size, modification time and creation time, by which a change is noticed. None if there is no file.
type Stamp = Option<(u64, Option<SystemTime>, Option<SystemTime>)>;

struct Watched {
    file: PathBuf,
    slot: Weak<Slot>,
    loaded: Stamp,
    last_seen: Stamp,
}

/// Loads each slot's file now if there is one, and again whenever it changes.
pub fn start(files: Vec<(PathBuf, &Arc<Slot>)>) {
    let watch = |(file, slot): (PathBuf, &Arc<Slot>)| {
        let loaded = stamp(&file);
        if loaded.is_some() {
            load(&file, slot, true);
        }
        Watched { file, slot: Arc::downgrade(slot), loaded, last_seen: loaded }
    };
    let mut all: Vec<_> = files.into_iter().map(watch).collect();
    std::thread::spawn(move || {
        while !all.is_empty() {
            std::thread::sleep(INTERVAL);
            all.retain_mut(Watched::poll);
        }
    });
}

impl Watched {
    /// Reloads the file if it has changed. Returns false once the slot has been dropped.
    fn poll(&mut self) -> bool {
        let (Some(slot), now) = (self.slot.upgrade(), stamp(&self.file)) else { return false };
        // A file is loaded only once two polls find it the same, because a file that is still changing is being
        // written.
        if now != self.loaded && now == self.last_seen {
            self.loaded = now;
            if now.is_none() {
                slot.restore();
                tracing::info!("{} is gone, and its {} module is no longer in force", self.file.display(), slot.name);
            } else {
                load(&self.file, &slot, false);
            }
        }
        self.last_seen = now;
        true
    }
}

fn load(file: &Path, slot: &Slot, is_at_start: bool) {
    match slot.candidate(file) {
        Ok(module) => {
            tracing::info!("{module} takes over");
            slot.swap(module);
        }
        Err(error) => {
            let sequel = if slot.replacement().is_some() { ". The last good module stays" } else { "" };
            tracing::warn!("{error:#}{sequel}");
            slot.refuse(format!("{error:#}"), is_at_start);
        }
    }
}

fn stamp(file: &Path) -> Stamp {
    file.metadata().ok().map(|about| (about.len(), about.modified().ok(), about.created().ok()))
}
