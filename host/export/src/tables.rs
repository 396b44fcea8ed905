//! The tables that can be exported, and their rows.

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::{Value, json};

use super::columns::{self, Columns};
use super::sink::Writer;
use super::titles::{self, Titles};
use super::{Selection, Splits, candidates, clusters, whole_products};
use crate::json::catalog as view;
use model::clock::rfc3339;
use model::matching::PriceCheck;
use model::{Gtin, Shop, StoredProduct};
use store::padded_gtin;

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Table {
    Products,
    /// The products, with the facts of their titles.
    #[strum(to_string = "products")]
    DatasetProducts,
    WholeProducts,
    Titles,
    Shops,
    History,
    Pairs,
    Samples,
    Clusters,
    Links,
    Candidates,
}

impl Table {
    pub(super) fn columns(self) -> &'static Columns {
        match self {
            Self::Products => columns::PRODUCTS,
            Self::WholeProducts => columns::WHOLE_PRODUCTS,
            Self::DatasetProducts => &columns::DATASET_PRODUCTS,
            Self::Titles => columns::TITLES,
            Self::Shops => columns::SHOPS,
            Self::History => columns::HISTORY,
            Self::Pairs => columns::PAIRS,
            Self::Samples => columns::SAMPLES,
            Self::Clusters => columns::CLUSTERS,
            Self::Links => columns::LINKS,
            Self::Candidates => columns::CANDIDATES,
        }
    }

    pub async fn read(self, selection: &Selection<'_>, write: Writer<'_>) -> Result<()> {
        match self {
            Self::Products => selection.each_shop(async |shop| products(selection, shop, write).await).await,
            Self::WholeProducts => selection.each_shop(async |shop| whole_products(selection, shop, write).await).await,
            Self::History => selection.each_shop(async |shop| history(selection, shop, write).await).await,
            Self::Shops => selection.each_shop(async |shop| write(shop_row(selection, shop).await?)).await,
            Self::DatasetProducts => dataset_products(selection, write).await,
            Self::Titles => title_rows(selection, write).await,
            Self::Pairs => pairs(selection, write).await,
            Self::Samples => samples(selection, write).await,
            Self::Clusters => clusters::members(selection, write).await,
            Self::Links => clusters::links(selection, write).await,
            Self::Candidates => candidates::write(selection, write).await,
        }
    }
}

fn product(stored: &StoredProduct, splits: &Splits) -> Value {
    let mut row = view::product(Some(&stored.shop), &stored.product, &stored.module);
    row["id"] = json!(stored.id);
    row["first_seen"] = json!(rfc3339(stored.first_seen));
    row["last_seen"] = json!(rfc3339(stored.last_seen));
    row["gone"] = json!(stored.gone_at.is_some());
    row["gone_at"] = json!(stored.gone_at.map(rfc3339));
    row["split"] = json!(splits.of(&stored.shop));
    row
}

fn flagged_product(stored: &StoredProduct, splits: &Splits, price_checks: &BTreeMap<String, PriceCheck>) -> Value {
    let flag = price_checks.get(stored.id.as_str()).and_then(|check| check.flag());
    let mut row = product(stored, splits);
    if let Some(flags) = row["flags"].as_array_mut() {
        flags.extend(flag.map(Value::from));
    }
    row
}

async fn products(selection: &Selection<'_>, shop: &Shop, write: Writer<'_>) -> Result<()> {
    let price_checks = selection.store.clusters.price_checks(&shop.name).await?;
    let write_taken = |stored: &StoredProduct| {
        if selection.takes(stored) { write(flagged_product(stored, &selection.splits, &price_checks)) } else { Ok(()) }
    };
    selection.store.products.each_of(&shop.name, write_taken).await
}

async fn dataset_products(selection: &Selection<'_>, write: Writer<'_>) -> Result<()> {
    let mut titles = Titles::learn(selection).await?;
    let write_shop = async |shop: &Shop| {
        let price_checks = selection.store.clusters.price_checks(&shop.name).await?;
        let write_row = |stored: &StoredProduct, facts| {
            let mut row = flagged_product(stored, &selection.splits, &price_checks);
            titles::add_columns(&mut row, &facts);
            write(row)
        };
        titles.each_of(selection, shop, write_row).await
    };
    selection.each_shop(write_shop).await
}

async fn title_rows(selection: &Selection<'_>, write: Writer<'_>) -> Result<()> {
    let mut titles = Titles::learn(selection).await?;
    let mut write_row = |stored: &StoredProduct, facts| write(titles::row(selection, stored, &facts));
    selection.each_shop(async |shop| titles.each_of(selection, shop, &mut write_row).await).await
}

async fn whole_products(selection: &Selection<'_>, shop: &Shop, write: Writer<'_>) -> Result<()> {
    let mut write_page = |rows: Vec<StoredProduct>| {
        whole_products::of_page(rows).into_iter().try_for_each(|whole| {
            let mut row = product(&whole.row, &selection.splits);
            (row["variants"], row["highest_price"]) =
                (json!(whole.variants), json!(whole.highest_price.map(|it| it.to_string())));
            write(
                columns::WHOLE_PRODUCTS
                    .iter()
                    .filter(|(_, kind)| !kind.is_parquet_only())
                    .map(|(name, _)| (*name, row[name].take()))
                    .collect(),
            )
        })
    };
    let (mut on_page, mut last) = (Vec::<StoredProduct>::new(), None);
    loop {
        let rows = selection.store.products.by_page_after(&shop.name, last.as_ref()).await?;
        let Some(next_last) = rows.last().cloned() else { return write_page(on_page) };
        last = Some(next_last);
        for row in rows.into_iter().filter(|row| selection.takes(row)) {
            if on_page.first().is_some_and(|first| first.page != row.page) {
                write_page(std::mem::take(&mut on_page))?;
            }
            on_page.push(row);
        }
    }
}

async fn history(selection: &Selection<'_>, shop: &Shop, write: Writer<'_>) -> Result<()> {
    let store = selection.store;
    let mut products = store.products.after(&shop.name, "").await?;
    while let Some(last) = products.last() {
        for stored in products.iter().filter(|stored| selection.takes(stored)) {
            let periods = store.products.past_periods(stored).await?.into_iter().chain([stored.current_period()]);
            for period in periods.filter(|period| selection.takes_period(period.first_seen, period.last_seen)) {
                let row = json!({
                    "shop": stored.shop,
                    "id": stored.id,
                    "first_seen": rfc3339(period.first_seen),
                    "last_seen": rfc3339(period.last_seen),
                    "split": selection.splits.of(&stored.shop),
                });
                write(view::with_terms(row, &period.terms))?;
            }
        }
        products = store.products.after(&shop.name, &last.id).await?;
    }
    Ok(())
}

async fn shop_row(selection: &Selection<'_>, shop: &Shop) -> Result<Value> {
    let mut row = view::shop(&shop.name, shop, &crate::shops::Assessment::of(selection.store, shop).await?);
    row["split"] = json!(selection.splits.of(shop.alias_of.as_ref().unwrap_or(&shop.name)));
    Ok(row)
}

async fn samples(selection: &Selection<'_>, write: Writer<'_>) -> Result<()> {
    let mut samples = selection.store.samples.after(None).await?;
    while let Some(last) = samples.last() {
        for it in
            samples.iter().filter(|it| selection.takes_shop(&it.shop) && selection.takes_period(it.kept_at, it.kept_at))
        {
            let split = selection.splits.of(&it.shop);
            write(
                json!({"shop": it.shop, "url": it.url, "kept_at": rfc3339(it.kept_at), "html": it.html, "split": split}),
            )?;
        }
        samples = selection.store.samples.after(Some(last)).await?;
    }
    Ok(())
}

/// Writes the pairs of two shops' products with one GTIN. If a shop gives a GTIN to several rows, the first is used.
async fn pairs(selection: &Selection<'_>, write: Writer<'_>) -> Result<()> {
    let store = selection.store;
    let (mut products, mut group) = (store.products.barcoded_after(None).await?, Vec::<Value>::new());
    while let Some(last) = products.last() {
        let is_sound =
            |stored: &StoredProduct| stored.product.gtin.as_deref().is_some_and(|it| Gtin::parse(it).is_some());
        for stored in products.iter().filter(|stored| selection.takes(stored) && is_sound(stored)) {
            let mut b = product(stored, &selection.splits);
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
        products = store.products.barcoded_after(Some(last)).await?;
    }
    Ok(())
}
