//! Writes what a module's author builds on: `mehman modules new` and `mehman modules export`.

use std::path::Path;

use anyhow::{Result, ensure};

use sandbox::Sandbox;

const WIT: [(&str, &str); 3] = [
    ("wit/common.wit", include_str!("../../../../wit/common.wit")),
    ("wit/audit.wit", include_str!("../../../../wit/audit.wit")),
    ("wit/catalog.wit", include_str!("../../../../wit/catalog.wit")),
];
/// The files of a new module project. The example's manifest is kept as `manifest.toml`, because Cargo leaves any
/// folder with a `Cargo.toml` out of a package.
const RUST_PROJECT: [(&str, &str); 5] = [
    ("Cargo.toml", include_str!("../../../../examples/rust/manifest.toml")),
    (".cargo/config.toml", "[build]\ntarget = \"wasm32-unknown-unknown\"\n"),
    ("README.md", include_str!("../../../../examples/rust/README.md")),
    ("page.html", include_str!("../../../../examples/rust/page.html")),
    ("src/lib.rs", include_str!("../../../../examples/rust/lib.rs")),
];

pub fn create(folder: &Path) -> Result<()> {
    let is_in_use = std::fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some());
    ensure!(!is_in_use, "it is not empty; name a new folder");
    for (name, text) in RUST_PROJECT.into_iter().chain(WIT) {
        write(&folder.join(name), text.as_bytes())?;
    }
    tracing::info!("Wrote a project in {}. Its README.md has the next steps.", folder.display());
    Ok(())
}

pub fn export(sandbox: &Sandbox, folder: &Path) -> Result<()> {
    for (name, text) in WIT {
        write(&folder.join(name), text.as_bytes())?;
    }
    for slot in sandbox.slots() {
        write(&folder.join(format!("built-in/{}.wasm", slot.name)), slot.bytes)?;
    }
    tracing::info!("Wrote wit/ and built-in/ in {}", folder.display());
    Ok(())
}

fn write(file: &Path, content: &[u8]) -> std::io::Result<()> {
    file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    std::fs::write(file, content)
}
