//! The tables that can be exported: their columns and their rows. `docs/formats.md` explains each column.

use anyhow::Result;
use serde_json::{Value, json};

use super::Kind::{Flag, Fraction, Object, Text, Texts, Time, Whole};
use super::{Columns, split_of};
use crate::clock::rfc3339;
use crate::json::catalog as view;
use crate::model::{Shop, StoredProduct};
use crate::store::{Store, padded_gtin};

#[derive(Clone, Copy, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Table {
    /// One row for each product or variant
    Products,
    /// One row for each shop
    Shops,
    /// One row for each period in which a price and stock stood
    History,
    /// Products of two shops that have one GTIN
    Pairs,
}

type Writer<'a> = &'a mut dyn FnMut(Value) -> Result<()>;

#[rustfmt::skip]
const PRODUCTS: &Columns = &[
    ("shop", Text), ("id", Text), ("parent_id", Text), ("sku", Text), ("name", Text), ("normal_name", Text),
    ("price", Text), ("regular_price", Text), ("currency", Text), ("price_irr", Text), ("availability", Text),
    ("categories", Texts), ("brand", Text), ("gtin", Text), ("attributes", Object), ("url", Text), ("source", Text),
    ("confidence", Fraction), ("flags", Texts), ("extra", Object), ("module", Text), ("first_seen", Time),
    ("last_seen", Time), ("gone", Flag), ("gone_at", Time), ("split", Text),
];
#[rustfmt::skip]
const SHOPS: &Columns = &[
    ("site", Text), ("shop", Text), ("outcome", Text), ("reason", Text), ("platform", Text), ("title", Text),
    ("trust_seal", Text), ("products", Whole), ("alias_of", Text), ("fetched", Whole), ("advertised", Whole),
    ("malformed", Whole), ("pages_failed", Whole), ("pages_closed", Whole), ("requests", Whole), ("resumable", Flag),
    ("visited_at", Time), ("split", Text),
];
#[rustfmt::skip]
const HISTORY: &Columns = &[
    ("shop", Text), ("id", Text), ("price", Text), ("regular_price", Text), ("currency", Text), ("price_irr", Text),
    ("availability", Text), ("first_seen", Time), ("last_seen", Time), ("split", Text),
];
#[rustfmt::skip]
const PAIRS: &Columns = &[
    ("gtin", Text), ("shop_a", Text), ("id_a", Text), ("name_a", Text), ("price_irr_a", Text),
    ("shop_b", Text), ("id_b", Text), ("name_b", Text), ("price_irr_b", Text), ("split", Text),
];

impl Table {
    pub(super) fn columns(self) -> &'static Columns {
        match self {
            Self::Products => PRODUCTS,
            Self::Shops => SHOPS,
            Self::History => HISTORY,
            Self::Pairs => PAIRS,
        }
    }

    pub async fn read(self, store: &Store, write: Writer<'_>) -> Result<()> {
        match self {
            Self::Products => each_product(store, async |stored| write(product(stored))).await,
            Self::History => each_product(store, async |stored| history(store, stored, write).await).await,
            Self::Shops => store.each_shop(async |shop| write(shop_row(store, shop).await?)).await,
            Self::Pairs => pairs(store, write).await,
        }
    }
}

async fn each_product(store: &Store, mut visit: impl AsyncFnMut(&StoredProduct) -> Result<()>) -> Result<()> {
    let mut products = store.products_after(None).await?;
    while let Some(last) = products.last() {
        for product in &products {
            visit(product).await?;
        }
        products = store.products_after(Some(last)).await?;
    }
    Ok(())
}

fn product(stored: &StoredProduct) -> Value {
    let mut row = view::product(Some(&stored.shop), &stored.product, &stored.module);
    row["id"] = json!(stored.id);
    row["first_seen"] = json!(rfc3339(stored.first_seen));
    row["last_seen"] = json!(rfc3339(stored.last_seen));
    row["gone"] = json!(stored.gone_at.is_some());
    row["gone_at"] = json!(stored.gone_at.map(rfc3339));
    row["split"] = json!(split_of(&stored.shop));
    row
}

async fn history(store: &Store, stored: &StoredProduct, write: Writer<'_>) -> Result<()> {
    for period in store.past_periods(stored).await?.into_iter().chain([stored.current_period()]) {
        let row = json!({
            "shop": stored.shop,
            "id": stored.id,
            "first_seen": rfc3339(period.first_seen),
            "last_seen": rfc3339(period.last_seen),
            "split": split_of(&stored.shop),
        });
        write(view::with_offer(row, &period.offer))?;
    }
    Ok(())
}

async fn shop_row(store: &Store, shop: &Shop) -> Result<Value> {
    let mut row = view::shop(&shop.name, shop, store.product_count(&shop.name).await?);
    row["split"] = json!(split_of(shop.alias_of.as_ref().unwrap_or(&shop.name)));
    Ok(row)
}

/// A shop that gives one GTIN to several rows is matched by the first of them.
async fn pairs(store: &Store, write: Writer<'_>) -> Result<()> {
    let (mut products, mut group) = (store.barcoded_after(None).await?, Vec::<Value>::new());
    while let Some(last) = products.last() {
        for stored in &products {
            let mut b = product(stored);
            b["gtin"] = json!(padded_gtin(&stored.product));
            match group.last() {
                Some(a) if a["gtin"] != b["gtin"] => group.clear(),
                Some(a) if a["shop"] == b["shop"] => continue,
                _ => {}
            }
            for a in &group {
                write(json!({
                    "gtin": a["gtin"],
                    "shop_a": a["shop"], "id_a": a["id"], "name_a": a["name"], "price_irr_a": a["price_irr"],
                    "shop_b": b["shop"], "id_b": b["id"], "name_b": b["name"], "price_irr_b": b["price_irr"],
                    "split": (a["split"] == b["split"]).then_some(&a["split"]),
                }))?;
            }
            group.push(b);
        }
        products = store.barcoded_after(Some(last)).await?;
    }
    Ok(())
}
