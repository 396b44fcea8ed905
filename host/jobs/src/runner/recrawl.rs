//! Queues the shops that are due again: all after one fixed time, or each by its own pace within a budget.

use std::collections::HashSet;

use anyhow::Result;
use futures_util::TryStreamExt;

use super::{CrawlBatch, Runner};
use model::clock::{DAY, HOUR, Millis};
use model::revisit::{self, ChangeRecord};
use model::{Outcome, Phase, Shop, Site};

/// This is the longest wait under a budget, unless `recrawl_days` is set or the budget is too small for it.
const LONGEST_DAYS: u32 = 45;
/// This is the longest wait of a shop that has been down at every visit so far, since it may well have goods.
const UNSEEN_DAYS: f64 = 7.0;
/// A crawl is charged to the budget for this long. It is just short of a day, so that a daily run finds a fresh budget.
const CHARGED_FOR: Millis = DAY - HOUR / 6;

/// A shop that may be crawled again.
struct Candidate {
    site: Site,
    visited_at: Millis,
    changes: ChangeRecord,
    was_down: bool,
}

impl Candidate {
    fn of(shop: &Shop) -> Self {
        let learned = shop.summary.as_ref().map(|summary| summary.changes).filter(|changes| changes.requests > 0);
        // A shop that was last crawled by release 0.1, or never to its end, has only its counts to go by.
        let changes = learned.unwrap_or_else(|| ChangeRecord::guessed(shop.counts.fetched, shop.counts.requests));
        let outcome = shop.ending.as_ref().map(|ending| ending.outcome);
        let was_down = matches!(outcome, Some(Outcome::Unreachable | Outcome::RobotsUnavailable | Outcome::Deferred));
        Self { site: shop.site.clone(), visited_at: shop.visited_at, changes, was_down }
    }

    /// The time since the last visit, in multiples of the shop's wait.
    fn lateness(&self, planned_days: f64, longest_days: f64, now: Millis) -> f64 {
        let days = |time: Millis| time as f64 / DAY as f64;
        if self.was_down && self.changes.seen_at == 0 {
            return days(now - self.visited_at) / planned_days.min(UNSEEN_DAYS);
        }
        // A shop that has given nothing for a while waits as long again, so a dead one costs less and less.
        let silent_days = if self.changes.seen_at == 0 { 0.0 } else { days(self.visited_at - self.changes.seen_at) };
        days(now - self.visited_at) / planned_days.max(silent_days.min(longest_days))
    }
}

impl Runner {
    pub(super) async fn queue_recrawls(&self) -> Result<()> {
        let settings = &self.services.config.worker;
        match (settings.recrawl_budget, settings.recrawl_days) {
            (Some(budget), days) => self.queue_within(budget.get(), days.unwrap_or(LONGEST_DAYS)).await,
            (None, Some(days)) => self.queue_all_after(days).await,
            (None, None) => Ok(()),
        }
    }

    async fn queue_all_after(&self, days: u32) -> Result<()> {
        let (store, mut last_name) = (&self.services.store, String::new());
        // A shop that two names lead to is crawled once in `recrawl_days`, whichever name comes due.
        let since = store.clock.now() - Millis::from(days) * DAY;
        loop {
            let due = store.shops.due_after(&last_name, since).await?;
            let Some(last) = due.last() else { return Ok(()) };
            last_name = last.shop_name();
            self.queue().await?.add(due.into_iter().map(|site| CrawlBatch::first(site, since))).await?;
        }
    }

    /// Queues the most overdue shops until the day's budget is spent. A shop that still waits in the queue is chosen
    /// again next time, and so is counted once.
    async fn queue_within(&self, budget: u64, longest_days: u32) -> Result<()> {
        let (store, longest_days) = (&self.services.store, f64::from(longest_days));
        let banned: HashSet<_> = store.sites.bans().await?.into_iter().map(|(domain, _)| domain).collect();
        let (now, mut candidates, mut spent) = (store.clock.now(), Vec::new(), 0);
        let mut shops = store.shops.all();
        while let Some(shop) = shops.try_next().await? {
            let candidate = Candidate::of(&shop);
            if now - shop.visited_at < CHARGED_FOR {
                let expected = if shop.phase == Phase::Unfinished { candidate.changes.requests } else { 0 };
                spent += u64::from(shop.counts.requests.max(expected));
            }
            let is_skipped = shop.ending.as_ref().is_some_and(|ending| ending.outcome == Outcome::Excluded);
            if !is_skipped && !banned.contains(&shop.site.domain()) {
                candidates.push(candidate);
            }
        }

        let records: Vec<_> = candidates.iter().map(|candidate| candidate.changes).collect();
        let waits = revisit::waits(&records, budget as f64, longest_days);
        let with_lateness =
            candidates.into_iter().zip(waits).map(|(it, wait)| (it.lateness(wait, longest_days, now), it));
        let mut due: Vec<_> = with_lateness.filter(|(lateness, _)| *lateness >= 1.0).collect();
        due.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        let mut jobs = Vec::new();
        for (_, shop) in due {
            if spent >= budget {
                break;
            }
            spent += u64::from(shop.changes.requests.max(1));
            jobs.push(CrawlBatch::first(shop.site, shop.visited_at));
        }
        self.queue().await?.add(jobs).await
    }
}
