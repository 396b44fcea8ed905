//! Says why two stored offers are in one cluster, or why they are not.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use foldhash::HashMap;
use model::StoredProduct;
use model::matching::{OfferId, WrittenOffer};
use sandbox::Sandbox;
use serde::Serialize;
use store::Store;

use super::{Method, StoredCatalog};
use crate::catalog::{Catalog, OfferIndex};
use crate::clustering::{Answer, Clustering, Objection, Scores};
use crate::pair::Basis;
use crate::reading::in_background;

/// The step that decided.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Cause {
    Answer,
    Gtin,
    Block,
    Score,
    Conflict,
    Cluster,
}

#[derive(Serialize)]
pub struct NamedOffer {
    pub shop: String,
    pub id: String,
    pub name: String,
}

#[derive(Serialize)]
pub struct Explanation {
    pub a: NamedOffer,
    pub b: NamedOffer,
    #[serde(flatten)]
    pub verdict: Verdict,
    /// For offers that are joined only through others, those others in order.
    pub through: Vec<NamedOffer>,
}

#[derive(Serialize)]
pub struct Verdict {
    pub is_joined: bool,
    pub reason: Cause,
    /// The reason as a sentence.
    pub why: String,
    pub probability: f32,
    pub threshold: f32,
    pub evidence: Vec<String>,
}

/// Matches the whole catalog again, in memory, because what joins two offers depends on all the others.
pub async fn explain(store: &Store, sandbox: &Arc<Sandbox>, names: [&str; 2], method: Method) -> Result<Explanation> {
    let mut found: [Vec<(OfferIndex, NamedOffer)>; 2] = Default::default();
    let see = |product: &mut StoredProduct, id: Option<OfferId>, index: OfferIndex| {
        for (_, found) in names.iter().zip(&mut found).filter(|(name, _)| is_named(name, product, id)) {
            found.push((index, named(product.shop.to_string(), product.id.to_string(), &product.product)));
        }
    };
    let mut stored = StoredCatalog::load_with(store, sandbox, see).await?;
    let [one, other] = found;
    let ((one, a), (other, b)) = (only(names[0], one)?, only(names[1], other)?);
    ensure!(one != other, "both name the same offer");
    let reviews = store.reviews.all().await?;
    let judge = move || {
        stored.learn_from(&reviews);
        let (answers, scores) = (stored.answers(&reviews), method.scores.map(|scored| stored.scores(&scored)));
        let (verdict, path) = verdict(&stored.catalog, scores.as_ref(), &answers, [one, other], method.threshold);
        (verdict, path.into_iter().filter_map(|index| stored.id(index)).collect::<Vec<_>>())
    };
    let (verdict, path) = in_background(judge).await;
    let (mut offers, products) = (store.offers.get(path.clone()).await?, store.offers.products(path.clone()).await?);
    let step =
        |id| offers.remove(id).zip(products.get(id)).map(|(offer, product)| named(offer.shop, offer.product, product));
    Ok(Explanation { a, b, verdict, through: path.iter().filter_map(step).collect() })
}

fn named(shop: String, id: String, product: &model::Product) -> NamedOffer {
    NamedOffer { shop, id, name: WrittenOffer::of(product).title.replace('\n', ", ") }
}

/// An offer is named by its shop and its id, by its address, or by its number in a benchmark.
fn is_named(name: &str, product: &StoredProduct, id: Option<OfferId>) -> bool {
    let after_shop = name.strip_prefix(product.shop.as_str()).and_then(|rest| rest.strip_prefix([':', '/', ' ']));
    let is_address = |url: &model::Masked| url.trim_end_matches('/') == name.trim_end_matches('/');
    after_shop == Some(product.id.as_str())
        || product.product.url.as_ref().is_some_and(is_address)
        || id.is_some() && name.parse().ok() == id
}

fn only(name: &str, mut found: Vec<(OfferIndex, NamedOffer)>) -> Result<(OfferIndex, NamedOffer)> {
    let names: Vec<_> = found.iter().take(5).map(|(_, offer)| format!("{}/{}", offer.shop, offer.id)).collect();
    ensure!(found.len() < 2, "{name} has {} variants; name one, such as {}", found.len(), names.join(" or "));
    found.pop().with_context(|| format!("no offer is stored as {name}; give SHOP/ID or the `url` of `export products`"))
}

/// The verdict, and the offers through which the two are joined if their own pair did not join them.
pub fn verdict(
    catalog: &Catalog,
    scores: Option<&Scores>,
    answers: &[Answer],
    offers: [OfferIndex; 2],
    threshold: f32,
) -> (Verdict, Vec<OfferIndex>) {
    let [one, other] = offers;
    let (clustering, judgement) =
        (Clustering::with_scores(catalog, scores, answers, threshold), catalog.judge(one, other));
    let is_joined = clustering.is_joined(offers);
    let is_scored = scores.is_some() && !matches!(judgement.basis, Basis::Gtin);
    let score = if is_scored { clustering.probability(offers) } else { Some(judgement.probability) };
    let is_likely = score.is_some_and(|score| score >= threshold);
    let answer = answers.iter().find(|answer| [offers, [other, one]].contains(&answer.offers));
    let is_one_shop = catalog.offer(one).shop == catalog.offer(other).shop;
    let (reason, why) = match (&judgement.basis, is_joined) {
        _ if let Some(answer) = answer.filter(|answer| answer.is_match == is_joined) => {
            (Cause::Answer, format!("A {} has said so.", answer.source))
        }
        (Basis::Gtin, true) => (Cause::Gtin, "They have the same GTIN.".into()),
        (_, true) if is_likely => (Cause::Score, "Their probability reaches the threshold.".into()),
        (_, true) => {
            (Cause::Cluster, "Their own probability is under the threshold, but their cluster joins them.".into())
        }
        (_, false) if score.is_none() => (Cause::Block, "The file of scores does not have this pair.".into()),
        (Basis::Conflict(conflict), false) if !is_scored => {
            (Cause::Conflict, format!("A conflict rules the match out: {conflict}."))
        }
        (_, false) if !is_likely => (Cause::Score, "Their probability is under the threshold.".into()),
        (_, false) => match clustering.objection(offers) {
            None if is_one_shop => (Cause::Cluster, "They are from one shop, and a cluster needs two.".into()),
            None => (
                Cause::Block,
                "They would match, but were not compared: each has closer neighbours in its blocks.".into(),
            ),
            Some(objection) => {
                let reason = if objection == Objection::Answer { Cause::Answer } else { Cause::Cluster };
                (reason, format!("They match as a pair, but {objection}."))
            }
        },
    };
    let path = if is_joined && reason == Cause::Cluster { path(&clustering, offers) } else { Vec::new() };
    let (probability, evidence) =
        (score.unwrap_or_default(), if is_scored { Vec::new() } else { catalog.evidence(&judgement) });
    (Verdict { is_joined, reason, why, probability, threshold, evidence }, path)
}

/// The offers between two of one cluster, along its links.
fn path(clustering: &Clustering, [start, end]: [OfferIndex; 2]) -> Vec<OfferIndex> {
    let mut neighbours = HashMap::<OfferIndex, Vec<OfferIndex>>::default();
    for [one, other] in
        clustering.links().map(|link| link.offers).filter(|it| clustering.cluster(it[0]) == clustering.cluster(start))
    {
        neighbours.entry(one).or_default().push(other);
        neighbours.entry(other).or_default().push(one);
    }
    // For each offer, the next one on the way to the end.
    let (mut next, mut waiting) = (HashMap::<OfferIndex, OfferIndex>::default(), VecDeque::from([end]));
    while let Some(offer) = waiting.pop_front() {
        for neighbour in
            neighbours.remove(&offer).unwrap_or_default().into_iter().filter(|it| neighbours.contains_key(it))
        {
            next.insert(neighbour, offer);
            waiting.push_back(neighbour);
        }
    }
    std::iter::successors(next.get(&start), |offer| next.get(offer))
        .copied()
        .take_while(|offer| *offer != end)
        .collect()
}
