//! `mehman match`

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;

use super::{Completeness, Context, match_files};
use matching::pair::THRESHOLD;
use matching::stored::explanation::{self, NamedOffer};
use matching::stored::{Matcher, prices, reviews};
use store::Store;

#[derive(clap::Args, Default)]
pub struct Args {
    /// Take the answers in a sheet of `export review` first; they outrank the model
    #[arg(long, value_name = "FILE", group = "job")]
    answers: Option<PathBuf>,
    /// Group these offers instead: JSON Lines, CSV, .xlsx or Parquet of id, shop, name, and optionally brand, category,
    /// price, currency, gtin, mpn
    #[arg(long, value_name = "FILE", group = "job")]
    offers: Option<PathBuf>,
    /// Judge these pairs instead: JSON Lines of two offers, a and b
    #[arg(long, value_name = "FILE", group = "job")]
    pairs: Option<PathBuf>,
    /// Say why two stored offers are joined or apart, and change nothing. Name each as SHOP/ID or by its URL
    #[arg(long, num_args = 2, value_names = ["A", "B"], group = "job", action = clap::ArgAction::Set)]
    explain: Vec<String>,
    /// The probability from which offers are joined; a higher one joins fewer, and fewer wrongly [default: 0.5]
    #[arg(long, value_name = "P", value_parser = threshold)]
    threshold: Option<f32>,
}

/// The store keeps a threshold in thousandths.
fn threshold(text: &str) -> Result<f32, &'static str> {
    let rounded = text.replace(',', ".").parse().ok().map(|share: f32| (1000.0 * share).round() / 1000.0);
    rounded.filter(|share| *share > 0.0 && *share <= 1.0).ok_or("expected a number above 0 and up to 1, such as 0.8")
}

pub async fn run(context: &Context, args: Args) -> Result<Completeness> {
    let threshold = args.threshold.unwrap_or(THRESHOLD);
    match (&args.offers, &args.pairs, &args.explain[..]) {
        (Some(file), ..) => match_files::group_offers(context, file, threshold).await,
        (_, Some(file), _) => match_files::judge_pairs(context, file, threshold).await,
        (.., [one, other]) => explain(context, [one, other], args.threshold).await,
        _ => match_store(context, args.answers.as_deref(), threshold).await,
    }
}

async fn explain(context: &Context, names: [&str; 2], threshold: Option<f32>) -> Result<Completeness> {
    let store = context.store().await?;
    warn_if_behind(store).await?;
    let threshold = threshold.or(store.match_lease.last_run().await?.map(|run| run.threshold)).unwrap_or(THRESHOLD);
    let explained = explanation::explain(store, context.sandbox()?, names, threshold).await?;
    context.show(&json!(explained), || {
        let offer = |label: &str, NamedOffer { shop, id, name }: &NamedOffer| format!("{label} {shop}/{id}: {name}\n");
        let (verdict, through) = (&explained.verdict, explained.through.iter().map(|step| offer("  through", step)));
        format!(
            "{}{}{}: {} ({})\n{}Probability {:.3}, threshold {}: {}",
            offer("A", &explained.a),
            offer("B", &explained.b),
            if verdict.is_joined { "Joined" } else { "Apart" },
            verdict.why,
            verdict.reason,
            through.collect::<String>(),
            verdict.probability,
            verdict.threshold,
            verdict.evidence.join("; ")
        )
    })?;
    Ok(Completeness::Whole)
}

pub async fn warn_if_behind(store: &Store) -> Result<()> {
    if store.match_lease.is_behind().await? {
        tracing::warn!("Not every stored product has been matched. Run `mehman match` first.");
    }
    Ok(())
}

async fn match_store(context: &Context, answers: Option<&Path>, threshold: f32) -> Result<Completeness> {
    let (store, mut sheet) = (context.store().await?, reviews::Sheet::default());
    if let Some(file) = answers {
        sheet = reviews::read_sheet(store, file).await?;
        sheet.faults.iter().for_each(|fault| tracing::warn!("{fault}"));
        tracing::info!("Took {} answers.", sheet.answers);
    }
    context.warn_if_no_shop().await?;
    if let Some(last) = store.match_lease.last_run().await?.filter(|last| last.threshold != threshold) {
        tracing::info!("The threshold is {threshold} for this run. It was {} for the last.", last.threshold);
    }
    let matcher =
        Matcher { store: store.clone(), sandbox: context.sandbox()?.clone(), stop: context.stop_on_signal()? };
    let Some(changed) = matcher.run(threshold).await? else {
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
