//! The public page of a bot. Its figures are the very values that the gate and the store go by.

use anyhow::{Context, Result};
use askama::Template;

use config::Config;
use gate::Policy;
use gate::policy::{AUDIT_PAGES, DIRECTORY, LEAST_PAUSE};
use messages::Messages;
use model::clock::{DAY, HOUR};
use store::{RECORD_AGE, RESULT_AGE, SAMPLE_AGE};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "audit|catalog")]
    job: Job,
    /// audit: ru, kk or en [default: ru]; catalog: fa or en [default: fa]
    #[arg(long)]
    lang: Option<String>,
    #[arg(long, default_value = "markdown")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Job {
    Audit,
    Catalog,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Markdown,
    Html,
}

#[derive(Template)]
#[template(path = "policy.html")]
struct Page {
    language: &'static str,
    /// The page's texts, each with the first word of its message id: `title`, `heading`, `text`, `point` or `code`.
    blocks: Vec<(&'static str, String)>,
}

pub fn render(config: &Config, args: &Args) -> Result<String> {
    let language = args.lang.as_deref();
    let (messages, policy) = match args.job {
        Job::Audit => (Messages::of_audit_policy(language.unwrap_or("ru")), Policy::audit(config)),
        Job::Catalog => (Messages::of_catalog_policy(language.unwrap_or("fa")), Policy::discover(config)),
    };
    let messages = messages.context("the audit's page comes in ru, kk and en, and the catalog's in fa and en")?;
    if config.contact.is_none() {
        tracing::warn!("Set `contact` in mehman.toml, or the page gives site owners no address to write to.");
    }
    let or_none = |text: Option<String>| text.unwrap_or("none".into());
    let values = [
        ("agent", policy.user_agent.clone().into()),
        ("token", policy.token().to_owned().into()),
        ("contact", or_none(config.contact.clone()).into()),
        ("pause", policy.pause.max(LEAST_PAUSE).as_secs_f64().into()),
        ("pages", AUDIT_PAGES.into()),
        ("result_hours", (RESULT_AGE / HOUR).into()),
        ("record_days", (RECORD_AGE / DAY).into()),
        ("speed", or_none(config.audit.pagespeed.as_ref().map(|_| "google".into())).into()),
        ("robots_hours", policy.robots_age.as_secs().div_ceil(3600).max(1).into()),
        ("longest_delay", gate::robots_txt::MAX_CRAWL_DELAY_SECONDS.into()),
        ("excluded", policy.excluded.join(", ").into()),
        ("directory", config.discover.site.as_ref().map_or(DIRECTORY.into(), |site| site.name()).into()),
        ("specs", if config.catalog.specs { "on" } else { "off" }.into()),
        ("feed_pages", <&str>::from(config.catalog.feed_pages).into()),
        ("sample_every", jobs::catalog::SAMPLE_EVERY.into()),
        ("sample_days", (SAMPLE_AGE / DAY).into()),
    ];
    let blocks = messages.ids().map(|id| (id.split('-').next().unwrap_or(id), messages.with(id, &values))).collect();
    let page = Page { language: messages.code, blocks };
    Ok(match args.format {
        Format::Html => page.render()?,
        Format::Markdown => page.markdown(),
    })
}

impl Page {
    fn markdown(&self) -> String {
        let block = |(kind, text): &(&str, String)| match (*kind, text.replace('*', "\\*").replace('<', "\\<")) {
            ("title", text) => format!("# {text}\n"),
            ("heading", text) => format!("\n## {text}\n\n"),
            ("point", text) => format!("- {text}\n"),
            ("code", _) => format!("\n    {}\n", text.replace('\n', "\n    ")),
            (_, text) => format!("\n{text}\n"),
        };
        self.blocks.iter().map(block).collect::<String>().replace("\n\n\n", "\n\n")
    }
}
