//! One bot's visit to one site: which addresses it may ask for, and where redirects may take it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::OwnedMutexGuard;

use super::answer::{Reply, without_ending};
use super::challenge::Repeats;
use super::lease::Lease;
use super::redirect::follow;
use super::wire::Client;
use super::{Answer, Failure, Fetch, Gate, Policy, Request, Robots, Want};
use crate::model::{Halt, Link, Site};
use crate::store::Hold;

/// How often one address is asked for while it is refused or not answered.
pub const TRIES: i64 = 4;

pub struct Visit<'a> {
    pub gate: &'a Gate,
    pub policy: &'a Policy,
    pub site: Site,
    /// How many requests were sent.
    pub requests: u32,
    /// Whether the site has answered anything, be it only a handshake.
    pub has_reached: bool,
    pub pages_left: u32,
    pub repeats: Repeats,
    pub(super) client: Client<'a>,
    pub(super) lease: Arc<Lease>,
    /// By origin.
    pub(super) robots: HashMap<String, Arc<Robots>>,
    /// By domain.
    pub(super) crawl_delays: HashMap<String, Duration>,
    pub(super) failures_in_a_row: u32,
    pub(super) last_failure: Option<String>,
    pub(super) is_block_checked: bool,
    answered: HashSet<i64>,
    _turn: OwnedMutexGuard<()>,
}

impl<'a> Visit<'a> {
    pub(super) fn new(
        gate: &'a Gate,
        policy: &'a Policy,
        site: Site,
        lease: Arc<Lease>,
        turn: OwnedMutexGuard<()>,
    ) -> Self {
        Self {
            gate,
            policy,
            site,
            requests: 0,
            has_reached: false,
            pages_left: policy.pages.unwrap_or(u32::MAX),
            repeats: Repeats::default(),
            client: Client::new(&gate.wire, &policy.user_agent),
            lease,
            robots: HashMap::new(),
            crawl_delays: HashMap::new(),
            failures_in_a_row: 0,
            last_failure: None,
            is_block_checked: false,
            answered: HashSet::new(),
            _turn: turn,
        }
    }

    /// What the store asks for before it writes anything about this site.
    pub fn hold(&self) -> &Hold {
        &self.lease.hold
    }

    /// The link on the origin where the site was found to live, if the bot may ever ask for it.
    /// That saves the redirect from `http` or from the other `www`. It loses any session id.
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
            self.watch_for_repeats(redirects.first().map_or(&link, |(first, _)| first), answer).await?;
        }
        let fetch = Fetch { redirects, link, answer };
        if self.policy.pages.is_some() && fetch.answer.is_ok() && !fetch.may_be_hiccup() {
            self.answered.extend(fetch.redirects.iter().map(|(link, _)| link).chain([&fetch.link]).map(Link::digest));
        }
        Ok(fetch)
    }

    /// For an address that a job cannot go on without. Each try waits its turn.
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
            if !is_worth_retrying(&fetch) || self.pages_left == 0 {
                return Ok(fetch);
            }
        }
        self.get(link, request).await
    }

    async fn hop(&mut self, link: &Link, request: &Request) -> Result<Reply, Halt> {
        if request.want == Want::Sitemap && !self.site.holds(link) && self.may_read_sitemaps_at(link) {
            return without_ending(self.exchange_if_allowed(link, request).await);
        }
        let is_own = if self.site.holds(link) || self.policy.excludes(link) { Ok(()) } else { Err(Failure::OtherSite) };
        if let Err(failure) = is_own.and_then(|()| self.policy.admit(link)) {
            return Ok(Err(failure));
        } else if request.paths.as_ref().is_some_and(|paths| !paths.is_match(link.unmasked().path())) {
            return Ok(Err(Failure::OffLimits));
        } else if self.has_read(link) {
            return Ok(Err(Failure::Repeat));
        }
        self.exchange_if_allowed(link, request).await
    }

    async fn exchange_if_allowed(&mut self, link: &Link, request: &Request) -> Result<Reply, Halt> {
        match self.robots(link).await?.admit(link) {
            Ok(()) => self.exchange_anywhere(link, request).await,
            Err(failure) => Ok(Err(failure)),
        }
    }

    /// Takes a request off the page budget (A8): a page unless it redirects, and anything else if it turns out to be HTML.
    pub(super) fn count_page(&mut self, want: Want, answer: Option<&Answer>) {
        let counts = match answer {
            Some(answer) if answer.location().is_some() => false,
            Some(answer) => want == Want::Page || answer.is_html(),
            None => want != Want::Robots,
        };
        self.pages_left -= u32::from(counts && self.policy.pages.is_some());
    }
}
