//! Overrides for DNS: a host pinned to an address, as in `--resolve shop.test=127.0.0.1`, or a given name server.

use std::net::SocketAddr;

use model::site::{Site, ip_literal};

#[derive(Clone, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Pin {
    pub host: String,
    /// The address to connect to. Its port, unless it is 0, replaces the scheme's default port.
    pub address: SocketAddr,
}

impl std::str::FromStr for Pin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (host, address) = text.split_once('=')?;
            let address = address.trim();
            let address = ip_literal(address).map(|ip| SocketAddr::new(ip, 0)).or_else(|| address.parse().ok())?;
            Some(Self { host: host.parse::<Site>().ok()?.root().host().into(), address })
        };
        read().ok_or("expected HOST=IP or HOST=IP:PORT")
    }
}

impl TryFrom<String> for Pin {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

#[derive(Clone, Copy, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Nameserver(pub SocketAddr);

impl std::str::FromStr for Nameserver {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let on_usual_port = ip_literal(text.trim()).map(|ip| SocketAddr::new(ip, 53));
        on_usual_port.or_else(|| text.trim().parse().ok()).map(Self).ok_or("expected IP or IP:PORT")
    }
}

impl TryFrom<String> for Nameserver {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
