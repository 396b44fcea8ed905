//! Batches concurrent lookups by key into one SELECT.
//!
//! A lease check must not see stale rows, so each SELECT serves only the callers that were waiting before it began. A
//! busier database thus gets larger queries, not more of them.

use std::collections::HashMap;
use std::sync::Mutex;

use sqlx::any::AnyRow;
use sqlx::{AnyPool, AssertSqlSafe, FromRow, query_as};
use tokio::sync::oneshot;

use super::{Result, padded, parameters};

const LARGEST_READ: usize = 256;

/// A row that requests ask for by a key.
pub trait KeyedRow: Clone + Send + Unpin + for<'r> FromRow<'r, AnyRow> {
    /// Returns the SELECT statement. `keys` holds the placeholders for its `IN` list, such as `$1, $2`.
    fn select(keys: &str) -> String;

    fn key(&self) -> &str;
}

/// A key's rows, or the message of the database's error.
type Answer<Row> = Result<Vec<Row>, String>;
type Asker<Row> = (String, oneshot::Sender<Answer<Row>>);

pub struct SharedReader<Row> {
    pool: AnyPool,
    waiting: Mutex<Vec<Asker<Row>>>,
    /// Whoever holds this lock reads for all who wait.
    turn: tokio::sync::Mutex<()>,
}

impl<Row: KeyedRow> SharedReader<Row> {
    pub fn new(pool: AnyPool) -> Self {
        Self { pool, waiting: Mutex::default(), turn: Default::default() }
    }

    pub async fn read(&self, key: &str) -> Result<Vec<Row>> {
        loop {
            let (sender, mut receiver) = oneshot::channel();
            self.waiting.lock().unwrap().push((key.into(), sender));
            let answer = loop {
                let _turn = tokio::select! {
                    biased;
                    answer = &mut receiver => break answer,
                    turn = self.turn.lock() => turn,
                };
                self.read_for_all().await;
            };
            // If the caller that ran the shared query was cancelled, no answer arrives, so this caller queues again.
            if let Ok(answer) = answer {
                return Ok(answer.map_err(|message| sqlx::Error::Io(std::io::Error::other(message)))?);
            }
        }
    }

    async fn read_for_all(&self) {
        let askers: Vec<_> = {
            let mut waiting = self.waiting.lock().unwrap();
            let count = waiting.len().min(LARGEST_READ);
            waiting.drain(..count).collect()
        };
        if askers.is_empty() {
            return;
        }
        let keys = padded(&askers.iter().map(|(key, _)| key.as_str()).collect::<Vec<_>>());
        let select = query_as::<_, Row>(AssertSqlSafe(Row::select(&parameters(1, keys.len()))));
        let select = keys.into_iter().fold(select, |select, key| select.bind(key));
        let rows = match select.fetch_all(&self.pool).await {
            Ok(rows) => Ok(by_key(rows)),
            Err(sqlx::Error::Io(error)) => Err(error.to_string()),
            Err(error) => Err(error.to_string()),
        };
        for (key, sender) in askers {
            _ = sender
                .send(rows.as_ref().map(|rows| rows.get(&key).cloned().unwrap_or_default()).map_err(String::clone));
        }
    }
}

fn by_key<Row: KeyedRow>(rows: Vec<Row>) -> HashMap<String, Vec<Row>> {
    let mut groups: HashMap<_, Vec<_>> = HashMap::new();
    for row in rows {
        groups.entry(row.key().to_owned()).or_default().push(row);
    }
    groups
}
