//! Standard output for results; standard error for the log, which shares it with the progress bar.

use std::io::Write;
use std::sync::LazyLock;

use anyhow::Result;
use indicatif::ProgressBar;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

pub static BAR: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::hidden);

/// Prints to standard output, and adds a line end unless the text has one.
pub fn print(text: &str) -> Result<()> {
    let end = if text.ends_with('\n') { "" } else { "\n" };
    Ok(BAR.suspend(|| write!(std::io::stdout(), "{text}{end}"))?)
}

struct Log;

impl Write for Log {
    fn write(&mut self, line: &[u8]) -> std::io::Result<usize> {
        // A write error is ignored, because a closed standard error must not end a crawl.
        _ = BAR.suspend(|| std::io::stderr().write_all(line));
        Ok(line.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// Only our own events are logged: a library's could quote an address that holds a phone.
pub fn start_logging(as_json: bool, is_verbose: bool) {
    let level = if is_verbose { LevelFilter::DEBUG } else { LevelFilter::INFO };
    let (log, ours) =
        (tracing_subscriber::fmt::layer().with_writer(|| Log), Targets::new().with_target("mehman", level));
    let log = if as_json {
        log.json().flatten_event(true).boxed()
    } else {
        log.without_time().with_target(false).with_level(false).boxed()
    };
    tracing_subscriber::registry().with(log.with_filter(ours)).init();
}

pub fn complain(error: &anyhow::Error) {
    let mut message = String::from("mehman");
    for cause in error.chain().map(ToString::to_string) {
        // A cause is added only if it is new, because many errors already quote their cause.
        if !message.contains(&cause) {
            message = format!("{message}: {cause}");
        }
    }
    if error.chain().any(store::is_database_failure) {
        message += "\nThe store has failed. What it held is safe: mend the cause, and run the same command again.";
    }
    if tracing::dispatcher::has_been_set() {
        tracing::error!("{}", model::text::printable(&message));
    } else {
        _ = writeln!(std::io::stderr(), "{}", model::text::printable(&message));
    }
}
