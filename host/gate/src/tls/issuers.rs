//! Intermediate certificates that servers leave out. Browsers fetch them from the address that a certificate names in
//! its Authority Information Access. Each is fetched once for all sites.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use tokio::sync::OnceCell;
use x509_parser::asn1_rs::{Any, Class, FromBer};
use x509_parser::extensions::{GeneralName, ParsedExtension};
use x509_parser::oid_registry::OID_PKIX_ACCESS_DESCRIPTOR_CA_ISSUERS;

use super::Chain;
use model::Link;

/// The limit on downloads for one chain. Real chains lack one certificate, rarely two.
pub const MAX_FETCHES_FOR_A_CHAIN: usize = 4;
/// The limit on fetched certificates. One download can hold several: an issuer has one from each authority that has
/// signed it.
const MAX_FETCHED_CERTIFICATES: usize = 16;
const MAX_KEPT: usize = 1000;
/// An address that gave no certificate is asked again after this long.
const FAILURE_AGE: Duration = Duration::from_secs(60);

/// The certificates that one address gave, or the time at which it gave none.
pub type Download = OnceCell<Result<Chain, Instant>>;

#[derive(Debug, Default)]
pub struct Issuers {
    by_address: Mutex<HashMap<i64, Arc<Download>>>,
}

impl Issuers {
    pub fn fetched_for(&self, chain: &Chain) -> Chain {
        self.walk(chain).0
    }

    /// The next address that could complete the chain, and the cell for what it gives.
    pub fn next_to_fetch(&self, chain: &Chain) -> Option<(Link, Arc<Download>)> {
        let link = self.walk(chain).1?;
        let mut by_address = self.by_address.lock().unwrap();
        if by_address.len() >= MAX_KEPT {
            by_address.clear();
        }
        let download = by_address.entry(link.digest()).or_default();
        if matches!(download.get(), Some(Err(_))) {
            *download = Arc::default();
        }
        Some((link, download.clone()))
    }

    /// Follows the issuer addresses from each certificate that the server sent. Returns the certificates fetched so
    /// far, and the first address that is still to be tried.
    fn walk(&self, chain: &Chain) -> (Chain, Option<Link>) {
        let by_address = self.by_address.lock().unwrap();
        let (mut fetched, mut untried) = (Chain::new(), None);
        let mut addresses: Vec<_> = chain.iter().take(MAX_FETCHES_FOR_A_CHAIN).filter_map(address_in).rev().collect();
        while let Some(link) = addresses.pop() {
            match by_address.get(&link.digest()).and_then(|download| download.get()) {
                Some(Ok(issuers)) => {
                    for issuer in issuers {
                        if !fetched.contains(issuer) && fetched.len() < MAX_FETCHED_CERTIFICATES {
                            addresses.extend(address_in(issuer));
                            fetched.push(issuer.clone());
                        }
                    }
                }
                Some(Err(failed_at)) if failed_at.elapsed() < FAILURE_AGE => {}
                _ => untried = untried.or(Some(link)),
            }
        }
        (fetched, untried)
    }
}

/// The address of the certificate's issuer. Only plain http counts, as in browsers, because an https address could need
/// a missing certificate in its turn.
pub fn address_in(certificate: &CertificateDer) -> Option<Link> {
    let (_, certificate) = x509_parser::parse_x509_certificate(certificate).ok()?;
    let access = certificate.extensions().iter().find_map(|extension| match extension.parsed_extension() {
        ParsedExtension::AuthorityInfoAccess(access) => Some(access),
        _ => None,
    })?;
    let mut issuers = access.iter().filter(|entry| entry.access_method == OID_PKIX_ACCESS_DESCRIPTOR_CA_ISSUERS);
    issuers.find_map(|entry| match entry.access_location {
        GeneralName::URI(address) => Link::parse(address).filter(|link| !link.is_secure()),
        _ => None,
    })
}

/// Parses a download. Authorities publish one certificate in DER or PEM, or a bundle of them (RFC 5280, 4.2.2.1). None
/// if the body holds no certificate.
pub fn parse(body: &[u8]) -> Option<Chain> {
    let single = || vec![CertificateDer::from_pem_slice(body).unwrap_or_else(|_| body.to_vec().into())];
    let mut certificates = bundled(body).unwrap_or_else(single);
    certificates.retain(|certificate| x509_parser::parse_x509_certificate(certificate).is_ok());
    certificates.truncate(MAX_FETCHED_CERTIFICATES);
    (!certificates.is_empty()).then_some(certificates)
}

/// The certificates of a `.p7c` file: the field `[0]` of the `SignedData` in a `ContentInfo` (RFC 5652, 3 and 5.1).
fn bundled(body: &[u8]) -> Option<Chain> {
    fn field_zero<'a>(sequence: &Any<'a>) -> Option<Any<'a>> {
        let mut fields = elements(sequence.data).map(|(_, field)| field);
        fields.find(|field| field.class() == Class::ContextSpecific && field.tag().0 == 0)
    }
    let (_, content_info) = elements(body).next()?;
    let (_, signed_data) = elements(field_zero(&content_info)?.data).next()?;
    Some(elements(field_zero(&signed_data)?.data).map(|(encoded, _)| encoded.to_vec().into()).collect())
}

/// The ASN.1 elements that follow each other in `bytes`, each with its whole encoding.
fn elements(mut bytes: &[u8]) -> impl Iterator<Item = (&[u8], Any<'_>)> {
    std::iter::from_fn(move || {
        let (rest, element) = Any::from_ber(bytes).ok()?;
        let encoded = &bytes[..bytes.len() - rest.len()];
        bytes = rest;
        Some((encoded, element))
    })
}
