//! The sites that a command is given, and running a job for each.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};

use super::progress::Progress;
use super::{Completeness, Context};
use files::site_list::{self, FirmList, SiteList};
use jobs::runner::{Job, Queue, Runner};
use model::Site;
use model::firm::Firm;

#[derive(clap::Args, Default)]
pub struct Sites {
    /// A name such as firm.example, or a URL
    #[arg(value_name = "SITE")]
    pub sites: Vec<String>,
    /// A list of sites: text, CSV, TSV or .xlsx; - is standard input
    #[arg(long, value_name = "FILE")]
    list: Vec<PathBuf>,
    /// The list's column that holds the sites: its header or its number
    #[arg(long, requires = "list")]
    column: Option<String>,
    /// Only put the sites in the queue, for `mehman worker`
    #[arg(long)]
    pub enqueue: bool,
}

impl Sites {
    pub fn one(site: &str) -> Self {
        Self::named(vec![site.into()])
    }

    pub fn named(sites: Vec<String>) -> Self {
        Self { sites, ..Self::default() }
    }

    /// Reports each entry that is no site, and keeps the rest.
    pub fn read(&self) -> Result<SiteList> {
        let mut list = SiteList::default();
        for (index, site) in self.sites.iter().enumerate() {
            list.add(site, || format!("site {} on the command line", index + 1));
        }
        for file in &self.list {
            list.add_file(file, self.column.as_deref())?;
        }
        report_faults(&list.faults, list.unlisted_faults, list.is_empty())?;
        Ok(list)
    }

    /// Reads the sites as firms, each with its row of the list. It also gives whether every row could be read.
    pub fn read_firms(&self) -> Result<(Vec<Firm>, bool)> {
        let (mut firms, mut faults) = (Vec::new(), Vec::new());
        let mut has_paths = false;
        for (typed, number) in self.sites.iter().zip(1..) {
            match typed.parse::<Site>() {
                Ok(site) => {
                    has_paths |= !site.is_profile() && Site::is_typed_with_path(typed);
                    firms.push(Firm::at(typed, site));
                }
                Err(fault) => faults.push(format!("site {number} on the command line: {fault}")),
            }
        }
        for file in &self.list {
            let (name, bytes) = (site_list::name_of(file), files::read(file, site_list::MAX_BYTES)?);
            let list =
                FirmList::read(bytes, self.column.as_deref(), &export::leads::own_words()).context(name.clone())?;
            faults.extend(list.faults().map(|fault| format!("{name}, {fault}")));
            faults.extend(
                (list.firms.is_empty() && list.skipped_lines.is_empty()).then(|| format!("{name} holds no site")),
            );
            for place in &list.left_out {
                tracing::info!("{name}, {place} is left out, since it names no firm and no site.");
            }
            has_paths |= list.has_paths;
            firms.extend(list.firms);
        }
        let unlisted = faults.split_off(faults.len().min(site_list::MAX_FAULTS)).len();
        report_faults(&faults, unlisted, firms.is_empty())?;
        if has_paths {
            tracing::info!("A check starts at the home page, so the paths in the addresses are not used.");
        }
        Ok((firms, faults.is_empty()))
    }

    pub fn has_list(&self) -> bool {
        !self.list.is_empty()
    }
}

/// Logs the faults, and fails if nothing is left to work on.
fn report_faults(faults: &[String], unlisted_faults: usize, is_empty: bool) -> Result<()> {
    for fault in faults {
        tracing::warn!("{fault}");
    }
    if unlisted_faults > 0 {
        tracing::warn!("Further entries that are no site: {unlisted_faults}");
    }
    let advice = if faults.is_empty() { ". Name one, or give a list with --list FILE" } else { "" };
    ensure!(!is_empty, "there is no site to visit{advice}");
    Ok(())
}

/// Runs one job for each site, with a progress display, and calls `done` as each ends. False unless all have ended.
pub async fn run_all<J: Job>(
    runner: &Arc<Runner>,
    list: &SiteList,
    job: impl Fn(Site) -> J,
    mut done: impl AsyncFnMut(Site, J::Output) -> Result<()>,
) -> Result<bool> {
    let progress = Progress::start(list.len(), runner.services.metrics.clone(), !runner.services.config.log_json);
    let mut ended = 0;
    let count_and_pass_on = async |site, output| {
        done(site, output).await?;
        ended += 1;
        progress.site_done();
        Ok(())
    };
    runner.run_in_foreground(list.sites().map(|site| (site.clone(), job(site))), count_and_pass_on).await?;
    drop(progress);
    if runner.services.stop.is_cancelled() {
        tracing::warn!(
            "Stopped with {ended} of {} done. Run the same command again to resume.",
            model::text::counted(list.len(), "site")
        );
    }
    Ok(ended == list.len())
}

pub async fn enqueue<J: Job>(context: &Context, list: &SiteList, job: impl Fn(Site) -> J) -> Result<Completeness> {
    Queue::open(&context.config, context.store().await?).await?.add(list.sites().map(job)).await?;
    let count = list.len();
    context.show(&serde_json::json!({"enqueued": count}), || format!("Sites put in the queue: {count}."))?;
    Ok(Completeness::of(list.faults.is_empty()))
}
