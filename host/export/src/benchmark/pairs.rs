//! The benchmark of matching: pairs of offers, each with a label.

use std::path::Path;

use anyhow::{Result, ensure};
use foldhash::{HashMap, HashSet};
use serde_json::{Value, json};

use super::folder::Folder;
use super::labelled_pairs::{self, Labelled};
use super::matched::Matched;
use super::pair_rows::{self, Side};
use super::placement::Placement;
use super::tfidf::{self, TitlePair};
use super::{Options, Part, Task, TestLabels, Written, fills_test};
use crate::Selection;
use matching::catalog::Catalog;
use matching::measures::rounded;
use matching::reading::read_titles;
use matching::review::accuracy::Accuracy;
use matching::review::progress::Progress;
use model::digest;
use model::matching::{OfferId, WrittenOffer};
use model::review::{Answer, LabelSource, Purpose, Review, ShownOffer, ShownPair};
use model::text::counted;

/// The maximum number of barcode-labelled pairs that one export adds to the test set. They are easier than reviewed
/// pairs, and must not dominate the score.
const MOST_IDENTIFIER_PAIRS: usize = 1000;
/// The TF-IDF baseline is fitted on about this many training pairs.
const BASELINE_PAIRS: usize = 20_000;

/// A test pair as the baselines see it.
struct TestPair {
    id: Value,
    titles: TitlePair,
    /// Each offer with its shop.
    offers: [(String, WrittenOffer); 2],
}

struct Benchmark<'a> {
    selection: &'a Selection<'a>,
    matched: &'a Matched,
    placement: Placement<'a>,
    folder: Folder,
    /// Some of the training pairs, with their labels.
    training_titles: Vec<(TitlePair, bool)>,
    test: Vec<TestPair>,
}

pub async fn write(selection: &Selection<'_>, options: &Options, path: &Path) -> Result<Written> {
    let store = selection.store;
    let (mut matched, mut reviews) = (Matched::load(selection).await?, store.reviews.all().await?);
    ensure!(
        !matched.clusters.is_empty() || reviews.iter().any(|review| review.label().is_some()),
        "no offers are matched; run `mehman match` on two shops or more"
    );
    let folder = Folder::create(path, options)?;
    matched.stored.learn_from(&reviews);
    if fills_test(selection, options).await? {
        store.reviews.add(&identifier_pairs(&matched, &reviews, selection)).await?;
        reviews = store.reviews.all().await?;
    }
    let placement = Placement::new(&matched, &reviews, selection.splits, options.test_labels);
    let mut benchmark =
        Benchmark { selection, matched: &matched, placement, folder, training_titles: Vec::new(), test: Vec::new() };
    benchmark.add_test(&store.reviews.labelled_for_test().await?)?;
    let left_out = benchmark.add_other_answers(&reviews).await?;
    let reviewed: HashSet<_> = reviews.iter().filter_map(|review| matched.stored.indices(review)).collect();
    for &part in Task::Matching.parts().iter().filter(|part| !part.is_test() || options.test_labels == TestLabels::All)
    {
        let mut pairs = labelled_in(&matched, &benchmark.placement, part);
        pairs.retain(|&Labelled { offers: [one, other], .. }| {
            !reviewed.contains(&[one, other]) && !reviewed.contains(&[other, one])
        });
        benchmark.add_stored(part, &pairs).await?;
    }
    let Benchmark { mut folder, training_titles, test, .. } = benchmark;
    folder.add_baseline("mehman", own_predictions(selection, &mut matched.stored.catalog, &test).await?)?;
    let scores = tfidf::match_scores(&training_titles, &test.iter().map(|pair| &pair.titles).collect::<Vec<_>>());
    folder.add_baseline("tfidf", test.iter().zip(scores).map(|(pair, score)| pair.prediction(score)))?;

    let mut notes = vec![label_precision(&Accuracy::of(&reviews))];
    if options.test_labels == TestLabels::All {
        notes.push(
            "The test holds Mehman's own labels, so it flatters Mehman, and it changes as the crawl grows.".into(),
        );
    }
    if store.match_lease.last_run().await?.is_some_and(|run| run.is_from_scores) {
        notes.push(
            "The clusters that its labels rest on were made by `match --scores`, with another model's scores.".into(),
        );
    }
    let manifest = folder.finish(store, &notes).await?;
    let mut progress = Progress::default();
    for pairs in manifest.parts.iter().filter(|it| it.part.is_test()).filter_map(|it| it.pairs.as_ref()) {
        progress.test_matches += pairs.matches as usize;
        progress.test_non_matches += pairs.non_matches as usize;
    }
    let mut warnings = Vec::new();
    if progress.missing() > 0 && selection.splits.has_test() {
        warnings.push(format!("{progress} Answer pairs with `mehman review`, and export again."));
        if options.test_labels == TestLabels::Verified && Accuracy::of(&reviews).model_answers > 0 {
            warnings.push(
                "A model's answers are in validation and train. `--test-labels answered` lets the test take them."
                    .into(),
            );
        }
    }
    warnings.extend((left_out > 0).then(|| {
        format!(
            "Left out, because their products are in the test or their offers are no longer stored: {}.",
            counted(left_out, "answer")
        )
    }));
    Ok(Written { manifest, notes, warnings })
}

fn labelled_in(matched: &Matched, placement: &Placement, part: Part) -> Vec<Labelled> {
    labelled_pairs::among(matched, &matched.offers().filter(|&offer| placement.of(offer) == part).collect::<Vec<_>>())
}

/// The pairs of the test's products that barcodes settle, as reviews to be stored.
fn identifier_pairs(matched: &Matched, reviews: &[Review], selection: &Selection) -> Vec<Review> {
    let (placement, mut pairs) = (Placement::new(matched, reviews, selection.splits, TestLabels::Verified), Vec::new());
    for (part, purpose) in [(Part::TestSeen, Purpose::TestSeen), (Part::TestUnseen, Purpose::TestUnseen)] {
        let settled =
            labelled_in(matched, &placement, part).into_iter().filter(|pair| pair.by.source == LabelSource::Identifier);
        pairs.extend(settled.map(|Labelled { offers, is_match, by }| Review {
            offers: offers.map(|offer| matched.stored.id(offer)),
            purpose,
            drawn: None,
            opinion: Default::default(),
            answer: Some(Answer { is_match: Some(is_match), by }),
        }));
    }
    pairs.sort_by_cached_key(|pair| digest(format!("{:?}", pair.offers).as_bytes()));
    pairs.truncate(MOST_IDENTIFIER_PAIRS);
    pairs
}

/// Says how often the model's training labels are right, as far as the test's random sample shows.
fn label_precision(accuracy: &Accuracy) -> String {
    let Some((matches, non_matches)) = accuracy.sure_matches.zip(accuracy.sure_non_matches) else {
        return "Mehman labels only the pairs that its model is sure of. Too few are reviewed to say how often it is right.".into();
    };
    format!(
        "Mehman labels only the pairs that its model is sure of. By {} and {} answers{}, the precision of such a label is {} for a match, and {} for a non-match.",
        matches.reviewed,
        non_matches.reviewed,
        if accuracy.model_answers > 0 { ", some or all of them a model's" } else { "" },
        matches.interval,
        non_matches.interval
    )
}

impl Benchmark<'_> {
    /// Writes the test from the stored copies of its offers. Its clusters are those that its own labels make, since the
    /// matcher's are an opinion, and change as the crawl grows.
    fn add_test(&mut self, pairs: &[ShownPair]) -> Result<()> {
        let in_test = |pair: &&ShownPair| self.placement.of_review(&pair.review).is_some_and(Part::is_test);
        let is_selected = |pair: &&ShownPair| pair.sides.iter().all(|side| self.selection.takes_shop(&side.shop));
        let pairs: Vec<_> = pairs.iter().filter(in_test).filter(is_selected).collect();
        let matches = pairs.iter().filter(|pair| pair.review.label() == Some(true));
        let cluster_of = lowest_connected(matches.map(|pair| pair.sides.each_ref().map(|side| side.id)));
        for ShownPair { review, sides, .. } in &pairs {
            let (Some(part), Some(Answer { is_match: Some(is_match), by })) =
                (self.placement.of_review(review), &review.answer)
            else {
                continue;
            };
            let sides = sides.each_ref().map(|ShownOffer { id, shop, product }| Side {
                id: *id,
                shop,
                product,
                cluster: cluster_of(*id),
            });
            let row = pair_rows::labelled(sides, *is_match, by);
            self.test.push(TestPair::new(&row, sides));
            self.folder.add_row(part, row)?;
        }
        Ok(())
    }

    /// Writes the answers that are not for the test, and returns how many of them no part can take.
    async fn add_other_answers(&mut self, reviews: &[Review]) -> Result<usize> {
        let mut left_out = 0;
        for part in [Part::Train, Part::Validation] {
            let mut pairs = Vec::new();
            for review in reviews.iter().filter(|review| self.placement.of_review(review) == Some(part)) {
                let Some(Answer { is_match: Some(is_match), by }) = review.answer.clone() else { continue };
                match self.matched.stored.indices(review) {
                    Some(offers) if offers.iter().all(|&offer| self.placement.of(offer) == part) => {
                        pairs.push(Labelled { offers, is_match, by });
                    }
                    _ => left_out += 1,
                }
            }
            self.add_stored(part, &pairs).await?;
        }
        Ok(left_out)
    }

    async fn add_stored(&mut self, part: Part, pairs: &[Labelled]) -> Result<()> {
        let (stored, offers) = (&self.matched.stored, pairs.iter().map(|pair| pair.offers).collect::<Vec<_>>());
        let step = pairs.len().div_ceil(BASELINE_PAIRS);
        let add = |index: usize, sides: [Side; 2]| {
            let Labelled { offers, is_match, by } = &pairs[index];
            let (mut row, titles) = (pair_rows::labelled(sides, *is_match, by), sides.map(|side| side.product.title()));
            if part.is_test() {
                self.test.push(TestPair::new(&row, sides));
            } else {
                let judgement = stored.catalog.judge(offers[0], offers[1]);
                (row["probability"], row["evidence"]) =
                    (json!(rounded(judgement.probability)), json!(stored.catalog.evidence(&judgement)));
                self.training_titles.extend(index.is_multiple_of(step).then_some((titles, *is_match)));
            }
            self.folder.add_row(part, row)
        };
        pair_rows::each_stored(self.selection, stored, &offers, add).await
    }
}

impl TestPair {
    fn new(row: &Value, sides: [Side; 2]) -> Self {
        let offers = sides.map(|side| (side.shop.into(), WrittenOffer::of(side.product)));
        Self { id: row["pair_id"].clone(), titles: sides.map(|side| side.product.title()), offers }
    }

    fn prediction(&self, probability: f32) -> Value {
        json!({"pair_id": self.id, "probability": probability})
    }
}

/// The pair model's predictions. It sees what the user's model sees: the test's copies of the offers, without barcodes.
async fn own_predictions(selection: &Selection<'_>, catalog: &mut Catalog, test: &[TestPair]) -> Result<Vec<Value>> {
    let offers: Vec<_> = test.iter().flat_map(|pair| &pair.offers).map(|(_, offer)| offer.clone()).collect();
    let readings = read_titles(selection.sandbox, &offers).await?;
    let predict = |(pair, readings): (&TestPair, &[_; 2])| {
        let [one, other] =
            [0, 1].map(|side| catalog.add_for_judging(&pair.offers[side].0, &pair.offers[side].1, &readings[side]));
        pair.prediction(catalog.judge(one, other).probability)
    };
    Ok(test.iter().zip(readings.as_chunks().0).map(predict).collect())
}

/// Maps an offer's id to the lowest id that the pairs connect it with.
fn lowest_connected(pairs: impl Iterator<Item = [OfferId; 2]>) -> impl Fn(OfferId) -> OfferId {
    fn lowest(lower: &HashMap<OfferId, OfferId>, id: OfferId) -> OfferId {
        std::iter::successors(Some(id), |id| lower.get(id).copied()).last().unwrap_or(id)
    }
    let mut lower = HashMap::default();
    for pair in pairs {
        let [one, other] = pair.map(|id| lowest(&lower, id));
        lower.extend((one != other).then_some((one.max(other), one.min(other))));
    }
    move |id| lowest(&lower, id)
}
