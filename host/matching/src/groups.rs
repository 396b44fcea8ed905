//! The clusters that one batch of candidates touches, in memory.
//!
//! Two clusters are joined only if their members agree as a whole, so one likely pair cannot join two products. A title
//! that leaves the capacity out matches both the 128 GB and the 256 GB phone, and those two must stay apart.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::blocks::{distinct, offers_by_id};
use super::keys::signature;
use super::pair::BUILT_IN;
use model::matching::{ClusterId, OfferId, StoredOffer};
use store::Store;
use store::matching::{ClusterChanges, MatchLease, Member};

/// The members of two clusters must match each other with at least this probability, on average.
const LEAST_AGREEMENT: f32 = 0.4;
/// A cluster is judged by so many members at most: one of each signature, those that say most first.
const MAX_REPRESENTATIVES: usize = 24;

#[derive(Default)]
struct Group {
    /// The stored clusters that it is made of, each after its size.
    clusters: Vec<(i64, ClusterId)>,
    /// Its offers that were in no cluster.
    loners: Vec<OfferId>,
    /// Each after its signature.
    representatives: Vec<(i64, OfferId)>,
}

pub struct Groups {
    pub offers: HashMap<OfferId, StoredOffer>,
    groups: Vec<Group>,
    /// For each group, the one that has taken it in, or itself.
    parents: Vec<usize>,
    /// The group that each offer started in.
    places: HashMap<OfferId, usize>,
}

impl Groups {
    pub async fn load(store: &Store, ids: Vec<OfferId>) -> Result<Self> {
        let mut offers = offers_by_id(store, ids).await?;
        let representatives =
            store.clusters.representatives(&distinct(offers.values().filter_map(|offer| offer.cluster))).await?;
        let unread = representatives.iter().map(|(_, id, _)| *id).filter(|id| !offers.contains_key(id)).collect();
        offers.extend(offers_by_id(store, unread).await?);

        let mut sizes = HashMap::<ClusterId, i64>::new();
        representatives.iter().for_each(|(cluster, _, count)| *sizes.entry(*cluster).or_default() += count);
        let (mut groups, mut places, mut by_cluster) = (Vec::<Group>::new(), HashMap::new(), HashMap::new());
        for id in distinct(offers.keys().copied()) {
            let mut add = |group| (groups.len(), groups.push(group)).0;
            let place = match offers[&id].cluster {
                Some(cluster) => *by_cluster.entry(cluster).or_insert_with(|| {
                    add(Group {
                        clusters: vec![(sizes.get(&cluster).copied().unwrap_or(1), cluster)],
                        ..Group::default()
                    })
                }),
                None => add(Group { loners: vec![id], ..Group::default() }),
            };
            groups[place].representatives.push((signature(&offers[&id].facts), id));
            places.insert(id, place);
        }
        groups.iter_mut().for_each(|group| group.choose_representatives(&offers));
        Ok(Self { offers, parents: (0..groups.len()).collect(), groups, places })
    }

    /// None for an offer that is no longer there.
    pub fn of(&self, id: OfferId) -> Option<usize> {
        let mut group = *self.places.get(&id)?;
        while self.parents[group] != group {
            group = self.parents[group];
        }
        Some(group)
    }

    /// What speaks against joining two groups, if anything does.
    pub fn objection(&self, one: usize, other: usize) -> Option<String> {
        let [own, others] = [one, other].map(|group| &self.groups[group].representatives);
        let mut sum = 0.0;
        for (own, other) in own.iter().flat_map(|own| others.iter().map(move |other| (own.1, other.1))) {
            let judgement = BUILT_IN.judge(&self.offers[&own].facts, &self.offers[&other].facts);
            if let Some(conflict) = judgement.conflict {
                return Some(format!("{} in the other's cluster", conflict.reason()));
            }
            sum += judgement.probability;
        }
        (sum < LEAST_AGREEMENT * (own.len() * others.len()) as f32).then(|| "their clusters are unlike".into())
    }

    pub fn join(&mut self, one: usize, other: usize) {
        let size = |group: usize| self.groups[group].clusters.len() + self.groups[group].loners.len();
        let (taker, taken) = if size(one) >= size(other) { (one, other) } else { (other, one) };
        self.parents[taken] = taker;
        let Group { clusters, loners, representatives } = std::mem::take(&mut self.groups[taken]);
        let taker = &mut self.groups[taker];
        taker.clusters.extend(clusters);
        taker.loners.extend(loners);
        taker.representatives.extend(representatives);
        taker.choose_representatives(&self.offers);
    }

    /// Of clusters that are joined, the largest keeps its id. Offers whose whole cluster has been read anew get its id back.
    pub async fn into_changes(self, store: &Store, lease: &mut MatchLease) -> Result<ClusterChanges> {
        let former = distinct(self.offers.values().filter_map(|offer| offer.former_cluster));
        let mut in_use: HashSet<_> = store.clusters.extents(&former).await?.into_keys().collect();
        let mut changes = ClusterChanges::default();
        for Group { clusters, loners, .. } in
            self.groups.iter().filter(|group| group.clusters.len() + group.loners.len() > 1)
        {
            let largest = clusters.iter().max_by_key(|(size, id)| (size, -id)).map(|(_, id)| *id);
            let revived =
                || loners.iter().filter_map(|id| self.offers[id].former_cluster).find(|id| in_use.insert(*id));
            let cluster = largest.or_else(revived).unwrap_or_else(|| lease.new_id());
            changes.merged.extend(clusters.iter().filter(|(_, id)| *id != cluster).map(|(_, id)| (*id, cluster)));
            changes.members.extend(loners.iter().map(|id| Member {
                offer: *id,
                cluster,
                signature: signature(&self.offers[id].facts),
            }));
        }
        Ok(changes)
    }
}

impl Group {
    fn choose_representatives(&mut self, offers: &HashMap<OfferId, StoredOffer>) {
        self.representatives.sort_by_key(|&(signature, id)| {
            let facts = &offers[&id].facts;
            (facts.gtin.is_none(), std::cmp::Reverse(facts.quantities.len()), signature, id)
        });
        self.representatives.dedup_by_key(|(signature, _)| *signature);
        self.representatives.truncate(MAX_REPRESENTATIVES);
    }
}
