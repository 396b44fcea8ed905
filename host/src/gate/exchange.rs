//! One turn with a site: the wait before it, the request, and what its answer means for the next.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::lease::Lease;
use super::pace::Pace;
use super::policy::LEAST_PAUSE;
use super::wire::GLANCE_BYTES;
use super::{Answer, Failure, Request, Visit};
use crate::clock::{millis, rfc3339};
use crate::link::Link;
use crate::outcome::{Ending, Halt, Outcome};
use crate::store::Fence;
use crate::wit::Document;
use crate::wit::audit::Certificate;

/// A longer Retry-After defers the site instead of holding a place in the run.
const LONGEST_WAIT: Duration = Duration::from_secs(90);

/// Notes the end of a response, even if its request is dropped half-way.
struct InFlight<'a>(&'a mut Pace);

impl Drop for InFlight<'_> {
    fn drop(&mut self) {
        self.0.response_ended();
    }
}

impl Visit<'_> {
    /// Reads the certificate of `root`'s host. It waits its turn, but is no request, and starts no pause.
    pub async fn certificate(&mut self, root: &Link) -> Result<Result<Certificate, Failure>, Halt> {
        let lease = self.lease.clone();
        let mut pace = lease.pace.lock().await;
        let probe = self.gate.wire.certificate(root);
        let pace = pace.as_mut().expect("a visit's lease is granted");
        let certificate = self.in_turn(&lease, pace, root, |_| probe).await?;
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
        } else if self.setbacks >= self.policy.patience {
            let reason = format!("{} requests in a row were refused or not answered", self.setbacks);
            return Err(Outcome::Deferred.because(reason).into());
        }
        let mut pace = lease.pace.lock().await;
        let pace = pace.as_mut().expect("a visit's lease is granted");
        let (wire, connection) = (&self.gate.wire, &self.connection);
        let fetch = self.in_turn(lease, pace, link, |pace| async {
            let _in_flight = InFlight(pace);
            wire.fetch(connection, link, request).await
        });
        let answer = fetch.await?.map(Arc::new);

        self.requests += 1;
        self.gate.metrics.count_request(answer.as_ref().ok().map(|answer| answer.status));
        self.has_reached |= answer.as_ref().map_or_else(|failure| matches!(failure, Failure::TooLarge(_)), |_| true);
        if !matches!(answer, Err(Failure::Dns | Failure::Connect | Failure::Tls | Failure::NotPublic)) {
            self.spend(request.want, answer.as_deref().ok());
        }
        match &answer {
            Ok(answer) => self.heed(lease, pace, answer).await?,
            Err(failure) => self.setbacks += u32::from(failure.may_pass() && request.want != super::Want::Robots),
        }
        Ok(answer)
    }

    /// Waits out the pause, makes sure that the site is still ours and not blocked, and then does `work`.
    async fn in_turn<'p, F: Future>(
        &self,
        lease: &Lease,
        pace: &'p mut Pace,
        link: &Link,
        work: impl FnOnce(&'p mut Pace) -> F,
    ) -> Result<F::Output, Halt> {
        let (gate, pause) = (self.gate, self.pause_for(link));
        if pace.asked_wait() > LONGEST_WAIT {
            gate.store.fence(&lease.hold).await?;
            return Err(asked_to_wait(pace));
        }
        gate.stop.run_until_cancelled(sleep_until(pace.next_turn(pause))).await.ok_or(Halt::Interrupted)?;
        let _socket = gate.stop.run_until_cancelled(gate.wire.socket()).await.ok_or(Halt::Interrupted)?;
        self.set_pause(lease, pace, pause).await?;
        let asked = Instant::now();
        let Fence { left, not_before } = gate.store.fence(&lease.hold).await?;
        // An earlier holder could not store this wait in time.
        if not_before > pace.timing.not_before.max(gate.store.clock.now()) {
            pace.timing.not_before = not_before;
            return Err(asked_to_wait(pace));
        }
        let lapse = gate.leases.lapse(asked + left);
        tokio::select! {
            biased;
            () = gate.stop.cancelled() => Err(Halt::Interrupted),
            () = lapse => Err(Ending::lost_lease().into()),
            done = work(pace) => Ok(done),
        }
    }

    pub(super) fn pause_for(&self, link: &Link) -> Duration {
        let floor = if self.gate.wire.addresses.is_loopback(link.host()) { Duration::ZERO } else { LEAST_PAUSE };
        self.policy.pause.max(floor).max(self.crawl_delay)
    }

    /// The store knows the pause in force, for whoever takes the site over after a crash.
    pub(super) async fn set_pause(&self, lease: &Lease, pace: &mut Pace, pause: Duration) -> Result<(), Halt> {
        let pause = millis(pace.slowed(pause));
        if std::mem::replace(&mut pace.timing.pause, pause) != pause {
            self.gate.store.save_timing(&lease.hold, pace.timing).await?;
        }
        Ok(())
    }

    /// A challenge comes before any rule about statuses: it may be sent as 200, 403 or 503.
    async fn heed(&mut self, lease: &Lease, pace: &mut Pace, answer: &Arc<Answer>) -> Result<(), Halt> {
        let shown = answer.clone();
        let wall = self.gate.sandbox.run(move |sandbox| {
            let (whole, glance) = (shown.document(&[]), &shown.body[..shown.body.len().min(GLANCE_BYTES)]);
            match sandbox.find_wall(Document { body: glance, ..whole })? {
                // A page may seem to say little only because its text comes late.
                Some(_) if glance.len() < whole.body.len() => sandbox.find_wall(whole),
                wall => Ok(wall),
            }
        });
        if let Some(wall) = wall.await.map_err(|error| Outcome::Failed.because(error))? {
            let sort = if wall.kind == "login" { "password page" } else { "bot challenge" };
            let ending = Outcome::Challenged.because(format!("the site showed a {sort} ({})", wall.vendor));
            self.gate.leases.block(&lease.hold.domain, &ending).await?;
            return Err(ending.into());
        }
        let retry_after = answer.retry_after().filter(|_| !answer.is_success());
        if answer.is_refusal() || retry_after.is_some() {
            self.setbacks += 1;
            pace.was_refused(retry_after);
            pace.timing.pause = millis(pace.slowed(self.pause_for(&answer.link)));
            self.gate.store.save_timing(&lease.hold, pace.timing).await?;
        } else if matches!(answer.status, 401 | 403) && self.policy.pages.is_none() {
            // Page after page of this is a wall that we do not recognise. A check's budget ends it sooner.
            self.setbacks += 1;
        } else {
            self.setbacks = 0;
            pace.was_served();
        }
        Ok(())
    }
}

fn asked_to_wait(pace: &Pace) -> Halt {
    Outcome::Deferred.because(format!("the site has asked us to wait until {}", rfc3339(pace.timing.not_before))).into()
}
