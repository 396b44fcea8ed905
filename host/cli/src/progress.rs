//! The progress display: a bar on a terminal, a line now and then in a log.

use std::io::IsTerminal;
use std::time::Duration;

use indicatif::{HumanDuration, ProgressDrawTarget, ProgressStyle};
use tokio::time::Instant;
use tokio_util::task::AbortOnDropHandle;

use super::terminal::BAR;
use gate::metrics::Metrics;
use model::text::counted;

const BAR_INTERVAL: Duration = Duration::from_millis(250);
const LOG_INTERVAL: Duration = Duration::from_secs(30);

pub struct Progress {
    _ticker: AbortOnDropHandle<()>,
}

impl Progress {
    pub fn start(sites: usize, metrics: Metrics, may_draw: bool) -> Self {
        let is_drawn = may_draw && std::io::stderr().is_terminal();
        BAR.set_style(ProgressStyle::with_template("{bar:20} {wide_msg}").expect("the template is valid"));
        BAR.reset();
        BAR.set_length(sites as u64);
        let (start, requests_before) = (Instant::now(), metrics.requests.get());
        let ticker = tokio::spawn(async move {
            loop {
                tokio::time::sleep(if is_drawn { BAR_INTERVAL } else { LOG_INTERVAL }).await;
                let line = describe(&metrics, metrics.requests.get() - requests_before, start.elapsed());
                if is_drawn { BAR.set_message(line) } else { tracing::info!("{line}") }
            }
        });
        if is_drawn {
            BAR.set_draw_target(ProgressDrawTarget::stderr());
        }
        Self { _ticker: AbortOnDropHandle::new(ticker) }
    }

    pub fn site_done(&self) {
        BAR.inc(1);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        BAR.finish_and_clear();
        BAR.set_draw_target(ProgressDrawTarget::hidden());
    }
}

/// The progress line. Its time estimate is a lower bound: it counts the pages known so far, and assumes that the sites
/// not yet begun are like the rest.
fn describe(metrics: &Metrics, requests: u64, elapsed: Duration) -> String {
    let (done, sites) = (BAR.position(), BAR.length().unwrap_or(0));
    let begun = (done + metrics.sites_in_flight.get() as u64).clamp(1, sites.max(1));
    let left = (requests + metrics.pages_waiting.get() as u64) * sites / begun;
    let mut line = format!("{done} of {}, {}", counted(sites, "site"), counted(requests, "request"));
    if metrics.products.get() > 0 {
        line += &format!(", {}", counted(metrics.products.get(), "product"));
    }
    if requests > 0 && left > requests {
        line +=
            &format!(", at least {} to go", HumanDuration(elapsed.mul_f64((left - requests) as f64 / requests as f64)));
    }
    line
}
