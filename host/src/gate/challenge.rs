//! Stops a visit at a bot challenge (C15).
//!
//! The guard knows many challenges by their marks. An unknown one shows itself by answering address after address with
//! one and the same short page. So do a catch-all route and a shop's "no longer sold" page, which is why a page that
//! asks for nothing counts only if it has also taken the place of robots.txt.

use std::collections::HashSet;
use std::sync::Arc;

use super::lease::Lease;
use super::wire::ERROR_BODY_BYTES;
use super::{Answer, Visit, Want};
use crate::model::{Halt, Link, Outcome};
use crate::sandbox::{Document, GuestResult, Sandbox, Screening};

/// How many addresses in a row must give the same page, if it asks the browser to do something, and if it does not.
const INTERACTIVE_REPEATS: usize = 3;
const INERT_REPEATS: usize = 5;

#[derive(Default)]
pub struct Repeats {
    fingerprint: u64,
    addresses: HashSet<i64>,
    /// Short pages that have turned out to be the site's own.
    harmless: HashSet<u64>,
    /// Whether the visit was ended for this. The first few of those answers have then been taken for real pages.
    pub has_ended_visit: bool,
}

impl Visit<'_> {
    pub(super) async fn screen(&self, lease: &Lease, answer: Arc<Answer>) -> Result<Arc<Answer>, Halt> {
        let (screening, mut answer) = self.gate.sandbox.run(move |sandbox| (screen(sandbox, &answer), answer)).await;
        let Screening { challenge, short_page, forward } = screening?;
        if let Some(challenge) = challenge {
            let kind = if challenge.is_login { "password page" } else { "bot challenge" };
            return Err(self.block(lease, format!("the site showed a {kind} ({})", challenge.vendor)).await);
        }
        let unshared = Arc::get_mut(&mut answer).expect("no job has the answer yet");
        (unshared.short_page, unshared.forward) = (short_page, forward);
        Ok(answer)
    }

    /// Call with each address that was asked for, and the answer that its redirects led to.
    pub(super) async fn watch_for_repeats(&mut self, asked: &Link, answer: &Answer) -> Result<(), Halt> {
        let is_sent_home = answer.link != *asked && answer.link == answer.link.at("/");
        let counts = self.site.holds(asked) && !is_sent_home;
        let page = answer.short_page.filter(|page| counts && !self.repeats.harmless.contains(&page.fingerprint));
        let Some(page) = page.filter(|page| page.is_interactive || answer.is_success()) else {
            self.repeats.addresses.clear();
            return Ok(());
        };
        if std::mem::replace(&mut self.repeats.fingerprint, page.fingerprint) != page.fingerprint {
            self.repeats.addresses.clear();
        }
        self.repeats.addresses.insert(asked.digest());
        let count = self.repeats.addresses.len();
        if count < if page.is_interactive { INTERACTIVE_REPEATS } else { INERT_REPEATS } {
            return Ok(());
        } else if !page.is_interactive && !self.has_replaced_robots(asked, page.fingerprint).await? {
            self.repeats.harmless.insert(page.fingerprint);
            return Ok(());
        }
        self.repeats.has_ended_visit = true;
        let evidence = format!("{count} addresses in a row answered one and the same short page");
        Err(match page.is_outage {
            true => Outcome::Deferred.because(format!("the site is out of order: {evidence}")).into(),
            false => self.block(&self.lease, format!("the site showed a bot challenge ({evidence})")).await,
        })
    }

    async fn has_replaced_robots(&mut self, link: &Link, fingerprint: u64) -> Result<bool, Halt> {
        let Some(robots) = self.robots.get(link.origin()).cloned() else { return Ok(false) };
        if robots.short_page.is_some_and(|page| page.fingerprint == fingerprint) {
            return Ok(false);
        }
        let again = self.exchange(&self.lease.clone(), &link.at("/robots.txt"), &Want::Robots.into()).await?;
        Ok(again.is_ok_and(|answer| answer.short_page.is_some_and(|page| page.fingerprint == fingerprint)))
    }

    async fn block(&self, lease: &Lease, reason: String) -> Halt {
        let ending = Outcome::Challenged.because(reason);
        self.gate.leases.block(&lease.hold.domain, &ending).await.map_or_else(Halt::from, |()| ending.into())
    }
}

fn screen(sandbox: &Sandbox, answer: &Answer) -> GuestResult<Screening> {
    let whole = answer.document(&[]);
    let start = &whole.body[..whole.body.len().min(ERROR_BODY_BYTES)];
    match sandbox.screen(Document { body: start, ..whole })? {
        screening if start.len() == whole.body.len() => Ok(screening),
        // A page may seem to say little only because its text comes late.
        Screening { challenge: Some(_), .. } => sandbox.screen(whole),
        _ => Ok(Screening::default()),
    }
}
