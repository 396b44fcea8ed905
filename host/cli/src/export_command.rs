//! `mehman export`

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use jiff::Timestamp;
use jiff::civil::Date;

use super::options::one_of;
use super::{Context, terminal};
use export::benchmark::{self, Task, TestLabels};
use export::sink::Format;
use export::{Filter, Ratios, Selection, Splits, Table};
use matching::review::progress::Progress;
use model::Site;
use model::clock::Millis;
use model::review::Reviewer;
use model::text::counted;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Subject {
    /// One row for each product or variant
    #[default]
    Products,
    /// One row for each product, with its variants joined
    WholeProducts,
    /// One row for each shop
    Shops,
    /// One row for each period in which a price and stock stood
    History,
    /// One row for each product: the brand, kind, model and quantities in its title
    Titles,
    /// Products of two shops that have one GTIN
    Pairs,
    /// The scrubbed HTML that is kept for debugging
    Samples,
    /// A folder for Hugging Face's `load_dataset`: Parquet splits and a card
    Dataset,
    /// One HTML page on the data, with plots
    Overview,
    /// One row for each offer that `match` has grouped with others
    Clusters,
    /// The pairs that joined the clusters, each with its probability and evidence
    Links,
    /// The pairs worth scoring with your own model, for `match --scores`
    Candidates,
    /// A folder of labelled pairs, or of titles, to train and test a model on
    Benchmark,
    /// A sheet of pairs for a reviewer to judge, which `match --answers` reads back
    Review,
    /// One row for each stored report of an audit
    Audits,
}

#[derive(clap::Args, Default)]
pub struct Args {
    pub table: Subject,
    /// [default: by the ending of --out, else jsonl]
    #[arg(long, value_parser = one_of::<Format>())]
    pub format: Option<Format>,
    /// [default: standard output]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Write train, validation and test files that share no shop, named after --out or in that folder
    #[arg(long)]
    pub split: bool,
    /// The shares of shops for train, validation and test [default: 80,10,10]
    #[arg(long, value_name = "A,B,C")]
    pub ratios: Option<Ratios>,
    /// Deal the shops to the splits in another way
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Only this shop's rows; repeatable
    #[arg(long, value_name = "SITE")]
    pub shop: Vec<Site>,
    /// Only rows that were seen on this day (UTC) or at this time, or later
    #[arg(long, value_name = "DATE", value_parser = |text: &str| time(text, Ok))]
    pub since: Option<Millis>,
    /// Only rows that were seen on this day or earlier, or before this time
    #[arg(long, value_name = "DATE", value_parser = |text: &str| time(text, Date::tomorrow))]
    pub until: Option<Millis>,
    /// Only rows with at least this confidence, from 0 to 1
    #[arg(long, value_name = "SHARE", value_parser = share)]
    pub min_confidence: Option<f64>,
    /// Leave out the rows that are gone
    #[arg(long)]
    pub live: bool,
    /// The most pairs on a review sheet [default: 200]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub rows: Option<u32>,
    /// Who will answer the review sheet; model:NAME for a model. The sheet keeps the name
    #[arg(long, value_name = "NAME")]
    pub by: Option<Reviewer>,
    /// What the benchmark asks of a model [default: matching]
    #[arg(long, value_parser = one_of::<Task>())]
    pub task: Option<Task>,
    /// Add to the benchmark's test the barcodes or shops that were crawled since its first export
    #[arg(long)]
    pub grow_test: bool,
    /// The labels that the benchmark's test takes: verified by a person or a barcode, answered by a model too, or all,
    /// with Mehman's own [default: verified]
    #[arg(long, value_name = "WHICH", value_parser = one_of::<TestLabels>())]
    pub test_labels: Option<TestLabels>,
}

/// Parses a time or a date. A date becomes the start (UTC) of the day that `day` maps it to.
fn time(text: &str, day: fn(Date) -> Result<Date, jiff::Error>) -> Result<Millis, &'static str> {
    const FAULT: &str = "expected a Gregorian date such as 2026-12-31, or a time such as 2026-12-31T08:00:00Z";
    // Years before 2000 are refused, because an Iranian calendar year would read as medieval and match everything.
    let date = text
        .get(.."2026-12-31".len())
        .and_then(|date| date.parse::<Date>().ok())
        .filter(|date| date.year() >= 2000)
        .ok_or(FAULT)?;
    let midnight = || format!("{}T00:00:00Z", day(date)?).parse();
    let time = if text.len() > "2026-12-31".len() { text.parse::<Timestamp>() } else { midnight() };
    time.map(Timestamp::as_millisecond).map_err(|_| FAULT)
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.replace(',', ".")
        .parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("expected a number from 0 to 1")
}

pub async fn run(context: &Context, args: Args) -> Result<()> {
    // Dropping the export deletes its unfinished files, which a signal's default action would leave behind.
    let stop = context.stop_on_signal()?;
    stop.run_until_cancelled(write(context, args)).await.context("the export was stopped")?
}

async fn write(context: &Context, args: Args) -> Result<()> {
    let has_benchmark_options = args.task.is_some() || args.grow_test || args.test_labels.is_some();
    ensure!(
        !has_benchmark_options || matches!(args.table, Subject::Benchmark),
        "only a benchmark takes --task, --grow-test and --test-labels"
    );
    ensure!(args.by.is_none() || matches!(args.table, Subject::Review), "only a review sheet takes --by");
    let store = context.store().await?;
    let Args { since, until, min_confidence, live: is_live_only, seed, .. } = args;
    let filter = Filter { shops: args.shop.clone(), since, until, min_confidence, is_live_only };
    if matches!(args.table, Subject::Audits) {
        ensure!(
            !args.split && !args.live && min_confidence.is_none(),
            "audits take no --split, --live or --min-confidence"
        );
        let (ignored, format) = (&context.config.audit.ignore, table_format(&args)?);
        return export::audits::write(store, context.sandbox()?, ignored, &filter, format, args.out.as_deref()).await;
    }
    context.warn_if_no_shop().await?;
    if matches!(
        args.table,
        Subject::Clusters | Subject::Links | Subject::Candidates | Subject::Benchmark | Subject::Review
    ) {
        let is_filtered = args.since.or(args.until).is_some() || args.min_confidence.is_some() || args.live;
        ensure!(!is_filtered, "matching's exports take no --since, --until, --min-confidence or --live");
        ensure!(
            !args.split || matches!(args.table, Subject::Clusters),
            "of matching's exports, only clusters take --split"
        );
        if args.task.unwrap_or_default() == Task::Matching {
            super::match_command::warn_if_behind(store).await?;
        }
        let needs_answers = matches!(args.table, Subject::Clusters | Subject::Links | Subject::Benchmark)
            && args.task.unwrap_or_default() == Task::Matching;
        if needs_answers && store.match_lease.has_new_answers().await? {
            tracing::warn!("The clusters do not reflect the latest answers. Run `mehman match` first.");
        }
    }
    let selection =
        &Selection::new(store, context.sandbox()?, filter, Splits { ratios: args.ratios.unwrap_or_default(), seed })
            .await?;
    let table = match args.table {
        Subject::Products => Table::Products,
        Subject::WholeProducts => Table::WholeProducts,
        Subject::Shops => Table::Shops,
        Subject::History => Table::History,
        Subject::Titles => Table::Titles,
        Subject::Pairs => Table::Pairs,
        Subject::Samples => Table::Samples,
        Subject::Audits => unreachable!("audits are written above"),
        Subject::Clusters => Table::Clusters,
        Subject::Links => Table::Links,
        Subject::Candidates => Table::Candidates,
        Subject::Benchmark => return benchmark(context, selection, args).await,
        Subject::Review => return review(selection, args).await,
        Subject::Dataset => return dataset(selection, args).await,
        Subject::Overview => return overview(selection, args).await,
    };
    write_table(selection, table, args).await
}

async fn dataset(selection: &Selection<'_>, args: Args) -> Result<()> {
    ensure!(args.format.is_none_or(|format| format == Format::Parquet), "a dataset folder is always Parquet");
    let folder = args.out.unwrap_or("dataset".into());
    export::dataset(selection, &folder).await?;
    tracing::info!("Wrote {}. Its README.md says how to load it.", folder.display());
    Ok(())
}

async fn benchmark(context: &Context, selection: &Selection<'_>, args: Args) -> Result<()> {
    let options = benchmark::Options {
        task: args.task.unwrap_or_default(),
        format: args.format.unwrap_or(Format::Jsonl),
        test_labels: args.test_labels.unwrap_or_default(),
        grows_test: args.grow_test,
    };
    let usual_name =
        if options.task == Task::Matching { "benchmark".into() } else { format!("benchmark-{}", options.task) };
    let folder = args.out.unwrap_or(usual_name.into());
    let benchmark::Written { manifest, notes, warnings } = benchmark::write(selection, &options, &folder).await?;
    for summary in &manifest.parts {
        let mut line = serde_json::json!(summary);
        (line["version"], line["digest"]) = (manifest.version.into(), manifest.digest.clone().into());
        context.show(&line, || {
            let Some(pairs) = &summary.pairs else {
                return format!("{}: {}", summary.part, counted(summary.rows, "title"));
            };
            let sources: String =
                pairs.label_sources.iter().map(|(source, count)| format!("; {count} by {source}")).collect();
            let (matches, non_matches) = (counted(pairs.matches, "match"), counted(pairs.non_matches, "non-match"));
            format!("{}: {matches}, {non_matches} ({} hard){sources}", summary.part, pairs.hard_negatives)
        })?;
    }
    notes.iter().for_each(|note| tracing::info!("{note}"));
    let version = manifest.name().map(|name| format!(" Its test is {name}.")).unwrap_or_default();
    tracing::info!("Wrote {}.{version}", folder.display());
    warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    Ok(())
}

async fn review(selection: &Selection<'_>, args: Args) -> Result<()> {
    const ROWS: u32 = 200;
    let file = args.out.unwrap_or("review.csv".into());
    let is_csv =
        args.format.is_none_or(|format| format == Format::Csv) && file.extension().is_none_or(|ending| ending == "csv");
    ensure!(is_csv, "a review sheet is written as a .csv file, which Excel opens");
    ensure!(args.shop.is_empty(), "a review sheet samples all shops, and takes no --shop");
    let reviewer = args.by.clone().unwrap_or_default();
    let rows = export::review_sheet(selection, &reviewer, args.rows.unwrap_or(ROWS) as usize, &file).await?;
    tracing::info!(
        "Wrote {}. {}\nPut yes, no or ? in the first column, and run `mehman match --answers {}{}`.",
        counted(rows, "pair"),
        Progress::of(&selection.store.reviews.all().await?, &reviewer),
        file.display(),
        if args.by.is_some() { "" } else { " --by NAME" }
    );
    Ok(())
}

async fn overview(selection: &Selection<'_>, args: Args) -> Result<()> {
    ensure!(
        args.format.is_none() && !args.split,
        "the overview is one HTML page, and takes neither --format nor --split"
    );
    let page = export::overview(selection).await?;
    args.out.map_or_else(|| terminal::print(&page), |file| export::write_whole(&file, page.as_bytes()))
}

fn table_format(args: &Args) -> Result<Format> {
    let ending = args.out.as_ref().and_then(|out| out.extension()?.to_str());
    ensure!(!matches!(ending, Some("xlsx" | "xls")), "the formats are jsonl, csv and parquet; Excel opens a .csv file");
    let format = args.format.or_else(|| ending?.to_lowercase().parse().ok()).unwrap_or(Format::Jsonl);
    let is_garbled = format == Format::Parquet && !args.split && args.out.is_none() && std::io::stdout().is_terminal();
    ensure!(!is_garbled, "Parquet is not text; name a file with --out");
    Ok(format)
}

async fn write_table(selection: &Selection<'_>, table: Table, args: Args) -> Result<()> {
    let format = table_format(&args)?;
    if !args.split {
        return export::whole(selection, table, format, args.out.as_deref()).await;
    }
    let base = match args.out {
        Some(file) if file.extension().is_some() && !file.is_dir() => file,
        Some(folder) => std::fs::create_dir_all(&folder).map(|()| folder.join(table.to_string()))?,
        None => table.to_string().into(),
    };
    for file in export::split(selection, table, format, &base).await? {
        tracing::info!("Wrote {}", file.display());
    }
    Ok(())
}
