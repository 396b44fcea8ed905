//! Downloads an answer's body within its limits. It stays compressed; `unpacker` does the rest.

use std::error::Error;
use std::io::ErrorKind;
use std::time::Duration;

use http_body_util::BodyExt;
use hyper::body::{Body, Incoming};
use tokio::time::{Instant, timeout_at};

use super::coding;
use super::memory::{Memory, Reservation};
use super::unpacker::{End, PackedBody, Unpacker};
use crate::{Answer, Failure, Want};

/// How much of an error page or a redirect is read. It is enough to recognise a challenge.
pub const ERROR_BODY_BYTES: usize = 128 << 10;
/// After this much silence, a small body that is short of its announced length is checked for being complete anyway.
const STALL: Duration = Duration::from_secs(2);
const MAX_BYTES_CHECKED_AT_A_STALL: usize = 1 << 20;
/// The most that is allocated up front for an announced length. It is enough that a usual page's buffer never grows.
const MAX_BYTES_ALLOCATED_AHEAD: u64 = 256 << 10;

pub struct Download<'a> {
    pub memory: &'a Memory,
    pub unpacker: &'a Unpacker,
    pub want: Want,
    pub deadline: Instant,
    /// The failure to give once the deadline has passed.
    pub late: Failure,
}

impl Download<'_> {
    pub async fn read(mut self, answer: &Answer, mut body: Incoming) -> Result<PackedBody, Failure> {
        let (most_bytes, is_cut_to_fit) = match self.want {
            _ if !answer.is_success() => (ERROR_BODY_BYTES, true),
            want => (want.most_bytes(), want == Want::Robots),
        };
        let announced = body.size_hint().exact();
        if !is_cut_to_fit && announced.is_some_and(|length| length > most_bytes as u64) {
            return Err(Failure::TooLarge(most_bytes));
        }
        let ends_by_close = announced.is_none() && answer.header("transfer-encoding").is_none();
        let mut packed = PackedBody {
            bytes: Vec::with_capacity(announced.unwrap_or(0).min(MAX_BYTES_ALLOCATED_AHEAD) as usize),
            codings: coding::codings_of(&answer.headers),
            want: self.want,
            most_bytes,
            is_cut_to_fit,
            end: End::Clean,
            reservation: Reservation::default(),
        };
        let mut is_stall_checked = true;
        packed.end = loop {
            let wake_at = if is_stall_checked { self.deadline } else { self.deadline.min(Instant::now() + STALL) };
            match timeout_at(wake_at, body.frame()).await {
                Ok(Some(Ok(frame))) => packed.bytes.extend_from_slice(&frame.into_data().unwrap_or_default()),
                Ok(None) => break End::Clean,
                Ok(Some(Err(error))) if ends_by_close && is_close_without_notice(&error) => break End::Clean,
                Ok(Some(Err(_))) => break End::Broken(Failure::Network),
                Err(_) if wake_at == self.deadline => break End::Broken(self.late),
                Err(_) => {
                    let queued_at = Instant::now();
                    if self.unpacker.shows_its_end(&packed).await {
                        break End::Broken(self.late);
                    }
                    self.deadline += queued_at.elapsed();
                    is_stall_checked = true;
                    continue;
                }
            }
            if packed.bytes.len() > most_bytes {
                break End::TooLong;
            }
            is_stall_checked = announced.is_none() || packed.bytes.len() > MAX_BYTES_CHECKED_AT_A_STALL;
            let queued_at = Instant::now();
            self.memory.grow_download(&mut packed.reservation, packed.bytes.len()).await;
            self.deadline += queued_at.elapsed();
        };
        Ok(packed)
    }
}

/// Whether the server closed a TLS connection without `close_notify`.
fn is_close_without_notice(error: &hyper::Error) -> bool {
    let cause = error.source().and_then(|cause| cause.downcast_ref::<std::io::Error>());
    cause.is_some_and(|cause| cause.kind() == ErrorKind::UnexpectedEof)
}
