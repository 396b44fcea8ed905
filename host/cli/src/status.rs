//! `mehman status`

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::{Value, json};

use super::Context;
use export::shops::reader_accuracy::in_words;
use export::shops::{Assessment, Survey};
use model::clock::rfc3339;
use model::text::counted;
use model::{ComparedField, Report, Shop, ShopFlag, Site};
use store::{FAILURES_KEPT, FailureRow};

/// The closing list of flagged shops is this long at most. The overview lists them all.
const FLAGGED_SHOWN: usize = 20;

pub async fn run(context: &Context, only: Option<Site>) -> Result<()> {
    let store = context.store().await?;
    let domain_of = |address: &str| address.parse().map(|site: Site| site.domain()).unwrap_or_default();
    let is_wanted = |domain: &str| only.as_ref().is_none_or(|site| site.domain() == domain);
    let blocks: BTreeMap<_, _> = store.sites.bans().await?.into_iter().collect();
    let mut is_empty = true;
    let mut show = |kind: &str, mut line: Value, text: &dyn Fn(&Value) -> String| {
        (line["kind"], is_empty) = (json!(kind), false);
        context.show(&line, || text(&line))
    };

    let mut survey = Survey::default();
    let show_shop = async |shop: &Shop| {
        if is_wanted(&shop.site.domain()) {
            let assessment = match only {
                Some(_) => Assessment::with_example(store, shop).await?,
                None => Assessment::of(store, shop).await?,
            };
            let mut line = export::json::catalog::shop(&shop.name, shop, &assessment);
            if only.is_some() {
                let failures = store.failures.of_shop(shop).await?.into_iter();
                let entry =
                    |row: FailureRow| json!({"url": row.url, "reason": row.reason, "at": rfc3339(row.failed_at)});
                line["failures"] = failures.map(entry).collect();
            }
            let details = |line: &Value| summary_lines(line) + &advice_lines(shop, &assessment) + &failure_lines(line);
            show("shop", line, &|line| shop_line(line) + &only.as_ref().map(|_| details(line)).unwrap_or_default())?;
            survey.add(shop, assessment);
        }
        Ok(())
    };
    store.shops.each(show_shop).await?;
    for order in store.orders.operators_newest().await?.iter().filter(|order| is_wanted(&domain_of(&order.address))) {
        let report = store.reports.get(&order.id).await?;
        let reason = report.as_ref().and_then(|report| report.ending.reason.as_ref());
        let checked_at = rfc3339(order.ordered_at);
        let mut line = json!({"site": order.site, "outcome": order.outcome(), "reason": reason, "score": order.score, "checked_at": checked_at});
        if only.is_some() {
            line["failures"] = report.iter().flat_map(failed_pages).take(FAILURES_KEPT).collect();
        }
        show("audit", line, &|line| {
            let score = line["score"].as_i64().map(|score| format!(", score {score}")).unwrap_or_default();
            format!("{}: audited {}{score}, {}", text(&line["site"]), text(&line["checked_at"]), ending(line))
                + &failure_lines(line)
        })?;
    }
    for (domain, block) in blocks.iter().filter(|(domain, _)| is_wanted(domain)) {
        let line = json!({"site": domain, "outcome": block.outcome, "reason": block.reason});
        show("block", line, &|line| {
            format!("{0}: left alone, {1}. `mehman unblock {0}` lifts this", text(&line["site"]), ending(line))
        })?;
    }
    if let Some(counts) = store.queue.counts().await?.filter(|_| only.is_none()) {
        show("queue", json!(counts), &|line| {
            format!("Queue: {} waiting, {} running, {} failed", line["waiting"], line["running"], line["failed"])
        })?;
        for worker in store.workers.recent().await?.iter().filter(|worker| worker.is_alive(store.clock.now())) {
            let line = json!({"name": worker.name, "started_at": rfc3339(worker.started_at), "sites": worker.load.sites, "requests": worker.load.requests});
            show("worker", line, &|line| {
                format!(
                    "Worker {}: {} in flight, {} since {}",
                    text(&line["name"]),
                    counted(&line["sites"], "site"),
                    counted(&line["requests"], "request"),
                    text(&line["started_at"])
                )
            })?;
        }
    }
    if only.is_none() && !context.config.json {
        for section in [reader_section(&survey), flagged_section(&survey)].into_iter().flatten() {
            context.show(&Value::Null, || section)?;
        }
    }
    if is_empty {
        tracing::info!("Nothing is stored{}.", only.map(|site| format!(" about {}", site.name())).unwrap_or_default());
    }
    Ok(())
}

pub fn shop_line(shop: &Value) -> String {
    let mut line = format!("{}: {}, {}", text(&shop["site"]), ending(shop), counted(&shop["products"], "product"));
    if let Some(advertised) = shop["advertised"].as_u64() {
        line += &format!("; fetched {} of {advertised} advertised", shop["fetched"]);
    }
    if shop["pages_skipped"] != 0 {
        line += &format!("; {} not asked for, as the sitemap shows no change", counted(&shop["pages_skipped"], "page"));
    }
    if shop["malformed"] != 0 {
        line += &format!("; {} malformed", shop["malformed"]);
    }
    if let Some(platform) = shop["platform"].as_str() {
        line += &format!("; {platform}");
    }
    if model::site::without_www(text(&shop["site"])) != shop["shop"] {
        line += &format!("; stored as {}", text(&shop["shop"]));
    }
    // After any other outcome these counts are those of an earlier crawl.
    let has_ended_well = matches!(shop["outcome"].as_str(), Some("complete" | "truncated"));
    if let Some(source) = shop["source"].as_str().filter(|_| has_ended_well) {
        line += &format!("; by {source}; {} new, {} changed, {} gone", shop["new"], shop["changed"], shop["gone"]);
    }
    if let Some(flags) = shop["flags"].as_array().filter(|flags| !flags.is_empty()) {
        line += &format!("; flagged {}", flags.iter().map(text).collect::<Vec<_>>().join(", "));
    }
    if shop["failures"].is_null() && shop["pages_failed"] != 0 {
        line += &format!("; `mehman status {}` names failed pages", text(&shop["site"]));
    }
    line
}

fn reader_section(survey: &Survey) -> Option<String> {
    let mut lines = vec!["\nThe page reader, against shops' own feeds:".to_owned()];
    for (platform, sum) in survey.reader.rows() {
        lines.push(format!("  {platform}, {}:{}", counted(sum.shops, "shop"), agreement_lines(sum.in_words())));
    }
    (lines.len() > 1).then(|| lines.join("\n"))
}

fn agreement_lines(fields: Vec<(ComparedField, String)>) -> String {
    fields.into_iter().map(|(field, words)| format!("\n    {field:<12}  {words}")).collect()
}

fn flagged_section(survey: &Survey) -> Option<String> {
    let flagged = survey.flagged();
    let mut lines = vec![format!("\nLook first at these, of {}:", counted(flagged.len(), "flagged shop"))];
    lines.extend(flagged.iter().take(FLAGGED_SHOWN).map(|shop| format!("  {}: {}", shop.name, shop.flag_names())));
    lines.push("What the flags mean:".into());
    lines.extend(survey.flags().into_iter().map(|flag| format!("  {}", flag_line(flag))));
    lines.push(
        "`mehman status SITE` gives a shop's lines for mehman.toml, and `mehman export overview` those of all.".into(),
    );
    (!flagged.is_empty()).then(|| lines.join("\n"))
}

fn flag_line(flag: ShopFlag) -> String {
    format!("{flag}: {} {}", flag.meaning(), flag.remedy())
}

/// What one shop's sampled pages showed, and what to do about its flags.
fn advice_lines(shop: &Shop, assessment: &Assessment) -> String {
    let counts = shop.summary.as_ref().map(|summary| &summary.page_agreement).filter(|counts| !counts.is_empty());
    let agreement =
        counts.map(|counts| format!("the page reader, against its feed:{}", agreement_lines(in_words(counts))));
    let example = assessment.example().map(|(price, url)| format!("to check: {price} is stored for {url}"));
    let settings =
        assessment.settings().map(|table| format!("for mehman.toml:\n    {}", table.replace('\n', "\n    ")));
    let lines =
        agreement.into_iter().chain(assessment.flags.iter().copied().map(flag_line)).chain(example).chain(settings);
    lines.map(|line| format!("\n  {line}")).collect()
}

fn summary_lines(shop: &Value) -> String {
    let rates = shop["fill_rates"].as_object().into_iter().flatten();
    let rates: Vec<_> =
        rates.map(|(field, share)| format!("{field} {:.0}%", 100.0 * share.as_f64().unwrap_or_default())).collect();
    let lines = [
        shop["source_reason"].as_str().map(|reason| format!("no cheaper source: {reason}")),
        (!rates.is_empty()).then(|| format!("filled: {}", rates.join(", "))),
        shop["median_price_irr"].as_str().map(|rials| format!("median price: {rials} rials")),
    ];
    lines.into_iter().flatten().map(|line| format!("\n  {line}")).collect()
}

fn failed_pages(report: &Report) -> impl Iterator<Item = Value> {
    report.judgement.pages.iter().filter_map(|page| {
        let error = page.status.filter(|status| *status >= 400).map(|status| format!("it answers {status}"));
        let failure = page.failure.clone().filter(|code| code != "repeat");
        Some(json!({"url": page.url, "reason": error.or(failure)?, "at": rfc3339(report.checked_at)}))
    })
}

fn failure_lines(line: &Value) -> String {
    let failures = line["failures"].as_array().into_iter().flatten();
    failures.map(|failure| format!("\n  {}: {}", text(&failure["url"]), text(&failure["reason"]))).collect()
}

fn ending(line: &Value) -> String {
    let outcome = line["outcome"].as_str().unwrap_or("unfinished");
    line["reason"].as_str().map_or(outcome.into(), |reason| format!("{outcome} ({reason})"))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
