//! The audit job: a site's record, from the last 24 hours or from a new check, and its judgement.

mod closed;
mod crawl;
mod pages;
mod plan;
pub mod presentation;
pub mod ranking;
mod sitemaps;
pub mod view;

use std::sync::Arc;

use anyhow::Result;
use crawl::Crawl;

use crate::clock::{Millis, rfc3339};
use crate::config::Config;
use crate::gate::{Gate, Policy};
use crate::metrics::Share;
use crate::outcome::{Ending, Halt, Outcome};
use crate::sandbox::{Masked, Module, Sandbox};
use crate::site::Site;
use crate::store::{OPERATOR, RESULT_AGE, Store, StoredReport};
use crate::wit::audit::SiteRecord;

pub struct Auditor {
    pub gate: Arc<Gate>,
    policy: Policy,
}

/// A report, with the record that it was made from while that is kept.
pub struct Audit {
    pub site: Site,
    pub report: StoredReport,
    pub record: Option<Masked<SiteRecord>>,
    pub previous: Option<StoredReport>,
    /// Whether the store has its record. That of a check which never reached the site is not kept.
    pub is_kept: bool,
}

struct Gathered {
    checked_at: Millis,
    record: Masked<SiteRecord>,
    cached: bool,
    is_kept: bool,
}

impl Auditor {
    pub fn new(gate: Arc<Gate>, config: &Config) -> Self {
        Self { gate, policy: Policy::audit(config) }
    }

    /// Checks a site for the operator. None if the run was stopped.
    pub async fn check(&self, site: Site) -> Result<Option<Audit>> {
        let Some((report, gathered)) = self.report(&site, None).await? else { return Ok(None) };
        let store = &self.gate.store;
        if gathered.is_kept {
            store.keep_report(&site, &report).await?;
        }
        let previous = store.report_before(OPERATOR, &site, report.checked_at).await?;
        Ok(Some(Audit { site, report, record: Some(gathered.record), previous, is_kept: gathered.is_kept }))
    }

    /// Turns an account's order into its report. False if the run was stopped.
    pub async fn fulfil(&self, order: &str) -> Result<bool> {
        let Some(open) = self.gate.store.order(order).await?.filter(|order| order.outcome.is_none()) else {
            return Ok(true);
        };
        let Some((report, _)) = self.report(&open.address.parse()?, Some(order)).await? else { return Ok(false) };
        self.gate.store.fulfil_order(order, &report).await?;
        Ok(true)
    }

    async fn report(&self, site: &Site, order: Option<&str>) -> Result<Option<(StoredReport, Gathered)>> {
        let sandbox = &self.gate.sandbox;
        let module = sandbox.run(|sandbox| sandbox.audit.current()).await?;
        let gathered = match self.gather(site, &module, order).await {
            Ok(gathered) => gathered,
            Err(Halt::Ended(ending)) => {
                let checked_at = self.gate.store.clock.now();
                let record = self.bare_record(site, checked_at, ending).await?;
                Gathered { checked_at, record, cached: false, is_kept: false }
            }
            Err(Halt::Interrupted) => return Ok(None),
            Err(Halt::Fatal(error)) => return Err(error),
        };
        let judged = sandbox.run(move |sandbox| {
            let report = judge(sandbox, &module, gathered.checked_at, &gathered.record);
            (StoredReport { cached: gathered.cached, ..report }, gathered)
        });
        let (report, gathered) = judged.await;
        self.gate.metrics.count_site("audit", report.ending.outcome);
        Ok(Some((report, gathered)))
    }

    async fn gather(&self, site: &Site, module: &Arc<Module>, order: Option<&str>) -> Result<Gathered, Halt> {
        if let Some(recent) = self.recent(site).await? {
            return Ok(recent);
        }
        let visit = self.gate.visit(&self.policy, site).await?;
        // The check that we have just waited for may be of this very site.
        if let Some(recent) = self.recent(site).await? {
            return Ok(recent);
        }
        let _in_flight = Share::of(&self.gate.metrics.sites_in_flight, 1);
        let checked_at = self.gate.store.clock.now();
        let mut crawl = Crawl::new(visit, module.clone(), blank_record(site, checked_at), order);
        let ending = match crawl.run().await {
            Ok(()) => Ending::COMPLETE,
            Err(Halt::Ended(ending)) => ending,
            Err(halt) => return Err(halt),
        };
        // The site has borne this check, so even one that cannot be recorded counts for 24 hours.
        let (record, alias) = match crawl.finish(ending).await {
            Ok(finished) => finished,
            Err(error) => (self.bare_record(site, checked_at, Outcome::Failed.because(error)).await?, None),
        };
        if crawl.visit.has_reached {
            self.gate.store.save_record(crawl.visit.hold(), checked_at, alias, &record).await?;
        }
        Ok(Gathered { checked_at, record, cached: false, is_kept: crawl.visit.has_reached })
    }

    async fn bare_record(&self, site: &Site, checked_at: Millis, ending: Ending) -> Result<Masked<SiteRecord>> {
        let record = ended(blank_record(site, checked_at), ending);
        self.gate.sandbox.run(|sandbox| sandbox.mask_record(record)).await
    }

    async fn recent(&self, site: &Site) -> Result<Option<Gathered>> {
        let oldest = self.gate.store.clock.now() - RESULT_AGE;
        let record = self.gate.store.record(site).await?.filter(|(checked_at, _)| *checked_at > oldest);
        Ok(record.map(|(checked_at, record)| Gathered { checked_at, record, cached: true, is_kept: true }))
    }
}

impl Audit {
    /// The operator's newest audit of a site, with no request. Its record, while kept, is judged again.
    pub async fn stored(store: &Store, sandbox: &Sandbox, site: Site) -> Result<Option<Self>> {
        let report = match store.record(&site).await? {
            Some((checked_at, record)) => Some(judge(sandbox, &sandbox.audit.current()?, checked_at, &record)),
            None => store.newest_report(OPERATOR, &site).await?,
        };
        let Some(report) = report else { return Ok(None) };
        Self::around(store, OPERATOR, site, StoredReport { cached: true, ..report }).await.map(Some)
    }

    /// An account's report, with what the store still has to go with it.
    pub async fn around(store: &Store, account: &str, site: Site, report: StoredReport) -> Result<Self> {
        let record = store.record(&site).await?.filter(|(checked_at, _)| *checked_at == report.checked_at);
        let previous = store.report_before(account, &site, report.checked_at).await?;
        Ok(Self { site, report, is_kept: record.is_some(), record: record.map(|(_, record)| record), previous })
    }
}

fn judge(sandbox: &Sandbox, module: &Arc<Module>, checked_at: Millis, record: &Masked<SiteRecord>) -> StoredReport {
    let ending = Ending { outcome: Outcome::named(&record.outcome), reason: record.reason.clone() };
    let (ending, (judgement, module)) = match sandbox.judge(module, record) {
        Ok(judged) => (ending, judged),
        Err(error) => (Outcome::Failed.because(error), (Default::default(), module.sha256.clone())),
    };
    StoredReport { checked_at, ending, cached: false, certificate: record.certificate.clone(), judgement, module }
}

fn blank_record(site: &Site, checked_at: Millis) -> SiteRecord {
    let url = site.root().unmasked().to_string();
    SiteRecord { site: site.name(), url, checked_at: rfc3339(checked_at), ..SiteRecord::default() }
}

fn ended(record: SiteRecord, ending: Ending) -> SiteRecord {
    SiteRecord { outcome: ending.outcome.to_string(), reason: ending.reason, ..record }
}
