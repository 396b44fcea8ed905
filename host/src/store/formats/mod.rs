//! The JSON inside the store's columns. It is released, so a field may be added, with a default, but never changed.

mod catalog;
mod report;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Error, Result};

/// A model type that is stored as JSON.
pub trait Stored: Sized {
    type Json: Serialize + DeserializeOwned;

    fn to_stored(&self) -> Self::Json;
    fn from_stored(json: Self::Json) -> Self;

    fn encode(&self) -> String {
        to_json(&self.to_stored())
    }

    fn decode(text: &str) -> Result<Self> {
        from_json(text).map(Self::from_stored)
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored types have string keys")
}

pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(Error::damaged)
}
