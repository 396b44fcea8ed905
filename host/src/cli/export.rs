//! `mehman export`

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use clap::ValueEnum;

use super::Context;
use crate::export::sink::Format;
use crate::export::{self, Table};

#[derive(clap::Args)]
pub struct Args {
    pub table: Table,
    /// [default: by the ending of --out, else jsonl]
    #[arg(long)]
    pub format: Option<Format>,
    /// [default: standard output]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Write train, validation and test files that share no shop, named after --out or in that folder
    #[arg(long)]
    pub split: bool,
}

pub async fn run(context: &Context, args: Args) -> Result<()> {
    // Dropping the export deletes its unfinished files, which a signal's default action would leave behind.
    let stop = context.stop_on_signal()?;
    stop.run_until_cancelled(write(context, args)).await.context("the export was stopped")?
}

async fn write(context: &Context, args: Args) -> Result<()> {
    let by_ending = || Format::from_str(args.out.as_ref()?.extension()?.to_str()?, true).ok();
    let is_workbook =
        args.out.as_ref().and_then(|out| out.extension()).is_some_and(|ending| ending == "xlsx" || ending == "xls");
    ensure!(!is_workbook, "the formats are jsonl, csv and parquet; Excel opens a .csv file");
    let (format, store) = (args.format.or_else(by_ending).unwrap_or(Format::Jsonl), context.store().await?);
    if store.shops_after("").await?.is_empty() {
        tracing::warn!("The store holds no shop. Is --db right?");
    }
    if !args.split {
        let is_garbled = format == Format::Parquet && args.out.is_none() && std::io::stdout().is_terminal();
        ensure!(!is_garbled, "Parquet is not text; name a file with --out");
        return export::whole(store, args.table, format, args.out.as_deref()).await;
    }
    let base = match args.out {
        Some(file) if file.extension().is_some() && !file.is_dir() => file,
        Some(folder) => std::fs::create_dir_all(&folder).map(|()| folder.join(args.table.to_string()))?,
        None => args.table.to_string().into(),
    };
    for file in export::split(store, args.table, format, &base).await? {
        tracing::info!("Wrote {}", file.display());
    }
    Ok(())
}
