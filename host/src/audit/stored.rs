//! Audits made from what the store holds, with no request.

use std::sync::Arc;

use anyhow::Result;

use crate::clock::Millis;
use crate::model::record::SiteRecord;
use crate::model::{Audit, Masked, Outcome, Report, Site};
use crate::sandbox::{Module, Sandbox};
use crate::store::{OPERATOR, Store};

/// The operator's newest audit of a site. Its record, while that is kept, is judged again.
pub async fn newest(store: &Store, sandbox: &Sandbox, site: Site) -> Result<Option<Audit>> {
    let report = match store.record(&site).await? {
        Some((checked_at, record)) => Some(judge(sandbox, &sandbox.audit.current()?, checked_at, &record)),
        None => store.newest_report(OPERATOR, &site).await?,
    };
    let Some(report) = report else { return Ok(None) };
    of_report(store, OPERATOR, site, Report { cached: true, ..report }).await.map(Some)
}

/// An account's report, with what the store still has to go with it.
pub async fn of_report(store: &Store, account: &str, site: Site, report: Report) -> Result<Audit> {
    let record = store.record(&site).await?.filter(|(checked_at, _)| *checked_at == report.checked_at);
    let previous = store.report_before(account, &site, report.checked_at).await?;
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
