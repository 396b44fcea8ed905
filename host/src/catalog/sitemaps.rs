//! From a sitemap to the addresses that wait to be read.

use super::crawl::Crawl;
use super::frontier::Kind;
use super::progress::Stage;
use crate::gate::{Failure, Fetch, Want};
use crate::link::{Link, digest};
use crate::outcome::Halt;
use crate::sandbox::Sorting;
use crate::store::{LastRead, PageChange, Waiting};
use crate::wit::fixed::SitemapEntry;

/// The protocol allows no index within an index; real sites have one.
const MAX_DEPTH: i64 = 3;
const ENTRIES_AT_ONCE: usize = 2000;
/// Gzipped, this much can hold thousands of entries.
const LARGE_BYTES: usize = 32 << 10;

impl Crawl<'_> {
    pub(super) async fn read_sitemap(&mut self, page: &Waiting, link: &Link) -> Result<PageChange, Halt> {
        let fetch = self.visit.get(link, Want::Sitemap).await?;
        if fetch.may_pass()
            && let Some(later) = self.retry(page)
        {
            return Ok(later);
        }
        let (may_be_absent, answer) = (self.may_be_absent(page, &fetch), fetch.success().cloned());
        drop(fetch);
        let _place = match &answer {
            Ok(answer) if answer.body.len() > LARGE_BYTES => self.collector.large_sitemaps.acquire().await.ok(),
            _ => None,
        };
        let reading = self
            .visit
            .gate
            .sandbox
            .run(|sandbox| sandbox.read_sitemap(answer?.document(&[])).map_err(|error| error.to_string()));
        let reading = match reading.await {
            Ok(reading) => reading,
            Err(_) if may_be_absent => return Ok(PageChange::Unread),
            Err(reason) => {
                self.shop.progress.note_gap(format!("a sitemap could not be read: {reason}"));
                return Ok(PageChange::Read(None));
            }
        };
        if let Some(flaw) = &reading.flaw {
            self.shop.progress.note_gap(format!("a sitemap was read in part: {flaw}"));
        }
        if !reading.is_index {
            self.queue_listed_pages(Kind::of(page), link, reading.entries).await?;
        } else if page.depth < MAX_DEPTH {
            let listed = reading.entries.iter().filter_map(|entry| link.join(&entry.url)).collect();
            self.queue_sitemaps(listed, page.depth + 1).await?;
        } else {
            self.shop.progress.note_gap(format!("sitemaps are nested more than {MAX_DEPTH} deep"));
        }
        Ok(PageChange::Read(Some(LastRead { had_links: true, ..LastRead::default() })))
    }

    /// A guessed or declared address that holds no sitemap hides nothing from us, unless the last crawl found one there.
    fn may_be_absent(&self, page: &Waiting, fetch: &Fetch) -> bool {
        let is_guess = self.shop.progress.stage != Stage::Sitemaps(0);
        match fetch.answer.as_ref().map(|answer| answer.status) {
            _ if page.depth > 0 || page.had_links() || fetch.may_pass() => false,
            Ok(500..) | Err(Failure::TooLarge(_)) => false,
            Ok(403 | 408) => is_guess,
            _ => true,
        }
    }

    /// Where an index has sitemaps of products, its others are left alone.
    pub(super) async fn queue_sitemaps(&mut self, links: Vec<Link>, depth: i64) -> Result<(), Halt> {
        if depth > 0 && !links.iter().all(|link| self.visit.site.holds(link)) {
            self.shop.progress.note_gap("an index lists sitemaps on another site, which this bot does not read");
        }
        let sorted = self.sort("index", links.into_iter().map(|link| (link, ())).collect()).await?;
        let has_products = depth > 0 && sorted.iter().any(|(_, sorting, ())| *sorting == Sorting::Product);
        let entries = sorted.into_iter().filter_map(|(link, sorting, ())| match sorting {
            Sorting::Product => Some((link, Kind::ProductSitemap, None)),
            Sorting::Maybe if !has_products => Some((link, Kind::Sitemap, None)),
            _ => None,
        });
        self.queue(entries.collect(), depth).await
    }

    async fn queue_listed_pages(&mut self, kind: Kind, file: &Link, entries: Vec<SitemapEntry>) -> Result<(), Halt> {
        for entries in entries.chunks(ENTRIES_AT_ONCE) {
            let lastmod = |entry: &SitemapEntry| entry.modified.as_ref().map(|date| digest(date.as_bytes()));
            let links = entries.iter().filter_map(|entry| Some((file.join(&entry.url)?, lastmod(entry))));
            let links: Vec<_> = links.collect();
            let is_refused =
                |(link, _): &&(Link, _)| kind == Kind::ProductSitemap && self.visit.policy.admit(link).is_err();
            let off_limits = links.iter().filter(is_refused).count() as u64;
            let sorted = self.sort(kind.name(), links).await?;
            let pages = sorted.into_iter().filter(|(link, ..)| *link != self.home);
            let pages: Vec<_> =
                pages.filter_map(|(link, sorting, lastmod)| Some((link, Kind::for_page(sorting)?, lastmod))).collect();
            let progress = &mut self.shop.progress;
            progress.pages_off_limits += off_limits;
            progress.has_sitemap |= !pages.is_empty();
            self.queue(pages, 0).await?;
        }
        Ok(())
    }
}
