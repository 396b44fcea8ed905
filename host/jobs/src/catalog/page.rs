//! From one queued page to its products, at the least cost to the shop.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use super::batch::Batch;
use super::products::{self, Sighting};
use super::shop_visit::{ShopVisit, Stop};
use gate::{Answer, Failure, Request, TRIES, Want};
use model::clock::{DAY, Millis};
use model::{LastRead, Link, Masked, PageChange, PageKey, QueuedPage, Sample, digest, own_words, safe_to_store};
use sandbox::{GuestResult, Module, ProductReading, ProductRequest, Sandbox, TextKind};

/// One page in this many is kept as a sample (C16).
pub const SAMPLE_EVERY: u64 = 50;
/// Many shops leave `lastmod` alone when a price changes, so it is believed for this long only.
const LASTMOD_TRUST: Millis = 7 * DAY;
/// A page whose answer is unchanged is still parsed again after this long, so that it gains from what the shop's
/// profile has learnt since.
const SAME_ANSWER_TRUST: Millis = 30 * DAY;
/// A product page that has shrunk below this size is taken for a server's error message sent with status 200.
const ERROR_PAGE_BYTES: usize = 2048;

safe_to_store! {
    #[derive(Clone, Copy, Default, Serialize, Deserialize)]
    #[serde(default)]
    pub struct PageCounts {
        /// Pages read, including those known to be unchanged or gone.
        pub read: u64,
        pub with_products: u64,
        pub failed: u64,
        /// Pages that were not requested, because their date in the sitemap had not changed.
        pub skipped: u64,
        /// Pages that had a product in the last crawl, and now answer 200 without one.
        pub emptied: u64,
        /// Pages that robots.txt disallows.
        pub closed: u64,
        /// Pages listed as products, at addresses that this bot never requests.
        pub off_limits: u64,
        /// Requests that the shop answered with a page or with 304.
        pub served: u64,
    }
}

impl std::ops::Add for PageCounts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            read: self.read + other.read,
            with_products: self.with_products + other.with_products,
            failed: self.failed + other.failed,
            skipped: self.skipped + other.skipped,
            emptied: self.emptied + other.emptied,
            closed: self.closed + other.closed,
            off_limits: self.off_limits + other.off_limits,
            served: self.served + other.served,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Products,
    /// The page's links are needed too, so it is never skipped as unchanged.
    ProductsAndLinks,
    /// This crawl has already read the page, but the shop's profile has since overturned that reading.
    Correction,
}

/// What came of a page, as far as its source needs to know.
pub enum PageResult {
    Read {
        has_products: bool,
        links: Vec<Link>,
    },
    Failed,
    /// robots.txt disallows the page, or it leads where this bot does not go.
    LeftAlone,
    /// The page is queued again.
    Postponed,
}

struct Reading {
    reading: ProductReading,
    etag: Option<Masked>,
    last_modified: Option<Masked>,
    sample: Option<Sample>,
}

/// One try at one page. It records what it finds in `batch` and `counts`.
pub struct PageReader<'s, 'a> {
    pub shop: &'s mut ShopVisit<'a>,
    pub batch: &'s mut Batch,
    pub counts: &'s mut PageCounts,
    pub page: &'s QueuedPage,
    pub purpose: Purpose,
}

impl PageReader<'_, '_> {
    pub async fn read(mut self, link: &Link) -> Result<PageResult, Stop> {
        let (page, now) = (self.page, self.shop.store().clock.now());
        let reader = self.reader_hash(&self.shop.module()?)?;
        if page.failed_reader == Some(reader) {
            return Ok(self.failed(link, None));
        }
        let still_holds =
            |read: &&LastRead| read.reader == reader && !read.premises.shares_a_word(&self.shop.profile.overturned);
        let last_read = page.last_read.as_ref().filter(|_| self.purpose == Purpose::Products).filter(still_holds);
        let mut request = Request::from(Want::Page);
        if let Some(read) = last_read {
            if read.lastmod.is_some() && read.lastmod == page.lastmod && now - read.at < LASTMOD_TRUST {
                self.counts.skipped += 1;
                return Ok(self.done(PageChange::Unread, read.had_products));
            }
            (request.etag, request.last_modified) =
                (read.etag.as_deref().cloned(), read.last_modified.as_deref().cloned());
        }
        let fetch = self.shop.get(link, request).await?;
        let cause = fetch.success().err().unwrap_or_else(|| own_words!("{}", Failure::NotAPage));
        if fetch.is_retryable() {
            return Ok(self.retry(link, cause, None));
        }
        Ok(match (fetch.answer, last_read) {
            (Ok(answer), _) if answer.is_success() && answer.is_html() => {
                // A page that has a `lastmod` is parsed even if its body is unchanged, because only that renews the
                // `LASTMOD_TRUST` in which it is not requested.
                let hash = page.lastmod.is_none().then(|| answer_hash(&answer));
                let is_same =
                    |read: &&LastRead| hash.is_some() && read.answer == hash && now - read.at < SAME_ANSWER_TRUST;
                match last_read.filter(is_same) {
                    Some(read) if !self.is_sample_due() => self.confirmed(read),
                    _ => {
                        let is_bare = answer.body.len() < ERROR_PAGE_BYTES && fetch.redirects.is_empty();
                        self.extract(link, answer, hash, is_bare).await?
                    }
                }
            }
            (Ok(answer), Some(read)) if answer.status == 304 => self.confirmed(read),
            (Ok(answer), _) if matches!(answer.status, 404 | 410) || answer.is_success() && !page.has_live_products => {
                self.done(PageChange::Read(None), false)
            }
            // A first refusal may be the start of a ban, so the page is retried in order not to lose it once the ban is
            // lifted.
            (Ok(answer), _) if answer.is_forbidden() && page.tries == 0 => self.retry(link, cause, None),
            (Ok(answer), _) if answer.is_forbidden() => {
                self.shop.visit.excuse_refusal();
                self.failed(link, Some(cause))
            }
            (Err(failure), _) if failure.is_ours() => {
                self.counts.closed += u64::from(failure == Failure::Closed);
                self.batch.page_changes.push((page.key, PageChange::Unread));
                PageResult::LeftAlone
            }
            _ => self.failed(link, Some(cause)),
        })
    }

    /// `is_bare` says that the answer is small enough to be an error message.
    async fn extract(
        &mut self,
        link: &Link,
        answer: Arc<Answer>,
        hash: Option<i64>,
        is_bare: bool,
    ) -> Result<PageResult, Stop> {
        // The module may have been swapped while the page was fetched.
        let (page, module) = (self.page, self.shop.module()?);
        let reader = self.reader_hash(&module)?;
        let wants_links = self.purpose == Purpose::ProductsAndLinks;
        let request = ProductRequest { wants_links, ..self.shop.product_request() };
        let is_short = answer.short_page.is_some();
        let sample_key = self.is_sample_due().then_some(page.key);
        let reading = self.shop.in_sandbox(move |sandbox| extract(sandbox, &module, &answer, &request, sample_key));
        let Reading { reading: ProductReading { finds, follow, profile, premises, .. }, etag, last_modified, sample } =
            match reading.await {
                Ok(reading) => reading,
                Err(error) => {
                    tracing::warn!("a page of {} was not read: {error}", self.shop.name);
                    // The page is queued again, because the module may have been rolled back or fixed by its next turn.
                    self.batch.failures.push((link.clone(), own_words!("{}", error)));
                    return Ok(self.retry(link, own_words!("{}", error), Some(reader)));
                }
            };
        let has_products = !finds.products.is_empty();
        let is_emptied = !has_products && page.has_live_products;
        if is_emptied && is_bare {
            return Ok(self.failed(link, Some("it answers a short page in place of its product".into())));
        }
        let at = self.shop.store().clock.now();
        let is_correction = self.purpose == Purpose::Correction;
        let had_links = !follow.is_empty() || is_correction && page.had_links();
        let mut note = LastRead { at, reader, had_products: has_products, had_links, premises, ..LastRead::default() };
        if is_emptied {
            // The page may be a maintenance notice, so no validators are kept and the next crawl fetches it in full.
            self.counts.emptied += u64::from(page.last_read.as_ref().is_none_or(|read| read.had_products));
        } else if has_products || !is_short {
            (note.lastmod, note.etag, note.last_modified, note.answer) = (page.lastmod, etag, last_modified, hash);
        }
        self.counts.served += 1;
        let sightings = products::sightings(self.shop, finds, Some(page.key)).into_iter();
        self.batch.sightings.extend(sightings.map(|sighting| Sighting { is_correction, ..sighting }));
        // A page that is read again for a correction must not count twice in the profile.
        self.batch.profile = profile.filter(|_| !is_correction);
        self.batch.samples.extend(sample);
        self.done(PageChange::Read(Some(note)), has_products);
        Ok(PageResult::Read { has_products, links: follow })
    }

    fn is_sample_due(&self) -> bool {
        (self.counts.read + 1).is_multiple_of(SAMPLE_EVERY)
    }

    fn confirmed(&mut self, read: &LastRead) -> PageResult {
        self.counts.served += 1;
        self.done(PageChange::Confirmed { read_at: read.at }, read.had_products)
    }

    fn done(&mut self, change: PageChange, has_products: bool) -> PageResult {
        self.counts.read += 1;
        self.counts.with_products += u64::from(has_products);
        self.batch.page_changes.push((self.page.key, change));
        PageResult::Read { has_products, links: Vec::new() }
    }

    /// Counts the page as failed. `cause` is None if it has been recorded before.
    fn failed(&mut self, link: &Link, cause: Option<Masked>) -> PageResult {
        self.batch.failures.extend(cause.map(|cause| (link.clone(), cause)));
        self.counts.failed += 1;
        self.batch.page_changes.push((self.page.key, PageChange::Unread));
        PageResult::Failed
    }

    fn retry(&mut self, link: &Link, cause: Masked, failed_reader: Option<i64>) -> PageResult {
        if self.page.tries + 1 >= TRIES || self.purpose == Purpose::Correction {
            return self.failed(link, Some(cause));
        }
        self.batch.page_changes.push((self.page.key, PageChange::Retry { failed_reader }));
        PageResult::Postponed
    }

    /// A hash of the modules and settings in use. An earlier reading is reused only if it was made with the same ones.
    fn reader_hash(&self, module: &Arc<Module>) -> GuestResult<i64> {
        let slot = &self.shop.collector.services.sandbox.catalog;
        let modules = slot.replacements_from(module).into_iter().chain([slot.built_in()?]);
        let hashes: String = modules.map(|module| module.sha256.clone()).collect();
        Ok(digest(format!("{hashes} {:?}", self.shop.settings).as_bytes()))
    }
}

/// Hashes the body, the URL, and the headers that extraction or a later conditional request uses. SHA-256 would take a
/// third as long as the extraction itself, hence XXH3.
fn answer_hash(answer: &Answer) -> i64 {
    let headers = ["content-type", "link", "etag", "last-modified"].map(|name| answer.header(name).unwrap_or_default());
    let seed = answer.link.digest() ^ digest(headers.join("\n").as_bytes());
    XxHash3_64::oneshot_with_seed(seed.cast_unsigned(), &answer.body).cast_signed()
}

/// `sample_key` is the page's key, if its HTML is to be kept.
fn extract(
    sandbox: &Sandbox,
    module: &Arc<Module>,
    answer: &Answer,
    request: &ProductRequest,
    sample_key: Option<PageKey>,
) -> GuestResult<Reading> {
    let reading = sandbox.read_product(module, answer.document(), request)?;
    let validator = |name| sandbox.if_safe_to_store(TextKind::Identifier, answer.header(name)?).ok()?;
    let sample = sample_key.and_then(|page| {
        let url = sandbox.link_if_safe_to_store(&answer.link).ok()??;
        Some(Sample { page, url, html: sandbox.scrub_page(answer.document()).ok()? })
    });
    Ok(Reading { reading, etag: validator("etag"), last_modified: validator("last-modified"), sample })
}
