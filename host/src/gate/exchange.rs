//! One request to a site, and what its answer means for the next.

use std::sync::Arc;
use std::time::Duration;

use super::lease::Lease;
use super::pace::Pace;
use super::permit::Permit;
use super::policy::LEAST_PAUSE;
use super::wire::ERROR_BODY_BYTES;
use super::{Answer, Failure, Request, Visit, Want};
use crate::clock::millis;
use crate::model::record::Certificate;
use crate::model::{Halt, Link, Outcome};
use crate::sandbox::Document;

/// Notes the end of a response, even if its request is dropped half-way.
struct InFlight<'a>(&'a mut Pace);

impl Drop for InFlight<'_> {
    fn drop(&mut self) {
        self.0.response_ended();
    }
}

impl Visit<'_> {
    /// Reads the certificate of `root`'s host. It needs a permit, but is no request and starts no pause.
    pub async fn certificate(&mut self, root: &Link) -> Result<Result<Certificate, Failure>, Halt> {
        let lease = self.lease.clone();
        let mut pace = lease.pace().await;
        let permit = Permit::wait(self.gate, &lease, &mut pace, self.pause_for(root)).await?;
        let certificate = permit.run(self.gate.wire.certificate(root)).await?;
        self.has_reached |= certificate.is_ok();
        Ok(certificate)
    }

    pub(super) async fn exchange(
        &mut self,
        lease: &Lease,
        link: &Link,
        request: &Request,
    ) -> Result<Result<Arc<Answer>, Failure>, Halt> {
        if let Err(failure) = self.gate.wire.addresses.admit(link.host()) {
            return Ok(Err(failure));
        } else if self.pages_left == 0 {
            return Ok(Err(Failure::Budget));
        } else if self.failures_in_a_row >= self.policy.max_failures_in_a_row {
            let reason = format!("{} requests in a row were refused or not answered", self.failures_in_a_row);
            return Err(Outcome::Deferred.because(reason).into());
        }
        let mut pace = lease.pace().await;
        let permit = Permit::wait(self.gate, lease, &mut pace, self.pause_for(link)).await?;
        let fetch = async {
            let _in_flight = InFlight(&mut pace);
            self.gate.wire.fetch(&self.connection, link, request).await
        };
        let answer = permit.run(fetch).await?.map(Arc::new);

        self.requests += 1;
        self.gate.metrics.count_request(answer.as_ref().ok().map(|answer| answer.status));
        self.has_reached |= matches!(answer, Ok(_) | Err(Failure::TooLarge(_)));
        if !matches!(answer, Err(Failure::Dns | Failure::Connect | Failure::Tls | Failure::NotPublic)) {
            self.count_page(request.want, answer.as_deref().ok());
        }
        match &answer {
            Ok(answer) => {
                // A challenge comes before any rule about statuses: it may be sent as 200, 403 or 503.
                self.stop_at_challenge(lease, answer).await?;
                self.adjust_pace(lease, &mut pace, answer).await?;
            }
            Err(failure) => self.failures_in_a_row += u32::from(failure.is_retryable() && request.want != Want::Robots),
        }
        Ok(answer)
    }

    pub(super) fn pause_for(&self, link: &Link) -> Duration {
        let floor = if self.gate.wire.addresses.is_loopback(link.host()) { Duration::ZERO } else { LEAST_PAUSE };
        self.policy.pause.max(floor).max(self.crawl_delay)
    }

    async fn stop_at_challenge(&self, lease: &Lease, answer: &Arc<Answer>) -> Result<(), Halt> {
        let answer = answer.clone();
        let challenge = self.gate.sandbox.run(move |sandbox| {
            let (whole, start) = (answer.document(&[]), &answer.body[..answer.body.len().min(ERROR_BODY_BYTES)]);
            match sandbox.find_challenge(Document { body: start, ..whole })? {
                // A page may seem to say little only because its text comes late.
                Some(_) if start.len() < whole.body.len() => sandbox.find_challenge(whole),
                challenge => Ok(challenge),
            }
        });
        let Some(challenge) = challenge.await? else { return Ok(()) };
        let kind = if challenge.is_login { "password page" } else { "bot challenge" };
        let ending = Outcome::Challenged.because(format!("the site showed a {kind} ({})", challenge.vendor));
        self.gate.leases.block(&lease.hold.domain, &ending).await?;
        Err(ending.into())
    }

    async fn adjust_pace(&mut self, lease: &Lease, pace: &mut Pace, answer: &Answer) -> Result<(), Halt> {
        let retry_after = answer.retry_after().filter(|_| !answer.is_success());
        if answer.is_refusal() || retry_after.is_some() {
            self.failures_in_a_row += 1;
            pace.was_refused(retry_after);
            pace.timing.pause = millis(pace.slowed(self.pause_for(&answer.link)));
            self.gate.store.save_timing(&lease.hold, pace.timing).await?;
        } else if matches!(answer.status, 401 | 403) && self.policy.pages.is_none() {
            // Page after page of this is a challenge that we do not recognise. A check's budget ends it sooner.
            self.failures_in_a_row += 1;
        } else {
            self.failures_in_a_row = 0;
            pace.was_served();
        }
        Ok(())
    }
}
