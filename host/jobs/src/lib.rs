//! Mehman's jobs, and the runner that queues, retries and schedules them.

pub mod audit;
pub mod catalog;
pub mod discover;
pub mod runner;
pub mod upgrade;
pub mod watch;

use std::sync::Arc;

use anyhow::Result;
use config::Config;
use gate::Gate;
use gate::metrics::Metrics;
use sandbox::Sandbox;
use store::Store;
use tokio_util::sync::CancellationToken;

/// What the jobs of one process work with.
pub struct Services {
    pub config: Arc<Config>,
    pub store: Store,
    pub sandbox: Arc<Sandbox>,
    pub gate: Gate,
    pub metrics: Metrics,
    /// The token that is cancelled when the operator stops the run.
    pub stop: CancellationToken,
}

impl Services {
    pub fn new(config: Arc<Config>, store: Store, sandbox: Arc<Sandbox>, stop: CancellationToken) -> Result<Self> {
        let metrics = Metrics::default();
        let gate = Gate::new(&config, store.sites.clone(), sandbox.clone(), metrics.clone(), stop.clone())?;
        Ok(Self { config, store, sandbox, gate, metrics, stop })
    }
}
