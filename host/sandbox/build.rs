//! Builds the guests with a nested cargo and turns them into the components that the binary embeds.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use wit_component::ComponentEncoder;

const GUESTS: [&str; 4] = ["guard", "sitemap", "audit", "catalog"];
const TARGET: &str = "wasm32-unknown-unknown";
/// The initial heap is large enough for most calls, because growing it costs two changes of page protection, which
/// stall every core.
const GUEST_FLAGS: [&str; 2] = ["-Ctarget-feature=+simd128", "-Clink-arg=--initial-heap=524288"];

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    // The source tarball carries its components, so that it builds without the WebAssembly target.
    let prebuilt = Path::new("components");
    if prebuilt.exists() {
        println!("cargo::rerun-if-changed=components");
        for guest in GUESTS {
            let name = format!("{guest}.wasm");
            fs::copy(prebuilt.join(&name), out.join(&name)).with_context(|| format!("cannot copy {name}"))?;
        }
        return Ok(());
    }
    for input in ["../../guest", "../../wit", "../../Cargo.lock"] {
        println!("cargo::rerun-if-changed={input}");
    }
    if !has_wasm_target()? {
        println!("cargo::error=Rust's {TARGET} target is missing. Run `./cargow` in place of `cargo`.");
        return Ok(());
    }
    let modules = build_guests(&out)?;
    for guest in GUESTS {
        let module = fs::read(modules.join(format!("mehman_{guest}.wasm")))?;
        let component = ComponentEncoder::default().validate(true).module(&module)?.encode()?;
        fs::write(out.join(format!("{guest}.wasm")), component)?;
    }
    Ok(())
}

fn has_wasm_target() -> Result<bool> {
    let printed = Command::new(env::var("RUSTC")?).args(["--print", "target-libdir", "--target", TARGET]).output()?;
    Ok(Path::new(String::from_utf8(printed.stdout)?.trim()).is_dir())
}

/// Returns the folder that holds the core modules.
fn build_guests(out: &Path) -> Result<PathBuf> {
    // The guests need their own target folder, because the outer cargo has locked its folders. It lies beside the
    // profiles' folders, so clippy, test and release builds share it.
    let folder = out.ancestors().nth(4).context("OUT_DIR is not inside a target folder")?.join("guests");
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["build", "--locked", "--profile", "guest", "--target", TARGET]);
    for guest in GUESTS {
        cargo.arg("--package").arg(format!("mehman-{guest}"));
    }
    for inherited in ["RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER", "CLIPPY_ARGS"] {
        cargo.env_remove(inherited);
    }
    cargo.env("CARGO_TARGET_DIR", &folder).env("CARGO_BUILD_BUILD_DIR", &folder);
    cargo.env("CARGO_ENCODED_RUSTFLAGS", GUEST_FLAGS.join("\x1f"));
    ensure!(cargo.status()?.success(), "the guests did not build");
    Ok(folder.join(TARGET).join("guest"))
}
