//! Builds the modules that tests swap in.

use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;

use super::project_file;

/// The component of `tests/rogue`.
pub fn rogue() -> &'static [u8] {
    static ROGUE: OnceLock<Vec<u8>> = OnceLock::new();
    ROGUE.get_or_init(|| {
        let core = build(&project_file(""), "--locked --package mehman-rogue --profile guest", "guest/mehman_rogue");
        wit_component::ComponentEncoder::default().module(&core).unwrap().encode().unwrap()
    })
}

pub fn frozen() -> Vec<u8> {
    std::fs::read(project_file("tests/frozen/da83103/modules/example.wasm")).unwrap()
}

/// Gives the core module.
pub fn build(folder: &Path, options: &str, module: &str) -> Vec<u8> {
    // The built-in guests' folder, with their flags, already holds the dependencies.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("guests");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--target", "wasm32-unknown-unknown"]).args(options.split(' ')).current_dir(folder);
    cargo.env("CARGO_TARGET_DIR", &target).env("CARGO_BUILD_BUILD_DIR", &target);
    assert!(cargo.env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128").status().unwrap().success());
    std::fs::read(target.join(format!("wasm32-unknown-unknown/{module}.wasm"))).unwrap()
}
