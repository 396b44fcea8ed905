//! An address that may be fetched, but not shown or stored: it can hold a phone or an e-mail address.

use percent_encoding::percent_decode_str;
use url::{Position, Url};

use crate::digest;

const MAX_BYTES: usize = 4096;
const MAX_HOST_BYTES: usize = 254;

/// An http or https URL. It has no `Display`, `Debug` or `Serialize`, so that it cannot be shown or stored unmasked.
#[derive(Clone, PartialEq, Eq)]
pub struct Link(Url);

pub(crate) fn has_login(url: &Url) -> bool {
    !url.username().is_empty() || url.password().is_some()
}

impl Link {
    /// None unless the URL is http or https and within the length limits. A URL with a login is refused too, because
    /// the login would be sent as a password.
    pub fn new(mut url: Url) -> Option<Self> {
        url.set_fragment(None);
        let is_plain = !has_login(&url) && url.as_str().len() <= MAX_BYTES;
        let has_host = url.host_str().is_some_and(|host| host.len() <= MAX_HOST_BYTES);
        (is_plain && has_host && matches!(url.scheme(), "http" | "https")).then_some(Self(url))
    }

    pub fn parse(address: &str) -> Option<Self> {
        Self::new(Url::parse(address).ok()?)
    }

    pub fn join(&self, reference: &str) -> Option<Self> {
        Self::new(self.0.join(reference).ok()?)
    }

    /// The same origin with another path.
    pub fn at(&self, path: &str) -> Self {
        let mut url = self.0.clone();
        url.set_path(path);
        url.set_query(None);
        Self(url)
    }

    /// This path and query on the origin of `other`.
    pub fn on_origin_of(&self, other: &Self) -> Self {
        let mut moved = other.at(self.0.path());
        moved.0.set_query(self.0.query());
        moved
    }

    pub fn without_session(mut self) -> Self {
        super::session::remove_from(&mut self.0);
        self
    }

    pub fn origin(&self) -> &str {
        &self.0[..Position::BeforePath]
    }

    pub fn host(&self) -> &str {
        self.0.host_str().unwrap_or_default().trim_end_matches('.')
    }

    pub fn port(&self) -> Option<u16> {
        self.0.port()
    }

    pub fn is_secure(&self) -> bool {
        self.0.scheme() == "https"
    }

    /// A hash of the address that does not depend on how it is percent-encoded.
    pub fn digest(&self) -> i64 {
        digest(&percent_decode_str(self.0.as_str()).collect::<Vec<_>>())
    }

    /// The raw URL, only for sending a request, calling a guest or matching a rule. To show or store an address, have
    /// the guard mask it.
    pub fn unmasked(&self) -> &Url {
        &self.0
    }

    pub fn unmasked_path_and_query(&self) -> &str {
        &self.0[Position::BeforePath..]
    }
}
