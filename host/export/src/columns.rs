//! The columns of each table. A new one goes at the end. `docs/formats.md` explains them.

use Kind::{Amount, Flag, Fraction, Object, Rials, Text, Texts, Time, Whole};

use std::sync::LazyLock;

use matching::stored::sheet::{ANSWER_COLUMN, PAIR_COLUMN, REVIEWER_COLUMN};

#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    Whole,
    Fraction,
    Flag,
    Time,
    Texts,
    /// An object or a list of objects, which CSV and Parquet hold as JSON text.
    Object,
    /// A Parquet-only column with the named money field as a number: whole rials here, and a float for `Amount`. JSON
    /// and CSV hold money as text.
    Rials(&'static str),
    Amount(&'static str),
}

impl Kind {
    pub fn is_parquet_only(self) -> bool {
        matches!(self, Rials(_) | Amount(_))
    }

    pub fn parquet_type(self) -> &'static str {
        match self {
            Text => "string",
            Whole | Rials(_) => "int64",
            Fraction | Amount(_) => "float64",
            Flag => "bool",
            Time => "timestamp, UTC",
            Texts => "list of strings",
            Object => "string of JSON",
        }
    }
}

pub type Columns = [(&'static str, Kind)];

#[rustfmt::skip]
pub const PRODUCTS: &Columns = &[
    ("shop", Text), ("id", Text), ("parent_id", Text), ("sku", Text), ("name", Text), ("normal_name", Text),
    ("price", Text), ("regular_price", Text), ("currency", Text), ("price_irr", Text), ("availability", Text),
    ("categories", Texts), ("brand", Text), ("gtin", Text), ("attributes", Object), ("url", Text), ("source", Text),
    ("confidence", Fraction), ("flags", Texts), ("extra", Object), ("module", Text), ("first_seen", Time),
    ("last_seen", Time), ("gone", Flag), ("gone_at", Time), ("split", Text), ("mpn", Text), ("category_path", Texts),
    ("specs", Object), ("price_rials", Rials("price_irr")), ("price_amount", Amount("price")),
    ("regular_price_amount", Amount("regular_price")),
];
#[rustfmt::skip]
pub const TITLES: &Columns = &[
    ("shop", Text), ("id", Text), ("name", Text), ("split", Text), ("brand", Text), ("brand_id", Text), ("kind", Text),
    ("model", Text), ("codes", Texts), ("quantities", Object), ("colours", Texts), ("condition", Text), ("fits", Text),
    ("comes_with", Text),
];
/// A dataset's products also have their titles' facts.
pub static DATASET_PRODUCTS: LazyLock<Vec<(&str, Kind)>> = LazyLock::new(|| {
    let facts = TITLES.iter().skip_while(|(name, _)| *name != "brand").skip(1);
    PRODUCTS.iter().chain([&("title_brand", Text)]).chain(facts).copied().collect()
});
#[rustfmt::skip]
pub const WHOLE_PRODUCTS: &Columns = &[
    ("shop", Text), ("id", Text), ("sku", Text), ("name", Text), ("normal_name", Text), ("variants", Whole),
    ("price", Text), ("highest_price", Text), ("currency", Text), ("price_irr", Text), ("availability", Text),
    ("categories", Texts), ("category_path", Texts), ("brand", Text), ("gtin", Text), ("mpn", Text), ("specs", Object),
    ("url", Text), ("source", Text), ("confidence", Fraction), ("first_seen", Time), ("last_seen", Time), ("gone", Flag),
    ("split", Text), ("price_rials", Rials("price_irr")), ("price_amount", Amount("price")),
    ("highest_price_amount", Amount("highest_price")),
];
#[rustfmt::skip]
pub const SHOPS: &Columns = &[
    ("site", Text), ("shop", Text), ("outcome", Text), ("reason", Text), ("platform", Text), ("title", Text),
    ("trust_seal", Text), ("products", Whole), ("alias_of", Text), ("fetched", Whole), ("advertised", Whole),
    ("malformed", Whole), ("pages_failed", Whole), ("pages_closed", Whole), ("requests", Whole), ("resumable", Flag),
    ("visited_at", Time), ("split", Text), ("source", Text), ("source_reason", Text), ("fill_rates", Object),
    ("median_price_irr", Text), ("new", Whole), ("changed", Whole), ("gone", Whole), ("flags", Texts),
    ("suspicion", Whole), ("median_price_rials", Rials("median_price_irr")), ("page_agreement", Object),
    ("pages_skipped", Whole),
];
#[rustfmt::skip]
pub const HISTORY: &Columns = &[
    ("shop", Text), ("id", Text), ("price", Text), ("regular_price", Text), ("currency", Text), ("price_irr", Text),
    ("availability", Text), ("first_seen", Time), ("last_seen", Time), ("split", Text),
    ("price_rials", Rials("price_irr")), ("price_amount", Amount("price")),
    ("regular_price_amount", Amount("regular_price")),
];
#[rustfmt::skip]
pub const PAIRS: &Columns = &[
    ("gtin", Text), ("shop_a", Text), ("id_a", Text), ("name_a", Text), ("price_irr_a", Text),
    ("shop_b", Text), ("id_b", Text), ("name_b", Text), ("price_irr_b", Text), ("split", Text),
    ("price_rials_a", Rials("price_irr_a")), ("price_rials_b", Rials("price_irr_b")),
];
pub const SAMPLES: &Columns = &[("shop", Text), ("url", Text), ("kept_at", Time), ("html", Text), ("split", Text)];
#[rustfmt::skip]
pub const CLUSTERS: &Columns = &[
    ("cluster", Whole), ("size", Whole), ("shop", Text), ("id", Text), ("name", Text), ("brand", Text), ("gtin", Text),
    ("price_irr", Text), ("url", Text), ("flags", Texts), ("split", Text), ("price_rials", Rials("price_irr")),
];
#[rustfmt::skip]
pub const LINKS: &Columns = &[
    ("shop_a", Text), ("id_a", Text), ("name_a", Text), ("shop_b", Text), ("id_b", Text), ("name_b", Text),
    ("probability", Fraction), ("evidence", Texts), ("cluster", Whole),
];
#[rustfmt::skip]
pub const REVIEW: &Columns = &[
    (ANSWER_COLUMN, Text), ("name_a", Text), ("name_b", Text), ("price_irr_a", Text), ("price_irr_b", Text),
    ("url_a", Text), ("url_b", Text), (PAIR_COLUMN, Text), (REVIEWER_COLUMN, Text),
];
/// WDC Products' columns, and then ours.
#[rustfmt::skip]
pub const BENCHMARK: &Columns = &[
    ("id_left", Whole), ("brand_left", Text), ("title_left", Text), ("description_left", Text), ("price_left", Text),
    ("priceCurrency_left", Text), ("cluster_id_left", Whole),
    ("id_right", Whole), ("brand_right", Text), ("title_right", Text), ("description_right", Text), ("price_right", Text),
    ("priceCurrency_right", Text), ("cluster_id_right", Whole),
    ("pair_id", Text), ("label", Whole), ("is_hard_negative", Flag),
    ("label_source", Text), ("probability", Fraction), ("evidence", Texts), ("shop_left", Text), ("shop_right", Text),
    ("labelled_by", Text), ("category", Text), ("is_hard", Flag),
];
#[rustfmt::skip]
pub const CANDIDATES: &Columns = &[
    ("pair_id", Text),
    ("id_left", Whole), ("brand_left", Text), ("title_left", Text), ("price_left", Text), ("priceCurrency_left", Text),
    ("shop_left", Text),
    ("id_right", Whole), ("brand_right", Text), ("title_right", Text), ("price_right", Text), ("priceCurrency_right", Text),
    ("shop_right", Text),
];
pub const LABELLED_TITLES: &Columns =
    &[("id", Text), ("title", Text), ("label", Text), ("shop", Text), ("category", Text), ("is_hard", Flag)];
#[rustfmt::skip]
pub const AUDITS: &Columns = &[
    ("site", Text), ("score", Whole), ("found", Whole), ("customers", Whole), ("critical", Whole), ("high", Whole),
    ("medium", Whole), ("low", Whole), ("top_findings", Texts), ("outcome", Text), ("reason", Text),
    ("checked_at", Time), ("platform", Text), ("account", Text),
];
