//! One HTTP connection. It sends what it is told to, and never resends or follows anything by itself.

use std::net::SocketAddr;

use http_body_util::Empty;
use hyper::body::{Bytes, Incoming};
use hyper::client::conn::{http1, http2};
use hyper::header::{ACCEPT, ACCEPT_ENCODING, HOST, HeaderMap, IF_MODIFIED_SINCE, IF_NONE_MATCH, USER_AGENT};
use hyper_util::rt::{TokioExecutor, TokioIo};
use percent_encoding::{CONTROLS, percent_encode};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_util::task::AbortOnDropHandle;
use url::Position;

use super::coding::OFFERED_CODINGS;
use super::small_reads::SmallReads;
use crate::{Failure, Request};
use model::{Link, Pairs};

/// The limit on the total size of the headers. It is the one that browsers have, and they do not limit the number.
const MAX_HEADER_BYTES: u32 = 256 << 10;
const MAX_HEADERS: usize = 1000;

enum Sender {
    Http1(http1::SendRequest<Empty<Bytes>>),
    Http2(http2::SendRequest<Empty<Bytes>>),
}

pub struct Connection {
    pub origin: String,
    pub peer: SocketAddr,
    /// Whether it has carried a request.
    pub is_used: bool,
    sender: Sender,
    _driver: AbortOnDropHandle<hyper::Result<()>>,
}

/// An HTTP/1 client that parses as leniently as a browser. It sends header names in title case, because some firewalls
/// refuse them in lower case.
pub fn http1() -> http1::Builder {
    let mut builder = http1::Builder::new();
    builder
        .title_case_headers(true)
        .max_headers(MAX_HEADERS)
        .allow_spaces_after_header_name_in_responses(true)
        .allow_obsolete_multiline_headers_in_responses(true)
        .ignore_invalid_headers_in_responses(true);
    builder
}

impl Connection {
    pub async fn over(
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        is_http2: bool,
        link: &Link,
        peer: SocketAddr,
    ) -> Result<Self, Failure> {
        let (sender, driver) = if is_http2 {
            let mut builder = http2::Builder::new(TokioExecutor::new());
            let handshake = builder.max_header_list_size(MAX_HEADER_BYTES).handshake(TokioIo::new(stream));
            let (sender, driver) = handshake.await.map_err(|_| Failure::Network)?;
            (Sender::Http2(sender), tokio::spawn(driver))
        } else {
            let (sender, driver) =
                http1().handshake(TokioIo::new(SmallReads(stream))).await.map_err(|_| Failure::Network)?;
            (Sender::Http1(sender), tokio::spawn(driver))
        };
        Ok(Self { origin: link.origin().into(), peer, is_used: false, sender, _driver: AbortOnDropHandle::new(driver) })
    }

    pub fn is_http2(&self) -> bool {
        matches!(self.sender, Sender::Http2(_))
    }

    pub fn is_closed(&self) -> bool {
        match &self.sender {
            Sender::Http1(sender) => sender.is_closed(),
            Sender::Http2(sender) => sender.is_closed(),
        }
    }

    /// Gives the answer's status and headers, and its body to be read.
    pub async fn get(&mut self, link: &Link, request: &Request, user_agent: &str) -> Option<(u16, Pairs, Incoming)> {
        let url = link.unmasked();
        let mut message = match self.sender {
            Sender::Http1(_) => hyper::Request::get(link.unmasked_path_and_query())
                .header(HOST, &url[Position::BeforeHost..Position::AfterPort]),
            Sender::Http2(_) => hyper::Request::get(url.as_str()),
        };
        let headers = [
            (USER_AGENT, Some(user_agent)),
            (ACCEPT, Some(request.want.accept())),
            (ACCEPT_ENCODING, Some(OFFERED_CODINGS)),
            (IF_NONE_MATCH, request.etag.as_deref()),
            (IF_MODIFIED_SINCE, request.last_modified.as_deref()),
        ];
        for (name, value) in headers.into_iter().filter_map(|(name, value)| Some((name, value?))) {
            message = message.header(name, value);
        }
        let message = message.body(Empty::new()).ok()?;
        let response = match &mut self.sender {
            Sender::Http1(sender) => {
                sender.ready().await.ok()?;
                sender.send_request(message).await
            }
            Sender::Http2(sender) => sender.send_request(message).await,
        };
        let (head, body) = response.ok()?.into_parts();
        Some((head.status.as_u16(), pairs(&head.headers), body))
    }
}

fn pairs(headers: &HeaderMap) -> Pairs {
    let text = |name: &str, value: &[u8]| match name {
        // A cookie's value is dropped here. Its name is kept, because it tells a shop's platform.
        "set-cookie" => String::from_utf8_lossy(value).split(['=', ';']).next().unwrap_or_default().into(),
        // Addresses are percent-encoded so that they go back to the server byte for byte, whether they are in UTF-8 or
        // in windows-1251.
        "location" | "refresh" | "link" => percent_encode(value, CONTROLS).to_string().replace("%09", " "),
        _ => String::from_utf8_lossy(value).into(),
    };
    headers.iter().map(|(name, value)| (name.as_str().into(), text(name.as_str(), value.as_bytes()))).collect()
}
