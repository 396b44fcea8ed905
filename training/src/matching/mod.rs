//! The matcher's trainer and evaluator.

mod boosting;
mod pairs;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use matching::pair::{Model, THRESHOLD, Weights};
use pairs::Pair;

use crate::fit::{Sample, Table, fit};
use model::title::Role;

const PENALTY: f32 = 1.0;
/// The Persian weights start from the others, and the project's few examples may move them far.
const PERSIAN_PENALTY: f32 = 0.5;
/// F1 is highest where a pair that is a little under even odds counts as a match.
const MATCH_WEIGHT: f32 = 1.3;
/// A word that the titles of so many brands have is a common one.
const BRANDS_OF_COMMON_WORD: usize = 4;

#[derive(clap::Args)]
pub struct Options {
    /// JSON Lines, plain or gzipped, of `a`, `b` and a `label` of 1 or 0
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// A file of the same form that is only scored; repeatable
    #[arg(long, value_name = "FILE")]
    score: Vec<PathBuf>,
    /// Writes the model's files into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Lists the scored pairs that were judged wrongly
    #[arg(long)]
    misses: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let mut sets = vec![("the project's examples, fitted on".to_owned(), pairs::examples())];
    for file in &options.files {
        sets.push((format!("{}, fitted on", file.display()), pairs::read(file)?));
    }
    let model = fitted(&sets.iter().flat_map(|(_, pairs)| pairs).collect::<Vec<_>>());
    for file in &options.score {
        sets.push((file.display().to_string(), pairs::read(file)?));
    }
    println!("| Pairs | Count | Precision | Recall | F1 |\n|---|---|---|---|---|");
    sets.iter().for_each(|(name, pairs)| report(name, pairs, &model, options.misses));
    options.out.as_ref().map_or(Ok(()), |folder| write(&model, folder))
}

fn fitted(pairs: &[&Pair]) -> Model {
    let mut model = Model { common_words: common_words(pairs), ..Model::default() };
    let (mut persian, mut other) = (Vec::new(), Vec::new());
    for pair in pairs {
        // A pair that a conflict or a GTIN decides has no features.
        let judgement = model.judge(&pair.a, &pair.b);
        if !judgement.features.is_empty() {
            let candidates = vec![(judgement.features, pair.is_match), (Vec::new(), !pair.is_match)];
            let weight = if pair.is_match && !judgement.is_persian { MATCH_WEIGHT } else { 1.0 };
            if judgement.is_persian { &mut persian } else { &mut other }.push(Sample { candidates, weight });
        }
    }
    let other_weights = fit(&other, &Table::new(), PENALTY);
    let both = |(index, (feature, persian)): (usize, (String, f32))| {
        let other = other_weights.get(&feature).copied().unwrap_or(persian);
        (feature, Weights { index, other, persian })
    };
    model.weights = fit(&persian, &other_weights, PERSIAN_PENALTY).into_iter().enumerate().map(both).collect();
    let row = |Sample { candidates, weight }: &Sample| {
        let (features, is_match) = &candidates[0];
        boosting::Row {
            values: model.values(features),
            score: model.score(features, false),
            is_match: *is_match,
            weight: *weight,
        }
    };
    model.trees = boosting::grow(other.iter().map(row).collect());
    model
}

fn common_words(pairs: &[&Pair]) -> HashSet<String> {
    let mut brands_by_word = HashMap::<&str, HashSet<&str>>::new();
    for offer in pairs.iter().flat_map(|pair| [&pair.a, &pair.b]) {
        let Some(brand) = offer.with_role(Role::Brand).next() else { continue };
        offer.words.iter().for_each(|word| _ = brands_by_word.entry(word.text()).or_default().insert(brand.text()));
    }
    // A plain number names a model as often as not.
    let is_common =
        |(word, brands): &(&str, HashSet<_>)| brands.len() >= BRANDS_OF_COMMON_WORD && word.parse::<u64>().is_err();
    brands_by_word.into_iter().filter(is_common).map(|(word, _)| word.into()).collect()
}

fn write(model: &Model, folder: &Path) -> Result<()> {
    const WORDS_IN_LINE: usize = 14;
    let row =
        |(feature, Weights { other, persian, .. }): (&String, &Weights)| format!("{feature}\t{other:.2}\t{persian:.2}");
    let rows = model.weights.iter().collect::<BTreeMap<_, _>>().into_iter().map(row).collect();
    let words = Vec::from_iter(model.common_words.iter().map(String::as_str).collect::<BTreeSet<_>>());
    let files: [(&str, &str, Vec<_>); 3] = [
        (
            "trees.txt",
            "a tree on each line, whose features are lines of weights.tsv",
            model.trees.iter().map(ToString::to_string).collect(),
        ),
        ("weights.tsv", "a feature, its weight, and its weight for Persian titles", rows),
        (
            "common-words.txt",
            "the words that the titles of many brands have",
            words.chunks(WORDS_IN_LINE).map(|line| line.join(" ")).collect(),
        ),
    ];
    for (name, about, lines) in files {
        let text = format!("# Written by `mehman-training matching`: {about}.\n{}\n", lines.join("\n"));
        std::fs::write(folder.join(name), text)
            .with_context(|| format!("cannot write {name} in {}", folder.display()))?;
    }
    Ok(())
}

fn report(name: &str, pairs: &[Pair], model: &Model, lists_misses: bool) {
    let (mut right, mut said, mut matches) = (0.0, 0.0, 0.0);
    for pair in pairs {
        let judgement = model.judge(&pair.a, &pair.b);
        let is_said = judgement.probability >= THRESHOLD;
        right += f64::from(is_said && pair.is_match);
        (said, matches) = (said + f64::from(is_said), matches + f64::from(pair.is_match));
        if lists_misses && is_said != pair.is_match {
            eprintln!("{:.2} {}: {}", judgement.probability, pair.titles, model.evidence(&judgement).join(" "));
        }
    }
    println!(
        "| {name} | {} | {:.3} | {:.3} | {:.3} |",
        pairs.len(),
        right / said,
        right / matches,
        2.0 * right / (said + matches)
    );
}
