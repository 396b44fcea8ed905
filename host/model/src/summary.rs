//! What a crawl gave, in the few figures that tell whether to trust it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::revisit::ChangeRecord;
use super::{Masked, PageAgreement, Product, ShopFlag, holds_no_site_text, safe_to_store};

holds_no_site_text!(Source, Field, Jump);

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
        /// The flags that the crawl raised. `match` raises others, which are not stored here.
        pub flags: Vec<ShopFlag>,
        pub page_agreement: PageAgreement,
        pub changes: ChangeRecord,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Jump {
    Up,
    Down,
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
