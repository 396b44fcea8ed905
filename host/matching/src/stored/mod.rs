//! Matches the store's products. Every run matches all of them anew, and writes only what has changed.

mod catalog;
pub mod explanation;
pub mod prices;
pub mod questions;
mod saving;
pub mod sheet;

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
pub use catalog::{ScoredPairs, StoredCatalog};
use model::clock::Millis;
use model::matching::OfferId;
use model::review::{Opinion, Review};
use model::{Shop, digest};
use sandbox::Sandbox;
use store::Store;
use store::matching::{MatchLease, OfferKey, Run};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::clustering::{Clustering, Scores};
use crate::pair::THRESHOLD;
use crate::reading::in_background;
use catalog::{Page, each_page, written_offer};

const POLL: Duration = Duration::from_secs(1);
const LEASE_RENEWAL: Duration = Duration::from_secs(10);

pub struct Matcher {
    pub store: Store,
    pub sandbox: Arc<Sandbox>,
    pub stop: CancellationToken,
}

/// How a run decides which offers are one product.
pub struct Method {
    pub threshold: f32,
    /// The user's own probabilities, which replace those of the pair model.
    pub scores: Option<ScoredPairs>,
}

impl Default for Method {
    fn default() -> Self {
        Self { threshold: THRESHOLD, scores: None }
    }
}

/// The threshold of the last run, which reviews and explanations go by.
pub async fn last_threshold(store: &Store) -> Result<f32> {
    Ok(store.match_lease.last_run().await?.map_or(THRESHOLD, |run| run.threshold))
}

/// What a pass over the products has found.
#[derive(Default)]
struct Survey {
    /// How many offers are new, or have another title or other fields.
    changed: u64,
    /// The sum of the offers' digests, prices included.
    offers: i64,
    visits: Vec<(String, Millis)>,
}

impl Matcher {
    /// Gives the number of offers that were new or had changed, or None if the run was stopped.
    pub async fn run(&self, method: Method) -> Result<Option<u64>> {
        let Some(mut lease) = self.wait_for_lease().await? else { return Ok(None) };
        let changed = self.stop.run_until_cancelled(self.run_with(&mut lease, method)).await;
        self.store.match_lease.release(lease).await?;
        changed.transpose()
    }

    async fn run_with(&self, lease: &mut MatchLease, method: Method) -> Result<u64> {
        let survey = self.number_offers(lease).await?;
        self.store.match_lease.mark_answers_read().await?;
        let reviews = self.store.reviews.all().await?;
        let inputs = self.digest_of_inputs(&survey, &reviews, &method)?;
        let run = Run { inputs, threshold: method.threshold, is_from_scores: method.scores.is_some() };
        if self.store.match_lease.last_run().await?.is_none_or(|last| last.inputs != run.inputs) {
            self.store.offers.delete_stale(lease).await?;
            let outcome = self.while_renewing(lease, self.cluster(reviews, method)).await?;
            self.store.match_lease.begin_run(lease).await?;
            saving::save(&self.store, lease, outcome).await?;
        }
        self.store.match_lease.end_run(lease, run, &survey.visits).await?;
        Ok(survey.changed)
    }

    /// Gives each new product an offer.
    async fn number_offers(&self, lease: &mut MatchLease) -> Result<Survey> {
        let mut survey = Survey::default();
        let number_page = async |shop: &Shop, page: Page| {
            if survey.visits.last().is_none_or(|(name, _)| *name != *shop.name) {
                survey.visits.push((shop.name.to_string(), shop.visited_at));
            }
            let mut changed = Vec::new();
            for (stored, known) in &page {
                let offer = written_offer(stored);
                let fields = (&offer.title, &offer.brand, &offer.category, &offer.gtin, &offer.mpn);
                let title_key = digest(format!("{fields:?}").as_bytes());
                let id = known.map_or_else(|| lease.new_id(), |known| known.id);
                if known.is_none_or(|known| known.title_key != title_key) {
                    changed.push((stored.id.as_str(), OfferKey { id, title_key }));
                }
                let whole = digest(format!("{id} {title_key} {:?}", offer.price).as_bytes());
                survey.offers = survey.offers.wrapping_add(whole);
            }
            survey.changed += changed.len() as u64;
            // The lease is renewed by this write even when there is nothing to save.
            Ok(self.store.offers.save(lease, shop, &changed).await?)
        };
        each_page(&self.store, number_page).await?;
        Ok(survey)
    }

    fn digest_of_inputs(&self, survey: &Survey, reviews: &[Review], method: &Method) -> Result<i64> {
        let answer = |review: &Review| Some((review.offers, review.label()?, review.source(), review.purpose));
        let answers: Vec<_> = reviews.iter().filter_map(answer).collect();
        let model = (env!("CARGO_PKG_VERSION"), crate::fitted::FILES.map(|file| digest(file.as_bytes())));
        let hash =
            |(offers, score): &(_, f32)| foldhash::quality::FixedState::default().hash_one((offers, score.to_bits()));
        let scores = method.scores.as_ref().map(|scores| scores.iter().map(hash).fold(0, u64::wrapping_add));
        let (reader, threshold) = (self.sandbox.title_reader()?, method.threshold);
        Ok(digest(
            format!("{} {answers:?} {model:?} {} {threshold} {scores:?}", survey.offers, reader.sha256).as_bytes(),
        ))
    }

    async fn cluster(&self, reviews: Vec<Review>, Method { threshold, scores }: Method) -> Result<saving::Outcome> {
        let mut stored = StoredCatalog::load(&self.store, &self.sandbox).await?;
        let cluster = move || {
            stored.learn_from(&reviews);
            let scores = scores.map(|scored| stored.scores(&scored));
            let opinions = opinions(&stored, scores.as_ref(), &reviews, threshold);
            let clustering =
                Clustering::with_scores(&stored.catalog, scores.as_ref(), &stored.answers(&reviews), threshold);
            let (clusters, links) = (clustering.clusters(), clustering.links().collect());
            saving::Outcome { stored, clusters, links, opinions }
        };
        Ok(in_background(cluster).await)
    }

    async fn while_renewing<T>(&self, lease: &MatchLease, work: impl Future<Output = Result<T>>) -> Result<T> {
        let renew = async {
            loop {
                sleep(LEASE_RENEWAL).await;
                self.store.match_lease.renew(lease).await?;
            }
        };
        tokio::select! {
            done = work => done,
            lost = renew => lost,
        }
    }

    /// None if the run is stopped first. Taking the lease is never cut short, since it could then not be released.
    async fn wait_for_lease(&self) -> Result<Option<MatchLease>> {
        let mut has_said_so = false;
        while !self.stop.is_cancelled() {
            if let Some(lease) = self.store.match_lease.take().await? {
                return Ok(Some(lease));
            }
            if !std::mem::replace(&mut has_said_so, true) {
                tracing::info!(
                    "Another `mehman match` is running, or was killed in the last minute. This one waits for it."
                );
            }
            self.stop.run_until_cancelled(sleep(POLL)).await;
        }
        Ok(None)
    }
}

/// What the matcher makes of each answered pair of the random sample. The catalog is clustered once more for this, with no
/// answer binding it, because the answers would otherwise mend the very mistakes that they are to count.
pub(crate) fn opinions(
    stored: &StoredCatalog,
    scores: Option<&Scores>,
    reviews: &[Review],
    threshold: f32,
) -> HashMap<[OfferId; 2], Opinion> {
    let sample = || reviews.iter().filter(|review| review.drawn.is_some() && review.label().is_some());
    if sample().next().is_none() {
        return HashMap::new();
    }
    let clustering = Clustering::with_scores(&stored.catalog, scores, &[], threshold);
    let opinion = |review: &Review| {
        let offers @ [one, other] = stored.indices(review)?;
        let probability = stored.catalog.judge(one, other).probability;
        Some(([stored.id(one)?, stored.id(other)?], Opinion { is_joined: clustering.is_joined(offers), probability }))
    };
    sample().filter_map(opinion).collect()
}
