//! A product as an extractor reads it, and as the catalog follows it from crawl to crawl.

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use super::{Masked, PageKey, holds_no_site_text, safe_to_store};
use crate::clock::{DAY, Millis};

/// The value of each Iranian currency unit in rials.
const RIALS: [(&str, i64); 4] = [("IRR", 1), ("IRT", 10), ("IRHR", 1000), ("IRHT", 10_000)];

pub(super) fn rials_in(unit: &str) -> Option<i64> {
    RIALS.iter().find(|(name, _)| *name == unit).map(|(_, rials)| *rials)
}

safe_to_store! {
    /// One thing that can be bought: a product without variants, or one variant. `docs/formats.md` explains the fields.
    ///
    /// This struct is stored as JSON, so a field may be added but never renamed.
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[serde(default)]
    pub struct Product {
        #[serde(rename = "id")]
        pub platform_id: Option<Masked>,
        pub parent_id: Option<Masked>,
        pub sku: Option<Masked>,
        pub name: Masked,
        pub normal_name: Option<Masked>,
        #[serde(flatten)]
        pub terms: Terms,
        pub categories: Vec<Masked>,
        pub category_path: Vec<Masked>,
        pub brand: Option<Masked>,
        pub gtin: Option<Masked>,
        pub mpn: Option<Masked>,
        pub specs: Vec<(Masked, Masked)>,
        pub attributes: Vec<(Masked, Masked)>,
        pub url: Option<Masked>,
        pub source: Masked,
        pub confidence: Option<f64>,
        pub flags: Vec<ProductFlag>,
        pub extra: Vec<(Masked, Masked)>,
    }

    /// Price and stock: the part of a product that has a history.
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    pub struct Terms {
        pub price: Option<Decimal>,
        pub regular_price: Option<Decimal>,
        pub currency: Option<Masked>,
        pub availability: Option<Availability>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Availability {
    InStock,
    OutOfStock,
    Backorder,
    Preorder,
}

/// `wit/catalog.wit` explains each flag.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ProductFlag {
    MarkupDisagrees,
    StockMarkupDisagrees,
    UnitUnverified,
    PriceUncertain,
    PriceRange,
    SkuInferred,
    VariantsUnread,
}

holds_no_site_text!(Availability, ProductFlag, Fields, MatchKeys);

impl Product {
    pub fn has_flag(&self, flag: ProductFlag) -> bool {
        self.flags.contains(&flag)
    }

    pub fn is_variant(&self) -> bool {
        self.parent_id.is_some() || !self.attributes.is_empty()
    }

    /// The SKU, unless it is only a guess.
    pub fn stated_sku(&self) -> Option<&Masked> {
        self.sku.as_ref().filter(|_| !self.has_flag(ProductFlag::SkuInferred))
    }

    /// The name, and after it the options that make the product a variant.
    pub fn title(&self) -> String {
        let options = self.attributes.iter().flat_map(|(_, value)| [", ", value.as_str()]);
        [self.name.as_str()].into_iter().chain(options).collect()
    }

    /// A coarse group for spreading and reporting pairs: the shop's top category, or else the name's first word.
    pub fn broad_category(&self) -> &str {
        let top = self.category_path.first().or(self.categories.first());
        top.map(|name| name.as_str()).or(self.name.split_whitespace().next()).unwrap_or_default()
    }

    /// The name without differences of spelling and typography.
    pub fn comparable_name(&self) -> String {
        self.normal_name.as_ref().unwrap_or(&self.name).to_lowercase()
    }

    /// What sets this variant apart. The attributes' names are left out, since a feed and a page word them differently.
    pub fn comparable_attributes(&self) -> Vec<String> {
        // Values are split at `/`, because a page may join values that a feed lists separately, as in `S / Red`.
        let values = self.attributes.iter().flat_map(|(_, value)| value.split('/'));
        let mut values: Vec<_> = values.map(|value| value.trim().to_lowercase()).collect();
        values.sort();
        values
    }
}

impl Terms {
    /// Converts an amount in the currency of these terms to rials. None for a foreign or unknown currency.
    pub fn in_rials(&self, amount: Decimal) -> Option<Decimal> {
        Some(amount.checked_mul(rials_in(self.currency.as_ref()?)?.into())?.normalize())
    }

    pub fn price_in_rials(&self) -> Option<Decimal> {
        self.in_rials(self.price?)
    }

    /// Whether `other` has the same price figure in another currency unit. A shop that really changes its unit changes
    /// the figure too.
    pub fn differs_only_in_unit(&self, other: &Self) -> bool {
        self.price.is_some_and(|price| !price.is_zero())
            && self.price == other.price
            && other.currency.is_some()
            && self.currency != other.currency
    }
}

safe_to_store! {
    /// A product with what the store knows of its past.
    #[derive(Clone, Debug, Default, PartialEq)]
    pub struct StoredProduct {
        pub shop: Masked,
        /// The exported `id`. It never changes.
        pub id: Masked,
        /// The id that the product would get if it were new today, if that differs from `id`, as after a change of
        /// address.
        pub found_as: Option<Masked>,
        pub match_keys: MatchKeys,
        /// The page that it was last read from or, from a feed, the page that the feed names.
        pub page: PageKey,
        /// The last crawl that saw it, or that had a reason not to count it as missing.
        pub crawl: Millis,
        pub product: Product,
        /// The fields whose values came from a feed. The others came from a page.
        pub from_feed: Fields,
        /// The hash of the module that read it.
        pub module: Masked,
        pub terms_since: Millis,
        pub first_seen: Millis,
        pub last_seen: Millis,
        pub gone_at: Option<Millis>,
        /// For a product of a feed: when its own page was last read.
        pub page_read_at: Option<Millis>,
        /// When a feed last listed it.
        pub feed_seen_at: Option<Millis>,
        /// When a visit first failed to see it, if no visit has seen it since.
        pub missed_since: Option<Millis>,
    }
}

/// What the end of a visit means for the live products that the visit did not see.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Absence {
    /// Nothing is concluded, because the visit did not look for all of the products.
    #[default]
    Unknown,
    /// The products are marked as missed by a visit that began at `since`. They are marked gone once they have been
    /// missed for `LONGEST`.
    Doubted { since: Millis },
    /// The crawl has seen the whole shop, so the products are gone. A product whose own page could not be read is only
    /// marked as missed.
    Certain,
}

impl Absence {
    /// A product that is missed for this long is marked gone. The wait outlasts a broken sitemap or an unpaid hosting
    /// bill.
    pub const LONGEST: Millis = 60 * DAY;
}

impl StoredProduct {
    /// The id under which the product was last found.
    pub fn current_id(&self) -> &Masked {
        self.found_as.as_ref().unwrap_or(&self.id)
    }

    pub fn current_period(&self) -> Period {
        Period { terms: self.product.terms.clone(), first_seen: self.terms_since, last_seen: self.last_seen }
    }
}

/// Hashes by which a product is found again after its id and its address have changed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MatchKeys {
    pub name: Option<i64>,
    /// The hash of the SKU, else of the GTIN.
    pub code: Option<i64>,
}

bitflags::bitflags! {
    /// The parts of a product that a feed and a page may each supply. The bits are stored, so add new ones at the end.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct Fields: i64 {
        /// The product itself: a feed has listed it at some time.
        const ROW = 1;
        const PLATFORM_ID = 1 << 1;
        const PARENT_ID = 1 << 2;
        const SKU = 1 << 3;
        const NAME = 1 << 4;
        const TERMS = 1 << 5;
        const CATEGORIES = 1 << 6;
        const BRAND = 1 << 7;
        const GTIN = 1 << 8;
        const ATTRIBUTES = 1 << 9;
        const URL = 1 << 10;
        const MPN = 1 << 11;
        const CATEGORY_PATH = 1 << 12;
        const SPECS = 1 << 13;
    }
}

safe_to_store! {
    /// A product's price and stock, with the first and the last time that they were seen.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Period {
        pub terms: Terms,
        pub first_seen: Millis,
        pub last_seen: Millis,
    }
}
