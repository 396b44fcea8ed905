//! The sites that a command is given, and running a job for each.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::progress::Progress;
use super::{Completeness, Context};
use files::site_list::SiteList;
use jobs::runner::{Job, Queue, Runner};
use model::Site;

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
    pub fn read(&self, mut list: SiteList) -> Result<SiteList> {
        for (index, site) in self.sites.iter().enumerate() {
            list.add(site, || format!("site {} on the command line", index + 1));
        }
        for file in &self.list {
            list.add_file(file, self.column.as_deref())?;
        }
        for fault in &list.faults {
            tracing::warn!("{fault}");
        }
        if list.unlisted_faults > 0 {
            tracing::warn!("{} more entries are no site", list.unlisted_faults);
        }
        if list.is_empty() {
            let advice = if list.faults.is_empty() { ". Name one, or give a list with --list FILE" } else { "" };
            bail!("there is no site to visit{advice}");
        }
        Ok(list)
    }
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
        tracing::warn!("Stopped with {ended} of {} sites done. Run the same command again to resume.", list.len());
    }
    Ok(ended == list.len())
}

pub async fn enqueue<J: Job>(context: &Context, list: &SiteList, job: impl Fn(Site) -> J) -> Result<Completeness> {
    Queue::open(&context.config, context.store().await?).await?.add(list.sites().map(job)).await?;
    let count = list.len();
    context.show(&serde_json::json!({"enqueued": count}), || format!("Sites put in the queue: {count}."))?;
    Ok(Completeness::of(list.faults.is_empty()))
}
