//! `mehman audit`

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use serde_json::json;

use super::ranking::Ranking;
use super::sites::{self, Sites};
use super::{Completeness, Context};
use crate::audit::Presentation;
use crate::config::Language;
use crate::model::report::Severity;
use crate::model::{Audit, Outcome, Site};
use crate::runner::CheckSite;
use crate::sandbox::ReportFormat;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub sites: Sites,
    /// The language of reports and summary [default: ru for reports, en for the summary]
    #[arg(long)]
    pub lang: Option<Language>,
    /// The folder for the reports [default: reports]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// What to print for each site
    #[arg(long, default_value = "summary")]
    pub format: Format,
    /// Exit with 1 if a finding is this serious or more
    #[arg(long, value_name = "SEVERITY")]
    pub fail_on: Option<Severity>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// A few lines for a terminal
    Summary,
    /// A message to paste into a messenger
    Text,
}

pub async fn run(context: &Context, args: Args) -> Result<Completeness> {
    let list = args.sites.read(Site::name)?;
    if args.sites.enqueue {
        return sites::enqueue(context, &list, CheckSite::new).await;
    }
    let settings = &context.config.audit;
    let (language, out) = (args.lang.or(settings.lang), args.out.as_ref().unwrap_or(&settings.out));
    let presentation = Presentation::new(&settings.agency)?;
    std::fs::create_dir_all(out).with_context(|| format!("cannot make the folder {}", out.display()))?;
    let html = presentation.style(ReportFormat::Html, language.unwrap_or_default());
    let shown = match args.format {
        Format::Summary => presentation.style(ReportFormat::Summary, language.unwrap_or(Language::En)),
        Format::Text => presentation.style(ReportFormat::Text, language.unwrap_or_default()),
    };
    let (runner, sandbox) = (context.runner().await?, context.sandbox()?);
    sandbox.start_compiling_audit();

    let (mut is_clean, mut ranking) = (list.faults.is_empty(), Ranking::default());
    let done = async |_, audit: Audit| {
        let outcome = audit.report.ending.outcome;
        is_clean &= outcome.was_read() && !args.fail_on.is_some_and(|least| audit.report.judgement.has_finding(least));
        let has_report = !matches!(outcome, Outcome::Refused | Outcome::Forgotten);
        let (html, shown) = (has_report.then(|| html.clone()), (!context.config.json).then(|| shown.clone()));
        let rendered = sandbox.run(move |sandbox| {
            let [html, shown] =
                [html, shown].map(|style| style.map(|style| sandbox.render(&audit, &style)).transpose());
            anyhow::Ok((html?, shown?, audit))
        });
        let (html, shown, audit) = rendered.await?;
        let name = html.as_ref().map(|_| file_name(&audit.site));
        let file = name.as_ref().zip(html).map(|(name, html)| write(&out.join(name), &html)).transpose()?;
        let mut result = crate::json::audit::result(&audit);
        result["report"] = json!(file);
        context.show(&result, || match (shown.unwrap_or_default(), file) {
            (summary, Some(file)) if args.format == Format::Summary => {
                format!("{}\n  → {file}\n\n", summary.trim_end())
            }
            (text, _) => format!("{}\n\n", text.trim_end()),
        })?;
        if list.len() > 1 {
            ranking.add(audit, name);
        }
        Ok(())
    };
    let is_whole = sites::run_all(&runner, &list, CheckSite::new, done).await?;
    if list.len() > 1 {
        let index = write(&out.join("index.html"), &sandbox.render_index(ranking.reports(), &html)?)?;
        ranking.write_csv(&out.join("index.csv"))?;
        tracing::info!("The sites are ranked in {index}, and in index.csv beside it.");
    }
    Ok(Completeness::of(is_whole && is_clean))
}

fn file_name(site: &Site) -> String {
    // A name may have 253 characters, and a file's name only 255 bytes.
    let name = crate::model::site::file_stem(&site.name());
    if name.len() > 240 { format!("{}-{:x}.html", &name[..200], site.root().digest()) } else { format!("{name}.html") }
}

fn write(file: &Path, html: &str) -> Result<String> {
    crate::export::write_whole(file, html.as_bytes())?;
    Ok(file.display().to_string())
}
