//! Why one address gave no usable answer. No reason quotes the address.

use model::record::{self, CertificateProblem};
use model::{Ending, Outcome};

pub const MAX_REDIRECTS: usize = 10;

/// Why a request failed. The variants' names are published as the `code` of a record's failure, so they must not
/// change.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Failure {
    #[error("the name has no address in DNS")]
    Dns,
    #[error("DNS gave no answer about the name")]
    DnsUnavailable,
    #[error("{0}")]
    Proxy(ProxyFault),
    #[error("no connection could be made")]
    Connect,
    #[error("{0}")]
    Tls(TlsFault),
    #[error("no whole answer came within {0} s")]
    Timeout(f32),
    #[error("the connection broke, or the answer was not valid HTTP")]
    Network,
    #[error("the answer's compression is broken, or of a kind that was not offered")]
    Compression,
    #[error("the answer is larger than {} MiB", .0 >> 20)]
    TooLarge(usize),
    #[error("the redirects go round in a loop")]
    RedirectLoop,
    #[error("there are more than {} redirects", MAX_REDIRECTS)]
    TooManyRedirects,
    #[error("it redirects to something that is no plain web address")]
    BadRedirect,
    #[error("it leads to another site")]
    OtherSite,
    #[error("it is on another site, which may not be asked now")]
    OtherSiteClosed,
    #[error("it leads to a page that was already read")]
    Repeat,
    #[error("robots.txt closes it")]
    Closed,
    #[error("the robots.txt that governs it could not be read")]
    RobotsUnavailable,
    #[error("it is not an HTML page")]
    NotAPage,
    #[error("it is an account, cart or action address, which this bot leaves alone")]
    OffLimits,
    #[error("the address is not public; --allow-private or --resolve lifts this")]
    NotPublic,
    #[error("it is a marketplace or on the operator's list of excluded sites")]
    Excluded,
    #[error("the pages allowed for one check are used up")]
    Budget,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum TlsFault {
    #[error("the TLS handshake failed")]
    Handshake,
    #[error("the TLS handshake failed: the server's TLS is outdated, or it has no certificate for this name")]
    Incompatible,
    #[error("the certificate is not valid ({0})")]
    Certificate(CertificateProblem),
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum ProxyFault {
    #[error("the proxy cannot be reached")]
    Unreachable,
    #[error("the proxy wants another user or password")]
    Login,
    #[error("the proxy does not allow this connection")]
    Refused,
    #[error("the proxy hung up, or is of another kind than its URL says")]
    Broken,
}

model::holds_no_site_text!(Failure);

impl Failure {
    /// Whether no server seems to be there.
    pub fn is_silence(self) -> bool {
        matches!(self, Self::Dns | Self::Connect | Self::Tls(_) | Self::Timeout(_))
    }

    /// Whether DNS or the proxy has failed, so that nothing is known about the site itself.
    pub fn is_on_the_way(self) -> bool {
        matches!(self, Self::DnsUnavailable | Self::Proxy(_))
    }

    /// Whether a server is there, but no safe connection can be made to it.
    pub fn is_tls_refusal(self) -> bool {
        matches!(self, Self::Tls(TlsFault::Incompatible | TlsFault::Certificate(_)))
    }

    /// How a visit ends whose site gave no answer at all. None for other failures.
    pub fn ending_without_answer(self) -> Option<Ending> {
        match self {
            _ if self.is_on_the_way() => Some(Ending::briefly_deferred(self)),
            _ if self.is_tls_refusal() => Some(Outcome::Failed.because(self)),
            _ => self.is_silence().then(|| Outcome::Unreachable.because(self)),
        }
    }

    /// Whether the bot itself held back, by robots.txt or by its own rules.
    pub fn is_ours(self) -> bool {
        matches!(self, Self::Closed | Self::OffLimits | Self::OtherSite | Self::Excluded | Self::NotAPage)
    }

    /// Whether another try could go better.
    pub fn is_retryable(self) -> bool {
        self.is_silence() || self.is_on_the_way() || self == Self::Network
    }
}

impl From<Failure> for record::Failure {
    fn from(failure: Failure) -> Self {
        Self::new(failure.into(), failure)
    }
}
