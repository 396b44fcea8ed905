//! From one sitemap file to queued addresses.

use std::sync::Arc;

use tokio::sync::OwnedSemaphorePermit;

use super::Sitemaps;
use crate::catalog::batch::Batch;
use crate::catalog::coverage::Gap;
use crate::catalog::frontier::{self, Frontier, Listed};
use crate::catalog::shop_visit::{ShopVisit, Stop};
use gate::{Failure, Fetch, TRIES, Want};
use model::{LastRead, Link, PageChange, PageKind, QueuedPage, digest, own_words};
use sandbox::{AddressOrigin, SitemapEntry, SitemapError};

/// Deepest nesting of sitemaps that is read. The protocol forbids an index within an index, but real sites have them.
const MAX_DEPTH: i64 = 3;
/// Sitemap entries that one step queues. The limit keeps each transaction short.
const ENTRIES_IN_A_STEP: usize = 2000;
/// A sitemap above this size counts as large, because gzipped it can hold thousands of entries.
const LARGE_BYTES: usize = 32 << 10;

/// A file whose entries are being queued. It stays in the queue until all are, so a resumed crawl reads it again.
#[derive(Clone)]
pub(super) struct OpenFile {
    page: QueuedPage,
    link: Link,
    entries: Arc<[SitemapEntry]>,
    queued: usize,
    off_limits: u64,
    _memory_permit: Option<Arc<OwnedSemaphorePermit>>,
}

impl Sitemaps {
    pub(super) async fn read_file(
        &mut self,
        shop: &mut ShopVisit<'_>,
        frontier: &mut Frontier,
        batch: &mut Batch,
        page: QueuedPage,
        link: Link,
    ) -> Result<(), Stop> {
        let fetch = shop.get(&link, Want::Sitemap).await?;
        let is_elsewhere = !shop.visit.site.holds(&link);
        // After a move, robots.txt often still names the shop's old domain.
        let is_dead_host =
            is_elsewhere && matches!(fetch.answer, Err(Failure::Dns | Failure::Connect | Failure::Tls(_)));
        if fetch.is_retryable() && !is_dead_host && page.tries + 1 < TRIES {
            batch.page_changes.push((page.key, PageChange::Retry { failed_reader: None }));
            return Ok(());
        }
        let (may_be_absent, answer) = (self.may_be_absent(&page, &fetch, is_dead_host), fetch.success().cloned());
        drop(fetch);
        let is_large = answer.as_ref().is_ok_and(|answer| answer.body.len() > LARGE_BYTES);
        let permit = if is_large { shop.collector.large_sitemaps.clone().acquire_owned().await.ok() } else { None };
        let sitemap =
            shop.in_sandbox(|sandbox| sandbox.read_sitemap(answer.map_err(SitemapError::NotASitemap)?.document()));
        let sitemap = match sitemap.await {
            Ok(sitemap) => sitemap,
            Err(error) => {
                if !(may_be_absent && matches!(error, SitemapError::NotASitemap(_))) {
                    self.note_gap(Gap::SitemapUnreadable(own_words!("{}", error)));
                    batch.failures.push((link, own_words!("{}", error)));
                }
                batch.page_changes.push((page.key, PageChange::Read(None)));
                return Ok(());
            }
        };
        if let Some(flaw) = sitemap.flaw {
            self.note_gap(Gap::SitemapInPart(flaw));
        } else if sitemap.entries.is_empty() && page.had_links() {
            self.note_gap(Gap::SitemapUnreadable("it has become empty".into()));
        }
        if !sitemap.is_index {
            let (entries, _memory_permit) = (sitemap.entries.into(), permit.map(Arc::new));
            let file = OpenFile { page, link, entries, queued: 0, off_limits: 0, _memory_permit };
            return self.queue_portion(shop, frontier, batch, file).await;
        } else if page.depth >= MAX_DEPTH {
            self.note_gap(Gap::SitemapsTooDeep(MAX_DEPTH));
        } else {
            let files = sitemap.entries.iter().filter_map(|entry| link.join(&entry.url)).collect();
            self.queue_files(shop, frontier, batch, Some(&page), files).await?;
        }
        batch.page_changes.push((page.key, read_with(&sitemap.entries)));
        Ok(())
    }

    /// Whether a guessed or declared address may hold no sitemap without causing a gap. It may not if the last crawl
    /// found one there.
    fn may_be_absent(&self, page: &QueuedPage, fetch: &Fetch, is_dead_host: bool) -> bool {
        match fetch.answer.as_ref().map(|answer| answer.status) {
            _ if page.depth > 0 || page.had_links() || fetch.is_retryable() && !is_dead_host => false,
            Ok(500..)
            | Err(
                Failure::TooLarge(_) | Failure::Compression | Failure::OtherSiteClosed | Failure::RobotsUnavailable,
            ) => false,
            Ok(403 | 408) => self.guesses > 0,
            _ => true,
        }
    }

    pub(super) async fn queue_portion(
        &mut self,
        shop: &ShopVisit<'_>,
        frontier: &mut Frontier,
        batch: &mut Batch,
        mut file: OpenFile,
    ) -> Result<(), Stop> {
        let portion = &file.entries[file.queued..file.entries.len().min(file.queued + ENTRIES_IN_A_STEP)];
        let listed = |entry: &SitemapEntry| {
            let lastmod = entry.modified.as_ref().map(|date| digest(date.as_bytes()));
            Some(Listed { link: file.link.join(&entry.url)?, lastmod })
        };
        let listed: Vec<_> = portion.iter().filter_map(listed).collect();
        let is_of_products = file.page.kind == PageKind::ProductSitemap;
        if is_of_products {
            file.off_limits +=
                listed.iter().filter(|listed| shop.visit.policy.admit(&listed.link).is_err()).count() as u64;
        }
        let origin = if is_of_products { AddressOrigin::ProductSitemap } else { AddressOrigin::Sitemap };
        let pages =
            frontier::worth_reading(frontier::sort(shop, origin, listed).await?, PageKind::Product, PageKind::Doubtful);
        self.has_pages |= !pages.is_empty();
        frontier.add(shop, batch, Some(&file.page), pages).await?;
        self.listed += batch.new_pages.iter().filter(|page| page.kind == PageKind::Product).count() as u64;

        file.queued += portion.len();
        if file.queued < file.entries.len() {
            self.open_file = Some(file);
        } else {
            self.pages.off_limits += file.off_limits;
            batch.page_changes.push((file.page.key, read_with(&file.entries)));
        }
        Ok(())
    }
}

fn read_with(entries: &[SitemapEntry]) -> PageChange {
    PageChange::Read(Some(LastRead { had_links: !entries.is_empty(), ..LastRead::default() }))
}
