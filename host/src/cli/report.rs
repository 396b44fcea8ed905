//! `mehman report`

use anyhow::{Context as _, Result};

use super::{Completeness, Context, terminal};
use crate::audit::Presentation;
use crate::config::Language;
use crate::model::Site;
use crate::model::report::Severity;
use crate::sandbox::ReportFormat;

#[derive(clap::Args)]
pub struct Args {
    site: Site,
    /// [default: html, or json with --json]
    #[arg(long)]
    format: Option<Format>,
    /// [default: ru]
    #[arg(long)]
    lang: Option<Language>,
    /// Exit with 1 if a finding is this serious or more
    #[arg(long, value_name = "SEVERITY")]
    fail_on: Option<Severity>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Html,
    Json,
    /// A message to paste into a messenger
    Text,
    /// The check's record, which the preview opens
    Record,
}

pub async fn run(context: &Context, args: Args) -> Result<Completeness> {
    let (sandbox, name, settings) = (context.sandbox()?, args.site.name(), &context.config.audit);
    let Some(audit) = crate::audit::stored::newest(context.store().await?, sandbox, args.site).await? else {
        tracing::warn!("no audit of {name} is stored. Run `mehman audit {name}`");
        return Ok(Completeness::Partial);
    };
    let language = args.lang.or(settings.lang).unwrap_or_default();
    let render =
        |format| anyhow::Ok(sandbox.render(&audit, &Presentation::new(&settings.agency)?.style(format, language))?);
    terminal::print(&match args.format.unwrap_or(if context.config.json { Format::Json } else { Format::Html }) {
        Format::Html => render(ReportFormat::Html)?,
        Format::Text => crate::text::printable(&render(ReportFormat::Text)?),
        Format::Json => crate::json::audit::result(&audit).to_string(),
        Format::Record => {
            serde_json::to_string(audit.record.as_ref().context("the record was deleted 7 days after the check")?)?
        }
    })?;
    Ok(Completeness::of(!args.fail_on.is_some_and(|least| audit.report.judgement.has_finding(least))))
}
