//! Brings what an earlier release stored up to this one, once. Above all, today's guard masks every stored text again.
//!
//! A row that cannot be decoded is left as it is, so that one damaged row does not lock the operator out.

mod crawl_state;
mod typed_fields;

use std::sync::Arc;

use anyhow::{Context, Result};
use matching::stored::Matcher;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::catalog::match_keys;
use model::firm::{Firm, search};
use model::record::SiteRecord;
use model::{Link, Product, Report, ShopFacts};
use sandbox::{ADDRESS_CHARS, Document, Sandbox, TextKind};
use store::upgrades::Column::{Number, Text};
use store::upgrades::{Column, Row, Table};
use store::{Store, padded_gtin};

type Rewrite = fn(&Sandbox, &mut [Row]) -> Result<()>;

const BY_PAGE: [Column; 2] = [Text("shop"), Number("page")];
/// Tables of small rows are taken in large batches, and tables of whole pages and records in small ones.
const SMALL_ROWS: i64 = 1000;
const LARGE_ROWS: i64 = 20;

#[derive(Clone, Copy, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
enum Step {
    Products,
    Shops,
    Samples,
    Failures,
    Pages,
    Audits,
    Reports,
    Aliases,
    Leftovers,
    Matches,
    Firms,
}

pub async fn run(store: &Store, sandbox: &Arc<Sandbox>) -> Result<()> {
    tracing::info!("Upgrading the store. If this is stopped, the next command goes on with it.");
    while let Some(place) = store.upgrades.next().await? {
        let table = |name, key, columns, rows_at_once| Table { name, key, columns, rows_at_once };
        let (table, rewrite): (Table, Rewrite) = match place.step.parse().context("an unknown step")? {
            Step::Products => {
                const COLUMNS: &[Column] =
                    &[Text("facts"), Text("gtin"), Text("parent"), Number("name_key"), Number("code_key")];
                (table("products", [Text("shop"), Text("product")], COLUMNS, SMALL_ROWS), products)
            }
            Step::Shops => {
                const COLUMNS: &[Column] = &[Text("facts"), Text("reason"), Text("progress"), Text("state")];
                (table("shops", [Text("shop"); 2], COLUMNS, SMALL_ROWS), shops)
            }
            Step::Samples => (table("samples", BY_PAGE, &[Text("url"), Text("html")], LARGE_ROWS), samples),
            Step::Failures => (table("failures", BY_PAGE, &[Text("url"), Text("reason")], SMALL_ROWS), failures),
            Step::Pages => (table("pages", BY_PAGE, &[Text("url")], SMALL_ROWS), pages),
            Step::Audits => (table("audits", [Text("site"); 2], &[Text("record")], LARGE_ROWS), audits),
            Step::Reports => (table("reports", [Text("id"); 2], &[Text("body")], LARGE_ROWS), reports),
            Step::Firms => {
                const COLUMNS: &[Column] = &[Text("cells"), Text("site"), Text("search"), Text("sort_key")];
                (table("firms", [Text("account"), Number("id")], COLUMNS, SMALL_ROWS), firms)
            }
            Step::Aliases => {
                for target in store.aliases.redirect_targets().await? {
                    store.aliases.find_for(&target).await?;
                }
                store.upgrades.end(&place).await?;
                continue;
            }
            Step::Leftovers => {
                store.upgrades.clear_leftovers().await?;
                store.upgrades.end(&place).await?;
                continue;
            }
            Step::Matches => {
                let matcher = Matcher { store: store.clone(), sandbox: sandbox.clone(), stop: Default::default() };
                matcher.run(Default::default()).await?;
                store.upgrades.end(&place).await?;
                continue;
            }
        };
        let mut rows = store.upgrades.rows(&table, &place).await?;
        rewrite(sandbox, &mut rows)?;
        store.upgrades.save(&table, &place, &rows).await?;
    }
    Ok(())
}

/// Each row whose first column decodes, with what that holds.
fn decoded<T: DeserializeOwned>(rows: &mut [Row], convert: fn(&mut Value)) -> impl Iterator<Item = (&mut Row, T)> {
    rows.iter_mut().filter_map(move |row| row.decode_older(0, convert).map(|value| (row, value)))
}

fn mask_column(sandbox: &Sandbox, rows: &mut [Row], column: usize, kind: TextKind) -> Result<()> {
    let texts = rows.iter_mut().filter_map(|row| row.values[column].as_mut()).collect();
    Ok(sandbox.mask_in_place(kind, texts, ADDRESS_CHARS)?)
}

fn products(sandbox: &Sandbox, rows: &mut [Row]) -> Result<()> {
    let (rows, stored): (Vec<_>, Vec<Product>) = decoded(rows, typed_fields::convert_product).unzip();
    for ((row, masked), stored) in rows.into_iter().zip(sandbox.mask_products_again(&stored)?).zip(&stored) {
        let is_unchanged = masked == *stored && row.decode::<Product>(0).is_some();
        let facts = if is_unchanged { row.values[0].take() } else { Some(serde_json::to_string(&masked)?) };
        let keys = match_keys(&masked);
        let [name_key, code_key] = [keys.name, keys.code].map(|key| key.map(|key| key.to_string()));
        row.values = vec![facts, padded_gtin(&masked), masked.parent_id.as_deref().cloned(), name_key, code_key];
    }
    Ok(())
}

fn shops(sandbox: &Sandbox, rows: &mut [Row]) -> Result<()> {
    for (row, mut facts) in decoded::<ShopFacts>(rows, |_| ()) {
        sandbox.mask_again(&mut facts.title)?;
        row.encode(0, &facts);
        if let Some(mut counts) = row.decode::<Value>(2) {
            crawl_state::convert_counts(&mut counts);
            row.encode(2, &counts);
        }
        if let Some(state) = row.decode::<Value>(3).filter(Value::is_object) {
            row.values[3] = crawl_state::convert_state(state).map(|state| state.to_string());
        }
    }
    mask_column(sandbox, rows, 1, TextKind::Prose)
}

fn samples(sandbox: &Sandbox, rows: &mut [Row]) -> Result<()> {
    let headers = [("content-type".to_owned(), "text/html; charset=utf-8".to_owned())];
    for html in rows.iter_mut().filter_map(|row| row.values[1].as_mut()) {
        let page = Document { url: "", status: 200, headers: &headers, body: html.as_bytes() };
        // A sample that cannot be scrubbed is not kept.
        *html = sandbox.scrub_page(page).unwrap_or_default().into_inner();
    }
    mask_column(sandbox, rows, 0, TextKind::Address)
}

fn failures(sandbox: &Sandbox, rows: &mut [Row]) -> Result<()> {
    mask_column(sandbox, rows, 0, TextKind::Address)?;
    mask_column(sandbox, rows, 1, TextKind::Prose)
}

/// Erases each queued address that the guard now rejects. The crawl finds it again on the page that links to it.
fn pages(sandbox: &Sandbox, rows: &mut [Row]) -> Result<()> {
    let with_link = rows.iter_mut().filter_map(|row| Link::parse(row.values[0].as_ref()?).map(|link| (row, link)));
    let (rows, links): (Vec<_>, Vec<_>) = with_link.unzip();
    for (row, safe) in rows.into_iter().zip(sandbox.links_if_safe_to_store(&Vec::from_iter(&links))?) {
        row.values[0].take_if(|_| safe.is_none());
    }
    Ok(())
}

fn audits(sandbox: &Sandbox, rows: &mut [Row]) -> Result<()> {
    for (row, record) in decoded::<SiteRecord>(rows, typed_fields::convert_record) {
        row.encode(0, &sandbox.mask_record_again(record)?);
    }
    Ok(())
}

fn reports(sandbox: &Sandbox, rows: &mut [Row]) -> Result<()> {
    for (row, mut report) in decoded::<Report>(rows, typed_fields::convert_report) {
        sandbox.mask_report_again(&mut report)?;
        row.encode(0, &report);
    }
    Ok(())
}

fn firms(_: &Sandbox, rows: &mut [Row]) -> Result<()> {
    for row in rows {
        let site = row.values[1].as_ref().and_then(|name| name.parse().ok());
        let firm = Firm { site, cells: row.decode(0).unwrap_or_default(), ..Firm::default() };
        (row.values[2], row.values[3]) = (Some(search::text_of(&firm)), Some(search::sort_key(&firm)));
    }
    Ok(())
}
