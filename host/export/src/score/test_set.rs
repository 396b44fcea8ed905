//! A benchmark's test as `score` reads it, and the judging of one file of predictions against it.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use foldhash::HashMap;
use serde_json::Value;

use super::figures::Judged;
use super::predictions::{self, Prediction, pair_offers, text};
use crate::benchmark::{Manifest, Part, SPELLINGS, Task, file_digest, spelling_key};
use files::records::RecordFile;

/// One row of the test.
#[derive(Clone)]
pub struct Case {
    pub id: String,
    pub part: Part,
    pub label: String,
    /// The pair's two titles, or the one title.
    pub titles: Vec<String>,
    /// Cases of one group, which is a product or a shop, tend to be right or wrong together.
    pub group: String,
    pub category: Option<String>,
    pub label_source: Option<String>,
    pub is_hard: bool,
}

pub struct TestSet {
    pub manifest: Manifest,
    /// In the order of their parts.
    pub cases: Vec<Case>,
    /// The id of each brand's spellings, by `spelling_key`.
    spellings: HashMap<String, String>,
}

impl TestSet {
    pub fn read(folder: &Path) -> Result<Self> {
        let (mut manifest, mut cases, mut is_changed) = (Manifest::read(folder)?, Vec::new(), false);
        let id_column = manifest.task.id_column();
        for summary in manifest.parts.iter().filter(|summary| summary.part.is_test() && summary.rows > 0) {
            let file = folder.join(&summary.file);
            if file_digest(&file)? != summary.sha256 {
                tracing::warn!(
                    "{} has been changed since it was exported, so these scores belong to no version.",
                    file.display()
                );
                is_changed = true;
            }
            for record in RecordFile::open(&file, &[id_column, "label"])?.records() {
                let record = record?;
                let case = record.fields.and_then(|fields| case(&fields, id_column, summary.part));
                cases.push(case.with_context(|| format!("{}, line {}", file.display(), record.line))?);
            }
        }
        let advice = if manifest.task == Task::Matching {
            "answer pairs with `mehman review`"
        } else {
            "try --ratios or --seed"
        };
        ensure!(
            !cases.is_empty(),
            "the test in {} is empty; {advice}, and export the benchmark again",
            folder.display()
        );
        if is_changed {
            (manifest.version, manifest.digest) = (None, None);
        }
        let mut spellings = HashMap::default();
        if manifest.task == Task::Brand {
            let read = || anyhow::Ok(serde_json::from_slice(&std::fs::read(folder.join(SPELLINGS))?)?);
            let ids: HashMap<String, String> =
                read().with_context(|| format!("cannot read {SPELLINGS} in {}", folder.display()))?;
            spellings.extend(ids.iter().map(|(spelling, id)| (spelling_key(spelling), spelling_key(id))));
        }
        Ok(Self { manifest, cases, spellings })
    }

    /// The file's prediction for each case, if it has one. Rows that are not of the test are ignored.
    pub fn judge(&self, file: &Path, threshold: f64) -> Result<Vec<Option<Judged>>> {
        let key = |id: &str| pair_offers(id).map_or(id.to_owned(), |[one, other]| format!("{one}#{other}"));
        let places: HashMap<_, _> = self.cases.iter().enumerate().map(|(place, case)| (key(&case.id), place)).collect();
        let mut rows: Vec<Option<Prediction>> = self.cases.iter().map(|_| None).collect();
        predictions::each(file, self.manifest.task.id_column(), |row| {
            let Some(&place) = places.get(&key(&row.id)) else { return Ok(()) };
            if let Some(earlier) =
                rows[place].as_ref().filter(|it| (&it.label, it.probability) != (&row.label, row.probability))
            {
                bail!("line {} has another prediction for {}", earlier.line, row.id);
            }
            rows[place] = Some(row);
            Ok(())
        })?;
        let is_of_pairs = self.manifest.task == Task::Matching;
        // If the file has probabilities, its `label` is ignored. The user may have copied the test file with its true
        // labels.
        let goes_by_probability = is_of_pairs && rows.iter().flatten().any(|row| row.probability.is_some());
        let judge = |case: &Case, row: &Prediction| match () {
            () if goes_by_probability => {
                Ok(Judged::of_pair(case, row.probability.context("it has no `probability`")?, threshold))
            }
            () if is_of_pairs => {
                Ok(Judged { confidence: None, ..Judged::of_pair(case, row.label_as_probability()?, threshold) })
            }
            () if !row.has_label_column => bail!("it has no `label`"),
            () => {
                let is_right = row.label.as_deref().is_some_and(|label| self.class(label) == self.class(&case.label));
                Ok(Judged::of_title(row.label.clone(), is_right, row.probability))
            }
        };
        let judge_row = |(case, row): (&Case, &Option<Prediction>)| {
            row.as_ref()
                .map(|row| judge(case, row).with_context(|| format!("{}, line {}", file.display(), row.line)))
                .transpose()
        };
        let judged: Vec<_> = self.cases.iter().zip(&rows).map(judge_row).collect::<Result<_>>()?;
        let is_copy = !goes_by_probability && rows.iter().flatten().any(|row| row.has_other_columns);
        ensure!(
            !is_copy || judged.iter().flatten().any(Judged::is_mistake),
            "the `label` of {} seems to be the benchmark's own; put your model's answers into `label`{}, and drop the other columns",
            file.display(),
            if is_of_pairs { " or `probability`" } else { "" }
        );
        Ok(judged)
    }

    fn class(&self, label: &str) -> String {
        let key = spelling_key(label);
        self.spellings.get(&key).cloned().unwrap_or(key)
    }
}

fn case(fields: &Value, id_column: &str, part: Part) -> Result<Case> {
    let required = |name: &str| text(fields, name).with_context(|| format!("it has no `{name}`"));
    Ok(Case {
        id: required(id_column)?,
        part,
        label: required("label")?,
        titles: ["title", "title_left", "title_right"].iter().filter_map(|name| text(fields, name)).collect(),
        group: text(fields, "cluster_id_left").map_or_else(|| required("shop"), Ok)?,
        category: text(fields, "category"),
        label_source: text(fields, "label_source"),
        is_hard: text(fields, "is_hard").is_some_and(|flag| flag.eq_ignore_ascii_case("true")),
    })
}
