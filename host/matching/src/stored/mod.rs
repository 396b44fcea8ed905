//! Matches the store's products. Every run matches all of them anew, and writes only what has changed.

mod catalog;
pub mod explanation;
pub mod prices;
pub mod reviews;
mod saving;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
pub use catalog::StoredCatalog;
use model::clock::Millis;
use model::{Shop, digest};
use sandbox::Sandbox;
use store::Store;
use store::matching::{MatchLease, OfferKey, Run};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::clustering::Clustering;
use crate::reading::in_background;
use catalog::{Page, each_page, written_offer};

const POLL: Duration = Duration::from_secs(1);
const LEASE_RENEWAL: Duration = Duration::from_secs(10);

pub struct Matcher {
    pub store: Store,
    pub sandbox: Arc<Sandbox>,
    pub stop: CancellationToken,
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
    pub async fn run(&self, threshold: f32) -> Result<Option<u64>> {
        let Some(mut lease) = self.wait_for_lease().await? else { return Ok(None) };
        let changed = self.stop.run_until_cancelled(self.run_with(&mut lease, threshold)).await;
        self.store.match_lease.release(lease).await?;
        changed.transpose()
    }

    async fn run_with(&self, lease: &mut MatchLease, threshold: f32) -> Result<u64> {
        let survey = self.number_offers(lease).await?;
        let run = Run { inputs: self.digest_of_inputs(&survey, threshold).await?, threshold };
        if self.store.match_lease.last_run().await?.is_none_or(|last| last.inputs != run.inputs) {
            self.store.offers.delete_stale(lease).await?;
            let outcome = self.while_renewing(lease, self.cluster(threshold)).await?;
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

    async fn digest_of_inputs(&self, survey: &Survey, threshold: f32) -> Result<i64> {
        let answers: Vec<_> = self.store.reviews.answered().await?.iter().map(|it| (it.offers, it.is_match)).collect();
        let model = (env!("CARGO_PKG_VERSION"), crate::fitted::FILES.map(|file| digest(file.as_bytes())));
        let reader = self.sandbox.title_reader()?;
        Ok(digest(format!("{} {answers:?} {model:?} {} {threshold}", survey.offers, reader.sha256).as_bytes()))
    }

    async fn cluster(&self, threshold: f32) -> Result<saving::Outcome> {
        let stored = StoredCatalog::load(&self.store, &self.sandbox).await?;
        let answers = stored.answers(&self.store).await?;
        let cluster = move || {
            let clustering = Clustering::new(&stored.catalog, &answers, threshold);
            let (clusters, links) = (clustering.clusters(), clustering.links().collect());
            saving::Outcome { stored, clusters, links }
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
