//! Chooses the pairs that a reviewer is asked about, and estimates the matcher's accuracy from the answers.
//!
//! Pairs are taken from a `pool`. A random `sample` of it comes first: it is the benchmark's test, and gives the
//! `accuracy`. The `lessons`, on which the pair model is refitted, come from the rest. They share no title with the
//! test, and no product with its part `test-unseen`. This module does no I/O.

pub mod accuracy;
mod lessons;
pub mod pool;
pub mod progress;
mod sample;
#[cfg(test)]
mod tests;

use foldhash::{HashMap, HashSet};
use model::review::{LabelSource, Purpose, Review, Reviewer};

use crate::catalog::{OfferIndex, TitleId};
use crate::stored::StoredCatalog;
use pool::{Candidate, Pool};
use progress::Progress;

/// Once the test is usable, one question in this many is still for it, so that its intervals go on narrowing.
const QUESTIONS_FOR_A_TEST_PAIR: usize = 4;
/// The initial size of the shortlist of lessons, unless the first batch is larger. Only these are judged again after a
/// refit.
const SHORTLIST: usize = 5000;

/// The pairs that are worth asking about in one catalog. Making it takes about as long as a run of matching, and each
/// further batch of questions takes a moment.
pub struct Questions {
    pub stored: StoredCatalog,
    pool: Pool,
    threshold: f32,
    /// The best candidates for lessons. It is filled by the first batch, once the sample has reserved its products.
    shortlist: Option<Vec<Candidate>>,
}

/// What earlier reviews have reserved for training or for the test set.
#[derive(Default)]
struct Reservations {
    /// The purpose that each product is reserved for, keyed by `Pool::product`.
    products: HashMap<OfferIndex, Purpose>,
    /// The titles of the lessons' offers. No later test pair has one.
    taught_titles: HashSet<TitleId>,
    /// The titles of the test's offers. No lesson has one, not even as another shop's copy.
    test_titles: HashSet<TitleId>,
    /// The pairs that are answered or are for the test, each with its lower index first.
    pairs: HashSet<[OfferIndex; 2]>,
}

impl Reservations {
    fn has_taught(&self, stored: &StoredCatalog, pair: &Candidate) -> bool {
        pair.offers.iter().any(|&offer| self.taught_titles.contains(&stored.catalog.offer(offer).title))
    }
}

impl Questions {
    pub fn new(mut stored: StoredCatalog, reviews: &[Review], threshold: f32) -> Self {
        stored.learn_from(reviews);
        Self { pool: Pool::new(&stored, threshold), stored, threshold, shortlist: None }
    }

    /// The pairs that the sample must gain to cover the catalog. None unless the catalog is new, or has grown much.
    pub fn draw(&self, reviews: &[Review]) -> Vec<Review> {
        sample::draw(&self.stored, &self.pool, reviews, &self.reservations(reviews))
    }

    /// The next pairs to ask the reviewer about, at most `count`, in order. `reviews` must include those of `draw`.
    pub fn next(&mut self, reviews: &[Review], reviewer: &Reviewer, count: usize) -> Vec<Review> {
        let (mut questions, mut later) = self.open_test_pairs(reviews, reviewer);
        let missing = Progress::of(reviews, reviewer).missing().saturating_sub(questions.len());
        questions.extend(later.drain(..missing.min(later.len())));
        if questions.len() < count {
            let reservations = self.reservations(reviews);
            let (mut later, lessons) = (later.into_iter(), self.lessons(reviews, &reservations, count));
            for lessons in lessons.chunks(QUESTIONS_FOR_A_TEST_PAIR - 1) {
                questions.extend(lessons.iter().map(|pair| pair.review(&self.stored, Purpose::Training)));
                questions.extend(later.next());
            }
            questions.extend(later);
            // A pair that the test takes must not share a title with a lesson of this very batch.
            let reservations = self.reservations(&[reviews, &questions].concat());
            questions.extend(self.further_test_pairs(&reservations).take(count.saturating_sub(questions.len())));
        }
        questions.truncate(count);
        questions
    }

    /// The sample's pairs that are open to the reviewer: those that are due before any lesson, and the rest.
    ///
    /// The draws are interleaved in proportion to the share of the matched offers that each covers, so the answers
    /// represent the whole catalog whenever the reviewer stops.
    fn open_test_pairs(&self, reviews: &[Review], reviewer: &Reviewer) -> (Vec<Review>, Vec<Review>) {
        let (mut places, mut earlier_share) = (Vec::new(), 0.0);
        for (newest_offer, draw) in sample::by_draw(reviews) {
            let covered = 1.0 - self.pool.share_newer_than(&self.stored, newest_offer);
            let share = (covered - std::mem::replace(&mut earlier_share, covered)).max(f64::EPSILON);
            let is_askable = |review: &&Review| review.is_open_to(reviewer) && self.stored.indices(review).is_some();
            let mut place = draw.iter().filter(|it| it.label().is_some() && !it.is_open_to(reviewer)).count() as f64;
            for review in draw.into_iter().filter(is_askable) {
                places.push((place / share, review.clone()));
                place += 1.0;
            }
        }
        places.sort_by(|one, other| one.0.total_cmp(&other.0));
        let due = places.partition_point(|(place, _)| *place < progress::USABLE_PAIRS as f64);
        let mut pairs: Vec<_> = places.into_iter().map(|(_, review)| review).collect();
        let is_undrawn = |it: &&Review| it.is_for_test() && it.drawn.is_none() && self.stored.indices(it).is_some();
        let is_open = |it: &&Review| it.is_open_to(reviewer) && it.source() != Some(LabelSource::Identifier);
        pairs.extend(reviews.iter().filter(is_undrawn).filter(is_open).cloned());
        let later = pairs.split_off(due);
        (pairs, later)
    }

    fn lessons(&mut self, reviews: &[Review], reservations: &Reservations, count: usize) -> Vec<Candidate> {
        let titles: Vec<_> = self.stored.catalog.offers.iter().map(|offer| offer.title).collect();
        let is_free = |pair: &Candidate| {
            let is_unseen = |offer| reservations.products.get(&self.pool.product(offer)) == Some(&Purpose::TestUnseen);
            let is_tested = |offer| reservations.test_titles.contains(&titles[offer as usize]);
            !pair.offers.into_iter().any(|offer| is_unseen(offer) || is_tested(offer))
                && !reservations.pairs.contains(&pair.offers)
        };
        let best = |pairs: Vec<Candidate>, stored: &StoredCatalog, most: usize| {
            lessons::best(stored, &self.pool, pairs, self.threshold, most)
        };
        let shortlist = self.shortlist.get_or_insert_with(|| {
            best(self.pool.pairs.iter().copied().filter(is_free).collect(), &self.stored, count.max(SHORTLIST))
        });
        shortlist.retain(is_free);
        self.stored.learn_from(reviews);
        for pair in shortlist.iter_mut() {
            pair.probability = self.stored.catalog.judge(pair.offers[0], pair.offers[1]).probability;
        }
        best(shortlist.clone(), &self.stored, count)
    }

    /// Pairs of the products that the test has already. They enlarge the test of a small catalog, but they are not random,
    /// so they do not count in its accuracy.
    fn further_test_pairs(&self, reservations: &Reservations) -> impl Iterator<Item = Review> {
        self.pool.pairs.iter().filter(|pair| !reservations.pairs.contains(&pair.offers)).filter_map(|pair| {
            let [one, other] = pair.offers.map(|offer| reservations.products.get(&self.pool.product(offer)).copied());
            let is_taught = reservations.has_taught(&self.stored, pair);
            let purpose = one.filter(|purpose| one == other && *purpose != Purpose::Training && !is_taught)?;
            Some(pair.review(&self.stored, purpose))
        })
    }

    fn reservations(&self, reviews: &[Review]) -> Reservations {
        let mut reservations = Reservations::default();
        // A product with reviews of several purposes keeps the strictest, which is therefore written last.
        for purpose in [Purpose::Training, Purpose::TestSeen, Purpose::TestUnseen] {
            for review in reviews.iter().filter(|review| review.purpose == purpose) {
                reservations.pairs.extend(self.stored.indices(review).map(|[a, b]| [a.min(b), a.max(b)]));
                for offer in self.stored.live_offers(review) {
                    reservations.products.insert(self.pool.product(offer), purpose);
                    let titles = if review.is_for_test() {
                        &mut reservations.test_titles
                    } else {
                        &mut reservations.taught_titles
                    };
                    titles.insert(self.stored.catalog.offer(offer).title);
                }
            }
        }
        reservations
    }
}

/// A number in (0, 1] that depends only on the seed, so that asking twice gives the same pairs.
fn uniform(seed: impl std::hash::Hash) -> f64 {
    use std::hash::BuildHasher;
    1.0 - fastrand::Rng::with_seed(foldhash::quality::FixedState::default().hash_one(seed)).f64()
}
