//! `mehman match`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::json;

use super::{Completeness, Context, match_files};
use matching::pair::THRESHOLD;
use matching::review::accuracy::Accuracy;
use matching::review::progress::Progress;
use matching::stored::explanation::{self, NamedOffer};
use matching::stored::{Matcher, Method, ScoredPairs, last_threshold, prices, sheet};
use model::matching::OfferId;
use model::review::Reviewer;
use model::text::counted;
use store::Store;

/// A sample or a file of scores is said to be out of date once this share of the offers is newer than it.
const NOTABLE_GROWTH: f64 = 0.05;

#[derive(clap::Args, Default)]
pub struct Args {
    /// Take the answers in a sheet of `export review` first; they outrank the model, and it learns from them
    #[arg(long, value_name = "FILE", group = "job")]
    answers: Option<PathBuf>,
    /// Who gave the answers; model:NAME makes them model-labelled [default: the sheet's column `by`, else unnamed]
    #[arg(long, value_name = "NAME", requires = "answers", conflicts_with_all = ["offers", "pairs", "explain"])]
    by: Option<Reviewer>,
    /// Cluster by your own model's scores for `export candidates`: a table of pair_id, and probability or label
    #[arg(long, value_name = "FILE", conflicts_with_all = ["offers", "pairs"])]
    scores: Option<PathBuf>,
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
pub fn threshold(text: &str) -> Result<f32, &'static str> {
    let rounded = text.replace(',', ".").parse().ok().map(|share: f32| (1000.0 * share).round() / 1000.0);
    rounded.filter(|share| *share > 0.0 && *share <= 1.0).ok_or("expected a number above 0 and up to 1, such as 0.8")
}

pub async fn run(context: &Context, args: Args) -> Result<Completeness> {
    let threshold = args.threshold.unwrap_or(THRESHOLD);
    match (&args.offers, &args.pairs, &args.explain[..]) {
        (Some(file), ..) => match_files::group_offers(context, file, threshold).await,
        (_, Some(file), _) => match_files::judge_pairs(context, file, threshold).await,
        (.., [one, other]) => explain(context, [one, other], &args).await,
        _ => match_store(context, &args, threshold).await,
    }
}

async fn explain(context: &Context, names: [&str; 2], args: &Args) -> Result<Completeness> {
    let store = context.store().await?;
    warn_if_behind(store).await?;
    let is_from_scores = store.match_lease.last_run().await?.is_some_and(|last| last.is_from_scores);
    ensure!(
        !is_from_scores || args.scores.is_some(),
        "the last run went by your model's scores; name their file with --scores"
    );
    let threshold = args.threshold.unwrap_or(last_threshold(store).await?);
    let method = Method { threshold, scores: read_scores(store, args.scores.as_deref()).await? };
    let explained = explanation::explain(store, context.sandbox()?, names, method).await?;
    context.show(&json!(explained), || {
        let offer = |label: &str, NamedOffer { shop, id, name }: &NamedOffer| format!("{label} {shop}/{id}: {name}\n");
        let (verdict, through) = (&explained.verdict, explained.through.iter().map(|step| offer("  through", step)));
        format!(
            "{}{}{}: {} ({})\n{}Probability {:.3}, threshold {}{}{}",
            offer("A", &explained.a),
            offer("B", &explained.b),
            if verdict.is_joined { "Joined" } else { "Apart" },
            verdict.why,
            verdict.reason,
            through.collect::<String>(),
            verdict.probability,
            verdict.threshold,
            if verdict.evidence.is_empty() { "" } else { ": " },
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

async fn read_scores(store: &Store, file: Option<&Path>) -> Result<Option<ScoredPairs>> {
    let Some(file) = file else { return Ok(None) };
    let scores = export::score::predictions::scored_pairs(file)?;
    let stored = store.offers.get(scores.iter().flat_map(|(offers, _)| *offers)).await?;
    let unknown = scores.iter().filter(|(offers, _)| offers.iter().any(|id| !stored.contains_key(id))).count();
    ensure!(
        unknown < scores.len(),
        "no pair of {} is in this store; score the pairs of `mehman export candidates`",
        file.display()
    );
    if unknown > 0 {
        tracing::warn!(
            "Passed over {} of {} whose offers are no longer stored.",
            counted(unknown, "pair"),
            file.display()
        );
    }
    let is_scored = |offers: [OfferId; 2]| scores.binary_search_by_key(&offers, |(offers, _)| *offers).is_ok();
    let sample = store.reviews.all().await?.into_iter().filter(|review| review.drawn.is_some());
    let sample: Vec<_> = sample
        .filter_map(|review| review.offers[0].zip(review.offers[1]))
        .map(|(a, b)| is_scored([a.min(b), a.max(b)]))
        .collect();
    let newest = stored.keys().max().copied().unwrap_or_default();
    let lacks_sample = 2 * sample.iter().filter(|is_scored| **is_scored).count() < sample.len();
    if lacks_sample || store.offers.share_newer_than(newest).await? >= NOTABLE_GROWTH {
        tracing::warn!(
            "{} lacks many of today's candidates, which therefore stay apart. Export and score them again.",
            file.display()
        );
    }
    Ok(Some(scores))
}

/// Stores the sheet's answers, and returns whether all of them could be read.
async fn take_answers(store: &Store, file: &Path, reviewer: Option<&Reviewer>) -> Result<bool> {
    let sheet = sheet::read_sheet(store, file, reviewer).await?;
    sheet.faults.iter().for_each(|fault| tracing::warn!("{fault}"));
    tracing::info!("Took {}.", counted(sheet.answers, "answer"));
    if sheet.reversed > 0 {
        tracing::warn!(
            "For {}, the answer replaces an earlier one that said the opposite.",
            counted(sheet.reversed, "pair")
        );
    }
    if sheet.withdrawn > 0 {
        tracing::info!("Withdrew {}.", counted(sheet.withdrawn, "answer"));
    }
    if sheet.outranked > 0 {
        tracing::info!(
            "Kept the earlier answer for {}, since a person outranks a model, and a yes or no outranks a ?. To take an answer back, write `withdraw`.",
            counted(sheet.outranked, "pair")
        );
    }
    Ok(sheet.faults.is_empty())
}

async fn match_store(context: &Context, args: &Args, threshold: f32) -> Result<Completeness> {
    let store = context.store().await?;
    let method = Method { threshold, scores: read_scores(store, args.scores.as_deref()).await? };
    let is_whole = match &args.answers {
        Some(file) => take_answers(store, file, args.by.as_ref()).await?,
        None => true,
    };
    context.warn_if_no_shop().await?;
    if let Some(last) = store.match_lease.last_run().await? {
        if last.threshold != threshold {
            tracing::info!("The threshold is {threshold} for this run. It was {} for the last.", last.threshold);
        }
        if last.is_from_scores && method.scores.is_none() {
            tracing::info!("This run goes by Mehman's model. The last went by your model's --scores.");
        }
    }
    let matcher =
        Matcher { store: store.clone(), sandbox: context.sandbox()?.clone(), stop: context.stop_on_signal()? };
    let Some(changed) = matcher.run(method).await? else {
        tracing::warn!("Stopped. Run the same command again to resume.");
        return Ok(Completeness::Partial);
    };
    let (offers, matched, clusters) = store.clusters.counts().await?;
    let (all, products) = (counted(offers, "offer"), counted(clusters, "product"));
    let mut lines = vec![format!("{matched} of {all} are matched, as {products}. New or changed: {changed}.")];
    let mut flagged_shops = Vec::new();
    for (shop, flag) in prices::flagged_shops(store).await? {
        lines.push(format!(
            "{shop}: its prices are {} beside other shops'; `mehman status {shop}` says what to do",
            flag.to_string().replace('-', " ")
        ));
        flagged_shops.push(json!({"shop": shop, "flag": flag}));
    }
    let reviews = store.reviews.all().await?;
    let (accuracy, progress) = (Accuracy::of(&reviews), Progress::of(&reviews, &Reviewer::default()));
    let newer_share = store.clusters.count_members_after(accuracy.newest_offer).await? as f64 / matched.max(1) as f64;
    if clusters > 0 || !reviews.is_empty() {
        lines.extend(review_lines(&accuracy, progress, newer_share, args.scores.is_none()));
    }
    let result = json!({
        "offers": offers, "matched": matched, "clusters": clusters, "changed": changed, "flagged_shops": flagged_shops,
        "precision": accuracy.precision, "recall": accuracy.recall, "model_answers": accuracy.model_answers,
        "test_pairs": progress.test_matches + progress.test_non_matches, "answers_needed": progress.missing(),
        "training_answers": progress.training_answers,
    });
    context.show(&result, || lines.join("\n"))?;
    Ok(Completeness::of(is_whole))
}

/// `newer_share` is the share of the matched offers that the sample is too old to cover.
fn review_lines(accuracy: &Accuracy, progress: Progress, newer_share: f64, is_refitted: bool) -> Vec<String> {
    let mut lines = Vec::new();
    if is_refitted && progress.training_answers > 0 {
        lines.push(format!("The model has learnt from {}.", counted(progress.training_answers, "answer")));
    }
    let measured = [("precision", accuracy.precision), ("recall", accuracy.recall)];
    let Some(reviewed) = measured.iter().filter_map(|(_, estimate)| Some(estimate.as_ref()?.reviewed)).max() else {
        lines.push("No one has measured these matches; `mehman review` asks about a random sample.".into());
        return lines;
    };
    let figures =
        measured.iter().filter_map(|(name, estimate)| Some(format!("{name} is {}", estimate.as_ref()?.interval)));
    let by_model = if accuracy.model_answers > 0 {
        format!(", {} of them model-labelled", accuracy.model_answers)
    } else {
        String::new()
    };
    lines.push(format!(
        "By {}{by_model}, {}, with 95% intervals.",
        counted(reviewed, "random pair"),
        figures.collect::<Vec<_>>().join(" and ")
    ));
    if newer_share >= NOTABLE_GROWTH {
        lines.push(format!(
            "That leaves out the {:.0}% of the matched offers that are newer than those pairs.",
            100.0 * newer_share
        ));
    }
    let caveat = if accuracy.model_answers > 0 { " A model's answers do not count for that." } else { "" };
    lines.extend((progress.missing() > 0).then(|| format!("{progress}{caveat}")));
    lines
}
