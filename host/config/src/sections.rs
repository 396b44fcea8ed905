//! The sections of `mehman.toml`. `docs/configuration.md` explains each key.

use std::net::SocketAddr;
use std::path::PathBuf;

use serde::Deserialize;

use model::{Language, Site};

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Audit {
    pub user_agent: UserAgent,
    pub lang: Option<Language>,
    pub out: PathBuf,
    pub ignore: Vec<String>,
    pub chromium: Option<PathBuf>,
    pub agency: Agency,
    pub pagespeed: Option<PageSpeed>,
}

impl Default for Audit {
    fn default() -> Self {
        Self {
            user_agent: UserAgent("PrivlekaiBot/1.0 (+https://privlek.ai/bot)".into()),
            lang: None,
            out: "reports".into(),
            ignore: Vec::new(),
            chromium: None,
            agency: Agency::default(),
            pagespeed: None,
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Agency {
    pub name: Option<String>,
    pub logo: Option<PathBuf>,
    pub contact: Option<String>,
    pub call_to_action: Option<String>,
    pub calls_to_action: std::collections::BTreeMap<Language, String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Alerts {
    pub webhook: Option<String>,
    pub webhook_secret: Option<String>,
    pub telegram: Option<Telegram>,
    pub mail: Option<Mail>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mail {
    pub host: String,
    /// The usual port of its `security` if none is given.
    pub port: Option<u16>,
    #[serde(default)]
    pub security: MailSecurity,
    pub user: Option<String>,
    pub password: Option<String>,
    pub from: String,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MailSecurity {
    #[default]
    Starttls,
    Tls,
    None,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Telegram {
    pub endpoint: String,
    pub token: String,
    /// The bot's user name, by which the web app links to it.
    pub name: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PageSpeed {
    pub endpoint: String,
    pub key: String,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Discover {
    pub site: Option<Site>,
    pub sitemap: Option<String>,
    pub sitemaps: Pattern,
    pub shop_pages: Pattern,
    pub link_id: String,
}

impl Default for Discover {
    fn default() -> Self {
        Self {
            site: None,
            sitemap: None,
            sitemaps: Pattern("(?i)shop".into()),
            shop_pages: Pattern("(?i)^/shop/[0-9]+(/|$)".into()),
            link_id: "HlkWebsite1".into(),
        }
    }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Serve {
    pub listen: SocketAddr,
    pub orders_per_day: u32,
    pub watches_per_day: u32,
    pub open_orders: u32,
    pub metrics: Option<SocketAddr>,
}

impl Default for Serve {
    fn default() -> Self {
        Self {
            listen: ([127, 0, 0, 1], 8080).into(),
            orders_per_day: 50,
            watches_per_day: 200,
            open_orders: 5,
            metrics: None,
        }
    }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Worker {
    pub batch: std::num::NonZeroU32,
    pub recrawl_days: Option<u32>,
    /// Requests a day.
    pub recrawl_budget: Option<std::num::NonZeroU64>,
    pub metrics: Option<SocketAddr>,
}

impl Default for Worker {
    fn default() -> Self {
        Self {
            batch: const { std::num::NonZeroU32::new(80).unwrap() },
            recrawl_days: None,
            recrawl_budget: None,
            metrics: None,
        }
    }
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct UserAgent(pub String);

impl TryFrom<String> for UserAgent {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_header = text.bytes().all(|byte| (b' '..=b'~').contains(&byte));
        let is_fit = is_header && !model::user_agent::token(&text).is_empty();
        is_fit.then_some(Self(text)).ok_or("expected ASCII that starts with the bot's name, as in `MyBot/1.0 (+URL)`")
    }
}

/// A regular expression, compiled when it is needed.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern(pub String);

impl TryFrom<String> for Pattern {
    type Error = regex::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        regex::Regex::new(&text).map(|_| Self(text))
    }
}
