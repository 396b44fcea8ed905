//! Sends one request at a time for a visit: it waits for the pause, and learns from each answer when to ask again.
//!
//! It knows nothing of robots.txt or redirects. `Visit` decides which addresses may be asked for.

mod certificate;
mod screening;
mod streak;
mod usage;

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use model::clock::{DAY, Millis, millis};
use model::{Ending, Halt, Link, Site, site};
use store::Hold;
use streak::FailureStreak;
use tokio::time::Instant;
use usage::Usage;

use crate::answer::{Reply, without_ending};
use crate::lease::Lease;
use crate::pace::Pace;
use crate::permit::{LONGEST_WAIT, Permit, store_pause};
use crate::policy::LEAST_PAUSE;
use crate::servers::Server;
use crate::wire::{Client, Miss};
use crate::{Answer, Failure, Gate, Policy, Request, Want};

/// How long to wait for the lease of another site that this visit sends a request to, if another process holds it.
const OTHER_SITE_PATIENCE: Duration = Duration::from_secs(60);
/// A name whose look-ups have failed for this long is taken to be dead.
const LASTING_DNS_FAILURE: Millis = DAY;

/// Notes the end of a response, even if its request is dropped half-way.
struct InFlight<'a>(&'a mut Pace);

impl Drop for InFlight<'_> {
    fn drop(&mut self) {
        self.0.response_ended();
    }
}

pub struct Requester<'a> {
    pub policy: &'a Policy,
    pub site: Site,
    gate: &'a Gate,
    client: Client<'a>,
    lease: Arc<Lease>,
    /// The Crawl-delay of each domain whose robots.txt has been read.
    crawl_delays: HashMap<String, Duration>,
    is_ban_checked: bool,
    usage: Usage,
    failures: FailureStreak,
}

impl<'a> Requester<'a> {
    pub fn new(gate: &'a Gate, policy: &'a Policy, site: Site, lease: Arc<Lease>) -> Self {
        Self {
            policy,
            site,
            gate,
            client: Client::new(&gate.wire, &policy.user_agent),
            lease,
            crawl_delays: HashMap::new(),
            is_ban_checked: false,
            usage: Usage::new(policy),
            failures: FailureStreak::default(),
        }
    }

    pub fn hold(&self) -> &Hold {
        &self.lease.hold
    }

    pub fn usage(&self) -> &Usage {
        &self.usage
    }

    pub fn now(&self) -> Millis {
        self.gate.clock.now()
    }

    pub fn excuse_refusal(&mut self) {
        self.failures.excuse_last();
    }

    /// Whether the site has asked for a wait so long that the next request would defer the visit.
    pub async fn must_wait_long(&self) -> bool {
        self.lease.pace().await.asked_wait() > LONGEST_WAIT
    }

    /// Keeps these delays from now on, and stores the pause that results for `own_root`.
    pub async fn obey_crawl_delays(&mut self, delays: HashMap<String, Duration>, own_root: &Link) -> Result<(), Halt> {
        self.crawl_delays = delays;
        store_pause(self.gate, &self.lease, &mut *self.lease.pace().await, self.pause_for(own_root)).await
    }

    /// Sends one request under the lease of the link's own domain, so another site's pause and ban hold too.
    /// What would end a visit of that site ends this one.
    pub async fn send(&mut self, link: &Link, request: &Request) -> Result<Reply, Halt> {
        let domain = site::domain(link);
        let lease = match domain == self.lease.hold.domain {
            true => self.lease.clone(),
            false => self.gate.leases.acquire(&domain, OTHER_SITE_PATIENCE).await?,
        };
        self.exchange(&lease, link, request).await
    }

    /// Sends a request that the visit can do without. The future is boxed because `exchange` may call this again.
    fn send_to_other_site<'s>(&'s mut self, link: &'s Link, want: Want) -> BoxFuture<'s, Result<Reply, Halt>> {
        Box::pin(async move { without_ending(self.send(link, &want.into()).await) })
    }

    /// Sends one request, again if its connection is dropped or its certificate chain gets completed. `lease` is that
    /// of the link's domain.
    async fn exchange(&mut self, lease: &Lease, link: &Link, request: &Request) -> Result<Reply, Halt> {
        let is_own_site = lease.hold.domain == self.lease.hold.domain;
        if let Err(failure) = self.gate.wire.addresses.admit(link.host()) {
            return Ok(Err(failure));
        } else if self.usage.pages_left() == 0 {
            return Ok(Err(Failure::Budget));
        }
        self.failures.check(self.policy)?;
        let mut has_completed_chain = false;
        let reply = loop {
            match Box::pin(self.attempt(lease, link, request)).await? {
                Ok(answer) => break Ok(answer),
                Err(Miss::Failed(failure)) => break Err(failure),
                // Retrying cannot loop for ever, because each drop moves the client towards new connections or
                // HTTP/1.1.
                Err(Miss::Dropped) => {}
                Err(Miss::Untrusted(chain)) => match Box::pin(self.examine(&chain, link)).await? {
                    Ok(certificate) if certificate.valid && !has_completed_chain => has_completed_chain = true,
                    certificate => break Err(certificate::failure(certificate)),
                },
            }
        };
        self.usage.count_request();
        if !is_own_site && request.want != Want::Robots {
            return Ok(reply);
        }
        self.usage.count_reply(request.want, &reply);
        self.failures.count(self.policy, request.want, &reply);
        match reply {
            // A repeated failure of DNS or the proxy defers the visit. The pages are not to blame, so they must not use
            // up their tries.
            Err(failure) if failure.is_on_the_way() && request.want != Want::Robots && self.failures.length() > 1 => {
                Err(Ending::briefly_deferred(failure).into())
            }
            reply => Ok(reply),
        }
    }

    async fn attempt(
        &mut self,
        lease: &Lease,
        link: &Link,
        request: &Request,
    ) -> Result<Result<Arc<Answer>, Miss>, Halt> {
        let (mut pace, pause) = (lease.pace().await, self.pause_for(link));
        let addresses = match self.look_up(link, &mut pace).await? {
            Ok(addresses) => addresses,
            Err(failure) => return self.missed(link, Instant::now(), failure.into()).await,
        };
        let mut server = self.server_at(link, addresses[0]);
        let mut permit = Permit::wait(self.gate, lease, &mut pace, pause, server.as_ref()).await?;
        let started_at = Instant::now();
        let connection = match permit.run(self.client.connect(link, &addresses)).await? {
            Ok(connection) => connection,
            Err(miss) => {
                pace.response_ended();
                return self.missed(link, started_at, miss).await;
            }
        };
        if connection.peer != addresses[0] {
            // The connection went to another of the host's addresses, so a permit is needed under that server's limits.
            drop(permit);
            server = self.server_at(link, connection.peer);
            permit = Permit::wait(self.gate, lease, &mut pace, pause, server.as_ref()).await?;
        }
        permit.keep_server_rate().await?;
        let idle_time = pace.slowed(pause);
        let sending = async {
            let _in_flight = InFlight(&mut pace);
            self.client.send(connection, link, request, idle_time).await
        };
        let received = permit.run(sending).await?;
        drop(permit);
        self.gate.metrics.polite_millis.inc_by((idle_time + started_at.elapsed()).as_millis() as u64);
        // The body is unpacked after the pause has begun, so that any wait for a core overlaps the pause.
        let sent = match received {
            Ok(received) => self.client.unpack(received).await,
            Err(miss) => Err(miss),
        };
        let screened = match sent {
            Ok(screened) => screened,
            Err(miss) => return self.missed(link, started_at, miss).await,
        };
        self.report(link, started_at, Ok(&screened.answer)).await?;
        // Challenges are handled before the status is acted on, because a challenge may be sent as 200, 403 or 503.
        let answer = self.admit(lease, screened).await?;
        server.inspect(|server| self.gate.servers.learn_from(server, &answer));
        self.adjust_pace(lease, &mut pace, &answer).await?;
        Ok(Ok(answer))
    }

    /// Resolves the link's host. The wait for DNS counts towards no request timeout, and holds no socket permit.
    async fn look_up(&mut self, link: &Link, pace: &mut Pace) -> Result<Result<Vec<SocketAddr>, Failure>, Halt> {
        // The ban is checked first, so that no DNS query is made for a banned site.
        if !std::mem::replace(&mut self.is_ban_checked, true) {
            self.gate.sites.fence(&self.lease.hold).await?;
        }
        let found = self.gate.stop.run_until_cancelled(self.client.addresses(link)).await.ok_or(Halt::Interrupted)?;
        let (now, failing_since) = (self.gate.clock.now(), &mut pace.timing.dns_failing_since);
        Ok(match found {
            Err(Failure::DnsUnavailable) if now - *failing_since.get_or_insert(now) >= LASTING_DNS_FAILURE => {
                Err(Failure::Dns)
            }
            Ok(addresses) => {
                *failing_since = None;
                Ok(addresses)
            }
            failed => failed,
        })
    }

    fn server_at(&self, link: &Link, address: SocketAddr) -> Option<Arc<Server>> {
        self.gate.servers.at(address.ip(), self.gate.wire.addresses.is_loopback(link.host()))
    }

    fn pause_for(&self, link: &Link) -> Duration {
        let floor = if self.gate.wire.addresses.is_loopback(link.host()) { Duration::ZERO } else { LEAST_PAUSE };
        let crawl_delay = self.crawl_delays.get(&site::domain(link)).copied().unwrap_or_default();
        self.policy.pause.max(floor).max(crawl_delay)
    }

    async fn missed(&self, link: &Link, started_at: Instant, miss: Miss) -> Result<Result<Arc<Answer>, Miss>, Halt> {
        self.report(link, started_at, Err(&miss)).await?;
        Ok(Err(miss))
    }

    /// Counts the request and, under `--verbose`, logs it.
    async fn report(&self, link: &Link, started_at: Instant, result: Result<&Answer, &Miss>) -> Result<(), Halt> {
        self.gate.metrics.count_request(result.ok().map(|answer| answer.status));
        if tracing::enabled!(tracing::Level::DEBUG) {
            let (link, milliseconds) = (link.clone(), started_at.elapsed().as_millis());
            let url = self.gate.sandbox.run(move |sandbox| sandbox.mask_link(&link)).await?;
            let outcome = match result {
                Ok(answer) => format!("{}, {} bytes", answer.status, answer.body.len()),
                Err(Miss::Failed(failure)) => failure.to_string(),
                Err(Miss::Untrusted(_)) => "the certificate is not trusted as it was sent".into(),
                Err(Miss::Dropped) => "the server dropped the connection".into(),
            };
            tracing::debug!("GET {}: {outcome}, {milliseconds} ms", *url);
        }
        Ok(())
    }

    async fn adjust_pace(&self, lease: &Lease, pace: &mut Pace, answer: &Answer) -> Result<(), Halt> {
        let path = answer.link.at(answer.link.unmasked().path()).digest();
        if answer.asks_for_less() {
            pace.was_refused(answer.retry_after(), answer.is_gateway_error().then_some(path));
            pace.timing.pause = millis(pace.slowed(self.pause_for(&answer.link)));
            self.gate.sites.save_timing(&lease.hold, pace.timing).await?;
        } else if let Some(wait) = answer.location().and(answer.retry_after()).filter(|wait| !wait.is_zero()) {
            // On a redirect, Retry-After says when to follow it (RFC 9110, 10.2.3), and nothing about the server's
            // load.
            pace.wait_for(wait);
            self.gate.sites.save_timing(&lease.hold, pace.timing).await?;
        } else if !answer.is_forbidden() {
            pace.was_served(path);
        }
        Ok(())
    }
}
