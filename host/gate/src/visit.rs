//! One bot's visit to one site: which addresses it may ask for, and where redirects may take it.

use std::collections::HashSet;
use std::sync::Arc;

use model::record::Certificate;
use model::{Halt, Link, Site};
use store::Hold;
use tokio::sync::OwnedMutexGuard;

use crate::answer::{Reply, without_ending};
use crate::redirect::follow;
use crate::repeats::Repeats;
use crate::requester::Requester;
use crate::robots::RobotsFiles;
use crate::{Failure, Fetch, Policy, Request, Robots, Want};

/// How often one address is asked for while it is refused or not answered.
pub const TRIES: i64 = 4;

pub struct Visit<'a> {
    pub policy: &'a Policy,
    pub site: Site,
    requester: Requester<'a>,
    robots: RobotsFiles,
    repeats: Repeats,
    /// The digests of the addresses that were answered, for a bot that asks for none twice.
    answered: HashSet<i64>,
    /// Keeps the other jobs of this process away from the site.
    _turn: OwnedMutexGuard<()>,
}

impl<'a> Visit<'a> {
    pub(crate) fn new(requester: Requester<'a>, turn: OwnedMutexGuard<()>) -> Self {
        Self {
            policy: requester.policy,
            site: requester.site.clone(),
            requester,
            robots: RobotsFiles::default(),
            repeats: Repeats::default(),
            answered: HashSet::new(),
            _turn: turn,
        }
    }

    /// The claim that the store asks for before it writes anything about this site.
    pub fn hold(&self) -> &Hold {
        self.requester.hold()
    }

    /// How many requests were sent.
    pub fn requests(&self) -> u32 {
        self.requester.usage().requests()
    }

    /// Whether the site has answered anything, be it only a TLS handshake.
    pub fn has_reached(&self) -> bool {
        self.requester.usage().has_reached()
    }

    pub fn pages_left(&self) -> u32 {
        self.requester.usage().pages_left()
    }

    /// Whether the visit ended because many addresses gave the same short page. The first few were taken for real
    /// pages.
    pub fn has_ended_by_repeats(&self) -> bool {
        self.repeats.has_ended_visit()
    }

    /// Takes the last refusal out of the streak that would end the visit. Pages that were refused before are tried
    /// again one after another, so their refusals say nothing of the site as a whole.
    pub fn excuse_refusal(&mut self) {
        self.requester.excuse_refusal();
    }

    /// Reads the certificate of `root`'s host.
    pub async fn certificate(&mut self, root: &Link) -> Result<Result<Certificate, Failure>, Halt> {
        self.requester.certificate(root).await
    }

    /// The robots.txt of the first of `roots` where a server answers, else the one with the most informative failure.
    pub async fn enter(&mut self, roots: &[Link]) -> Result<Arc<Robots>, Halt> {
        self.robots.enter(&mut self.requester, &mut self.repeats, roots).await
    }

    /// The robots.txt that governs `link`.
    pub async fn robots(&mut self, link: &Link) -> Result<Arc<Robots>, Halt> {
        self.robots.governing(&mut self.requester, &mut self.repeats, link).await
    }

    /// Whether the site's robots.txt names a sitemap on this link's host, and this bot reads such sitemaps.
    pub fn may_read_sitemaps_at(&self, link: &Link) -> bool {
        self.policy.reads_sitemaps_elsewhere
            && self.policy.admit(link).is_ok()
            && self.robots.name_sitemap_at(&self.site, link)
    }

    /// Moves the link to the origin of `home` and drops any session id, which saves the redirect from `http` or between
    /// the names with and without `www`. None if the bot may never ask for the link.
    pub fn adopt(&self, link: &Link, home: &Link) -> Option<Link> {
        (self.site.holds(link) && self.policy.admit(link).is_ok()).then(|| link.on_origin_of(home).without_session())
    }

    pub fn has_read(&self, link: &Link) -> bool {
        self.answered.contains(&link.digest())
    }

    /// Follows redirects within the site, and pages that only forward by a refresh. Never tries again by itself.
    pub async fn get(&mut self, link: &Link, request: impl Into<Request>) -> Result<Fetch, Halt> {
        let (request, mut link, mut redirects) = (request.into(), link.clone(), Vec::new());
        let answer = loop {
            match self.hop(&link, &request).await? {
                Ok(answer) => {
                    match answer.location().or(answer.forward.as_deref().filter(|_| request.want == Want::Page)) {
                        None => break Ok(answer),
                        target => match follow(&answer, target, &mut link, &mut redirects) {
                            Ok(()) => {}
                            Err(failure) => break Err(failure),
                        },
                    }
                }
                failed => break failed,
            }
        };
        if let Ok(answer) = &answer {
            let asked = redirects.first().map_or(&link, |(first, _)| first);
            self.repeats.watch(&mut self.requester, asked, answer, self.robots.known(asked)).await?;
        }
        let fetch = Fetch { redirects, link, answer };
        if self.policy.pages.is_some() && fetch.answer.is_ok() && !fetch.may_be_hiccup() {
            self.answered.extend(fetch.redirects.iter().map(|(link, _)| link).chain([&fetch.link]).map(Link::digest));
        }
        Ok(fetch)
    }

    /// Fetches an address that a job cannot go on without, in up to `TRIES` tries. Each try keeps the usual pause.
    pub async fn get_with_retries(&mut self, link: &Link, request: impl Into<Request>) -> Result<Fetch, Halt> {
        self.get_up_to(TRIES, link, request, Fetch::is_retryable).await
    }

    /// Tries again for as long as `is_worth_retrying` holds and the page budget lasts.
    pub async fn get_up_to(
        &mut self,
        tries: i64,
        link: &Link,
        request: impl Into<Request>,
        is_worth_retrying: fn(&Fetch) -> bool,
    ) -> Result<Fetch, Halt> {
        let request = request.into();
        for _ in 1..tries {
            let fetch = self.get(link, request.clone()).await?;
            if !is_worth_retrying(&fetch) || self.pages_left() == 0 {
                return Ok(fetch);
            }
        }
        self.get(link, request).await
    }

    async fn hop(&mut self, link: &Link, request: &Request) -> Result<Reply, Halt> {
        if request.want == Want::Sitemap && !self.site.holds(link) && self.may_read_sitemaps_at(link) {
            return without_ending(self.send_if_allowed(link, request).await);
        }
        let is_own = if self.site.holds(link) || self.policy.excludes(link) { Ok(()) } else { Err(Failure::OtherSite) };
        if let Err(failure) = is_own.and_then(|()| self.policy.admit(link)) {
            return Ok(Err(failure));
        } else if request.paths.as_ref().is_some_and(|paths| !paths.is_match(link.unmasked().path())) {
            return Ok(Err(Failure::OffLimits));
        } else if self.has_read(link) {
            return Ok(Err(Failure::Repeat));
        }
        self.send_if_allowed(link, request).await
    }

    async fn send_if_allowed(&mut self, link: &Link, request: &Request) -> Result<Reply, Halt> {
        match self.robots(link).await?.admit(link) {
            Ok(()) => self.requester.send(link, request).await,
            Err(failure) => Ok(Err(failure)),
        }
    }
}
