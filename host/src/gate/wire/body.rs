//! Reads an answer's body within its limits, and decides whether all of it has come.
//!
//! Sloppy servers announce a wrong length or hang up rudely after a whole page. A page that was really cut could give
//! a wrong price, and a cut robots.txt could lose a rule. So a body whose transfer went wrong counts only if it shows
//! its own end: the end of its compressed stream, or its closing tag.

use std::error::Error;
use std::io::ErrorKind;
use std::time::Duration;

use http_body_util::BodyExt;
use hyper::body::{Body, Incoming};
use tokio::time::{Instant, timeout_at};

use super::coding::{self, Coding, Unpacked};
use super::memory::{Memory, Reservation};
use crate::gate::{Answer, Failure, Want};

/// Enough of an error page or a redirect to recognise a challenge in.
pub const ERROR_BODY_BYTES: usize = 128 << 10;
/// After this much silence, a small body that is short of its announced length is checked for its own end.
const STALL: Duration = Duration::from_secs(2);
const MAX_BYTES_CHECKED_AT_A_STALL: usize = 1 << 20;
/// Caches add their comments after the closing tag.
const TAIL_BYTES: usize = 2048;

pub struct Download<'a> {
    pub memory: &'a Memory,
    pub want: Want,
    pub deadline: Instant,
    /// The failure to give once the deadline has passed.
    pub late: Failure,
}

/// How the transfer ended.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Clean,
    TooLong,
    Broken(Failure),
}

impl Download<'_> {
    /// Fills `answer`. Only after a clean end may the connection be used again.
    pub async fn read(mut self, answer: &mut Answer, mut body: Incoming) -> Result<End, Failure> {
        let (most, is_cut_to_fit) = match self.want {
            _ if !answer.is_success() => (ERROR_BODY_BYTES, true),
            want => (want.most_bytes(), want == Want::Robots),
        };
        let (announced, codings) = (body.size_hint().exact(), coding::codings_of(&answer.headers));
        if !is_cut_to_fit && announced.is_some_and(|length| length > most as u64) {
            return Err(Failure::TooLarge(most));
        }
        let ends_by_close = announced.is_none() && answer.header("transfer-encoding").is_none();
        let (mut packed, mut reservation, mut is_stall_checked) = (Vec::new(), Reservation::default(), true);
        let end = loop {
            let wake_at = if is_stall_checked { self.deadline } else { self.deadline.min(Instant::now() + STALL) };
            match timeout_at(wake_at, body.frame()).await {
                Ok(Some(Ok(frame))) => packed.extend_from_slice(&frame.into_data().unwrap_or_default()),
                Ok(None) => break End::Clean,
                Ok(Some(Err(error))) if ends_by_close && is_close_without_notice(&error) => break End::Clean,
                Ok(Some(Err(_))) => break End::Broken(Failure::Network),
                Err(_) if wake_at == self.deadline => break End::Broken(self.late),
                Err(_) => {
                    let (unpacked, _) = self.unpack(&codings, packed.clone(), most).await;
                    if unpacked.is_whole || self.has_closing_tag(&unpacked.bytes) {
                        break End::Broken(self.late);
                    }
                    is_stall_checked = true;
                    continue;
                }
            }
            if packed.len() > most {
                break End::TooLong;
            }
            is_stall_checked = announced.is_none() || packed.len() > MAX_BYTES_CHECKED_AT_A_STALL;
            let queued_at = Instant::now();
            self.memory.grow_download(&mut reservation, packed.len()).await;
            self.deadline += queued_at.elapsed();
        };
        let is_plain = codings.is_empty() || packed.is_empty();
        let (Unpacked { bytes, is_whole }, memory) = self.unpack(&codings, packed, most).await;
        let is_whole = is_whole || is_plain && end == End::Clean || self.has_closing_tag(&bytes);
        let is_too_large = end == End::TooLong || bytes.len() > most;
        match end {
            // A refusal counts, with its Retry-After, even if its body breaks off.
            _ if !answer.is_success() || is_cut_to_fit && bytes.len() > most => {}
            _ if is_too_large => return Err(Failure::TooLarge(most)),
            _ if is_whole => {}
            End::Broken(failure) => return Err(failure),
            _ => return Err(Failure::Compression),
        }
        (answer.body, answer.memory) = (bytes, memory);
        Ok(end)
    }

    async fn unpack(&self, codings: &[Coding], packed: Vec<u8>, most: usize) -> (Unpacked, Reservation) {
        if codings.is_empty() || packed.is_empty() {
            let reservation = self.memory.reserve_unpacked(packed.len()).await;
            return (Unpacked { bytes: packed, is_whole: false }, reservation);
        }
        let (mut reservation, codings) = (self.memory.reserve_unpacked(most).await, codings.to_vec());
        let unpacking = tokio::task::spawn_blocking(move || coding::unpack(&codings, &packed, most));
        let unpacked = unpacking.await.unwrap_or(Unpacked { bytes: Vec::new(), is_whole: false });
        reservation.shrink_to(unpacked.bytes.len());
        (unpacked, reservation)
    }

    fn has_closing_tag(&self, body: &[u8]) -> bool {
        let tail = || String::from_utf8_lossy(&body[body.len().saturating_sub(TAIL_BYTES)..]).to_ascii_lowercase();
        match self.want {
            Want::Page => tail().contains("</html>"),
            Want::Sitemap => ["</urlset>", "</sitemapindex>"].iter().any(|tag| tail().contains(tag)),
            // A feed that is cut just after an inner list fails as JSON, and is asked for again.
            Want::Feed => ["}]", "]}"].iter().any(|end| tail().trim_end().ends_with(end)),
            Want::Robots | Want::Certificate => false,
        }
    }
}

/// The server closed a TLS connection without `close_notify`.
fn is_close_without_notice(error: &hyper::Error) -> bool {
    let cause = error.source().and_then(|cause| cause.downcast_ref::<std::io::Error>());
    cause.is_some_and(|cause| cause.kind() == ErrorKind::UnexpectedEof)
}
