//! `match --offers`, `match --pairs` and `extract title`: offers from a file, with no store.

use std::path::Path;

use anyhow::{Context as _, Result};
use serde_json::{Value, json};

use super::offer_records::{offer, text};
use super::{Completeness, Context, terminal};
use files::records::{Record, RecordFile};
use matching::catalog::OfferIndex;
use matching::clustering::Clustering;
use matching::reading::{CatalogReader, batch_size, read_titles};

pub async fn group_offers(context: &Context, path: &Path, threshold: f32) -> Result<Completeness> {
    let parse = |fields: Value| {
        text(&fields, "id")?.context("it has no `id`")?;
        anyhow::Ok((fields["id"].clone(), text(&fields, "shop")?.context("it has no `shop`")?, offer(&fields)?))
    };
    let (mut reader, mut ids, mut is_whole) = (CatalogReader::new(context.sandbox()?), Vec::new(), true);
    let mut shortened = 0;
    for record in RecordFile::open(path, &["id", "shop", "name"])?.records() {
        let Record { line, fields } = record?;
        match fields.and_then(parse) {
            Ok((id, shop, offer)) => {
                shortened += usize::from(offer.gtin.as_ref().is_some_and(|gtin| gtin.contains("E+")));
                ids.push(id);
                reader.add(shop, offer).await?;
            }
            Err(error) => {
                tracing::warn!("{}, line {line}: {error}", path.display());
                is_whole = false;
            }
        }
    }
    let catalog = reader.study().await?;
    if shortened > 0 {
        tracing::warn!(
            "Barcodes that Excel has shortened, as to 6.26E+12, cannot be used: {shortened}. Format their column as text."
        );
    }
    if ids.len() > 1 && catalog.offers.iter().all(|offer| offer.shop == 0) {
        tracing::warn!("All offers are from one shop. Only offers of different shops are matched.");
    }
    let mut numbers = vec![None; ids.len()];
    for (number, members) in (1u32..).zip(Clustering::new(&catalog, &[], threshold).clusters()) {
        members.into_iter().for_each(|member| numbers[member as usize] = Some(number));
    }
    for ((id, cluster), offer) in ids.iter().zip(numbers).zip(&catalog.offers) {
        context.show(&json!({"id": id, "shop": catalog.shop_name(offer.shop), "cluster": cluster}), || {
            let name = id.as_str().map_or(id.to_string(), String::from);
            format!("{name}\t{}", cluster.map_or("-".into(), |number| number.to_string()))
        })?;
    }
    Ok(Completeness::of(is_whole))
}

pub async fn judge_pairs(context: &Context, path: &Path, threshold: f32) -> Result<Completeness> {
    let parse = |fields: Value| anyhow::Ok([offer(&fields["a"]).context("`a`")?, offer(&fields["b"]).context("`b`")?]);
    let (mut reader, mut faults) = (CatalogReader::new(context.sandbox()?), Vec::new());
    for record in RecordFile::open(path, &["a", "b"])?.records() {
        let Record { line, fields } = record?;
        match fields.and_then(parse) {
            Ok(pair) => {
                // No shop is known, so no two offers may count as one shop's different products.
                for (side, offer) in pair.into_iter().enumerate() {
                    reader.add(format!("{line} {side}"), offer).await?;
                }
                faults.push(None);
            }
            Err(error) => faults.push(Some(format!("line {line}: {error:#}"))),
        }
    }
    let (catalog, mut first): (_, OfferIndex) = (reader.study().await?, 0);
    for fault in &faults {
        if let Some(fault) = fault {
            context
                .show(&json!({"probability": null, "is_match": null, "error": fault}), || format!("error\t{fault}"))?;
            continue;
        }
        let judgement = catalog.judge(first, first + 1);
        let (probability, evidence) = (judgement.probability, catalog.evidence(&judgement));
        let is_match = probability >= threshold;
        context.show(&json!({"probability": probability, "is_match": is_match, "evidence": evidence}), || {
            format!("{}\t{probability:.3}\t{}", if is_match { "same" } else { "different" }, evidence.join("; "))
        })?;
        first += 2;
    }
    Ok(Completeness::of(faults.iter().all(Option::is_none)))
}

/// Learns from the titles of all files, and then prints the facts of each.
pub async fn extract_titles(context: &Context, paths: &[impl AsRef<Path>]) -> Result<Completeness> {
    let sandbox = context.sandbox()?;
    let (mut reader, mut lines) = (CatalogReader::new(sandbox), Vec::new());
    for path in paths {
        for record in RecordFile::open(path.as_ref(), &["name"])?.records() {
            let Record { line, fields } = record?;
            let own_shop = lines.len().to_string();
            let parsed = fields.and_then(|fields| Ok((text(&fields, "shop")?.unwrap_or(own_shop), offer(&fields)?)));
            if let Ok((shop, offer)) = &parsed {
                reader.add(shop.clone(), offer.clone()).await?;
            }
            lines.push(parsed.map_err(|error| format!("line {line}: {error:#}")));
        }
    }
    let mut catalog = reader.study().await?;
    for lines in lines.chunks(batch_size()) {
        let offers: Vec<_> = lines.iter().flatten().map(|(_, offer)| offer.clone()).collect();
        let mut readings = read_titles(sandbox, &offers).await?.into_iter();
        for line in lines {
            let row = match line {
                Ok((shop, offer)) => {
                    json!(catalog.title_facts(shop, &offer.title, readings.next().unwrap_or_default()))
                }
                Err(fault) => json!({"error": fault}),
            };
            terminal::print(&row.to_string())?;
        }
    }
    Ok(Completeness::of(lines.iter().all(Result::is_ok)))
}
