//! `mehman extract`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};
use futures_util::StreamExt;
use serde_json::{Value, json};

use super::saved::{Extractor, Saved};
use super::{Completeness, Context, terminal};

const MAX_INPUTS_BYTES: usize = 256 << 20;

#[derive(clap::Args)]
pub struct Args {
    extractor: Extractor,
    /// A saved answer; - is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The address that the files came from
    #[arg(long)]
    url: Option<String>,
    /// Their Content-Type header, which may name the charset
    #[arg(long, value_name = "TYPE")]
    content_type: Option<String>,
    /// JSON Lines of `file`, `url` and `content_type`
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
    /// For a product: add the candidates, and why one won
    #[arg(long)]
    explain: bool,
}

#[derive(serde::Deserialize)]
struct Input {
    file: PathBuf,
    url: Option<String>,
    content_type: Option<String>,
}

pub async fn run(context: &Context, args: Args) -> Result<Completeness> {
    if args.extractor == Extractor::Title {
        ensure!(!args.files.is_empty(), "there is nothing to read. Name a file of titles, or - for standard input");
        return super::match_files::extract_titles(context, &args.files).await;
    }
    let mut inputs: Vec<_> =
        args.files.iter().map(|file| Ok(Input { file: file.clone(), url: None, content_type: None })).collect();
    match &args.inputs {
        Some(file) => inputs.extend(listed(file)?),
        None => ensure!(!inputs.is_empty(), "there is nothing to read. Name a file, or - for standard input"),
    }
    let (args, sandbox, config) = (Arc::new(args), context.sandbox()?, &context.config);
    let lines = futures_util::stream::iter(inputs).map(|input| {
        let (args, config) = (args.clone(), config.clone());
        sandbox.run(move |sandbox| {
            let file = input.as_ref().ok().map(|input| input.file.display().to_string());
            let read = input.and_then(|Input { file, url, content_type }| {
                let saved =
                    Saved::read(&file, url.as_ref().or(args.url.as_ref()), content_type.or(args.content_type.clone()))?;
                let module = saved.module(sandbox, &config, args.extractor)?;
                saved.extract(sandbox, &config, args.extractor, &module, args.explain)
            });
            let mut line: Value = read.unwrap_or_else(|error| json!({"error": format!("{error:#}")}));
            line["file"] = json!(file);
            (serde_json::to_string(&line), line.get("error").is_none())
        })
    });
    let mut lines = lines.buffered(config.concurrency.map_or(2 * sandbox::cores(), usize::from));
    let mut is_whole = true;
    while let Some((line, is_read)) = lines.next().await {
        is_whole &= is_read;
        terminal::print(&line?)?;
    }
    Ok(Completeness::of(is_whole))
}

/// Reads the `--inputs` list. Each file is looked for from the working folder, and then beside the list.
fn listed(list: &Path) -> Result<Vec<Result<Input>>> {
    let text = files::decode(&files::read(list, MAX_INPUTS_BYTES)?);
    let input = |(index, line): (usize, &str)| {
        // The message of `serde_json` is dropped, because it gives a line number of its own, which is always 1.
        let input: Input = serde_json::from_str(line).ok().with_context(|| {
            format!(
                r#"{}, line {}: expected an object such as {{"file": "a.html", "url": "https://…"}}"#,
                list.display(),
                index + 1
            )
        })?;
        let beside = list.with_file_name(&input.file);
        Ok(if !input.file.exists() && beside.exists() { Input { file: beside, ..input } } else { input })
    };
    Ok(text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).map(input).collect())
}
