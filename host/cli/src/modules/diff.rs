//! `mehman modules diff`

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::saved::{Extractor, Saved};
use crate::{Completeness, Context};
use sandbox::{Module, PAGE_EXTRACTOR, PRODUCT_EXTRACTOR};
use store::StoredSample;

pub async fn run(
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
    let (mut compared, mut changed, mut completeness) = (0, 0, Completeness::Whole);
    let mut compare = |name: String, saved: &Saved| {
        let present = saved.module(sandbox, &context.config, extractor)?;
        let [before, after] = [&present, candidate].map(|module| {
            // The trap count is reset, so that each page shows the candidate's own result however often it has trapped.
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
        let mut samples = store.samples.after(None).await?;
        while let Some(last) = samples.last() {
            for StoredSample { url, html, .. } in &samples {
                compare(
                    url.clone(),
                    &Saved::new(Some(url), Some("text/html; charset=utf-8".into()), html.clone().into())?,
                )?;
            }
            samples = store.samples.after(Some(last)).await?;
        }
        ensure!(compared > 0, "no HTML sample is stored yet; name saved pages to compare on");
    }
    tracing::info!("{changed} of {} would change.", model::text::counted(compared, "page"));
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
