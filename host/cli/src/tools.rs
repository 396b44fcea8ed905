//! `mehman redact`, `mehman robots` and `mehman preview`: parts of the crawler, on their own.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use serde_json::json;
use url::Url;

use super::{Completeness, Context};
use gate::robots_txt;
use sandbox::TextKind;

const MAX_INPUT_BYTES: usize = 1 << 30;
/// Longest line that `redact` accepts, which is well within a guest's memory and time limits.
const MAX_LINE_BYTES: usize = 4 << 20;
const LINES_AT_ONCE: usize = 10_000;

#[derive(clap::Args)]
pub struct RobotsArgs {
    /// A saved robots.txt
    file: PathBuf,
    /// The bot's name, or its whole User-Agent
    #[arg(long, value_name = "NAME")]
    agent: String,
    /// An address, or a path that starts with /
    #[arg(required = true, value_name = "URL")]
    urls: Vec<String>,
}

pub fn redact(context: &Context) -> Result<()> {
    let text = files::decode(&files::read(Path::new("-"), MAX_INPUT_BYTES)?);
    let (mut lines, mut out) =
        (text.split_inclusive('\n').peekable(), std::io::BufWriter::new(std::io::stdout().lock()));
    while lines.peek().is_some() {
        let batch: Vec<_> = lines.by_ref().take(LINES_AT_ONCE).collect();
        anyhow::ensure!(
            batch.iter().all(|line| line.len() <= MAX_LINE_BYTES),
            "a line is longer than {} MiB",
            MAX_LINE_BYTES >> 20
        );
        let bare: Vec<_> = batch.iter().map(|line| line.trim_end_matches(['\r', '\n'])).collect();
        for ((masked, line), bare) in
            context.sandbox()?.mask(TextKind::Prose, &bare, u32::MAX)?.iter().zip(&batch).zip(&bare)
        {
            write!(out, "{}{}", **masked, &line[bare.len()..])?;
        }
    }
    out.flush()?;
    Ok(())
}

pub fn robots(context: &Context, args: RobotsArgs) -> Result<Completeness> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(&args.file)
        .and_then(|file| file.take(robots_txt::MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", args.file.display()))?;
    let (rules, base) = (
        robots_txt::File::parse(&bytes).rules(&[model::user_agent::token(&args.agent)]),
        Url::parse("https://site.invalid/")?,
    );
    let mut completeness = Completeness::Whole;
    for (index, given) in args.urls.iter().enumerate() {
        let url = match given.trim() {
            path if path.is_empty() || path.starts_with('/') => base.join(path),
            url if url.contains("://") => Url::parse(url),
            name => Url::parse(&format!("https://{name}")),
        };
        match url.map(|url| if rules.allow(&url) { "allow" } else { "deny" }) {
            Ok(verdict) => {
                context.show(&json!({"url": given, "verdict": verdict}), || format!("{verdict}\t{given}"))?
            }
            Err(error) => {
                tracing::warn!("address {} is no URL: {error}", index + 1);
                completeness = Completeness::Partial;
            }
        }
    }
    Ok(completeness)
}

pub fn preview(context: &Context, out: &Path) -> Result<()> {
    let files = web::preview::Files::default().current(context.sandbox()?, &context.config.audit.ignore)?;
    std::fs::create_dir_all(out).with_context(|| format!("cannot make the folder {}", out.display()))?;
    for (name, bytes) in files.iter() {
        std::fs::write(out.join(name), bytes).with_context(|| format!("cannot write {name} in {}", out.display()))?;
    }
    context.show(&json!({"folder": out, "files": files.len()}), || {
        format!("Wrote {} files to {}. Serve the folder with any web server.", files.len(), out.display())
    })
}
