//! The sources of products. Each owns its part of the crawl's state, works in steps, and ends with a coverage.

mod feed;
mod links;
mod sitemaps;

pub use feed::Feed;
pub use links::Links;
pub use sitemaps::Sitemaps;

/// What a source says after a step.
#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    More,
    Done,
}
