//! Reports. A report outlives its record, and belongs to the account that ordered it.

use std::sync::Arc;

use sqlx::{query, query_as, query_scalar};

use super::json::{from_json, to_json};
use super::{Database, Result};
use model::agency::Client;
use model::clock::Millis;
use model::watch::Check;
use model::{Report, Site};

/// The account of whoever runs the command line.
pub const OPERATOR: &str = "";

/// How many of a site's checks decide what is news. Weekly ones span over a year.
const LAST_CHECKS: i64 = 60;

/// A report's read-only link, with the note and the hidden checks that its site had when the link was made.
pub struct Link {
    pub order: String,
    pub secret: String,
    pub checked_at: Millis,
    /// None for a link that an earlier release made.
    pub made_at: Option<Millis>,
    pub note: Option<String>,
    pub hidden: Vec<String>,
}

#[derive(Clone)]
pub struct Reports {
    pub(crate) db: Arc<Database>,
}

impl Reports {
    /// Keeps the operator's report of a check. If the record is missing, the site has just been forgotten, and no
    /// report is kept.
    pub async fn keep(&self, site: &Site, report: &Report) -> Result<()> {
        let keep = query(
            "INSERT INTO reports (id, account, site, address, domain, ordered_at, checked_at, outcome, score, body)
             SELECT $1, $2, $3, $4, $5, $6, $6, $7, $8, $9 WHERE EXISTS (SELECT 1 FROM audits WHERE domain = $5)
             ON CONFLICT (id) DO UPDATE SET score = $8, body = $9",
        );
        let keep = keep.bind(format!("{} {}", site.name(), report.checked_at)).bind(OPERATOR).bind(site.name());
        let keep = keep.bind(site.to_string()).bind(site.domain()).bind(report.checked_at);
        let keep = keep.bind(report.ending.outcome.to_string()).bind(report.judgement.score.map(i64::from));
        keep.bind(to_json(&report)).execute(&self.db.pool).await?;
        Ok(())
    }

    pub async fn get(&self, id: &str) -> Result<Option<Report>> {
        let body = query_scalar("SELECT body FROM reports WHERE id = $1 AND body IS NOT NULL").bind(id);
        body.fetch_optional(&self.db.pool).await?.map(|body: String| from_json(&body)).transpose()
    }

    pub async fn newest(&self, account: &str, site: &Site) -> Result<Option<Report>> {
        let body = query_scalar(
            "SELECT body FROM reports WHERE domain = $1 AND site = $2 AND account = $3 AND body IS NOT NULL
             ORDER BY checked_at DESC LIMIT 1",
        );
        let body = body.bind(site.domain()).bind(site.name()).bind(account).fetch_optional(&self.db.pool).await?;
        body.map(|body: String| from_json(&body)).transpose()
    }

    /// The report to compare `report` with: the last earlier one that has a score or a finding. If that one has no score,
    /// the last that has one completes it. A scored report on the name with `www` added or removed counts only if both
    /// checks found the home page at the same host.
    pub async fn before(&self, account: &str, site: &Site, report: &Report) -> Result<Option<Report>> {
        let earlier = query_as(
            "SELECT site, id FROM reports WHERE domain = $1 AND site IN ($2, 'www.' || $2) AND account = $3 AND checked_at < $4
             ORDER BY checked_at DESC LIMIT $5",
        );
        let earlier =
            earlier.bind(site.domain()).bind(site.shop_name()).bind(account).bind(report.checked_at).bind(LAST_CHECKS);
        let earlier: Vec<(String, String)> = earlier.fetch_all(&self.db.pool).await?;
        let mut unscored: Option<Report> = None;
        for (name, id) in earlier {
            let Some(found) = self.get(&id).await? else { continue };
            if found.judgement.score.is_none() {
                unscored =
                    unscored.or(Some(found).filter(|it| name == site.name() && !it.judgement.findings.is_empty()));
            } else if name == site.name() || found.home_host() == report.home_host() {
                return Ok(Some(match unscored {
                    Some(unscored) => unscored.completed_by(found),
                    None => found,
                }));
            }
        }
        Ok(unscored)
    }

    /// The site's last checks before `time`, the oldest first. A check that several orders share is given once.
    pub async fn last_checks(&self, account: &str, site: &Site, time: Millis) -> Result<Vec<Check>> {
        let rows = query_as(
            "SELECT MIN(id), MAX(was_watched) FROM reports
             WHERE domain = $1 AND site IN ($2, 'www.' || $2) AND account = $3 AND checked_at < $4
             GROUP BY checked_at ORDER BY checked_at DESC LIMIT $5",
        );
        let rows = rows.bind(site.domain()).bind(site.shop_name()).bind(account).bind(time).bind(LAST_CHECKS);
        let (rows, mut checks): (Vec<(String, i64)>, _) = (rows.fetch_all(&self.db.pool).await?, Vec::new());
        for (id, was_watched) in rows.into_iter().rev() {
            checks.extend(self.get(&id).await?.map(|report| Check { report, was_watched: was_watched != 0 }));
        }
        Ok(checks)
    }

    /// The next few reports of all accounts, by id: each with its id, its account and its site's address.
    pub async fn after(&self, id: &str) -> Result<Vec<(String, String, String, Report)>> {
        let select = query_as(
            "SELECT id, account, address, body FROM reports WHERE id > $1 AND body IS NOT NULL ORDER BY id LIMIT 100",
        );
        let rows: Vec<(_, _, _, String)> = select.bind(id).fetch_all(&self.db.pool).await?;
        rows.into_iter().map(|(id, account, address, body)| Ok((id, account, address, from_json(&body)?))).collect()
    }

    /// The secret of the report's read-only link. A new link keeps the note and the hidden checks that its site has now.
    pub async fn share(&self, id: &str, client: Option<&Client>) -> Result<Option<String>> {
        let share = query(
            "UPDATE reports SET link = $2, linked_at = $3, link_note = $4, link_hidden = $5
             WHERE id = $1 AND body IS NOT NULL AND link IS NULL",
        );
        let share = share.bind(id).bind(&super::accounts::secret()[..32]).bind(self.db.clock.now());
        let share = share
            .bind(client.and_then(|client| client.note.clone()))
            .bind(client.map(|client| to_json(&client.hidden)));
        share.execute(&self.db.pool).await?;
        Ok(query_scalar("SELECT link FROM reports WHERE id = $1 AND link IS NOT NULL")
            .bind(id)
            .fetch_optional(&self.db.pool)
            .await?)
    }

    pub async fn withdraw_link(&self, id: &str) -> Result<()> {
        query("UPDATE reports SET link = NULL, link_note = NULL WHERE id = $1").bind(id).execute(&self.db.pool).await?;
        Ok(())
    }

    /// The live links of all the site's reports in the account, the newest first.
    pub async fn links(&self, account: &str, site: &Site) -> Result<Vec<Link>> {
        let rows = query_as(
            "SELECT id, link, checked_at, linked_at, link_note, link_hidden FROM reports
             WHERE domain = $1 AND site IN ($2, 'www.' || $2) AND account = $3 AND link IS NOT NULL ORDER BY ordered_at DESC",
        );
        let rows: Vec<(_, _, _, _, _, Option<String>)> =
            rows.bind(site.domain()).bind(site.shop_name()).bind(account).fetch_all(&self.db.pool).await?;
        let link = |(order, secret, checked_at, made_at, note, hidden): (_, _, _, _, _, Option<String>)| {
            Ok(Link { order, secret, checked_at, made_at, note, hidden: from_json(hidden.as_deref().unwrap_or("[]"))? })
        };
        rows.into_iter().map(link).collect()
    }
}
