//! What matching keeps: offers, their clusters, and the links that made those.

use super::Product;
use super::product::rials_in;

/// An offer's id in the store. It lasts as long as the offer's product row does.
pub type OfferId = i64;
pub type ClusterId = i64;

/// An amount above zero, and its currency. Iranian units are converted to rials.
pub type Price = (f64, String);

/// An offer as its seller wrote it, before its title is read.
#[derive(Clone, Default)]
pub struct WrittenOffer {
    /// The name, and then each of a variant's options on a line of its own.
    pub title: String,
    pub brand: Option<String>,
    /// The shop's narrowest category.
    pub category: Option<String>,
    pub gtin: Option<String>,
    pub mpn: Option<String>,
    pub price: Option<Price>,
}

impl WrittenOffer {
    pub fn of(product: &Product) -> Self {
        let options = product.attributes.iter().flat_map(|(name, value)| ["\n", name.as_str(), " ", value.as_str()]);
        let amount = product.terms.price.and_then(|amount| amount.try_into().ok());
        Self {
            title: [product.name.as_str()].into_iter().chain(options).collect(),
            brand: product.brand.as_deref().cloned(),
            category: product.category_path.last().or(product.categories.last()).map(ToString::to_string),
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
    pub cluster: Option<ClusterId>,
    pub price_check: Option<PriceCheck>,
}

/// A pair of offers that joined their clusters.
#[derive(Hash)]
pub struct OfferLink {
    /// The lower id comes first.
    pub offers: (OfferId, OfferId),
    /// The probability that the two are one product.
    pub thousandths: u16,
    pub evidence: Vec<String>,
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

pub fn in_order(one: OfferId, other: OfferId) -> (OfferId, OfferId) {
    (one.min(other), one.max(other))
}
