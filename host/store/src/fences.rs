//! Reads the leases of all the requests that wait at one moment in a single statement.
//!
//! Each request needs its lease read after it has asked. So a read serves only those who asked before it began, and a
//! busier database gets larger reads, not more of them.

use std::collections::HashMap;
use std::sync::Mutex;

use sqlx::{AnyPool, AssertSqlSafe, FromRow, query_as};
use tokio::sync::oneshot;

use super::{Result, parameters};
use model::clock::Millis;

const LARGEST_READ: usize = 256;

#[derive(Clone, FromRow)]
pub struct LeaseRow {
    domain: String,
    pub holder: Option<String>,
    pub lease_until: Millis,
    pub not_before: Millis,
    pub block: Option<String>,
    pub block_reason: Option<String>,
}

/// The domain's row, or the message of the database's error.
type Answer = Result<Option<LeaseRow>, String>;

#[derive(Default)]
pub struct LeaseReader {
    waiting: Mutex<Vec<(String, oneshot::Sender<Answer>)>>,
    /// Whoever holds this lock reads for all who wait.
    turn: tokio::sync::Mutex<()>,
}

impl LeaseReader {
    pub async fn read(&self, pool: &AnyPool, domain: &str) -> Result<Option<LeaseRow>> {
        loop {
            let (sender, mut receiver) = oneshot::channel();
            self.waiting.lock().unwrap().push((domain.into(), sender));
            let answer = loop {
                let _turn = tokio::select! {
                    biased;
                    answer = &mut receiver => break answer,
                    turn = self.turn.lock() => turn,
                };
                self.read_for_all(pool).await;
            };
            // The answer is lost if the reader was dropped half-way, and must then be asked for again.
            if let Ok(answer) = answer {
                return Ok(answer.map_err(|message| sqlx::Error::Io(std::io::Error::other(message)))?);
            }
        }
    }

    async fn read_for_all(&self, pool: &AnyPool) {
        let askers: Vec<_> = {
            let mut waiting = self.waiting.lock().unwrap();
            let count = waiting.len().min(LARGEST_READ);
            waiting.drain(..count).collect()
        };
        if askers.is_empty() {
            return;
        }
        // The list is filled up to a power of two, so that a connection prepares only a few statements.
        let size = askers.len().next_power_of_two();
        let select = query_as::<_, LeaseRow>(AssertSqlSafe(format!(
            "SELECT domain, holder, lease_until, not_before, block, block_reason FROM sites WHERE domain IN ({})",
            parameters(1, size)
        )));
        let select = askers.iter().cycle().take(size).fold(select, |select, (domain, _)| select.bind(domain));
        let rows: Result<HashMap<_, _>, _> = match select.fetch_all(pool).await {
            Ok(rows) => Ok(rows.into_iter().map(|row| (row.domain.clone(), row)).collect()),
            Err(sqlx::Error::Io(error)) => Err(error.to_string()),
            Err(error) => Err(error.to_string()),
        };
        for (domain, sender) in askers {
            _ = sender.send(rows.as_ref().map(|rows| rows.get(&domain).cloned()).map_err(String::clone));
        }
    }
}
