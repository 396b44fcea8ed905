//! `mehman match`

use std::cell::Cell;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use serde_json::{Value, json};

use super::offer_lines::{self, Line, text};
use super::{Completeness, Context};
use matching::pair::{BUILT_IN, THRESHOLD};
use matching::{FileOffer, Matcher, prices, reviews};
use model::matching::WrittenOffer;
use store::Store;

#[derive(clap::Args, Default)]
#[group(multiple = false)]
pub struct Args {
    /// Take the answers in a sheet of `export review` first; they outrank the model
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Group these offers instead: JSON Lines of id, shop, name, and optionally brand, price, currency, gtin, mpn
    #[arg(long, value_name = "FILE")]
    offers: Option<PathBuf>,
    /// Judge these pairs instead: JSON Lines of two offers, a and b
    #[arg(long, value_name = "FILE")]
    pairs: Option<PathBuf>,
}

pub async fn run(context: &Context, args: Args) -> Result<Completeness> {
    match args {
        Args { offers: Some(file), .. } => group_offers(context, &file).await,
        Args { pairs: Some(file), .. } => judge_pairs(context, &file),
        Args { answers, .. } => match_store(context, answers.as_deref()).await,
    }
}

fn matcher(context: &Context, store: &Store) -> Result<Matcher> {
    Ok(Matcher { store: store.clone(), sandbox: context.sandbox()?.clone(), stop: context.stop_on_signal()? })
}

async fn match_store(context: &Context, answers: Option<&Path>) -> Result<Completeness> {
    let (store, mut sheet) = (context.store().await?, reviews::Sheet::default());
    if let Some(file) = answers {
        sheet = reviews::read_sheet(store, file).await?;
        sheet.faults.iter().for_each(|fault| tracing::warn!("{fault}"));
        tracing::info!("Took {} answers.", sheet.answers);
    }
    let Some(changed) = matcher(context, store)?.match_shops().await? else {
        tracing::warn!("Stopped. Run the same command again to resume.");
        return Ok(Completeness::Partial);
    };
    let (offers, matched, clusters) = store.clusters.counts().await?;
    let mut lines = vec![format!(
        "{matched} of {offers} offers are matched, as {clusters} products. {changed} were new or had changed."
    )];
    let mut flagged_shops = Vec::new();
    for shop in store.clusters.shops_with_price_flags().await? {
        if let Some(flag) = prices::shop_flag(store, &shop).await? {
            lines.push(format!(
                "{shop}: its prices are {} beside other shops'; check its currency setting",
                flag.replace('-', " ")
            ));
            flagged_shops.push(json!({"shop": shop, "flag": flag}));
        }
    }
    lines.extend((clusters > 0).then_some(precision_line(store).await?));
    let result = json!({
        "offers": offers, "matched": matched, "clusters": clusters, "changed": changed,
        "flagged_shops": flagged_shops, "precision": reviews::measured_precision(store).await?,
    });
    context.show(&result, || lines.join("\n"))?;
    Ok(Completeness::of(sheet.faults.is_empty()))
}

pub async fn precision_line(store: &Store) -> Result<String> {
    Ok(match reviews::measured_precision(store).await? {
        Some(it) => format!(
            "On {} reviewed pairs the model's precision is {:.3} (95% interval {:.3} to {:.3}).",
            it.reviewed, it.share, it.low, it.high
        ),
        None => "No person has checked the model's matches; `mehman export review` writes a sheet for that.".into(),
    })
}

/// The offers go through a store of their own, so that a file of any size takes the same memory.
async fn group_offers(context: &Context, file: &Path) -> Result<Completeness> {
    let parse = |line: &Value| {
        text(line, "id")?.context("it has no `id`")?;
        let shop = text(line, "shop")?.context("it has no `shop`")?;
        Ok(FileOffer { id: line["id"].to_string(), shop, offer: offer_lines::offer(line)? })
    };
    let is_whole = Cell::new(true);
    let readable = |(number, offer): Line<FileOffer>| {
        let complain = |error: &anyhow::Error| tracing::warn!("{}, line {number}: {error}", file.display());
        offer.inspect_err(complain).inspect_err(|_| is_whole.set(false)).ok()
    };
    let batches = offer_lines::batches(file, parse)?.map(|batch| Ok(batch?.into_iter().filter_map(readable).collect()));
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let store = Store::open(&folder.path().join("offers.db").to_string_lossy()).await?;
    if matcher(context, &store)?.match_file(batches).await?.is_none() {
        tracing::warn!("Stopped before the offers were grouped.");
        return Ok(Completeness::Partial);
    }

    let mut offers = store.offers.memberships_after(0).await?;
    while let Some(&(last, ..)) = offers.last() {
        for (_, id, cluster) in offers {
            let id: Value = serde_json::from_str(&id)?;
            let name = || id.as_str().map_or(id.to_string(), String::from);
            context.show(&json!({"id": id, "cluster": cluster}), || {
                format!("{}\t{}", name(), cluster.map_or("-".into(), |it| it.to_string()))
            })?;
        }
        offers = store.offers.memberships_after(last).await?;
    }
    Ok(Completeness::of(is_whole.get()))
}

fn judge_pairs(context: &Context, file: &Path) -> Result<Completeness> {
    let parse = |line: &Value| {
        Ok([offer_lines::offer(&line["a"]).context("`a`")?, offer_lines::offer(&line["b"]).context("`b`")?])
    };
    let mut is_whole = true;
    for batch in offer_lines::batches(file, parse)? {
        let mut offers = Vec::<WrittenOffer>::new();
        let lines: Vec<_> =
            batch?.into_iter().map(|(number, pair)| (number, pair.map(|pair| offers.extend(pair)))).collect();
        let facts = context.sandbox()?.read_offers(&offers)?;
        let mut judgements = facts.chunks(2).map(|pair| BUILT_IN.judge(&pair[0], &pair[1]));
        for (number, line) in lines {
            match line.and_then(|()| judgements.next().context("it was not read")) {
                Ok(judgement) => {
                    let (is_match, evidence) = (judgement.probability >= THRESHOLD, BUILT_IN.evidence(&judgement));
                    let result =
                        json!({"probability": judgement.probability, "is_match": is_match, "evidence": evidence});
                    context.show(&result, || {
                        format!(
                            "{}\t{:.3}\t{}",
                            if is_match { "same" } else { "different" },
                            judgement.probability,
                            evidence.join("; ")
                        )
                    })?;
                }
                Err(error) => {
                    let message = format!("line {number}: {error:#}");
                    context.show(&json!({"probability": null, "is_match": null, "error": message}), || {
                        format!("error\t{message}")
                    })?;
                    is_whole = false;
                }
            }
        }
    }
    Ok(Completeness::of(is_whole))
}
