//! Opens a TCP connection to one of a name's addresses, directly or through the operator's proxy.

use std::net::SocketAddr;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::address::Addresses;
use super::tunnel;
use crate::Failure;
use crate::failure::ProxyFault;
use config::Proxy;

/// The head start of each address over the next, as in RFC 8305.
const HEAD_START: Duration = Duration::from_millis(250);
const MAX_ADDRESSES: usize = 6;

#[derive(Clone)]
pub struct Dialer {
    pub proxy: Option<Proxy>,
    /// Resolves the proxy's host, which need not be public.
    pub operator_addresses: Addresses,
    pub timeout: Duration,
}

impl Dialer {
    /// The first connection that is made, and the address that it leads to.
    pub async fn dial(&self, addresses: &[SocketAddr]) -> Result<(TcpStream, SocketAddr), Failure> {
        let Some(proxy) = &self.proxy else { return self.within_time(race(addresses, connect)).await };
        let unreachable = |_| Failure::Proxy(ProxyFault::Unreachable);
        let mut entrances = self.operator_addresses.of(&proxy.host).await.map_err(unreachable)?;
        entrances.iter_mut().for_each(|address| address.set_port(proxy.port));
        // The proxy is given the address that the guard has checked, never the name.
        let through_proxy = |target| {
            let entrances = &entrances;
            async move {
                let (socket, _) = self.within_time(race(entrances, connect)).await.map_err(unreachable)?;
                self.within_time(tunnel::open(proxy, socket, target)).await
            }
        };
        race(addresses, through_proxy).await
    }

    async fn within_time<T>(&self, work: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
        timeout(self.timeout, work).await.unwrap_or(Err(Failure::Connect))
    }
}

async fn connect(address: SocketAddr) -> Result<TcpStream, Failure> {
    let socket = TcpStream::connect(address).await.map_err(|_| Failure::Connect)?;
    _ = socket.set_nodelay(true);
    Ok(socket)
}

/// Races connections to the addresses, starting on the next whenever one fails or is slow. If all fail, returns the
/// first failure.
async fn race<T, F: Future<Output = Result<T, Failure>>>(
    addresses: &[SocketAddr],
    connect: impl Fn(SocketAddr) -> F,
) -> Result<(T, SocketAddr), Failure> {
    let (mut waiting, mut attempts) = (in_turns_by_family(addresses).into_iter(), FuturesUnordered::new());
    let mut first_failure = None;
    loop {
        if let Some(address) = waiting.next() {
            let attempt = connect(address);
            attempts.push(async move { Ok((attempt.await?, address)) });
        }
        let wait = if waiting.len() > 0 { HEAD_START } else { Duration::MAX };
        match timeout(wait, attempts.next()).await {
            Ok(Some(Ok(winner))) => return Ok(winner),
            Ok(Some(Err(failure))) => first_failure = first_failure.or(Some(failure)),
            Ok(None) => return Err(first_failure.unwrap_or(Failure::Connect)),
            Err(_) => {}
        }
    }
}

/// Interleaves IPv4 and IPv6 addresses, so that a machine with only one of the two soon reaches an address it can use.
fn in_turns_by_family(addresses: &[SocketAddr]) -> Vec<SocketAddr> {
    let place_in_family = |index: usize| {
        addresses[..index].iter().filter(|earlier| earlier.is_ipv4() == addresses[index].is_ipv4()).count()
    };
    let mut order: Vec<_> = (0..addresses.len()).collect();
    order.sort_by_cached_key(|&index| place_in_family(index));
    order.into_iter().take(MAX_ADDRESSES).map(|index| addresses[index]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_silent_or_refusing_address_does_not_keep_a_good_one_waiting() {
        let addresses = ["127.0.0.1:1", "127.0.0.1:2", "127.0.0.1:3", "[::1]:4"].map(|text| text.parse().unwrap());
        let connect = |address: SocketAddr| async move {
            match address.port() {
                1 => std::future::pending().await,
                2 => Err(Failure::Connect),
                _ => Ok(()),
            }
        };
        assert_eq!(race(&addresses[..3], connect).await, Ok(((), addresses[2])));
        assert_eq!(race(&addresses, connect).await, Ok(((), addresses[3])));
        assert_eq!(race(&addresses[1..2], connect).await, Err(Failure::Connect));
    }
}
