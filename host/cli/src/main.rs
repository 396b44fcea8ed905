//! Mehman's command line: it names the commands, and hands each to its file. `docs/architecture.md` shows the rest.

mod account;
mod audit;
mod catalog;
mod compare;
mod context;
mod demo;
mod discover;
mod doctor;
mod export_command;
mod extract;
mod index;
mod match_command;
mod match_files;
mod modules;
mod offer_records;
mod options;
mod policy;
mod progress;
mod report;
mod review;
mod saved;
mod score;
mod sites;
mod status;
mod terminal;
mod tools;
mod upkeep;

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::LazyLock;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use context::Context;

use model::Site;

/// mimalloc is used because glibc's allocator takes a tenth of a crawl's CPU time, with thousands of bodies of all
/// sizes in memory.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Whether every site and input was read.
#[derive(Clone, Copy, PartialEq)]
pub enum Completeness {
    Whole,
    Partial,
}

impl Completeness {
    fn of(is_whole: bool) -> Self {
        if is_whole { Self::Whole } else { Self::Partial }
    }
}

static VERSION: LazyLock<String> =
    LazyLock::new(|| format!("{} (WIT mehman:guest@{})", env!("CARGO_PKG_VERSION"), sandbox::WIT_VERSION));

/// A polite crawler: audits small businesses' sites, and collects shops' products
#[derive(Parser)]
#[command(name = "mehman", version = VERSION.as_str(), max_term_width = 110)]
#[command(after_help = "Examples:\n  mehman demo\n  mehman audit firm.example\n  mehman catalog --list shops.csv\n\n\
    Exit status: 0 every site was read, 1 some site or input was not, 2 the command could not run.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten, next_help_heading = "Common options")]
    options: options::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Audit a bundled sample site, and catalog and match two sample shops, on loopback
    #[command(after_help = "Example:\n  mehman demo --lang en")]
    Demo(demo::Args),
    /// Check what a first live run needs, without a request to any site
    #[command(after_help = "Example:\n  mehman doctor --db postgres://mehman@localhost/mehman")]
    Doctor,
    /// Check sites, print a summary and write an HTML report for each
    #[command(
        after_help = "Examples:\n  mehman audit firm.example\n  mehman audit --list prospects.xlsx --lang kk --out reports"
    )]
    Audit(audit::Args),
    /// Set a site beside up to five rivals, on one HTML page
    #[command(after_help = "Example:\n  mehman compare firm.example rival.example other.example --out rivals.html")]
    Compare(compare::Args),
    /// Collect shops' products; an unfinished crawl is resumed
    #[command(after_help = "Examples:\n  mehman catalog shop.example\n  mehman catalog --list shops.txt --json")]
    Catalog(catalog::Args),
    /// Print the shop sites that a directory such as Emalls lists
    #[command(after_help = "Example:\n  mehman discover directory.example > shops.txt")]
    Discover {
        /// The directory [default: discover.site in the configuration]
        site: Option<Site>,
    },
    /// Group the stored offers of all shops into products
    #[command(
        after_help = "Examples:\n  mehman match\n  mehman match --answers review.csv --by sara\n  mehman match --scores scores.csv\n  mehman match --explain a.example/12 b.example/345\n  mehman match --offers offers.xlsx --threshold 0.8"
    )]
    Match(match_command::Args),
    /// Answer pairs of offers on a local page, to measure and teach the matcher and to fill a benchmark's test
    #[command(after_help = "Example:\n  mehman review --by sara")]
    Review(review::Args),
    /// Score a model's predictions on a benchmark's test, beside the baselines
    #[command(after_help = "Example:\n  mehman score predictions.csv --benchmark benchmark --out score.html")]
    Score(score::Args),
    /// Show a stored audit again, with no request
    #[command(after_help = "Example:\n  mehman report firm.example --format text --lang kk")]
    Report(report::Args),
    /// Write the collected data
    #[command(
        after_help = "Examples:\n  mehman export products --out products.parquet\n  mehman export dataset --out dataset --live\n  mehman export benchmark --task brand\n  mehman export overview --out dataset.html"
    )]
    Export(export_command::Args),
    /// Show what is stored, why sites were skipped, and the queue
    #[command(after_help = "Examples:\n  mehman status\n  mehman status shop.example --json")]
    Status { site: Option<Site> },
    /// Delete a site's data at its owner's request, and leave the site alone
    #[command(after_help = "Example:\n  mehman forget shop.example")]
    Forget { site: Site },
    /// Delete a shop's products and history, so that its next crawl starts afresh
    #[command(after_help = "Example:\n  mehman reset shop.example")]
    Reset { site: Site },
    /// Lift the block that a challenge or `forget` has put on a site
    #[command(after_help = "Example:\n  mehman unblock shop.example")]
    Unblock { site: Site },
    /// Delete records and samples that are past their time
    #[command(after_help = "Example:\n  mehman purge --db mehman.db")]
    Purge,
    /// Run one sandboxed extractor on saved files, offline
    #[command(
        after_help = "Examples:\n  mehman extract page saved.html --url https://firm.example/\n  mehman extract product *.html --explain"
    )]
    Extract(extract::Args),
    /// Hide phones and e-mail addresses in standard input, line for line
    #[command(after_help = "Example:\n  mehman redact < notes.txt")]
    Redact,
    /// Say whether a robots.txt file allows addresses
    #[command(after_help = "Example:\n  mehman robots robots.txt --agent MyBot https://firm.example/prices")]
    Robots(tools::RobotsArgs),
    /// List the modules in force, or try a new one
    #[command(
        after_help = "Examples:\n  mehman modules --modules modules\n  mehman modules diff catalog.wasm saved.html"
    )]
    Modules {
        #[command(subcommand)]
        action: Option<modules::Action>,
    },
    /// Run the web app
    #[command(after_help = "Example:\n  mehman serve --listen 127.0.0.1:8080")]
    Serve {
        /// [default: 127.0.0.1:8080]
        #[arg(long, value_name = "ADDR")]
        listen: Option<SocketAddr>,
        /// Serve the operator's page here, and Prometheus metrics at /metrics
        #[arg(long, value_name = "ADDR")]
        metrics: Option<SocketAddr>,
    },
    /// Write the in-browser preview as static files
    #[command(after_help = "Example:\n  mehman preview --out public/preview")]
    Preview {
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Manage the web app's accounts
    #[command(subcommand, after_help = "Examples:\n  mehman account add aigerim\n  mehman account revoke aigerim")]
    Account(account::Action),
    /// Work through the queue, and queue the shops that are due again
    #[command(
        after_help = "Example:\n  mehman worker --db postgres://mehman@localhost/mehman --metrics 127.0.0.1:9100"
    )]
    Worker {
        /// Serve the operator's page here, and Prometheus metrics at /metrics
        #[arg(long, value_name = "ADDR")]
        metrics: Option<SocketAddr>,
        /// End once the queue is empty
        #[arg(long)]
        until_empty: bool,
    },
    /// Print the public page that tells site owners what a bot does
    #[command(
        after_help = "Examples:\n  mehman policy audit --lang kk\n  mehman policy catalog --format html > bot.html"
    )]
    Policy(policy::Args),
    /// Print shell completions
    #[command(after_help = "Example:\n  mehman completions bash > ~/.local/share/bash-completion/completions/mehman")]
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let is_closed_pipe = |cause: &(dyn std::error::Error + 'static)| {
        cause.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    };
    match run() {
        Ok(Completeness::Whole) => ExitCode::SUCCESS,
        Ok(Completeness::Partial) => ExitCode::from(1),
        Err(error) if error.chain().any(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::complain(&error);
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<Completeness> {
    let cli = Cli::parse();
    let mut config = cli.options.into_config()?;
    if let Command::Catalog(args) = &cli.command {
        config.catalog.max_products = args.max_products.or(config.catalog.max_products);
    }
    terminal::start_logging(config.log_json, config.verbose);
    // A crawl gets half as many async threads as there are cores. Guests do three quarters of its work on their own
    // threads, so further async ones would mostly add wake-ups.
    let is_crawl = matches!(cli.command, Command::Catalog(_) | Command::Worker { .. });
    let async_threads = if is_crawl { sandbox::cores().div_ceil(2) } else { sandbox::cores() };
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(async_threads).enable_all().build()?;
    let completeness = runtime.block_on(dispatch(cli.command, Context::new(config)));
    // A guest that is still being compiled must not hold up the exit.
    runtime.shutdown_background();
    completeness
}

async fn dispatch(command: Command, context: Context) -> Result<Completeness> {
    let context = &context;
    let whole = |()| Completeness::Whole;
    let completeness = match command {
        Command::Demo(args) => demo::run(context, args).await,
        Command::Doctor => doctor::run(context).await,
        Command::Audit(args) => audit::run(context, args).await,
        Command::Compare(args) => compare::run(context, args).await,
        Command::Catalog(args) => catalog::run(context, args).await,
        Command::Discover { site } => discover::run(context, site).await,
        Command::Match(args) => match_command::run(context, args).await,
        Command::Review(args) => review::run(context, args).await.map(whole),
        Command::Score(args) => score::run(context, args).map(whole),
        Command::Report(args) => report::run(context, args).await,
        Command::Export(args) => export_command::run(context, args).await.map(whole),
        Command::Status { site } => status::run(context, site).await.map(whole),
        Command::Forget { site } => upkeep::forget(context, &site).await.map(whole),
        Command::Reset { site } => upkeep::reset(context, &site).await.map(whole),
        Command::Unblock { site } => upkeep::unblock(context, &site).await.map(whole),
        Command::Purge => upkeep::purge(context).await.map(whole),
        Command::Extract(args) => extract::run(context, args).await,
        Command::Redact => tools::redact(context).map(whole),
        Command::Robots(args) => tools::robots(context, args),
        Command::Modules { action } => modules::run(context, action).await,
        Command::Serve { listen, metrics } => serve(context, listen, metrics).await.map(whole),
        Command::Preview { out } => tools::preview(context, &out).map(whole),
        Command::Account(action) => account::run(context, action).await.map(whole),
        Command::Worker { metrics, until_empty } => work(context, metrics, until_empty).await.map(whole),
        Command::Policy(args) => terminal::print(&policy::render(&context.config, &args)?).map(whole),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "mehman", &mut script);
            terminal::print(&String::from_utf8(script)?).map(whole)
        }
    };
    context.close().await;
    completeness
}

async fn serve(context: &Context, listen: Option<SocketAddr>, metrics: Option<SocketAddr>) -> Result<()> {
    if let Some(address) = metrics.or(context.config.serve.metrics) {
        web::serve_operator(context.services().await?, address).await?;
    }
    web::serve(context.runner().await?, listen.unwrap_or(context.config.serve.listen)).await
}

async fn work(context: &Context, metrics: Option<SocketAddr>, until_empty: bool) -> Result<()> {
    let runner = context.runner().await?;
    if let Some(address) = metrics.or(context.config.worker.metrics) {
        web::serve_operator(runner.services.clone(), address).await?;
    }
    runner.work_as_worker(until_empty).await
}
