//! Trust, and the probe that reads a certificate without sending a request (A2).

use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use rustls::client::WebPkiServerVerifier;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{
    CertificateError, ClientConfig, ConfigBuilder, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
    WantsVerifier,
};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;

use super::Failure;
use crate::clock::rfc3339;
use crate::model::record::{Certificate, CertificateProblem};

const MAX_CA_BYTES: usize = 16 << 20;

pub struct Trust {
    verifier: Arc<WebPkiServerVerifier>,
    pub client_config: ClientConfig,
}

impl Trust {
    /// The system's authorities, and those in `ca_file`.
    pub fn new(ca_file: Option<&Path>) -> Result<Self> {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        if let Some(file) = ca_file {
            let pem = crate::text::decode(&crate::text::read_file(file, MAX_CA_BYTES)?);
            let (added, _) = roots.add_parsable_certificates(CertificateDer::pem_slice_iter(pem.as_bytes()).flatten());
            ensure!(added > 0, "{} holds no certificate in PEM format", file.display());
        }
        let verifier = WebPkiServerVerifier::builder_with_provider(roots.into(), provider()).build();
        let verifier =
            verifier.context("this system trusts no authority: install ca-certificates, or give --ca-file")?;
        let client_config = builder().with_webpki_verifier(verifier.clone()).with_no_client_auth();
        Ok(Self { verifier, client_config })
    }

    /// Shakes hands and hangs up.
    pub async fn read_certificate(&self, host: &str, socket: TcpStream) -> Result<Certificate, Failure> {
        let recorder = Arc::new(RecordingVerifier { verifier: self.verifier.clone(), seen: Mutex::default() });
        let config = builder().dangerous().with_custom_certificate_verifier(recorder.clone());
        let name = ServerName::try_from(host.trim_matches(['[', ']']).to_owned()).map_err(|_| Failure::Tls)?;
        _ = TlsConnector::from(Arc::new(config.with_no_client_auth())).connect(name, socket).await;
        let seen = recorder.seen.lock().unwrap().take().ok_or(Failure::Tls)?;
        describe(&seen).ok_or(Failure::Tls)
    }
}

#[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds quickly, and we read public pages only")]
fn provider() -> Arc<CryptoProvider> {
    rustls::crypto::ring::default_provider().into()
}

fn builder() -> ConfigBuilder<ClientConfig, WantsVerifier> {
    let builder = ClientConfig::builder_with_provider(provider());
    builder.with_safe_default_protocol_versions().expect("ring has the default versions")
}

#[derive(Debug)]
struct Seen {
    leaf: CertificateDer<'static>,
    has_intermediates: bool,
    fits_name: bool,
    verdict: Option<Error>,
}

fn describe(seen: &Seen) -> Option<Certificate> {
    let (_, leaf) = x509_parser::parse_x509_certificate(&seen.leaf).ok()?;
    let (start, end) = (leaf.validity().not_before.timestamp(), leaf.validity().not_after.timestamp());
    let now = UnixTime::now().as_secs() as i64;
    let names_its_issuer =
        leaf.extensions().iter().any(|extension| extension.oid.to_id_string() == "1.3.6.1.5.5.7.1.1");
    let problem = seen.verdict.as_ref().map(|verdict| match verdict {
        // Someone else's certificate is the cause, whatever else is wrong with it.
        _ if !seen.fits_name && leaf.issuer() != leaf.subject() => CertificateProblem::WrongName,
        _ if end < now => CertificateProblem::Expired,
        _ if start > now => CertificateProblem::NotYetValid,
        _ if leaf.issuer() == leaf.subject() => CertificateProblem::SelfSigned,
        // A browser fetches the missing link from the address in Authority Information Access.
        Error::InvalidCertificate(CertificateError::UnknownIssuer) if !seen.has_intermediates && names_its_issuer => {
            CertificateProblem::IncompleteChain
        }
        _ => CertificateProblem::Untrusted,
    });
    Some(Certificate {
        not_before: rfc3339(start * 1000),
        not_after: rfc3339(end * 1000),
        valid: problem.is_none(),
        problem,
        extra: Vec::new(),
    })
}

/// Notes the certificate and the real verdict, and passes that verdict on.
#[derive(Debug)]
struct RecordingVerifier {
    verifier: Arc<WebPkiServerVerifier>,
    seen: Mutex<Option<Seen>>,
}

impl ServerCertVerifier for RecordingVerifier {
    fn verify_server_cert(
        &self,
        leaf: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let verdict = self.verifier.verify_server_cert(leaf, intermediates, name, ocsp, now);
        let parsed = rustls::server::ParsedCertificate::try_from(leaf);
        *self.seen.lock().unwrap() = Some(Seen {
            leaf: leaf.clone().into_owned(),
            has_intermediates: !intermediates.is_empty(),
            fits_name: parsed.is_ok_and(|leaf| rustls::client::verify_server_name(&leaf, name).is_ok()),
            verdict: verdict.as_ref().err().cloned(),
        });
        verdict
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.verifier.verify_tls12_signature(message, leaf, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.verifier.verify_tls13_signature(message, leaf, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.verifier.supported_verify_schemes()
    }
}
