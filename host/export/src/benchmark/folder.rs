//! A benchmark's folder: its parts, its baselines, its card, and the manifest that names its version.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::{Options, Part, Task, card, pair_rows};
use crate::file::PendingFile;
use crate::sink::{Format, Sink};
use crate::{columns, write_whole};
use store::Store;

const MANIFEST: &str = "benchmark.json";
const CARD: &str = "README.md";
/// The folder of other models' predictions for the test, which `score` shows beside the user's.
pub const BASELINES: &str = "baselines";
/// The file that maps the spellings of a label to one id.
pub const SPELLINGS: &str = "spellings.json";

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub task: Task,
    /// Counts the different tests that the store has exported for this task. None while the test is empty.
    pub version: Option<i64>,
    /// The SHA-256 of the test's rows. It does not depend on the file type.
    pub digest: Option<String>,
    pub parts: Vec<PartSummary>,
    /// Every file of this export, so that the next can delete those that it does not write again.
    files: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct PartSummary {
    pub part: Part,
    pub file: String,
    pub sha256: String,
    pub rows: u64,
    #[serde(flatten)]
    pub pairs: Option<PairCounts>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct PairCounts {
    pub matches: u64,
    pub non_matches: u64,
    pub hard_negatives: u64,
    pub label_sources: BTreeMap<String, u64>,
}

struct OpenPart {
    summary: PartSummary,
    table: Sink,
    /// The pairs again in Ditto's text form.
    ditto: Option<BufWriter<File>>,
}

pub struct Folder {
    path: PathBuf,
    task: Task,
    format: Format,
    parts: BTreeMap<Part, OpenPart>,
    test_digest: Sha256,
    /// Files that still have temporary names. `finish` renames them together with the tables.
    pending: Vec<PendingFile>,
    files: Vec<String>,
}

impl Manifest {
    pub fn read(folder: &Path) -> Result<Self> {
        let read = || anyhow::Ok(serde_json::from_slice(&std::fs::read(folder.join(MANIFEST))?)?);
        read().with_context(|| {
            format!("cannot read {MANIFEST} in {}; `mehman export benchmark` writes it", folder.display())
        })
    }

    /// The version and the start of the digest, for people to read.
    pub fn name(&self) -> Option<String> {
        Some(format!("version {} ({})", self.version?, self.digest.as_ref()?.get(..12)?))
    }
}

impl Folder {
    pub fn create(path: &Path, &Options { task, format, .. }: &Options) -> Result<Self> {
        let is_foreign =
            std::fs::read(path.join(CARD)).is_ok_and(|text| !String::from_utf8_lossy(&text).contains(card::MARK));
        ensure!(
            !is_foreign,
            "{} is not a benchmark's card, and would be overwritten; name another folder",
            path.join(CARD).display()
        );
        std::fs::create_dir_all(path.join(BASELINES))
            .with_context(|| format!("cannot make the folder {}", path.display()))?;
        let (parts, test_digest) = (BTreeMap::new(), Sha256::new());
        let mut folder =
            Self { path: path.into(), task, format, parts, test_digest, pending: Vec::new(), files: Vec::new() };
        for &part in task.parts() {
            let (file, is_of_pairs) = (format!("{part}.{format}"), task == Task::Matching);
            let table = Sink::new(format, folder.columns(), Some(&path.join(&file)))?;
            let ditto = is_of_pairs.then(|| folder.create_file(format!("{part}.txt"))).transpose()?;
            folder.files.push(file.clone());
            let summary =
                PartSummary { part, file, sha256: String::new(), rows: 0, pairs: is_of_pairs.then(Default::default) };
            folder.parts.insert(part, OpenPart { summary, table, ditto });
        }
        Ok(folder)
    }

    fn columns(&self) -> &'static columns::Columns {
        if self.task == Task::Matching { columns::BENCHMARK } else { columns::LABELLED_TITLES }
    }

    fn create_file(&mut self, name: String) -> Result<BufWriter<File>> {
        let (pending, file) = PendingFile::create(&self.path.join(&name))?;
        self.pending.push(pending);
        self.files.push(name);
        Ok(BufWriter::new(file))
    }

    pub fn add_row(&mut self, part: Part, row: Value) -> Result<()> {
        if part.is_test() {
            self.test_digest.update(format!("{part} {row}\n"));
        }
        let OpenPart { summary, table, ditto } = self.parts.get_mut(&part).expect("each part of the task is open");
        summary.rows += 1;
        if let Some((counts, ditto)) = summary.pairs.as_mut().zip(ditto.as_mut()) {
            *if row["label"] == 1 { &mut counts.matches } else { &mut counts.non_matches } += 1;
            counts.hard_negatives += u64::from(row["is_hard_negative"] == true);
            *counts.label_sources.entry(row["label_source"].as_str().unwrap_or_default().into()).or_default() += 1;
            writeln!(ditto, "{}", pair_rows::ditto_line(&row))?;
        }
        table.write(row)
    }

    pub fn add_lines(&mut self, name: String, lines: impl IntoIterator<Item = Value>) -> Result<()> {
        let mut file = self.create_file(name)?;
        lines.into_iter().try_for_each(|line| writeln!(file, "{line}"))?;
        Ok(file.flush()?)
    }

    pub fn add_baseline(&mut self, name: &str, predictions: impl IntoIterator<Item = Value>) -> Result<()> {
        self.add_lines(format!("{BASELINES}/{name}.jsonl"), predictions)
    }

    /// Renames the temporary files into place, and writes the manifest and the card. `notes` go on the card.
    pub async fn finish(mut self, store: &Store, notes: &[String]) -> Result<Manifest> {
        // All files are flushed before any is renamed, so that a full disk leaves no mix of old and new files.
        let (columns, mut parts) = (self.columns(), Vec::new());
        for OpenPart { summary, table, ditto } in self.parts.into_values() {
            ditto.into_iter().try_for_each(|mut ditto| ditto.flush())?;
            self.pending.extend(table.flush()?);
            parts.push(summary);
        }
        let has_test = parts.iter().any(|summary| summary.part.is_test() && summary.rows > 0);
        let digest = has_test.then(|| hex::encode(self.test_digest.finalize()));
        let version = match &digest {
            Some(digest) => Some(store.benchmarks.version(self.task.into(), digest).await?),
            None => None,
        };
        self.pending.into_iter().try_for_each(PendingFile::finish)?;
        for summary in &mut parts {
            summary.sha256 = file_digest(&self.path.join(&summary.file))?;
        }
        delete_earlier_files(&self.path, &self.files)?;
        let manifest = Manifest { task: self.task, version, digest, parts, files: self.files };
        write_whole(&self.path.join(MANIFEST), format!("{:#}\n", serde_json::json!(manifest)).as_bytes())?;
        write_whole(&self.path.join(CARD), card::render(&manifest, self.format, columns, notes)?.as_bytes())?;
        Ok(manifest)
    }
}

/// Deletes what an earlier export wrote in another file type, as it may hold the rows of a shop that is now forgotten (C18).
fn delete_earlier_files(folder: &Path, kept: &[String]) -> Result<()> {
    let earlier = Manifest::read(folder).map(|manifest| manifest.files).unwrap_or_default();
    let is_inside =
        |name: &&String| Path::new(name).components().all(|it| matches!(it, std::path::Component::Normal(_)));
    for file in earlier.iter().filter(is_inside).filter(|name| !kept.contains(name)).map(|name| folder.join(name)) {
        if file.exists() {
            std::fs::remove_file(&file).with_context(|| format!("cannot delete {}", file.display()))?;
        }
    }
    Ok(())
}

pub fn file_digest(file: &Path) -> Result<String> {
    let mut digest = Sha256::new();
    File::open(file)
        .and_then(|mut file| std::io::copy(&mut file, &mut digest))
        .with_context(|| format!("cannot read {}", file.display()))?;
    Ok(hex::encode(digest.finalize()))
}
