//! Reads again the pages whose reading the shop's profile has since overturned.

use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::page::{PageCounts, PageReader, Purpose};
use super::shop_visit::{ShopVisit, Stop};
use model::{Link, PageKey, Profile, QueuedPage, safe_to_store};

/// A profile that keeps changing its mind must not cost the shop its pages again and again.
const MAX_ROUNDS: u32 = 5;

safe_to_store! {
    #[derive(Clone, Default, Serialize, Deserialize)]
    #[serde(default)]
    pub struct Review {
        /// The key of the last page that this round has looked at. None between rounds.
        cursor: Option<i64>,
        rounds: u32,
    }
}

impl Review {
    pub fn is_due(&self) -> bool {
        self.cursor.is_some()
    }

    /// Begins a round if the profile denies something that it did not before.
    pub fn notice(&mut self, before: &Profile, now: &Profile) {
        if !before.overturned.has_all_of(&now.overturned) && self.rounds < MAX_ROUNDS {
            (self.cursor, self.rounds) = (Some(i64::MIN), self.rounds + 1);
        }
    }

    /// Reads one page again, or passes over a few that need it not. The store must be up to date.
    pub async fn step(&mut self, shop: &mut ShopVisit<'_>, batch: &mut Batch) -> Result<(), Stop> {
        let pages = shop
            .store()
            .frontier
            .read_pages_after(&shop.name, shop.crawl, PageKey(self.cursor.unwrap_or(i64::MAX)))
            .await?;
        let is_overturned = |page: &&QueuedPage| {
            page.last_read.as_ref().is_some_and(|read| read.premises.shares_a_word(&shop.profile.overturned))
        };
        let overturned = pages.iter().find(is_overturned);
        self.cursor = overturned.or(pages.last()).map(|page| page.key.0);
        if let Some((page, link)) = overturned.and_then(|page| Some((page, Link::parse(page.url.as_ref()?)?))) {
            // The page has been counted, and if this try fails, its first reading stands.
            let counts = &mut PageCounts::default();
            PageReader { shop, batch, counts, page, purpose: Purpose::Correction }.read(&link).await?;
        }
        Ok(())
    }
}
