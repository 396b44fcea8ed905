//! The product extractor's trainer and evaluator.

mod examples;
mod figures;
mod labels;
mod lessons;
mod model;
mod reading;
mod variants;
mod verdicts;

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Error, Result, ensure};
use figures::Figures;
use lessons::Lesson;
use model::Model;
use reading::read;
use variants::Variant;

use crate::fit::Sample;

#[derive(clap::Args)]
pub struct Options {
    /// Folders of saved pages, each with a labels.jsonl
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// Writes the weights that are fitted on all the pages
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Starts from nothing, not from the built-in weights. Only then are figures honest for pages that those have seen
    #[arg(long)]
    from_scratch: bool,
    /// Into how many groups the shops are dealt; each is held out once
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u8).range(2..))]
    folds: u8,
    /// Lists the held-out pages that were read wrongly
    #[arg(long)]
    misses: bool,
}

/// Some shops, and a model that has not seen them.
struct Fold<'l> {
    held_out: Vec<&'l Lesson>,
    model: Model,
}

pub fn run(options: &Options) -> Result<()> {
    let mut pages = examples::all()?;
    for folder in &options.folders {
        pages.extend(labels::read_folder(folder)?);
    }
    let shops: BTreeSet<_> = pages.iter().filter_map(|page| page.shop.clone()).collect();
    ensure!(!shops.is_empty(), "the folders hold no labelled page");
    let prior = if options.from_scratch { Model::default() } else { Model::built_in().map_err(Error::msg)? };
    let lessons = lessons::prepare(pages)?;
    let count = shops.len().min(options.folds.into());
    let groups: Vec<Vec<_>> = (0..count).map(|first| shops.iter().skip(first).step_by(count).collect()).collect();
    let folds: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = groups.iter().map(|shops| scope.spawn(|| hold_out(shops, &lessons, &prior))).collect();
        threads.into_iter().filter_map(|thread| thread.join().ok()).collect()
    });
    ensure!(folds.len() == count, "a fold could not be fitted");

    println!("{} shops in {count} folds. Each page is read by a model that has not seen its shop.\n", shops.len());
    report(&folds, options.misses);
    if let Some(path) = &options.out {
        let model = prior.fitted(&lessons.iter().collect::<Vec<_>>()).calibrated(&confidence_samples(folds.iter()));
        std::fs::write(path, model.to_text()).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

fn hold_out<'l>(shops: &[&String], lessons: &'l [Lesson], prior: &Model) -> Fold<'l> {
    let is_held_out = |lesson: &&Lesson| lesson.page.shop.as_ref().is_some_and(|shop| shops.contains(&shop));
    let (held_out, rest): (Vec<_>, Vec<_>) = lessons.iter().partition(is_held_out);
    Fold { held_out, model: prior.fitted(&rest) }
}

fn confidence_samples<'f>(folds: impl Iterator<Item = &'f Fold<'f>>) -> Vec<Sample> {
    let of_fold = |fold: &'f Fold| {
        let weights = fold.model.weights();
        let priced = fold.held_out.iter().filter(|lesson| lesson.page.label.price.is_some());
        priced.filter_map(move |lesson| lesson.confidence_sample(&read(&lesson.page, &weights)))
    };
    folds.flat_map(of_fold).collect()
}

fn report(folds: &[Fold], lists_misses: bool) {
    let (mut as_saved, mut stripped) = (Figures::default(), Figures::default());
    for (index, fold) in folds.iter().enumerate() {
        // A fold's confidence is calibrated on the other folds.
        let others = folds[..index].iter().chain(&folds[index + 1..]);
        let weights = fold.model.clone().calibrated(&confidence_samples(others)).weights();
        for Lesson { page, variant, .. } in &fold.held_out {
            let product = read(page, &weights).product;
            match variant {
                Variant::AsSaved => as_saved.add(&page.set, page, product.as_ref()),
                Variant::NoMarkup => stripped.add(&format!("{}, no markup", page.set), page, product.as_ref()),
                Variant::PriceFirst => {
                    stripped.add(&format!("{}, no markup, price first", page.set), page, product.as_ref())
                }
                Variant::NoHeading => {
                    stripped.add(&format!("{}, no markup, title or h1", page.set), page, product.as_ref())
                }
                _ => {}
            }
            if lists_misses && *variant == Variant::AsSaved {
                verdicts::misses(page, product.as_ref()).iter().for_each(|miss| println!("{miss}"));
            }
        }
    }
    println!("{as_saved}\n{}", as_saved.confidence_table());
    println!("With parts taken away, and with the labels that markup gives:\n\n{stripped}");
}
