//! `mehman modules`

mod diff;
mod project;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, Result};
use serde_json::json;

use super::{Completeness, Context};
use config::Config;
use sandbox::{Module, Sandbox};

#[derive(clap::Subcommand)]
pub enum Action {
    /// Write a Rust project for a catalog module, ready to build
    #[command(after_help = "Example:\n  mehman modules new my-extractor")]
    New {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Say whether a file would be accepted as a module
    #[command(after_help = "Example:\n  mehman modules check catalog.wasm")]
    Check { file: PathBuf },
    /// Show what a candidate would read differently from the module in force
    #[command(
        after_help = "Examples:\n  mehman modules diff catalog.wasm\n  mehman modules diff audit.wasm saved/*.html"
    )]
    Diff {
        file: PathBuf,
        /// Saved pages [default: the stored HTML samples]
        pages: Vec<PathBuf>,
        /// The address that the pages came from
        #[arg(long)]
        url: Option<String>,
    },
    /// Write the WIT and the built-in modules to a folder, to build on
    #[command(after_help = "Example:\n  mehman modules export --out my-extractor")]
    Export {
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
}

pub async fn run(context: &Context, action: Option<Action>) -> Result<Completeness> {
    // The modules that the settings name are not loaded where they play no part, since a refusal of one would be taken
    // for a verdict on the user's new file.
    let bare_sandbox = || Sandbox::new(&Config { module_timeout: context.config.module_timeout, ..Config::default() });
    match action {
        None => {
            let sandbox = context.sandbox()?;
            for slot in sandbox.slots() {
                show(context, &slot.current()?)?;
            }
            for module in sandbox.shop_modules.values().filter_map(|slot| slot.replacement()) {
                show(context, &module)?;
            }
        }
        Some(Action::New { folder }) => {
            project::create(&folder).with_context(|| format!("cannot write to {}", folder.display()))?
        }
        Some(Action::Check { file }) => match candidate(&*bare_sandbox()?, &file) {
            Ok(module) => show(context, &module)?,
            Err(error) => {
                context.show(&json!({"file": file, "error": format!("{error:#}")}), || format!("{error:#}"))?;
                return Ok(Completeness::Partial);
            }
        },
        Some(Action::Diff { file, pages, url }) => {
            return diff::run(context, &candidate(context.sandbox()?, &file)?, &pages, url).await;
        }
        Some(Action::Export { out }) => {
            project::export(&*bare_sandbox()?, &out).with_context(|| format!("cannot write to {}", out.display()))?
        }
    }
    Ok(Completeness::Whole)
}

fn show(context: &Context, module: &Arc<Module>) -> Result<()> {
    let Module { name, sha256, origin, .. } = &**module;
    let version = module.version()?;
    context.show(&json!({"name": name, "sha256": sha256, "version": version, "origin": origin}), || {
        format!("{name:<8} {version:<8} {sha256}  {origin}")
    })
}

/// Loads a candidate module. A file named `audit` or `catalog` must fit that slot, and any other may fit either.
fn candidate(sandbox: &Sandbox, file: &Path) -> Result<Arc<Module>> {
    match file.file_stem().and_then(|stem| stem.to_str()) {
        Some("audit") => sandbox.audit.candidate(file),
        Some("catalog") => sandbox.catalog.candidate(file),
        _ => sandbox.catalog.candidate(file).or_else(|error| sandbox.audit.candidate(file).or(Err(error))),
    }
}
