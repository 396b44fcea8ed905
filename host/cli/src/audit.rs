//! `mehman audit`

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use serde_json::json;

use super::index::{Check, Index};
use super::options::one_of;
use super::sites::{self, Sites};
use super::{Completeness, Context};
use files::site_list::SiteList;
use jobs::audit::{Printer, branding, stored};
use jobs::runner::CheckSite;
use messages::Messages;
use model::Language;
use model::firm::{Firm, Lack, Standing};
use model::report::Severity;
use model::{Audit, Outcome, Site};
use sandbox::{Layout, ReportFormat, Style};

#[derive(clap::Args, Default)]
pub struct Args {
    #[command(flatten)]
    pub sites: Sites,
    /// The language of reports and summary [default: the folder's last, else ru for reports and en for the summary]
    #[arg(long, value_parser = one_of::<Language>())]
    pub lang: Option<Language>,
    /// The folder for the reports [default: reports]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// What to print for each site
    #[arg(long, default_value = "summary")]
    pub format: Format,
    /// Exit with 1 if a finding is this serious or more
    #[arg(long, value_name = "SEVERITY", value_parser = one_of::<Severity>())]
    pub fail_on: Option<Severity>,
    /// Also write a PDF beside each report; needs Chromium
    #[arg(long, conflicts_with = "enqueue")]
    pub pdf: bool,
    /// Write only the owner's page, without the appendix
    #[arg(long)]
    pub owner_page: bool,
    /// Put the firms that need you most at the top of the index; the folder remembers it
    #[arg(long)]
    pub worst_first: bool,
    /// Put the best scores at the top again
    #[arg(long, conflicts_with = "worst_first")]
    pub best_first: bool,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// A few lines for a terminal
    #[default]
    Summary,
    /// A message to paste into a messenger
    Text,
}

pub async fn run(context: &Context, args: Args) -> Result<Completeness> {
    let (firms, is_list_clean) = args.sites.read_firms()?;
    let list = sites_to_check(context, &firms, args.sites.has_list()).await?;
    if args.sites.enqueue {
        let queued = sites::enqueue(context, &list, CheckSite::new).await?;
        return Ok(Completeness::of(queued == Completeness::Whole && is_list_clean));
    }
    let settings = &context.config.audit;
    let out = args.out.as_ref().unwrap_or(&settings.out);
    let language = args.lang.or(Index::read(context, out).await?.language).or(settings.lang);
    let branding = branding::of_operator(&settings.agency)?;
    let printer = args.pdf.then(|| Printer::find(settings.chromium.as_deref())).transpose()?;
    std::fs::create_dir_all(out).with_context(|| format!("cannot make the folder {}", out.display()))?;
    let layout = if args.owner_page { Layout::OwnersPage } else { Layout::Usual };
    let html = Style { layout, ..Style::new(ReportFormat::Html, language.unwrap_or_default(), &branding) };
    let shown = match args.format {
        Format::Summary => {
            Style::new(ReportFormat::Summary, args.lang.or(settings.lang).unwrap_or(Language::En), &branding)
        }
        Format::Text => Style::new(ReportFormat::Text, language.unwrap_or_default(), &branding),
    };
    let (runner, sandbox) = (context.runner().await?, context.sandbox()?);
    sandbox.start_compiling_audit();

    // A profile that is named on the command line was meant to be checked, and in a list it is only a firm without a site.
    let is_all_checked = args.sites.has_list() || firms.iter().all(|firm| firm.site.is_some());
    let (mut is_clean, mut checks) = (is_list_clean && is_all_checked, Vec::new());
    let mut are_ids_checked = false;
    let done = async |_, mut audit: Audit| {
        let has_report = !matches!(audit.report.ending.outcome, Outcome::Refused | Outcome::Forgotten);
        warn_of_unknown_checks(&settings.ignore, &audit, &mut are_ids_checked);
        let styles = [has_report.then(|| html.clone()), (!context.config.json).then(|| shown.clone())];
        let config = context.config.clone();
        let rendered = sandbox.run(move |sandbox| {
            stored::hide_checks(sandbox, &mut audit, &config.audit.ignore)?;
            let [html, text] = styles.map(|style| style.map(|style| sandbox.render(&audit, &style)).transpose());
            anyhow::Ok((html?, text?, audit))
        });
        let (html, text, audit) = rendered.await?;
        let report = &audit.report;
        is_clean &=
            report.ending.outcome.was_read() && !args.fail_on.is_some_and(|least| report.judgement.has_finding(least));
        let (name, mut result) = (html.as_ref().map(|_| file_name(&audit.site)), export::json::audit::result(&audit));
        let mut lines = vec![text.unwrap_or_default().trim_end().to_owned()];
        if report.cached {
            let note = Messages::of_web_app(shown.language).reuse_note(report.checked_at, store::RESULT_AGE);
            // Text for a messenger is forwarded as it is, so the note goes to the log instead.
            if args.format == Format::Summary { lines.push(note) } else { tracing::info!("{note}") }
        }
        (result["report"], result["pdf"]) = (json!(null), json!(null));
        if let Some((file, html)) = name.as_ref().map(|name| out.join(name)).zip(html) {
            result["report"] = json!(write(&file, html.as_bytes())?);
            if let Some(printer) = &printer {
                match printer.print(html).await {
                    Ok(pdf) => result["pdf"] = json!(write(&file.with_extension("pdf"), &pdf)?),
                    Err(error) => {
                        tracing::warn!("{}: {error:#}", audit.site.name());
                        is_clean = false;
                    }
                }
            }
        }
        let files = ["report", "pdf"]
            .into_iter()
            .filter_map(|kind| result[kind].as_str())
            .filter(|_| args.format == Format::Summary);
        lines.extend(files.map(|file| format!("→ {file}")));
        context.show(&result, || lines.join("\n  ") + "\n\n")?;
        checks.push(Check { standing: Standing::of(report), site: audit.site, file: name });
        Ok(())
    };
    let is_whole = sites::run_all(&runner, &list, CheckSite::new, done).await?;
    // The index is read again, since another run or its user may have changed it meanwhile.
    let mut index = Index::read(context, out).await?;
    index.language = args.lang.or(index.language);
    index.is_worst_first = args.worst_first || index.is_worst_first && !args.best_first;
    let merge = index.add(firms, checks);
    if args.sites.has_list() {
        let (merged, replaced) = (merge.places.len() - merge.added, merge.replaced_cells);
        tracing::info!(
            "Firms added to the index: {}. Rows merged into known firms: {merged}. Cells changed: {replaced}.",
            merge.added
        );
    }
    index.write(context, out, html.language, &branding)?;
    Ok(Completeness::of(is_whole && is_clean))
}

/// The firms' sites, each once. Firms without a site are only counted in the log.
async fn sites_to_check(context: &Context, firms: &[Firm], is_from_list: bool) -> Result<SiteList> {
    for (lack, what) in [
        (Lack::NoSite, "with no site"),
        (Lack::ProfileOnly, "with only a page on a social network, a map or a marketplace"),
    ] {
        let count = firms.iter().filter(|firm| firm.lack() == Some(lack)).count();
        if count > 0 {
            tracing::info!("Nothing is fetched for {} {what}.", model::text::counted(count, "firm"));
        }
    }
    let (sites, mut list) = (firms.iter().filter_map(|firm| firm.site.as_ref()), SiteList::default());
    if is_from_list {
        stored::wanted_checks(context.store().await?, sites).await?.iter().for_each(|check| list.add_site(&check.site));
    } else {
        sites.for_each(|site| list.add_site(site));
    }
    Ok(list)
}

/// Warns once of ids in `audit.ignore` that name no check. Only the module knows the checks, and it lists them all only
/// in a judgement that has a score.
fn warn_of_unknown_checks(ignored: &[String], audit: &Audit, is_done: &mut bool) {
    let judgement = &audit.report.judgement;
    if judgement.score.is_some() && !std::mem::replace(is_done, true) {
        for id in ignored.iter().filter(|id| judgement.state_of(id).is_none()) {
            tracing::warn!("audit.ignore names {id}, and there is no such check");
        }
    }
}

fn file_name(site: &Site) -> String {
    // A long host name is shortened, because it may have 253 characters and a file name only 255 bytes.
    let name = model::site::file_stem(&site.name());
    if name.len() > 240 { format!("{}-{:x}.html", &name[..200], site.root().digest()) } else { format!("{name}.html") }
}

fn write(file: &Path, content: &[u8]) -> Result<String> {
    export::write_whole(file, content)?;
    Ok(file.display().to_string())
}
