//! Has the guard look at each answer for the marks of a known bot challenge, and bans a site that shows one (C15).

use std::sync::Arc;

use model::{Halt, Masked, Outcome, own_words};
use sandbox::{Document, GuestResult, Sandbox, Screening};

use super::Requester;
use crate::Answer;
use crate::lease::Lease;
use crate::wire::ERROR_BODY_BYTES;

impl Requester<'_> {
    pub(super) async fn screen(&self, lease: &Lease, answer: Arc<Answer>) -> Result<Arc<Answer>, Halt> {
        let (screening, mut answer) = self.gate.sandbox.run(move |sandbox| (screen(sandbox, &answer), answer)).await;
        let Screening { challenge, short_page, forward } = screening?;
        if let Some(challenge) = challenge {
            let kind = if challenge.is_login { "password page" } else { "bot challenge" };
            return Err(self.ban(lease, own_words!("the site showed a {} ({})", kind, challenge.vendor)).await);
        }
        let unshared = Arc::get_mut(&mut answer).expect("no job has the answer yet");
        (unshared.short_page, unshared.forward) = (short_page, forward);
        Ok(answer)
    }

    /// Bans the visited site, and gives the ending of the visit.
    pub async fn ban_site(&self, reason: Masked) -> Halt {
        self.ban(&self.lease, reason).await
    }

    async fn ban(&self, lease: &Lease, reason: Masked) -> Halt {
        let ending = Outcome::Challenged.because(reason);
        self.gate.leases.ban(&lease.hold.domain, &ending).await.map_or_else(Halt::from, |()| ending.into())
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
