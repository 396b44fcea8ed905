//! Fetches the robots.txt of each origin that a visit comes to, and fetches it again once it is old.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use model::clock::millis;
use model::{Ending, Halt, Link, Site, own_words, site};
use tokio::time::{Instant, sleep};

use super::Robots;
use crate::answer::Reply;
use crate::redirect::follow;
use crate::repeats::Repeats;
use crate::requester::Requester;
use crate::robots_txt::File;
use crate::{Failure, Want};

/// How often the file is asked for while the server answers it with an error.
const TRIES: u32 = 3;
/// A site that has not answered at all is tried once more, unless the first round took longer than this.
const QUICK_ROUND: Duration = Duration::from_secs(35);
const BETWEEN_ROUNDS: Duration = Duration::from_secs(1);

fn may_be_robots(link: &Link) -> bool {
    let path = link.unmasked().path().to_lowercase();
    path.contains("robots") || path.ends_with(".txt")
}

/// The files that a visit has read, by origin.
#[derive(Default)]
pub struct RobotsFiles(HashMap<String, Arc<Robots>>);

impl RobotsFiles {
    /// The file that has been read for this link's origin, however old it is.
    pub fn known(&self, link: &Link) -> Option<&Robots> {
        self.0.get(link.origin()).map(Arc::as_ref)
    }

    /// Whether one of the site's own files names a sitemap on this link's host.
    pub fn name_sitemap_at(&self, site: &Site, link: &Link) -> bool {
        let is_same_host = |named: Link| site::domain(&named) == site::domain(link) && named.port() == link.port();
        self.0.values().filter(|robots| site.holds(&robots.link)).any(|robots| robots.sitemaps().any(is_same_host))
    }

    /// The robots.txt of the first of `roots` where a server answers, else the one with the most informative failure.
    pub async fn enter(
        &mut self,
        requester: &mut Requester<'_>,
        repeats: &mut Repeats,
        roots: &[Link],
    ) -> Result<Arc<Robots>, Halt> {
        let started_at = Instant::now();
        let robots = self.try_roots(requester, repeats, roots).await?;
        let is_lasting = robots.failure.is_some_and(|failure| failure == Failure::Dns || failure.is_tls_refusal());
        if !robots.met_silence() || is_lasting || started_at.elapsed() > QUICK_ROUND {
            return Ok(robots);
        }
        sleep(BETWEEN_ROUNDS).await;
        self.try_roots(requester, repeats, roots).await
    }

    /// Tries each root in turn. If the name does not exist, it is also tried with `www` added or removed.
    async fn try_roots(
        &mut self,
        requester: &mut Requester<'_>,
        repeats: &mut Repeats,
        roots: &[Link],
    ) -> Result<Arc<Robots>, Halt> {
        self.0.retain(|_, robots| !robots.met_silence());
        let twins: Vec<_> = roots.iter().filter_map(|root| requester.site.twin_of(root)).collect();
        let mut silent: Vec<Arc<Robots>> = Vec::new();
        for (index, root) in roots.iter().chain(&twins).enumerate() {
            let has_failed = |host: &str, failure| {
                silent.iter().any(|robots| robots.link.host() == host && robots.failure == Some(failure))
            };
            let is_wanted = index < roots.len() || has_failed(roots[0].host(), Failure::Dns);
            if is_wanted && !has_failed(root.host(), Failure::Dns) && !has_failed(root.host(), Failure::DnsUnavailable)
            {
                let robots = self.governing(requester, repeats, root).await?;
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
        // The list is reversed so that, of equally informative failures, the first is taken.
        Ok(silent.into_iter().rev().max_by_key(says).expect("the first root is always tried"))
    }

    /// The robots.txt that governs `link`, read again once it is old.
    pub async fn governing(
        &mut self,
        requester: &mut Requester<'_>,
        repeats: &mut Repeats,
        link: &Link,
    ) -> Result<Arc<Robots>, Halt> {
        let known = self.0.get(link.origin()).cloned();
        let oldest = requester.now() - millis(requester.policy.robots_age);
        if let Some(robots) = known.clone().filter(|robots| robots.read_at > oldest) {
            return Ok(robots);
        }
        let mut robots = self.fetch(requester, repeats, link.at("/robots.txt")).await?;
        for _ in 1..TRIES {
            if robots.may_be_hiccup() && !requester.must_wait_long().await {
                robots = self.fetch(requester, repeats, link.at("/robots.txt")).await?;
            }
        }
        match robots.unavailability() {
            Some(ending) if known.is_some_and(|known| known.rules.is_some()) => Err(ending.into()),
            _ => Ok(robots),
        }
    }

    async fn fetch(
        &mut self,
        requester: &mut Requester<'_>,
        repeats: &mut Repeats,
        start: Link,
    ) -> Result<Arc<Robots>, Halt> {
        let (mut link, mut redirects) = (start.clone(), Vec::new());
        let answer = loop {
            match hop(requester, &link, &start).await? {
                Ok(answer) if answer.location().is_some() => {
                    match follow(&answer, answer.location(), &mut link, &mut redirects) {
                        Ok(()) if requester.policy.excludes(&link) => break Err(Failure::Excluded),
                        Ok(()) => match requester.policy.admit(&link) {
                            Ok(()) => {}
                            Err(_) if may_be_robots(&link) => {}
                            // A site that sends every unknown address to its own login has no robots.txt.
                            Err(_) if requester.site.holds(&link) => break Ok(None),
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
            repeats.watch(requester, &start, answer, None).await?;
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
            rules: is_available.then(|| file.rules(&[requester.policy.token()])),
            body,
            file,
            read_at: requester.now(),
        });
        for passed in
            redirects.iter().map(|(link, _)| link).chain([&link]).filter(|link| **link == link.at("/robots.txt"))
        {
            self.0.insert(passed.origin().into(), robots.clone());
        }
        self.pass_on_crawl_delays(requester).await?;
        Ok(robots)
    }

    async fn pass_on_crawl_delays(&self, requester: &mut Requester<'_>) -> Result<(), Halt> {
        if !requester.policy.obeys_crawl_delay {
            return Ok(());
        }
        let mut delays = HashMap::<String, Duration>::new();
        for (origin, robots) in &self.0 {
            if let Some((root, rules)) = Link::parse(origin).zip(robots.rules.as_ref()) {
                let longest = delays.entry(site::domain(&root)).or_default();
                *longest = rules.crawl_delay.max(*longest);
            }
        }
        let own_file = self.0.values().find(|robots| requester.site.holds(&robots.link) && robots.has_server);
        let own_root = own_file.map_or(requester.site.root(), |robots| &robots.link).clone();
        requester.obey_crawl_delays(delays, &own_root).await
    }
}

/// Sends one request in the redirect chain of robots.txt. RFC 9309 has such a redirect followed even to another site,
/// whose pause and ban then apply too.
async fn hop(requester: &mut Requester<'_>, link: &Link, start: &Link) -> Result<Reply, Halt> {
    let reply = requester.send(link, &Want::Robots.into()).await;
    reply.map_err(|halt| match halt {
        Halt::Ended(ending) if site::domain(link) != site::domain(start) => {
            let cause = ending.reason.unwrap_or_default();
            let reason = own_words!("robots.txt redirects to another site, and there {}", cause);
            Ending { reason: Some(reason), ..ending }.into()
        }
        halt => halt,
    })
}
