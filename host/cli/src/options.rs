//! The options that every command takes. Each overrides its key in `mehman.toml`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Result, anyhow};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantArray;

use config::{Config, Nameserver, Pin, Proxy, Rate, Seconds};

#[derive(clap::Args)]
pub struct Options {
    /// The settings [default: mehman.toml, if there is one]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The store: a SQLite file or a postgres:// URL [default: mehman.db]
    #[arg(long, global = true, value_name = "PATH|URL")]
    db: Option<String>,
    /// A watched folder, whose audit.wasm and catalog.wasm replace the built-in modules
    #[arg(long, global = true, value_name = "DIR")]
    modules: Option<PathBuf>,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    json: bool,
    /// Write the log to standard error as JSON
    #[arg(long, global = true)]
    log_json: bool,
    /// Log one line for each request, with contacts hidden
    #[arg(short, long, global = true)]
    verbose: bool,
    /// Ask this DNS server instead of the system's
    #[arg(long, global = true, value_name = "IP:PORT")]
    nameserver: Option<Nameserver>,
    /// Make every connection through this http:// or socks5:// proxy
    // It is parsed later, because clap's message about a bad value would print the password.
    #[arg(long, global = true, value_name = "URL")]
    proxy: Option<String>,
    /// The most requests a second to one server address, over all its sites [default: 10]
    #[arg(long, global = true, value_name = "N")]
    server_rate: Option<Rate>,
    /// Pin a name to an address, which is then allowed even if private; repeatable
    #[arg(long, global = true, value_name = "HOST=IP")]
    resolve: Vec<Pin>,
    /// Allow private and loopback addresses
    #[arg(long, global = true)]
    allow_private: bool,
    /// Trust one more certificate authority
    #[arg(long, global = true, value_name = "FILE")]
    ca_file: Option<PathBuf>,
    /// The pause between requests to a site; below 1 it applies to loopback only [default: audit 1, catalog 3]
    #[arg(long, global = true, value_name = "SECONDS")]
    pause: Option<Seconds>,
    /// How long a page may take to arrive [default: 30]
    #[arg(long, global = true, value_name = "SECONDS")]
    timeout: Option<Seconds>,
    /// How many sites are visited at once [default: as the machine allows]
    #[arg(long, global = true, value_name = "SITES")]
    concurrency: Option<NonZeroUsize>,
}

impl Options {
    pub fn into_config(self) -> Result<Config> {
        let file = Config::load(self.config.as_deref())?;
        let proxy = self.proxy.map(Proxy::try_from).transpose().map_err(|fault| anyhow!("--proxy: {fault}"))?;
        Ok(Config {
            verbose: self.verbose || file.verbose,
            nameserver: self.nameserver.or(file.nameserver),
            proxy: proxy.or(file.proxy),
            server_rate: self.server_rate.or(file.server_rate),
            db: self.db.unwrap_or(file.db),
            modules: self.modules.or(file.modules),
            json: self.json || file.json,
            log_json: self.log_json || file.log_json,
            resolve: file.resolve.into_iter().chain(self.resolve).collect(),
            allow_private: self.allow_private || file.allow_private,
            ca_file: self.ca_file.or(file.ca_file),
            pause: self.pause.or(file.pause),
            timeout: self.timeout.unwrap_or(file.timeout),
            concurrency: self.concurrency.or(file.concurrency),
            ..file
        })
    }
}

/// Parses an option into an enum of a lower crate, which knows nothing of clap, and lists its words in the help.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + Into<&'static str> + FromStr<Err = strum::ParseError> + Copy + Send + Sync,
{
    PossibleValuesParser::new(T::VARIANTS.iter().map(|&variant| variant.into())).try_map(|word| word.parse())
}
