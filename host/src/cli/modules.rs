//! `mehman modules`

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};
use serde_json::{Value, json};

use super::saved::{Extractor, Saved};
use super::{Completeness, Context};
use crate::sandbox::{Module, PAGE_EXTRACTOR, PRODUCT_EXTRACTOR, Sandbox};
use crate::store::StoredSample;

#[derive(clap::Subcommand)]
pub enum Action {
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

const WIT: [(&str, &str); 3] = [
    ("common.wit", include_str!("../../../wit/common.wit")),
    ("audit.wit", include_str!("../../../wit/audit.wit")),
    ("catalog.wit", include_str!("../../../wit/catalog.wit")),
];

pub async fn run(context: &Context, action: Option<Action>) -> Result<Completeness> {
    let sandbox = context.sandbox()?;
    match action {
        None => {
            for slot in sandbox.slots() {
                show(context, &slot.current()?)?;
            }
        }
        Some(Action::Check { file }) => match candidate(sandbox, &file) {
            Ok(module) => show(context, &module)?,
            Err(error) => {
                context.show(&json!({"file": file, "error": format!("{error:#}")}), || format!("{error:#}"))?;
                return Ok(Completeness::Partial);
            }
        },
        Some(Action::Diff { file, pages, url }) => {
            return diff(context, &candidate(sandbox, &file)?, &pages, url).await;
        }
        Some(Action::Export { out }) => {
            export(sandbox, &out).with_context(|| format!("cannot write to {}", out.display()))?
        }
    }
    Ok(Completeness::Whole)
}

fn export(sandbox: &Sandbox, out: &Path) -> Result<()> {
    std::fs::create_dir_all(out.join("wit"))?;
    std::fs::create_dir_all(out.join("built-in"))?;
    for (name, text) in WIT {
        std::fs::write(out.join("wit").join(name), text)?;
    }
    for slot in sandbox.slots() {
        std::fs::write(out.join(format!("built-in/{}.wasm", slot.name)), slot.bytes)?;
    }
    tracing::info!("Wrote wit/ and built-in/ in {}", out.display());
    Ok(())
}

fn show(context: &Context, module: &Arc<Module>) -> Result<()> {
    let Module { name, sha256, origin, .. } = &**module;
    let version = context.sandbox()?.version(module)?;
    context.show(&json!({"name": name, "sha256": sha256, "version": version, "origin": origin}), || {
        format!("{name:<8} {version:<8} {sha256}  {origin}")
    })
}

/// A file named for its place must fit that place; any other may fit either.
fn candidate(sandbox: &Sandbox, file: &Path) -> Result<Arc<Module>> {
    match file.file_stem().and_then(|stem| stem.to_str()) {
        Some("audit") => sandbox.audit.candidate(file),
        Some("catalog") => sandbox.catalog.candidate(file),
        _ => sandbox.catalog.candidate(file).or_else(|error| sandbox.audit.candidate(file).or(Err(error))),
    }
}

async fn diff(
    context: &Context,
    candidate: &Arc<Module>,
    pages: &[PathBuf],
    url: Option<String>,
) -> Result<Completeness> {
    let sandbox = context.sandbox()?;
    let (extractor, interface) = if candidate.name == "audit" {
        (Extractor::Page, PAGE_EXTRACTOR)
    } else {
        (Extractor::Product, PRODUCT_EXTRACTOR)
    };
    ensure!(candidate.exports(interface), "it has no {interface}, so it would read every page as before");
    let present = extractor.slot(sandbox).current()?;
    let (mut compared, mut changed, mut completeness) = (0, 0, Completeness::Whole);
    let mut compare = |name: String, saved: &Saved| {
        let [before, after] = [&present, candidate].map(|module| {
            // Each page is to show the candidate's own work, however often it has trapped.
            module.forget_traps();
            let line = saved.extract(sandbox, &context.config, extractor, module, false);
            line.unwrap_or_else(|error| json!({"error": error.to_string()}))
        });
        let changes = changes("", &before, &after);
        (compared, changed) = (compared + 1, changed + usize::from(!changes.is_empty()));
        let line = |change: &Value| {
            format!("\n  {}: {} → {}", change["field"].as_str().unwrap_or_default(), change["before"], change["after"])
        };
        match changes.is_empty() {
            true => Ok(()),
            false => context.show(&json!({"page": name, "changes": changes}), || {
                name.clone() + &changes.iter().map(line).collect::<String>()
            }),
        }
    };
    for page in pages {
        match Saved::read(page, url.as_ref(), None) {
            Ok(saved) => compare(page.display().to_string(), &saved)?,
            Err(error) => {
                tracing::warn!("{error:#}");
                completeness = Completeness::Partial;
            }
        }
    }
    if pages.is_empty() {
        let store = context.store().await?;
        let mut samples = store.samples_after(None).await?;
        while let Some(last) = samples.last() {
            for StoredSample { url, html, .. } in &samples {
                compare(
                    url.clone(),
                    &Saved::new(Some(url), Some("text/html; charset=utf-8".into()), html.clone().into())?,
                )?;
            }
            samples = store.samples_after(Some(last)).await?;
        }
        ensure!(compared > 0, "no HTML sample is stored yet; name saved pages to compare on");
    }
    tracing::info!("{changed} of {compared} pages would change.");
    Ok(completeness)
}

fn changes(path: &str, before: &Value, after: &Value) -> Vec<Value> {
    match (before, after) {
        (Value::Object(old), Value::Object(new)) => {
            let names: BTreeSet<_> = old.keys().chain(new.keys()).filter(|name| *name != "module").collect();
            names.into_iter().flat_map(|name| changes(&format!("{path}.{name}"), &before[name], &after[name])).collect()
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() && old.iter().any(Value::is_object) => {
            (0..old.len()).flat_map(|index| changes(&format!("{path}.{index}"), &old[index], &new[index])).collect()
        }
        _ if before == after => Vec::new(),
        _ => vec![json!({"field": path.trim_start_matches('.'), "before": before, "after": after})],
    }
}
