//! `mehman compare`

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::options::one_of;
use super::sites::{self, Sites};
use super::{Completeness, Context};
use jobs::audit::{Printer, branding};
use jobs::runner::CheckSite;
use model::Language;
use model::agency::MAX_RIVALS;
use model::{Audit, Site};
use sandbox::{ReportFormat, Style};

#[derive(clap::Args)]
pub struct Args {
    /// The client, and then its rivals
    #[arg(value_name = "SITE", required = true, num_args = 2..)]
    sites: Vec<String>,
    /// The page to write; a name that ends in .pdf gives a PDF, which needs Chromium
    #[arg(long, value_name = "FILE", default_value = "comparison.html")]
    out: PathBuf,
    /// [default: ru]
    #[arg(long, value_parser = one_of::<Language>())]
    lang: Option<Language>,
}

pub async fn run(context: &Context, args: Args) -> Result<Completeness> {
    let (list, settings) = (Sites::named(args.sites).read()?, &context.config.audit);
    ensure!(
        list.faults.is_empty() && (2..=1 + MAX_RIVALS).contains(&list.len()),
        "name a site and from 1 to {MAX_RIVALS} other sites"
    );
    if let Some(profile) = list.sites().find(Site::is_profile) {
        bail!("a page on {} is not a site, and cannot be compared", profile.shop_name());
    }
    let is_pdf = args.out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pdf"));
    let printer = is_pdf.then(|| Printer::find(settings.chromium.as_deref())).transpose()?;
    let style = Style::new(
        ReportFormat::Html,
        args.lang.or(settings.lang).unwrap_or_default(),
        &branding::of_operator(&settings.agency)?,
    );
    let (runner, sandbox, mut reports) = (context.runner().await?, context.sandbox()?, Vec::new());
    let done = async |_, Audit { site, mut report, .. }| {
        sandbox.hide_checks(&mut report, &settings.ignore)?;
        reports.push((site, report));
        Ok(())
    };
    if !sites::run_all(&runner, &list, CheckSite::new, done).await? {
        return Ok(Completeness::Partial);
    }
    reports.sort_by_key(|(own, _)| list.sites().position(|site| site.name() == own.name()));
    let page = sandbox.render_comparison(&reports, &style)?;
    let content = match printer {
        Some(printer) => printer.print(page).await?,
        None => page.into(),
    };
    export::write_whole(&args.out, &content)?;
    for (site, report) in &reports {
        let site = site.name();
        let (outcome, score) = (report.ending.outcome, report.judgement.score);
        let line = json!({"site": site, "outcome": outcome, "reason": report.ending.reason, "score": score, "cached": report.cached});
        context
            .show(&line, || format!("{site}: {}", score.map_or(outcome.to_string(), |score| format!("{score}/100"))))?;
    }
    tracing::info!("Wrote {}", args.out.display());
    Ok(Completeness::of(reports.iter().all(|(_, report)| report.ending.outcome.was_read())))
}
