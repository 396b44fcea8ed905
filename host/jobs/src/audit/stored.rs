//! Audits made from what the store holds, with no request.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;

use model::clock::Millis;
use model::record::SiteRecord;
use model::{Audit, Masked, Outcome, Report, Site};
use sandbox::{GuestResult, Module, Sandbox};
use store::{OPERATOR, RESULT_AGE, Store, WantedCheck};

/// The record of the last 24 hours that answers a check of this site (A13), with its time.
pub async fn recent_record(store: &Store, site: &Site) -> store::Result<Option<(Millis, Masked<SiteRecord>)>> {
    let oldest = store.clock.now() - RESULT_AGE;
    // An HTTPS-only check that ended at a bad certificate fetched nothing, so it cannot answer one that may use HTTP.
    let may_use_http = site.root().port().is_none() && site.roots().iter().any(|root| !root.is_secure());
    Ok(store
        .records
        .newest(site)
        .await?
        .filter(|(checked_at, record)| *checked_at > oldest && !(may_use_http && record.is_https_only)))
}

/// One check for each of these sites, with or without `www`. If only the other of the two names was checked in the last
/// 24 hours, and could be read, that check is reused.
pub async fn wanted_checks(
    store: &Store,
    sites: impl Iterator<Item = &Site> + Send,
) -> store::Result<Vec<WantedCheck>> {
    let (recent_domains, mut seen, mut checks) = (store.records.recent_domains().await?, HashSet::new(), Vec::new());
    for site in sites {
        if !seen.insert(site.shop_name()) {
            continue;
        }
        let mut check = WantedCheck { site: site.clone(), recent_check: None };
        if recent_domains.contains(&site.domain()) {
            check.recent_check = recent_record(store, site).await?.map(|(checked_at, _)| checked_at);
            if let Some(twin) = site.twin().filter(|_| check.recent_check.is_none())
                && let Some((checked_at, _)) =
                    recent_record(store, &twin).await?.filter(|(_, record)| record.outcome == Outcome::Complete)
            {
                check = WantedCheck { site: twin, recent_check: Some(checked_at) };
            }
        }
        checks.push(check);
    }
    Ok(checks)
}

/// Leaves checks out of the report and of the one before it, so that neither scores nor changes count them.
pub fn hide_checks(sandbox: &Sandbox, audit: &mut Audit, ids: &[String]) -> GuestResult<()> {
    [&mut audit.report].into_iter().chain(&mut audit.previous).try_for_each(|report| sandbox.hide_checks(report, ids))
}

/// The operator's newest audit of a site. If its record is still stored, the record is judged again.
pub async fn newest(store: &Store, sandbox: &Sandbox, site: Site) -> Result<Option<Audit>> {
    let report = match store.records.newest(&site).await? {
        Some((checked_at, record)) => Some(judge(sandbox, &sandbox.audit.current()?, checked_at, &record)),
        None => store.reports.newest(OPERATOR, &site).await?,
    };
    let Some(report) = report else { return Ok(None) };
    of_report(store, OPERATOR, site, Report { cached: true, ..report }).await.map(Some)
}

/// Builds an audit from an account's report, with its record and the previous report if they are still stored.
pub async fn of_report(store: &Store, account: &str, site: Site, report: Report) -> Result<Audit> {
    let record = store.records.newest(&site).await?.filter(|(checked_at, _)| *checked_at == report.checked_at);
    let previous = store.reports.before(account, &site, &report).await?;
    Ok(Audit { site, report, record: record.map(|(_, record)| record), previous })
}

pub(super) fn judge(
    sandbox: &Sandbox,
    module: &Arc<Module>,
    checked_at: Millis,
    record: &Masked<SiteRecord>,
) -> Report {
    let (ending, (judgement, module)) = match sandbox.judge(module, record) {
        Ok(judged) => (record.ending(), judged),
        Err(error) => (Outcome::Failed.because(error), (Default::default(), module.sha256.clone())),
    };
    Report { checked_at, ending, cached: false, certificate: record.certificate.clone(), judgement, module }
}
