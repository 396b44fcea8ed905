//! A shop's size and flags. `catalog`, `status`, the overview and the export all take them from here.

use anyhow::Result;
use model::{Product, Shop, ShopFlag, Source};
use serde_json::json;
use store::Store;

#[derive(Clone)]
pub struct Assessment {
    pub name: String,
    /// The shop's rows that are not gone.
    pub products: i64,
    /// The flags of the last whole crawl, followed by the flag that the last `match` raised, if any.
    pub flags: Vec<ShopFlag>,
    is_read_by_feed: bool,
    /// One row of a flagged shop, for the operator to compare with its page.
    example: Option<Product>,
}

impl Assessment {
    pub async fn of(store: &Store, shop: &Shop) -> Result<Self> {
        let summary = shop.summary.as_ref();
        let mut flags = summary.map(|summary| summary.flags.clone()).unwrap_or_default();
        flags.extend(matching::stored::prices::shop_flag(store, &shop.name).await?);
        Ok(Self {
            example: None,
            name: shop.name.to_string(),
            products: store.products.count(&shop.name).await?,
            flags,
            is_read_by_feed: summary.is_some_and(|summary| summary.source == Some(Source::Feed)),
        })
    }

    /// Like `of`, but also loads one product of a flagged shop, which `example` and `settings` need.
    pub async fn with_example(store: &Store, shop: &Shop) -> Result<Self> {
        let assessment = Self::of(store, shop).await?;
        let rows = if assessment.flags.is_empty() { Vec::new() } else { store.products.after(&shop.name, "").await? };
        let example = rows.into_iter().min_by_key(|row| (row.gone_at.is_some(), row.product.terms.price.is_none()));
        Ok(Self { example: example.map(|row| row.product), ..assessment })
    }

    /// The number that ranks shops for review by a person.
    pub fn suspicion(&self) -> u32 {
        ShopFlag::suspicion(&self.flags)
    }

    pub fn flag_names(&self) -> String {
        self.flags.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
    }

    /// The stored price of one product, and its page's address.
    pub fn example(&self) -> Option<(String, &str)> {
        let product = self.example.as_ref()?;
        let unit = product.terms.currency.as_deref().map_or("of no unit", |unit| unit);
        let price = product.terms.price.map_or("no price".into(), |price| format!("{price} {unit}"));
        Some((price, product.url.as_deref()?))
    }

    /// The shop's table for `mehman.toml`, with the settings that its flags' remedies call for.
    pub fn settings(&self) -> Option<String> {
        let mut flags = self.flags.clone();
        flags.sort();
        let mut settings = Vec::<model::SettingLine>::new();
        let unit = self.example.as_ref().and_then(|product| product.terms.currency.as_ref()).map(|unit| unit.as_str());
        for setting in flags.into_iter().filter_map(|flag| flag.setting(unit)) {
            if settings.iter().all(|earlier| earlier.key != setting.key) {
                settings.push(setting);
            }
        }
        let has_selector = settings.iter().any(|setting| setting.key.ends_with("_selector"));
        let needs_pages =
            has_selector && self.is_read_by_feed && settings.iter().all(|setting| setting.key != "pages_only");
        let mut lines: Vec<_> = settings.iter().map(|setting| setting.line).collect();
        lines.extend(needs_pages.then_some("# pages_only = true  # for the selector"));
        // A JSON string is also a TOML string.
        (!lines.is_empty()).then(|| format!("[catalog.shops.{}]\n{}", json!(self.name), lines.join("\n")))
    }
}
