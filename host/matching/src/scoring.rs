//! Finds the candidates in pending blocks: for each offer, its likeliest neighbour on each side.
//!
//! Those two are enough to chain all offers of one product, and keep the candidates as few as the offers.

use std::collections::HashMap;

use anyhow::Result;
use futures_util::future::try_join_all;

use super::Matcher;
use super::blocks::{Blocks, batches, neighbours};
use super::pair::BUILT_IN;
use model::matching::{Candidate, OfferId, StoredOffer, in_order};

/// From here on a pair that is no match is still kept, as one for a person to look at.
const DOUBTFUL: f32 = 0.3;
/// With so likely a neighbour, an offer looks no further on that side.
const SURE: f32 = 0.95;
/// Candidates are tried in so many steps of probability. Within a step they go by block, which keeps the reads together.
const RANKS: f32 = 20.0;

impl Matcher {
    /// Ends when no block is left to claim.
    pub(super) async fn score_unclaimed_blocks(&self) -> Result<()> {
        try_join_all((0..sandbox::cores()).map(|_| self.score_claims())).await.map(drop)
    }

    async fn score_claims(&self) -> Result<()> {
        loop {
            let claimed = self.store.blocks.claim().await?;
            if claimed.is_empty() {
                return Ok(());
            }
            for pending in batches(&claimed, |block| block.size) {
                let first_new: HashMap<_, _> = pending.iter().map(|it| (it.block, it.first_new)).collect();
                let blocks = Blocks::load(&self.store, pending.iter().map(|it| (it.block, it.size))).await?;
                let score = move |_: &_| {
                    let found = blocks.sorted().flat_map(|(key, block)| {
                        candidates(&block, first_new[&key]).into_iter().map(move |it| (key, it))
                    });
                    found.collect::<Vec<_>>()
                };
                // The sandbox's turns keep a worker's crawls from waiting behind this.
                self.store.blocks.finish(pending, &self.sandbox.run(score).await).await?;
            }
            tracing::debug!(blocks = claimed.len(), "scored");
        }
    }
}

fn candidates(block: &[&StoredOffer], first_new: OfferId) -> Vec<Candidate> {
    let (mut probabilities, mut found) = (HashMap::new(), Vec::new());
    for (index, offer) in block.iter().enumerate() {
        for side in neighbours(block, index) {
            let mut best = None;
            for other in side.into_iter().filter(|other| other.id.max(offer.id) >= first_new) {
                let offers = in_order(offer.id, other.id);
                let probability = *probabilities
                    .entry(offers)
                    .or_insert_with(|| BUILT_IN.judge(&offer.facts, &other.facts).probability);
                if probability > best.map_or(DOUBTFUL, |(best, _)| best) {
                    best = Some((probability, offers));
                }
                if probability >= SURE {
                    break;
                }
            }
            found.extend(
                best.map(|(probability, offers)| Candidate {
                    offers,
                    rank: ((1.0 - probability) * RANKS).ceil() as i64,
                }),
            );
        }
    }
    found.sort_unstable();
    found.dedup();
    found
}
