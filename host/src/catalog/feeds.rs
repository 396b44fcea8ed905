//! Pages through a shop's feed, as the extractor directs.

use std::collections::HashSet;

use super::crawl::{Crawl, Stop};
use super::identity;
use crate::gate::Want;
use crate::link::{Link, digest};
use crate::outcome::{Halt, Outcome};
use crate::wit::catalog::{FeedReading, FeedRequest};

/// Why a feed did not give the whole shop.
type Shortfall = String;

impl Crawl<'_> {
    /// None if the crawl must go on by pages.
    pub(super) async fn read_feeds(&mut self) -> Result<Option<Stop>, Halt> {
        while let Some(start) = self.shop.progress.feeds.first() {
            match self.read_feed(FeedRequest { url: start.to_string(), memo: None }).await? {
                Ok(stop) => return Ok(Some(stop)),
                Err(_) if self.shop.progress.fetched == 0 => _ = self.shop.progress.feeds.remove(0),
                Err(shortfall) => {
                    self.shop.progress.feeds.clear();
                    self.shop.progress.feed_gap = Some(format!("the feed broke off: {shortfall}"));
                }
            }
        }
        Ok(None)
    }

    async fn read_feed(&mut self, mut request: FeedRequest) -> Result<Result<Stop, Shortfall>, Halt> {
        // Items are counted when the cursor moves past them, so that a resumed crawl counts none twice.
        let (mut items, mut malformed, mut seen) = (0, 0, HashSet::new());
        loop {
            let reading = match self.read_feed_answer(request, &mut seen).await? {
                Ok(reading) => reading,
                Err(shortfall) => return Ok(Err(shortfall)),
            };
            (items, malformed) = (items + u64::from(reading.items), malformed + u64::from(reading.malformed));
            let resumable = reading.next.as_ref().filter(|next| next.memo.is_none());
            let cursor = match resumable.and_then(|next| Link::parse(&next.url)) {
                Some(link) => self.visit.gate.sandbox.run(move |sandbox| sandbox.clear_link(&link)).await?,
                None => None,
            };
            let progress = &mut self.shop.progress;
            // When a shop deletes items, others slide onto the pages already read. The highest count tells of that.
            progress.claimed = reading.advertised.map(u64::from).max(progress.claimed);
            if cursor.is_some() || reading.next.is_none() {
                progress.fetched += std::mem::take(&mut items);
                progress.malformed += std::mem::take(&mut malformed);
            }
            request = match (reading.next, progress.claimed) {
                (Some(next), _) => next,
                (None, Some(claimed)) if claimed > progress.fetched => {
                    progress.has_feed_ended = progress.fetched > 0;
                    return Ok(Err(format!("it gave {} of its {claimed} items", progress.fetched)));
                }
                (None, _) if progress.fetched <= progress.malformed => {
                    (progress.fetched, progress.claimed) = (0, None);
                    return Ok(Err("it is empty".into()));
                }
                (None, _) => return Ok(Ok(Stop::Ended(progress.ending()))),
            };
            let may_pause = cursor.map(|cursor| progress.feeds[0] = cursor).is_some();
            self.save().await?;
            if let Some(stop) = self.limit_reached().filter(|stop| may_pause || !matches!(stop, Stop::Paused)) {
                return Ok(Ok(stop));
            }
        }
    }

    /// `seen` has a hash of each earlier answer's products.
    async fn read_feed_answer(
        &mut self,
        request: FeedRequest,
        seen: &mut HashSet<i64>,
    ) -> Result<Result<FeedReading, Shortfall>, Halt> {
        let Some(link) = Link::parse(&request.url).and_then(|link| self.visit.adopt(&link, &self.home)) else {
            return Ok(Err("its address is not one that this bot asks for".into()));
        };
        let answer = match self.visit.insist(&link, Want::Feed).await?.answer {
            Ok(answer) if answer.status == 429 || answer.is_refusal() && request.memo.is_some() => {
                return Err(Outcome::Deferred.because(format!("the feed keeps answering {}", answer.status)).into());
            }
            Ok(answer) => answer,
            Err(failure) => return Ok(Err(failure.to_string())),
        };
        let (mut settings, asked, answer_is_whole) = (self.settings(), link.digest(), answer.is_success());
        settings.extend(request.memo.map(|memo| ("memo".into(), memo)));
        let reading = self.visit.gate.sandbox.run(move |sandbox| sandbox.read_feed(answer.document(&settings)));
        let (finds, reading) = match reading.await {
            Ok(read) => read,
            Err(error) => return Ok(Err(error.to_string())),
        };
        let keys: Vec<_> = identity::keys_and_pages(&finds).into_iter().map(|(key, _)| key).collect();
        let content = if keys.is_empty() { asked } else { digest(keys.join("\n").as_bytes()) };
        if !seen.insert(content) {
            return Ok(Err("it repeats itself".into()));
        }
        if !answer_is_whole
            || finds.products.iter().any(|product| product.flags.iter().any(|flag| flag == "variants-unread"))
        {
            self.shop.progress.note_gap("the feed did not give the variants of some products");
        }
        self.keep(None, finds);
        Ok(Ok(reading))
    }
}
