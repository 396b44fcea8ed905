//! The files of the in-browser preview: its page, and the components in force, transpiled to JavaScript.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use axum::body::Bytes;
use js_component_bindgen::{InstantiationMode, TranspileOpts, transpile};
use serde_json::{Map, json};
use strum::VariantArray;

use messages::Messages;
use model::Language;
use sandbox::Sandbox;

pub const STYLE: &str = include_str!("../style.css");
const OWN_FILES: [(&str, &str); 14] = [
    ("index.html", include_str!("../preview/index.html")),
    ("preview.css", include_str!("../preview/preview.css")),
    ("page.js", include_str!("../preview/page.js")),
    ("words.js", include_str!("../preview/words.js")),
    ("input.js", include_str!("../preview/input.js")),
    ("mhtml.js", include_str!("../preview/mhtml.js")),
    ("refusal.js", include_str!("../preview/refusal.js")),
    ("reading.js", include_str!("../preview/reading.js")),
    ("products.js", include_str!("../preview/products.js")),
    ("report.js", include_str!("../preview/report.js")),
    ("mehman.js", include_str!("../preview/mehman.js")),
    ("mehman.d.ts", include_str!("../preview/mehman.d.ts")),
    ("worker.js", include_str!("../preview/worker.js")),
    ("style.css", STYLE),
];

type Folder = Arc<BTreeMap<String, Bytes>>;

/// Caches the preview's files, with the hashes of the modules that they were made from.
#[derive(Default)]
pub struct Files(Mutex<(Vec<String>, Folder)>);

impl Files {
    /// The files, for a host that leaves the `ignored` checks out of its reports.
    pub fn current(&self, sandbox: &Sandbox, ignored: &[String]) -> Result<Folder> {
        // A replacement module is listed before the built-in one, which handles whatever the replacement leaves out.
        let mut modules = vec![sandbox.guard.built_in()?];
        for slot in [&sandbox.audit, &sandbox.catalog] {
            modules.extend([slot.current()?, slot.built_in()?]);
        }
        modules.dedup_by(|later, earlier| later.sha256 == earlier.sha256);
        let hashes: Vec<_> = modules.iter().map(|module| module.sha256.clone()).collect();
        let mut last = self.0.lock().unwrap();
        if last.0 == hashes {
            return Ok(last.1.clone());
        }
        let mut files: BTreeMap<_, _> = OWN_FILES.map(|(name, text)| (name.into(), Bytes::from(text))).into();
        let mut listed = Vec::new();
        for module in &modules {
            let name = format!("{}-{}", module.name, &module.sha256[..12]);
            let options = TranspileOpts {
                name: name.clone(),
                no_typescript: true,
                instantiation_mode: Some(InstantiationMode::Async),
                nodejs_compat_disabled: true,
                ..TranspileOpts::default()
            };
            let transpiled = transpile(&module.bytes, options)?.files;
            let cores: Vec<_> =
                transpiled.iter().map(|(name, _)| name).filter(|name| name.ends_with(".wasm")).collect();
            listed.push(
                json!({"name": module.name, "sha256": module.sha256, "script": format!("{name}.js"), "cores": cores}),
            );
            files.extend(transpiled.into_iter().map(|(name, bytes)| (name, bytes.into())));
        }
        files.insert("modules.json".into(), json!(listed).to_string().into());
        files.insert("ignored.json".into(), json!(ignored).to_string().into());
        files.insert("messages.json".into(), json!(messages()).to_string().into());
        *last = (hashes, Arc::new(files));
        Ok(last.1.clone())
    }
}

fn messages() -> BTreeMap<&'static str, Map<String, serde_json::Value>> {
    let of = |language: &Language| {
        let messages = Messages::of_web_app(*language);
        (
            messages.code,
            messages
                .ids()
                .filter_map(|id| Some((id.strip_prefix("preview-")?.into(), messages.get(id).into())))
                .collect(),
        )
    };
    Language::VARIANTS.iter().map(of).collect()
}
