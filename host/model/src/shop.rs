//! A shop, and how its newest crawl went.

use serde::{Deserialize, Serialize};

use super::{Ending, Masked, PageKey, Site, Summary, holds_no_site_text, safe_to_store};
use crate::clock::Millis;

safe_to_store! {
    #[derive(Clone)]
    pub struct Shop {
        pub name: Masked,
        /// The shop's address as it was last given.
        pub site: Site,
        /// The shop that this name's home page redirected to at the last visit.
        pub redirects_to: Option<Masked>,
        /// The shop that this one has moved to. The field stays set even if the old domain lapses later.
        pub alias_of: Option<Masked>,
        pub facts: ShopFacts,
        /// When the newest crawl began, which is also that crawl's id. It is 0 before the first.
        pub crawl: Millis,
        pub phase: Phase,
        pub counts: CrawlCounts,
        /// How the last visit ended. None if it was stopped or paused.
        pub ending: Option<Ending>,
        pub visited_at: Millis,
        /// The summary of the last crawl that ran to its end.
        pub summary: Option<Summary>,
    }
}

impl Shop {
    pub fn new(site: &Site) -> Self {
        Self {
            name: Self::name_of(site),
            site: site.clone(),
            redirects_to: None,
            alias_of: None,
            facts: ShopFacts::default(),
            crawl: 0,
            phase: Phase::NotBegun,
            counts: CrawlCounts::default(),
            ending: None,
            visited_at: 0,
            summary: None,
        }
    }

    /// The name that the site's products are stored under.
    pub fn name_of(site: &Site) -> Masked {
        masked::from_guard(site.shop_name())
    }

    pub fn was_read(&self) -> bool {
        self.ending.as_ref().is_some_and(|ending| ending.outcome.was_read())
    }
}

safe_to_store! {
    /// An address that a crawl could not read, and why.
    pub struct FailedPage {
        pub page: PageKey,
        pub url: Masked,
        pub reason: Masked,
    }
}

/// How far the last attempt to crawl a shop got.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Phase {
    /// It did not get past robots.txt and the home page, or there has been no attempt.
    NotBegun,
    /// The crawl is under way or was cut short, and the next visit resumes it.
    Unfinished,
    /// The crawl is over, and the next visit begins a new one.
    Ended,
}

safe_to_store! {
    /// The figures that are reported of a crawl. `docs/formats.md` explains them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[serde(default)]
    pub struct CrawlCounts {
        pub fetched: u64,
        #[serde(rename = "claimed")]
        pub advertised: Option<u64>,
        pub malformed: u64,
        pub pages_failed: u64,
        pub pages_closed: u64,
        pub pages_skipped: u64,
        pub requests: u32,
        /// How many feed answers and pages the shop has served. While this grows, the crawl is making progress.
        pub served: u64,
    }
}

safe_to_store! {
    /// What the home page says of the shop (C5).
    #[derive(Clone, Default, Serialize, Deserialize)]
    pub struct ShopFacts {
        pub platform: Option<Masked>,
        pub title: Option<Masked>,
        pub trust_seal: Option<Masked>,
        pub currency: Option<Masked>,
    }

    /// The scrubbed HTML of a page (C16).
    #[derive(Clone)]
    pub struct Sample {
        pub page: PageKey,
        pub url: Masked,
        pub html: Masked,
    }
}

holds_no_site_text!(Phase);
