//! Unpacks a downloaded body once a core is free to read it, and decides whether all of it has come.
//!
//! Sloppy servers announce a wrong length or hang up rudely after a whole page. A page that was really cut could give
//! a wrong price, and a cut robots.txt could lose a rule. So a body whose transfer went wrong counts only if it shows
//! its own end: the end of its compressed stream, or its closing tag.

use std::sync::Arc;

use tokio::sync::Semaphore;

use super::coding::{self, Coding, Unpacked};
use super::memory::{Memory, Reservation};
use crate::{Answer, Failure, Want};
use sandbox::{Sandbox, cores};

/// How much of a body's end is searched for its closing tag, because caches add their comments after that tag.
const TAIL_BYTES: usize = 2048;

/// How a transfer ended. Only after a clean end may the connection be used again.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Clean,
    TooLong,
    Broken(Failure),
}

/// A body as the server sent it.
pub struct PackedBody {
    pub bytes: Vec<u8>,
    pub codings: Vec<Coding>,
    pub want: Want,
    /// The limit on its unpacked size, and whether a larger body is cut to that and not refused.
    pub most_bytes: usize,
    pub is_cut_to_fit: bool,
    pub end: End,
    pub reservation: Reservation,
}

pub struct Unpacker {
    sandbox: Arc<Sandbox>,
    memory: Memory,
    /// Limits how many bodies queue for a core. When the cores are busy, the rest wait here still compressed, at a
    /// sixth of their size, and the pages that are already unpacked are read first.
    turns: Semaphore,
}

impl Unpacker {
    pub fn new(sandbox: Arc<Sandbox>, memory: Memory) -> Self {
        Self { sandbox, memory, turns: Semaphore::new(2 * cores()) }
    }

    /// Gives `answer` its body.
    pub async fn fill(&self, answer: &mut Answer, body: PackedBody) -> Result<(), Failure> {
        let PackedBody { bytes, codings, want, most_bytes, is_cut_to_fit, end, reservation: _until_unpacked } = body;
        let is_plain = codings.is_empty() || bytes.is_empty();
        let (Unpacked { bytes, is_whole }, memory) = self.unpack(codings, bytes, most_bytes).await;
        let is_whole = is_whole || is_plain && end == End::Clean || has_closing_tag(want, &bytes);
        let is_too_large = end == End::TooLong || bytes.len() > most_bytes;
        match end {
            // A refusal counts, with its Retry-After, even if its body breaks off.
            _ if !answer.is_success() || is_cut_to_fit && bytes.len() > most_bytes => {}
            _ if is_too_large => return Err(Failure::TooLarge(most_bytes)),
            _ if is_whole => {}
            End::Broken(failure) => return Err(failure),
            _ => return Err(Failure::Compression),
        }
        (answer.body, answer.memory) = (bytes, memory);
        Ok(())
    }

    /// Whether what has come so far is a whole body.
    pub async fn shows_its_end(&self, body: &PackedBody) -> bool {
        let (unpacked, _) = self.unpack(body.codings.clone(), body.bytes.clone(), body.most_bytes).await;
        unpacked.is_whole || has_closing_tag(body.want, &unpacked.bytes)
    }

    /// Waits as long as a body that arrived now would wait for a core.
    pub async fn wait_in_line(&self) {
        let _turn = self.turns.acquire().await;
        self.sandbox.run(|_| ()).await;
    }

    async fn unpack(&self, codings: Vec<Coding>, packed: Vec<u8>, most_bytes: usize) -> (Unpacked, Reservation) {
        if codings.is_empty() || packed.is_empty() {
            let reservation = self.memory.reserve_unpacked(packed.len()).await;
            return (Unpacked { bytes: packed, is_whole: false }, reservation);
        }
        let _turn = self.turns.acquire().await;
        let mut reservation = self.memory.reserve_unpacked(most_bytes).await;
        let unpacked = self.sandbox.run(move |_| coding::unpack(&codings, &packed, most_bytes)).await;
        reservation.shrink_to(unpacked.bytes.len());
        (unpacked, reservation)
    }
}

fn has_closing_tag(want: Want, body: &[u8]) -> bool {
    let tail = || String::from_utf8_lossy(&body[body.len().saturating_sub(TAIL_BYTES)..]).to_ascii_lowercase();
    match want {
        Want::Page => tail().contains("</html>"),
        Want::Sitemap => ["</urlset>", "</sitemapindex>"].iter().any(|tag| tail().contains(tag)),
        // This test also passes a feed that is cut just after an inner list, but that fails as JSON and is asked for
        // again.
        Want::Feed => ["}]", "]}"].iter().any(|end| tail().trim_end().ends_with(end)),
        Want::Robots | Want::Certificate => false,
    }
}
