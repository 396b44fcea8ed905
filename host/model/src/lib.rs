//! Mehman's own types. They know nothing of WIT, wasmtime or SQL: `sandbox` and `store` convert to and from them.

pub mod agency;
mod agreement;
pub mod clock;
pub mod contact;
pub mod firm;
mod frontier;
mod gtin;
mod hash;
mod language;
mod link;
pub mod matching;
mod outcome;
mod product;
mod profile;
mod profile_hosts;
pub mod record;
pub mod report;
pub mod review;
pub mod revisit;
mod session;
mod shop;
mod shop_flag;
pub mod site;
mod summary;
pub mod text;
pub mod title;
pub mod user_agent;
pub mod watch;

pub use agreement::{Agreement, ComparedField, PageAgreement};
pub use frontier::{LastRead, NewPage, PageChange, PageKey, PageKind, QueuedPage};
pub use gtin::Gtin;
pub use hash::{Hex, digest};
pub use language::Language;
pub use link::Link;
pub use masked::{Masked, SafeToStore, holds_no_site_text, own_words, safe_to_store};
pub use outcome::{Ending, Halt, Outcome};
pub use product::{Absence, Availability, Fields, MatchKeys, Period, Product, ProductFlag, StoredProduct, Terms};
pub use profile::{Letters, Profile};
pub use report::{Audit, Report};
pub use shop::{CrawlCounts, FailedPage, Phase, Sample, Shop, ShopFacts};
pub use shop_flag::{SettingLine, ShopFlag};
pub use site::Site;
pub use summary::{Field, Jump, Source, Summary};

/// Names with values, in order. A name may repeat.
pub type Pairs = Vec<(String, String)>;

/// The first value of `name`.
pub fn lookup<'a>(pairs: &'a [(String, String)], name: &str) -> Option<&'a str> {
    pairs.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
}
