//! Recognises a bot challenge that the guard does not know by its marks (C15).
//!
//! Such a challenge answers many addresses with the same short page. So do a catch-all route and a shop's "no longer
//! sold" page, which is why a page that asks nothing of the browser counts only if it has also replaced robots.txt.

use std::collections::HashSet;

use model::{Halt, Link, Outcome, own_words};

use crate::requester::Requester;
use crate::{Answer, Robots, Want};

/// How many addresses in a row must give the same page. The first limit is for a page that asks the browser to do
/// something, and the second for one that does not.
const INTERACTIVE_REPEATS: usize = 3;
const INERT_REPEATS: usize = 5;

#[derive(Default)]
pub struct Repeats {
    fingerprint: u64,
    addresses: HashSet<i64>,
    /// The fingerprints of short pages that have turned out to be the site's own, and not a challenge.
    harmless: HashSet<u64>,
    has_ended_visit: bool,
}

impl Repeats {
    pub fn has_ended_visit(&self) -> bool {
        self.has_ended_visit
    }

    /// Ends the visit if the same short page keeps coming. Call it for each address that was asked for, with the answer
    /// that its redirects led to and its origin's robots.txt.
    pub async fn watch(
        &mut self,
        requester: &mut Requester<'_>,
        asked: &Link,
        answer: &Answer,
        robots: Option<&Robots>,
    ) -> Result<(), Halt> {
        let is_sent_home = answer.link != *asked && answer.link == answer.link.at("/");
        let counts = requester.site.holds(asked) && !is_sent_home;
        let page = answer.short_page.filter(|page| counts && !self.harmless.contains(&page.fingerprint));
        let Some(page) = page.filter(|page| page.is_interactive || answer.is_success()) else {
            self.addresses.clear();
            return Ok(());
        };
        if std::mem::replace(&mut self.fingerprint, page.fingerprint) != page.fingerprint {
            self.addresses.clear();
        }
        self.addresses.insert(asked.digest());
        let count = self.addresses.len();
        if count < if page.is_interactive { INTERACTIVE_REPEATS } else { INERT_REPEATS } {
            return Ok(());
        } else if !page.is_interactive && !has_replaced_robots(requester, asked, robots, page.fingerprint).await? {
            self.harmless.insert(page.fingerprint);
            return Ok(());
        }
        self.has_ended_visit = true;
        let evidence = own_words!("{} addresses in a row answered one and the same short page", count);
        Err(match page.is_outage {
            true => Outcome::Deferred.because(own_words!("the site is out of order: {}", evidence)).into(),
            false => requester.ban_site(own_words!("the site showed a bot challenge ({})", evidence)).await,
        })
    }
}

/// Asks for robots.txt again, to see whether the page with this fingerprint now stands in its place.
async fn has_replaced_robots(
    requester: &mut Requester<'_>,
    link: &Link,
    robots: Option<&Robots>,
    fingerprint: u64,
) -> Result<bool, Halt> {
    if robots.is_none_or(|robots| robots.short_page.is_some_and(|page| page.fingerprint == fingerprint)) {
        return Ok(false);
    }
    let again = requester.send(&link.at("/robots.txt"), &Want::Robots.into()).await?;
    Ok(again.is_ok_and(|answer| answer.short_page.is_some_and(|page| page.fingerprint == fingerprint)))
}
