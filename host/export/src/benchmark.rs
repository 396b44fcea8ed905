//! A folder of labelled pairs, in WDC Products' columns and in Ditto's text form.
//!
//! Train, validation and `test-unseen` share no product. `test-seen` has products from train, but none of its offers.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::clusters::{self, products_by_offer, rounded, title};
use super::file::PendingFile;
use super::labelled_pairs::{self, LabelSource, Pair};
use super::sink::{Format, Sink};
use super::{Selection, columns};
use matching::blocks::{Blocks, batches, distinct, offers_by_id};
use matching::pair::BUILT_IN;
use model::Product;
use model::matching::{ClusterId, OfferId, StoredOffer, in_order};

const TRAIN: &str = "train";
const SEEN_TEST: &str = "test-seen";
const UNSEEN_TEST: &str = "test-unseen";
const PARTS: [&str; 4] = [TRAIN, "validation", SEEN_TEST, UNSEEN_TEST];
/// Smallest training cluster that can spare two offers, its first and its last, for `test-seen`.
const LEAST_SEEN_CLUSTER: i64 = 4;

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
    parts: BTreeMap<&'static str, Part>,
    /// The pairs that a person has labelled. Their label replaces any automatic one.
    reviewed: HashSet<(OfferId, OfferId)>,
}

/// Tells which part an offer belongs to.
struct Dealer<'a> {
    selection: &'a Selection<'a>,
    extents: BTreeMap<ClusterId, (i64, OfferId, OfferId)>,
}

impl<'a> Dealer<'a> {
    async fn new(selection: &'a Selection<'a>, offers: impl Iterator<Item = &StoredOffer>) -> Result<Self> {
        Ok(Self {
            selection,
            extents: selection.store.clusters.extents(&distinct(offers.filter_map(|offer| offer.cluster))).await?,
        })
    }

    fn part(&self, offer: &StoredOffer) -> &'static str {
        let extent = offer.cluster.and_then(|cluster| self.extents.get(&cluster));
        let is_held_out =
            extent.is_some_and(|&(size, first, last)| size >= LEAST_SEEN_CLUSTER && [first, last].contains(&offer.id));
        match self.selection.splits.of_cluster(product_id(offer)) {
            TRAIN if is_held_out => SEEN_TEST,
            "test" => UNSEEN_TEST,
            split => split,
        }
    }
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
    let mut benchmark =
        Benchmark { selection, parts: PARTS.into_iter().map(open).collect::<Result<_>>()?, reviewed: HashSet::new() };
    benchmark.add_reviewed().await?;
    clusters::each_batch(selection.store, async |members| benchmark.add_matches(&members).await).await?;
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
    async fn add_reviewed(&mut self) -> Result<()> {
        let reviews = self.selection.store.reviews.answered().await?;
        let offers =
            offers_by_id(self.selection.store, reviews.iter().flat_map(|it| [it.offers.0, it.offers.1]).collect())
                .await?;
        let dealer = Dealer::new(self.selection, offers.values()).await?;
        for is_match in [true, false] {
            let said = reviews.iter().filter(|review| review.is_match == is_match);
            let pairs = said.filter_map(|review| Some([offers.get(&review.offers.0)?, offers.get(&review.offers.1)?]));
            self.add(&dealer, pairs.collect(), is_match, Some(LabelSource::Person)).await?;
        }
        self.reviewed = reviews.iter().map(|review| review.offers).collect();
        Ok(())
    }

    async fn add_matches(&mut self, members: &[StoredOffer]) -> Result<()> {
        let dealer = Dealer::new(self.selection, members.iter()).await?;
        let mut members: Vec<_> = members.iter().collect();
        members.sort_by_key(|member| (member.cluster, dealer.part(member)));
        let alike =
            members.chunk_by(|one, other| one.cluster == other.cluster && dealer.part(one) == dealer.part(other));
        self.add(&dealer, alike.flat_map(labelled_pairs::matches).collect(), true, None).await
    }

    async fn add_non_matches(&mut self) -> Result<()> {
        let store = self.selection.store;
        let mut sizes = store.blocks.after(i64::MIN).await?;
        while let Some(&(last, _)) = sizes.last() {
            for batch in batches(&sizes, |(_, size)| *size) {
                let blocks = Blocks::load(store, batch.iter().copied()).await?;
                let dealer = Dealer::new(self.selection, blocks.offers.values()).await?;
                self.add(&dealer, labelled_pairs::non_matches(&blocks, |offer| dealer.part(offer)), false, None)
                    .await?;
            }
            sizes = store.blocks.after(last).await?;
        }
        Ok(())
    }

    /// Writes labelled pairs. A pair whose offers belong to different parts is left out.
    async fn add(
        &mut self,
        dealer: &Dealer<'_>,
        mut pairs: Vec<Pair<'_>>,
        is_match: bool,
        source: Option<LabelSource>,
    ) -> Result<()> {
        pairs.retain(|pair @ [one, other]| {
            dealer.part(one) == dealer.part(other)
                && !self.reviewed.contains(&in_order(one.id, other.id))
                && pair.iter().all(|offer| self.selection.takes_shop(&offer.shop))
        });
        let products = products_by_offer(self.selection.store, pairs.iter().flatten().map(|offer| offer.id)).await?;
        for pair @ [one, other] in pairs {
            let Some((left, right)) = products.get(&one.id).zip(products.get(&other.id)) else { continue };
            let (source, is_hard) =
                (source.unwrap_or_else(|| LabelSource::of(pair, is_match)), !is_match && labelled_pairs::is_hard(pair));
            let judgement = BUILT_IN.judge(&one.facts, &other.facts);
            let mut row = json!({
                "pair_id": format!("{}#{}", one.id, other.id), "label": u8::from(is_match), "is_hard_negative": is_hard,
                "label_source": source.to_string(), "probability": rounded(judgement.probability), "evidence": BUILT_IN.evidence(&judgement),
            });
            add_side(&mut row, "left", one, left);
            add_side(&mut row, "right", other, right);
            let Part { table, ditto, counts } = self.parts.get_mut(dealer.part(one)).expect("every part is open");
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
