//! The section `[catalog]`, with the settings of single shops. `docs/configuration.md` explains each key.

use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::path::PathBuf;

use serde::Deserialize;

use super::{Seconds, UserAgent};
use model::site::without_www;
use model::{Pairs, Site};

const MAX_WEIGHTS_BYTES: usize = 256 << 10;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Catalog {
    pub user_agent: UserAgent,
    pub exclude: Vec<Site>,
    pub link_budget: u32,
    pub max_requests: u32,
    pub max_products: Option<NonZeroU64>,
    pub robots_refresh: Seconds,
    pub specs: bool,
    pub feed_pages: FeedPages,
    pub weights: Option<Weights>,
    #[serde(deserialize_with = "by_shop_name")]
    shops: BTreeMap<String, ShopSettings>,
}

impl Default for Catalog {
    fn default() -> Self {
        Self {
            user_agent: UserAgent("KalagardBot/0.1 (+https://dokkan.digital/bot)".into()),
            exclude: Vec::new(),
            link_budget: 500,
            max_requests: 250_000,
            max_products: None,
            robots_refresh: Seconds::whole(12 * 60 * 60),
            specs: false,
            feed_pages: FeedPages::default(),
            weights: None,
            shops: BTreeMap::new(),
        }
    }
}

/// Which product pages are read in a shop whose feed gives its products.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FeedPages {
    None,
    Sample,
    /// A sample, and then each page once if the sample has identifiers that the feed lacks.
    #[default]
    AsNeeded,
}

/// The text of a file of the extractor's weights.
#[derive(Deserialize)]
#[serde(try_from = "PathBuf")]
pub struct Weights(pub String);

impl TryFrom<PathBuf> for Weights {
    type Error = String;

    fn try_from(file: PathBuf) -> Result<Self, String> {
        let bytes = files::read(&file, MAX_WEIGHTS_BYTES).map_err(|error| format!("{error:#}"))?;
        Ok(Self(files::decode(&bytes)))
    }
}

/// The currency unit of a shop's prices, as the operator has written it in the settings.
#[derive(Clone, PartialEq, serde::Serialize, Deserialize)]
pub struct Currency(pub String);

model::holds_no_site_text!(Currency);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ShopSettings {
    /// Whether to skip the shop's feed and read only its pages.
    pub pages_only: bool,
    /// The file of an extractor module that is used only for this shop.
    pub module: Option<PathBuf>,
    pub currency: Option<Currency>,
    pub name_selector: Option<String>,
    pub price_selector: Option<String>,
    pub sku_selector: Option<String>,
    pub availability_selector: Option<String>,
    pub brand_selector: Option<String>,
    pub gtin_selector: Option<String>,
    pub category_selector: Option<String>,
}

impl Catalog {
    pub fn shop(&self, site: &Site) -> Option<&ShopSettings> {
        self.shops.get(&site.shop_name()).or_else(|| self.shops.get(without_www(site.root().host())))
    }

    pub fn module_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.shops.values().filter_map(|shop| shop.module.as_ref())
    }
}

impl ShopSettings {
    /// The settings that outrank what the shop's pages say, each with its name.
    pub fn overrides(&self) -> Pairs {
        let given = [
            ("currency", &self.currency.clone().map(|currency| currency.0)),
            ("name-selector", &self.name_selector),
            ("price-selector", &self.price_selector),
            ("sku-selector", &self.sku_selector),
            ("availability-selector", &self.availability_selector),
            ("brand-selector", &self.brand_selector),
            ("gtin-selector", &self.gtin_selector),
            ("category-selector", &self.category_selector),
        ];
        given.into_iter().filter_map(|(name, value)| Some((name.into(), value.clone()?))).collect()
    }

    pub fn has_selectors(&self) -> bool {
        self.overrides().iter().any(|(name, _)| name.ends_with("-selector"))
    }
}

fn by_shop_name<'de, D: serde::Deserializer<'de>>(table: D) -> Result<BTreeMap<String, ShopSettings>, D::Error> {
    let named = |(name, shop): (String, _)| match name.parse::<Site>() {
        Ok(site) => Ok((site.shop_name(), shop)),
        Err(fault) => Err(serde::de::Error::custom(format!("{name}: {fault}"))),
    };
    BTreeMap::deserialize(table)?.into_iter().map(named).collect()
}
