//! The one rule that decides how a crawl ended, and with that whether missing products are marked gone.

use model::own_words;
use serde::{Deserialize, Serialize};

use super::coverage::{Coverage, Gap, Limit};
use super::page::PageCounts;
use model::clock::{DAY, Millis};
use model::text::own_count;
use model::{Ending, Masked, Outcome, Source, safe_to_store};
use store::Inventory;

/// Up to this many pages that lost their product count as ordinary withdrawals, however small the shop.
const FEW_EMPTIED: u64 = 2;
/// A loss of at least this many products, and over half of all, is believed only when two crawls in a row show it.
const MANY_MISSING: u64 = 10;
/// For this long after a source has stopped covering the shop, a fallback source cannot mark its products gone.
pub const SOURCE_GRACE: Millis = 30 * DAY;

/// What a crawl found out about the shop.
#[derive(Clone, Default)]
pub struct Evidence {
    pub feed: Coverage,
    pub sitemaps: Coverage,
    pub links: Coverage,
    pub feed_items: u64,
    pub malformed: u64,
    /// How many items the feed claims to have.
    pub claimed: Option<u64>,
    /// How many product pages the sitemaps list.
    pub listed: u64,
    pub pages: PageCounts,
    pub limit_reached: Option<Limit>,
    pub inventory: Inventory,
}

safe_to_store! {
    /// What earlier crawls lead us to expect.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[serde(default)]
    pub struct Baseline {
        /// The source that the stored products came from.
        pub source: Option<Source>,
        /// When a crawl first had to fall back from `source` to a worse one.
        pub source_lost_at: Option<Millis>,
        pub malformed: u64,
        /// Whether the last crawl missed most of the products, and was not believed.
        pub has_doubted_loss: bool,
    }
}

pub struct Verdict {
    pub ending: Ending,
    /// The baseline for the next crawl.
    pub baseline: Baseline,
}

impl Verdict {
    pub fn marks_missing_gone(&self) -> bool {
        self.ending.outcome == Outcome::Complete
    }
}

pub fn decide(evidence: &Evidence, before: Baseline, now: Millis) -> Verdict {
    let Evidence { pages, inventory: Inventory { known, missing }, .. } = *evidence;
    let source = evidence.covering_source();
    let has_lost_source = before.source.is_some_and(|earlier| earlier < source);
    let mut baseline = Baseline {
        source: before.source.or(evidence.best_source_with_products()),
        source_lost_at: has_lost_source.then_some(before.source_lost_at.unwrap_or(now)),
        malformed: evidence.malformed,
        has_doubted_loss: false,
    };
    let truncated = |reason: Masked| Outcome::Truncated.because(reason);
    let ending = if let Some(limit) = evidence.limit_reached {
        baseline.source_lost_at = before.source_lost_at;
        truncated(own_words!("the limit of {} was reached", limit))
    } else if evidence.fetched() == 0 {
        without_products(evidence)
    } else if let Some(gap) = evidence.open_gap() {
        Outcome::Truncated.because(gap)
    } else if pages.failed * 10 > pages.read {
        truncated(failed_pages(pages))
    } else if pages.emptied > FEW_EMPTIED.max(pages.read / 10) {
        truncated(own_words!("{} pages no longer show their product", pages.emptied))
    } else if missing > 0 && baseline.source_lost_at.is_some_and(|lost_at| now - lost_at < SOURCE_GRACE) {
        let lost = if before.source == Some(Source::Feed) { "feed" } else { "sitemap" };
        truncated(own_words!(
            "the {} no longer covers the shop, and no other way led to {} of its products",
            lost,
            missing
        ))
    } else if missing > 0 && evidence.malformed > before.malformed {
        Outcome::Truncated.because(Gap::FeedMalformed(evidence.malformed))
    } else if missing >= MANY_MISSING && missing * 2 > known && !before.has_doubted_loss {
        baseline.has_doubted_loss = true;
        truncated(own_words!(
            "{} of {} products are missing; they are marked gone if the next crawl agrees",
            missing,
            known
        ))
    } else {
        (baseline.source, baseline.source_lost_at) = (Some(source), None);
        Ending::new(Outcome::Complete, (pages.failed > 0).then(|| failed_pages(pages)))
    };
    Verdict { ending, baseline }
}

fn without_products(evidence: &Evidence) -> Ending {
    let pages = evidence.pages;
    if pages.failed > pages.read {
        Outcome::Failed.because(failed_pages(pages))
    } else if pages.closed > pages.read {
        Outcome::BlockedByRobots.because("robots.txt closes the product pages to this bot")
    } else if pages.off_limits > pages.read {
        Outcome::Empty.because("the product addresses look like account pages, actions or files")
    } else if let Some(gap) = evidence.open_gap() {
        Outcome::Empty.because(own_words!("no product was found: {}", gap))
    } else {
        Outcome::Empty.because("no feed, sitemap or link led to a product")
    }
}

fn failed_pages(pages: PageCounts) -> Masked {
    own_words!("{} could not be read", own_count(pages.failed, "page"))
}

impl Evidence {
    fn fetched(&self) -> u64 {
        self.feed_items + self.pages.with_products
    }

    /// The first gap that no later source has closed.
    fn open_gap(&self) -> Option<&Gap> {
        let feed_gap = self.feed.gap().filter(|gap| !self.sitemaps_close(gap));
        feed_gap.or(self.sitemaps.gap()).or(self.links.gap())
    }

    fn sitemaps_close(&self, feed_gap: &Gap) -> bool {
        let has_sitemaps = matches!(self.sitemaps, Coverage::Whole | Coverage::Partial(_));
        match (feed_gap, self.claimed) {
            _ if !has_sitemaps => false,
            // Sitemaps cannot supply unread variants, because the pages of products that the feed named are not read.
            (Gap::VariantsUnread, _) => false,
            (_, None) => self.listed > 0 || self.pages.with_products > 0,
            // A feed that reached its last page may count items hidden from every visitor, so a tenth may be missing.
            (Gap::FeedShort { .. }, Some(claimed)) => self.listed.max(self.fetched()) + claimed / 10 >= claimed,
            (_, Some(claimed)) => self.listed.max(self.fetched()) >= claimed,
        }
    }

    /// The source that is trusted to list the whole shop. Sitemaps that reach the feed's claimed count rank as the
    /// feed.
    fn covering_source(&self) -> Source {
        let is_count_reached = self.claimed.is_some() && self.feed.gap().is_some_and(|gap| self.sitemaps_close(gap));
        match self.sitemaps {
            Coverage::Unused => Source::Feed,
            _ if is_count_reached => Source::Feed,
            _ if self.links == Coverage::Unused => Source::Sitemaps,
            _ => Source::Links,
        }
    }

    fn best_source_with_products(&self) -> Option<Source> {
        if self.feed_items > 0 { Some(Source::Feed) } else { (self.fetched() > 0).then(|| self.covering_source()) }
    }
}

#[cfg(test)]
mod tests {
    use super::Coverage::{Absent, Partial, Whole};
    use super::Outcome::{BlockedByRobots, Complete, Empty, Failed, Truncated};
    use super::*;

    const NOW: Millis = 100 * DAY;

    fn by_feed(items: u64) -> Evidence {
        Evidence { feed: Whole, feed_items: items, claimed: Some(items), ..Evidence::default() }
    }

    fn by_sitemaps(products: u64) -> Evidence {
        let pages = PageCounts { read: products, with_products: products, ..PageCounts::default() };
        Evidence { feed: Absent, sitemaps: Whole, listed: products, pages, ..Evidence::default() }
    }

    fn by_links(products: u64) -> Evidence {
        Evidence { sitemaps: Absent, links: Whole, listed: 0, ..by_sitemaps(products) }
    }

    fn broke() -> Coverage {
        Partial(Gap::FeedBroke("it answers 500".into()))
    }

    fn after(source: Source) -> Baseline {
        Baseline { source: Some(source), ..Baseline::default() }
    }

    impl Evidence {
        fn missing(self, missing: u64, known: u64) -> Self {
            Self { inventory: Inventory { known, missing }, ..self }
        }

        fn with(mut self, change: impl Fn(&mut Self)) -> Self {
            change(&mut self);
            self
        }
    }

    #[test]
    fn the_outcome_follows_from_coverage_and_baseline() {
        let (first, feed, sitemaps) = (Baseline::default(), after(Source::Feed), after(Source::Sitemaps));
        let lost_at = |days: i64| Baseline { source_lost_at: Some(NOW - days * DAY), ..feed };
        let half_feed =
            |listed, gap| Evidence { feed: gap, feed_items: 50, claimed: Some(100), listed, ..by_sitemaps(0) };
        let short = || Partial(Gap::FeedShort { given: 50, claimed: 100 });
        #[rustfmt::skip]
        let table = [
            ("a whole feed", by_feed(60), first, Complete),
            ("a whole feed with fewer items", by_feed(55).missing(5, 60), feed, Complete),
            ("whole sitemaps", by_sitemaps(20).missing(3, 23), sitemaps, Complete),
            ("all links", by_links(6), first, Complete),
            ("a better source", by_feed(20).missing(2, 22), sitemaps, Complete),
            ("the limit", by_sitemaps(20).with(|it| it.limit_reached = Some(Limit::Requests(22))), first, Truncated),

            ("a broken feed, then sitemaps", by_sitemaps(20).with(|it| it.feed = broke()), first, Complete),
            ("a broken feed, then links", by_links(6).with(|it| it.feed = broke()), first, Truncated),
            ("sitemaps reach the feed's count", half_feed(100, broke()).missing(1, 101), feed, Complete),
            ("sitemaps fall short of it", half_feed(95, broke()), feed, Truncated),
            ("a feed counts hidden items", half_feed(95, short()), feed, Complete),
            ("unread variants", half_feed(100, Partial(Gap::VariantsUnread)), feed, Truncated),
            ("a gap in the sitemaps", by_sitemaps(20).with(|it| it.sitemaps = Partial(Gap::SitemapsElsewhere)), first, Truncated),
            ("an unreadable sitemap, then links", by_links(2).with(|it| it.sitemaps = Partial(Gap::AddressLost)), first, Truncated),
            ("a gap in the links", by_links(6).with(|it| it.links = Partial(Gap::LinkBudget(6))), first, Truncated),

            ("the feed is closed, and pages have it all", by_sitemaps(60).missing(0, 60), feed, Complete),
            ("the feed is closed, and pages have less", by_sitemaps(59).missing(1, 60), feed, Truncated),
            ("the same after 29 days", by_sitemaps(59).missing(1, 60), lost_at(29), Truncated),
            ("the same after 31 days", by_sitemaps(59).missing(1, 60), lost_at(31), Complete),
            ("the sitemap is gone, and links have less", by_links(18).missing(2, 20), sitemaps, Truncated),

            ("a few pages failed", by_sitemaps(20).with(|it| it.pages.failed = 2), sitemaps, Complete),
            ("many pages failed", by_sitemaps(20).with(|it| it.pages.failed = 3), sitemaps, Truncated),
            ("a few pages are emptied", by_sitemaps(10).with(|it| it.pages.emptied = 2), sitemaps, Complete),
            ("many pages are emptied", by_sitemaps(10).with(|it| it.pages.emptied = 3), sitemaps, Truncated),
            ("an item has become malformed", by_feed(60).missing(1, 60).with(|it| it.malformed = 1), feed, Truncated),
            ("it was so before", by_feed(60).missing(1, 60).with(|it| it.malformed = 1), Baseline { malformed: 1, ..feed }, Complete),
            ("most products are missing", by_feed(20).missing(40, 60), feed, Truncated),
            ("for the second time", by_feed(20).missing(40, 60), Baseline { has_doubted_loss: true, ..feed }, Complete),

            ("nothing found", by_links(0).missing(60, 60), feed, Empty),
            ("nothing found, as pages fail", by_sitemaps(0).with(|it| it.pages.failed = 5), first, Failed),
            ("nothing found, as pages are closed", by_sitemaps(0).with(|it| it.pages.closed = 5), first, BlockedByRobots),
        ];
        for (case, evidence, baseline, outcome) in table {
            let verdict = decide(&evidence, baseline, NOW);
            assert_eq!(
                (verdict.ending.outcome, verdict.marks_missing_gone()),
                (outcome, outcome == Complete),
                "{case}"
            );
        }
    }

    #[test]
    fn the_baseline_moves_to_a_lesser_source_only_with_a_complete_crawl() {
        let lost = decide(&by_sitemaps(20).missing(40, 60), after(Source::Feed), NOW).baseline;
        assert_eq!((lost.source, lost.source_lost_at), (Some(Source::Feed), Some(NOW)));
        assert_eq!(decide(&by_sitemaps(20).missing(40, 60), lost, NOW + DAY).baseline, lost);
        assert_eq!(decide(&by_feed(60), lost, NOW + DAY).baseline, after(Source::Feed));
        assert_eq!(decide(&by_sitemaps(60), lost, NOW + DAY).baseline, after(Source::Sitemaps));
    }
}
