//! The sources' access to a shop: the gate's visit, and the keys that identify the shop's pages.

use std::sync::Arc;

use super::Collector;
use super::coverage::Limit;
use gate::{Fetch, Request, Visit};
use model::clock::Millis;
use model::{FailedPage, Halt, Link, Masked, PageKey, Profile};
use sandbox::{GuestError, GuestResult, Module, ProductRequest, Sandbox, Settings};
use store::{self, FAILURES_KEPT, Store};

/// Why a step of a crawl did not happen. Nothing of such a step is kept.
pub enum Stop {
    /// This visit's allowance of requests is used up.
    Paused,
    LimitReached(Limit),
    Halted(Halt),
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

impl From<GuestError> for Stop {
    fn from(error: GuestError) -> Self {
        Self::Halted(error.into())
    }
}

impl From<store::Error> for Stop {
    fn from(error: store::Error) -> Self {
        Self::Halted(error.into())
    }
}

pub struct ShopVisit<'a> {
    pub collector: &'a Collector,
    pub visit: Visit<'a>,
    /// The shop's name and the crawl's id, which the store's queries take.
    pub name: Masked,
    pub crawl: Millis,
    /// The root of the origin where the shop lives now.
    pub home: Link,
    /// The root of the origin of the shop's first crawl. Page keys are hashed on this origin, so they survive a move.
    pub first_home: Link,
    /// What an extractor is told about this shop.
    pub settings: Settings,
    /// The shop's profile after the steps so far.
    pub profile: Profile,
    /// A stop that takes effect only at the next request, so that a crawl with no requests left can still finish.
    pub due_stop: Option<Stop>,
}

impl<'a> ShopVisit<'a> {
    pub fn store(&self) -> &'a Store {
        &self.collector.services.store
    }

    /// The shop's home page, which may be in a folder.
    pub fn front_page(&self) -> Link {
        self.home.at(self.visit.site.folder().unwrap_or("/"))
    }

    /// The request that is passed to an extractor with each of the shop's pages.
    pub fn product_request(&self) -> ProductRequest {
        ProductRequest {
            profile: Some(self.profile.content.as_str().into()),
            ..ProductRequest::new(self.settings.clone())
        }
    }

    pub async fn get(&mut self, link: &Link, request: impl Into<Request>) -> Result<Fetch, Stop> {
        self.due_stop.take().map_or(Ok(()), Err)?;
        Ok(self.visit.get(link, request).await?)
    }

    pub async fn get_with_retries(&mut self, link: &Link, request: impl Into<Request>) -> Result<Fetch, Stop> {
        self.due_stop.take().map_or(Ok(()), Err)?;
        Ok(self.visit.get_with_retries(link, request).await?)
    }

    pub fn in_sandbox<R: Send + 'static, F: FnOnce(&Sandbox) -> R + Send + 'static>(
        &self,
        work: F,
    ) -> impl Future<Output = R> + use<'a, R, F> {
        self.collector.services.sandbox.run(work)
    }

    /// The module that reads this shop now.
    pub fn module(&self) -> GuestResult<Arc<Module>> {
        self.collector.services.sandbox.catalog_module(self.collector.services.config.catalog.shop(&self.visit.site))
    }

    /// As `in_sandbox`, with the shop's module.
    pub async fn with_module<R: Send + 'static>(
        &self,
        work: impl FnOnce(&Sandbox, &Arc<Module>) -> GuestResult<R> + Send + 'static,
    ) -> GuestResult<R> {
        let module = self.module()?;
        self.in_sandbox(move |sandbox| work(sandbox, &module)).await
    }

    /// The link on the shop's origin, if the bot may ever ask for it.
    pub fn adopt(&self, link: &Link) -> Option<Link> {
        self.visit.adopt(link, &self.home)
    }

    /// As `adopt`, but a sitemap may also be on another host that robots.txt names.
    pub fn adopt_sitemap(&self, link: &Link) -> Option<Link> {
        self.adopt(link).or_else(|| self.visit.may_read_sitemaps_at(link).then(|| link.clone()))
    }

    /// The last few of `failures`, as they may be stored.
    pub async fn mask_failures(&self, failures: &[(Link, Masked)]) -> Result<Vec<FailedPage>, GuestError> {
        let last = failures.iter().rev().take(FAILURES_KEPT);
        let last: Vec<_> = last.map(|(link, reason)| (self.key_of(link), link.clone(), reason.clone())).collect();
        if last.is_empty() {
            return Ok(Vec::new());
        }
        let masking = self.in_sandbox(|sandbox| {
            let masked = |(page, link, reason)| Ok(FailedPage { page, url: sandbox.mask_link(&link)?, reason });
            last.into_iter().map(masked).collect()
        });
        masking.await
    }

    /// The key of a page, which stays the same when the shop moves to https or to `www`.
    pub fn key_of(&self, link: &Link) -> PageKey {
        PageKey(if self.visit.site.holds(link) { link.on_origin_of(&self.first_home).digest() } else { link.digest() })
    }
}
