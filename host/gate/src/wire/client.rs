//! One visit's connection, and what it has learnt about the server.

use std::net::SocketAddr;
use std::time::Duration;

use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, timeout, timeout_at};

use super::Wire;
use super::body::Download;
use super::connection::Connection;
use super::unpacker::{End, PackedBody, Screened};
use crate::failure::TlsFault;
use crate::tls::{self, Chain, HandshakeError, Offer};
use crate::{Answer, Failure, Request};
use model::Link;

/// A connection is kept open only over a pause shorter than this, because Apache closes an idle one after 5 s, perhaps
/// just as we send.
const LONGEST_KEPT_PAUSE: Duration = Duration::from_secs(4);
/// How long a kept connection may be idle and still be reused. It exceeds the pause, because a busy crawler is late for
/// its turns, and new handshakes would make it later still.
const LONGEST_IDLE_TIME: Duration = Duration::from_secs(15);
const ADDRESSES_AGE: Duration = Duration::from_secs(60);
/// A server that has dropped so many reused connections gets a new one for each request.
const MAX_DROPPED: u32 = 2;

/// Why a request has no answer.
pub enum Miss {
    Failed(Failure),
    Untrusted(Chain),
    /// The server dropped a reused connection, or failed at HTTP/2. A new connection may well work.
    Dropped,
}

impl From<Failure> for Miss {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

/// An answer whose transfer is over, and whose body has not been unpacked yet.
pub struct Received {
    answer: Answer,
    /// None if the body is not worth downloading.
    body: Option<PackedBody>,
    is_http2: bool,
}

pub struct Client<'a> {
    wire: &'a Wire,
    user_agent: &'a str,
    /// The last origin that was resolved, its addresses and the time of the look-up. The address that answered last
    /// comes first.
    resolved: Option<(String, Vec<SocketAddr>, Instant)>,
    idle: Option<(Connection, Instant)>,
    /// The permit for an idle socket. Without it, no connection is kept between requests.
    idle_socket: Option<OwnedSemaphorePermit>,
    dropped: u32,
    offer: Offer,
}

impl<'a> Client<'a> {
    pub fn new(wire: &'a Wire, user_agent: &'a str) -> Self {
        let idle_socket = wire.idle_sockets.clone().try_acquire_owned().ok();
        Self { wire, user_agent, resolved: None, idle: None, idle_socket, dropped: 0, offer: Offer::Http2 }
    }

    /// The addresses of the link's host, the likeliest to answer first.
    pub async fn addresses(&mut self, link: &Link) -> Result<Vec<SocketAddr>, Failure> {
        let known = self.resolved.take().filter(|(origin, ..)| origin == link.origin());
        let resolved = match known {
            Some(known) if known.2.elapsed() < ADDRESSES_AGE => known,
            old => {
                let mut addresses = match (self.wire.addresses.of_link(link).await, &old) {
                    // The old addresses are reused, so that a brief DNS failure does not stop a visit that is under
                    // way.
                    (Err(Failure::DnsUnavailable), Some((_, old, _))) => old.clone(),
                    (found, _) => found?,
                };
                addresses.sort_by_key(|address| old.as_ref().is_none_or(|(_, old, _)| old[0] != *address));
                (link.origin().into(), addresses, Instant::now())
            }
        };
        Ok(self.resolved.insert(resolved).1.clone())
    }

    pub async fn connect(&mut self, link: &Link, addresses: &[SocketAddr]) -> Result<Connection, Miss> {
        if let Some((connection, since)) = self.idle.take()
            && connection.origin == link.origin()
            && since.elapsed() < LONGEST_IDLE_TIME
            && !connection.is_closed()
        {
            return Ok(connection);
        }
        let (socket, peer) = self.wire.dialer.dial(addresses).await?;
        if let Some((_, addresses, _)) = &mut self.resolved {
            addresses.sort_by_key(|address| *address != peer);
        }
        if !link.is_secure() {
            return Ok(Connection::over(socket, false, link, peer).await?);
        }
        let handshake = timeout(self.wire.dialer.timeout, self.wire.tls.handshake(self.offer, link.host(), socket));
        let stream = handshake.await.map_err(|_| Failure::Connect)?.map_err(|error| match error {
            HandshakeError::Untrusted(chain) => Miss::Untrusted(chain),
            HandshakeError::Incompatible => Failure::Tls(TlsFault::Incompatible).into(),
            HandshakeError::NotTls | HandshakeError::Broken => Failure::Tls(TlsFault::Handshake).into(),
        })?;
        let is_http2 = stream.get_ref().1.alpn_protocol() == Some(tls::HTTP2);
        Ok(Connection::over(stream, is_http2, link, peer).await?)
    }

    /// Sends the request and downloads the answer. `pause` is how long the connection would stand idle afterwards.
    pub async fn send(
        &mut self,
        mut connection: Connection,
        link: &Link,
        request: &Request,
        pause: Duration,
    ) -> Result<Received, Miss> {
        let allowed = self.wire.timeout * request.want.slowness();
        let (deadline, late) = (Instant::now() + allowed, Failure::Timeout(allowed.as_secs_f32()));
        let head = timeout_at(deadline, connection.get(link, request, self.user_agent)).await.map_err(|_| late)?;
        let (status, headers, body) = head.ok_or_else(|| self.blame(&connection))?;
        let (answer, is_http2) = (Answer::new(link.clone(), status, headers), connection.is_http2());
        if !request.want.takes(&answer) {
            return Ok(Received { answer, body: None, is_http2 });
        }
        let Wire { memory, unpacker, .. } = self.wire;
        let body = Download { memory, unpacker, want: request.want, deadline, late }.read(&answer, body).await?;
        let may_keep = pause < LONGEST_KEPT_PAUSE && self.idle_socket.is_some() && self.dropped < MAX_DROPPED;
        if body.end == End::Clean && may_keep {
            connection.is_used = true;
            self.idle = Some((connection, Instant::now()));
        }
        Ok(Received { answer, body: Some(body), is_http2 })
    }

    pub async fn unpack(&mut self, Received { answer, body, is_http2 }: Received) -> Result<Screened, Miss> {
        match self.wire.unpacker.finish(answer, body).await {
            Ok(screened) => Ok(screened),
            Err(Failure::Network) if is_http2 => Err(self.give_up_http2()),
            Err(failure) => Err(failure.into()),
        }
    }

    fn blame(&mut self, connection: &Connection) -> Miss {
        if connection.is_used {
            self.dropped += 1;
            Miss::Dropped
        } else if connection.is_http2() {
            self.give_up_http2()
        } else {
            Failure::Network.into()
        }
    }

    /// Falls back to HTTP/1.1, because some headers that it lets pass are errors in HTTP/2.
    fn give_up_http2(&mut self) -> Miss {
        self.offer = Offer::Http1;
        Miss::Dropped
    }
}
