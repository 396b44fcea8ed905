//! The operator's read-only page, and the metrics for Prometheus. They have an address of their own, which the
//! accounts of the web app never reach.

mod census;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use census::Census;
use tokio::sync::Mutex;
use tokio::time::Instant;

use gate::Policy;
use jobs::Services;
use model::clock::{Millis, millis, rfc3339};
use model::text::counted;
use store::{Load, QueueCounts, WorkerRow};

const METRICS_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'";
/// A census reads every shop's row. One is reused for this many times as long as it took, so that an open page takes
/// little of the store's time, whatever the number of shops.
const CENSUS_REUSE: u32 = 50;

struct Operator {
    services: Arc<Services>,
    /// The last census, and until when it is reused.
    census: Mutex<Option<(Arc<Census>, Instant)>>,
}

#[derive(Template)]
#[template(path = "operator.html")]
struct Page {
    now: Millis,
    /// The catalog's pause between requests to one shop.
    pause: Millis,
    census: Arc<Census>,
    queue: QueueCounts,
    workers: Vec<WorkerRow>,
}

pub async fn serve_operator(services: Arc<Services>, address: SocketAddr) -> Result<()> {
    let metrics = services.metrics.clone();
    let router = Router::new()
        .route("/", get(show))
        .route("/metrics", get(async move || ([(CONTENT_TYPE, METRICS_TYPE)], metrics.in_open_metrics())))
        .with_state(Arc::new(Operator { services, census: Mutex::default() }));
    let listener = crate::listen(address).await?;
    tracing::info!("The operator's page is at http://{}/", listener.local_addr()?);
    tracing::info!("Metrics are at http://{}/metrics", listener.local_addr()?);
    tokio::spawn(axum::serve(listener, router).into_future());
    Ok(())
}

async fn show(State(operator): State<Arc<Operator>>) -> Response {
    match operator.page().await {
        Ok(page) => ([(CONTENT_SECURITY_POLICY, POLICY), (CACHE_CONTROL, "no-store")], Html(page)).into_response(),
        Err(error) => {
            (StatusCode::SERVICE_UNAVAILABLE, [("refresh", "10")], format!("The store cannot be read: {error}"))
                .into_response()
        }
    }
}

impl Operator {
    async fn page(&self) -> Result<String> {
        let store = &self.services.store;
        let (census, queue) = (self.census().await?, store.queue.counts().await?.unwrap_or_default());
        let pause = millis(Policy::catalog(&self.services.config).pause);
        Ok(Page { pause, census, queue, workers: store.workers.recent().await?, now: store.clock.now() }.render()?)
    }

    async fn census(&self) -> Result<Arc<Census>> {
        let mut last = self.census.lock().await;
        if let Some((census, _)) = last.as_ref().filter(|(_, until)| Instant::now() < *until) {
            return Ok(census.clone());
        }
        let start = Instant::now();
        let census = Arc::new(Census::take(&self.services.store).await?);
        *last = Some((census.clone(), Instant::now() + start.elapsed() * CENSUS_REUSE));
        Ok(census)
    }
}

impl Page {
    fn total(&self, figure: fn(&Load) -> i64) -> i64 {
        self.workers.iter().filter(|worker| worker.is_alive(self.now)).map(|worker| figure(&worker.load)).sum()
    }

    fn in_flight(&self) -> i64 {
        self.total(|load| load.sites)
    }

    fn pace(&self) -> String {
        pace_in_words(self.total(|load| load.pace), self.total(|load| load.ceiling))
    }

    /// The time for the known pages of the shops in flight, and for a usual crawl of each job that waits, at today's
    /// pace. It is never less than the pauses of the longest crawl.
    fn time_left(&self) -> String {
        let (pace, waiting) = (self.total(|load| load.pace), self.queue.waiting - self.census.deferred as i64);
        if self.queue.running == 0 && self.queue.waiting == 0 {
            return "The queue is empty".into();
        } else if self.workers.iter().all(|worker| !worker.is_alive(self.now)) {
            return "No worker is running".into();
        } else if self.queue.running == 0 && waiting <= 0 {
            return "Only deferred shops are left".into();
        } else if pace == 0 {
            return "Not known while no request is made".into();
        }
        let known = self.total(|load| load.pages_waiting);
        let (words, requests) = match self.census.usual_requests() {
            Some(usual) => ("About", known + waiting.max(0) * usual),
            None => ("At least", known),
        };
        let time = (requests * 60_000 / pace).max(self.census.longest_remainder as i64 * self.pause);
        format!("{words} {}", time_in_words(time))
    }

    fn state_of(&self, worker: &WorkerRow) -> String {
        match worker.is_alive(self.now) {
            true => format!("Up for {}", time_in_words(self.now - worker.started_at)),
            false => format!("Silent for {}", time_in_words(self.now - worker.seen_at)),
        }
    }
}

fn pace_in_words(pace: i64, ceiling: i64) -> String {
    let share = (ceiling > 0).then(|| format!(", {}% of the polite ceiling", pace * 100 / ceiling));
    format!("{} a minute{}", counted(pace, "request"), share.unwrap_or_default())
}

fn time_in_words(time: Millis) -> String {
    match Duration::from_millis(time.max(0) as u64).as_secs() {
        seconds @ ..120 => counted(seconds, "second"),
        seconds @ ..7200 => counted(seconds / 60, "minute"),
        seconds @ ..172_800 => counted(seconds / 3600, "hour"),
        seconds => counted(seconds / 86_400, "day"),
    }
}
