//! From one page to its products, at the least cost to the shop.

use std::sync::Arc;

use anyhow::Result;

use super::crawl::Crawl;
use super::frontier::Kind;
use super::progress::{Progress, Stage};
use crate::clock::{DAY, Millis};
use crate::gate::{Answer, Failure, Request, Want};
use crate::link::{Link, digest};
use crate::outcome::Halt;
use crate::sandbox::{Finds, Masked, Module, Sandbox};
use crate::store::{LastRead, PageChange, Sample, Waiting};
use crate::wit::Pairs;
use crate::wit::fixed::TextKind;

/// One page in so many is kept as a sample (C16).
pub const SAMPLE_EVERY: u64 = 50;
/// Many shops leave `lastmod` alone when a price changes, so it is believed for this long only.
const LASTMOD_TRUST: Millis = 7 * DAY;
/// After so many pages in a row without a product, the rest of their kind are left alone.
const BARREN_PRODUCT_PAGES: u32 = 100;
const BARREN_DOUBTFUL_PAGES: u32 = 50;
const BARREN_AFTER_YIELD: u32 = 500;

/// A product's page that has shrunk to less is a server's error message, sent as 200.
const ERROR_PAGE_BYTES: usize = 2048;

struct Reading {
    finds: Finds,
    /// ETag and Last-Modified.
    validators: [Option<Masked<String>>; 2],
    sample: Option<Sample>,
}

impl Crawl<'_> {
    pub(super) async fn read_page(&mut self, page: &Waiting, link: &Link) -> Result<PageChange, Halt> {
        if page.known_products > 0 || self.is_past_hope(Kind::of(page)) {
            return Ok(PageChange::Unread);
        }
        let (gate, is_by_links) = (self.visit.gate, self.shop.progress.stage == Stage::Links);
        let mut settings = self.settings();
        let reader = |module: &Module, settings: &Pairs| digest(format!("{} {settings:?}", module.sha256).as_bytes());
        // A page that is read for its links must come whole.
        let last_read = page.last_read().filter(|read| {
            !is_by_links && gate.sandbox.catalog.current().is_ok_and(|module| read.reader == reader(&module, &settings))
        });
        let mut request = Request::from(Want::Page);
        if let Some(read) = &last_read {
            if read.lastmod.is_some()
                && read.lastmod == page.lastmod
                && gate.store.clock.now() - read.at < LASTMOD_TRUST
            {
                self.count(page, read.had_products);
                return Ok(PageChange::Unchanged);
            }
            (request.etag, request.last_modified) =
                (read.etag.as_deref().cloned(), read.last_modified.as_deref().cloned());
        }

        let fetch = self.visit.get(link, request).await?;
        self.shop.progress.links_followed += u32::from(is_by_links && !matches!(fetch.answer, Err(Failure::Closed)));
        if fetch.may_pass()
            && let Some(later) = self.retry(page)
        {
            return Ok(later);
        }
        let answer = match (fetch.answer, last_read) {
            (Ok(answer), _) if answer.is_success() && answer.is_html() => answer,
            (Ok(answer), Some(read)) if answer.status == 304 => {
                self.shop.progress.served += 1;
                self.count(page, read.had_products);
                return Ok(PageChange::Unchanged);
            }
            (Ok(answer), _) if answer.is_success() && page.live_products == 0 || matches!(answer.status, 404 | 410) => {
                self.count(page, false);
                return Ok(PageChange::Read(None));
            }
            (Err(Failure::Closed), _) => {
                self.shop.progress.pages_closed += 1;
                return Ok(PageChange::Unread);
            }
            (Err(Failure::OffLimits | Failure::OtherSite | Failure::Excluded | Failure::NotAPage), _) => {
                return Ok(PageChange::Unread);
            }
            _ => return Ok(self.failed(page)),
        };

        let (module, is_bare) =
            (gate.sandbox.catalog.current()?, answer.body.len() < ERROR_PAGE_BYTES && fetch.redirects.is_empty());
        let reader = reader(&module, &settings);
        settings.extend(is_by_links.then(|| ("follow".into(), "true".into())));
        let sample = (self.shop.progress.pages_read + 1).is_multiple_of(SAMPLE_EVERY).then_some(page.page);
        let Reading { mut finds, validators: [etag, last_modified], sample } =
            match gate.sandbox.run(move |sandbox| read(sandbox, &module, &answer, &settings, sample)).await {
                Ok(reading) => reading,
                Err(error) => {
                    tracing::warn!("a page of {} was not read: {error}", self.shop.name);
                    return Ok(self.failed(page));
                }
            };
        let (links, had_products) = (std::mem::take(&mut finds.follow), !finds.products.is_empty());
        let (had_links, is_emptied) = (!links.is_empty(), !had_products && page.live_products > 0);
        if is_bare && is_emptied {
            return Ok(self.failed(page));
        } else if is_by_links {
            if page.had_links() && !had_links && !had_products {
                self.shop.progress.note_gap("a page that led to others no longer does");
            }
            self.queue_links(links, page.depth + 1).await?;
        }
        self.count(page, had_products);
        self.keep(Some(page.page), finds);
        self.batch.samples.extend(sample);
        let read = LastRead { at: gate.store.clock.now(), reader, had_products, had_links, ..LastRead::default() };
        if is_emptied {
            // It may be a notice of maintenance. The next crawl asks again, and believes it then.
            self.shop.progress.pages_emptied += u64::from(page.last_read().is_none_or(|read| read.had_products));
            return Ok(PageChange::Read(Some(read)));
        }
        Ok(PageChange::Read(Some(LastRead { lastmod: page.lastmod, etag, last_modified, ..read })))
    }

    /// Whether further pages of this kind are not worth the shop's while.
    fn is_past_hope(&mut self, kind: Kind) -> bool {
        let (progress, budget) = (&mut self.shop.progress, self.collector.config.catalog.link_budget);
        let Progress { stage, fetched, barren_products, barren_doubtful, has_doubtful_yield, .. } = *progress;
        let gap = match kind {
            _ if stage == Stage::Links => {
                (progress.links_followed >= budget).then(|| format!("the budget of {budget} linked pages is used up"))
            }
            Kind::Product => (fetched == 0 && barren_products >= BARREN_PRODUCT_PAGES)
                .then(|| format!("none of {BARREN_PRODUCT_PAGES} product pages could be understood")),
            _ if !has_doubtful_yield => return barren_doubtful >= BARREN_DOUBTFUL_PAGES,
            _ => (barren_doubtful >= BARREN_AFTER_YIELD)
                .then(|| format!("{BARREN_AFTER_YIELD} pages in a row held no product")),
        };
        gap.map(|gap| progress.note_gap(gap)).is_some()
    }

    fn count(&mut self, page: &Waiting, had_products: bool) {
        self.shop.progress.pages_read += 1;
        self.shop.progress.fetched += u64::from(had_products);
        if had_products && self.shop.progress.has_sitemap {
            self.home_links = None;
        }
        self.note_yield(page, had_products);
    }

    fn failed(&mut self, page: &Waiting) -> PageChange {
        self.shop.progress.pages_failed += 1;
        if self.shop.progress.stage == Stage::Links && Kind::of(page) == Kind::Doubtful {
            self.shop.progress.note_gap("a page that may lead to products could not be read");
        }
        self.note_yield(page, false);
        PageChange::Unread
    }

    fn note_yield(&mut self, page: &Waiting, had_products: bool) {
        let (progress, is_doubtful) = (&mut self.shop.progress, Kind::of(page) == Kind::Doubtful);
        progress.has_doubtful_yield |= is_doubtful && had_products;
        let barren = if is_doubtful { &mut progress.barren_doubtful } else { &mut progress.barren_products };
        *barren = if had_products { 0 } else { *barren + 1 };
    }
}

/// `sample` is the page's hash, if its HTML is to be kept.
fn read(
    sandbox: &Sandbox,
    module: &Arc<Module>,
    answer: &Answer,
    settings: &Pairs,
    sample: Option<i64>,
) -> Result<Reading> {
    let finds = sandbox.read_product(module, answer.document(settings))?;
    let validator = |name| sandbox.clear(TextKind::Identifier, &[answer.header(name)?]).ok()?.pop()?;
    let sample = sample.and_then(|page| {
        let url = sandbox.clear_link(&answer.link).ok()??;
        Some(Sample { page, url, html: sandbox.scrub_page(answer.document(&[])).ok()? })
    });
    Ok(Reading { finds, validators: ["etag", "last-modified"].map(validator), sample })
}
