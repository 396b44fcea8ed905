//! The matcher's trainer and evaluator.

mod boosting;
mod brands;
mod near_misses;
mod noise;
mod original;
mod pairs;
mod scores;
mod sets;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use boosting::Shape;
use matching::catalog::{Catalog, Intake};
use matching::fitted::Fitted;
use matching::forest::Forest;
use pairs::PairRow;
use scores::Scores;
use sets::{FOLDS, Listing, Set};

const PERSIAN_SHAPE: Shape = Shape { trees: 240, depth: 6, learning_rate: 0.12 };
const OTHER_SHAPE: Shape = Shape { trees: 400, depth: 6, learning_rate: 0.035 };
/// A word that fewer titles have is left out of the counts that are written, so that they give no title away.
const LEAST_TITLES: u32 = 3;

/// Each file is JSON Lines, plain or gzipped, and each option is repeatable.
#[derive(clap::Args)]
pub struct Options {
    /// Offers, with `name` and `shop`. Those of one product have one `label`; without labels, a shop's offers all differ
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    offers: Vec<PathBuf>,
    /// Pairs, with `a`, `b` and a `label` of 1 or 0
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pairs: Vec<PathBuf>,
    /// Titles, with `name` and their `brand` if they have one
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    titles: Vec<PathBuf>,
    /// Pairs that are only scored
    #[arg(long, value_name = "FILE", num_args = 1..)]
    score: Vec<PathBuf>,
    /// Holds out whole kinds of thing, such as all laptops, in place of single products
    #[arg(long)]
    hold_out_kinds: bool,
    /// Writes the model's files into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Lists what was judged wrongly
    #[arg(long)]
    misses: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let read = |files: &[PathBuf], read: fn(&Path) -> Result<Set>| {
        let mut sets = files.iter().map(|file| read(file)).collect::<Result<Vec<_>>>()?;
        sets.iter_mut().for_each(|set| set.deal(options.hold_out_kinds));
        anyhow::Ok(sets)
    };
    let (offers, pairs) = (read(&options.offers, Set::of_offers)?, read(&options.pairs, Set::of_pairs)?);
    let (titles, examples) = (read(&options.titles, Set::of_offers)?, Set::examples()?);
    let real: Vec<_> = offers.iter().chain(&pairs).collect();
    let brands = brands::fit(&titles, &real, options.misses);

    // Title files with no brand at all are left out of the word counts, because their titles may also be among the
    // offers and would be counted twice.
    let branded = titles.iter().filter(|set| set.listings.iter().any(|listing| listing.offer.brand.is_some()));
    let counted: Vec<_> = real.iter().copied().chain(branded).collect();
    let all_counts = Arc::new(counts(&counted, &brands, 1, |_| true));
    let rows = pairs::rows(&[&real[..], &[&examples]].concat(), &all_counts);
    let fit = |held_out: Option<usize>| {
        let is_fitted = |fold: Option<usize>| held_out.is_none() || fold != held_out;
        let forest = |is_persian: bool, shape: Shape| {
            let is_taken = |row: &&PairRow| row.is_persian == is_persian && row.folds.into_iter().all(is_fitted);
            boosting::grow(&rows.iter().filter(is_taken).map(|row| &row.row).collect::<Vec<_>>(), shape)
        };
        let counts = counts(&counted, &brands, LEAST_TITLES, |listing| is_fitted(listing.fold));
        Arc::new(Fitted {
            persian_pairs: forest(true, PERSIAN_SHAPE),
            other_pairs: forest(false, OTHER_SHAPE),
            ..counts
        })
    };

    println!("\nHeld out in {FOLDS} folds:\n\n{}", Scores::HEADER);
    let models: Vec<_> = (0..FOLDS).map(|fold| fit(Some(fold))).collect();
    for set in real.iter().filter(|set| !set.matches.is_empty() || set.listings.iter().any(|it| it.label.is_some())) {
        let mut scores = Scores::default();
        for (fold, model) in models.iter().enumerate() {
            scores.add(set, model, |listing| listing.fold == Some(fold), options.misses);
        }
        println!("{}", scores.row(&set.name));
    }
    let model = fit(None);
    for set in read(&options.score, Set::of_pairs)? {
        let mut scores = Scores::default();
        scores.add(&set, &model, |_| true, options.misses);
        println!("{}", scores.row(&set.name));
    }
    options.out.as_ref().map_or(Ok(()), |folder| write(&model, folder))
}

/// A model with the counts and the spellings of the listings that are `is_counted`, and no forests for pairs.
fn counts(sets: &[&Set], brands: &Forest, least_titles: u32, is_counted: impl Fn(&Listing) -> bool) -> Fitted {
    let mut intake = Intake::default();
    sets.iter().for_each(|set| set.add_for_counting(&mut intake, &is_counted));
    let fitted = Fitted { brands: brands.clone(), ..Fitted::default() };
    let knowledge = Catalog::study(intake, Arc::new(fitted.clone())).knowledge;
    Fitted {
        counts: knowledge.counts.table(&knowledge.vocabulary, least_titles),
        spellings: knowledge.spellings.table(),
        ..fitted
    }
}

fn write(model: &Fitted, folder: &Path) -> Result<()> {
    for (name, about, text) in [
        ("counts.tsv", "word counts, as catalog/counts.rs explains", model.counts.clone()),
        ("spellings.tsv", "a brand's Persian name, its Latin name, and how often they met", model.spellings.clone()),
        ("brands.txt", "trees over the features of titles/brand.rs", model.brands.to_string()),
        ("persian-pairs.txt", "trees over the features of pair/features.rs", model.persian_pairs.to_string()),
        ("other-pairs.txt", "trees over the features of pair/features.rs", model.other_pairs.to_string()),
    ] {
        std::fs::write(folder.join(name), format!("# Written by `mehman-training matching`: {about}.\n{text}"))
            .with_context(|| format!("cannot write {name} in {}", folder.display()))?;
    }
    Ok(())
}
