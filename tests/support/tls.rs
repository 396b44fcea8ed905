//! A certificate authority for one test.

use std::sync::Arc;

use rcgen::{
    BasicConstraints, CertificateParams, CertifiedIssuer, CustomExtension, DnType, IsCa, KeyPair, date_time_ymd,
};
use rustls::ServerConfig;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};

#[allow(deprecated, reason = "it is the provider that the binary uses")]
pub fn provider() -> rustls::crypto::CryptoProvider {
    rustls::crypto::ring::default_provider()
}

pub struct Authority(CertifiedIssuer<'static, KeyPair>);

impl Authority {
    pub fn new() -> Self {
        Self(CertifiedIssuer::self_signed(authority_named("Test authority"), KeyPair::generate().unwrap()).unwrap())
    }

    pub fn intermediate(&self) -> Self {
        let key = KeyPair::generate().unwrap();
        Self(CertifiedIssuer::signed_by(authority_named("Test intermediate"), key, &self.0).unwrap())
    }

    pub fn pem(&self) -> String {
        self.0.pem()
    }

    pub fn der(&self) -> Vec<u8> {
        self.0.der().to_vec()
    }

    pub fn certificate_pem(&self, host: &str, key: &KeyPair) -> String {
        CertificateParams::new([host.to_owned()]).unwrap().signed_by(key, &self.0).unwrap().pem()
    }

    /// A server whose certificate ends on the first day of `year`.
    pub fn server(&self, host: &str, year: i32) -> Option<Arc<ServerConfig>> {
        let mut params = CertificateParams::new([host.to_owned()]).unwrap();
        params.not_after = date_time_ymd(year, 1, 1);
        self.server_with(params)
    }

    /// A server whose own certificate lasts, and whose intermediate's ends on the first day of `year`.
    pub fn server_under_intermediate(&self, host: &str, year: i32) -> Option<Arc<ServerConfig>> {
        let mut params = authority_named("Test intermediate");
        params.not_after = date_time_ymd(year, 1, 1);
        let intermediate = Self(CertifiedIssuer::signed_by(params, KeyPair::generate().unwrap(), &self.0).unwrap());
        intermediate
            .server_sending(CertificateParams::new([host.to_owned()]).unwrap(), vec![intermediate.0.der().clone()])
    }

    /// A server whose certificate says where this authority's own can be fetched.
    pub fn server_naming_issuer(&self, host: &str, issuer_url: &str) -> Option<Arc<ServerConfig>> {
        const INFORMATION_ACCESS: [u64; 9] = [1, 3, 6, 1, 5, 5, 7, 1, 1];
        const CA_ISSUERS: [u8; 8] = [0x2b, 6, 1, 5, 5, 7, 0x30, 2];
        let der = |tag: u8, content: &[u8]| [&[tag, content.len() as u8], content].concat();
        let access = der(0x30, &der(0x30, &[der(6, &CA_ISSUERS), der(0x86, issuer_url.as_bytes())].concat()));
        let mut params = CertificateParams::new([host.to_owned()]).unwrap();
        params.custom_extensions.push(CustomExtension::from_oid_content(&INFORMATION_ACCESS, access));
        self.server_with(params)
    }

    fn server_with(&self, params: CertificateParams) -> Option<Arc<ServerConfig>> {
        self.server_sending(params, Vec::new())
    }

    fn server_sending(
        &self,
        params: CertificateParams,
        intermediates: Vec<CertificateDer<'static>>,
    ) -> Option<Arc<ServerConfig>> {
        let key = KeyPair::generate().unwrap();
        let chain = [vec![params.signed_by(&key, &self.0).unwrap().der().clone()], intermediates].concat();
        let key = PrivateKeyDer::Pkcs8(key.serialize_der().into());
        let builder = ServerConfig::builder_with_provider(provider().into()).with_safe_default_protocol_versions();
        Some(Arc::new(builder.unwrap().with_no_client_auth().with_single_cert(chain, key).unwrap()))
    }
}

fn authority_named(name: &str) -> CertificateParams {
    let mut params = CertificateParams::default();
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    params.distinguished_name.push(DnType::CommonName, name);
    params
}
