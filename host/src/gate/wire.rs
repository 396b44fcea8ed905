//! One request and its answer, within the limits on time, size, sockets and memory.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use reqwest::header::{ACCEPT, HeaderMap, IF_MODIFIED_SINCE, IF_NONE_MATCH};
use reqwest::{Client, ClientBuilder};
use tokio::net::TcpStream;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};
use tokio::time::{Instant, timeout, timeout_at};

use super::Failure;
use super::address::{Addresses, Reach};
use super::answer::{Answer, Request, Want};
use super::tls::Trust;
use crate::config::Config;
use crate::model::Link;
use crate::model::Pairs;
use crate::model::record::Certificate;

/// Enough of an error page or a redirect to recognise a challenge in.
pub const ERROR_BODY_BYTES: usize = 128 << 10;
/// Limits how many large bodies are in memory at once, as (size, count).
const BODY_TIERS: [(usize, usize); 2] = [(256 << 10, 128), (2 << 20, 6)];
/// For the store, DNS, reports and the web app's clients.
const SPARE_FILES: u64 = 200;
const LONGEST_CONNECT: Duration = Duration::from_secs(15);
/// Longer than the usual pause, and shorter than Apache's 5 s, so that the server does not close it as we send.
const IDLE_CONNECTION: Duration = Duration::from_secs(4);

pub struct Wire {
    pub addresses: Addresses,
    trust: Trust,
    timeout: Duration,
    sockets: Semaphore,
    kept_alive: Arc<Semaphore>,
    body_permits: [Arc<Semaphore>; 2],
}

/// One visit's own client, so that its connections end with it.
pub struct Connection {
    client: Client,
    _kept_alive: Option<OwnedSemaphorePermit>,
}

impl Wire {
    pub fn new(config: &Config, is_loopback_only: bool) -> Result<Self> {
        let files = rlimit::increase_nofile_limit(1 << 16)?.saturating_sub(SPARE_FILES).max(8) as usize;
        let reach = if config.allow_private { Reach::Everywhere } else { Reach::Public };
        Ok(Self {
            addresses: Addresses::new(&config.resolve, reach, is_loopback_only),
            trust: Trust::new(config.ca_file.as_deref())?,
            timeout: config.timeout.0,
            sockets: Semaphore::new(files / 2),
            kept_alive: Arc::new(Semaphore::new(files / 4)),
            body_permits: BODY_TIERS.map(|(_, places)| Arc::new(Semaphore::new(places))),
        })
    }

    /// Each default that is switched off here would send something that the gate has not passed.
    pub fn client(&self, user_agent: &str, addresses: Addresses) -> ClientBuilder {
        Client::builder()
            .user_agent(user_agent)
            .redirect(reqwest::redirect::Policy::none())
            .retry(reqwest::retry::never())
            .referer(false)
            .no_proxy()
            .dns_resolver(addresses)
            .tls_backend_preconfigured(self.trust.client_config.clone())
    }

    pub fn connection(&self, user_agent: &str) -> Result<Connection> {
        let kept_alive = self.kept_alive.clone().try_acquire_owned().ok();
        let client = self.client(user_agent, self.addresses.clone()).connect_timeout(self.connect_timeout());
        let client = client.pool_max_idle_per_host(kept_alive.iter().count()).pool_idle_timeout(IDLE_CONNECTION);
        Ok(Connection { client: client.build()?, _kept_alive: kept_alive })
    }

    /// To be held for each call of `fetch` and `certificate`.
    pub async fn socket(&self) -> SemaphorePermit<'_> {
        self.sockets.acquire().await.expect("the semaphore is never closed")
    }

    pub async fn certificate(&self, root: &Link) -> Result<Certificate, Failure> {
        let mut addresses = self.addresses.of(root.host()).await?;
        for address in addresses.iter_mut().filter(|address| address.port() == 0 || root.port().is_some()) {
            address.set_port(root.port().unwrap_or(443));
        }
        let socket = timeout(self.connect_timeout(), TcpStream::connect(&addresses[..])).await;
        let socket = socket.ok().and_then(Result::ok).ok_or(Failure::Connect)?;
        let reading = timeout(self.connect_timeout(), self.trust.read_certificate(root.host(), socket));
        reading.await.map_err(|_| Failure::Timeout(self.connect_timeout().as_secs_f32()))?
    }

    pub async fn fetch(&self, connection: &Connection, link: &Link, request: &Request) -> Result<Answer, Failure> {
        let allowed = self.timeout * request.want.slowness();
        let (mut deadline, late) = (Instant::now() + allowed, Failure::Timeout(allowed.as_secs_f32()));
        let mut sending = connection.client.get(link.unmasked().clone()).header(ACCEPT, request.want.accept());
        for (name, value) in [(IF_NONE_MATCH, &request.etag), (IF_MODIFIED_SINCE, &request.last_modified)] {
            if let Some(value) = value {
                sending = sending.header(name, value);
            }
        }
        let mut response = timeout_at(deadline, sending.send()).await.map_err(|_| late)?.map_err(cause)?;
        let mut answer = Answer::new(link.clone(), response.status().as_u16(), pairs(response.headers()));
        if !request.want.takes(&answer) {
            return Ok(answer);
        }
        let (most, is_cut_to_fit) = match request.want {
            _ if !answer.is_success() => (ERROR_BODY_BYTES, true),
            want => (want.most_bytes(), want == Want::Robots),
        };
        if !is_cut_to_fit && response.content_length().is_some_and(|length| length > most as u64) {
            return Err(Failure::TooLarge(most));
        }
        while answer.body.len() <= most {
            let chunk =
                timeout_at(deadline, response.chunk()).await.map_err(|_| late).and_then(|chunk| chunk.map_err(cause));
            match chunk {
                Ok(Some(chunk)) => answer.body.extend_from_slice(&chunk),
                Err(failure) if answer.is_success() => return Err(failure),
                // A refusal counts, with its Retry-After, even if its body breaks off.
                _ => return Ok(answer),
            }
            if BODY_TIERS.get(answer.memory_permits.len()).is_some_and(|(bytes, _)| answer.body.len() > *bytes) {
                let (places, queued) = (self.body_permits[answer.memory_permits.len()].clone(), Instant::now());
                answer.memory_permits.extend(places.acquire_owned().await);
                deadline += queued.elapsed();
            }
        }
        if is_cut_to_fit { Ok(answer) } else { Err(Failure::TooLarge(most)) }
    }

    fn connect_timeout(&self) -> Duration {
        (self.timeout / 2).min(LONGEST_CONNECT)
    }
}

/// A cookie's value goes no further than here; its name tells a shop's platform.
fn pairs(headers: &HeaderMap) -> Pairs {
    let pair = |(name, value): (&reqwest::header::HeaderName, &reqwest::header::HeaderValue)| {
        let value = String::from_utf8_lossy(value.as_bytes());
        let kept = if name == "set-cookie" { value.split(['=', ';']).next().unwrap_or_default() } else { &value };
        (name.as_str().into(), kept.into())
    };
    headers.iter().map(pair).collect()
}

fn cause(error: reqwest::Error) -> Failure {
    let mut chain = std::iter::successors(Some(&error as &(dyn Error + 'static)), |&error| {
        // An I/O error's `source` skips the error that it wraps.
        let wrapped = error.downcast_ref::<std::io::Error>().and_then(|error| error.get_ref());
        wrapped.map(|wrapped| wrapped as &(dyn Error + 'static)).or_else(|| error.source())
    });
    let known = |error: &(dyn Error + 'static)| {
        error.downcast_ref().copied().or(error.is::<rustls::Error>().then_some(Failure::Tls))
    };
    chain.find_map(known).unwrap_or(if error.is_connect() { Failure::Connect } else { Failure::Network })
}
