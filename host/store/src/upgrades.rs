//! The steps of an upgrade that SQL alone cannot do. A migration lists them in the table `upgrades`.
//!
//! A step goes through a table in batches, and each batch is written together with the step's new position, so a
//! stopped upgrade resumes where it stood. If several processes start together, only the first to write a batch commits
//! it.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, FromRow, Row as _, query, query_as};

use super::json::{from_json, to_json};
use super::{Database, Result, matching};

/// A step, with the key of the last row that it has done.
#[derive(FromRow)]
pub struct Place {
    turn: i64,
    pub step: String,
    first_key: String,
    second_key: String,
}

#[derive(Clone, Copy)]
pub enum Column {
    Text(&'static str),
    Number(&'static str),
}

pub struct Table {
    pub name: &'static str,
    /// The two columns of the table's key. A table with a one-column key repeats that column.
    pub key: [Column; 2],
    pub columns: &'static [Column],
    pub rows_at_once: i64,
}

pub struct Row {
    key: [String; 2],
    /// The text of each of the table's `columns`, as it was read.
    stored: Vec<Option<String>>,
    /// The same columns, as they are to be written.
    pub values: Vec<Option<String>>,
}

impl Row {
    /// The JSON that was read from this column. None if it is empty or damaged.
    pub fn decode<T: DeserializeOwned>(&self, column: usize) -> Option<T> {
        from_json(self.stored[column].as_ref()?).ok()
    }

    /// As `decode`, after `convert` has given the JSON today's form.
    pub fn decode_older<T: DeserializeOwned>(&self, column: usize, convert: fn(&mut Value)) -> Option<T> {
        let mut json = self.decode(column).filter(Value::is_object)?;
        convert(&mut json);
        masked::read_back(|| serde_json::from_value(json)).ok()
    }

    pub fn encode(&mut self, column: usize, value: &impl Serialize) {
        self.values[column] = Some(to_json(value));
    }
}

impl Column {
    fn name(self) -> &'static str {
        let (Self::Text(name) | Self::Number(name)) = self;
        name
    }

    /// The SQL for parameter `number`, which is bound as text, cast to the column's type.
    fn parameter(self, number: usize) -> String {
        match self {
            Self::Text(_) => format!("${number}"),
            Self::Number(_) => format!("CAST(${number} AS BIGINT)"),
        }
    }
}

#[derive(Clone)]
pub struct Upgrades {
    pub(crate) db: Arc<Database>,
}

impl Upgrades {
    /// The next step to run. None once the store is up to date.
    pub async fn next(&self) -> Result<Option<Place>> {
        Ok(query_as("SELECT * FROM upgrades ORDER BY turn LIMIT 1").fetch_optional(&self.db.pool).await?)
    }

    pub async fn rows(&self, table: &Table, place: &Place) -> Result<Vec<Row>> {
        let [first, second] = table.key;
        let as_text = table.key.iter().chain(table.columns).map(|column| format!("CAST({} AS TEXT)", column.name()));
        // The key's columns are qualified with the table's name, or `ORDER BY` would sort their text casts, with 10
        // before 9.
        let (name, selected) = (table.name, as_text.collect::<Vec<_>>().join(", "));
        let key = format!("{name}.{}, {name}.{}", first.name(), second.name());
        let select = query(AssertSqlSafe(format!(
            "SELECT {selected} FROM {name} WHERE ({key}) > ({}, {}) ORDER BY {key} LIMIT $3",
            first.parameter(1),
            second.parameter(2)
        )));
        let select = select.bind(&place.first_key).bind(&place.second_key).bind(table.rows_at_once);
        let row = |row: AnyRow| {
            let stored: Vec<_> =
                (0..table.columns.len()).map(|index| row.try_get(2 + index)).collect::<Result<_, _>>()?;
            Ok(Row { key: [row.try_get(0)?, row.try_get(1)?], values: stored.clone(), stored })
        };
        select.fetch_all(&self.db.pool).await?.into_iter().map(row).collect()
    }

    /// Writes those rows of a batch that have changed, and moves the step on.
    pub async fn save(&self, table: &Table, place: &Place, rows: &[Row]) -> Result<()> {
        let Some(last) = rows.last() else { return self.end(place).await };
        let mut transaction = self.db.pool.begin().await?;
        let advance = query(
            "UPDATE upgrades SET first_key = $1, second_key = $2 WHERE turn = $3 AND first_key = $4 AND second_key = $5",
        );
        let advance = advance.bind(&last.key[0]).bind(&last.key[1]).bind(place.turn);
        if advance.bind(&place.first_key).bind(&place.second_key).execute(&mut *transaction).await?.rows_affected() == 0
        {
            return Ok(());
        }
        let equations = |columns: &[Column], first: usize| -> Vec<_> {
            columns
                .iter()
                .zip(first..)
                .map(|(column, number)| format!("{} = {}", column.name(), column.parameter(number)))
                .collect()
        };
        let (assignments, condition) = (equations(table.columns, 3).join(", "), equations(&table.key, 1).join(" AND "));
        let sql = format!("UPDATE {} SET {assignments} WHERE {condition}", table.name);
        for row in rows.iter().filter(|row| row.stored != row.values) {
            let update = query(AssertSqlSafe(sql.as_str())).bind(&row.key[0]).bind(&row.key[1]);
            row.values.iter().fold(update, |update, value| update.bind(value)).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Deletes the members and links of offers that are gone, and erases the text that the upgrade has replaced.
    pub async fn clear_leftovers(&self) -> Result<()> {
        let mut transaction = self.db.apart_from_matching().await?;
        matching::delete_orphans(&mut transaction).await?;
        transaction.commit().await?;
        self.db
            .erase_deleted("products, shops, samples, failures, pages, audits, reports, offers, links, reviews")
            .await
    }

    pub async fn end(&self, place: &Place) -> Result<()> {
        query("DELETE FROM upgrades WHERE turn = $1").bind(place.turn).execute(&self.db.pool).await?;
        Ok(())
    }
}
