//! How many sites are in flight: as many as `--concurrency` says, or else as cores, store, memory and sockets allow.
//!
//! A site costs little until its first product page, some ten seconds in. So a run starts with as many sites as usual
//! pages allow, and then follows the backlog in small steps. Too many sites cost memory and never a short pause.

use std::sync::Arc;
use std::time::Duration;

use sysinfo::System;
use tokio::sync::Semaphore;
use tokio::time::{Instant, interval, sleep, timeout_at};
use tokio_util::task::AbortOnDropHandle;

use crate::Services;

/// Sites that one core can keep up with, as measured in `docs/benchmarks.md`.
const SITES_PER_CORE: usize = 1000;
const BYTES_PER_SITE: u64 = 256 << 10;
/// Fewest sites in flight, so that one slow shop or module cannot shrink a run to nothing.
const LEAST_SITES: usize = 50;
const RAMP: Duration = Duration::from_millis(1500);
const STEP_INTERVAL: Duration = Duration::from_secs(2);
const STEP_PERCENT: usize = 5;
/// Below `CALM_BACKLOG` there is room for more sites. Above `BUSY_BACKLOG`, processing a page is about to take longer
/// than the pause between requests.
const CALM_BACKLOG: Duration = Duration::from_millis(20);
const BUSY_BACKLOG: Duration = Duration::from_secs(1);

pub struct Admission {
    /// One permit for each site in flight.
    pub slots: Arc<Semaphore>,
    /// The upper limit on the number of slots.
    pub most: usize,
    /// The number of slots that a run starts with.
    pub usual: usize,
    tuning: Option<AbortOnDropHandle<()>>,
}

impl Admission {
    pub fn new(services: &Arc<Services>) -> Self {
        if let Some(chosen) = services.config.concurrency {
            let most = chosen.get().min(Semaphore::MAX_PERMITS);
            return Self { slots: Arc::new(Semaphore::new(most)), most, usual: most, tuning: None };
        }
        // A site needs a socket for at most a quarter of its time, and waits for one if it must. Sites get half of the
        // memory, and the other half is for response bodies and guests.
        let by_sockets = (4 * services.gate.most_sockets()).max(SITES_PER_CORE);
        let by_memory = (available_memory() / 2 / BYTES_PER_SITE) as usize;
        let most = by_sockets.min(by_memory).max(LEAST_SITES);
        let usual = most.min(SITES_PER_CORE * sandbox::cores());
        let slots = Arc::new(Semaphore::new(LEAST_SITES));
        let (services, tuned) = (services.clone(), slots.clone());
        let tuning = tokio::spawn(async move {
            ramp_up(&tuned, usual - LEAST_SITES).await;
            tune(&services, &tuned, usual, most).await;
        });
        Self { slots, most, usual, tuning: Some(AbortOnDropHandle::new(tuning)) }
    }

    /// Whether the number of slots follows the load, as it does unless the operator has set it.
    pub fn is_tuned(&self) -> bool {
        self.tuning.is_some()
    }
}

fn available_memory() -> u64 {
    let Ok(mut system) = System::new() else { return u64::MAX };
    system.refresh_memory();
    let in_container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    system.available_memory().min(in_container)
}

/// Adds slots gradually, because sites that start together stay in step and would all need a core in the same second.
async fn ramp_up(slots: &Semaphore, count: usize) {
    const STEPS: usize = 30;
    let mut ticks = interval(RAMP / STEPS as u32);
    for step in 0..STEPS {
        ticks.tick().await;
        slots.add_permits(count * (step + 1) / STEPS - count * step / STEPS);
    }
}

async fn tune(services: &Services, slots: &Semaphore, mut count: usize, most: usize) {
    loop {
        sleep(STEP_INTERVAL).await;
        let backlog = backlog(services).await;
        let wanted = next_count(count, backlog, slots.available_permits() == 0).min(most);
        slots.add_permits(wanted.saturating_sub(count));
        count = count.max(wanted);
        // A slot can be taken back only when its site has ended.
        let deadline = Instant::now() + STEP_INTERVAL;
        while count > wanted
            && let Ok(Ok(slot)) = timeout_at(deadline, slots.acquire()).await
        {
            slot.forget();
            count -= 1;
        }
    }
}

/// How long work now waits for a core and for the store.
async fn backlog(services: &Services) -> Duration {
    let start = Instant::now();
    tokio::join!(services.gate.wait_in_line(), services.store.wait_in_line());
    start.elapsed()
}

fn next_count(count: usize, backlog: Duration, is_full: bool) -> usize {
    let step = count * STEP_PERCENT / 100;
    if backlog > BUSY_BACKLOG {
        (count - step).max(LEAST_SITES)
    } else if backlog < CALM_BACKLOG && is_full {
        count + step
    } else {
        count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_grows_only_when_full_and_calm_and_shrinks_when_busy() {
        let next = |count, milliseconds, is_full| next_count(count, Duration::from_millis(milliseconds), is_full);
        assert_eq!([next(2000, 1, true), next(2000, 1, false), next(2000, 300, true)], [2100, 2000, 2000]);
        assert_eq!([next(2000, 5000, true), next(51, 5000, true), next(50, 1, true)], [1900, 50, 52]);
    }
}
