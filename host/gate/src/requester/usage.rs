//! What a visit has cost the site so far, and how much of its page budget is left (A8).

use crate::answer::Reply;
use crate::{Failure, Policy, Want};

pub struct Usage {
    requests: u32,
    has_reached: bool,
    /// None if the bot has no page budget.
    pages_left: Option<u32>,
}

impl Usage {
    pub(super) fn new(policy: &Policy) -> Self {
        Self { requests: 0, has_reached: false, pages_left: policy.pages }
    }

    /// How many requests were sent.
    pub fn requests(&self) -> u32 {
        self.requests
    }

    /// Whether the site has answered anything, be it only a TLS handshake.
    pub fn has_reached(&self) -> bool {
        self.has_reached
    }

    pub fn pages_left(&self) -> u32 {
        self.pages_left.unwrap_or(u32::MAX)
    }

    pub(super) fn count_request(&mut self) {
        self.requests += 1;
    }

    pub(super) fn count_handshake(&mut self) {
        self.has_reached = true;
    }

    /// A request for a page uses the budget unless it redirects. Any other request uses it if the answer is HTML.
    pub(super) fn count_reply(&mut self, want: Want, reply: &Reply) {
        self.has_reached |= matches!(reply, Ok(_) | Err(Failure::Compression | Failure::TooLarge(_)));
        let is_page = match reply {
            Ok(answer) => answer.location().is_none() && (want == Want::Page || answer.is_html()),
            Err(Failure::Timeout(_) | Failure::Network | Failure::Compression | Failure::TooLarge(_)) => {
                want != Want::Robots
            }
            // The request was never sent.
            Err(_) => false,
        };
        if let Some(pages_left) = &mut self.pages_left {
            *pages_left -= u32::from(is_page);
        }
    }
}
