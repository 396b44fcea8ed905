//! Unpacks a downloaded body once a core is free to read it, decides whether all of it has come, and has it screened.
//!
//! Sloppy servers announce a wrong length or hang up rudely after a whole page. A page that was really cut could give
//! a wrong price, and a cut robots.txt could lose a rule. So a body whose transfer went wrong counts only if it shows
//! its own end: the end of its compressed stream, or its closing tag.

use std::sync::Arc;

use tokio::sync::{Semaphore, SemaphorePermit};

use super::body::ERROR_BODY_BYTES;
use super::coding::{self, Coding, Unpacked};
use super::memory::{Memory, Reservation};
use crate::{Answer, Failure, Want};
use sandbox::{Document, GuestResult, Sandbox, Screening, cores};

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

impl PackedBody {
    fn is_plain(&self) -> bool {
        self.codings.is_empty() || self.bytes.is_empty()
    }

    /// The unpacked bytes, if they may be used as the body of `answer`.
    fn unpack_for(self, answer: &Answer) -> Result<Vec<u8>, Failure> {
        let Unpacked { bytes, is_whole } = match self.is_plain() {
            true => Unpacked { bytes: self.bytes, is_whole: self.end == End::Clean },
            false => coding::unpack(&self.codings, &self.bytes, self.most_bytes),
        };
        let is_past_limit = bytes.len() > self.most_bytes;
        match self.end {
            // An unsuccessful answer is kept even if its body breaks off, because its status and Retry-After still
            // apply.
            _ if !answer.is_success() || self.is_cut_to_fit && is_past_limit => Ok(bytes),
            end if end == End::TooLong || is_past_limit => Err(Failure::TooLarge(self.most_bytes)),
            _ if is_whole || has_closing_tag(self.want, &bytes) => Ok(bytes),
            End::Broken(failure) => Err(failure),
            _ => Err(Failure::Compression),
        }
    }
}

/// An unpacked answer, with the guard's verdict on whether it is a bot challenge.
pub struct Screened {
    pub answer: Answer,
    pub screening: GuestResult<Screening>,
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

    /// Unpacks the body into `answer`, and screens the answer for a challenge. Both run in one sandbox task, which
    /// saves a handoff between threads.
    pub async fn finish(&self, mut answer: Answer, body: Option<PackedBody>) -> Result<Screened, Failure> {
        let (_turn, mut memory) = match &body {
            Some(body) => self.make_room(body).await,
            None => Default::default(),
        };
        let finishing = self.sandbox.run(move |sandbox| {
            answer.body = body.map(|body| body.unpack_for(&answer)).transpose()?.unwrap_or_default();
            memory.shrink_to(answer.body.len());
            answer.memory = memory;
            Ok(Screened { screening: screen(sandbox, &answer), answer })
        });
        finishing.await
    }

    /// Whether what has come so far is a whole body.
    pub async fn shows_its_end(&self, body: &PackedBody) -> bool {
        if body.is_plain() {
            return has_closing_tag(body.want, &body.bytes);
        }
        let (_room, codings, packed, most_bytes) =
            (self.make_room(body).await, body.codings.clone(), body.bytes.clone(), body.most_bytes);
        let unpacked = self.sandbox.run(move |_| coding::unpack(&codings, &packed, most_bytes)).await;
        unpacked.is_whole || has_closing_tag(body.want, &unpacked.bytes)
    }

    /// Waits as long as a body that arrived now would wait for a core.
    pub async fn wait_in_line(&self) {
        let _turn = self.turns.acquire().await;
        self.sandbox.run(|_| ()).await;
    }

    /// Takes a permit from `turns` if the body is compressed, and then reserves memory for the unpacked body.
    async fn make_room(&self, body: &PackedBody) -> (Option<SemaphorePermit<'_>>, Reservation) {
        match body.is_plain() {
            true => (None, self.memory.reserve_unpacked(body.bytes.len()).await),
            false => (self.turns.acquire().await.ok(), self.memory.reserve_unpacked(body.most_bytes).await),
        }
    }
}

fn screen(sandbox: &Sandbox, answer: &Answer) -> GuestResult<Screening> {
    let whole = answer.document();
    let start = &whole.body[..whole.body.len().min(ERROR_BODY_BYTES)];
    match sandbox.screen(Document { body: start, ..whole })? {
        screening if start.len() == whole.body.len() => Ok(screening),
        // A challenge that was found in the start of a page is checked against the whole page, which may seem to say
        // little only because its text comes late.
        Screening { challenge: Some(_), .. } => sandbox.screen(whole),
        _ => Ok(Screening::default()),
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
