//! Builds the modules that tests swap in.

use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;

use super::{Workspace, project_file};

/// The component of `tests/rogue`.
pub fn rogue() -> &'static [u8] {
    static ROGUE: OnceLock<Vec<u8>> = OnceLock::new();
    ROGUE.get_or_init(|| {
        let core = build(&project_file(""), "--locked --package mehman-rogue --profile guest", "guest/mehman_rogue");
        wit_component::ComponentEncoder::default().module(&core).unwrap().encode().unwrap()
    })
}

/// The core module of `tests/partial`.
pub fn partial() -> &'static [u8] {
    static PARTIAL: OnceLock<Vec<u8>> = OnceLock::new();
    PARTIAL.get_or_init(|| {
        build(&project_file(""), "--locked --package mehman-partial --profile guest", "guest/mehman_partial")
    })
}

/// The core module of the project that `mehman modules new` writes, built outside this workspace.
pub fn example() -> &'static [u8] {
    static EXAMPLE: OnceLock<Vec<u8>> = OnceLock::new();
    EXAMPLE.get_or_init(|| {
        let space = Workspace::new();
        assert_eq!(space.run("modules new mine").code, 0);
        space.write("mine/Cargo.lock", std::fs::read(project_file("Cargo.lock")).unwrap());
        build(&space.path("mine"), "--offline --release", "release/my_extractor")
    })
}

/// Gives the core module.
fn build(folder: &Path, options: &str, module: &str) -> Vec<u8> {
    // The built-in guests' folder, with their flags, already holds the dependencies.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("guests");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--target", "wasm32-unknown-unknown"]).args(options.split(' ')).current_dir(folder);
    cargo.env("CARGO_TARGET_DIR", &target).env("CARGO_BUILD_BUILD_DIR", &target);
    assert!(cargo.env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128").status().unwrap().success());
    std::fs::read(target.join(format!("wasm32-unknown-unknown/{module}.wasm"))).unwrap()
}
