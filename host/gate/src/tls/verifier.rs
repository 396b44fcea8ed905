//! Decides whether a chain of certificates is trusted, and what is wrong with it.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rustls::client::WebPkiServerVerifier;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, DigitallySignedStruct, Error, OtherError, RootCertStore, SignatureScheme};

use super::Chain;
use super::issuers::{self, Issuers};
use model::clock::rfc3339;
use model::record::{Certificate, CertificateProblem};

const MAX_CA_BYTES: usize = 16 << 20;
/// How many intermediates' expiries are tried, since each try verifies the chain twice.
const MAX_INTERMEDIATES: usize = 8;

/// Carries a refused chain out of the handshake.
#[derive(Debug, thiserror::Error)]
#[error("the certificate is not trusted")]
pub struct Rejection(pub Chain);

#[derive(Debug)]
pub struct Verifier {
    webpki: Arc<WebPkiServerVerifier>,
    pub issuers: Issuers,
}

#[derive(PartialEq)]
enum Verdict {
    Trusted,
    /// The chain is trusted only after adding intermediates that were fetched.
    Completed,
    Untrusted,
}

/// The certificates in the operator's file of further authorities.
pub fn authorities_in(ca_file: Option<&Path>) -> Result<Chain> {
    let Some(file) = ca_file else { return Ok(Chain::new()) };
    Ok(CertificateDer::pem_slice_iter(files::decode(&files::read(file, MAX_CA_BYTES)?).as_bytes()).flatten().collect())
}

/// The system's authorities and those in `ca_file`, with the number of the latter.
pub fn trusted_roots(ca_file: Option<&Path>) -> Result<(RootCertStore, usize)> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    let (added, _) = roots.add_parsable_certificates(authorities_in(ca_file)?);
    if let Some(file) = ca_file {
        ensure!(added > 0, "{} holds no certificate in PEM format", file.display());
    }
    Ok((roots, added))
}

impl Verifier {
    pub fn new(ca_file: Option<&Path>, provider: Arc<CryptoProvider>) -> Result<Self> {
        let (roots, _) = trusted_roots(ca_file)?;
        let webpki = WebPkiServerVerifier::builder_with_provider(roots.into(), provider).build();
        let webpki = webpki.context("this system trusts no authority: install ca-certificates, or give --ca-file")?;
        Ok(Self { webpki, issuers: Issuers::default() })
    }

    /// The certificate's dates, validity and problem. None if the server's certificate cannot be parsed.
    pub fn describe(&self, chain: &Chain, host: &str) -> Option<Certificate> {
        let (name, now) = (super::server_name(host)?, UnixTime::now());
        let (_, leaf) = x509_parser::parse_x509_certificate(chain.first()?).ok()?;
        let (start, end) = (leaf.validity().not_before.timestamp(), leaf.validity().not_after.timestamp());
        let is_self_signed = leaf.issuer() == leaf.subject();
        let fits_name = ParsedCertificate::try_from(&chain[0])
            .is_ok_and(|leaf| rustls::client::verify_server_name(&leaf, &name).is_ok());
        let lacks_issuer =
            chain.len() == 1 && issuers::address_in(&chain[0]).is_some() && self.issuers.fetched_for(chain).is_empty();
        let verdict = self.verify(chain, &name, now);
        let issuers_end =
            self.end_of_trust(chain, &name, now, verdict != Verdict::Untrusted).filter(|time| *time < end);
        let end = issuers_end.unwrap_or(end);
        let problem = match verdict {
            Verdict::Trusted => None,
            Verdict::Completed => Some(CertificateProblem::IncompleteChain),
            // A certificate for another name is reported as that, whatever else is wrong with it.
            _ if !fits_name && !is_self_signed => Some(CertificateProblem::WrongName),
            _ if end < now.as_secs() as i64 => Some(CertificateProblem::Expired),
            _ if start > now.as_secs() as i64 => Some(CertificateProblem::NotYetValid),
            _ if is_self_signed => Some(CertificateProblem::SelfSigned),
            _ if lacks_issuer => Some(CertificateProblem::IncompleteChain),
            _ => Some(CertificateProblem::Untrusted),
        };
        Some(Certificate {
            not_before: rfc3339(start * 1000),
            not_after: rfc3339(end * 1000),
            ends_with_issuer: issuers_end.is_some(),
            valid: verdict != Verdict::Untrusted,
            problem,
            outdated: None,
        })
    }

    /// When an intermediate's expiry ends the trust in the chain, in seconds. None if no intermediate's does.
    ///
    /// Servers often send an old cross-signed certificate that no path needs, so the chain is verified on each side of
    /// each expiry. If the chain is trusted today, future expiries are tried; otherwise past ones are.
    fn end_of_trust(&self, chain: &Chain, name: &ServerName, now: UnixTime, is_trusted: bool) -> Option<i64> {
        let intermediates = [&self.issuers.fetched_for(chain), &chain[1..]].concat();
        let expiry = |der: &CertificateDer| {
            Some(x509_parser::parse_x509_certificate(der).ok()?.1.validity().not_after.timestamp())
        };
        let holds_at = |seconds: i64| {
            let time = UnixTime::since_unix_epoch(std::time::Duration::from_secs(seconds.max(0) as u64));
            self.verify(chain, name, time) != Verdict::Untrusted
        };
        let ends = intermediates
            .iter()
            .take(MAX_INTERMEDIATES)
            .filter_map(expiry)
            .filter(|end| (*end >= now.as_secs() as i64) == is_trusted);
        ends.filter(|end| holds_at(*end) && !holds_at(end + 1)).min()
    }

    /// Verifies the chain as it was sent, and then with fetched intermediates. Those are only further candidates for
    /// the path, which must still end at a trusted root.
    fn verify(&self, chain: &Chain, name: &ServerName, now: UnixTime) -> Verdict {
        let (leaf, sent) = (&chain[0], &chain[1..]);
        let holds_with =
            |others: &[CertificateDer]| self.webpki.verify_server_cert(leaf, others, name, &[], now).is_ok();
        if holds_with(sent) {
            Verdict::Trusted
        } else if holds_with(&[&self.issuers.fetched_for(chain), sent].concat()) {
            Verdict::Completed
        } else {
            Verdict::Untrusted
        }
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        leaf: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let chain: Chain = [leaf].into_iter().chain(intermediates).map(|sent| sent.clone().into_owned()).collect();
        match self.verify(&chain, name, now) {
            Verdict::Trusted | Verdict::Completed => Ok(ServerCertVerified::assertion()),
            Verdict::Untrusted => Err(CertificateError::Other(OtherError(Arc::new(Rejection(chain)))).into()),
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.webpki.verify_tls12_signature(message, leaf, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.webpki.verify_tls13_signature(message, leaf, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.webpki.supported_verify_schemes()
    }
}
