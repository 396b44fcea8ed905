//! Writes the difference between a run's clusters and the stored ones, in batches that hold up no crawl for long.

use std::hash::BuildHasher;

use anyhow::Result;
use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};
use model::matching::{ClusterId, OfferId, OfferLink, in_order};
use model::review::Opinion;
use rayon::prelude::*;
use store::Store;
use store::matching::{MatchLease, Membership};

use super::{StoredCatalog, prices};
use crate::catalog::OfferIndex;
use crate::clustering::Link;

const ROWS_IN_A_WRITE: usize = 5000;

pub struct Outcome {
    pub stored: StoredCatalog,
    pub clusters: Vec<Vec<OfferIndex>>,
    pub links: Vec<Link>,
    pub opinions: std::collections::HashMap<[OfferId; 2], Opinion>,
}

pub async fn save(store: &Store, lease: &mut MatchLease, outcome: Outcome) -> Result<()> {
    save_members(store, lease, &outcome).await?;
    save_links(store, lease, &outcome).await?;
    Ok(store.reviews.save_opinions(&outcome.opinions).await?)
}

async fn save_members(store: &Store, lease: &mut MatchLease, Outcome { stored, clusters, .. }: &Outcome) -> Result<()> {
    let mut old: HashMap<OfferId, Membership> = store.clusters.memberships().await?.into_iter().collect();
    // A cluster that comes back, as after a run with another threshold, gets its id and so its split again.
    let former: HashMap<_, _> = store.clusters.former().await?.into_iter().collect();
    let old_cluster = |index: &OfferIndex| {
        let id = stored.id(*index)?;
        old.get(&id).map(|membership| membership.cluster).or(former.get(&id).copied())
    };
    let ids = inherited_ids(clusters.iter().map(|members| members.iter().filter_map(old_cluster).collect()));
    let mut changes = Vec::new();
    for (members, id) in clusters.iter().zip(ids) {
        let cluster = id.unwrap_or_else(|| lease.new_id());
        for (index, price_check) in members.iter().zip(prices::check(&stored.catalog, members)) {
            let (Some(id), membership) = (stored.id(*index), Membership { cluster, price_check }) else { continue };
            if old.remove(&id) != Some(membership) {
                changes.push((id, Some(membership)));
            }
        }
    }
    // Offers leave first, so that a reader never finds one beside members that it does not match.
    changes.splice(..0, old.into_keys().map(|id| (id, None)));
    for changes in changes.chunks(ROWS_IN_A_WRITE) {
        store.clusters.change(lease, changes).await?;
    }
    Ok(())
}

/// The stored id that each new cluster keeps, given the stored clusters of its members. An id goes to the new cluster
/// that has most of its members.
fn inherited_ids(old_clusters: impl Iterator<Item = Vec<ClusterId>>) -> Vec<Option<ClusterId>> {
    let (mut overlaps, mut ids) = (Vec::new(), Vec::new());
    for (index, mut old) in old_clusters.enumerate() {
        old.sort_unstable();
        overlaps.extend(old.chunk_by(PartialEq::eq).map(|same| (std::cmp::Reverse(same.len()), same[0], index)));
        ids.push(None);
    }
    overlaps.sort_unstable();
    let mut taken = HashSet::default();
    for (_, id, index) in overlaps {
        if ids[index].is_none() && taken.insert(id) {
            ids[index] = Some(id);
        }
    }
    ids
}

async fn save_links(store: &Store, lease: &mut MatchLease, Outcome { stored, links, .. }: &Outcome) -> Result<()> {
    let digest = |link: &OfferLink| FixedState::default().hash_one(link);
    // Each stored link's id and digest, by its offers.
    let mut old = HashMap::<(OfferId, OfferId), (i64, u64)>::default();
    let (mut page, mut removed) = (store.links.after(0).await?, Vec::new());
    while let Some(&(last, _)) = page.last() {
        removed.extend(page.iter().filter_map(|(id, link)| Some(old.insert(link.offers, (*id, digest(link)))?.0)));
        page = store.links.after(last).await?;
    }
    let described = |link: &Link| {
        let offers = in_order(stored.id(link.offers[0])?, stored.id(link.offers[1])?);
        let (probability, evidence) = link.explain(&stored.catalog);
        Some(OfferLink { offers, thousandths: (1000.0 * probability).round() as u16, evidence })
    };
    for links in links.chunks(ROWS_IN_A_WRITE) {
        let (mut added, mut replaced) = (Vec::new(), Vec::new());
        for link in links.par_iter().filter_map(described).collect::<Vec<_>>() {
            let known = old.remove(&link.offers);
            if known.is_none_or(|(_, known)| known != digest(&link)) {
                replaced.extend(known.map(|(id, _)| id));
                added.push(link);
            }
        }
        store.links.change(lease, &replaced, &added).await?;
    }
    removed.extend(old.into_values().map(|(id, _)| id));
    for removed in removed.chunks(ROWS_IN_A_WRITE) {
        store.links.change(lease, removed, &[]).await?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_id_stays_with_most_of_its_members() {
        let ids = super::inherited_ids([vec![7], vec![7, 7, 9], vec![], vec![9, 8, 8]].into_iter());
        assert_eq!(ids, [None, Some(7), None, Some(8)]);
    }
}
