//! Mehman: a polite crawler. `docs/architecture.md` shows how the parts fit.

mod audit;
mod catalog;
mod cli;
mod clock;
mod config;
mod discover;
mod export;
mod gate;
mod json;
mod matching;
mod messages;
mod metrics;
mod model;
mod robots;
mod runner;
mod sandbox;
mod site_list;
mod store;
mod text;
mod upgrade;
mod web;

use std::io::ErrorKind;
use std::process::ExitCode;

/// With thousands of bodies of all sizes in memory, glibc's allocator takes a tenth of a crawl's CPU time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let is_closed_pipe = |cause: &(dyn std::error::Error + 'static)| {
        cause.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    };
    match cli::run() {
        Ok(cli::Completeness::Whole) => ExitCode::SUCCESS,
        Ok(cli::Completeness::Partial) => ExitCode::from(1),
        Err(error) if error.chain().any(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            cli::complain(&error);
            ExitCode::from(2)
        }
    }
}

#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
