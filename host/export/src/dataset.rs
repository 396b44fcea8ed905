//! A folder that Hugging Face's `datasets` opens as it is: Parquet splits, a card and an overview.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use askama::Template;
use sha2::{Digest, Sha256};

use super::sink::Format;
use super::statistics::Statistics;
use super::{SPLITS, Selection, Table, overview, write_splits, write_whole};

/// The dataset's tables. The first is the one that `load_dataset` loads by default.
const TABLES: [Table; 4] = [Table::DatasetProducts, Table::WholeProducts, Table::History, Table::Shops];
/// Marks the start of the card's text. A README without it is not ours, and is never overwritten.
const CARD_MARK: &str = "<!-- Written by `mehman export dataset`. -->";

#[derive(Template)]
#[template(path = "dataset-card.md", escape = "none")]
struct Card<'a> {
    mark: &'static str,
    statistics: &'a Statistics,
    period: Option<String>,
    selection: &'a Selection<'a>,
    filters: Vec<String>,
    parts: Vec<Part>,
}

struct Part {
    table: Table,
    /// The splits that have rows, each with how many.
    splits: Vec<(&'static str, u64)>,
    /// The SHA-256 of the splits' files. `load_dataset` keys its cache by the card's header and not by the files, so
    /// without this it would go on giving an earlier export's rows, those of a forgotten shop included (C18).
    digest: String,
}

pub async fn write(selection: &Selection<'_>, folder: &Path) -> Result<()> {
    let card_file = folder.join("README.md");
    let is_foreign = std::fs::read_to_string(&card_file).is_ok_and(|text| !text.contains(CARD_MARK));
    ensure!(
        !is_foreign,
        "{} is not a dataset's card, and would be overwritten; name another folder",
        card_file.display()
    );
    let statistics = Statistics::gather(selection).await?;
    ensure!(statistics.rows > 0, "no product is left to export; check --db and the filters");

    let mut written = Vec::new();
    for table in TABLES {
        let folder = folder.join(table.to_string());
        std::fs::create_dir_all(&folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        let files = SPLITS.map(|split| folder.join(format!("{split}.parquet")));
        written.push((table, write_splits(selection, table, Format::Parquet, &files).await?, files));
    }
    let mut parts = Vec::new();
    for (table, written, files) in written {
        let (mut splits, mut digest) = (Vec::new(), Sha256::new());
        for ((split, written), file) in SPLITS.into_iter().zip(written).zip(files) {
            // An empty split gets no file, because `load_dataset` fails on it. An earlier export's file for that split
            // is deleted, because it could share shops with the new splits.
            if written.rows > 0 {
                splits.push((split, written.rows));
                written.finish()?;
                std::io::copy(&mut File::open(&file)?, &mut digest)?;
            } else if file.exists() {
                std::fs::remove_file(&file).with_context(|| format!("cannot delete {}", file.display()))?;
            }
        }
        parts.push(Part { table, splits, digest: hex::encode(digest.finalize()) });
    }
    for split in SPLITS.iter().filter(|split| parts[0].splits.iter().all(|(filled, _)| filled != *split)) {
        tracing::warn!(
            "There is no {split} split: splits take whole shops, and none fell to it. Try --ratios or --seed."
        );
    }
    let period = overview::period(&statistics);
    let card = Card {
        mark: CARD_MARK,
        statistics: &statistics,
        period,
        selection,
        filters: selection.filter.in_words(),
        parts,
    };
    write_whole(&card_file, card.render()?.as_bytes())?;
    write_whole(&folder.join("overview.html"), overview::page(&statistics, &selection.filter)?.as_bytes())
}
