//! Labelled pairs of offers: from a file, and from the project's own examples.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};
use serde::Deserialize;

use model::matching::WrittenOffer;
use model::title::OfferFacts;
use sandbox::Sandbox;

static SANDBOX: LazyLock<Arc<Sandbox>> =
    LazyLock::new(|| Sandbox::new(&Default::default()).expect("the sandbox starts with default settings"));

pub struct Pair {
    pub a: OfferFacts,
    pub b: OfferFacts,
    pub is_match: bool,
    pub titles: String,
}

#[derive(Deserialize)]
struct Line {
    a: Written,
    b: Written,
    label: u8,
}

#[derive(Clone, Default, Deserialize)]
struct Written {
    name: String,
    brand: Option<String>,
    price: Option<String>,
    currency: Option<String>,
}

pub fn read(file: &Path) -> Result<Vec<Pair>> {
    let text =
        String::from_utf8(crate::files::read(file)?).with_context(|| format!("{} is not UTF-8", file.display()))?;
    let pair = |(line, number)| {
        let Line { a, b, label } =
            serde_json::from_str(line).with_context(|| format!("{}, line {number}", file.display()))?;
        Ok(pair(a, b, label == 1))
    };
    crate::files::lines(&text).map(pair).collect()
}

/// Every two titles of one family. Those of one line are a match.
pub fn examples() -> Vec<Pair> {
    let mut pairs = Vec::new();
    for family in include_str!("../../examples/titles.txt").split("\n\n").filter(|family| !family.starts_with('#')) {
        let titles: Vec<_> = family
            .lines()
            .enumerate()
            .flat_map(|(product, line)| line.split(" = ").map(move |name| (product, name)))
            .collect();
        let offer = |name: &str| Written { name: name.into(), ..Written::default() };
        for (index, (product, name)) in titles.iter().enumerate() {
            pairs.extend(
                titles[..index]
                    .iter()
                    .map(|(other, other_name)| pair(offer(name), offer(other_name), product == other)),
            );
        }
    }
    pairs
}

fn pair(a: Written, b: Written, is_match: bool) -> Pair {
    Pair { titles: format!("{} | {}", a.name, b.name), a: offer(a), b: offer(b), is_match }
}

fn offer(Written { name, brand, price, currency }: Written) -> OfferFacts {
    let price = price.and_then(|price| price.parse().ok()).filter(|price| *price > 0.0).zip(currency);
    let written = WrittenOffer { name, brand, price, gtin: None, mpn: None };
    SANDBOX.read_offers(&[written]).expect("the built-in module reads any title").remove(0)
}
