//! Why one address gave no usable answer. No reason quotes the address.

use crate::model::record;

/// The variants' names are the `code` of a record's failure, so they are released.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Failure {
    #[error("the name has no address in DNS")]
    Dns,
    #[error("no connection could be made")]
    Connect,
    #[error("the TLS handshake failed")]
    Tls,
    #[error("no whole answer came within {0} s")]
    Timeout(f32),
    #[error("the connection broke, or the answer was not valid HTTP")]
    Network,
    #[error("the answer is larger than {} MiB", .0 >> 20)]
    TooLarge(usize),
    #[error("the redirects go round in a loop")]
    RedirectLoop,
    #[error("there are more than {} redirects", super::visit::MAX_REDIRECTS)]
    TooManyRedirects,
    #[error("it redirects to something that is no plain web address")]
    BadRedirect,
    #[error("it leads to another site")]
    OtherSite,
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

impl Failure {
    /// Whether no server seems to be there.
    pub fn is_silence(self) -> bool {
        matches!(self, Self::Dns | Self::Connect | Self::Tls | Self::Timeout(_))
    }

    /// Whether the bot itself held back, by robots.txt or by its own rules.
    pub fn is_ours(self) -> bool {
        matches!(self, Self::Closed | Self::OffLimits | Self::OtherSite | Self::Excluded | Self::NotAPage)
    }

    /// Whether another try could go better.
    pub fn is_retryable(self) -> bool {
        self.is_silence() || self == Self::Network
    }
}

impl From<Failure> for record::Failure {
    fn from(failure: Failure) -> Self {
        Self::new(failure.into(), failure)
    }
}
