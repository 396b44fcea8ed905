//! Ends a visit when request after request is refused or not answered.

use model::{Ending, Masked, Outcome, own_words};

use crate::answer::Reply;
use crate::{Policy, Want};

#[derive(Default)]
pub struct FailureStreak {
    length: u32,
    last_cause: Masked,
}

impl FailureStreak {
    pub fn length(&self) -> u32 {
        self.length
    }

    /// Gives the visit's ending once the streak is as long as the bot allows.
    pub fn check(&self, policy: &Policy) -> Result<(), Ending> {
        if self.length < policy.max_failures_in_a_row {
            return Ok(());
        }
        let reason = own_words!("{} requests in a row were refused or not answered ({})", self.length, self.last_cause);
        Err(Outcome::Deferred.because(reason))
    }

    pub fn count(&mut self, policy: &Policy, want: Want, reply: &Reply) {
        self.last_cause = match reply {
            // A 403 on page after page is a challenge that we do not know. An audit's page budget ends that sooner.
            Ok(answer) if answer.asks_for_less() || answer.is_forbidden() && policy.pages.is_none() => {
                own_words!("the last with {}", answer.status)
            }
            Ok(_) => return self.length = 0,
            Err(failure) if failure.is_retryable() && want != Want::Robots => own_words!("{}", failure),
            Err(_) => return,
        };
        self.length += 1;
    }

    pub fn excuse_last(&mut self) {
        self.length = self.length.saturating_sub(1);
    }
}
