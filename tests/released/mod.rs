//! Holds this build to what release 0.1.0 stored, loaded, took and printed. `tests/frozen/0.1.0` has the evidence.
//!
//! With `MEHMAN_FREEZE` set to a release's binary, these tests first write that folder with it.

mod interface;
mod modules;
mod sites;
mod store;

use std::path::PathBuf;

use crate::support::{Workspace, project_file};

fn frozen(name: &str) -> PathBuf {
    project_file("tests/frozen/0.1.0").join(name)
}

fn read_frozen(name: &str) -> String {
    std::fs::read_to_string(frozen(name)).unwrap()
}

fn write_frozen(name: &str, content: impl AsRef<[u8]>) {
    std::fs::create_dir_all(frozen(name).parent().unwrap()).unwrap();
    std::fs::write(frozen(name), content).unwrap();
}

/// A workspace that runs the release, if one is being frozen.
fn release(postgres: Option<&str>) -> Option<Workspace> {
    let binary = std::env::var_os("MEHMAN_FREEZE")?;
    let mut space = Workspace::on(postgres);
    space.binary = binary.into();
    Some(space)
}
