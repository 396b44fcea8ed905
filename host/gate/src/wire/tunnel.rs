//! Asks a proxy for a tunnel, and tells the proxy's failures from the site's.

use std::net::SocketAddr;

use base64::prelude::{BASE64_STANDARD, Engine};
use hyper::Request;
use hyper::header::{HOST, PROXY_AUTHORIZATION};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_socks::tcp::Socks5Stream;

use crate::Failure;
use crate::failure::ProxyFault;
use config::{Proxy, ProxyKind};

pub async fn open(proxy: &Proxy, socket: TcpStream, target: SocketAddr) -> Result<TcpStream, Failure> {
    match proxy.kind {
        ProxyKind::Http => by_connect(proxy, socket, target).await,
        ProxyKind::Socks5 => by_socks(proxy, socket, target).await,
    }
}

async fn by_connect(proxy: &Proxy, socket: TcpStream, target: SocketAddr) -> Result<TcpStream, Failure> {
    let broken = Failure::Proxy(ProxyFault::Broken);
    let mut request = Request::connect(target.to_string()).header(HOST, target.to_string());
    if let Some((user, password)) = &proxy.login {
        let credentials = BASE64_STANDARD.encode(format!("{user}:{password}"));
        request = request.header(PROXY_AUTHORIZATION, format!("Basic {credentials}"));
    }
    let request = request.body(String::new()).map_err(|_| broken)?;
    let handshake = super::connection::http1().handshake(TokioIo::new(socket));
    let (mut sender, driver) = handshake.await.map_err(|_| broken)?;
    let _driver = tokio_util::task::AbortOnDropHandle::new(tokio::spawn(driver.with_upgrades()));
    let response = sender.send_request(request).await.map_err(|_| broken)?;
    match response.status().as_u16() {
        200..300 => {
            let tunnel = hyper::upgrade::on(response).await.map_err(|_| broken)?;
            Ok(tunnel.downcast::<TokioIo<TcpStream>>().map_err(|_| broken)?.io.into_inner())
        }
        407 => Err(Failure::Proxy(ProxyFault::Login)),
        // Proxies differ in which of these says that the site did not answer.
        500 | 502..=504 => Err(Failure::Connect),
        _ => Err(Failure::Proxy(ProxyFault::Refused)),
    }
}

async fn by_socks(proxy: &Proxy, socket: TcpStream, target: SocketAddr) -> Result<TcpStream, Failure> {
    use tokio_socks::Error::*;
    let tunnel = match &proxy.login {
        Some((user, password)) => Socks5Stream::connect_with_password_and_socket(socket, target, user, password).await,
        None => Socks5Stream::connect_with_socket(socket, target).await,
    };
    tunnel.map(Socks5Stream::into_inner).map_err(|error| match error {
        GeneralSocksServerFailure
        | NetworkUnreachable
        | HostUnreachable
        | ConnectionRefused
        | TtlExpired
        | AddressTypeNotSupported => Failure::Connect,
        NoAcceptableAuthMethods | AuthorizationRequired | PasswordAuthFailure(_) | InvalidAuthValues(_) => {
            Failure::Proxy(ProxyFault::Login)
        }
        ConnectionNotAllowedByRuleset => Failure::Proxy(ProxyFault::Refused),
        _ => Failure::Proxy(ProxyFault::Broken),
    })
}
