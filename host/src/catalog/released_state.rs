//! Reads a crawl's state, also in the form that release 0.1.0 saved.

use serde::Deserialize;

use super::coverage::Gap;
use super::page::PageCounts;
use super::sources::{Feed, Links, Sitemaps};
use super::state::CrawlState;
use super::verdict::Baseline;
use crate::model::Masked;
use crate::model::Source;
use crate::store::{Result, Store};

pub async fn load(store: &Store, shop: &str) -> Result<Option<CrawlState>> {
    let state = store.crawl_state(shop).await?.map(|saved| match saved {
        Saved::Released { stage, progress } => convert(stage, progress),
        Saved::Current(state) => state,
    });
    // The release saved a blank state for an alias.
    Ok(state.filter(|state| !state.origin.is_empty()))
}

#[derive(Deserialize)]
#[serde(untagged)]
#[expect(clippy::large_enum_variant, reason = "it lives only while one state is read")]
enum Saved {
    Released {
        stage: Stage,
        #[serde(flatten)]
        progress: Progress,
    },
    Current(CrawlState),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Stage {
    Feeds,
    /// With how many of the usual paths had been tried.
    Sitemaps(usize),
    Links,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Progress {
    origin: String,
    feeds: Vec<Masked>,
    has_forerunner: bool,
    has_sitemap: bool,
    /// Of the feed and the pages together.
    fetched: u64,
    claimed: Option<u64>,
    listed: u64,
    malformed: u64,
    pages_read: u64,
    pages_failed: u64,
    pages_emptied: u64,
    pages_closed: u64,
    pages_off_limits: u64,
    pages_waiting: i64,
    links_followed: u32,
    served: u64,
    turn: i64,
    barren_products: u32,
    barren_doubtful: u32,
    has_doubtful_yield: bool,
    gap: Option<String>,
    feed_gap: Option<String>,
}

fn convert(stage: Stage, old: Progress) -> CrawlState {
    let (source, guesses) = match stage {
        Stage::Feeds => (Source::Feed, 0),
        Stage::Sitemaps(guesses) => (Source::Sitemaps, guesses),
        Stage::Links => (Source::Links, 0),
    };
    let pages_with_products = old.fetched.min(old.pages_read);
    let pages = PageCounts {
        read: old.pages_read,
        with_products: pages_with_products,
        failed: old.pages_failed,
        emptied: old.pages_emptied,
        closed: old.pages_closed,
        off_limits: old.pages_off_limits,
        served: 0,
    };
    let mut feed = Feed::new(old.feeds);
    (feed.items, feed.answers) = (old.fetched - pages_with_products, old.served);
    (feed.claimed, feed.malformed, feed.gap) = (old.claimed, old.malformed, old.feed_gap.map(Gap::Other));
    feed.has_unread_variants = source == Source::Feed && old.gap.is_some();
    let mut sitemaps = Sitemaps::default();
    if source != Source::Feed {
        (sitemaps.has_begun, sitemaps.guesses, sitemaps.has_pages) = (true, guesses, old.has_sitemap);
        (sitemaps.listed, sitemaps.gap) = (old.listed, old.gap.map(Gap::Other));
        (sitemaps.barren_products, sitemaps.barren_doubtful) = (old.barren_products, old.barren_doubtful);
        sitemaps.has_doubtful_yield = old.has_doubtful_yield;
    }
    let mut links = Links { has_begun: source == Source::Links, followed: old.links_followed, ..Links::default() };
    *(if source == Source::Links { &mut links.pages } else { &mut sitemaps.pages }) = pages;
    CrawlState {
        first_origin: old.origin.clone(),
        origin: old.origin,
        source: Some(source),
        feed,
        sitemaps,
        links,
        next_position: old.turn + 1,
        pages_waiting: old.pages_waiting,
        has_previous_crawl: old.has_forerunner,
        baseline: Baseline {
            source: (old.fetched > 0).then_some(source),
            malformed: old.malformed,
            ..Baseline::default()
        },
        ..CrawlState::default()
    }
}
