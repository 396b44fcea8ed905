//! When a site may next be asked. A pause runs from the end of one response to the start of the next request.

use std::time::Duration;

use tokio::time::Instant;

use crate::clock::{Clock, Millis, millis};
use crate::store::Timing;

const MAX_DOUBLINGS: u32 = 6;
const LONGEST_SLOWED_PAUSE: Duration = Duration::from_secs(60);
/// What is doubled when the pause is shorter still.
const LEAST_BASE: Duration = Duration::from_millis(500);
/// So many good answers take back one doubling.
const ANSWERS_TO_RECOVER: u32 = 10;
/// As good as for ever, and still a date.
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(100 * 365 * 24 * 60 * 60);

pub struct Pace {
    /// One moment by both clocks. Pauses are timed by the steady one, and stored by the other.
    zero: (Instant, Millis),
    clock: Clock,
    /// Its `pause` is the one that was in force at the last response, perhaps in another job.
    pub timing: Timing,
    doublings: u32,
    good_answers: u32,
}

impl Pace {
    pub fn new(timing: Timing, clock: &Clock) -> Self {
        let now = clock.now();
        let timing = Timing { last_response: timing.last_response.min(now + 1), ..timing };
        Self { zero: (Instant::now(), now), clock: clock.clone(), timing, doublings: 0, good_answers: 0 }
    }

    fn now(&self) -> Millis {
        self.zero.1 + millis(self.zero.0.elapsed())
    }

    /// How much of a wait that the server asked for is left.
    pub fn asked_wait(&self) -> Duration {
        Duration::from_millis((self.timing.not_before - self.now()).max(0) as u64)
    }

    pub fn next_turn(&self, pause: Duration) -> Instant {
        let pause = millis(self.slowed(pause)).max(self.timing.pause);
        let due = (self.timing.last_response + pause).max(self.timing.not_before);
        self.zero.0 + Duration::from_millis((due - self.zero.1).max(0) as u64)
    }

    pub fn slowed(&self, pause: Duration) -> Duration {
        match self.doublings {
            0 => pause,
            doublings => (pause.max(LEAST_BASE) * (1 << doublings)).min(LONGEST_SLOWED_PAUSE).max(pause),
        }
    }

    pub fn response_ended(&mut self) {
        // The steady clock stands still while the machine sleeps, and other processes go by what we store.
        self.zero = (Instant::now(), self.clock.now());
        // Clocks are read to the millisecond; one more covers the rounding in another process.
        self.timing.last_response = self.zero.1 + 1;
    }

    pub fn was_served(&mut self) {
        self.good_answers += 1;
        if self.good_answers.is_multiple_of(ANSWERS_TO_RECOVER) {
            self.doublings = self.doublings.saturating_sub(1);
        }
    }

    pub fn was_refused(&mut self, retry_after: Option<Duration>) {
        (self.doublings, self.good_answers) = ((self.doublings + 1).min(MAX_DOUBLINGS), 0);
        if let Some(wait) = retry_after {
            self.timing.not_before = self.timing.last_response + millis(wait.min(LONGEST_RETRY_AFTER));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clock::HOUR;

    #[test]
    fn c14_a_wait_is_stored_in_full_after_the_machine_has_slept() {
        let clock = Clock::default();
        let mut pace = Pace::new(Timing { last_response: 0, pause: 0, not_before: 0 }, &clock);
        clock.set_by(clock.now() + HOUR);
        let woken = clock.now();
        pace.response_ended();
        pace.was_refused(Some(Duration::from_secs(3600)));
        assert!(pace.timing.last_response > woken && pace.timing.not_before > woken + HOUR);
    }
}
