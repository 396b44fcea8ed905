//! Ranks pairs by how much their answers would teach the pair model.

use foldhash::HashMap;

use super::pool::{Candidate, Pool};
use super::sample::spread_factors;
use super::uniform;
use crate::stored::StoredCatalog;

/// A floor that is added to each pair's uncertainty, so that confident pairs are sometimes asked about too. The pair
/// model may be confidently wrong about a whole class of pairs.
const LEAST_DOUBT: f32 = 0.02;

/// Up to `most` pairs, the most instructive first.
///
/// The order is random, weighted by the pair model's uncertainty. Taking only the most uncertain pairs would ask the
/// same kind of question many times. Each further pair of the same two products is moved back for that reason too.
pub(super) fn best(
    stored: &StoredCatalog,
    pool: &Pool,
    pairs: Vec<Candidate>,
    threshold: f32,
    most: usize,
) -> Vec<Candidate> {
    let interest = |pair: &Candidate| {
        // A pair with no probability at all is ruled out by a conflict, which no answer can refit.
        if pair.probability == 0.0 {
            return f64::EPSILON;
        }
        let is_overruled = pair.is_joined != (pair.probability >= threshold);
        let doubt = pair.probability * (1.0 - pair.probability) * if is_overruled { 2.0 } else { 1.0 };
        f64::from(LEAST_DOUBT + doubt).powi(2)
    };
    let (pairs, interests): (Vec<_>, Vec<_>) = pairs.iter().map(|pair| (pair, interest(pair))).unzip();
    let factors = spread_factors(stored, pool, &pairs, &interests);
    let key = |index: usize| uniform(("lesson", pairs[index].offers)) / (interests[index] * factors[index]);
    let mut keyed: Vec<_> = (0..pairs.len()).map(|index| (key(index), *pairs[index])).collect();
    keyed.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));

    let mut earlier_pairs = HashMap::<_, f64>::default();
    for (key, pair) in &mut keyed {
        let earlier = earlier_pairs.entry(pair.offers.map(|offer| pool.product(offer))).or_default();
        *earlier += 1.0;
        *key *= earlier.powi(2);
    }
    keyed.sort_by(|one, other| one.0.total_cmp(&other.0));
    keyed.into_iter().take(most).map(|(_, pair)| pair).collect()
}
