//! Pages through a shop's feed, as the extractor directs.

mod request;

use std::sync::Arc;

use request::Fault;
use serde::{Deserialize, Serialize};

use super::Progress;
use crate::catalog::batch::Batch;
use crate::catalog::coverage::{Coverage, Gap};
use crate::catalog::products;
use crate::catalog::shop_visit::{ShopVisit, Stop};
use model::{Halt, Link, Masked, Outcome, digest, safe_to_store};
use sandbox::{FeedRequest, RequestPurpose};

/// Most times in a row that an extractor may ask for the same items in another way.
const MAX_RETRIES: u32 = 6;

safe_to_store! {
    #[derive(Clone, Default, Serialize, Deserialize)]
    #[serde(default)]
    pub struct Feed {
        /// The next request of each feed that is still to be tried. The first is the one being read.
        cursors: Vec<Masked>,
        /// The items before the cursor, and how many of them or of their variants could not be read.
        pub items: u64,
        pub malformed: u64,
        pub claimed: Option<u64>,
        /// How many answers were read.
        pub answers: u64,
        /// The fingerprints of the first and of the latest page. A feed that ignores paging repeats one of them.
        first_page: Option<i64>,
        latest_page: Option<i64>,
        pub has_unread_variants: bool,
        pub gap: Option<Gap>,
        /// Why the shop's first feed could not be used at all.
        pub refusal: Option<Masked>,
        /// Whether the crawl has been deferred once at this cursor, because the shop was overloaded.
        has_waited: bool,
    }
    not_stored {
        /// The reason for which the next step defers the crawl. The deferral waits so that this step's state is saved
        /// first.
        due_deferral: Option<Masked>,
        open_page: Option<OpenPage>,
        notes: Arc<str>,
    }
}

/// The page at the cursor while further requests belong to it, such as those for its variants.
/// It is counted when the cursor moves on, so that a resumed crawl, which reads it again, counts nothing twice.
#[derive(Clone)]
struct OpenPage {
    next: FeedRequest,
    items: u64,
    malformed: u64,
    /// One fingerprint for each answer so far.
    fingerprints: Vec<i64>,
    /// How many requests in a row have asked for the same items in another way.
    retries: u32,
}

impl Feed {
    pub fn new(first_requests: Vec<Masked>) -> Self {
        Self { cursors: first_requests, ..Self::default() }
    }

    pub fn has_every_product(&self) -> bool {
        self.items > 0 && self.gap.is_none()
    }

    pub fn is_resumable(&self) -> bool {
        self.open_page.is_none()
    }

    pub fn coverage(&self) -> Coverage {
        match &self.gap {
            _ if self.has_unread_variants => Coverage::Partial(Gap::VariantsUnread),
            Some(gap) => Coverage::Partial(gap.clone()),
            None if self.items > 0 => Coverage::Whole,
            None => Coverage::Absent,
        }
    }

    /// Reads one answer.
    pub async fn step(&mut self, shop: &mut ShopVisit<'_>, batch: &mut Batch) -> Result<Progress, Stop> {
        let Some(cursor) = self.cursors.first() else { return Ok(Progress::Done) };
        if let Some(reason) = &self.due_deferral {
            return Err(Halt::from(Outcome::Deferred.because(reason)).into());
        }
        let next = FeedRequest { url: cursor.to_string(), purpose: RequestPurpose::MoreItems, memo: None };
        let mut page = self.open_page.take().unwrap_or(OpenPage {
            next,
            items: 0,
            malformed: 0,
            fingerprints: Vec::new(),
            retries: 0,
        });
        let reading = match request::send(shop, &page.next, &self.notes, page.retries > 0, !self.has_waited).await? {
            Ok(reading) => reading,
            Err(fault) => return Ok(self.fail(fault, &page, batch)),
        };
        if let Some(next) = reading.next.clone().filter(|_| reading.is_retry()) {
            if page.retries >= MAX_RETRIES {
                return Ok(self.give_up(Some(Gap::FeedRepeats)));
            }
            self.open_page = Some(OpenPage { next, retries: page.retries + 1, ..page });
            return Ok(Progress::More);
        }
        if let Some(notes) = reading.notes {
            self.notes = notes.into();
        }
        let sightings = products::sightings(shop, reading.finds, None);
        let ids: Vec<_> = sightings.iter().map(|sighting| sighting.id.as_str()).collect();
        let fingerprint = (!ids.is_empty()).then(|| digest(ids.join("\n").as_bytes()));
        let is_repeat =
            |print| page.fingerprints.contains(&print) || [self.first_page, self.latest_page].contains(&Some(print));
        if fingerprint.is_some_and(is_repeat) || reading.next.as_ref().is_some_and(|next| next.url == page.next.url) {
            return Ok(self.give_up(Some(Gap::FeedRepeats)));
        }
        batch.sightings.extend(sightings);
        page.fingerprints.extend(fingerprint);
        (page.items, page.malformed) = (page.items + reading.items, page.malformed + reading.malformed);
        self.answers += 1;
        self.has_unread_variants |= reading.has_unread_variants;
        // Deleting items shifts others onto pages already read. Keeping the highest claimed count reveals that loss.
        self.claimed = self.claimed.max(reading.claimed);

        let Some(next) = reading.next else {
            self.count(page);
            return Ok(self.reach_end());
        };
        match cursor_for(shop, &next).await? {
            Some(cursor) => {
                self.count(page);
                self.cursors[0] = cursor;
            }
            None => self.open_page = Some(OpenPage { next, retries: 0, ..page }),
        }
        Ok(Progress::More)
    }

    fn fail(&mut self, fault: Fault, page: &OpenPage, batch: &mut Batch) -> Progress {
        let has_begun = self.items + page.items > 0;
        let cause = match fault {
            Fault::Refused(cause) if !has_begun => {
                self.refusal.get_or_insert(cause);
                return self.give_up(None);
            }
            // The crawl is deferred once, because product pages would cost the overloaded shop a hundred times the
            // requests.
            Fault::Overloaded(cause) if has_begun && !self.has_waited => {
                (self.has_waited, self.due_deferral) = (true, Some(cause));
                return Progress::More;
            }
            Fault::Overloaded(cause) => {
                // The shop's other feeds are dropped, because they are on the same overloaded server.
                self.cursors.truncate(1);
                cause
            }
            Fault::Refused(cause) | Fault::Broken(cause) => cause,
        };
        batch.failures.extend(Link::parse(&page.next.url).map(|link| (link, cause.clone())));
        self.give_up(Some(Gap::FeedBroke(cause)))
    }

    fn count(&mut self, page: OpenPage) {
        self.has_waited = false;
        (self.items, self.malformed) = (self.items + page.items, self.malformed + page.malformed);
        self.latest_page = page.fingerprints.first().copied().or(self.latest_page);
        self.first_page = self.first_page.or(self.latest_page);
    }

    fn reach_end(&mut self) -> Progress {
        let gap = match self.claimed {
            Some(claimed) if claimed > self.items => Some(Gap::FeedShort { given: self.items, claimed }),
            _ if self.malformed * 10 > self.items => Some(Gap::FeedMalformed(self.malformed)),
            _ => None,
        };
        self.give_up(gap)
    }

    /// Ends this feed. The shop's next one is tried only if this one gave nothing.
    fn give_up(&mut self, gap: Option<Gap>) -> Progress {
        if self.items == 0 {
            self.cursors.remove(0);
            self.gap = self.gap.take().or(gap);
        } else {
            self.cursors.clear();
            self.gap = gap;
        }
        if self.cursors.is_empty() { Progress::Done } else { Progress::More }
    }
}

/// The request as a cursor, if it can be stored. One with a memo cannot.
async fn cursor_for(shop: &ShopVisit<'_>, request: &FeedRequest) -> Result<Option<Masked>, Stop> {
    let Some(link) = Link::parse(&request.url).filter(|_| request.memo.is_none()) else { return Ok(None) };
    Ok(shop.in_sandbox(move |sandbox| sandbox.link_if_safe_to_store(&link)).await?)
}
