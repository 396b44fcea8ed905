//! A working process's row in the store, which `status` and the operator's page show.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::Result;
use tokio::time::{Instant, sleep};
use tokio_util::task::AbortOnDropHandle;

use super::POLL;
use crate::Services;
use store::Load;

/// The pace is that of this many last readings, which are a second apart.
const READINGS: usize = 30;

pub struct Pulse {
    pub name: String,
    services: Arc<Services>,
    beating: AbortOnDropHandle<()>,
}

impl Pulse {
    pub fn start(services: &Arc<Services>) -> Self {
        let machine = sysinfo::System::host_name().unwrap_or("worker".into());
        let name = format!("{machine}-{}-{}", std::process::id(), &uuid::Uuid::new_v4().simple().to_string()[..6]);
        let beating = AbortOnDropHandle::new(tokio::spawn(beat(services.clone(), name.clone())));
        Self { name, services: services.clone(), beating }
    }

    /// Removes the row. That of a process which never gets here stays for a while, and shows that it has died.
    pub async fn end(self) -> Result<()> {
        drop(self.beating);
        Ok(self.services.store.workers.remove(&self.name).await?)
    }
}

struct Reading {
    at: Instant,
    sites: i64,
    requests: u64,
    polite_millis: u64,
}

async fn beat(services: Arc<Services>, name: String) {
    let (metrics, mut readings) = (&services.metrics, VecDeque::new());
    _ = services.store.workers.remove_long_dead().await;
    loop {
        let (sites, requests) = (metrics.sites_in_flight.get(), metrics.requests.get());
        readings.push_back(Reading { at: Instant::now(), sites, requests, polite_millis: metrics.polite_millis.get() });
        readings.drain(..readings.len().saturating_sub(READINGS));
        let (pace, ceiling) = pace_and_ceiling(readings.make_contiguous());
        let load = Load { sites, requests: requests as i64, pages_waiting: metrics.pages_waiting.get(), pace, ceiling };
        _ = services.store.workers.note(&name, load).await;
        sleep(POLL).await;
    }
}

/// The requests a minute that were made, and those that the sites in flight allowed by their pauses and answers alone.
fn pace_and_ceiling(readings: &[Reading]) -> (i64, i64) {
    let [first, .., last] = readings else { return (0, 0) };
    let requests = (last.requests - first.requests) as f64;
    let polite_minutes = (last.polite_millis - first.polite_millis) as f64 / 60_000.0;
    let mean_sites = readings.iter().map(|reading| reading.sites as f64).sum::<f64>() / readings.len() as f64;
    let pace = requests * 60.0 / (last.at - first.at).as_secs_f64();
    // A visit's first request waits for no pause, so short visits can outrun the estimate.
    let ceiling = if polite_minutes > 0.0 { pace.max(mean_sites * requests / polite_minutes) } else { pace };
    (pace.round() as i64, ceiling.round() as i64)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_ceiling_is_one_request_a_site_in_each_pause_and_answer() {
        let start = Instant::now();
        let after = |seconds, requests| Reading {
            at: start + Duration::from_secs(seconds),
            sites: 100,
            requests,
            polite_millis: 4000 * requests,
        };
        assert_eq!(pace_and_ceiling(&[after(0, 0), after(30, 600)]), (1200, 1500));
        assert_eq!(pace_and_ceiling(&[after(0, 7), after(30, 7)]), (0, 0));
        assert_eq!(pace_and_ceiling(&[after(0, 7)]), (0, 0));
    }
}
