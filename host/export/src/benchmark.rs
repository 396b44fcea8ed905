//! A folder of labelled pairs, in WDC Products' columns and in Ditto's text form.
//!
//! Train, validation and `test-unseen` share no product. `test-seen` has products from train, but none of its offers.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::clusters::{rounded, title};
use super::file::PendingFile;
use super::labelled_pairs::{self, LabelSource, Pair};
use super::matched::Matched;
use super::sink::{Format, Sink};
use super::{Selection, columns};
use matching::catalog::OfferIndex;
use model::Product;
use model::matching::StoredOffer;

const TRAIN: &str = "train";
const SEEN_TEST: &str = "test-seen";
const UNSEEN_TEST: &str = "test-unseen";
const PARTS: [&str; 4] = [TRAIN, "validation", SEEN_TEST, UNSEEN_TEST];
/// Smallest training cluster that can spare two offers, its first and its last, for `test-seen`.
const LEAST_SEEN_CLUSTER: usize = 4;
const PAIRS_AT_ONCE: usize = 2000;

/// How many pairs of one part have each label, and each source.
#[derive(Default, serde::Serialize)]
pub struct Counts {
    pub matches: u64,
    pub non_matches: u64,
    pub hard_negatives: u64,
    pub label_sources: BTreeMap<String, u64>,
}

struct Part {
    table: Sink,
    ditto: (PendingFile, BufWriter<File>),
    counts: Counts,
}

struct Benchmark<'a> {
    selection: &'a Selection<'a>,
    matched: &'a Matched,
    parts: BTreeMap<&'static str, Part>,
    /// The pairs that a person has labelled, in both orders. Their label replaces any automatic one.
    reviewed: HashSet<Pair>,
}

/// The cluster's id, or the offer's own id if it is in no cluster. Cluster ids and offer ids never collide.
fn product_id(offer: &StoredOffer) -> i64 {
    offer.cluster.unwrap_or(offer.id)
}

pub async fn write(selection: &Selection<'_>, format: Format, folder: &Path) -> Result<Vec<(&'static str, Counts)>> {
    ensure!(
        !selection.store.clusters.after(0).await?.is_empty(),
        "no offers are matched; run `mehman match` on two shops or more"
    );
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let open = |name: &'static str| {
        let table = Sink::new(format, columns::BENCHMARK, Some(&folder.join(format!("{name}.{format}"))))?;
        let (pending, file) = PendingFile::create(&folder.join(format!("{name}.txt")))?;
        Ok((name, Part { table, ditto: (pending, BufWriter::new(file)), counts: Counts::default() }))
    };
    let matched = &Matched::load(selection).await?;
    let parts = PARTS.into_iter().map(open).collect::<Result<_>>()?;
    let mut benchmark = Benchmark { selection, matched, parts, reviewed: HashSet::new() };
    benchmark.add_reviewed().await?;
    benchmark.add_matches().await?;
    benchmark.add_non_matches().await?;

    // All files are flushed before any is renamed, so that a full disk leaves no mix of old and new files.
    let (mut files, mut counts) = (Vec::new(), Vec::new());
    for (name, Part { table, ditto: (pending, mut ditto), counts: own }) in
        PARTS.iter().filter_map(|name| benchmark.parts.remove_entry(name))
    {
        ditto.flush()?;
        files.extend(table.flush()?.into_iter().chain([pending]));
        counts.push((name, own));
    }
    files.into_iter().try_for_each(PendingFile::finish)?;
    Ok(counts)
}

impl Benchmark<'_> {
    fn part(&self, offer: OfferIndex) -> &'static str {
        let cluster = self.matched.cluster_of[offer as usize];
        let members = cluster.map_or(&[][..], |cluster| &self.matched.clusters[&cluster]);
        let is_held_out =
            members.len() >= LEAST_SEEN_CLUSTER && [members.first(), members.last()].contains(&Some(&offer));
        match self.selection.splits.of_cluster(cluster.or(self.matched.stored.id(offer)).unwrap_or_default()) {
            TRAIN if is_held_out => SEEN_TEST,
            "test" => UNSEEN_TEST,
            split => split,
        }
    }

    async fn add_reviewed(&mut self) -> Result<()> {
        let answers = self.matched.stored.answers(self.selection.store).await?;
        for is_match in [true, false] {
            let pairs = answers.iter().filter(|answer| answer.is_match == is_match).map(|answer| answer.offers);
            self.add(pairs.collect(), is_match, Some(LabelSource::Person)).await?;
        }
        self.reviewed = answers.iter().map(|answer| answer.offers).flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        Ok(())
    }

    async fn add_matches(&mut self) -> Result<()> {
        let mut pairs = Vec::new();
        for members in self.matched.clusters.values() {
            let mut members = members.clone();
            members.sort_by_key(|&member| self.part(member));
            let in_parts = members.chunk_by(|&one, &other| self.part(one) == self.part(other));
            pairs.extend(in_parts.flat_map(|members| labelled_pairs::matches(&self.matched.stored.catalog, members)));
        }
        self.add(pairs, true, None).await
    }

    async fn add_non_matches(&mut self) -> Result<()> {
        for part in PARTS {
            let offers: Vec<_> = self.matched.offers().filter(|&offer| self.part(offer) == part).collect();
            let pairs = labelled_pairs::non_matches(&self.matched.stored.catalog, &offers, &self.matched.cluster_of);
            self.add(pairs, false, None).await?;
        }
        Ok(())
    }

    /// Writes labelled pairs. A pair whose offers belong to different parts is left out.
    async fn add(&mut self, mut pairs: Vec<Pair>, is_match: bool, source: Option<LabelSource>) -> Result<()> {
        pairs.retain(|pair @ &[one, other]| self.part(one) == self.part(other) && !self.reviewed.contains(pair));
        for pairs in pairs.chunks(PAIRS_AT_ONCE) {
            self.write(pairs, is_match, source).await?;
        }
        Ok(())
    }

    async fn write(&mut self, pairs: &[Pair], is_match: bool, source: Option<LabelSource>) -> Result<()> {
        let (stored, store) = (&self.matched.stored, self.selection.store);
        let mut offers = store.offers.get(pairs.iter().flatten().filter_map(|&offer| stored.id(offer))).await?;
        offers.retain(|_, offer| self.selection.takes_shop(&offer.shop));
        let products = store.offers.products(offers.keys().copied()).await?;
        let side = |offer: OfferIndex| stored.id(offer).and_then(|id| offers.get(&id).zip(products.get(&id)));
        for &pair in pairs {
            let [Some((one, left)), Some((other, right))] = pair.map(side) else { continue };
            let judgement = stored.catalog.judge(pair[0], pair[1]);
            let source = source.unwrap_or_else(|| LabelSource::of(&judgement.basis, is_match));
            let is_hard = !is_match && labelled_pairs::is_hard(&stored.catalog, pair);
            let mut row = json!({
                "pair_id": format!("{}#{}", one.id, other.id), "label": u8::from(is_match), "is_hard_negative": is_hard,
                "label_source": source.to_string(), "probability": rounded(judgement.probability),
                "evidence": stored.catalog.evidence(&judgement),
            });
            add_side(&mut row, "left", one, left);
            add_side(&mut row, "right", other, right);
            let Part { table, ditto, counts } = self.parts.get_mut(self.part(pair[0])).expect("every part is open");
            writeln!(ditto.1, "{}\t{}\t{}", ditto_text(&row, "left"), ditto_text(&row, "right"), row["label"])?;
            table.write(row)?;
            *if is_match { &mut counts.matches } else { &mut counts.non_matches } += 1;
            counts.hard_negatives += u64::from(is_hard);
            *counts.label_sources.entry(source.to_string()).or_default() += 1;
        }
        Ok(())
    }
}

/// Adds one offer's columns to a pair's row. The description is empty, because descriptions are never kept (C9).
fn add_side(row: &mut Value, side: &str, offer: &StoredOffer, product: &Product) {
    let fields = [
        ("id", json!(offer.id)),
        ("brand", json!(product.brand)),
        ("title", json!(title(product))),
        ("description", Value::Null),
        ("price", json!(product.terms.price.map(|price| price.to_string()))),
        ("priceCurrency", json!(product.terms.currency)),
        ("cluster_id", json!(product_id(offer))),
        ("shop", json!(offer.shop)),
    ];
    fields.into_iter().for_each(|(name, value)| row[format!("{name}_{side}")] = value);
}

/// One offer in Ditto's text form. Tabs, line ends, `COL` and `VAL` in a value are changed so as not to read as syntax.
fn ditto_text(row: &Value, side: &str) -> String {
    let field = |name: &str| {
        let words = row[format!("{name}_{side}")]
            .as_str()
            .unwrap_or_default()
            .split(|c: char| c.is_whitespace() || c.is_control());
        let words = words
            .filter(|word| !word.is_empty())
            .map(|word| if matches!(word, "COL" | "VAL") { word.to_lowercase() } else { word.into() });
        ["COL".into(), name.into(), "VAL".into()].into_iter().chain(words).collect::<Vec<String>>().join(" ")
    };
    ["brand", "title", "price", "priceCurrency"].map(field).join(" ")
}
