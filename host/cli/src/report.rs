//! `mehman report`

use std::io::{IsTerminal, Write};

use anyhow::{Context as _, Result, ensure};

use super::options::one_of;
use super::{Completeness, Context, terminal};
use jobs::audit::{Printer, branding, stored};
use model::Language;
use model::Site;
use model::report::Severity;
use sandbox::{Layout, ReportFormat, Style};

#[derive(clap::Args)]
pub struct Args {
    site: Site,
    /// [default: html, or json with --json]
    #[arg(long)]
    format: Option<Format>,
    /// [default: ru]
    #[arg(long, value_parser = one_of::<Language>())]
    lang: Option<Language>,
    /// Exit with 1 if a finding is this serious or more
    #[arg(long, value_name = "SEVERITY", value_parser = one_of::<Severity>())]
    fail_on: Option<Severity>,
    /// Only the owner's page, without the appendix
    #[arg(long)]
    owner_page: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Html,
    /// Needs Chromium
    Pdf,
    Json,
    /// A message to paste into a messenger
    Text,
    /// The check's record, which the preview opens
    Record,
}

pub async fn run(context: &Context, args: Args) -> Result<Completeness> {
    let (sandbox, name, settings) = (context.sandbox()?, args.site.name(), &context.config.audit);
    let Some(mut audit) = stored::newest(context.store().await?, sandbox, args.site).await? else {
        tracing::warn!("no audit of {name} is stored. Run `mehman audit {name}`");
        return Ok(Completeness::Partial);
    };
    stored::hide_checks(sandbox, &mut audit, &settings.ignore)?;
    let (language, layout) = (
        args.lang.or(settings.lang).unwrap_or_default(),
        if args.owner_page { Layout::OwnersPage } else { Layout::Usual },
    );
    let render = |format| {
        anyhow::Ok(sandbox.render(
            &audit,
            &Style { layout, ..Style::new(format, language, &branding::of_operator(&settings.agency)?) },
        )?)
    };
    match args.format.unwrap_or(if context.config.json { Format::Json } else { Format::Html }) {
        Format::Html => terminal::print(&render(ReportFormat::Html)?)?,
        Format::Pdf => {
            ensure!(!std::io::stdout().is_terminal(), "a PDF is not text; send it to a file, as in `> report.pdf`");
            let pdf = Printer::find(settings.chromium.as_deref())?.print(render(ReportFormat::Html)?).await?;
            std::io::stdout().write_all(&pdf)?;
        }
        Format::Text => terminal::print(&model::text::printable(&render(ReportFormat::Text)?))?,
        Format::Json => terminal::print(&export::json::audit::result(&audit).to_string())?,
        Format::Record => {
            let record = export::json::audit::record(&audit, &settings.ignore);
            terminal::print(&record.context("the record was deleted 7 days after the check")?.to_string())?;
        }
    }
    Ok(Completeness::of(!args.fail_on.is_some_and(|least| audit.report.judgement.has_finding(least))))
}
