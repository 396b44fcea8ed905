//! The JSON that commands, routes and exports give. `docs/formats.md` explains it, and it is released.

pub mod audit;
pub mod catalog;

use serde_json::{Map, Value};

/// The first value of each name.
pub fn object<T: Clone + Into<Value>>(pairs: &[(String, T)]) -> Map<String, Value> {
    pairs.iter().rev().map(|(name, value)| (name.clone(), value.clone().into())).collect()
}
