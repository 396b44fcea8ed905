//! Fetches the robots.txt of each origin, and says what its answer means (A3 to A5, C11, C17).

use std::sync::Arc;
use std::time::Duration;

use super::permit::store_pause;
use super::visit::follow;
use super::{Answer, Failure, Visit, Want};
use crate::clock::{Millis, millis};
use crate::model::Link;
use crate::model::{Ending, Halt, Outcome};
use crate::robots::{File, Rules};

/// How long to wait for another site that holds the file.
const OTHER_SITE_PATIENCE: Duration = Duration::from_secs(60);

pub struct Robots {
    pub link: Link,
    pub status: Option<u16>,
    pub failure: Option<Failure>,
    /// Empty unless the status is 2xx.
    pub body: Vec<u8>,
    pub file: File,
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

    pub fn met_silence(&self) -> bool {
        !self.has_server && self.failure.is_some_and(Failure::is_silence)
    }

    /// How a visit ends that depends on this file, if it is unavailable.
    pub fn unavailability(&self) -> Option<Ending> {
        Some(match (self.failure, self.status) {
            _ if self.rules.is_some() => return None,
            (Some(failure @ Failure::NotPublic), _) if !self.has_server => Outcome::Refused.because(failure),
            (Some(failure @ Failure::Excluded), _) => Outcome::Excluded.because(format!("it redirects, and {failure}")),
            (Some(failure), _) if self.met_silence() => Outcome::Unreachable.because(failure),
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
    /// The robots.txt of the first of `roots` where a server answers, else that of the last.
    pub async fn enter(&mut self, roots: &[Link]) -> Result<Arc<Robots>, Halt> {
        self.robots.retain(|_, robots| !robots.met_silence());
        let mut robots = self.robots(&roots[0]).await?;
        for root in &roots[1..] {
            if robots.met_silence() {
                robots = self.robots(root).await?;
            }
        }
        Ok(robots)
    }

    /// The robots.txt that governs `link`, read again once it is old.
    pub async fn robots(&mut self, link: &Link) -> Result<Arc<Robots>, Halt> {
        let known = self.robots.get(link.origin()).cloned();
        let oldest = self.gate.store.clock.now() - millis(self.policy.robots_age);
        if let Some(robots) = known.clone().filter(|robots| robots.read_at > oldest) {
            return Ok(robots);
        }
        let robots = self.fetch_robots(link.at("/robots.txt")).await?;
        match robots.unavailability() {
            Some(ending) if known.is_some_and(|known| known.rules.is_some()) => Err(ending.into()),
            _ => Ok(robots),
        }
    }

    async fn fetch_robots(&mut self, start: Link) -> Result<Arc<Robots>, Halt> {
        let (mut link, mut redirects) = (start.clone(), Vec::new());
        let answer = loop {
            match self.robots_hop(&link).await? {
                Ok(answer) if answer.location().is_some() => match follow(&answer, &mut link, &mut redirects) {
                    Ok(()) if self.policy.excludes(&link) => break Err(Failure::Excluded),
                    Ok(()) => match self.policy.admit(&link) {
                        Ok(()) => {}
                        Err(_) if may_be_robots(&link) => {}
                        // A site that sends every unknown address to its own login has no robots.txt.
                        Err(_) if self.site.holds(&link) => break Ok(None),
                        Err(failure) => break Err(failure),
                    },
                    Err(failure) => break Err(failure),
                },
                answer => break answer.map(Some),
            }
        };
        let (failure, answer) = (answer.as_ref().err().copied(), answer.ok().flatten());
        let status = answer.as_ref().map(|answer| answer.status);
        let body = answer.filter(|answer| answer.is_success()).map(|answer| answer.body.clone()).unwrap_or_default();
        let file = File::parse(&body);
        let is_available = failure.is_none() && matches!(status, None | Some(200..300 | 400..=428 | 430..500));
        let robots = Arc::new(Robots {
            link: start,
            status,
            failure,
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
        self.adopt_crawl_delay(&robots.link).await?;
        Ok(robots)
    }

    /// RFC 9309 has a redirect followed even to another site. That site's pause and blocks hold too.
    async fn robots_hop(&mut self, link: &Link) -> Result<Result<Arc<Answer>, Failure>, Halt> {
        let (domain, request) = (crate::model::site::domain(link), Want::Robots.into());
        if domain == self.lease.hold.domain {
            return self.exchange(&self.lease.clone(), link, &request).await;
        }
        let elsewhere = async {
            let lease = self.gate.leases.acquire(&domain, OTHER_SITE_PATIENCE).await?;
            self.exchange(&lease, link, &request).await
        };
        elsewhere.await.map_err(|halt| match halt {
            Halt::Ended(ending) => {
                let reason =
                    format!("robots.txt redirects to another site, and there {}", ending.reason.unwrap_or_default());
                Ending { reason: Some(reason), ..ending }.into()
            }
            halt => halt,
        })
    }

    async fn adopt_crawl_delay(&mut self, link: &Link) -> Result<(), Halt> {
        if !self.policy.obeys_crawl_delay {
            return Ok(());
        }
        let delays = self.robots.values().filter_map(|robots| Some(robots.rules.as_ref()?.crawl_delay));
        self.crawl_delay = delays.max().unwrap_or_default();
        store_pause(self.gate, &self.lease, &mut *self.lease.pace().await, self.pause_for(link)).await
    }
}
