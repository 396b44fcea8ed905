//! The trainer's inputs: files of offers, of pairs and of titles with brands, and the project's own examples.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};
use matching::catalog::Intake;
use model::matching::{WrittenOffer, comparable_price};
use model::title::TitleReading;
use sandbox::Sandbox;
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// The products are dealt into this many folds, and each fold is scored by a model that was fitted on the others.
pub const FOLDS: usize = 3;

static SANDBOX: LazyLock<Arc<Sandbox>> =
    LazyLock::new(|| Sandbox::new(&Default::default()).expect("the sandbox starts with default settings"));

#[derive(Clone, Default)]
pub struct Listing {
    pub shop: String,
    /// The same for all listings of one product.
    pub label: Option<String>,
    pub offer: WrittenOffer,
    pub reading: TitleReading,
    /// The project's own examples are in no fold, and so are always fitted on.
    pub fold: Option<usize>,
}

pub struct Set {
    pub name: String,
    pub listings: Vec<Listing>,
    /// For a file of pairs, whether each two listings in turn are a match.
    pub matches: Vec<bool>,
}

#[derive(Default, Deserialize)]
struct OfferLine {
    name: String,
    #[serde(default)]
    shop: String,
    label: Option<String>,
    brand: Option<String>,
    price: Option<String>,
    currency: Option<String>,
}

#[derive(Deserialize)]
struct PairLine {
    a: OfferLine,
    b: OfferLine,
    label: u8,
}

impl Set {
    pub fn of_offers(file: &Path) -> Result<Self> {
        Self::new(name(file), json_lines(file)?, Vec::new())
    }

    /// Deals the products into folds by their titles, or `by_kind` by their titles' first words. A fold's kinds of thing
    /// are then new to its model.
    pub fn deal(&mut self, by_kind: bool) {
        let mut folds = HashMap::new();
        for listing in &mut self.listings {
            let first_word = listing.reading.words.first().map(|word| &word.text).filter(|_| by_kind);
            let fold = fold_of(first_word.unwrap_or(&listing.offer.title));
            listing.fold = Some(listing.label.clone().map_or(fold, |label| *folds.entry(label).or_insert(fold)));
        }
    }

    pub fn of_pairs(file: &Path) -> Result<Self> {
        let lines: Vec<PairLine> = json_lines(file)?;
        let matches = lines.iter().map(|line| line.label == 1).collect();
        Self::new(name(file), lines.into_iter().flat_map(|line| [line.a, line.b]).collect(), matches)
    }

    /// Pairs every two titles in each paragraph of `examples/titles.txt`. Titles on the same line are a match.
    pub fn examples() -> Result<Self> {
        let (mut lines, mut matches) = (Vec::new(), Vec::new());
        for family in include_str!("../../examples/titles.txt").split("\n\n").filter(|family| !family.starts_with('#'))
        {
            let products = family.lines().enumerate();
            let titles: Vec<_> =
                products.flat_map(|(product, line)| line.split(" = ").map(move |it| (product, it))).collect();
            for (index, (product, name)) in titles.iter().enumerate() {
                for (other_product, other_name) in &titles[..index] {
                    lines.extend(
                        [name, other_name].map(|name| OfferLine { name: name.to_string(), ..OfferLine::default() }),
                    );
                    matches.push(product == other_product);
                }
            }
        }
        Self::new("the project's examples".into(), lines, matches)
    }

    fn new(name: String, lines: Vec<OfferLine>, matches: Vec<bool>) -> Result<Self> {
        let written = |line: &OfferLine| WrittenOffer {
            title: line.name.clone(),
            brand: line.brand.clone(),
            price: comparable_price(line.price.as_ref().and_then(|price| price.parse().ok()), line.currency.as_deref()),
            ..WrittenOffer::default()
        };
        let offers: Vec<_> = lines.iter().map(written).collect();
        let readings = SANDBOX.read_titles(&offers)?;
        let listing = |((line, offer), reading): ((OfferLine, _), _)| Listing {
            shop: line.shop,
            label: line.label,
            offer,
            reading,
            fold: None,
        };
        Ok(Self { name, listings: lines.into_iter().zip(offers).zip(readings).map(listing).collect(), matches })
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&[Listing], bool)> {
        self.listings.chunks(2).zip(self.matches.iter().copied())
    }

    /// Adds the listings for their words to be counted. A labelled set is dealt into shops that list no product twice,
    /// so that its labels teach what a real shop's listings would.
    pub fn add_for_counting(&self, intake: &mut Intake, is_counted: impl Fn(&Listing) -> bool) {
        let mut seen = HashMap::<&str, usize>::new();
        for (index, listing) in self.listings.iter().enumerate().filter(|(_, listing)| is_counted(listing)) {
            let shop = match &listing.label {
                Some(label) => seen.entry(label).and_modify(|count| *count += 1).or_default().to_string(),
                None if listing.shop.is_empty() => index.to_string(),
                None => listing.shop.clone(),
            };
            intake.add(&format!("{} {shop}", self.name), &listing.offer, &listing.reading);
        }
    }
}

pub fn fold_of(text: &str) -> usize {
    model::digest(text.as_bytes()).rem_euclid(FOLDS as i64) as usize
}

fn name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into()
}

fn json_lines<Line: DeserializeOwned>(file: &Path) -> Result<Vec<Line>> {
    let text =
        String::from_utf8(crate::files::read(file)?).with_context(|| format!("{} is not UTF-8", file.display()))?;
    let parsed =
        |(line, number)| serde_json::from_str(line).with_context(|| format!("{}, line {number}", file.display()));
    crate::files::lines(&text).map(parsed).collect()
}
