//! The JSON of commands, routes and exports. It is a released format, which `docs/formats.md` explains.

pub mod audit;
pub mod catalog;

use serde::Serialize;
use serde_json::{Map, Value, json};

/// Turns pairs into a JSON object. If a name repeats, its first value is kept.
pub fn object(pairs: &[(impl ToString, impl Serialize)]) -> Map<String, Value> {
    pairs.iter().rev().map(|(name, value)| (name.to_string(), json!(value))).collect()
}
