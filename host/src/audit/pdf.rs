//! Prints a report to PDF with an installed Chromium, which gets no network and runs no script.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tokio::sync::Semaphore;

const PROGRAMS: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const OPTIONS: [&str; 10] = [
    "--headless", "--disable-gpu", "--no-first-run", "--no-pdf-header-footer", "--disable-background-networking",
    "--disable-component-update", "--disable-sync", "--disable-extensions", "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
];
/// A module has rendered the page, so it is held to this whatever it says itself.
const GUARD: &str = r#"<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">"#;
const TIME_LIMIT: Duration = Duration::from_secs(90);
/// Each Chromium takes some 200 MiB.
const PRINTS_AT_ONCE: usize = 2;

pub struct Printer {
    program: PathBuf,
    turns: Semaphore,
}

impl Printer {
    pub fn find(chosen: Option<&Path>) -> Result<Self> {
        let folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
        let names = chosen.map_or(PROGRAMS.map(PathBuf::from).into(), |program| vec![program.into()]);
        let mut places = names
            .iter()
            .flat_map(|name| folders.iter().map(move |folder| folder.join(name)))
            .chain(chosen.map(PathBuf::from));
        let program = places.find(|place| place.is_file()).with_context(|| match chosen {
            Some(program) => format!("a PDF needs Chromium, and `audit.chromium` names {}, which is not there", program.display()),
            None => "a PDF needs Chromium, and none was found. Install it, or name it as `chromium` under [audit] in mehman.toml".into(),
        })?;
        Ok(Self { program, turns: Semaphore::new(PRINTS_AT_ONCE) })
    }

    pub async fn print(&self, html: String) -> Result<Vec<u8>> {
        let (_turn, program) = (self.turns.acquire().await, self.program.clone());
        tokio::task::spawn_blocking(move || print(&program, &html)).await?.context("the PDF could not be printed")
    }
}

fn print(program: &Path, html: &str) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let [page, pdf, profile] = ["report.html", "report.pdf", "profile"].map(|name| folder.path().join(name));
    // No policy stops a refresh, which could lead to a file of this machine.
    let without_refresh = regex::Regex::new("(?i)http-equiv")?.replace_all(html, "http\u{2011}equiv");
    std::fs::write(&page, format!("{GUARD}{without_refresh}"))?;
    let mut command = Command::new(program);
    // Chromium's own sandbox does not start for root.
    command.args(OPTIONS).args((page.metadata()?.uid() == 0).then_some("--no-sandbox"));
    command
        .arg(format!("--user-data-dir={}", profile.display()))
        .arg(format!("--print-to-pdf={}", pdf.display()))
        .arg(&page);
    let (mut process, start) =
        (command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?, Instant::now());
    while process.try_wait()?.is_none() {
        if start.elapsed() > TIME_LIMIT {
            process.kill().and_then(|()| process.wait())?;
            bail!("{} did not finish in {} s", program.display(), TIME_LIMIT.as_secs());
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    ensure!(pdf.is_file(), "{} wrote nothing, and ended with {}", program.display(), process.wait()?);
    Ok(std::fs::read(pdf)?)
}
