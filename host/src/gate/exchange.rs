//! One request to a site, and what its answer means for the next.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::answer::Reply;
use super::lease::Lease;
use super::pace::Pace;
use super::permit::Permit;
use super::policy::LEAST_PAUSE;
use super::servers::Server;
use super::wire::Miss;
use super::{Answer, Failure, Request, Visit, Want};
use crate::clock::{DAY, Millis, millis};
use crate::model::{Ending, Halt, Link, Outcome, site};

/// A name whose look-ups have failed for this long is taken to be dead.
const LASTING_DNS_FAILURE: Millis = DAY;

/// Notes the end of a response, even if its request is dropped half-way.
struct InFlight<'a>(&'a mut Pace);

impl Drop for InFlight<'_> {
    fn drop(&mut self) {
        self.0.response_ended();
    }
}

impl Visit<'_> {
    /// `lease` is that of the link's domain.
    pub(super) async fn exchange(&mut self, lease: &Lease, link: &Link, request: &Request) -> Result<Reply, Halt> {
        let is_own_site = lease.hold.domain == self.lease.hold.domain;
        if let Err(failure) = self.gate.wire.addresses.admit(link.host()) {
            return Ok(Err(failure));
        } else if self.pages_left == 0 {
            return Ok(Err(Failure::Budget));
        } else if self.failures_in_a_row >= self.policy.max_failures_in_a_row {
            let cause = self.last_failure.take().unwrap_or_default();
            let reason = format!("{} requests in a row were refused or not answered ({cause})", self.failures_in_a_row);
            return Err(Outcome::Deferred.because(reason).into());
        }
        let mut has_completed_chain = false;
        let reply = loop {
            match Box::pin(self.attempt(lease, link, request)).await? {
                Ok(answer) => break Ok(answer),
                Err(Miss::Failed(failure)) => break Err(failure),
                // The client changes its ways after each of these, so they come to an end.
                Err(Miss::Dropped) => {}
                Err(Miss::Untrusted(chain)) => match Box::pin(self.examine(&chain, link)).await? {
                    Ok(certificate) if certificate.valid && !has_completed_chain => has_completed_chain = true,
                    certificate => break Err(super::certificate::failure(certificate)),
                },
            }
        };
        self.requests += 1;
        if !is_own_site && request.want != Want::Robots {
            return Ok(reply);
        }
        let was_sent = matches!(
            reply,
            Ok(_) | Err(Failure::Timeout(_) | Failure::Network | Failure::Compression | Failure::TooLarge(_))
        );
        self.has_reached |= matches!(reply, Ok(_) | Err(Failure::Compression | Failure::TooLarge(_)));
        if was_sent {
            self.count_page(request.want, reply.as_deref().ok());
        }
        self.count_failures(request.want, &reply);
        match reply {
            // The pages are not to blame, so they must not use up their tries.
            Err(failure) if failure.is_on_the_way() && request.want != Want::Robots && self.failures_in_a_row > 1 => {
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
            Err(failure) => return self.report(link, Instant::now(), Err(failure.into())).await,
        };
        let mut server = self.server_at(link, addresses[0]);
        let mut permit = Permit::wait(self.gate, lease, &mut pace, pause, server.as_ref()).await?;
        let started_at = Instant::now();
        let connection = match permit.run(self.client.connect(link, &addresses)).await? {
            Ok(connection) => connection,
            Err(miss) => {
                pace.response_ended();
                return self.report(link, started_at, Err(miss)).await;
            }
        };
        if connection.peer != addresses[0] {
            // Another address has won the race, and its limits are the ones to keep.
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
        // The pause has begun, so a wait for a core is spent within it.
        let sent = match received {
            Ok(received) => self.client.unpack(received).await,
            Err(miss) => Err(miss),
        };
        let answer = match self.report(link, started_at, sent.map(Arc::new)).await? {
            // A challenge comes before any rule about statuses: it may be sent as 200, 403 or 503.
            Ok(answer) => self.screen(lease, answer).await?,
            miss => return Ok(miss),
        };
        server.inspect(|server| self.gate.servers.learn_from(server, &answer));
        self.adjust_pace(lease, &mut pace, &answer).await?;
        Ok(Ok(answer))
    }

    /// The wait for DNS is no part of any timeout, and holds no socket.
    pub(super) async fn look_up(
        &mut self,
        link: &Link,
        pace: &mut Pace,
    ) -> Result<Result<Vec<SocketAddr>, Failure>, Halt> {
        // A blocked site is not even looked up.
        if !std::mem::replace(&mut self.is_block_checked, true) {
            self.gate.store.fence(&self.lease.hold).await?;
        }
        let found = self.gate.stop.run_until_cancelled(self.client.addresses(link)).await.ok_or(Halt::Interrupted)?;
        let (now, failing_since) = (self.gate.store.clock.now(), &mut pace.timing.dns_failing_since);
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

    pub(super) fn server_at(&self, link: &Link, address: SocketAddr) -> Option<Arc<Server>> {
        self.gate.servers.at(address.ip(), self.gate.wire.addresses.is_loopback(link.host()))
    }

    pub(super) fn pause_for(&self, link: &Link) -> Duration {
        let floor = if self.gate.wire.addresses.is_loopback(link.host()) { Duration::ZERO } else { LEAST_PAUSE };
        let crawl_delay = self.crawl_delays.get(&site::domain(link)).copied().unwrap_or_default();
        self.policy.pause.max(floor).max(crawl_delay)
    }

    /// Counts the request and, under `--verbose`, logs it.
    async fn report(
        &self,
        link: &Link,
        started_at: Instant,
        result: Result<Arc<Answer>, Miss>,
    ) -> Result<Result<Arc<Answer>, Miss>, Halt> {
        self.gate.metrics.count_request(result.as_ref().ok().map(|answer| answer.status));
        if tracing::enabled!(tracing::Level::DEBUG) {
            let (link, milliseconds) = (link.clone(), started_at.elapsed().as_millis());
            let url = self.gate.sandbox.run(move |sandbox| sandbox.mask_link(&link)).await?;
            let outcome = match &result {
                Ok(answer) => format!("{}, {} bytes", answer.status, answer.body.len()),
                Err(Miss::Failed(failure)) => failure.to_string(),
                Err(Miss::Untrusted(_)) => "the certificate is not trusted as it was sent".into(),
                Err(Miss::Dropped) => "the server dropped the connection".into(),
            };
            tracing::debug!("GET {}: {outcome}, {milliseconds} ms", *url);
        }
        Ok(result)
    }

    async fn adjust_pace(&self, lease: &Lease, pace: &mut Pace, answer: &Answer) -> Result<(), Halt> {
        let path = answer.link.at(answer.link.unmasked().path()).digest();
        if answer.asks_for_less() {
            pace.was_refused(answer.retry_after(), answer.is_gateway_error().then_some(path));
            pace.timing.pause = millis(pace.slowed(self.pause_for(&answer.link)));
            self.gate.store.save_timing(&lease.hold, pace.timing).await?;
        } else if let Some(wait) = answer.location().and(answer.retry_after()).filter(|wait| !wait.is_zero()) {
            // On a redirect the header says when to follow it (RFC 9110, 10.2.3), and nothing about the server's load.
            pace.wait_for(wait);
            self.gate.store.save_timing(&lease.hold, pace.timing).await?;
        } else if !answer.is_forbidden() {
            pace.was_served(path);
        }
        Ok(())
    }

    /// Takes the last refusal out of the row that would end the visit. Pages that were refused before are tried again
    /// side by side, and so say nothing of the site as a whole.
    pub fn excuse_refusal(&mut self) {
        self.failures_in_a_row = self.failures_in_a_row.saturating_sub(1);
    }

    fn count_failures(&mut self, want: Want, reply: &Reply) {
        let cause = match reply {
            // Page after page of this is a challenge that we do not recognise. A check's budget ends it sooner.
            Ok(answer) if answer.asks_for_less() || answer.is_forbidden() && self.policy.pages.is_none() => {
                format!("the last with {}", answer.status)
            }
            Ok(_) => return self.failures_in_a_row = 0,
            Err(failure) if failure.is_retryable() && want != Want::Robots => failure.to_string(),
            Err(_) => return,
        };
        (self.failures_in_a_row, self.last_failure) = (self.failures_in_a_row + 1, Some(cause));
    }
}
