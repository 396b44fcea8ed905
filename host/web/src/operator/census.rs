//! How the stored shops stand, from one pass over their rows.

use std::cmp::Reverse;
use std::collections::HashMap;

use anyhow::Result;
use futures_util::TryStreamExt;

use matching::stored::prices;
use model::clock::{DAY, Millis};
use model::{CrawlCounts, Outcome, Shop, ShopFlag};
use store::Store;

const SHOWN: usize = 20;
const EXAMPLES: usize = 3;

#[derive(Default)]
pub struct Census {
    pub taken_at: Millis,
    /// The shops whose last crawl has ended with products, and those of them that were visited in the last day.
    pub done: u64,
    pub done_today: u64,
    pub deferred: u64,
    pub failed: u64,
    /// The requests of the last crawls of the shops that are done or have failed.
    requests: u64,
    /// The most requests that any one unfinished crawl still needs, by what its shop advertises.
    pub longest_remainder: u64,
    /// The commonest first.
    pub causes: Vec<Cause>,
    /// The most suspicious first.
    pub doubted: Vec<Doubted>,
    pub doubted_count: usize,
}

pub struct Cause {
    pub outcome: Outcome,
    pub reason: String,
    pub shops: u64,
    pub examples: Vec<String>,
}

pub struct Doubted {
    pub name: String,
    pub flags: Vec<ShopFlag>,
    pub products: u64,
}

impl Census {
    pub async fn take(store: &Store) -> Result<Self> {
        let (mut census, mut causes) = (Self { taken_at: store.clock.now(), ..Self::default() }, HashMap::new());
        let price_flags: HashMap<_, _> = prices::flagged_shops(store).await?.into_iter().collect();
        let mut shops = store.shops.all();
        while let Some(shop) = shops.try_next().await? {
            if shop.alias_of.is_none() {
                census.note_flags(&shop, price_flags.get(shop.name.as_str()));
                census.add(&shop, &mut causes);
            }
        }
        census.causes = causes.into_values().collect();
        census.causes.sort_by_key(|cause| (Reverse(cause.shops), cause.reason.clone()));
        census.causes.truncate(SHOWN);
        census.doubted_count = census.doubted.len();
        census.doubted.sort_by_key(|shop| Reverse((ShopFlag::suspicion(&shop.flags), shop.products)));
        census.doubted.truncate(SHOWN);
        Ok(census)
    }

    /// `price_flag` is the flag that the last `mehman match` raised on this shop's prices.
    fn note_flags(&mut self, shop: &Shop, price_flag: Option<&ShopFlag>) {
        // A currency unit that was corrected automatically needs no action by the operator.
        let flags = shop.summary.iter().flat_map(|summary| &summary.flags).filter(|it| **it != ShopFlag::UnitCorrected);
        let flags: Vec<_> = flags.chain(price_flag).copied().collect();
        if !flags.is_empty() {
            self.doubted.push(Doubted { name: shop.name.to_string(), flags, products: shop.counts.fetched });
        }
    }

    fn add(&mut self, shop: &Shop, causes: &mut HashMap<String, Cause>) {
        let Some(ending) = &shop.ending else {
            let CrawlCounts { fetched, advertised, served, .. } = shop.counts;
            // A feed's answer holds many products and a page one, so the crawl's own ratio so far is used.
            let remainder =
                (advertised.unwrap_or(0).saturating_sub(fetched) * served.min(fetched)).checked_div(fetched);
            self.longest_remainder = self.longest_remainder.max(remainder.unwrap_or(0));
            return;
        };
        if ending.outcome != Outcome::Deferred {
            self.requests += u64::from(shop.counts.requests);
        }
        match ending.outcome {
            Outcome::Complete | Outcome::Truncated => {
                self.done += 1;
                self.done_today += u64::from(self.taken_at - shop.visited_at < DAY);
                return;
            }
            Outcome::Deferred => self.deferred += 1,
            _ => self.failed += 1,
        }
        let reason = ending.reason.as_ref().map(ToString::to_string).unwrap_or_default();
        // Reasons that differ only in a time or a count are one cause. Three digits are a status, which does matter.
        let is_part_of_figure = |word: &&str| word.contains(|c: char| c.is_ascii_digit()) && word.len() != 3;
        let key = format!(
            "{} {}",
            ending.outcome,
            reason.split(' ').filter(|word| !is_part_of_figure(word)).collect::<String>()
        );
        let cause =
            causes.entry(key).or_insert(Cause { outcome: ending.outcome, reason, shops: 0, examples: Vec::new() });
        cause.shops += 1;
        if cause.examples.len() < EXAMPLES {
            cause.examples.push(shop.name.to_string());
        }
    }

    /// The mean requests of a crawl. None before the first has ended.
    pub fn usual_requests(&self) -> Option<i64> {
        self.requests.checked_div(self.done + self.failed).map(|mean| mean as i64)
    }
}
