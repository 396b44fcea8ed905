//! Scores a model on labelled sets, as `mehman match --offers` and `--pairs` would use it.

use std::collections::BTreeMap;
use std::sync::Arc;

use matching::catalog::{Catalog, Intake, OfferIndex};
use matching::clustering::Clustering;
use matching::fitted::Fitted;
use matching::pair::THRESHOLD;

use super::sets::{Listing, Set};

/// The mean of some shares.
#[derive(Default)]
struct Mean {
    sum: f64,
    count: usize,
}

#[derive(Default)]
pub struct Scores {
    /// Of the listings whose product has no other, those that are in a cluster.
    wrongly_joined: Mean,
    /// Over clusters and over products, so that one product with hundreds of sellers does not decide. In a file of
    /// pairs they are over pairs.
    precision: Mean,
    recall: Mean,
}

impl Mean {
    fn add(&mut self, share: impl Into<f64>) {
        (self.sum, self.count) = (self.sum + share.into(), self.count + 1);
    }

    fn cell(&self) -> String {
        if self.count == 0 { String::new() } else { format!("{:.3} of {}", self.sum / self.count as f64, self.count) }
    }
}

impl Scores {
    pub const HEADER: &str = "| Set | Single listings joined | Precision | Recall |\n|---|---|---|---|";

    pub fn row(&self, name: &str) -> String {
        format!("| {name} | {} | {} | {} |", self.wrongly_joined.cell(), self.precision.cell(), self.recall.cell())
    }

    /// Matches the whole set, and adds the results for the listings that are `is_scored`.
    pub fn add(&mut self, set: &Set, fitted: &Arc<Fitted>, is_scored: impl Fn(&Listing) -> bool, lists_misses: bool) {
        let mut intake = Intake::default();
        for (index, listing) in set.listings.iter().enumerate() {
            let shop = if set.matches.is_empty() { listing.shop.clone() } else { index.to_string() };
            intake.add(&shop, &listing.offer, &listing.reading);
        }
        let catalog = Catalog::study(intake, fitted.clone());
        let miss = |kind: &str, one: OfferIndex, other: OfferIndex| {
            let judgement = catalog.judge(one, other);
            let [one, other] = [one, other].map(|index| &set.listings[index as usize].offer.title);
            if lists_misses {
                let evidence = catalog.evidence(&judgement).join(" ");
                eprintln!("{} {kind} {:.2} {one} | {other} | {evidence}", set.name, judgement.probability);
            }
        };
        if set.matches.is_empty() {
            return self.add_clusters(set, &Clustering::new(&catalog, &[], THRESHOLD), is_scored, miss);
        }
        for (first, (_, is_match)) in (0..).step_by(2).zip(set.pairs()).filter(|(_, (pair, _))| is_scored(&pair[0])) {
            let is_said = catalog.judge(first, first + 1).probability >= THRESHOLD;
            if is_said {
                self.precision.add(is_match);
            }
            if is_match {
                self.recall.add(is_said);
            }
            if is_said != is_match {
                miss(if is_said { "joined" } else { "apart" }, first, first + 1);
            }
        }
    }

    fn add_clusters(
        &mut self,
        set: &Set,
        clustering: &Clustering,
        is_scored: impl Fn(&Listing) -> bool,
        miss: impl Fn(&str, OfferIndex, OfferIndex),
    ) {
        let listing = |index: OfferIndex| &set.listings[index as usize];
        let (mut products, mut clusters) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for index in (0..set.listings.len() as OfferIndex).filter(|&index| listing(index).label.is_some()) {
            products.entry(&listing(index).label).or_default().push(index);
            clustering.cluster(index).iter().for_each(|cluster| clusters.entry(*cluster).or_default().push(index));
        }
        // The share of a group's pairs from two shops that agree.
        let share = |group: &[OfferIndex], kind: &str, agree: &dyn Fn(OfferIndex, OfferIndex) -> bool| {
            let pairs =
                group.iter().enumerate().flat_map(|(place, one)| group[..place].iter().map(|other| (*one, *other)));
            let pairs: Vec<_> = pairs.filter(|&(one, other)| listing(one).shop != listing(other).shop).collect();
            let wrong: Vec<_> = pairs.iter().filter(|&&(one, other)| !agree(one, other)).collect();
            wrong.iter().step_by(wrong.len() / 4 + 1).for_each(|&&(one, other)| miss(kind, one, other));
            (!pairs.is_empty()).then(|| 1.0 - wrong.len() as f64 / pairs.len() as f64)
        };
        let is_together =
            |one, other| clustering.cluster(one).is_some() && clustering.cluster(one) == clustering.cluster(other);
        for product in products.values().filter(|product| is_scored(listing(product[0]))) {
            if let [single] = product[..] {
                self.wrongly_joined.add(clustering.cluster(single).is_some());
            }
            share(product, "apart", &is_together).into_iter().for_each(|share| self.recall.add(share));
        }
        for cluster in clusters.values().filter(|cluster| is_scored(listing(cluster[0]))) {
            let share = share(cluster, "joined", &|one, other| listing(one).label == listing(other).label);
            share.into_iter().for_each(|share| self.precision.add(share));
        }
    }
}
