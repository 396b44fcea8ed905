//! The few requests that leave the site: a redirected robots.txt, a sitemap that robots.txt names, and a missing
//! certificate. The other site's pause and blocks hold for them.

use std::time::Duration;

use futures_util::future::BoxFuture;

use super::answer::{Reply, without_ending};
use super::{Request, Visit, Want};
use crate::model::{Halt, Link, site};

/// How long to wait for another process that is visiting the other site.
const PATIENCE: Duration = Duration::from_secs(60);

impl Visit<'_> {
    /// Whether the site's robots.txt names a sitemap on this link's host, and this bot reads such sitemaps.
    pub fn may_read_sitemaps_at(&self, link: &Link) -> bool {
        let mut own_files = self.robots.values().filter(|robots| self.site.holds(&robots.link));
        let is_same_host = |named: Link| site::domain(&named) == site::domain(link) && named.port() == link.port();
        self.policy.reads_sitemaps_elsewhere
            && self.policy.admit(link).is_ok()
            && own_files.any(|robots| robots.sitemaps().any(is_same_host))
    }

    /// One request under the lease of the link's own domain. What ends a visit there ends this one too.
    pub(super) async fn exchange_anywhere(&mut self, link: &Link, request: &Request) -> Result<Reply, Halt> {
        let domain = site::domain(link);
        let lease = match domain == self.lease.hold.domain {
            true => self.lease.clone(),
            false => self.gate.leases.acquire(&domain, PATIENCE).await?,
        };
        self.exchange(&lease, link, request).await
    }

    /// As `exchange_anywhere`, for what the visit can do without. It is boxed because an exchange may call it.
    pub(super) fn ask_other_site<'s>(&'s mut self, link: &'s Link, want: Want) -> BoxFuture<'s, Result<Reply, Halt>> {
        Box::pin(async move { without_ending(self.exchange_anywhere(link, &want.into()).await) })
    }
}
