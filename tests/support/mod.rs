pub mod chromium;
pub mod client;
pub mod firefox;
pub mod guests;
mod nameserver;
mod postgres;
mod proxy;
pub mod sites;
mod tls;
mod witness;
pub mod woo;
mod workspace;

use std::time::{Duration, Instant};

pub use nameserver::{Lookup, nameserver};
pub use postgres::Postgres;
pub use proxy::Proxy;
use serde_json::Value;
pub use tls::Authority;
pub use witness::{Reply, Visit, Witness};
pub use workspace::{Output, Running, Workspace, signal};

/// Far longer than anything takes; it only keeps a broken test from hanging.
pub const PATIENCE: Duration = Duration::from_secs(180);

#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "waited in vain");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// One field of each row, as text, sorted.
pub fn column<'a>(rows: impl IntoIterator<Item = &'a Value>, field: &str) -> Vec<String> {
    let mut cells: Vec<_> =
        rows.into_iter().map(|row| row[field].as_str().map_or(row[field].to_string(), String::from)).collect();
    cells.sort();
    cells
}

/// The outcome of a crawl, and how many products it left.
pub fn tally(result: &Value) -> (&str, u64) {
    (result["outcome"].as_str().unwrap(), result["products"].as_u64().unwrap())
}

pub fn findings(result: &Value) -> Vec<String> {
    column(result["findings"].as_array().unwrap(), "id")
}

pub fn project_file(path: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
