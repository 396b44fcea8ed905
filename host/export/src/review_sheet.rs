//! A sheet of pairs for a person to judge: a random sample of the model's matches, and the pairs that it doubts most.
//!
//! The two kinds are mixed, and the model's opinion is not shown, so that it cannot sway the answers.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::json;

use super::clusters::{rials, title};
use super::labelled_pairs::{self, LabelSource};
use super::matched::Matched;
use super::sink::{Format, Sink};
use super::{Selection, columns};
use matching::candidates::near_pairs;
use matching::pair::THRESHOLD;
use matching::stored::reviews::{ANSWER_COLUMN, PAIR_COLUMN};
use model::digest;
use model::matching::{OfferId, Selected, StoredOffer, in_order};

type Pair = (OfferId, OfferId);

/// Keeps the pairs with the lowest keys.
struct Shortlist {
    pairs: BTreeSet<(i64, Pair)>,
    most: usize,
}

impl Shortlist {
    fn offer(&mut self, key: i64, pair: Pair) {
        self.pairs.insert((key, pair));
        if self.pairs.len() > self.most {
            self.pairs.pop_last();
        }
    }
}

/// Writes the sheet and returns its number of rows, which is at most `size`.
pub async fn write(selection: &Selection<'_>, size: usize, file: &Path) -> Result<usize> {
    ensure!(!file.is_file(), "{} is there already, and may hold answers; name another file with --out", file.display());
    let store = selection.store;
    let answered: HashSet<_> = store.reviews.answered().await?.into_iter().map(|review| review.offers).collect();
    let matched = Matched::load(selection).await?;
    let threshold = store.match_lease.last_run().await?.map_or(THRESHOLD, |run| run.threshold);
    let mut random = random_matches(selection, &matched, size, &answered).await?;
    let own_half = &random[..random.len().min(size.div_ceil(2))];
    let taken = answered.into_iter().chain(own_half.iter().copied()).collect();
    let mut doubtful = doubtful_pairs(&matched, threshold, size - own_half.len(), &taken);
    // If few pairs are doubtful, the random sample fills the sheet. A pair in both sets counts as random.
    random.truncate(size - doubtful.len());
    doubtful.retain(|pair| !random.contains(pair));

    let chosen = random
        .iter()
        .map(|pair| (pair, Selected::AtRandom))
        .chain(doubtful.iter().map(|pair| (pair, Selected::AsDoubtful)));
    let offers = store.offers.get(chosen.clone().flat_map(|(pair, _)| [pair.0, pair.1])).await?;
    let products = store.offers.products(offers.keys().copied()).await?;
    let by_name: BTreeMap<_, _> = chosen
        .filter(|(pair, _)| products.contains_key(&pair.0) && products.contains_key(&pair.1))
        .map(|(pair, selected)| ([&offers[&pair.0], &offers[&pair.1]], selected))
        .map(|(pair, selected)| (name(pair), (pair, selected)))
        .collect();
    ensure!(!by_name.is_empty(), "there is no pair to review; run `mehman match` on two shops or more");

    let mut sheet = Sink::new(Format::Csv, columns::REVIEW, Some(file))?;
    for (name, (pair, _)) in &by_name {
        let [a, b] = pair.map(|offer| &products[&offer.id]);
        sheet.write(json!({
            ANSWER_COLUMN: null, "name_a": title(a), "name_b": title(b), "price_irr_a": rials(a), "price_irr_b": rials(b),
            "url_a": a.url, "url_b": b.url, PAIR_COLUMN: name,
        }))?;
    }
    let asked: Vec<_> = by_name.into_iter().map(|(name, (pair, selected))| (name, pair, selected)).collect();
    store.reviews.ask(&asked).await?;
    sheet.finish().map(|()| asked.len())
}

/// A pair's id on the sheet. It starts with a letter, so that no spreadsheet takes it for a number.
fn name(pair: [&StoredOffer; 2]) -> String {
    let [one, other] = pair.map(|offer| digest(format!("{} {}", offer.shop, offer.product).as_bytes()));
    format!("p{:016x}", one.wrapping_add(other))
}

/// Samples the model's matches. A later sheet continues in the same random order, so all sheets form one sample.
async fn random_matches(
    selection: &Selection<'_>,
    matched: &Matched,
    most: usize,
    answered: &HashSet<Pair>,
) -> Result<Vec<Pair>> {
    const CLUSTERS_AT_ONCE: usize = 500;
    let (stored, mut shortlist) = (&matched.stored, Shortlist { pairs: BTreeSet::new(), most });
    for clusters in Vec::from_iter(matched.clusters.values()).chunks(CLUSTERS_AT_ONCE) {
        let ids = clusters.iter().copied().flatten().filter_map(|&offer| stored.id(offer));
        let offers = selection.store.offers.get(ids).await?;
        for pair in clusters.iter().flat_map(|members| labelled_pairs::matches(&stored.catalog, members)) {
            let [Some(one), Some(other)] = pair.map(|offer| offers.get(&stored.id(offer)?)) else { continue };
            let (ids, basis) = (in_order(one.id, other.id), stored.catalog.judge(pair[0], pair[1]).basis);
            if LabelSource::of(&basis, true) == LabelSource::Model && !answered.contains(&ids) {
                shortlist.offer(digest(name([one, other]).as_bytes()), ids);
            }
        }
    }
    Ok(shortlist.pairs.into_iter().map(|(_, pair)| pair).collect())
}

fn doubtful_pairs(matched: &Matched, threshold: f32, most: usize, taken: &HashSet<Pair>) -> Vec<Pair> {
    /// A pair whose probability is further than this from the threshold does not count as doubtful.
    const MAX_DISTANCE: f32 = 0.3;
    const NEIGHBOURS: usize = 3;
    let (stored, mut shortlist) = (&matched.stored, Shortlist { pairs: BTreeSet::new(), most });
    for (offer, neighbours) in near_pairs(&stored.catalog, matched.offers(), NEIGHBOURS, |_, _| true) {
        for (other, probability) in neighbours {
            let Some((one, other)) = stored.id(offer).zip(stored.id(other)) else { continue };
            let distance = (probability - threshold).abs();
            if distance <= MAX_DISTANCE && !taken.contains(&in_order(one, other)) {
                shortlist.offer((1000.0 * distance) as i64, in_order(one, other));
            }
        }
    }
    shortlist.pairs.into_iter().map(|(_, pair)| pair).collect()
}
