//! The one way to the web. Every request and redirect passes the address guard, the exclusions,
//! robots.txt, the pause, the server's limits, the size cap and the recognition of challenges.

mod alerts;
mod answer;
mod cdn;
mod certificate;
mod challenge;
mod exchange;
mod failure;
mod lease;
mod off_limits;
mod other_sites;
mod pace;
mod pagespeed;
mod permit;
pub mod policy;
mod redirect;
mod robots;
mod servers;
mod tls;
mod visit;
mod wire;

use std::sync::Arc;
use std::time::Duration;

pub use alerts::{Alerts, Channel, Delivery};
pub use answer::{Answer, Fetch, PAGE_BYTES, Request, SITEMAP_BYTES, Want};
use anyhow::Result;
pub use failure::Failure;
use lease::Leases;
use pagespeed::PageSpeed;
pub use policy::Policy;
pub use robots::Robots;
use servers::Servers;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
pub use visit::{TRIES, Visit};
use wire::Wire;

use crate::config::Config;
use crate::metrics::Metrics;
use crate::model::Site;
use crate::model::{Ending, Halt, Outcome};
use crate::sandbox::Sandbox;
use crate::store::Store;

/// How long to wait for another visit of the same site. It is longer than an audit or a worker's batch takes.
const VISIT_PATIENCE: Duration = Duration::from_secs(5 * 60);

/// A slower look-up is left to the visit.
const QUICK_LOOKUP: Duration = Duration::from_secs(2);

pub struct Gate {
    pub store: Store,
    pub sandbox: Arc<Sandbox>,
    pub metrics: Metrics,
    /// Once cancelled, no request starts.
    pub stop: CancellationToken,
    pub pagespeed: Option<Arc<PageSpeed>>,
    pub alerts: Alerts,
    wire: Wire,
    servers: Servers,
    leases: Leases,
}

impl Gate {
    pub fn new(config: &Config, store: Store, sandbox: Arc<Sandbox>, stop: CancellationToken) -> Result<Self> {
        let wire = Wire::new(config, sandbox.clone(), store.clock.is_shifted())?;
        let pagespeed = PageSpeed::new(config, &wire)?.map(Arc::new);
        let leases = Leases::new(store.clone());
        Ok(Self {
            store,
            sandbox,
            metrics: Metrics::default(),
            stop,
            pagespeed,
            alerts: Alerts::new(config, &wire)?,
            wire,
            servers: Servers::new(config),
            leases,
        })
    }

    /// Waits until no one else is visiting the site.
    pub async fn visit<'a>(&'a self, policy: &'a Policy, site: &Site) -> Result<Visit<'a>, Halt> {
        if policy.excludes(site.root()) {
            return Err(Outcome::Excluded.because(Failure::Excluded).into());
        }
        self.wire.addresses.admit(site.root().host()).map_err(|failure| Outcome::Refused.because(failure))?;
        let arrival = async {
            let lease = self.leases.acquire(&site.domain(), VISIT_PATIENCE).await?;
            let turn = tokio::time::timeout(VISIT_PATIENCE, lease.visit.clone().lock_owned()).await;
            let turn = turn.map_err(|_| Ending::briefly_deferred("another job is visiting this site"))?;
            Ok(Visit::new(self, policy, site.clone(), lease, turn))
        };
        self.stop.run_until_cancelled(arrival).await.ok_or(Halt::Interrupted)?
    }

    /// The places for sites in flight at the site's server. None if it has no limit, or is not known yet.
    pub async fn places_at_server(&self, policy: &Policy, site: &Site) -> Option<Arc<Semaphore>> {
        let (host, addresses) = (site.root().host(), &self.wire.addresses);
        let is_loopback = addresses.is_loopback(host);
        // A site that is to be left alone is not even looked up.
        if policy.excludes(site.root()) || !is_loopback && self.store.block_of(&site.domain()).await.ok()?.is_some() {
            return None;
        }
        let found = tokio::time::timeout(QUICK_LOOKUP, addresses.of(host)).await.ok()?.ok()?;
        Some(self.servers.at(found[0].ip(), is_loopback)?.places.clone())
    }

    /// How long work now waits for a core and for the store.
    pub async fn backlog(&self) -> Duration {
        let start = tokio::time::Instant::now();
        tokio::join!(self.wire.unpacker.wait_in_line(), self.store.wait_in_line());
        start.elapsed()
    }

    pub fn most_sockets(&self) -> usize {
        self.wire.most_sockets
    }

    /// Call before the process ends, or the next one waits for its leases to run out.
    pub async fn close(&self) {
        self.leases.settle().await;
    }
}
