//! Says which part each offer belongs to. A pair is written only if both of its offers are in one part.
//!
//! The products of reviewed pairs are assigned first, to keep both offers of an answered pair in one part. The other
//! products are assigned by the ratios.

use foldhash::HashMap;

use super::matched::Matched;
use super::{Part, TestLabels};
use crate::Splits;
use matching::catalog::OfferIndex;
use model::review::{LabelSource, Purpose, Review};

/// Smallest training cluster that can spare two offers, its first and its last, for `test-seen`.
const LEAST_SEEN_CLUSTER: usize = 4;

pub struct Placement<'a> {
    matched: &'a Matched,
    splits: Splits,
    test_labels: TestLabels,
    products: HashMap<i64, Part>,
    offers: HashMap<OfferIndex, Part>,
}

impl<'a> Placement<'a> {
    pub fn new(matched: &'a Matched, reviews: &[Review], splits: Splits, test_labels: TestLabels) -> Self {
        let (products, offers) = Default::default();
        let mut placement = Self { matched, splits, test_labels, products, offers };
        let mut claims: Vec<_> =
            reviews.iter().filter_map(|review| Some((placement.of_review(review)?, review))).collect();
        // The first review to name a product decides its part. Labelled test pairs come first, then other answered
        // pairs, and then unanswered test pairs.
        claims
            .sort_by_key(|(part, review)| (review.label().is_none(), !part.is_test(), *part == Part::TestSeen, *part));
        for (part, review) in claims {
            for offer in matched.stored.live_offers(review) {
                let claim = if part == Part::TestSeen { Part::Train } else { part };
                let of_product = *placement.products.entry(matched.product(offer)).or_insert(claim);
                placement.offers.entry(offer).or_insert(if of_product == claim { part } else { of_product });
            }
        }
        placement
    }

    /// The part that a review's pair is for. A model's answer that the test does not take goes to another part.
    pub fn of_review(&self, review: &Review) -> Option<Part> {
        let is_barred = review.source() == Some(LabelSource::Model) && self.test_labels == TestLabels::Verified;
        match review.purpose {
            _ if review.label().is_none() && (review.answer.is_some() || !self.splits.has_test()) => None,
            _ if !self.splits.has_test() => Some(Part::Train),
            Purpose::Training => Some(Part::Train),
            Purpose::TestSeen if is_barred => Some(Part::Train),
            Purpose::TestUnseen if is_barred => Some(Part::Validation),
            Purpose::TestSeen => Some(Part::TestSeen),
            Purpose::TestUnseen => Some(Part::TestUnseen),
        }
    }

    pub fn of(&self, offer: OfferIndex) -> Part {
        let product = self.matched.product(offer);
        let dealt = || match self.splits.of_cluster(product) {
            "train" if self.is_spared(offer) => Part::TestSeen,
            "train" => Part::Train,
            "validation" => Part::Validation,
            _ => Part::TestUnseen,
        };
        self.offers.get(&offer).or(self.products.get(&product)).copied().unwrap_or_else(dealt)
    }

    /// Whether the offer moves from its training cluster to `test-seen`. The first and the last offer of a large
    /// cluster do, if both have barcodes or the test set takes Mehman's own labels.
    fn is_spared(&self, offer: OfferIndex) -> bool {
        let cluster = self.matched.cluster_of[offer as usize].map(|cluster| &self.matched.clusters[&cluster]);
        let Some(members) = cluster.filter(|members| members.len() >= LEAST_SEEN_CLUSTER) else { return false };
        let ends = [members[0], members[members.len() - 1]];
        let has_gtins = ends.iter().all(|&end| self.matched.stored.catalog.offer(end).gtin.is_some());
        self.splits.has_test() && ends.contains(&offer) && (has_gtins || self.test_labels == TestLabels::All)
    }
}
