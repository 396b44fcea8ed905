//! When a site may next be asked. A pause runs from the end of one response to the start of the next request.

use std::time::Duration;

use tokio::time::Instant;

use model::clock::{Clock, DAY, Millis, millis};
use store::Timing;

const MAX_DOUBLINGS: i64 = 6;
const LONGEST_SLOWED_PAUSE: Duration = Duration::from_secs(60);
/// A shorter pause is raised to this before refusals double it.
const LEAST_BASE: Duration = Duration::from_millis(500);
/// How many good answers undo one doubling of the pause.
const ANSWERS_TO_RECOVER: i64 = 10;
/// A site that has been left alone for this long starts at the normal pause again.
const SLOWDOWN_AGE: Millis = DAY;
/// The cap on Retry-After. It is as good as for ever, but still gives a valid date.
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(100 * 365 * 24 * 60 * 60);

pub struct Pace {
    /// One moment by the monotonic clock and by the wall clock. Pauses are timed by the first, and stored by the
    /// second.
    zero: (Instant, Millis),
    clock: Clock,
    pub timing: Timing,
    /// The path that has been getting gateway errors, and how many of the doublings came from asking for it again.
    failing_path: Option<(i64, i64)>,
}

impl Pace {
    pub fn new(timing: Timing, clock: &Clock) -> Self {
        let now = clock.now();
        let mut timing = Timing { last_response: timing.last_response.min(now + 1), ..timing };
        if now - timing.last_response.max(timing.not_before) > SLOWDOWN_AGE {
            (timing.doublings, timing.good_answers) = (0, 0);
        }
        Self { zero: (Instant::now(), now), clock: clock.clone(), timing, failing_path: None }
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
        match self.timing.doublings {
            0 => pause,
            doublings => (pause.max(LEAST_BASE) * (1 << doublings)).min(LONGEST_SLOWED_PAUSE).max(pause),
        }
    }

    pub fn response_ended(&mut self) {
        // Both clocks are read afresh, because the monotonic one stands still while the machine sleeps, and other
        // processes rely on the time that we store.
        self.zero = (Instant::now(), self.clock.now());
        // Clocks are read to the millisecond; one more covers the rounding in another process.
        self.timing.last_response = self.zero.1 + 1;
    }

    pub fn was_served(&mut self, path: i64) {
        // Once another path is served, the doublings from retrying one broken path are undone. Those retries say no
        // more about the server's load than the first error did.
        if let Some((_, repeats)) = self.failing_path.take().filter(|(failing, _)| *failing != path) {
            self.timing.doublings -= repeats;
        }
        self.timing.good_answers += 1;
        if self.timing.good_answers >= ANSWERS_TO_RECOVER {
            (self.timing.doublings, self.timing.good_answers) = ((self.timing.doublings - 1).max(0), 0);
        }
    }

    /// Doubles the pause after a refusal, and obeys any Retry-After. `failing_path` is given for a gateway error.
    pub fn was_refused(&mut self, retry_after: Option<Duration>, failing_path: Option<i64>) {
        let doubles = i64::from(self.timing.doublings < MAX_DOUBLINGS);
        self.failing_path = failing_path.map(|path| match self.failing_path {
            Some((failing, repeats)) if failing == path => (path, repeats + doubles),
            _ => (path, 0),
        });
        (self.timing.doublings, self.timing.good_answers) = (self.timing.doublings + doubles, 0);
        if let Some(wait) = retry_after {
            self.wait_for(wait);
        }
    }

    /// Takes on a wait that the site has asked for in its last response.
    pub fn wait_for(&mut self, wait: Duration) {
        self.timing.not_before = self.timing.last_response + millis(wait.min(LONGEST_RETRY_AFTER));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use model::clock::HOUR;

    #[test]
    fn c14_a_slowdown_is_taken_over_for_a_day() {
        let (clock, second) = (Clock::default(), Duration::from_secs(1));
        let slowed_after = |age| {
            Pace::new(Timing { last_response: clock.now() - age, doublings: 3, ..Timing::default() }, &clock)
                .slowed(second)
        };
        assert_eq!([slowed_after(HOUR), slowed_after(25 * HOUR)], [8 * second, second]);
    }

    #[test]
    fn c14_errors_at_many_addresses_slow_down_more_than_one_broken_address() {
        let doublings_after = |failing_paths: [Option<i64>; 3]| {
            let mut pace = Pace::new(Timing::default(), &Clock::default());
            failing_paths.into_iter().for_each(|path| pace.was_refused(None, path));
            pace.was_served(0);
            pace.timing.doublings
        };
        assert_eq!([[None; 3], [1, 2, 3].map(Some), [Some(0); 3], [Some(1); 3]].map(doublings_after), [3, 3, 3, 1]);
    }

    #[test]
    fn c14_a_wait_is_stored_in_full_after_the_machine_has_slept() {
        let clock = Clock::default();
        let mut pace = Pace::new(Timing::default(), &clock);
        clock.set_by(clock.now() + HOUR);
        let woken = clock.now();
        pace.response_ended();
        pace.was_refused(Some(Duration::from_secs(3600)), None);
        assert!(pace.timing.last_response > woken && pace.timing.not_before > woken + HOUR);
    }
}
