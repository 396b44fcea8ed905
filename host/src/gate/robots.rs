//! Fetches the robots.txt of each origin, and says what its answer means (A3 to A5, C11, C17).

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::answer::Reply;
use super::permit::store_pause;
use super::redirect::follow;
use super::{Failure, Visit, Want};
use crate::clock::{Millis, millis};
use crate::model::Link;
use crate::model::{Ending, Halt, Outcome, site};
use crate::robots::{File, Rules};
use crate::sandbox::ShortPage;

/// How often the file is asked for while the server answers it with an error.
const TRIES: u32 = 3;
/// A site that has not answered at all is tried once more, unless the first round took longer than this.
const QUICK_ROUND: Duration = Duration::from_secs(35);
const BETWEEN_ROUNDS: Duration = Duration::from_secs(1);

pub struct Robots {
    pub link: Link,
    pub status: Option<u16>,
    pub failure: Option<Failure>,
    /// Empty unless the status is 2xx.
    pub body: Vec<u8>,
    pub file: File,
    pub(super) short_page: Option<ShortPage>,
    /// Whether the origin itself gave any answer.
    has_server: bool,
    /// None if the file is unavailable, and nothing may be fetched.
    rules: Option<Rules>,
    read_at: Millis,
}

impl Robots {
    pub fn admit(&self, link: &Link) -> Result<(), Failure> {
        match &self.rules {
            Some(rules) => rules.allow(link.unmasked()).then_some(()).ok_or(Failure::Closed),
            None => Err(self.failure.filter(|_| !self.has_server).unwrap_or(Failure::RobotsUnavailable)),
        }
    }

    /// The sitemaps that the file declares.
    pub fn sitemaps(&self) -> impl Iterator<Item = Link> {
        self.file.sitemaps.iter().filter_map(|url| self.link.join(url))
    }

    /// `link` with only those parts of its query that the file leaves open. None if it closes the path itself.
    pub fn open_part_of(&self, link: &Link) -> Option<Link> {
        let mut open = Some(link.at(link.unmasked().path())).filter(|bare| self.admit(bare).is_ok())?;
        for pair in link.unmasked().query()?.split('&') {
            let joint = if open.unmasked().query().is_some() { '&' } else { '?' };
            let longer = Link::parse(&format!("{}{joint}{pair}", open.unmasked()))?;
            if self.admit(&longer).is_ok() {
                open = longer;
            }
        }
        Some(open)
    }

    pub fn met_silence(&self) -> bool {
        !self.has_server && self.failure.is_some_and(|failure| failure.ending_without_answer().is_some())
    }

    fn may_be_hiccup(&self) -> bool {
        matches!(self.status, Some(429 | 500..)) || self.failure == Some(Failure::Network)
    }

    /// How a visit ends that depends on this file, if it is unavailable.
    pub fn unavailability(&self) -> Option<Ending> {
        Some(match (self.failure, self.status) {
            _ if self.rules.is_some() => return None,
            (Some(failure @ Failure::NotPublic), _) if !self.has_server => Outcome::Refused.because(failure),
            (Some(failure @ Failure::Excluded), _) => Outcome::Excluded.because(format!("it redirects, and {failure}")),
            (Some(failure), _) if self.met_silence() || failure.is_on_the_way() || failure.is_tls_refusal() => {
                failure.ending_without_answer()?
            }
            (Some(failure), _) => {
                Outcome::RobotsUnavailable.because(format!("robots.txt could not be read: {failure}"))
            }
            (None, status) => Outcome::RobotsUnavailable.because(format!("robots.txt answers {}", status?)),
        })
    }
}

fn may_be_robots(link: &Link) -> bool {
    let path = link.unmasked().path().to_lowercase();
    path.contains("robots") || path.ends_with(".txt")
}

impl Visit<'_> {
    /// The robots.txt of the first of `roots` where a server answers, else the one whose failure says most.
    pub async fn enter(&mut self, roots: &[Link]) -> Result<Arc<Robots>, Halt> {
        let started_at = Instant::now();
        let robots = self.try_roots(roots).await?;
        let is_lasting = robots.failure.is_some_and(|failure| failure == Failure::Dns || failure.is_tls_refusal());
        if !robots.met_silence() || is_lasting || started_at.elapsed() > QUICK_ROUND {
            return Ok(robots);
        }
        sleep(BETWEEN_ROUNDS).await;
        self.try_roots(roots).await
    }

    /// If the name does not exist, its twin with or without `www` is tried.
    async fn try_roots(&mut self, roots: &[Link]) -> Result<Arc<Robots>, Halt> {
        self.robots.retain(|_, robots| !robots.met_silence());
        let twins: Vec<_> = roots.iter().filter_map(|root| self.site.twin_of(root)).collect();
        let mut silent: Vec<Arc<Robots>> = Vec::new();
        for (index, root) in roots.iter().chain(&twins).enumerate() {
            let has_failed = |host: &str, failure| {
                silent.iter().any(|robots| robots.link.host() == host && robots.failure == Some(failure))
            };
            let is_wanted = index < roots.len() || has_failed(roots[0].host(), Failure::Dns);
            if is_wanted && !has_failed(root.host(), Failure::Dns) && !has_failed(root.host(), Failure::DnsUnavailable)
            {
                let robots = self.robots(root).await?;
                if !robots.met_silence() {
                    return Ok(robots);
                }
                silent.push(robots);
            }
        }
        let says = |robots: &Arc<Robots>| match robots.failure {
            Some(failure) if failure.is_tls_refusal() => 3,
            Some(failure) if failure.is_on_the_way() => 2,
            Some(Failure::Dns) => 0,
            _ => 1,
        };
        // Of equals, the first is taken.
        Ok(silent.into_iter().rev().max_by_key(says).expect("the first root is always tried"))
    }

    /// The robots.txt that governs `link`, read again once it is old.
    pub async fn robots(&mut self, link: &Link) -> Result<Arc<Robots>, Halt> {
        let known = self.robots.get(link.origin()).cloned();
        let oldest = self.gate.store.clock.now() - millis(self.policy.robots_age);
        if let Some(robots) = known.clone().filter(|robots| robots.read_at > oldest) {
            return Ok(robots);
        }
        let mut robots = self.fetch_robots(link.at("/robots.txt")).await?;
        for _ in 1..TRIES {
            if robots.may_be_hiccup() && !self.must_wait_long().await {
                robots = self.fetch_robots(link.at("/robots.txt")).await?;
            }
        }
        match robots.unavailability() {
            Some(ending) if known.is_some_and(|known| known.rules.is_some()) => Err(ending.into()),
            _ => Ok(robots),
        }
    }

    async fn must_wait_long(&self) -> bool {
        self.lease.pace().await.asked_wait() > super::permit::LONGEST_WAIT
    }

    async fn fetch_robots(&mut self, start: Link) -> Result<Arc<Robots>, Halt> {
        let (mut link, mut redirects) = (start.clone(), Vec::new());
        let answer = loop {
            match self.robots_hop(&link, &start).await? {
                Ok(answer) if answer.location().is_some() => {
                    match follow(&answer, answer.location(), &mut link, &mut redirects) {
                        Ok(()) if self.policy.excludes(&link) => break Err(Failure::Excluded),
                        Ok(()) => match self.policy.admit(&link) {
                            Ok(()) => {}
                            Err(_) if may_be_robots(&link) => {}
                            // A site that sends every unknown address to its own login has no robots.txt.
                            Err(_) if self.site.holds(&link) => break Ok(None),
                            Err(failure) => break Err(failure),
                        },
                        Err(failure) => break Err(failure),
                    }
                }
                answer => break answer.map(Some),
            }
        };
        let (failure, answer) = (answer.as_ref().err().copied(), answer.ok().flatten());
        let (status, short_page) = (answer.as_ref().map(|it| it.status), answer.as_ref().and_then(|it| it.short_page));
        if let Some(answer) = answer.as_ref().filter(|_| short_page.is_some_and(|page| page.is_interactive)) {
            self.watch_for_repeats(&start, answer).await?;
        }
        let body = answer.filter(|answer| answer.is_success()).map(|answer| answer.body.clone()).unwrap_or_default();
        let file = File::parse(&body);
        let is_available = failure.is_none() && matches!(status, None | Some(200..300 | 400..=428 | 430..500));
        let robots = Arc::new(Robots {
            link: start,
            status,
            failure,
            short_page,
            has_server: status.is_some() || !redirects.is_empty(),
            rules: is_available.then(|| file.rules(&[self.policy.token()])),
            body,
            file,
            read_at: self.gate.store.clock.now(),
        });
        for passed in
            redirects.iter().map(|(link, _)| link).chain([&link]).filter(|link| **link == link.at("/robots.txt"))
        {
            self.robots.insert(passed.origin().into(), robots.clone());
        }
        self.adopt_crawl_delays().await?;
        Ok(robots)
    }

    /// RFC 9309 has a redirect followed even to another site. That site's pause and blocks hold too.
    async fn robots_hop(&mut self, link: &Link, start: &Link) -> Result<Reply, Halt> {
        let reply = self.exchange_anywhere(link, &Want::Robots.into()).await;
        reply.map_err(|halt| match halt {
            Halt::Ended(ending) if site::domain(link) != site::domain(start) => {
                let reason =
                    format!("robots.txt redirects to another site, and there {}", ending.reason.unwrap_or_default());
                Ending { reason: Some(reason), ..ending }.into()
            }
            halt => halt,
        })
    }

    async fn adopt_crawl_delays(&mut self) -> Result<(), Halt> {
        if !self.policy.obeys_crawl_delay {
            return Ok(());
        }
        self.crawl_delays.clear();
        for (origin, robots) in &self.robots {
            if let Some((root, rules)) = Link::parse(origin).zip(robots.rules.as_ref()) {
                let longest = self.crawl_delays.entry(site::domain(&root)).or_default();
                *longest = rules.crawl_delay.max(*longest);
            }
        }
        let own_file = self.robots.values().find(|robots| self.site.holds(&robots.link) && robots.has_server);
        let pause = self.pause_for(own_file.map_or(self.site.root(), |robots| &robots.link));
        store_pause(self.gate, &self.lease, &mut *self.lease.pace().await, pause).await
    }
}
