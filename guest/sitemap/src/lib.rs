//! Reads sitemaps in every form that search engines take: XML, index, text, RSS and Atom, gzipped or not.

mod xml;

#[allow(unsafe_code)]
mod bindings {
    wit_bindgen::generate!({ path: "../../wit", world: "sitemap" });

    #[cfg(target_arch = "wasm32")]
    use crate::Sitemap;
    #[cfg(target_arch = "wasm32")]
    export!(Sitemap);
}

use std::borrow::Cow;
use std::io::Read;

pub use bindings::exports::mehman::guest as wit;
use flate2::bufread::GzDecoder;
use wit::sitemap_reader::{SitemapEntry, SitemapReading};

/// The protocol allows 50 MB and 50,000 addresses; real files overshoot both.
const MAX_BYTES: usize = 64 << 20;
const MAX_ENTRIES: usize = 250_000;
const MAX_URL_BYTES: usize = 4096;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

pub struct Sitemap;

impl wit::about::Guest for Sitemap {
    fn version() -> String {
        env!("CARGO_PKG_VERSION").into()
    }
}

impl wit::sitemap_reader::Guest for Sitemap {
    fn read_sitemap(file: wit::common::Document) -> Result<SitemapReading, String> {
        read(&file.body)
    }
}

/// Why the reading of a file ended early.
enum Fault {
    /// The file is something else, such as an HTML page.
    NotASitemap(&'static str),
    /// It is a sitemap, or may be one, and may list more than was read.
    Flaw(String),
}

/// An error means that the file is no sitemap. One that is damaged gives what it has, even if that is nothing.
fn read(body: &[u8]) -> Result<SitemapReading, String> {
    let (bytes, packing_flaw) = gunzip(body);
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let mut reading = SitemapReading { is_index: false, entries: Vec::new(), flaw: None };
    let ending = match text.trim_start() {
        "" => Err(Fault::NotASitemap("the file is empty")),
        markup if markup.starts_with('<') => xml::read(markup, &mut reading),
        // The last line of a file that is cut short may be half an address.
        lines if packing_flaw.is_some() => read_lines(lines.rsplit_once('\n').unwrap_or_default().0, &mut reading),
        lines => read_lines(lines, &mut reading),
    };
    reading.flaw = match (packing_flaw, ending) {
        (Some(flaw), _) | (None, Err(Fault::Flaw(flaw))) => Some(flaw),
        (None, Err(Fault::NotASitemap(reason))) => return Err(reason.into()),
        (None, Ok(())) => None,
    };
    Ok(reading)
}

/// The unpacked file, and the reason why that may be only its start.
///
/// Servers mislabel these files both ways, so the magic bytes decide. White space before the gzip data and any text
/// after it are ignored, because server scripts add them.
fn gunzip(body: &[u8]) -> (Cow<'_, [u8]>, Option<String>) {
    let mut rest = body.trim_ascii_start();
    if !rest.starts_with(&GZIP_MAGIC) {
        return (body.into(), None);
    }
    // Untouched memory costs nothing, and a buffer that grew by doubling would not fit the sandbox.
    let mut bytes = Vec::with_capacity(MAX_BYTES);
    while rest.starts_with(&GZIP_MAGIC) {
        let room = (MAX_BYTES - bytes.len()) as u64;
        if let Err(error) = GzDecoder::new(&mut rest).take(room).read_to_end(&mut bytes) {
            return (bytes.into(), Some(format!("the gzip data is broken: {error}")));
        } else if bytes.len() == MAX_BYTES {
            return (bytes.into(), Some(format!("the file unpacks to {} MiB or more", MAX_BYTES >> 20)));
        }
        rest = rest.trim_ascii_start();
    }
    (bytes.into(), None)
}

fn read_lines(text: &str, reading: &mut SitemapReading) -> Result<(), Fault> {
    for line in text.split(['\n', '\r']).filter(|line| !line.trim().contains(' ') && line.contains("://")) {
        add(reading, line, "")?;
    }
    if reading.entries.is_empty() {
        Err(Fault::NotASitemap("the file is neither XML nor a list of addresses"))
    } else {
        Ok(())
    }
}

fn add(reading: &mut SitemapReading, url: &str, modified: &str) -> Result<(), Fault> {
    let (url, modified) = (url.trim(), modified.trim());
    if reading.entries.len() == MAX_ENTRIES {
        return Err(Fault::Flaw(format!("the file lists more than {MAX_ENTRIES} addresses")));
    }
    let is_address =
        url.starts_with(['/', '.']) || url.get(..4).is_some_and(|scheme| scheme.eq_ignore_ascii_case("http"));
    if is_address && url.len() <= MAX_URL_BYTES {
        let modified = (1..=64).contains(&modified.len()).then(|| modified.into());
        reading.entries.push(SitemapEntry { url: url.into(), modified });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use flate2::write::GzEncoder;

    use super::*;

    fn urls(file: impl AsRef<[u8]>) -> Vec<String> {
        read(file.as_ref()).unwrap().entries.into_iter().map(|entry| entry.url).collect()
    }

    fn gzip(bytes: &[u8]) -> Vec<u8> {
        let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    }

    #[test]
    fn every_form_gives_its_addresses() {
        let expected = ["https://a.test/?x=1&y=2"];
        for file in [
            "\u{feff}\n<?xml version='1.0'?><urlset><url><loc> https://a.test/?x=1&amp;y=2 </loc></url></urlset>",
            "<s:urlset xmlns:s='x'><s:url><s:loc><![CDATA[https://a.test/?x=1&y=2]]></s:loc></s:url></s:urlset>",
            "<urlset><url><loc>https://a.test/?x=1&y=2</loc><image:image><image:loc>https://a.test/i.png</image:loc></image:image></url></urlset>",
            "<br /><b>Warning</b>: x in y<br /><urlset><url><loc>https://a.test/?x=1&#38;y=2</loc></url></urlset>",
            "<rss><channel><link>https://a.test/</link><item><link>https://a.test/?x=1&amp;y=2</link></item></channel></rss>",
            "<feed><entry><link rel='edit' href='https://a.test/e'/><link href='https://a.test/?x=1&amp;y=2'/></entry></feed>",
            "\r\nhttps://a.test/?x=1&y=2\r\n",
        ] {
            assert_eq!(urls(file), expected, "{file}");
            assert_eq!(urls(gzip(file.as_bytes())), expected, "{file}");
        }
    }

    #[test]
    fn what_a_script_prints_around_packed_data_is_no_flaw() {
        let packed = gzip(b"<urlset><url><loc>https://a.test/1</loc></url></urlset>");
        for (before, after) in [("", "\r\n"), ("\n", ""), ("", "<!-- cached -->"), ("", "\0\0\0\0")] {
            let reading = read(&[before.as_bytes(), &packed, after.as_bytes()].concat()).unwrap();
            assert_eq!((reading.entries.len(), reading.flaw), (1, None), "{after:?}");
        }
    }

    #[test]
    fn an_index_is_told_apart_and_keeps_its_dates() {
        let index = "<sitemapindex><sitemap><loc>https://a.test/1.xml</loc><lastmod>2026-01-02</lastmod></sitemap></sitemapindex>";
        let reading = read(index.as_bytes()).unwrap();
        assert!(reading.is_index);
        assert_eq!(reading.entries[0].modified.as_deref(), Some("2026-01-02"));
    }

    #[test]
    fn a_torn_file_gives_what_it_has_and_says_so() {
        let start = b"<urlset><url><loc>https://a.test/1</loc></url>";
        for (file, entries, flaw) in [
            ([start, &b"<url><loc>https://a.te"[..]].concat(), 1, "ends before"),
            (b"<urlset><url><lo".into(), 0, "broken"),
            (b"\x1f\x8bnot gzip".into(), 0, "gzip"),
            ([gzip(start), gzip(&[b' '; 1 << 20]).repeat(65)].concat(), 1, "unpacks to 64 MiB"),
        ] {
            let reading = read(&file).unwrap();
            assert_eq!(reading.entries.len(), entries, "{flaw}");
            assert!(reading.flaw.unwrap().contains(flaw), "{flaw}");
        }
    }

    #[test]
    fn what_is_no_sitemap_gets_a_reason() {
        for (file, reason) in [
            (&b"<!doctype html><html><a href='https://a.test/'>x</a>"[..], "HTML page"),
            (b"Sitemap: https://a.test/s.xml", "neither XML"),
            (b" ", "empty"),
            (b"<catalog/>", "no sitemap"),
        ] {
            assert!(read(file).unwrap_err().contains(reason), "{reason}");
        }
        assert!(urls("<urlset/>").is_empty());
        assert_eq!(urls("<rss><channel><item><link>./../news</link></item></channel></rss>"), ["./../news"]);
    }
}
