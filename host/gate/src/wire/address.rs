//! The address guard: which addresses may be dialled, and how names become addresses.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use reqwest::dns::{Name, Resolve, Resolving};

use super::dns::Dns;
use crate::Failure;
use config::Pin;
use model::Link;
use model::site::ip_literal;

/// The IPv4 blocks of IANA's special-purpose registry that are not globally reachable, and multicast.
const SPECIAL_V4: [([u8; 4], u32); 14] = [
    ([0, 0, 0, 0], 8),
    ([10, 0, 0, 0], 8),
    ([100, 64, 0, 0], 10),
    ([127, 0, 0, 0], 8),
    ([169, 254, 0, 0], 16),
    ([172, 16, 0, 0], 12),
    ([192, 0, 0, 0], 24),
    ([192, 0, 2, 0], 24),
    ([192, 88, 99, 0], 24),
    ([192, 168, 0, 0], 16),
    ([198, 18, 0, 0], 15),
    ([198, 51, 100, 0], 24),
    ([203, 0, 113, 0], 24),
    ([224, 0, 0, 0], 3),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Public,
    Everywhere,
}

#[derive(Clone)]
pub struct Addresses {
    pins: Arc<[Pin]>,
    reach: Reach,
    /// Set while a test has moved the clock. Only loopback is then dialled.
    is_loopback_only: bool,
    /// None if no name may be looked up.
    dns: Option<Arc<Dns>>,
}

impl Addresses {
    pub fn new(pins: &[Pin], reach: Reach, is_loopback_only: bool, dns: Option<Dns>) -> Self {
        Self { pins: pins.into(), reach, is_loopback_only, dns: dns.map(Arc::new) }
    }

    /// A copy of the guard for hosts that the operator has named, such as the proxy. Those need not be public.
    pub fn for_operator(&self) -> Self {
        Self { reach: Reach::Everywhere, ..self.clone() }
    }

    /// Whether the host is known, without a look-up, to be this machine.
    pub fn is_loopback(&self, host: &str) -> bool {
        self.fixed(host).is_some_and(|addresses| addresses.iter().all(|address| address.ip().is_loopback()))
    }

    /// Refuses a host that is known, without a look-up, to be out of reach.
    pub fn admit(&self, host: &str) -> Result<(), Failure> {
        self.fixed(host).map_or(Ok(()), |addresses| self.allowed(host, addresses).map(drop))
    }

    /// The addresses of `host` that may be dialled. Port 0 stands for the URL's own.
    pub async fn of(&self, host: &str) -> Result<Vec<SocketAddr>, Failure> {
        let host = host.trim_end_matches('.');
        let addresses = match self.fixed(host) {
            Some(addresses) => addresses,
            None => {
                let found = self.dns.as_ref().ok_or(Failure::Dns)?.look_up(host).await?;
                found.into_iter().map(|ip| SocketAddr::new(ip, 0)).collect()
            }
        };
        self.allowed(host, addresses)
    }

    /// The addresses that may be dialled for `link`, each with its port.
    pub async fn of_link(&self, link: &Link) -> Result<Vec<SocketAddr>, Failure> {
        let mut addresses = self.of(link.host()).await?;
        for address in addresses.iter_mut().filter(|address| address.port() == 0 || link.port().is_some()) {
            address.set_port(link.port().unwrap_or(if link.is_secure() { 443 } else { 80 }));
        }
        Ok(addresses)
    }

    fn pinned(&self, host: &str) -> impl Iterator<Item = SocketAddr> {
        self.pins.iter().filter(move |pin| pin.host == host).map(|pin| pin.address)
    }

    fn fixed(&self, host: &str) -> Option<Vec<SocketAddr>> {
        match ip_literal(host) {
            Some(ip) => Some(vec![SocketAddr::new(ip, 0)]),
            None if self.pinned(host).next().is_some() => Some(self.pinned(host).collect()),
            None => (host == "localhost").then(|| vec![(Ipv4Addr::LOCALHOST, 0).into()]),
        }
    }

    fn allowed(&self, host: &str, mut addresses: Vec<SocketAddr>) -> Result<Vec<SocketAddr>, Failure> {
        addresses.retain(|address| {
            let is_pinned = self.pinned(host).any(|pinned| pinned.ip() == address.ip());
            let is_within_reach = is_pinned || self.reach == Reach::Everywhere || is_public(address.ip());
            is_within_reach && (!self.is_loopback_only || address.ip().is_loopback())
        });
        if addresses.is_empty() { Err(Failure::NotPublic) } else { Ok(addresses) }
    }
}

impl Resolve for Addresses {
    fn resolve(&self, name: Name) -> Resolving {
        let addresses = self.clone();
        Box::pin(async move { Ok(Box::new(addresses.of(name.as_str()).await?.into_iter()) as _) })
    }
}

fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => {
            let is_in =
                |&(block, bits): &([u8; 4], u32)| (address.to_bits() ^ u32::from_be_bytes(block)) >> (32 - bits) == 0;
            !SPECIAL_V4.iter().any(is_in)
        }
        IpAddr::V6(address) => match address.segments() {
            // NAT64 carries an IPv4 address in its last four bytes.
            [0x64, 0xff9b, 0, 0, 0, 0, ..] => is_public(Ipv4Addr::from_bits(address.to_bits() as u32).into()),
            // These ranges are Teredo and other protocol assignments, documentation, and 6to4.
            [0x2001, ..0x200 | 0xdb8, ..] | [0x2002, ..] | [0x3fff, ..0x1000, ..] => false,
            [first, ..] => (0x2000..0x4000).contains(&first),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a6_only_global_addresses_are_public() {
        let public = "8.8.8.8 100.128.0.1 172.32.0.1 223.255.255.255 2a02:6b8::1 ::ffff:8.8.8.8 64:ff9b::808:808";
        let special = "0.0.0.0 10.1.2.3 100.64.0.1 127.9.9.9 169.254.169.254 172.31.0.1 192.168.1.1 198.19.0.1 224.0.0.1 \
                       255.255.255.255 :: ::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::7f00:1 2001::1 2001:db8::1 2002:a00:1:: \
                       fc00::1 fd00:ec2::254 fe80::1 ff02::1";
        for (addresses, expected) in [(public, true), (special, false)] {
            for address in addresses.split_whitespace() {
                assert_eq!(is_public(address.parse().unwrap()), expected, "{address}");
            }
        }
    }

    #[test]
    fn a6_a_name_keeps_only_its_public_addresses_unless_pinned() {
        let guard = Addresses::new(&["office.test=10.0.0.1".parse().unwrap()], Reach::Public, false, None);
        let both = || vec!["10.0.0.1:0".parse().unwrap(), "8.8.8.8:0".parse().unwrap()];
        assert_eq!(guard.allowed("shop.test", both()).unwrap(), both()[1..]);
        assert_eq!(guard.allowed("office.test", both()).unwrap(), both());
        assert_eq!(guard.admit("10.0.0.1"), Err(Failure::NotPublic));
        assert!(!guard.is_loopback("office.test"));
    }

    #[test]
    fn a13_a_moved_clock_reaches_nothing_but_loopback() {
        let guard = Addresses::new(&["office.test=10.0.0.1".parse().unwrap()], Reach::Everywhere, true, None);
        assert_eq!(guard.admit("8.8.8.8"), Err(Failure::NotPublic));
        assert_eq!(guard.admit("office.test"), Err(Failure::NotPublic));
        assert_eq!(guard.admit("127.0.0.1"), Ok(()));
    }
}
