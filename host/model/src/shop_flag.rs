//! The warnings about a shop's data, with what each means and what the operator can do about it.

use serde::{Deserialize, Serialize};

use crate::holds_no_site_text;

/// The order is that in which flags are explained and their settings are chosen: wrong values come first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum ShopFlag {
    TenTimesHigh,
    TenTimesLow,
    OffByTen,
    FeedDiffersFromPages,
    PricesAlike,
    NamesAlike,
    UnitUnverified,
    LowConfidence,
    FewPrices,
    SelectorsIdle,
    UnitCorrected,
}

holds_no_site_text!(ShopFlag);

/// A key of a shop's table in `mehman.toml`, with its line. A line that the operator must fill in is a TOML comment,
/// so that it does no harm if it is pasted as it is.
pub struct SettingLine {
    pub key: &'static str,
    pub line: &'static str,
}

impl ShopFlag {
    /// The number that ranks a shop with these flags for review by a person.
    pub fn suspicion(flags: &[Self]) -> u32 {
        flags.iter().map(|flag| flag.weight()).sum()
    }

    /// How much the flag adds to a shop's suspicion. A wrong value does more harm than a doubtful one, and a doubtful
    /// one more than a missing one.
    fn weight(self) -> u32 {
        match self {
            Self::TenTimesHigh | Self::TenTimesLow | Self::OffByTen => 4,
            Self::FeedDiffersFromPages | Self::PricesAlike | Self::NamesAlike => 4,
            Self::UnitUnverified | Self::LowConfidence => 2,
            Self::FewPrices | Self::SelectorsIdle | Self::UnitCorrected => 1,
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::TenTimesHigh => {
                "At the last `mehman match`, its prices were ten times those of the same products in other shops, or more."
            }
            Self::TenTimesLow => {
                "At the last `mehman match`, its prices were a tenth of those of the same products in other shops, or less."
            }
            Self::OffByTen => "Its prices are too low to be true, or moved about tenfold between two crawls.",
            Self::FeedDiffersFromPages => "Most of its sampled pages show another price than its feed.",
            Self::PricesAlike => "Nearly all its products have one price, which may be another amount on the page.",
            Self::NamesAlike => "Many of its products have one name, which may be the shop's or a heading's.",
            Self::UnitUnverified => "Its pages often do not say whether a price is in toman or in rials.",
            Self::LowConfidence => "The page reader is unsure of most of its prices.",
            Self::FewPrices => "Most of its products that are for sale have no price.",
            Self::SelectorsIdle => "It is read by its feed, so the selectors that are set for it do nothing.",
            Self::UnitCorrected => "Its feed names the wrong unit, and its rows have been given that of its pages.",
        }
    }

    pub fn remedy(self) -> &'static str {
        match self {
            Self::TenTimesHigh | Self::TenTimesLow => {
                "Check the unit on its site, set its currency, crawl it again and run `mehman match` again."
            }
            Self::OffByTen | Self::UnitUnverified => {
                "Set its currency to the unit on its site (IRT is toman, IRR rials, IRHT a thousand toman), and crawl it again."
            }
            Self::FeedDiffersFromPages => "If the pages are right, have it read by its pages, and crawl it again.",
            Self::PricesAlike | Self::LowConfidence => {
                "Compare a few rows with their pages. If they are wrong, set or correct its price selector and crawl it again."
            }
            Self::NamesAlike => {
                "Compare a few rows with their pages. If they are wrong, set or correct its name selector and crawl it again."
            }
            Self::FewPrices => "If buyers do see prices, set or correct its price selector and crawl it again.",
            Self::SelectorsIdle => "Have it read by its pages, or delete the selectors.",
            Self::UnitCorrected => "Nothing needs doing.",
        }
    }

    /// The setting that carries out the remedy. `unit` is the currency that the shop's rows have now.
    pub fn setting(self, unit: Option<&str>) -> Option<SettingLine> {
        let (key, line) = match self {
            Self::TenTimesHigh if unit == Some("IRT") => ("currency", r#"currency = "IRR"  # rials"#),
            Self::TenTimesLow if unit == Some("IRR") => ("currency", r#"currency = "IRT"  # toman"#),
            Self::TenTimesLow if unit == Some("IRT") => ("currency", r#"currency = "IRHT"  # a thousand toman"#),
            Self::TenTimesHigh | Self::TenTimesLow | Self::OffByTen | Self::UnitUnverified => {
                ("currency", r#"# currency = "IRT"  # or IRR, or IRHT"#)
            }
            Self::FeedDiffersFromPages | Self::SelectorsIdle => ("pages_only", "pages_only = true"),
            Self::PricesAlike | Self::LowConfidence | Self::FewPrices => {
                ("price_selector", r#"# price_selector = ".price""#)
            }
            Self::NamesAlike => ("name_selector", r#"# name_selector = "h1""#),
            Self::UnitCorrected => return None,
        };
        Some(SettingLine { key, line })
    }
}
