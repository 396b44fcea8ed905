//! The JSON that commands, routes and exports give. `docs/formats.md` explains it, and it is released.

pub mod audit;
pub mod catalog;

use serde::Serialize;
use serde_json::{Map, Value, json};

/// The first value of each name.
pub fn object(pairs: &[(impl ToString, impl Serialize)]) -> Map<String, Value> {
    pairs.iter().rev().map(|(name, value)| (name.to_string(), json!(value))).collect()
}
