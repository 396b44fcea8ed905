//! Draws the random sample of the pool that is the test.
//!
//! The method is priority sampling (Duffield, Lund and Thorup). Each pair's key is a uniform random number divided by its
//! propensity, and the sample is in the order of the keys. Any number of leading pairs is then a sample with known
//! weights, so the reviewer may stop at any time. A draw is stored whole before its first answer, so no answer can affect
//! which pairs are in it.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use model::matching::OfferId;
use model::review::{Drawn, Purpose, Review};

use super::pool::{Candidate, Pool};
use super::progress::USABLE_PAIRS;
use super::{Reservations, uniform};
use crate::catalog::OfferIndex;
use crate::stored::StoredCatalog;

/// A draw has enough pairs for a usable test even if the reviewer is unsure of one in six.
const LEAST_PAIRS: usize = USABLE_PAIRS + USABLE_PAIRS / 5;
const MOST_PAIRS: usize = 1000;
/// Beyond its least size, a draw ends once it has this share of the clusters, so that the rest is left for training.
const SHARE_OF_CLUSTERS: f64 = 1.0 / 3.0;
/// A further draw is made when this share of the matched offers is newer than the last draw.
pub const GROWTH_FOR_A_DRAW: f64 = 0.2;
/// A category, a shop or a product with more than this share of the pool is drawn less often.
const FAIR_SHARE: f64 = 0.08;
/// The floor of each of the three factors (category, shop, product) that scale down an over-represented pair. Very
/// unequal weights would widen the intervals.
const LEAST_SPREAD_FACTOR: f64 = 0.2;
/// A product is dominant if it has this share of the matched offers, and at least this many.
const DOMINANT_SHARE: f64 = 0.01;
const LEAST_DOMINANT_OFFERS: usize = 10;
/// The key that follows the last pair of a pool. It is finite so that both databases can store it.
const NO_NEXT_KEY: f64 = 1e100;

/// The sample's pairs by draw, each draw in its order.
pub(super) fn by_draw(reviews: &[Review]) -> BTreeMap<OfferId, Vec<&Review>> {
    let mut drawn: Vec<_> = reviews.iter().filter_map(|review| Some((review.drawn?, review))).collect();
    drawn.sort_by(|one, other| one.0.next_key.total_cmp(&other.0.next_key));
    let mut draws = BTreeMap::<_, Vec<_>>::new();
    drawn.into_iter().for_each(|(drawn, review)| draws.entry(drawn.newest_offer).or_default().push(review));
    draws
}

pub(super) fn draw(
    stored: &StoredCatalog,
    pool: &Pool,
    reviews: &[Review],
    reservations: &Reservations,
) -> Vec<Review> {
    let covered = by_draw(reviews).into_keys().last();
    if covered.is_some_and(|newest| pool.share_newer_than(stored, newest) < GROWTH_FOR_A_DRAW) {
        return Vec::new();
    }
    let is_eligible = |pair: &&Candidate| {
        pair.offers.iter().any(|&offer| stored.id(offer) > covered)
            && !reservations.has_taught(stored, pair)
            && !reservations.pairs.contains(&pair.offers)
    };
    let pairs: Vec<_> = pool.pairs.iter().filter(is_eligible).collect();
    let keyed =
        |(pair, propensity): (&&'_ Candidate, f64)| (uniform((covered, pair.offers)) / propensity, propensity, **pair);
    let mut keyed: Vec<_> = pairs.iter().zip(propensities(stored, pool, &pairs)).map(keyed).collect();
    keyed.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));

    let newest_offer = (0..stored.catalog.offers.len() as OfferIndex).filter_map(|offer| stored.id(offer)).max();
    let (mut families, mut taken, mut clusters) = (Families::new(reservations), Vec::new(), HashSet::default());
    for (index, &(_, propensity, pair)) in keyed.iter().enumerate() {
        let is_large = clusters.len() as f64 >= SHARE_OF_CLUSTERS * pool.cluster_count() as f64;
        if taken.len() >= if is_large { LEAST_PAIRS } else { MOST_PAIRS } {
            break;
        }
        let products = pair.offers.map(|offer| pool.product(offer));
        if families.join(products) {
            clusters.extend(products.into_iter().filter(|product| pool.members(product).len() > 1));
            let next_key = keyed.get(index + 1).map_or(NO_NEXT_KEY, |next| next.0);
            taken.push((pair, Drawn { newest_offer: newest_offer.unwrap_or_default(), propensity, next_key }));
        }
    }
    families.settle(pool, taken.iter().flat_map(|(pair, _)| pair.offers).collect());
    let review = |(pair, drawn): (Candidate, Drawn)| Review {
        drawn: Some(drawn),
        ..pair.review(stored, families.purpose(pool.product(pair.offers[0])))
    };
    taken.into_iter().map(review).collect()
}

/// The joined pairs, which measure precision, get half of the sample, and the others, which measure recall, get the rest.
/// Within each half, doubtful pairs are favoured, as they hold most of the variance.
fn propensities(stored: &StoredCatalog, pool: &Pool, pairs: &[&Candidate]) -> Vec<f64> {
    const DOUBT_OF_A_SURE_JOIN: f32 = 0.1;
    let doubt = |pair: &Candidate| {
        if pair.is_joined { DOUBT_OF_A_SURE_JOIN + (1.0 - pair.probability).min(0.5) } else { pair.chance }
    };
    let mut propensities: Vec<_> = pairs.iter().map(|pair| f64::from(doubt(pair).sqrt())).collect();
    let halve = |propensities: &mut [f64]| {
        let mut totals = [0.0; 2];
        pairs.iter().zip(&*propensities).for_each(|(pair, own)| totals[usize::from(pair.is_joined)] += own);
        pairs.iter().zip(propensities).for_each(|(pair, own)| *own /= 2.0 * totals[usize::from(pair.is_joined)]);
    };
    halve(&mut propensities);
    let factors = spread_factors(stored, pool, pairs, &propensities);
    propensities.iter_mut().zip(factors).for_each(|(propensity, factor)| *propensity *= factor);
    halve(&mut propensities);
    propensities
}

/// For each pair, a factor of up to 1 that holds back the categories, shops and products which have most of the `weights`.
pub(super) fn spread_factors(stored: &StoredCatalog, pool: &Pool, pairs: &[&Candidate], weights: &[f64]) -> Vec<f64> {
    let groups = |offer: OfferIndex| {
        [
            ("category", stored.category(offer)),
            ("shop", stored.catalog.offer(offer).shop),
            ("product", pool.product(offer)),
        ]
    };
    let (mut totals, total) = (HashMap::<_, f64>::default(), weights.iter().sum::<f64>());
    for (pair, weight) in pairs.iter().zip(weights) {
        pair.offers.into_iter().flat_map(groups).for_each(|group| *totals.entry(group).or_default() += weight / 2.0);
    }
    // Each kind of group has its own factor, so that a catalog of few shops is still spread over its categories.
    let factor = |pair: &&Candidate| {
        let [one, other] = pair.offers.map(groups);
        let share = |(one, other)| f64::max(totals[&one], totals[&other]) / total;
        one.into_iter()
            .zip(other)
            .map(share)
            .map(|share| (FAIR_SHARE / share).clamp(LEAST_SPREAD_FACTOR, 1.0))
            .product::<f64>()
    };
    pairs.iter().map(factor).collect()
}

/// A union-find of the products that are linked by test pairs. Each linked group, or family, goes to one test part, so
/// that no product is in both.
struct Families {
    /// For a product that is not its family's root, a product that is nearer to the root.
    parents: HashMap<OfferIndex, OfferIndex>,
    /// Each family's part, keyed by its root. A family that no earlier review touches has none until `settle`.
    purposes: HashMap<OfferIndex, Purpose>,
}

impl Families {
    fn new(reservations: &Reservations) -> Self {
        let part = |purpose: Purpose| if purpose == Purpose::Training { Purpose::TestSeen } else { purpose };
        let purposes = reservations.products.iter().map(|(product, purpose)| (*product, part(*purpose))).collect();
        Self { parents: HashMap::default(), purposes }
    }

    fn root(&self, product: OfferIndex) -> OfferIndex {
        std::iter::successors(Some(product), |product| self.parents.get(product).copied()).last().unwrap_or(product)
    }

    /// Makes one family of the two products' families. False if they are in different parts.
    fn join(&mut self, products: [OfferIndex; 2]) -> bool {
        let [root, other_root] = products.map(|product| self.root(product));
        let [own, others] = [root, other_root].map(|root| self.purposes.get(&root).copied());
        if own.zip(others).is_some_and(|(own, others)| own != others) {
            return false;
        }
        if root != other_root {
            self.parents.insert(other_root, root);
            self.purposes.extend(others.map(|purpose| (root, purpose)));
        }
        true
    }

    /// Assigns each new family to a test part. A family with a dominant product goes to `test-seen`, because
    /// withholding that product would cost too much training data. Any other goes there with a chance of one half if
    /// each of its products has two offers outside the test. The rest go to `test-unseen`.
    fn settle(&mut self, pool: &Pool, test_offers: HashSet<OfferIndex>) {
        let products: HashSet<_> = test_offers.iter().map(|&offer| pool.product(offer)).collect();
        let least_dominant = LEAST_DOMINANT_OFFERS.max((DOMINANT_SHARE * pool.matched_offers() as f64) as usize);
        for &product in products.iter().filter(|product| pool.members(product).len() >= least_dominant) {
            self.purposes.entry(self.root(product)).or_insert(Purpose::TestSeen);
        }
        let can_spare =
            |product: &OfferIndex| pool.members(product).iter().filter(|it| !test_offers.contains(it)).count() >= 2;
        let (large, small): (Vec<_>, Vec<_>) = products.into_iter().partition(can_spare);
        for product in small {
            self.purposes.entry(self.root(product)).or_insert(Purpose::TestUnseen);
        }
        for root in large.into_iter().map(|product| self.root(product)).collect::<Vec<_>>() {
            let is_seen = uniform(("seen", root)) < 0.5;
            self.purposes.entry(root).or_insert(if is_seen { Purpose::TestSeen } else { Purpose::TestUnseen });
        }
    }

    fn purpose(&self, product: OfferIndex) -> Purpose {
        self.purposes[&self.root(product)]
    }
}
