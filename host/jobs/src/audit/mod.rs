//! The audit job: a site's record, from the last 24 hours or from a new check, and its judgement.

pub mod branding;
mod closed;
mod crawl;
mod pages;
mod pdf;
mod plan;
mod sitemaps;
pub mod stored;

use std::sync::Arc;

use crate::Services;
use anyhow::Result;
use crawl::Crawl;
pub use pdf::Printer;

use gate::Policy;
use gate::metrics::Share;
use model::clock::{Millis, rfc3339};
use model::record::SiteRecord;
use model::{Audit, Ending, Halt, Masked, Outcome, Report, Site};
use sandbox::{GuestResult, Module};
use store::OPERATOR;

pub struct Auditor {
    services: Arc<Services>,
    pub policy: Policy,
}

pub struct Checked {
    pub report: Report,
    record: Masked<SiteRecord>,
    /// Whether the record is stored, and so is reused for 24 hours. A check that never reached the site is not stored.
    pub is_kept: bool,
}

struct Gathered {
    checked_at: Millis,
    record: Masked<SiteRecord>,
    cached: bool,
    is_kept: bool,
}

impl Auditor {
    pub fn new(services: Arc<Services>) -> Self {
        Self { policy: Policy::audit(&services.config), services }
    }

    /// Checks a site. None if the run was stopped.
    pub async fn check(&self, site: &Site) -> Result<Option<Checked>> {
        let sandbox = &self.services.sandbox;
        let module = sandbox.run(|sandbox| sandbox.audit.current()).await?;
        let gathered = match self.gather(site, &module).await {
            Ok(gathered) => gathered,
            Err(Halt::Ended(ending)) => {
                let checked_at = self.services.store.clock.now();
                let record = self.bare_record(site, checked_at, ending).await?;
                Gathered { checked_at, record, cached: false, is_kept: false }
            }
            Err(Halt::Interrupted) => return Ok(None),
            Err(Halt::Fatal(error)) => return Err(error),
        };
        let checked = sandbox.run(move |sandbox| {
            let Gathered { checked_at, record, cached, is_kept } = gathered;
            let report = Report { cached, ..stored::judge(sandbox, &module, checked_at, &record) };
            Checked { report, record, is_kept }
        });
        let checked = checked.await;
        self.services.metrics.count_site("audit", checked.report.ending.outcome);
        Ok(Some(checked))
    }

    /// Keeps a check's report as the operator's.
    pub async fn keep_for_operator(&self, site: Site, checked: Checked) -> Result<Audit> {
        let (store, Checked { report, record, is_kept }) = (&self.services.store, checked);
        if is_kept {
            store.reports.keep(&site, &report).await?;
        }
        let previous = store.reports.before(OPERATOR, &site, &report).await?;
        Ok(Audit { site, report, record: Some(record), previous })
    }

    async fn gather(&self, site: &Site, module: &Arc<Module>) -> Result<Gathered, Halt> {
        if let Some(recent) = self.recent(site).await? {
            return Ok(recent);
        }
        let visit = self.services.gate.visit(&self.policy, site).await?;
        // The cache is read again, because the check that this visit waited for may have been of the same site.
        if let Some(recent) = self.recent(site).await? {
            return Ok(recent);
        }
        let _in_flight = Share::of(&self.services.metrics.sites_in_flight, 1);
        let checked_at = self.services.store.clock.now();
        let mut crawl = Crawl::new(&self.services, visit, module.clone(), blank_record(site, checked_at));
        let ending = match crawl.run().await {
            Ok(()) => Ending::COMPLETE,
            Err(Halt::Ended(ending)) => ending,
            Err(halt) => return Err(halt),
        };
        // The site has already served the requests, so even a check whose record cannot be built counts for 24 hours.
        let (record, alias) = match crawl.finish(ending).await {
            Ok(finished) => finished,
            Err(error) => (self.bare_record(site, checked_at, Outcome::Failed.because(error)).await?, None),
        };
        if crawl.visit.has_reached() {
            self.services.store.records.save(crawl.visit.hold(), checked_at, alias, &record).await?;
        }
        Ok(Gathered { checked_at, record, cached: false, is_kept: crawl.visit.has_reached() })
    }

    async fn bare_record(&self, site: &Site, checked_at: Millis, ending: Ending) -> GuestResult<Masked<SiteRecord>> {
        let record = blank_record(site, checked_at).with_ending(ending);
        self.services.sandbox.run(|sandbox| sandbox.mask_record(record)).await
    }

    async fn recent(&self, site: &Site) -> store::Result<Option<Gathered>> {
        let record = stored::recent_record(&self.services.store, site).await?;
        Ok(record.map(|(checked_at, record)| Gathered { checked_at, record, cached: true, is_kept: true }))
    }
}

fn blank_record(site: &Site, checked_at: Millis) -> SiteRecord {
    let url = site.root().unmasked().to_string();
    SiteRecord { site: site.name(), url, checked_at: rfc3339(checked_at), ..SiteRecord::default() }
}
