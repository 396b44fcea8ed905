//! What this process has done, for the progress display and for Prometheus.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;

use model::Outcome;

type Labels<const N: usize> = [(&'static str, String); N];

#[derive(Clone, Default)]
pub struct Metrics {
    pub requests: Counter,
    /// The total of the pauses before requests and of their response times.
    pub polite_millis: Counter,
    pub products: Counter,
    pub sites_in_flight: Gauge,
    /// Pages that crawls in flight know of and have not read.
    pub pages_waiting: Gauge,
    answers: Family<Labels<1>, Counter>,
    sites: Family<Labels<2>, Counter>,
}

impl Metrics {
    pub fn count_request(&self, status: Option<u16>) {
        self.requests.inc();
        let status = status.map_or("none".into(), |status| status.to_string());
        self.answers.get_or_create(&[("status", status)]).inc();
    }

    pub fn count_site(&self, job: &str, outcome: Outcome) {
        self.sites.get_or_create(&[("job", job.into()), ("outcome", outcome.to_string())]).inc();
    }

    pub fn in_open_metrics(&self) -> String {
        let mut registry = Registry::with_prefix("mehman");
        registry.register("requests", "Requests sent, by the answer's status", self.answers.clone());
        registry.register("sites", "Checks and crawls ended, by outcome", self.sites.clone());
        registry.register("products", "Product rows stored", self.products.clone());
        registry.register("sites_in_flight", "Sites being visited", self.sites_in_flight.clone());
        registry.register("pages_waiting", "Known pages that the visits have yet to read", self.pages_waiting.clone());
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &registry).expect("a string takes any text");
        text
    }
}

/// One visit's contribution to a gauge, which is subtracted when the visit ends.
pub struct Share {
    gauge: Gauge,
    amount: i64,
}

impl Share {
    pub fn of(gauge: &Gauge, amount: i64) -> Self {
        gauge.inc_by(amount);
        Self { gauge: gauge.clone(), amount }
    }

    pub fn set(&mut self, amount: i64) {
        self.gauge.inc_by(amount - std::mem::replace(&mut self.amount, amount));
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.set(0);
    }
}
