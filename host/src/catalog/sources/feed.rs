//! Pages through a shop's feed, as the extractor directs.

use serde::{Deserialize, Serialize};

use super::Progress;
use crate::catalog::batch::Batch;
use crate::catalog::coverage::{Coverage, Gap};
use crate::catalog::products;
use crate::catalog::shop_visit::{ShopVisit, Stop};
use crate::gate::Want;
use crate::model::{Halt, Link, Masked, Outcome, digest};
use crate::sandbox::{FeedReading, FeedRequest};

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
    #[serde(skip)]
    open_page: Option<OpenPage>,
}

/// The page at the cursor while further requests belong to it, such as those for its variants.
/// It is counted when the cursor moves on, so that a resumed crawl, which reads it again, counts nothing twice.
#[derive(Clone)]
struct OpenPage {
    next: FeedRequest,
    items: u64,
    malformed: u64,
    /// One for each answer so far.
    fingerprints: Vec<i64>,
}

/// Why a request gave no reading.
enum Fault {
    /// The shop keeps this feed closed, or has none at this address.
    Refused(String),
    /// It should have worked.
    Broken(String),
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
        let next = FeedRequest { url: cursor.to_string(), memo: None };
        let mut page =
            self.open_page.take().unwrap_or(OpenPage { next, items: 0, malformed: 0, fingerprints: Vec::new() });
        let reading = match fetch(shop, &page.next).await? {
            Ok(reading) => reading,
            Err(Fault::Refused(_)) if self.items + page.items == 0 => return Ok(self.give_up(None)),
            Err(Fault::Refused(cause) | Fault::Broken(cause)) => return Ok(self.give_up(Some(Gap::FeedBroke(cause)))),
        };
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
        // When a shop deletes items, others slide onto the pages already read. The highest count tells of that.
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
            None => self.open_page = Some(OpenPage { next, ..page }),
        }
        Ok(Progress::More)
    }

    fn count(&mut self, page: OpenPage) {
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

async fn fetch(shop: &mut ShopVisit<'_>, request: &FeedRequest) -> Result<Result<FeedReading, Fault>, Stop> {
    let Some(link) = Link::parse(&request.url).and_then(|link| shop.adopt(&link)) else {
        return Ok(Err(Fault::Refused("its address is not one that this bot asks for".into())));
    };
    let answer = match shop.get_with_retries(&link, Want::Feed).await?.answer {
        Ok(answer) if answer.status == 429 || answer.is_refusal() && request.memo.is_some() => {
            return Err(
                Halt::from(Outcome::Deferred.because(format!("the feed keeps answering {}", answer.status))).into()
            );
        }
        Ok(answer) => answer,
        Err(failure) if failure.is_ours() => return Ok(Err(Fault::Refused(failure.to_string()))),
        Err(failure) => return Ok(Err(Fault::Broken(failure.to_string()))),
    };
    let (status, is_json) = (answer.status, answer.is_json());
    let mut settings = shop.settings.clone();
    settings.extend(request.memo.clone().map(|memo| ("memo".into(), memo)));
    Ok(match shop.in_sandbox(move |sandbox| sandbox.read_feed(answer.document(&settings))).await {
        Ok(mut reading) => {
            reading.has_unread_variants |= status != 200;
            Ok(reading)
        }
        Err(error) if (400..500).contains(&status) || status < 400 && !is_json => {
            Err(Fault::Refused(error.to_string()))
        }
        Err(error) => Err(Fault::Broken(error.to_string())),
    })
}
