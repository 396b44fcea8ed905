//! Joins clusters: first as people have said, and then along the candidates, the surest first.

use std::collections::HashMap;

use anyhow::Result;

use super::blocks::distinct;
use super::groups::Groups;
use super::pair::{BUILT_IN, THRESHOLD};
use super::{Matcher, reviews};
use model::matching::{OfferId, OfferLink};
use store::matching::{ClusterChanges, MatchLease};

const CANDIDATES_AT_ONCE: i64 = 5000;

type Pair = (OfferId, OfferId);

/// Who holds that two offers are one product.
#[derive(Clone, Copy, PartialEq)]
enum Proposer {
    Person,
    Model,
}

impl Matcher {
    pub(super) async fn cluster(&self, lease: &mut MatchLease) -> Result<()> {
        let answers = self.store.reviews.answered().await?;
        reviews::part_refused_pairs(&self.store, lease, &answers).await?;
        let pairs =
            |is_match| answers.iter().filter(|it| it.is_match == is_match).map(|it| it.offers).collect::<Vec<_>>();
        let (confirmed, refused) = (pairs(true), pairs(false));
        let changes = self.join(lease, &confirmed, Proposer::Person, &refused).await?;
        self.store.clusters.change(lease, &changes).await?;
        loop {
            let candidates = self.store.blocks.first_candidates(CANDIDATES_AT_ONCE).await?;
            let Some(last) = candidates.last().copied() else { return Ok(()) };
            let pairs: Vec<_> = candidates.iter().map(|(_, candidate)| candidate.offers).collect();
            let changes = self.join(lease, &pairs, Proposer::Model, &refused).await?;
            self.store.clusters.change(lease, &ClusterChanges { last_candidate: Some(last), ..changes }).await?;
        }
    }

    async fn join(
        &self,
        lease: &mut MatchLease,
        pairs: &[Pair],
        proposer: Proposer,
        refused: &[Pair],
    ) -> Result<ClusterChanges> {
        let ids = |pairs: &[Pair]| distinct(pairs.iter().flat_map(|&(one, other)| [one, other]));
        // Most pairs are found in several blocks, and are in one cluster by the time that they come again.
        let clusters: HashMap<_, _> = self.store.clusters.of_offers(&ids(pairs)).await?.into_iter().collect();
        let is_open =
            |(one, other): &Pair| clusters.get(one).is_none_or(|cluster| clusters.get(other) != Some(cluster));
        let pairs: Vec<_> = pairs.iter().copied().filter(is_open).collect();

        let mut groups = Groups::load(&self.store, [ids(&pairs), ids(refused)].concat()).await?;
        let links = pairs.into_iter().filter_map(|pair| try_pair(&mut groups, pair, proposer, refused)).collect();
        Ok(ClusterChanges { links, ..groups.into_changes(&self.store, lease).await? })
    }
}

/// None if there is nothing to record: the two are in one cluster, or a person's answer has settled it.
fn try_pair(groups: &mut Groups, offers: Pair, proposer: Proposer, refused: &[Pair]) -> Option<OfferLink> {
    let (one, other) = (groups.of(offers.0)?, groups.of(offers.1)?);
    let is_between = |pair: &Pair| {
        [(Some(one), Some(other)), (Some(other), Some(one))].contains(&(groups.of(pair.0), groups.of(pair.1)))
    };
    if one == other || refused.iter().any(is_between) {
        return None;
    }
    let judgement = BUILT_IN.judge(&groups.offers[&offers.0].facts, &groups.offers[&offers.1].facts);
    let mut evidence = BUILT_IN.evidence(&judgement);
    let has_joined = if proposer == Proposer::Person {
        evidence.insert(0, "+ a person's answer".into());
        true
    } else if judgement.probability >= THRESHOLD {
        groups.objection(one, other).map(|objection| evidence.insert(0, format!("- {objection}"))).is_none()
    } else {
        false
    };
    if has_joined {
        groups.join(one, other);
    }
    Some(OfferLink { offers, probability: judgement.probability, evidence, has_joined })
}
