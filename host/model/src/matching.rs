//! What matching keeps: offers, their clusters, the links that made those, and people's answers.

use super::Product;
use super::product::rials_in;
use super::title::{OfferFacts, Price};

/// An offer's id in the store. An offer gets a new id when the meaning of its title changes.
pub type OfferId = i64;
pub type ClusterId = i64;
/// The hash of something that offers of one product are likely to share. Only offers of one block are compared.
pub type BlockKey = i64;

/// An offer as its seller wrote it, before its title is parsed.
pub struct WrittenOffer {
    pub name: String,
    pub brand: Option<String>,
    pub gtin: Option<String>,
    pub mpn: Option<String>,
    pub price: Option<Price>,
}

impl WrittenOffer {
    /// The offer of a product. A variant's attributes, such as its capacity, are appended to its name.
    pub fn of(product: &Product) -> Self {
        let attributes = product.attributes.iter().flat_map(|(_, value)| [", ", value.as_str()]);
        let amount = product.terms.price.and_then(|amount| amount.try_into().ok());
        Self {
            name: [product.name.as_str()].into_iter().chain(attributes).collect(),
            brand: product.brand.as_deref().cloned(),
            gtin: product.gtin.as_deref().cloned(),
            mpn: product.mpn.as_deref().cloned(),
            price: comparable_price(amount, product.terms.currency.as_deref().map(String::as_str)),
        }
    }
}

pub fn comparable_price(amount: Option<f64>, currency: Option<&str>) -> Option<Price> {
    let (amount, currency) = (amount.filter(|amount| amount.is_normal() && *amount > 0.0)?, currency?.to_uppercase());
    Some(rials_in(&currency).map_or((amount, currency), |rials| (amount * rials as f64, "IRR".into())))
}

pub struct StoredOffer {
    pub id: OfferId,
    pub shop: String,
    /// The `id` of its row among the shop's products.
    pub product: String,
    pub facts: OfferFacts,
    pub cluster: Option<ClusterId>,
    /// The cluster that it was in before its title changed.
    pub former_cluster: Option<ClusterId>,
    pub price_check: Option<PriceCheck>,
}

/// Two offers that may be one product. The lower id comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    pub offers: (OfferId, OfferId),
    /// Candidates of rank 0 are tried first.
    pub rank: i64,
}

/// A candidate pair that has been tried, with the result.
pub struct OfferLink {
    pub offers: (OfferId, OfferId),
    pub probability: f32,
    pub evidence: Vec<String>,
    /// Whether this link merged the clusters of its two offers.
    pub has_joined: bool,
}

/// How a price compares with those of the cluster's other shops.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum PriceCheck {
    NotCompared,
    InLine,
    TenTimesHigh,
    TenTimesLow,
}

impl PriceCheck {
    pub fn flag(self) -> Option<String> {
        matches!(self, Self::TenTimesHigh | Self::TenTimesLow).then(|| self.to_string())
    }
}

/// Why a person is asked about a pair.
#[derive(Clone, Copy, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Selected {
    /// The pair is part of a random sample of the model's matches, which measures their precision.
    AtRandom,
    AsDoubtful,
}

/// A person's answer about two offers.
pub struct Review {
    /// The lower id comes first.
    pub offers: (OfferId, OfferId),
    pub is_match: bool,
}

pub fn in_order(one: OfferId, other: OfferId) -> (OfferId, OfferId) {
    (one.min(other), one.max(other))
}
