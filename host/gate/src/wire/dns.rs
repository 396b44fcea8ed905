//! Looks names up, and tells a name that does not exist from a look-up that has failed.

use std::net::{IpAddr, SocketAddr};
use std::sync::OnceLock;
use std::time::Duration;

use futures_util::future::{Either, select};
use hickory_resolver::config::{NameServerConfig, ResolveHosts, ResolverConfig};
use hickory_resolver::lookup::Lookup;
use hickory_resolver::net::NetError;
use hickory_resolver::net::runtime::TokioRuntimeProvider;
use hickory_resolver::proto::op::Query;
use hickory_resolver::proto::rr::{Name, RecordType};
use hickory_resolver::{Hosts, TokioResolver};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::Failure;

const CACHED_ANSWERS: u64 = 50_000;
const LEAST_TTL: Duration = Duration::from_secs(30);
/// How long to wait for the IPv6 answer once the IPv4 one has come, as in RFC 8305. Some name servers never send it.
const IPV6_WAIT: Duration = Duration::from_millis(50);
/// How long to wait for the IPv4 answer once the IPv6 one has come. It is longer, because many machines cannot use
/// IPv6.
const IPV4_WAIT: Duration = Duration::from_secs(6);

pub struct Dns {
    nameserver: Option<SocketAddr>,
    /// The resolver is set up at the first look-up, so that a machine without DNS can still use pinned names.
    resolver: OnceLock<Option<TokioResolver>>,
    hosts: OnceLock<Hosts>,
    lookups: Semaphore,
}

impl Dns {
    /// Asks `nameserver`, else those of the system. Each look-up takes up to four sockets.
    pub fn new(nameserver: Option<SocketAddr>, lookups_at_once: usize) -> Self {
        Self { nameserver, resolver: OnceLock::new(), hosts: OnceLock::new(), lookups: Semaphore::new(lookups_at_once) }
    }

    /// The host's addresses, IPv4 first.
    pub async fn look_up(&self, host: &str) -> Result<Vec<IpAddr>, Failure> {
        // With its final dot, a dead name is not tried again under the machine's search domains.
        let name = Name::from_ascii(format!("{host}.")).map_err(|_| Failure::Dns)?;
        let hosts = self.hosts.get_or_init(|| Hosts::from_system().unwrap_or_default());
        let listed =
            [RecordType::A, RecordType::AAAA].map(|kind| hosts.lookup_static_host(&Query::query(name.clone(), kind)));
        let listed: Vec<_> = listed.iter().flatten().flat_map(addresses_in).collect();
        if !listed.is_empty() {
            return Ok(listed);
        }
        let resolver = self.resolver.get_or_init(|| {
            self.build().inspect_err(|error| tracing::warn!("DNS cannot be used; give --nameserver: {error}")).ok()
        });
        let resolver = resolver.as_ref().ok_or(Failure::DnsUnavailable)?;
        let _turn = self.lookups.acquire().await;
        let ask = async |kind| match resolver.lookup(name.clone(), kind).await {
            Ok(lookup) => Ok(addresses_in(&lookup)),
            Err(error) if error.is_nx_domain() => Err(Failure::Dns),
            Err(error) if error.is_no_records_found() => Ok(Vec::new()),
            Err(_) => Err(Failure::DnsUnavailable),
        };
        let has_addresses = |found: &Result<Vec<_>, _>| found.as_ref().is_ok_and(|found| !found.is_empty());
        let (ipv4, ipv6) = match select(Box::pin(ask(RecordType::A)), Box::pin(ask(RecordType::AAAA))).await {
            Either::Left((ipv4, ipv6)) if has_addresses(&ipv4) || ipv4 == Err(Failure::Dns) => {
                (ipv4, timeout(IPV6_WAIT, ipv6).await.unwrap_or(Ok(Vec::new())))
            }
            Either::Right((ipv6, ipv4)) if has_addresses(&ipv6) => {
                (timeout(IPV4_WAIT, ipv4).await.unwrap_or(Ok(Vec::new())), ipv6)
            }
            Either::Left((ipv4, ipv6)) => (ipv4, ipv6.await),
            Either::Right((ipv6, ipv4)) => (ipv4.await, ipv6),
        };
        let found: Vec<_> = ipv4.iter().chain(&ipv6).flatten().copied().collect();
        if found.is_empty() { Err(ipv4.and(ipv6).err().unwrap_or(Failure::Dns)) } else { Ok(found) }
    }

    fn build(&self) -> Result<TokioResolver, NetError> {
        let mut builder = match self.nameserver {
            Some(address) => {
                let mut server = NameServerConfig::udp_and_tcp(address.ip());
                server.connections.iter_mut().for_each(|connection| connection.port = address.port());
                let config = ResolverConfig::from_name_servers(vec![server]);
                TokioResolver::builder_with_config(config, TokioRuntimeProvider::default())
            }
            None => TokioResolver::builder_tokio()?,
        };
        let options = builder.options_mut();
        (options.cache_size, options.positive_min_ttl) = (CACHED_ANSWERS, Some(LEAST_TTL));
        // hickory counts the tries after the first, where resolv.conf counts all.
        options.attempts = options.attempts.saturating_sub(1);
        options.use_hosts_file = ResolveHosts::Never;
        builder.build()
    }
}

fn addresses_in(lookup: &Lookup) -> Vec<IpAddr> {
    lookup.answers().iter().filter_map(|record| record.data.ip_addr()).collect()
}
