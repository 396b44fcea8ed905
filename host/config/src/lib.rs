//! The settings in force: `mehman.toml`, with the command line's options laid over it.

mod catalog;
mod pin;
mod proxy;
mod sections;

use std::num::{NonZeroU16, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow};
pub use catalog::{Catalog, Currency, FeedPages, ShopSettings};
pub use pin::{Nameserver, Pin};
pub use proxy::{Proxy, ProxyKind};
pub use sections::*;
use serde::Deserialize;

const DEFAULT_FILE: &str = "mehman.toml";
const MAX_FILE_BYTES: usize = 16 << 20;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub db: String,
    pub modules: Option<PathBuf>,
    pub json: bool,
    pub log_json: bool,
    pub verbose: bool,
    pub contact: Option<String>,
    pub resolve: Vec<Pin>,
    pub nameserver: Option<Nameserver>,
    pub proxy: Option<Proxy>,
    pub server_rate: Option<Rate>,
    pub server_open_requests: NonZeroU16,
    pub cdn_factor: NonZeroU16,
    pub allow_private: bool,
    pub ca_file: Option<PathBuf>,
    pub pause: Option<Seconds>,
    pub timeout: Seconds,
    pub module_timeout: Seconds,
    pub concurrency: Option<NonZeroUsize>,
    pub audit: Audit,
    pub alerts: Alerts,
    pub catalog: Catalog,
    pub discover: Discover,
    pub serve: Serve,
    pub worker: Worker,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            db: "mehman.db".into(),
            modules: None,
            json: false,
            log_json: false,
            verbose: false,
            contact: None,
            resolve: Vec::new(),
            nameserver: None,
            proxy: None,
            server_rate: None,
            server_open_requests: const { NonZeroU16::new(8).unwrap() },
            cdn_factor: const { NonZeroU16::new(20).unwrap() },
            allow_private: false,
            ca_file: None,
            pause: None,
            timeout: Seconds::whole(30),
            module_timeout: Seconds::whole(10),
            concurrency: None,
            audit: Audit::default(),
            alerts: Alerts::default(),
            catalog: Catalog::default(),
            discover: Discover::default(),
            serve: Serve::default(),
            worker: Worker::default(),
        }
    }
}

impl Config {
    /// Reads `file`, else `mehman.toml` if the working folder has one.
    pub fn load(file: Option<&Path>) -> Result<Self> {
        let Some(file) = file.or(Some(Path::new(DEFAULT_FILE)).filter(|file| file.exists())) else {
            return Ok(Self::default());
        };
        let text = files::decode(&files::read(file, MAX_FILE_BYTES)?);
        // The `toml` crate's error message is not used whole, because it quotes the line, which may hold a key or a
        // password.
        toml::from_str(&text).map_err(|error| {
            let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
            let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
            let has_backslash = text.lines().nth(line - 1).is_some_and(|line| line.contains('\\'));
            let advice = match error.message() {
                "duplicate key" => "; that table or key stands earlier too, so put the two together",
                _ if has_backslash => "; put a text with backslashes in single quotes",
                _ => "",
            };
            anyhow!("{}, line {line}: {}{advice}", file.display(), error.message().replace("f64", "a number"))
        })
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub Duration);

impl Seconds {
    pub const fn whole(seconds: u64) -> Self {
        Self(Duration::from_secs(seconds))
    }
}

impl TryFrom<f64> for Seconds {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        let is_sane = (0.0..=86_400.0).contains(&seconds);
        is_sane.then(|| Self(Duration::from_secs_f64(seconds))).ok_or("expected seconds from 0 to 86400")
    }
}

impl std::str::FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.replace(',', ".").parse().unwrap_or(f64::NAN).try_into()
    }
}

/// Requests a second.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Rate(pub f64);

impl TryFrom<f64> for Rate {
    type Error = &'static str;

    fn try_from(rate: f64) -> Result<Self, Self::Error> {
        (0.1..=100_000.0).contains(&rate).then_some(Self(rate)).ok_or("expected requests a second, from 0.1 to 100000")
    }
}

impl std::str::FromStr for Rate {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.replace(',', ".").parse().unwrap_or(f64::NAN).try_into()
    }
}
