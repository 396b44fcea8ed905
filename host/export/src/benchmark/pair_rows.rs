//! A pair of offers as a row in WDC Products' columns, and as a line of Ditto's text form.

use std::collections::HashSet;

use anyhow::Result;
use serde_json::{Value, json};

use super::labelled_pairs::Pair;
use crate::Selection;
use matching::stored::StoredCatalog;
use model::Product;
use model::matching::OfferId;
use model::review::Reviewer;
use model::text::folded_words;

const PAIRS_AT_ONCE: usize = 2000;
const SIDES: [&str; 2] = ["left", "right"];
/// A non-match is hard if its titles share this part of the shorter one's words. A match is hard if they share less than
/// this part of all their words.
const HARD_SHARE: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub id: OfferId,
    pub shop: &'a str,
    pub product: &'a Product,
    /// The id of its cluster, or its own if it is in none. Cluster ids and offer ids never collide.
    pub cluster: i64,
}

/// Visits each pair by its index, with its offers as they are stored now. A pair with a shop that is not selected is left out.
pub async fn each_stored(
    selection: &Selection<'_>,
    stored: &StoredCatalog,
    pairs: &[Pair],
    mut visit: impl FnMut(usize, [Side; 2]) -> Result<()>,
) -> Result<()> {
    for (start, pairs) in (0..).step_by(PAIRS_AT_ONCE).zip(pairs.chunks(PAIRS_AT_ONCE)) {
        let mut offers =
            selection.store.offers.get(pairs.iter().flatten().filter_map(|&offer| stored.id(offer))).await?;
        offers.retain(|_, offer| selection.takes_shop(&offer.shop));
        let products = selection.store.offers.products(offers.keys().copied()).await?;
        let side = |index| {
            let (offer, id) = (offers.get(&stored.id(index)?)?, stored.id(index)?);
            Some(Side { id, shop: &offer.shop, product: products.get(&id)?, cluster: offer.cluster.unwrap_or(id) })
        };
        for (index, pair) in (start..).zip(pairs) {
            if let [Some(one), Some(other)] = pair.map(side) {
                visit(index, [one, other])?;
            }
        }
    }
    Ok(())
}

/// The columns that a model gets as input: the pair's id and both offers' fields, without the label or the cluster ids.
pub fn offers(sides: [Side; 2]) -> Value {
    let mut row = json!({"pair_id": format!("{}#{}", sides[0].id, sides[1].id)});
    for (Side { id, shop, product, .. }, side) in sides.into_iter().zip(SIDES) {
        let fields = [
            ("id", json!(id)),
            ("brand", json!(product.brand)),
            ("title", json!(product.title())),
            ("price", json!(product.terms.price.map(|price| price.to_string()))),
            ("priceCurrency", json!(product.terms.currency)),
            ("shop", json!(shop)),
        ];
        fields.into_iter().for_each(|(name, value)| row[format!("{name}_{side}")] = value);
    }
    row
}

pub fn labelled(sides: [Side; 2], is_match: bool, by: &Reviewer) -> Value {
    let mut row = offers(sides);
    for (Side { cluster, .. }, side) in sides.into_iter().zip(SIDES) {
        // The description is empty, because descriptions are never kept (C9).
        (row[format!("description_{side}")], row[format!("cluster_id_{side}")]) = (Value::Null, json!(cluster));
    }
    let is_hard = is_hard(sides.map(|side| side.product.title()), is_match);
    (row["label"], row["label_source"]) = (json!(u8::from(is_match)), json!(by.source.to_string()));
    (row["labelled_by"], row["category"]) = (json!(by.name), json!(sides[0].product.broad_category()));
    (row["is_hard"], row["is_hard_negative"]) = (json!(is_hard), json!(is_hard && !is_match));
    row
}

/// Whether the titles' word overlap is misleading for this label. It uses only the two titles, so a larger catalog or a
/// new title reader cannot change a test row.
fn is_hard(titles: [String; 2], is_match: bool) -> bool {
    let [one, other] = titles.map(|title| folded_words(&title).into_iter().collect::<HashSet<_>>());
    let shared = one.intersection(&other).count();
    match is_match {
        true => (shared as f32) < HARD_SHARE * (one.len() + other.len() - shared) as f32,
        false => shared as f32 >= HARD_SHARE * one.len().min(other.len()).max(1) as f32,
    }
}

pub fn ditto_line(row: &Value) -> String {
    format!("{}\t{}\t{}", ditto_text(row, SIDES[0]), ditto_text(row, SIDES[1]), row["label"])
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
