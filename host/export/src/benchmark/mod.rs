//! Folders of labelled data on which a model can be trained, and then scored by `mehman score`.
//!
//! The test set is stored, so later crawls do not change it. It holds no label from Mehman's own model, unless
//! `TestLabels::All` adds those afresh at each export.

mod card;
mod folder;
mod labelled_pairs;
mod matched;
pub(crate) mod pair_rows;
mod pairs;
mod placement;
mod tfidf;
mod titles;

use std::path::Path;

use anyhow::{Result, bail};
pub(crate) use folder::{BASELINES, SPELLINGS, file_digest};
pub use folder::{Manifest, PairCounts, PartSummary};
use serde::{Deserialize, Serialize};
pub(crate) use titles::spelling_key;

use super::Selection;
use super::sink::Format;

#[derive(
    Clone,
    Copy,
    Default,
    PartialEq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Task {
    /// Whether two offers are one product.
    #[default]
    Matching,
    /// From a title to the shop's brand field.
    Brand,
    /// From a title to the shop's category.
    Category,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Part {
    Train,
    Validation,
    /// Products that `Train` has too, but none of its offers.
    TestSeen,
    TestUnseen,
    /// The one test part of the brand and category tasks, whose shops are in no other part.
    Test,
}

/// Which labels the test of matching takes. Each choice adds to the one before it.
#[derive(Clone, Copy, Default, PartialEq, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum TestLabels {
    /// People's answers, and labels from barcodes.
    #[default]
    Verified,
    /// Also the answers of a model that acted as a reviewer.
    Answered,
    /// Also the labels of Mehman's own model, which change as the crawl grows.
    All,
}

pub struct Options {
    pub task: Task,
    pub format: Format,
    pub test_labels: TestLabels,
    /// Whether the test gains the barcodes or the shops that have been crawled since it was first exported.
    pub grows_test: bool,
}

/// A written benchmark, and what its user should be told.
pub struct Written {
    pub manifest: Manifest,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

impl Task {
    fn parts(self) -> &'static [Part] {
        match self {
            Self::Matching => &[Part::Train, Part::Validation, Part::TestSeen, Part::TestUnseen],
            Self::Brand | Self::Category => &[Part::Train, Part::Validation, Part::Test],
        }
    }

    /// The column by which predictions name a row.
    pub fn id_column(self) -> &'static str {
        if self == Self::Matching { "pair_id" } else { "id" }
    }

    pub fn row_noun(self) -> &'static str {
        if self == Self::Matching { "pair" } else { "title" }
    }
}

impl Part {
    pub fn is_test(self) -> bool {
        self >= Self::TestSeen
    }
}

pub async fn write(selection: &Selection<'_>, options: &Options, folder: &Path) -> Result<Written> {
    let earlier = Manifest::read(folder).ok();
    if let Some(earlier) = earlier.as_ref().filter(|earlier| earlier.task != options.task) {
        bail!("{} holds the benchmark of the task {}; name another folder with --out", folder.display(), earlier.task);
    }
    let mut written = match options.task {
        Task::Matching => pairs::write(selection, options, folder).await?,
        Task::Brand | Task::Category => titles::write(selection, options, folder).await?,
    };
    let replaced =
        earlier.filter(|earlier| earlier.digest != written.manifest.digest).and_then(|earlier| earlier.name());
    written.warnings.extend(
        replaced.map(|name| format!("The folder's test was {name}. Scores on that do not compare with new ones.")),
    );
    Ok(written)
}

/// Whether this export adds automatically labelled rows (barcode pairs, or shops' titles) to the stored test set. Only
/// the first export and `--grow-test` do.
async fn fills_test(selection: &Selection<'_>, options: &Options) -> Result<bool> {
    let is_first = !selection.store.benchmarks.has_version(options.task.into()).await?;
    Ok(selection.splits.has_test() && (is_first || options.grows_test))
}
