//! The JSON inside the store's columns.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Error, Result};

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored types have string keys")
}

pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    masked::read_back(|| serde_json::from_str(text)).map_err(Error::damaged)
}
