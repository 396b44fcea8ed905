//! `mehman score`

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Context;
use super::match_command::threshold;

#[derive(clap::Args)]
pub struct Args {
    /// JSON Lines, CSV, .xlsx or Parquet of pair_id, and probability or label; for brands and categories, of id and label
    predictions: PathBuf,
    /// The folder that `export benchmark` wrote
    #[arg(long, value_name = "DIR", default_value = "benchmark")]
    benchmark: PathBuf,
    /// The probability from which your model calls a pair a match; choose it on validation, not on the test
    #[arg(long, value_name = "P", value_parser = threshold, default_value = "0.5")]
    threshold: f32,
    /// Also write one HTML page, with the curve and the worst mistakes
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(context: &Context, args: Args) -> Result<()> {
    let ending = args.out.as_ref().and_then(|file| file.extension());
    ensure!(
        ending.is_none_or(|it| it == "html" || it == "htm"),
        "--out names an .html file; for JSON, add --json and redirect the output"
    );
    let scores = export::score::score(&args.benchmark, &args.predictions, matching::measures::rounded(args.threshold))?;
    for (json, text) in scores.lines() {
        context.show(&json, || text)?;
    }
    if let Some(file) = args.out {
        export::write_whole(&file, scores.page()?.as_bytes())?;
        tracing::info!("Wrote {}", file.display());
    }
    Ok(())
}
