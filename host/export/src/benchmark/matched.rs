//! The store's offers in memory, each with the cluster that the last `match` has put it in.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::Selection;
use matching::catalog::OfferIndex;
use matching::stored::StoredCatalog;
use model::matching::ClusterId;

pub struct Matched {
    pub stored: StoredCatalog,
    /// By the offer's index.
    pub cluster_of: Vec<Option<ClusterId>>,
    /// Each cluster's offers, in the order of their ids.
    pub clusters: BTreeMap<ClusterId, Vec<OfferIndex>>,
}

impl Matched {
    pub async fn load(selection: &Selection<'_>) -> Result<Self> {
        let stored = StoredCatalog::load(selection.store, selection.sandbox).await?;
        let (mut cluster_of, mut clusters) = (vec![None; stored.catalog.offers.len()], BTreeMap::<_, Vec<_>>::new());
        let memberships = selection.store.clusters.memberships().await?;
        for (index, cluster) in memberships.iter().filter_map(|(id, it)| Some((stored.index(*id)?, it.cluster))) {
            cluster_of[index as usize] = Some(cluster);
            clusters.entry(cluster).or_default().push(index);
        }
        Ok(Self { stored, cluster_of, clusters })
    }

    /// The offers that a run has seen.
    pub fn offers(&self) -> impl Iterator<Item = OfferIndex> {
        (0..self.cluster_of.len() as OfferIndex).filter(|&index| self.stored.id(index).is_some())
    }

    /// The id of the offer's cluster, or its own if it is in none.
    pub fn product(&self, offer: OfferIndex) -> i64 {
        self.cluster_of[offer as usize].or(self.stored.id(offer)).unwrap_or_default()
    }
}
