//! `mehman doctor`: what a first live run needs. It asks no site and no name server, and changes no store.

use std::time::Duration;

use anyhow::{Context as _, Result, bail, ensure};
use serde_json::json;

use super::{Completeness, Context};
use config::{Config, ShopSettings, UserAgent};
use gate::machine;
use jobs::audit::Printer;
use model::clock::{Clock, HOUR, Millis, rfc3339};
use model::text::counted;
use model::user_agent::token;
use store::inspection::{Format, Inspection, inspect};

const ENOUGH_OPEN_FILES: u64 = 1024;
/// The start of 2026, before this release was made.
const EARLIEST_TIME: Millis = 1_767_225_600_000;
/// Leases go by PostgreSQL's clock, but certificates by this machine's.
const LARGEST_SKEW: Millis = 60_000;
const STORE_PATIENCE: Duration = Duration::from_secs(15);

/// A check that is not an error. An error is a problem that stops or spoils a live run.
enum Finding {
    Sound(String),
    /// Only some of the work needs this mended.
    Note(String),
}

pub async fn run(context: &Context) -> Result<Completeness> {
    let (config, defaults) = (&*context.config, Config::default());
    let inspection = tokio::time::timeout(STORE_PATIENCE, inspect(&config.db)).await;
    let inspection = inspection.context("the store does not answer").and_then(|inspection| inspection);
    let clock = clock(inspection.as_ref().ok());
    let own_names = is_own(&config.audit.user_agent, &defaults.audit.user_agent)
        || is_own(&config.catalog.user_agent, &defaults.catalog.user_agent);
    let checks = [
        ("audit-bot", bot("audit", &config.audit.user_agent, &defaults.audit.user_agent, own_names)),
        ("catalog-bot", bot("catalog", &config.catalog.user_agent, &defaults.catalog.user_agent, own_names)),
        ("contact", contact(config)),
        ("store", inspection.map(store)),
        ("modules", modules(context)),
        ("dns", dns(config)),
        ("authorities", authorities(config)),
        ("open-files", open_files()),
        ("chromium", Ok(chromium(config).await)),
        ("clock", clock),
    ];
    let is_ready = checks.iter().all(|(_, result)| result.is_ok());
    for (check, result) in checks {
        let (state, text) = match result {
            Ok(Finding::Sound(text)) => ("ok", text),
            Ok(Finding::Note(text)) => ("note", text),
            Err(error) => ("problem", format!("{error:#}")),
        };
        context.show(&json!({"check": check, "state": state, "text": text}), || {
            format!("{state:<8} {check:<12} {text}")
        })?;
    }
    Ok(Completeness::of(is_ready))
}

fn is_own(agent: &UserAgent, stock: &UserAgent) -> bool {
    !token(&agent.0).eq_ignore_ascii_case(token(&stock.0))
}

/// An operator who has named one bot may well never run the other job.
fn bot(job: &str, agent: &UserAgent, stock: &UserAgent, has_own_name: bool) -> Result<Finding> {
    let name = token(&agent.0);
    if !is_own(agent, stock) {
        let advice = format!(
            "{name} belongs to another service. Before you run `{job}`, set `user_agent = \"MyBot/1.0 (+URL)\"` under [{job}] in mehman.toml"
        );
        ensure!(has_own_name, advice);
        return Ok(Finding::Note(advice));
    }
    ensure!(
        agent.0.contains("://"),
        "{name} names no page about itself. Publish what `mehman policy {job}` prints, and add `(+URL)` to `user_agent`"
    );
    Ok(Finding::Sound(agent.0.clone()))
}

fn contact(config: &Config) -> Result<Finding> {
    let contact = config.contact.as_deref().map(str::trim).filter(|contact| !contact.is_empty());
    let contact = contact.context("Site owners have no one to write to. Set `contact` at the top of mehman.toml")?;
    let is_reachable = contact.contains(|c: char| c == '@' || c == '.' || c.is_numeric());
    ensure!(is_reachable, "{contact:?} is no mailbox, web address or phone. Correct `contact` in mehman.toml");
    Ok(Finding::Sound(contact.into()))
}

fn modules(context: &Context) -> Result<Finding> {
    let (sandbox, settings) = (context.sandbox()?, &context.config);
    if settings.modules.is_none() && sandbox.shop_modules.is_empty() {
        return Ok(Finding::Sound("Only the built-in modules are used".into()));
    }
    sandbox.catalog_module(None)?;
    for file in sandbox.shop_modules.keys() {
        sandbox.catalog_module(Some(&ShopSettings { module: Some(file.clone()), ..ShopSettings::default() }))?;
    }
    Ok(Finding::Sound("Every shop's module loads".into()))
}

fn store(Inspection { name, format, .. }: Inspection) -> Finding {
    match format {
        Format::Absent => Finding::Sound(format!("{name} has no store yet, and the first run will make one")),
        Format::Current => Finding::Sound(format!("{name} is up to date")),
        Format::Earlier => Finding::Note(format!(
            "{name} is of an earlier release. Copy it, because the next command upgrades it for good"
        )),
    }
}

fn dns(config: &Config) -> Result<Finding> {
    let servers = match config.nameserver {
        Some(chosen) => vec![chosen.0.to_string()],
        None => {
            let listed = machine::name_servers().context("The system names no name server. Give --nameserver")?;
            listed.iter().map(ToString::to_string).collect()
        }
    };
    let text = format!("Names are looked up at {}", servers.join(", "));
    Ok(match config.allow_private {
        true => {
            Finding::Note(format!("{text}. `allow_private` is on, so a site's name may lead into your own network"))
        }
        false => Finding::Sound(text),
    })
}

fn authorities(config: &Config) -> Result<Finding> {
    let (system, added) = machine::authorities(config.ca_file.as_deref())?;
    ensure!(system + added > 0, "This system trusts no authority. Install ca-certificates, or give --ca-file");
    let text = format!("The system trusts {}, and `ca_file` adds {added}", counted(system, "certificate"));
    Ok(if system == 0 { Finding::Note(text) } else { Finding::Sound(text) })
}

fn open_files() -> Result<Finding> {
    Ok(match machine::open_files()? {
        limit @ ENOUGH_OPEN_FILES.. => Finding::Sound(format!("{limit} files may be open")),
        limit => Finding::Note(format!(
            "Only {limit} files may be open, which slows a large run. Raise the hard limit to {ENOUGH_OPEN_FILES} or more"
        )),
    })
}

/// Chromium is really run, because one that is installed may still be unable to start.
async fn chromium(config: &Config) -> Finding {
    let print = async { Printer::find(config.audit.chromium.as_deref())?.print("<p>Mehman</p>".into()).await };
    match print.await {
        Ok(_) => Finding::Sound("It prints a PDF".into()),
        Err(error) => Finding::Note(format!("All but PDFs will work: {error:#}")),
    }
}

fn clock(store: Option<&Inspection>) -> Result<Finding> {
    let clock = Clock::from_environment()?;
    let (now, time) = (clock.now(), rfc3339(clock.now()));
    ensure!(!clock.is_shifted(), "MEHMAN_CLOCK_SHIFT is set, so only loopback can be reached. Unset it");
    ensure!(now >= EARLIEST_TIME, "It says {time}, so no certificate will seem valid. Set it by NTP");
    if let Some(skew) =
        store.and_then(|it| it.server_time).map(|server| (server - now).abs()).filter(|it| *it > LARGEST_SKEW)
    {
        bail!("It differs from PostgreSQL's by {} s. Set both by NTP", skew / 1000);
    }
    if let Some(last) = store.and_then(|it| it.last_response).filter(|last| *last > now + HOUR) {
        bail!("It says {time}, but the store has an answer from {}. Set it by NTP", rfc3339(last));
    }
    Ok(Finding::Sound(time))
}
