//! Scores a model's predictions on a benchmark's test, beside the baselines in its folder. No store is needed.

mod figures;
mod page;
pub mod predictions;
mod report;
mod test_set;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::benchmark::{BASELINES, Manifest, Part};
use figures::Judged;
use model::text::counted;
use test_set::{Case, TestSet};

pub struct Scores {
    manifest: Manifest,
    /// The user's model is first, and the baselines follow.
    models: Vec<String>,
    parts: Vec<ScoredPart>,
}

struct ScoredPart {
    part: Part,
    cases: Vec<Case>,
    /// For each model, its prediction for each case.
    predictions: Vec<Vec<Option<Judged>>>,
}

/// A pair is predicted to match if its probability reaches `threshold`. The baselines always go by one half.
pub fn score(folder: &Path, file: &Path, threshold: f64) -> Result<Scores> {
    let test = TestSet::read(folder)?;
    let (noun, id_column) = (test.manifest.task.row_noun(), test.manifest.task.id_column());
    let own = test.judge(file, threshold)?;
    ensure!(
        own.iter().any(Option::is_some),
        "no `{id_column}` in {} is that of a test {noun} in {}; predict the rows of its test files",
        file.display(),
        folder.display()
    );
    let (mut models, mut predictions) = (vec!["yours".to_owned()], vec![own]);
    let mut baselines: Vec<_> =
        std::fs::read_dir(folder.join(BASELINES)).into_iter().flatten().flatten().map(|it| it.path()).collect();
    baselines.sort();
    for baseline in baselines.iter().filter(|path| path.is_file()) {
        let name = baseline.file_stem().context("a baseline has no name")?.to_string_lossy();
        if !name.starts_with('.') {
            let judged = test.judge(baseline, matching::pair::THRESHOLD.into())?;
            if judged.iter().zip(&predictions[0]).any(|(its, own)| its.is_none() && own.is_some()) {
                tracing::warn!("{} lacks some of the test's rows, and is left out.", baseline.display());
                continue;
            }
            predictions.push(judged);
            models.push(name.into());
        }
    }
    let (mut parts, mut start) = (Vec::new(), 0);
    for cases in test.cases.chunk_by(|one, other| one.part == other.part) {
        let (part, range) = (cases[0].part, start..start + cases.len());
        start = range.end;
        let predictions: Vec<_> = predictions.iter().map(|all| all[range.clone()].to_vec()).collect();
        let missing: Vec<_> = cases.iter().zip(&predictions[0]).filter(|(_, own)| own.is_none()).collect();
        if missing.len() == cases.len() {
            tracing::warn!("{} has no prediction for {part}, so that part is not scored.", file.display());
            continue;
        }
        if let Some((first, _)) = missing.first() {
            let (file, lacking) = (file.display(), counted(missing.len(), noun));
            anyhow::bail!(
                "{file} lacks {lacking} of {part}, such as {}; is it for another task or version than {}?",
                first.id,
                folder.display()
            );
        }
        parts.push(ScoredPart { part, cases: cases.to_vec(), predictions });
    }
    Ok(Scores { manifest: test.manifest, models, parts })
}
