//! TLS: which certificates are trusted, the handshake, and the probe that reads a certificate without a request (A2).

mod cbc;
pub mod issuers;
pub mod legacy;
mod verifier;

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use rustls::client::Resumption;
use rustls::pki_types::{CertificateDer, ServerName};
use rustls::{AlertDescription, CertificateError, ClientConfig, Error, NamedGroup};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;
use verifier::Rejection;
pub use verifier::{Verifier, authorities_in, trusted_roots};

/// A server's certificate, and then the others that it sent.
pub type Chain = Vec<CertificateDer<'static>>;

pub const HTTP2: &[u8] = b"h2";
const HTTP1: &[u8] = b"http/1.1";

/// What a handshake offers.
#[derive(Clone, Copy)]
pub enum Offer {
    Http2,
    Http1,
    /// Only today's ciphers, and no resumption, so that the server must send its certificate.
    Probe,
}

pub enum HandshakeError {
    Untrusted(Chain),
    /// The server takes none of the versions or ciphers that were offered.
    Incompatible,
    /// What answers is not TLS.
    NotTls,
    Broken,
}

pub struct Tls {
    pub verifier: Arc<Verifier>,
    http2: Arc<ClientConfig>,
    http1: Arc<ClientConfig>,
    /// The configuration for requests that carry a token or a key. It lacks the CBC suites, which are fit only for
    /// public pages.
    pub for_secrets: ClientConfig,
    probe: Arc<ClientConfig>,
}

impl Tls {
    /// Trusts the system's authorities, and those in `ca_file`.
    pub fn new(ca_file: Option<&Path>) -> Result<Self> {
        #[allow(
            deprecated,
            reason = "ring lacks post-quantum key exchange, but builds quickly, and we read public pages"
        )]
        let mut modern = rustls::crypto::ring::default_provider();
        // The handshake begins with the first group, so the fast groups go first. P-384 costs both sides milliseconds.
        modern
            .kx_groups
            .sort_by_key(|group| (group.name() != NamedGroup::X25519, group.name() != NamedGroup::secp256r1));
        let mut with_cbc = modern.clone();
        with_cbc.cipher_suites.extend(cbc::suites());
        let (modern, with_cbc) = (Arc::new(modern), Arc::new(with_cbc));
        let verifier = Arc::new(Verifier::new(ca_file, modern.clone())?);
        let config = |provider, protocols: &[&[u8]]| {
            let builder = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
            let mut config =
                builder.dangerous().with_custom_certificate_verifier(verifier.clone()).with_no_client_auth();
            config.alpn_protocols = protocols.iter().map(|name| name.to_vec()).collect();
            anyhow::Ok(config)
        };
        let for_secrets = config(modern.clone(), &[HTTP1])?;
        let mut probe = config(modern, &[HTTP2, HTTP1])?;
        probe.resumption = Resumption::disabled();
        let (http2, http1) = (config(with_cbc.clone(), &[HTTP2, HTTP1])?, config(with_cbc, &[HTTP1])?);
        Ok(Self { verifier, http2: http2.into(), http1: http1.into(), for_secrets, probe: probe.into() })
    }

    pub async fn handshake(
        &self,
        offer: Offer,
        host: &str,
        socket: TcpStream,
    ) -> Result<TlsStream<TcpStream>, HandshakeError> {
        let config = match offer {
            Offer::Http2 => &self.http2,
            Offer::Http1 => &self.http1,
            Offer::Probe => &self.probe,
        };
        let name = server_name(host).ok_or(HandshakeError::Broken)?;
        TlsConnector::from(config.clone()).connect(name, socket).await.map_err(|error| classify(&error))
    }
}

fn server_name(host: &str) -> Option<ServerName<'static>> {
    ServerName::try_from(host.trim_matches(['[', ']']).to_owned()).ok()
}

fn classify(error: &std::io::Error) -> HandshakeError {
    use AlertDescription::{HandshakeFailure, InsufficientSecurity, ProtocolVersion};
    match error.get_ref().and_then(|error| error.downcast_ref()) {
        Some(Error::InvalidCertificate(CertificateError::Other(cause))) => match cause.0.downcast_ref() {
            Some(Rejection(chain)) => HandshakeError::Untrusted(chain.clone()),
            None => HandshakeError::Broken,
        },
        Some(
            Error::PeerIncompatible(_)
            | Error::AlertReceived(HandshakeFailure | InsufficientSecurity | ProtocolVersion),
        ) => HandshakeError::Incompatible,
        Some(Error::InvalidMessage(_)) => HandshakeError::NotTls,
        _ => HandshakeError::Broken,
    }
}
