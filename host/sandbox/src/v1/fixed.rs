//! The records of `wit/guard.wit` and `wit/sitemap.wit`, the guests that are never swapped.

use wasmtime::component::{ComponentType, Lift, Lower};

use super::records;
use model::Pairs;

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

/// A page with next to nothing on it. `wit/guard.wit` explains the fields.
#[derive(Clone, Copy, ComponentType, Lift, Lower)]
#[component(record)]
pub struct ShortPage {
    pub fingerprint: u64,
    #[component(name = "is-interactive")]
    pub is_interactive: bool,
    #[component(name = "is-outage")]
    pub is_outage: bool,
}

records! {
    struct Screening {
        wall: Option<Wall>,
        #[component(name = "short-page")]
        short_page: Option<ShortPage>,
        forward: Option<String>,
    }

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
