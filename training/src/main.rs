//! Fits the guests' models on labelled data, and scores them on data that the fit has not seen.

mod files;
mod fit;
mod matching;
mod pages;

use clap::Parser;

#[derive(Parser)]
#[command(name = "mehman-training")]
enum Command {
    /// Fits the product extractor on folders of labelled pages, and scores it on shops that are held out
    Pages(pages::Options),
    /// Fits the matcher on files of offers, pairs and titles, and scores it on products that are held out
    Matching(matching::Options),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Pages(options) => pages::run(&options),
        Command::Matching(options) => matching::run(&options),
    }
}
