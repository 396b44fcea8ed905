//! A domain's row: its lease, its next allowed time and its ban.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use sqlx::{Any, Executor, FromRow, query, query_as};

use super::shared_read::KeyedRow;
use super::{Database, Error, Result, Transaction, ending};
use model::clock::{Clock, Millis, millis};
use model::{Ending, Outcome};

/// The length of a lease, and so the time after which a dead process's site is free again.
pub const LEASE: Duration = Duration::from_secs(15);

/// A claim to a domain. The store honours it only while `holder` is the one in the domain's row.
#[derive(Clone)]
pub struct Hold {
    pub domain: String,
    pub holder: String,
}

/// What decides when the site may next be asked, by this process or the next.
#[derive(Clone, Copy, Default, PartialEq, FromRow)]
pub struct Timing {
    pub last_response: Millis,
    /// The pause that was in force at the last response, perhaps in another job.
    pub pause: Millis,
    /// The end of a wait that the site has asked for.
    pub not_before: Millis,
    /// How often refusals have doubled the pause, and how many good answers have come since the last one.
    pub doublings: i64,
    pub good_answers: i64,
    /// Since when every look-up of the name has failed.
    pub dns_failing_since: Option<Millis>,
}

/// The store's answer to the lease check before a request.
pub struct Fence {
    /// For how long the domain is surely still ours.
    pub left: Duration,
    pub not_before: Millis,
}

#[derive(Clone, FromRow)]
pub struct LeaseRow {
    domain: String,
    holder: Option<String>,
    lease_until: Millis,
    not_before: Millis,
    block: Option<String>,
    block_reason: Option<String>,
}

impl KeyedRow for LeaseRow {
    fn select(keys: &str) -> String {
        format!(
            "SELECT domain, holder, lease_until, not_before, block, block_reason FROM sites WHERE domain IN ({keys})"
        )
    }

    fn key(&self) -> &str {
        &self.domain
    }
}

/// One process's use of a server, which lasts until the last of its leases there ends.
#[derive(Clone, FromRow)]
pub struct ServerUse {
    server: String,
    until: Millis,
}

impl KeyedRow for ServerUse {
    fn select(keys: &str) -> String {
        format!("SELECT server, MAX(lease_until) AS until FROM sites WHERE server IN ({keys}) GROUP BY server, process")
    }

    fn key(&self) -> &str {
        &self.server
    }
}

#[derive(Clone)]
pub struct Sites {
    pub(crate) db: Arc<Database>,
}

impl Sites {
    pub fn clock(&self) -> &Clock {
        &self.db.clock
    }

    /// Takes the domain's lease. None while someone else holds it. A dead holder may have had a response at any time
    /// until its lease ended, so that end counts as the last response.
    pub async fn claim(&self, hold: &Hold, process: &str) -> Result<Option<Timing>> {
        let now = self.db.clock.now();
        let claim = query_as(
            "INSERT INTO sites (domain, holder, process, lease_until) VALUES ($1, $2, $3, $4)
             ON CONFLICT (domain) DO UPDATE SET holder = $2, process = $3, lease_until = $4, server = NULL,
                 last_response = CASE WHEN sites.holder IS NULL THEN sites.last_response ELSE sites.lease_until END
             WHERE sites.holder IS NULL OR sites.lease_until < $5
             RETURNING last_response, pause, not_before, doublings, good_answers, dns_failing_since",
        );
        let claim = claim.bind(&hold.domain).bind(&hold.holder).bind(process).bind(now + millis(LEASE)).bind(now);
        Ok(claim.fetch_all(&self.db.pool).await?.pop())
    }

    pub async fn renew_leases(&self, process: &str) -> Result<()> {
        self.db.set_clock().await?;
        let renewal = query("UPDATE sites SET lease_until = $1 WHERE process = $2");
        renewal.bind(self.db.clock.now() + millis(LEASE)).bind(process).execute(&self.db.heartbeat).await?;
        Ok(())
    }

    pub async fn save_timing(&self, hold: &Hold, timing: Timing) -> Result<()> {
        save_timing(&self.db.pool, hold, timing).await
    }

    /// How many leases one transaction may release. On PostgreSQL, a transaction over many rows could deadlock with the
    /// renewal of leases, which locks them in its own order.
    pub fn releases_at_once(&self) -> usize {
        if self.db.is_postgres { 1 } else { 200 }
    }

    /// Frees many domains in one transaction, each with its last timing.
    pub async fn release(&self, holds: &[(Hold, Option<Timing>)]) -> Result<()> {
        let mut transaction = self.db.pool.begin().await?;
        for (hold, timing) in holds {
            if let Some(timing) = timing {
                save_timing(&mut *transaction, hold, *timing).await?;
            }
            let release = query(
                "UPDATE sites SET holder = NULL, process = NULL, server = NULL WHERE domain = $1 AND holder = $2",
            );
            release.bind(&hold.domain).bind(&hold.holder).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn note_server(&self, hold: &Hold, address: IpAddr) -> Result<()> {
        let note = query("UPDATE sites SET server = $1 WHERE domain = $2 AND holder = $3");
        note.bind(address.to_string()).bind(&hold.domain).bind(&hold.holder).execute(&self.db.pool).await?;
        Ok(())
    }

    /// How many processes hold a site on this server.
    pub async fn processes_at_server(&self, address: IpAddr) -> Result<u32> {
        let (now, uses) = (self.db.clock.now(), self.db.server_uses.read(&address.to_string()).await?);
        Ok(uses.iter().filter(|server_use| server_use.until > now).count() as u32)
    }

    /// Checks, before a request, that the lease is still ours and that the site is not banned.
    pub async fn fence(&self, hold: &Hold) -> Result<Fence> {
        loop {
            let row = self.db.leases.read(&hold.domain).await?.pop();
            let row = row.filter(|row| row.holder.as_ref() == Some(&hold.holder)).ok_or_else(lost_lease)?;
            let left = Duration::from_millis((row.lease_until - self.db.clock.now()).max(0) as u64);
            match ending(row.block, row.block_reason) {
                Some(ending) => return Err(Error::VisitEnded(ending)),
                None if left > LEASE / 3 => return Ok(Fence { left, not_before: row.not_before }),
                // The heartbeat is late, but no one has taken the domain, so the lease is renewed here.
                None => self.db.fenced(hold).await?.commit().await?,
            }
        }
    }

    /// Bans the domain. A ban for a challenge never replaces an owner's request to be left alone.
    pub async fn ban(&self, domain: &str, ending: &Ending) -> Result<()> {
        let block = query(
            "INSERT INTO sites (domain, block, block_reason) VALUES ($1, $2, $3)
             ON CONFLICT (domain) DO UPDATE SET block = $2, block_reason = $3
             WHERE sites.block IS NULL OR sites.block <> 'forgotten'",
        );
        block
            .bind(domain)
            .bind(ending.outcome.to_string())
            .bind(ending.reason.as_deref())
            .execute(&self.db.pool)
            .await?;
        Ok(())
    }

    pub async fn ban_of(&self, domain: &str) -> Result<Option<Ending>> {
        let row = query_as("SELECT block, block_reason FROM sites WHERE domain = $1").bind(domain);
        Ok(row.fetch_optional(&self.db.pool).await?.and_then(|(outcome, reason)| ending(outcome, reason)))
    }

    /// Lifts the domain's ban. A wait that the site has asked for stays in force.
    pub async fn lift_ban(&self, domain: &str) -> Result<()> {
        query("UPDATE sites SET block = NULL, block_reason = NULL WHERE domain = $1")
            .bind(domain)
            .execute(&self.db.pool)
            .await?;
        Ok(())
    }

    pub async fn bans(&self) -> Result<Vec<(String, Ending)>> {
        let rows = query_as("SELECT domain, block, block_reason FROM sites WHERE block IS NOT NULL ORDER BY domain");
        let rows = rows.fetch_all(&self.db.pool).await?.into_iter();
        Ok(rows.filter_map(|(domain, outcome, reason)| Some((domain, ending(outcome, reason)?))).collect())
    }

    pub async fn not_before(&self, domain: &str) -> Result<Millis> {
        let row = sqlx::query_scalar("SELECT not_before FROM sites WHERE domain = $1").bind(domain);
        Ok(row.fetch_optional(&self.db.pool).await?.unwrap_or(0))
    }
}

impl Database {
    /// Begins a write about a site, unless the lease is lost or the site has been forgotten meanwhile.
    pub(super) async fn fenced(&self, hold: &Hold) -> Result<Transaction> {
        let mut transaction = self.pool.begin().await?;
        let row = query_as(
            "UPDATE sites SET lease_until = $1 WHERE domain = $2 AND holder = $3 RETURNING block, block_reason",
        );
        let row = row.bind(self.clock.now() + millis(LEASE)).bind(&hold.domain).bind(&hold.holder);
        let (outcome, reason) = row.fetch_all(&mut *transaction).await?.pop().ok_or_else(lost_lease)?;
        match ending(outcome, reason) {
            Some(ending) if ending.outcome == Outcome::Forgotten => Err(Error::VisitEnded(ending)),
            _ => Ok(transaction),
        }
    }
}

/// Saves the timing if the lease is still held. A wait that the site has asked for is stored even if the lease is lost,
/// and is never shortened.
async fn save_timing(store: impl Executor<'_, Database = Any>, hold: &Hold, timing: Timing) -> Result<()> {
    let save = query(
        "UPDATE sites SET not_before = CASE WHEN not_before < $3 THEN $3 ELSE not_before END,
             last_response = CASE WHEN holder = $5 THEN $1 ELSE last_response END,
             pause = CASE WHEN holder = $5 THEN $2 ELSE pause END,
             doublings = CASE WHEN holder = $5 THEN $6 ELSE doublings END,
             good_answers = CASE WHEN holder = $5 THEN $7 ELSE good_answers END,
             dns_failing_since = CASE WHEN holder = $5 THEN $8 ELSE dns_failing_since END
         WHERE domain = $4",
    );
    let save = save.bind(timing.last_response).bind(timing.pause).bind(timing.not_before);
    let save = save.bind(&hold.domain).bind(&hold.holder);
    let save = save.bind(timing.doublings).bind(timing.good_answers).bind(timing.dns_failing_since);
    save.execute(store).await?;
    Ok(())
}

fn lost_lease() -> Error {
    Error::VisitEnded(Ending::lost_lease())
}
