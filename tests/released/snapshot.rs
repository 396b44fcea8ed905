//! What a release said of its own store, and how a frozen store is written and restored.

use std::collections::BTreeMap;
use std::process::Command;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::sites::LEAKED_PHONES;
use super::{frozen, read_frozen, write_frozen};
use crate::support::Workspace;

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub taken_at: Timestamp,
    /// The token of the account that placed the orders.
    pub token: String,
    pub done_order: String,
    pub open_order: String,
    pub report: Value,
    /// What each command printed.
    pub printed: BTreeMap<String, Vec<Value>>,
    /// What each route of the API answered.
    #[serde(default)]
    pub answered: BTreeMap<String, Value>,
    /// The jobs that waited in PostgreSQL's queue, whose tables are the engine's and so are not in the dump.
    pub jobs: Vec<Value>,
}

fn database_of(space: &Workspace) -> &'static str {
    if space.postgres.is_some() { "postgres" } else { "sqlite" }
}

pub fn freeze(space: &Workspace, snapshot: &Snapshot) {
    write_frozen(&format!("{}/snapshot.json", database_of(space)), json!(snapshot).to_string());
    let Some(url) = &space.postgres else {
        return write_frozen("sqlite/store.db", std::fs::read(space.path("mehman.db")).unwrap());
    };
    let dump = Command::new("pg_dump").args(["--table=public.*", "--inserts", "--no-owner", url]).output().unwrap();
    let dump = String::from_utf8(dump.stdout).unwrap();
    // Comments, settings and psql's own commands differ between versions of PostgreSQL.
    let is_noise =
        |line: &str| line.is_empty() || ["--", "SET ", "SELECT ", "\\"].iter().any(|start| line.starts_with(start));
    write_frozen("postgres/store.sql", dump.lines().filter(|line| !is_noise(line)).collect::<Vec<_>>().join("\n"));
}

/// Gives the workspace the release's store. The snapshot has masks in place of the phones that the release let through.
pub fn restore(space: &Workspace, release: &str) -> Snapshot {
    match space.postgres {
        Some(_) => _ = space.sql(&read_frozen(release, "postgres/store.sql")),
        None => space.write("mehman.db", std::fs::read(frozen(release, "sqlite/store.db")).unwrap()),
    }
    let snapshot = read_frozen(release, &format!("{}/snapshot.json", database_of(space)));
    serde_json::from_str(&LEAKED_PHONES.iter().fold(snapshot, |text, phone| text.replace(phone, "[phone]"))).unwrap()
}

pub fn waiting_jobs(space: &Workspace) -> Vec<Value> {
    if space.postgres.is_none() {
        return Vec::new();
    }
    let jobs = space.sql(
        "SELECT json_build_object('task', identifier, 'payload', payload)::text
         FROM graphile_worker._private_jobs JOIN graphile_worker._private_tasks AS tasks ON tasks.id = task_id",
    );
    jobs.iter().map(|job| job.parse().unwrap()).collect()
}

/// What a command prints, without the lines about running processes.
pub fn stored_lines(space: &Workspace, command: &str) -> Vec<Value> {
    let mut lines = space.json(command);
    lines.retain(|line| line["kind"] != "queue" && line["kind"] != "worker");
    lines
}

/// A later release may add fields, and must keep the released ones as they are.
pub fn assert_holds(now: &Value, released: &Value, place: &str) {
    match (now, released) {
        (Value::Object(now), Value::Object(released)) => {
            for (name, value) in released {
                let place = format!("{place}.{name}");
                assert_holds(now.get(name).unwrap_or_else(|| panic!("{place} is missing")), value, &place);
            }
        }
        (Value::Array(now), Value::Array(released)) => {
            assert_eq!(now.len(), released.len(), "{place}");
            now.iter().zip(released).for_each(|(now, released)| assert_holds(now, released, place));
        }
        _ => assert_eq!(now, released, "{place}"),
    }
}
