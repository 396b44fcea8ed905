//! Reads again the pages whose reading the shop's profile has since overturned.

use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::page::{PageCounts, PageReader, Purpose};
use super::shop_visit::{ShopVisit, Stop};
use model::{Link, PageKey, Profile, QueuedPage, safe_to_store};

/// Most rounds of rereading in a crawl, so that an unstable profile cannot have the same pages fetched endlessly.
const MAX_ROUNDS: u32 = 5;
const PAGES_IN_A_STEP: usize = 50;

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

    /// Starts a round of rereading if the profile has overturned something new.
    pub fn notice(&mut self, before: &Profile, now: &Profile) {
        if !before.overturned.has_all_of(&now.overturned) && self.rounds < MAX_ROUNDS {
            (self.cursor, self.rounds) = (Some(i64::MIN), self.rounds + 1);
        }
    }

    /// Reads one overturned page again, or skips a few pages that are unaffected. The store must be up to date.
    pub async fn step(&mut self, shop: &mut ShopVisit<'_>, batch: &mut Batch) -> Result<(), Stop> {
        let pages = shop
            .store()
            .frontier
            .read_pages_after(&shop.name, shop.crawl, PageKey(self.cursor.unwrap_or(i64::MAX)), PAGES_IN_A_STEP)
            .await?;
        let is_overturned = |page: &&QueuedPage| {
            page.last_read.as_ref().is_some_and(|read| read.premises.shares_a_word(&shop.profile.overturned))
        };
        let overturned = pages.iter().find(is_overturned);
        self.cursor = overturned.or(pages.get(PAGES_IN_A_STEP - 1)).map(|page| page.key.0);
        if let Some((page, link)) = overturned.and_then(|page| Some((page, Link::parse(page.url.as_ref()?)?))) {
            // The counts are discarded because the page is already counted. If this try fails, the first reading is
            // kept.
            let counts = &mut PageCounts::default();
            PageReader { shop, batch, counts, page, purpose: Purpose::Correction }.read(&link).await?;
        }
        Ok(())
    }
}
