//! Reports as rows: for `export audits`, and for the sheet of a list of firms.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use serde_json::{Value, json};

use super::sink::{Format, Sink};
use super::{Filter, columns};
use crate::json::object;
use model::Site;
use model::clock::rfc3339;
use model::firm::Standing;
use sandbox::Sandbox;
use store::{OPERATOR, Store};

pub fn row(site: &str, standing: &Standing) -> Value {
    let (judgement, scores) = (&standing.judgement, object(&standing.judgement.scores));
    let mut row = json!({
        "site": site,
        "score": judgement.score,
        "found": scores.get("found"),
        "customers": scores.get("customers"),
        "top_findings": judgement.findings.iter().map(|finding| &finding.id).collect::<Vec<_>>(),
        "outcome": standing.outcome,
        "reason": standing.reason,
        "checked_at": rfc3339(standing.checked_at),
        "platform": judgement.platform,
    });
    for (severity, count) in Standing::COUNTED.iter().zip(standing.counts) {
        row[severity.to_string()] = json!(count);
    }
    row
}

/// Writes every account's reports, without the checks that the operator ignores or the account hides.
pub async fn write(
    store: &Store,
    sandbox: &Arc<Sandbox>,
    ignored: &[String],
    filter: &Filter,
    format: Format,
    out: Option<&Path>,
) -> Result<()> {
    let (mut sink, mut last_id) = (Sink::new(format, columns::AUDITS, out)?, String::new());
    loop {
        let reports = store.reports.after(&last_id).await?;
        let Some((id, ..)) = reports.last() else { return sink.finish() };
        last_id = id.clone();
        for (_, account, address, mut report) in reports {
            let site: Site = address.parse()?;
            let is_wanted = filter.shops.is_empty() || filter.shops.iter().any(|it| it.shop_name() == site.shop_name());
            if is_wanted && filter.takes_period(report.checked_at, report.checked_at) {
                let hidden = store.clients.get(&account, &site).await?.map(|client| client.hidden).unwrap_or_default();
                sandbox.hide_checks(&mut report, &[ignored, &hidden].concat())?;
                let mut row = row(&site.name(), &Standing::of(&report));
                row["account"] = json!((account != OPERATOR).then_some(account));
                sink.write(row)?;
            }
        }
    }
}
