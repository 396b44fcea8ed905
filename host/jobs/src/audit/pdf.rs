//! Prints a report to PDF with an installed Chromium, which gets no network and runs no script.

use std::fs::File;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tokio::sync::Semaphore;

const PROGRAMS: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const OPTIONS: [&str; 10] = [
    "--headless", "--disable-gpu", "--no-first-run", "--no-pdf-header-footer", "--disable-background-networking",
    "--disable-component-update", "--disable-sync", "--disable-extensions", "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
];
/// Prepended to the page, so that this policy applies whatever HTML the untrusted module has rendered.
const GUARD: &str = r#"<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">"#;
const TIME_LIMIT: Duration = Duration::from_secs(90);
/// Prints at once are limited because each Chromium process takes about 200 MiB.
const PRINTS_AT_ONCE: usize = 2;
/// Lines of Chromium's log to quote in an error. The log is mostly noise, and the cause is usually at the end.
const REASON_LINES: usize = 3;
const REASON_CHARS: usize = 600;

pub struct Printer {
    ways: Vec<Way>,
    /// The index of the way that printed last, which is tried first.
    working_way: AtomicUsize,
    turns: Arc<Semaphore>,
}

/// A program, and the folder in which it is handed the page.
///
/// No one way works everywhere. Ubuntu's Chromium is a snap, which has a `/tmp` of its own and sees only the visible
/// files of the home folder. Where it cannot start its sandbox, Google's Chrome can.
struct Way {
    program: PathBuf,
    folder: PathBuf,
}

#[derive(Debug, thiserror::Error)]
#[error("it did not finish in {} s", TIME_LIMIT.as_secs())]
struct TooSlow;

impl Printer {
    pub fn find(chosen: Option<&Path>) -> Result<Arc<Self>> {
        let path: Vec<_> = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
        let on_path = |name: &Path| path.iter().map(|folder| folder.join(name)).find(|place| place.is_file());
        let programs = match chosen {
            Some(name) => Vec::from_iter(on_path(name).or(name.is_file().then(|| name.into()))),
            None => PROGRAMS.iter().filter_map(|name| on_path(Path::new(name))).collect(),
        };
        match chosen {
            _ if !programs.is_empty() => {}
            Some(name) => {
                bail!("a PDF needs Chromium, and `audit.chromium` names {}, which is not there", name.display())
            }
            None => bail!(
                "a PDF needs Chromium, and none was found. Install it, or name it as `chromium` under [audit] in mehman.toml"
            ),
        }
        let folders: Vec<_> = [std::env::temp_dir()].into_iter().chain(dirs::home_dir()).collect();
        let ways_of = |program: &PathBuf| {
            folders.iter().map(|folder| Way { program: program.clone(), folder: folder.clone() }).collect::<Vec<_>>()
        };
        Ok(Arc::new(Self {
            ways: programs.iter().flat_map(ways_of).collect(),
            working_way: AtomicUsize::new(0),
            turns: Arc::new(Semaphore::new(PRINTS_AT_ONCE)),
        }))
    }

    pub async fn print(self: &Arc<Self>, html: String) -> Result<Vec<u8>> {
        let (turn, printer) = (self.turns.clone().acquire_owned().await, self.clone());
        let printing = tokio::task::spawn_blocking(move || {
            // The blocking task holds the permit, because Chromium keeps running when the caller is cancelled.
            let _turn = turn;
            printer.print_any_way(&html)
        });
        printing.await?.context("the PDF could not be printed")
    }

    fn print_any_way(&self, html: &str) -> Result<Vec<u8>> {
        let (first, mut failures) = (self.working_way.load(Ordering::Relaxed), Vec::<(&Path, anyhow::Error)>::new());
        for index in (first..self.ways.len()).chain(0..first) {
            let way = &self.ways[index];
            match way.print(html) {
                Ok(pdf) => {
                    self.working_way.store(index, Ordering::Relaxed);
                    return Ok(pdf);
                }
                Err(error) if error.is::<TooSlow>() => return Err(error.context(way.program.display().to_string())),
                Err(_) if failures.iter().any(|(program, _)| *program == way.program) => {}
                Err(error) => failures.push((&way.program, error)),
            }
        }
        let reasons: Vec<_> =
            failures.iter().map(|(program, error)| format!("{}: {error:#}", program.display())).collect();
        bail!(reasons.join("; "))
    }
}

impl Way {
    fn print(&self, html: &str) -> Result<Vec<u8>> {
        let folder = tempfile::Builder::new().prefix("mehman-pdf-").tempdir_in(&self.folder)?;
        let [page, pdf, profile, log] =
            ["report.html", "report.pdf", "profile", "log"].map(|name| folder.path().join(name));
        // A Content-Security-Policy cannot block a meta refresh, which could open a local file, so `http-equiv` is
        // defused.
        let without_refresh = regex::Regex::new("(?i)http-equiv")?.replace_all(html, "http\u{2011}equiv");
        std::fs::write(&page, format!("{GUARD}{without_refresh}"))?;
        let mut command = Command::new(&self.program);
        // Chromium's own sandbox does not start for root.
        command.args(OPTIONS).args((page.metadata()?.uid() == 0).then_some("--no-sandbox"));
        command.arg(format!("--user-data-dir={}", profile.display()));
        command.arg(format!("--print-to-pdf={}", pdf.display())).arg(&page);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(&log)?);
        let (mut process, start) = (command.spawn()?, Instant::now());
        while process.try_wait()?.is_none() {
            if start.elapsed() > TIME_LIMIT {
                process.kill().and_then(|()| process.wait())?;
                bail!(TooSlow);
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        ensure!(pdf.is_file(), "it wrote nothing, and ended with {}{}", process.wait()?, reason_in(&log)?);
        Ok(std::fs::read(pdf)?)
    }
}

/// What Chromium said, as the end of a sentence: its fatal errors if it had any, else its last lines.
fn reason_in(log: &Path) -> Result<String> {
    let log = model::text::printable(&files::decode(&std::fs::read(log)?));
    let has_fatal_error = log.contains("FATAL");
    let lines: Vec<_> = log.lines().filter(|line| !has_fatal_error || line.contains("FATAL")).collect();
    let reason: String =
        lines[lines.len().saturating_sub(REASON_LINES)..].join(" ").chars().take(REASON_CHARS).collect();
    Ok(if reason.trim().is_empty() { String::new() } else { format!(". It said: {}", reason.trim()) })
}
