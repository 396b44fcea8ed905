//! Groups the offers of many shops into products.
//!
//! A run takes in the offers that have changed, compares each with its neighbours in the blocks that it falls into, joins
//! clusters along the surest pairs first, and checks their prices. Each step leaves its result in the store and works on
//! a bounded part at a time, so memory does not grow with the store, and a stopped run goes on where it was.

pub mod blocks;
mod clustering;
mod groups;
mod intake;
pub mod keys;
pub mod pair;
pub mod prices;
pub mod reviews;
mod scoring;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
pub use intake::FileOffer;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use sandbox::Sandbox;
use store::Store;
use store::matching::MatchLease;

const POLL: Duration = Duration::from_secs(1);
const LEASE_RENEWAL: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Matcher {
    pub store: Store,
    pub sandbox: Arc<Sandbox>,
    pub stop: CancellationToken,
}

impl Matcher {
    /// Matches the store's products. Gives the number of offers that were new or had changed, or None if stopped.
    pub async fn match_shops(&self) -> Result<Option<u64>> {
        self.run(async |lease| self.take_in_shops(lease).await).await
    }

    /// Matches offers from a file, in a store that holds nothing else.
    pub async fn match_file(&self, batches: impl Iterator<Item = Result<Vec<FileOffer>>>) -> Result<Option<u64>> {
        self.run(async |lease| self.take_in_file(lease, batches).await).await
    }

    /// Scores the blocks of any run on this store, for as long as the process lives.
    pub async fn help(self) {
        loop {
            if let Err(error) = self.score_unclaimed_blocks().await {
                tracing::warn!("blocks of offers could not be scored: {error}");
            }
            sleep(3 * POLL).await;
        }
    }

    async fn run(&self, take_in: impl AsyncFnOnce(&mut MatchLease) -> Result<u64>) -> Result<Option<u64>> {
        let Some(mut lease) = self.wait_for_lease().await? else { return Ok(None) };
        let steps = async {
            let changed = take_in(&mut lease).await?;
            self.store.blocks.publish(&lease).await?;
            tracing::debug!("{changed} offers are new or have changed");
            self.score_all_blocks(&lease).await?;
            tracing::debug!("their blocks are scored");
            self.cluster(&mut lease).await?;
            tracing::debug!("the clusters are joined");
            prices::check(&self.store, &lease).await?;
            anyhow::Ok(changed)
        };
        let changed = self.stop.run_until_cancelled(steps).await;
        self.store.match_lease.release(lease).await?;
        changed.transpose()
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
            self.stop.run_until_cancelled(self.score_unclaimed_blocks()).await.transpose()?;
            self.stop.run_until_cancelled(sleep(POLL)).await;
        }
        Ok(None)
    }

    /// Ends when every block is done, also those that other processes have claimed.
    async fn score_all_blocks(&self, lease: &MatchLease) -> Result<()> {
        let renew = async {
            loop {
                sleep(LEASE_RENEWAL).await;
                self.store.match_lease.renew(lease).await?;
            }
        };
        let score = async {
            loop {
                self.score_unclaimed_blocks().await?;
                if !self.store.blocks.has_pending().await? {
                    return Ok(());
                }
                sleep(POLL).await;
            }
        };
        tokio::select! {
            scored = score => scored,
            lost = renew => lost,
        }
    }
}
