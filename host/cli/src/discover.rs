//! `mehman discover`

use anyhow::{Context as _, Result};
use serde_json::json;

use super::progress::Progress;
use super::{Completeness, Context};
use model::Site;
use model::{Halt, Outcome};

pub async fn run(context: &Context, site: Option<Site>) -> Result<Completeness> {
    let directory = site.or_else(|| context.config.discover.site.clone());
    let directory =
        directory.context("name the directory, as in `mehman discover SITE`, or set discover.site in mehman.toml")?;
    let services = context.services().await?;
    let progress = Progress::start(1, services.metrics.clone(), !context.config.log_json);
    let found = |site: &Site| context.show(&json!({"site": site.to_string()}), || site.to_string());
    let ending = jobs::discover::run(&services, &directory, found).await;
    drop(progress);
    match ending {
        Ok(ending) if ending.outcome == Outcome::Complete => return Ok(Completeness::Whole),
        Ok(ending) | Err(Halt::Ended(ending)) => {
            tracing::warn!("{}: {}: {}", directory.name(), ending.outcome, ending.reason.unwrap_or_default());
        }
        Err(Halt::Interrupted) => tracing::warn!("Stopped. Run the same command again to resume."),
        Err(Halt::Fatal(error)) => return Err(error),
    }
    Ok(Completeness::Partial)
}
