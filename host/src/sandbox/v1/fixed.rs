//! The records of `wit/guard.wit` and `wit/sitemap.wit`, the guests that are never swapped.

use wasmtime::component::{ComponentType, Lower};

use super::records;
use crate::model::Pairs;

#[derive(Clone, Copy, ComponentType, Lower)]
#[component(enum)]
#[repr(u8)]
pub enum TextKind {
    #[component(name = "prose")]
    Prose,
    #[component(name = "address")]
    Address,
    #[component(name = "identifier")]
    Identifier,
}

records! {
    struct Wall {
        kind: String,
        vendor: String,
    }

    struct SitemapEntry {
        url: String,
        modified: Option<String>,
    }

    struct SitemapReading {
        #[component(name = "is-index")]
        is_index: bool,
        entries: Vec<SitemapEntry>,
        flaw: Option<String>,
        extra: Pairs,
    }
}
