//! The permit that each request needs: the pause is over, the server and a socket are free, and the site is leased to
//! us and not banned.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::SemaphorePermit;
use tokio::time::{Instant, sleep_until};

use super::Gate;
use super::lease::Lease;
use super::pace::Pace;
use super::servers::{Server, Turn};
use model::clock::{Time, millis};
use model::{Ending, Halt, Outcome, own_words};
use store::Fence;

/// The longest Retry-After that a visit waits out. A longer one defers the site, so that it holds no place in the run.
pub const LONGEST_WAIT: Duration = Duration::from_secs(90);

pub struct Permit<'a> {
    gate: &'a Gate,
    /// Until when the store has confirmed the lease.
    leased_until: Instant,
    server_turn: Option<Turn>,
    _socket: SemaphorePermit<'a>,
}

impl<'a> Permit<'a> {
    /// Waits until the site may be asked again. `pause` is this bot's normal pause.
    pub async fn wait(
        gate: &'a Gate,
        lease: &Lease,
        pace: &mut Pace,
        pause: Duration,
        server: Option<&Arc<Server>>,
    ) -> Result<Self, Halt> {
        if pace.asked_wait() > LONGEST_WAIT {
            gate.sites.fence(&lease.hold).await?;
            return Err(asked_to_wait(pace));
        }
        gate.stop.run_until_cancelled(sleep_until(pace.next_turn(pause))).await.ok_or(Halt::Interrupted)?;
        let server_turn = match server {
            Some(server) => {
                lease.note_server(&gate.sites, server.address).await?;
                Some(gate.stop.run_until_cancelled(server.turn(&gate.sites)).await.ok_or(Halt::Interrupted)??)
            }
            None => None,
        };
        let socket = gate.stop.run_until_cancelled(gate.wire.socket()).await.ok_or(Halt::Interrupted)?;
        store_pause(gate, lease, pace, pause).await?;
        let checked_at = Instant::now();
        let Fence { left, not_before } = gate.sites.fence(&lease.hold).await?;
        // The store can hold a later wait than ours, if an earlier holder of the lease saved it after losing the lease.
        if not_before > pace.timing.not_before.max(gate.clock.now()) {
            pace.timing.not_before = not_before;
            return Err(asked_to_wait(pace));
        }
        Ok(Self { gate, leased_until: checked_at + left, server_turn, _socket: socket })
    }

    /// Waits until sending would not exceed the server's rate. Call it between connecting and sending.
    pub async fn keep_server_rate(&self) -> Result<(), Halt> {
        match &self.server_turn {
            Some(turn) => self.run(turn.keep_rate()).await,
            None => Ok(()),
        }
    }

    /// Runs the request, and drops it if the run is stopped or the lease is about to lapse.
    pub async fn run<F: Future>(&self, request: F) -> Result<F::Output, Halt> {
        tokio::select! {
            biased;
            () = self.gate.stop.cancelled() => Err(Halt::Interrupted),
            () = self.gate.leases.lapse(self.leased_until) => Err(Ending::lost_lease().into()),
            answer = request => Ok(answer),
        }
    }
}

/// Keeps the pause in force in the store, for whoever takes the site over after a crash.
pub async fn store_pause(gate: &Gate, lease: &Lease, pace: &mut Pace, pause: Duration) -> Result<(), Halt> {
    let pause = millis(pace.slowed(pause));
    if std::mem::replace(&mut pace.timing.pause, pause) != pause {
        gate.sites.save_timing(&lease.hold, pace.timing).await?;
    }
    Ok(())
}

fn asked_to_wait(pace: &Pace) -> Halt {
    Outcome::Deferred.because(own_words!("the site has asked us to wait until {}", Time(pace.timing.not_before))).into()
}
