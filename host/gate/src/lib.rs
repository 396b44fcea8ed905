//! The one way to the web. Every request and redirect passes the address guard, the exclusions,
//! robots.txt, the pause, the server's limits, the size cap and the recognition of challenges.

mod alerts;
mod answer;
mod cdn;
mod failure;
mod lease;
pub mod machine;
pub mod metrics;
mod off_limits;
mod pace;
mod pagespeed;
mod permit;
pub mod policy;
mod redirect;
mod repeats;
mod requester;
mod robots;
pub mod robots_txt;
mod servers;
mod tls;
mod visit;
mod wire;

use std::sync::Arc;
use std::time::Duration;

pub use alerts::{Alerts, Channel, Undelivered, is_mailbox};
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

use crate::metrics::Metrics;
use config::Config;
use model::Site;
use model::clock::Clock;
use model::{Ending, Halt, Outcome};
use requester::Requester;
use sandbox::Sandbox;
use store::Sites;

/// How long to wait for another visit of the same site. It is longer than an audit or a worker's batch takes.
const VISIT_PATIENCE: Duration = Duration::from_secs(5 * 60);

/// How long `places_at_server` waits for DNS. A slower look-up is left to the visit itself.
const QUICK_LOOKUP: Duration = Duration::from_secs(2);

pub struct Gate {
    pub pagespeed: Option<Arc<PageSpeed>>,
    pub alerts: Alerts,
    sites: Sites,
    clock: Clock,
    sandbox: Arc<Sandbox>,
    metrics: Metrics,
    /// The run's stop signal. Once it is cancelled, no request starts.
    stop: CancellationToken,
    wire: Wire,
    servers: Servers,
    leases: Leases,
}

impl Gate {
    pub fn new(
        config: &Config,
        sites: Sites,
        sandbox: Arc<Sandbox>,
        metrics: Metrics,
        stop: CancellationToken,
    ) -> Result<Self> {
        let clock = sites.clock().clone();
        let wire = Wire::new(config, sandbox.clone(), clock.is_shifted())?;
        Ok(Self {
            pagespeed: PageSpeed::new(config, &wire)?.map(Arc::new),
            alerts: Alerts::new(config, &wire)?,
            leases: Leases::new(sites.clone()),
            servers: Servers::new(config),
            sites,
            clock,
            sandbox,
            metrics,
            stop,
            wire,
        })
    }

    /// Begins a visit, after waiting until no one else is visiting the site.
    pub async fn visit<'a>(&'a self, policy: &'a Policy, site: &Site) -> Result<Visit<'a>, Halt> {
        if policy.excludes(site.root()) {
            return Err(Outcome::Excluded.because(Failure::Excluded).into());
        }
        if policy.refuses_as_profile(site) {
            return Err(Outcome::Excluded
                .because("it is a page on a social network or a marketplace, and not a site")
                .into());
        }
        self.wire.addresses.admit(site.root().host()).map_err(|failure| Outcome::Refused.because(failure))?;
        let arrival = async {
            let lease = self.leases.acquire(&site.domain(), VISIT_PATIENCE).await?;
            let turn = tokio::time::timeout(VISIT_PATIENCE, lease.visit.clone().lock_owned()).await;
            let turn = turn.map_err(|_| Ending::briefly_deferred("another job is visiting this site"))?;
            Ok(Visit::new(Requester::new(self, policy, site.clone(), lease), turn))
        };
        self.stop.run_until_cancelled(arrival).await.ok_or(Halt::Interrupted)?
    }

    /// The semaphore that limits the sites in flight at this site's server. None if the server has no limit, or is not
    /// known yet.
    pub async fn places_at_server(&self, policy: &Policy, site: &Site) -> Option<Arc<Semaphore>> {
        let (host, addresses) = (site.root().host(), &self.wire.addresses);
        let is_loopback = addresses.is_loopback(host);
        // No DNS query is made for a site that is excluded or banned.
        let is_excluded = policy.excludes(site.root()) || policy.refuses_as_profile(site);
        if is_excluded || !is_loopback && self.sites.ban_of(&site.domain()).await.ok()?.is_some() {
            return None;
        }
        let found = tokio::time::timeout(QUICK_LOOKUP, addresses.of(host)).await.ok()?.ok()?;
        Some(self.servers.at(found[0].ip(), is_loopback)?.places.clone())
    }

    /// Waits as long as a body that arrived now would wait for a core to be unpacked on.
    pub async fn wait_in_line(&self) {
        self.wire.unpacker.wait_in_line().await;
    }

    pub fn most_sockets(&self) -> usize {
        self.wire.most_sockets
    }

    /// Waits until the dropped leases are released. Call it before the process ends, or the next process must wait for
    /// them to expire.
    pub async fn close(&self) {
        self.leases.settle().await;
    }
}
