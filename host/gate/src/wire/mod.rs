//! The network: names, connections and bytes, within the limits on time, size, sockets and memory.
//!
//! Sites are reached through hyper's plain connections and not through a pooling client. The gate must know which
//! address a request goes to before it is sent, give a proxy only that address, and see every request that is resent.

mod address;
mod body;
mod client;
mod coding;
mod connection;
mod dial;
mod dns;
mod memory;
mod small_reads;
mod tunnel;
mod unpacker;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use address::{Addresses, Reach};
use anyhow::Result;
pub use client::{Client, Miss};
pub use dial::Dialer;
use dns::Dns;
use memory::Memory;
pub use memory::Reservation;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::timeout;
pub use unpacker::Screened;
use unpacker::Unpacker;

use super::Failure;
use super::failure::TlsFault;
use super::tls::legacy::{self, Outdated};
use super::tls::{Chain, HandshakeError, Offer, Tls};
use config::Config;
use sandbox::Sandbox;

/// File descriptors that are left for the store, reports and the web app's clients.
const SPARE_FILES: u64 = 200;
const MAX_LOOKUPS_AT_ONCE: usize = 512;
const LONGEST_CONNECT: Duration = Duration::from_secs(15);

pub struct Wire {
    pub addresses: Addresses,
    pub tls: Tls,
    pub unpacker: Unpacker,
    /// How many requests can be under way at once.
    pub most_sockets: usize,
    pub dialer: Dialer,
    timeout: Duration,
    sockets: Semaphore,
    idle_sockets: Arc<Semaphore>,
    memory: Memory,
}

impl Wire {
    pub fn new(config: &Config, sandbox: Arc<Sandbox>, is_loopback_only: bool) -> Result<Self> {
        let files = crate::machine::open_files()?.saturating_sub(SPARE_FILES).max(16) as usize;
        let reach = if config.allow_private { Reach::Everywhere } else { Reach::Public };
        let nameserver = config.nameserver.map(|nameserver| nameserver.0);
        let may_look_up = !is_loopback_only || nameserver.is_some_and(|address| address.ip().is_loopback());
        let dns = may_look_up.then(|| Dns::new(nameserver, (files / 16).min(MAX_LOOKUPS_AT_ONCE)));
        let addresses = Addresses::new(&config.resolve, reach, is_loopback_only, dns);
        let dialer = Dialer {
            proxy: config.proxy.clone(),
            operator_addresses: addresses.for_operator(),
            timeout: (config.timeout.0 / 2).min(LONGEST_CONNECT),
        };
        let (memory, most_sockets) = (Memory::default(), files / 2);
        Ok(Self {
            addresses,
            unpacker: Unpacker::new(sandbox, memory.clone()),
            most_sockets,
            tls: Tls::new(config.ca_file.as_deref())?,
            dialer,
            timeout: config.timeout.0,
            sockets: Semaphore::new(most_sockets),
            idle_sockets: Arc::new(Semaphore::new(files / 4)),
            memory,
        })
    }

    /// Waits for a socket permit, which each request and each probe must hold.
    pub async fn socket(&self) -> SemaphorePermit<'_> {
        self.sockets.acquire().await.expect("the semaphore is never closed")
    }

    /// Makes a TLS handshake and hangs up. Returns the server's certificates, trusted or not.
    pub async fn probe(&self, host: &str, addresses: &[SocketAddr]) -> Result<(Chain, Option<Outdated>), Failure> {
        let (allowed, failed) = (self.dialer.timeout, Failure::Tls(TlsFault::Handshake));
        let (socket, peer) = self.dialer.dial(addresses).await?;
        let handshake = timeout(allowed, self.tls.handshake(Offer::Probe, host, socket)).await;
        match handshake.map_err(|_| Failure::Timeout(allowed.as_secs_f32()))? {
            Ok(stream) => Ok((stream.get_ref().1.peer_certificates().ok_or(failed)?.into(), None)),
            Err(HandshakeError::Untrusted(chain)) => Ok((chain, None)),
            Err(HandshakeError::NotTls) => Err(failed),
            // A broken handshake may also mean outdated TLS, because IIS resets the connection where other servers send
            // an alert.
            Err(HandshakeError::Incompatible | HandshakeError::Broken) => {
                let (socket, _) = self.dialer.dial(&[peer]).await.map_err(|_| failed)?;
                timeout(allowed, legacy::read(socket, host)).await.ok().flatten().ok_or(failed)
            }
        }
    }

    /// A client for an API that the operator has named. It uses the same names, authorities and proxy as the sites.
    pub fn api_client(&self, user_agent: &str, host: &str) -> Result<reqwest::ClientBuilder> {
        let addresses = self.addresses.for_operator();
        // The host is checked here, because reqwest dials an IP literal without asking the resolver.
        addresses.admit(host)?;
        let mut client = reqwest::Client::builder()
            .user_agent(user_agent)
            .redirect(reqwest::redirect::Policy::none())
            .no_proxy()
            .tls_backend_preconfigured(self.tls.for_secrets.clone());
        if let Some(proxy) = &self.dialer.proxy {
            addresses.admit(&proxy.host)?;
            let mut route = reqwest::Proxy::all(proxy.address())?;
            if let Some((user, password)) = &proxy.login {
                route = route.basic_auth(user, password);
            }
            client = client.proxy(route);
        }
        Ok(client.dns_resolver(addresses))
    }
}
