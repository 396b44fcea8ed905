//! Times both extractors on the `.html` files of a folder: natively, and through the release binary's sandbox.
//!
//! Usage: `./cargow bench -p mehman-bench -- FOLDER`. `MEHMAN` names another binary.

use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use mehman_audit::wit::page_extractor::Guest as _;
use mehman_catalog::wit::product_extractor::Guest as _;

const URL: &str = "https://shop.example/item";
/// A page that names no encoding costs far more, as its encoding must be detected. Nearly every server names one.
const CONTENT_TYPE: &str = "text/html; charset=utf-8";
const ROUNDS: usize = 5;

macro_rules! document {
    ($guest:ident, $body:expr) => {
        $guest::wit::common::Document {
            url: URL.into(),
            status: 200,
            headers: vec![("content-type".into(), CONTENT_TYPE.into())],
            body: $body.clone(),
        }
    };
}

fn main() -> Result<(), Box<dyn Error>> {
    // Cargo runs a benchmark in its package's folder.
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let folder =
        root.join(std::env::args().nth(1).filter(|word| word != "--bench").ok_or("name a folder of .html files")?);
    let binary = root.join(std::env::var("MEHMAN").unwrap_or("target/release/mehman".into()));
    let entries = std::fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let files: Vec<_> = entries.filter(|path| path.extension().is_some_and(|ending| ending == "html")).collect();
    let pages = files.iter().map(std::fs::read).collect::<Result<Vec<_>, _>>()?;
    let bytes =
        pages.iter().map(Vec::len).sum::<usize>().checked_div(pages.len()).ok_or("the folder has no .html file")?;
    println!(
        "{} pages of {} KB on average; the best of {ROUNDS} rounds, in ms a page, on one core",
        pages.len(),
        bytes / 1000
    );

    let product = |page: &Vec<u8>| {
        _ = black_box(mehman_catalog::Catalog::read_product(document!(mehman_catalog, page), Default::default()))
    };
    let facts = |page: &Vec<u8>| _ = black_box(mehman_audit::Audit::read_page(document!(mehman_audit, page)));
    for (extractor, read) in [("product", product as fn(&Vec<u8>)), ("page", facts)] {
        let native = best(|| pages.iter().for_each(read));
        // The second pass over the files costs what the pages do, without the start of the process.
        let [once, twice] =
            [1, 2].map(|passes| best(|| sandboxed(&binary, extractor, &vec![&files[..]; passes].concat())));
        let [native, sandboxed] =
            [native, twice.saturating_sub(once)].map(|time| time.as_secs_f64() * 1e3 / pages.len() as f64);
        println!("{extractor:<8} native {native:6.2}   sandboxed, with masking and output {sandboxed:6.2}");
    }
    let streamed = best(|| pages.iter().for_each(|page| stream(page))).as_secs_f64() * 1e3 / pages.len() as f64;
    println!("lol_html native {streamed:6.2}   to visit each tag and text, and build nothing");
    Ok(())
}

/// The least that lol_html must do to feed the catalog's tree.
fn stream(page: &[u8]) {
    let settings = lol_html::Settings::new()
        .with_strict(false)
        .append_element_content_handler(lol_html::element!("*", |element| {
            black_box(element.get_attribute("class"));
            _ = element.on_end_tag(lol_html::end_tag!(|_| Ok(())));
            Ok(())
        }))
        .append_document_content_handler(lol_html::doc_text!(|chunk| {
            black_box(chunk.as_str());
            Ok(())
        }));
    let mut rewriter = lol_html::HtmlRewriter::new(settings, |_: &[u8]| {});
    rewriter.write(page).and_then(|()| rewriter.end()).expect("lol_html reads any page when it is not strict");
}

fn sandboxed(binary: &Path, extractor: &str, files: &[PathBuf]) {
    let mut command = Command::new(binary);
    command
        .args(["extract", extractor, "--concurrency", "1", "--url", URL, "--content-type", CONTENT_TYPE])
        .args(files)
        .stdout(Stdio::null());
    let status = command.status().expect("run `./cargow build --release` first");
    assert!(matches!(status.code(), Some(0 | 1)), "the binary failed");
}

fn best(work: impl Fn()) -> Duration {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..ROUNDS).map(time).min().unwrap_or_default()
}
