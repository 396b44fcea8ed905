//! Acts on the guard's screening of each answer, and bans a site that shows a known bot challenge (C15).

use std::sync::Arc;

use model::{Halt, Masked, Outcome, own_words};
use sandbox::Screening;

use super::Requester;
use crate::Answer;
use crate::lease::Lease;
use crate::wire::Screened;

impl Requester<'_> {
    /// Returns the answer, or bans the domain and ends the visit if the answer is a challenge.
    pub(super) async fn admit(
        &self,
        lease: &Lease,
        Screened { answer, screening }: Screened,
    ) -> Result<Arc<Answer>, Halt> {
        let Screening { challenge, short_page, forward } = screening?;
        if let Some(challenge) = challenge {
            let kind = if challenge.is_login { "password page" } else { "bot challenge" };
            return Err(self.ban(lease, own_words!("the site showed a {} ({})", kind, challenge.vendor)).await);
        }
        Ok(Arc::new(Answer { short_page, forward, ..answer }))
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
