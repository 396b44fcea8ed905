//! What a job asks the gate for, and what it gets.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::Failure;
use super::wire::Reservation;
use model::{Halt, Link, Masked, Pairs, lookup, own_words};
use sandbox::{Document, ShortPage};

pub const PAGE_BYTES: usize = 16 << 20;
pub const SITEMAP_BYTES: usize = 64 << 20;
const CERTIFICATE_BYTES: usize = 1 << 20;
const STORE_API_RETRY_AFTER: &str = "ratelimit-retry-after";

#[derive(Clone, Copy, PartialEq)]
pub enum Want {
    Robots,
    Page,
    Sitemap,
    Feed,
    /// An intermediate certificate, from its authority.
    Certificate,
}

impl Want {
    pub(super) fn accept(self) -> &'static str {
        match self {
            Self::Robots => "text/plain,*/*;q=0.5",
            Self::Page => "text/html,application/xhtml+xml,*/*;q=0.5",
            Self::Sitemap => "application/xml,text/xml,*/*;q=0.5",
            Self::Feed => "application/json,*/*;q=0.5",
            Self::Certificate => "application/pkix-cert,*/*;q=0.5",
        }
    }

    /// The limit on the body's size after decompression.
    pub(super) fn most_bytes(self) -> usize {
        match self {
            Self::Robots => crate::robots_txt::MAX_BYTES,
            Self::Page | Self::Feed => PAGE_BYTES,
            Self::Sitemap => SITEMAP_BYTES,
            Self::Certificate => CERTIFICATE_BYTES,
        }
    }

    /// The factor on the usual timeout. Sitemaps and feeds get longer, because shops build them on demand.
    pub(super) fn slowness(self) -> u32 {
        if matches!(self, Self::Sitemap | Self::Feed) { 4 } else { 1 }
    }

    /// Whether the body is worth downloading, by its headers.
    pub(super) fn takes(self, answer: &Answer) -> bool {
        let is_asset = ["image/", "video/", "audio/", "font/", "text/css"]
            .iter()
            .any(|kind| answer.media_type().starts_with(kind));
        match self {
            Self::Page if answer.is_success() => answer.is_html(),
            Self::Robots => true,
            _ => !is_asset,
        }
    }
}

#[derive(Clone)]
pub struct Request {
    pub want: Want,
    pub etag: Option<String>,
    pub last_modified: Option<String>,
    /// The only paths that a redirect may lead to.
    pub paths: Option<regex::Regex>,
}

impl From<Want> for Request {
    fn from(want: Want) -> Self {
        Self { want, etag: None, last_modified: None, paths: None }
    }
}

pub struct Answer {
    pub link: Link,
    pub status: u16,
    pub headers: Pairs,
    pub body: Vec<u8>,
    /// Set if the answer is a page with next to nothing on it.
    pub short_page: Option<ShortPage>,
    /// The target of the refresh, if the page does nothing but forward the browser.
    pub(super) forward: Option<String>,
    /// This body's share of the memory budget. Drop an answer before asking for the next, because other downloads wait
    /// for that memory.
    pub(super) memory: Reservation,
}

impl Answer {
    pub(super) fn new(link: Link, status: u16, headers: Pairs) -> Self {
        Self {
            link,
            status,
            headers,
            body: Vec::new(),
            short_page: None,
            forward: None,
            memory: Reservation::default(),
        }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        lookup(&self.headers, name)
    }

    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// Whether the site says that we have asked for too much. Shopify has the status 430 for that, and WooCommerce
    /// answers 400 with a header of its own.
    pub fn is_rate_limit(&self) -> bool {
        matches!(self.status, 429 | 430) || self.status >= 400 && self.header(STORE_API_RETRY_AFTER).is_some()
    }

    /// Whether the server limits us, or shows that it is overloaded. 508 and 509 are a shared host's limits on one
    /// account.
    pub fn is_refusal(&self) -> bool {
        self.is_rate_limit() || matches!(self.status, 503 | 508 | 509) || self.is_gateway_error()
    }

    pub fn is_forbidden(&self) -> bool {
        matches!(self.status, 401 | 403)
    }

    pub(super) fn asks_for_less(&self) -> bool {
        self.is_refusal() || self.status >= 400 && self.retry_after().is_some()
    }

    /// Whether a proxy or a CDN in front of the site got no answer from it.
    pub fn is_gateway_error(&self) -> bool {
        matches!(self.status, 502 | 504 | 520..=524)
    }

    fn media_type(&self) -> String {
        self.header("content-type").unwrap_or_default().split(';').next().unwrap_or_default().trim().to_lowercase()
    }

    pub fn is_html(&self) -> bool {
        self.media_type().is_empty() || self.media_type().contains("html")
    }

    pub fn is_json(&self) -> bool {
        self.media_type().contains("json")
    }

    pub(super) fn location(&self) -> Option<&str> {
        self.header("location").filter(|_| matches!(self.status, 301 | 302 | 303 | 307 | 308))
    }

    /// The wait that the server asks for. A wait given as a date is measured from the server's own `Date` header.
    pub(super) fn retry_after(&self) -> Option<Duration> {
        let value = self.header("retry-after").or(self.header(STORE_API_RETRY_AFTER))?.trim();
        if !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
            return Some(Duration::try_from_secs_f64(value.parse().ok()?).unwrap_or(Duration::MAX));
        }
        let now =
            self.header("date").and_then(|date| httpdate::parse_http_date(date).ok()).unwrap_or_else(SystemTime::now);
        httpdate::parse_http_date(value).ok()?.duration_since(now).ok()
    }

    pub fn document(&self) -> Document<'_> {
        Document { url: self.link.unmasked().as_str(), status: self.status, headers: &self.headers, body: &self.body }
    }
}

/// What came of a request that did not end the visit.
pub type Reply = Result<Arc<Answer>, Failure>;

/// Turns the ending of a request to another site into a plain failure, so that it does not end this visit.
pub(super) fn without_ending(result: Result<Reply, Halt>) -> Result<Reply, Halt> {
    match result {
        Err(Halt::Ended(_)) => Ok(Err(Failure::OtherSiteClosed)),
        result => result,
    }
}

/// One address asked for, with the redirects that followed.
pub struct Fetch {
    /// Each address that redirected, with its status.
    pub redirects: Vec<(Link, u16)>,
    /// Where the redirects ended.
    pub link: Link,
    pub answer: Result<Arc<Answer>, Failure>,
}

impl Fetch {
    /// Whether another try could go better.
    pub fn is_retryable(&self) -> bool {
        self.answer.as_ref().map_or_else(|failure| failure.is_retryable(), |answer| answer.is_refusal())
    }

    /// Whether the fetch is retryable or met any server error. The other server errors are more often lasting.
    pub fn may_be_hiccup(&self) -> bool {
        self.is_retryable() || self.answer.as_ref().is_ok_and(|answer| answer.status >= 500)
    }

    /// The answer if it is a success, else why not, in words.
    pub fn success(&self) -> Result<&Arc<Answer>, Masked> {
        match &self.answer {
            Ok(answer) if answer.is_success() => Ok(answer),
            Ok(answer) => Err(own_words!("it answers {}", answer.status)),
            Err(failure) => Err(own_words!("{}", failure)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn c14_retry_after_is_read_in_every_form() {
        let wait = |value: &str| {
            let headers =
                vec![("retry-after".into(), value.into()), ("date".into(), "Sun, 06 Nov 1994 08:49:37 GMT".into())];
            Answer::new(Link::parse("https://a.test/").unwrap(), 429, headers).retry_after().map(|wait| wait.as_secs())
        };
        for value in [
            "120", " 120 ", "Sun, 06 Nov 1994 08:51:37 GMT", "Sunday, 06-Nov-94 08:51:37 GMT",
            "Sun Nov  6 08:51:37 1994",
        ] {
            assert_eq!(wait(value), Some(120), "{value}");
        }
        assert_eq!(wait(&"9".repeat(30)), Some(u64::MAX));
        for value in ["", "-5", "soon", "Sun, 06 Nov 1994 08:00:00 GMT"] {
            assert_eq!(wait(value), None, "{value}");
        }
    }
}
