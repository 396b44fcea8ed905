//! Reports. A report outlives its record, and belongs to the account that ordered it.

use std::sync::Arc;

use sqlx::{query, query_as, query_scalar};

use super::json::{from_json, to_json};
use super::{Database, Result};
use model::clock::Millis;
use model::{Report, Site};

/// The account of whoever runs the command line.
pub const OPERATOR: &str = "";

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

    /// The last report before `report` that saw enough of the site to compare with. A report on the name with `www`
    /// added or removed counts if both checks found the home page at the same host.
    pub async fn before(&self, account: &str, site: &Site, report: &Report) -> Result<Option<Report>> {
        const LOOKED_AT: i64 = 10;
        let earlier = query_as(
            "SELECT site, id FROM reports WHERE domain = $1 AND site IN ($2, 'www.' || $2) AND account = $3 AND checked_at < $4
                 AND score IS NOT NULL
             ORDER BY checked_at DESC LIMIT $5",
        );
        let earlier =
            earlier.bind(site.domain()).bind(site.shop_name()).bind(account).bind(report.checked_at).bind(LOOKED_AT);
        let earlier: Vec<(String, String)> = earlier.fetch_all(&self.db.pool).await?;
        for (name, id) in earlier {
            let is_comparable = |it: &Report| name == site.name() || it.home_host() == report.home_host();
            if let Some(found) = self.get(&id).await?.filter(is_comparable) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The next few reports of all accounts, by id: each with its id, its account and its site's address.
    pub async fn after(&self, id: &str) -> Result<Vec<(String, String, String, Report)>> {
        let select = query_as(
            "SELECT id, account, address, body FROM reports WHERE id > $1 AND body IS NOT NULL ORDER BY id LIMIT 100",
        );
        let rows: Vec<(_, _, _, String)> = select.bind(id).fetch_all(&self.db.pool).await?;
        rows.into_iter().map(|(id, account, address, body)| Ok((id, account, address, from_json(&body)?))).collect()
    }

    /// The secret of the report's read-only link, which is made if it has none.
    pub async fn share(&self, id: &str) -> Result<Option<String>> {
        let share = query_scalar(
            "UPDATE reports SET link = COALESCE(link, $1) WHERE id = $2 AND body IS NOT NULL RETURNING link",
        );
        Ok(share.bind(&super::accounts::secret()[..32]).bind(id).fetch_all(&self.db.pool).await?.pop())
    }

    pub async fn withdraw_link(&self, id: &str) -> Result<()> {
        query("UPDATE reports SET link = NULL WHERE id = $1").bind(id).execute(&self.db.pool).await?;
        Ok(())
    }

    /// The last report before `time`, with or without a score. A deferred check says nothing about the site, and is
    /// skipped.
    pub async fn any_before(&self, account: &str, site: &Site, time: Millis) -> Result<Option<Report>> {
        let body = query_scalar(
            "SELECT body FROM reports WHERE domain = $1 AND site IN ($2, 'www.' || $2) AND account = $3 AND checked_at < $4
                 AND outcome <> 'deferred'
             ORDER BY checked_at DESC LIMIT 1",
        );
        let body = body
            .bind(site.domain())
            .bind(site.shop_name())
            .bind(account)
            .bind(time)
            .fetch_optional(&self.db.pool)
            .await?;
        body.map(|body: String| from_json(&body)).transpose()
    }
}
