//! What a crawl gave, in the few figures that tell whether to trust it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Masked, Product, holds_no_site_text, safe_to_store};

holds_no_site_text!(Source, Field, Jump, ShopFlag);

safe_to_store! {
    /// The summary of a crawl. It is stored as JSON, so a new field needs a default. It holds none of the shop's text.
    #[derive(Clone, Default, Serialize, Deserialize)]
    #[serde(default)]
    pub struct Summary {
        /// Where most of the products came from.
        pub source: Option<Source>,
        /// Why the cheaper sources could not be used, in Mehman's own words.
        pub source_reason: Option<Masked>,
        /// The share of live rows that have each field.
        pub fill_rates: BTreeMap<Field, f64>,
        /// The median price of the live rows that are priced in an Iranian unit.
        pub median_price_rials: Option<i64>,
        /// The median of the last crawl that had one. The next crawl's is compared with it.
        pub last_median_rials: Option<i64>,
        /// The direction of a tenfold jump in prices. It stays set until they jump back or the operator settles their
        /// unit.
        pub open_jump: Option<Jump>,
        pub new: u64,
        /// How many products changed in price or stock.
        pub changed: u64,
        pub gone: u64,
        pub flags: Vec<ShopFlag>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Jump {
    Up,
    Down,
}

impl Summary {
    /// A score that ranks shops for review by a person: the sum of the weights of their flags.
    pub fn suspicion(&self) -> u32 {
        self.flags.iter().map(|flag| flag.weight()).sum()
    }
}

/// The sources of products, the cheapest and surest first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Source {
    Feed,
    Sitemaps,
    Links,
}

/// The fields that a row may lack.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Field {
    Price,
    Availability,
    Sku,
    Brand,
    Gtin,
    Mpn,
    CategoryPath,
    Specs,
}

impl Field {
    pub fn is_in(self, product: &Product) -> bool {
        match self {
            Self::Price => product.terms.price.is_some(),
            Self::Availability => product.terms.availability.is_some(),
            Self::Sku => product.sku.is_some(),
            Self::Brand => product.brand.is_some(),
            Self::Gtin => product.gtin.is_some(),
            Self::Mpn => product.mpn.is_some(),
            Self::CategoryPath => !product.category_path.is_empty(),
            Self::Specs => !product.specs.is_empty(),
        }
    }
}

/// A warning about a shop's data. `docs/dataset.md` says what to do about each.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum ShopFlag {
    OffByTen,
    FeedDiffersFromPages,
    PricesAlike,
    NamesAlike,
    UnitUnverified,
    FewPrices,
    LowConfidence,
    SelectorsIdle,
    UnitCorrected,
}

impl ShopFlag {
    /// The flag's weight in `suspicion`. A wrong value does more harm than a doubtful one, and a doubtful one more than
    /// a missing one.
    fn weight(self) -> u32 {
        match self {
            Self::OffByTen | Self::FeedDiffersFromPages | Self::PricesAlike | Self::NamesAlike => 4,
            Self::UnitUnverified | Self::LowConfidence => 2,
            Self::FewPrices | Self::SelectorsIdle | Self::UnitCorrected => 1,
        }
    }
}
