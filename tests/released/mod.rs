//! Holds this build to what earlier releases stored, loaded, took and printed. `tests/frozen` has a folder of evidence
//! for each, named after its commit.
//!
//! With `MEHMAN_FREEZE` set to the latest release's binary, these tests first write that release's folder with it.

mod agency;
mod interface;
mod matching;
mod modules;
mod sites;
mod snapshot;
mod store;

use std::path::PathBuf;

use crate::support::{Workspace, project_file};

const FIRST: &str = "da83103";
const LATEST: &str = "945551d";

fn frozen(release: &str, name: &str) -> PathBuf {
    project_file("tests/frozen").join(release).join(name)
}

fn read_frozen(release: &str, name: &str) -> String {
    std::fs::read_to_string(frozen(release, name)).unwrap()
}

fn write_frozen(name: &str, content: impl AsRef<[u8]>) {
    let file = frozen(LATEST, name);
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    std::fs::write(file, content).unwrap();
}

/// A workspace that runs the latest release, if that is being frozen.
fn release(postgres: Option<&str>) -> Option<Workspace> {
    let binary = std::env::var_os("MEHMAN_FREEZE")?;
    let mut space = Workspace::on(postgres);
    space.binary = binary.into();
    Some(space)
}
