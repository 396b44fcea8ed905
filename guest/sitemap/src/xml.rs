//! The XML forms. Namespaces are ignored, since sites get them wrong; depth tells a page's `loc` from its image's.

use quick_xml::escape::{resolve_xml_entity, unescape};
use quick_xml::events::{BytesStart, Event};
use quick_xml::reader::Reader;

use crate::Fault;
use crate::wit::sitemap_reader::SitemapReading;

const ROOTS: [&str; 5] = ["urlset", "sitemapindex", "rss", "feed", "RDF"];
const ENTRIES: [&str; 4] = ["url", "sitemap", "item", "entry"];

#[derive(Default)]
struct Entry {
    depth: usize,
    /// The child of the entry that is being read.
    field: String,
    url: String,
    /// An RSS `guid`, or text that stands in the entry itself.
    fallback_url: String,
    modified: String,
}

impl Entry {
    fn open_field(&mut self, tag: &BytesStart) {
        self.field = tag.local_name().as_ref().to_owned();
        let attribute = |name| tag.try_get_attribute(name).ok().flatten().map(|attribute| attribute.value);
        if self.field == "link"
            && tag.name().prefix().is_none()
            && self.url.is_empty()
            && attribute("rel").is_none_or(|relation| relation == "alternate")
            && let Some(href) = attribute("href")
        {
            self.url = unescape(&href).as_deref().unwrap_or(&href).to_owned();
        }
    }

    fn push_text(&mut self, text: &str, depth: usize) {
        match (depth - self.depth, self.field.as_str()) {
            (1, "loc" | "link") => self.url.push_str(text),
            (1, "lastmod" | "updated" | "pubDate") => self.modified.push_str(text),
            (1, "guid") | (0, _) => self.fallback_url.push_str(text),
            _ => {}
        }
    }
}

/// Adds entries to `reading` until the file ends or breaks.
pub fn read(markup: &str, reading: &mut SitemapReading) -> Result<(), Fault> {
    let mut reader = Reader::from_str(markup);
    let config = reader.config_mut();
    config.expand_empty_elements = true;
    config.allow_dangling_amp = true;
    config.check_end_names = false;
    config.allow_unmatched_ends = true;

    // PHP warnings may stand before the root.
    reading.is_index = loop {
        match reader.read_event().unwrap_or(Event::Eof) {
            Event::Start(tag) if ROOTS.contains(&tag.local_name().as_ref()) => {
                break tag.local_name().as_ref() == "sitemapindex";
            }
            Event::Start(tag)
                if ["html", "head", "title", "body"].contains(&tag.name().as_ref().to_lowercase().as_str()) =>
            {
                return Err(Fault::NotASitemap("the file is an HTML page"));
            }
            Event::Eof => return Err(Fault::NotASitemap("the markup holds no sitemap or feed")),
            _ => {}
        }
    };

    let (mut depth, mut entry) = (1, None::<Entry>);
    while depth > 0 {
        let event = reader.read_event().map_err(|error| Fault::Flaw(format!("the XML is broken: {error}")))?;
        match (event, &mut entry) {
            (Event::Start(tag), None) => {
                depth += 1;
                if depth <= 3 && ENTRIES.contains(&tag.local_name().as_ref()) {
                    entry = Some(Entry { depth, ..Entry::default() });
                }
            }
            (Event::Start(tag), Some(entry)) => {
                depth += 1;
                if depth == entry.depth + 1 {
                    entry.open_field(&tag);
                }
            }
            (Event::End(_), _) => {
                if let Some(ended) = entry.take_if(|entry| entry.depth == depth) {
                    let url = if ended.url.trim().is_empty() { &ended.fallback_url } else { &ended.url };
                    crate::add(reading, url, &ended.modified)?;
                }
                depth -= 1;
            }
            (Event::Text(text), Some(entry)) => entry.push_text(&text, depth),
            (Event::CData(text), Some(entry)) => entry.push_text(&text, depth),
            (Event::GeneralRef(name), Some(entry)) => match name.resolve_char_ref() {
                Ok(Some(character)) => entry.push_text(character.encode_utf8(&mut [0; 4]), depth),
                _ => entry.push_text(resolve_xml_entity(&name).unwrap_or(&format!("&{};", &*name)), depth),
            },
            (Event::Eof, _) => return Err(Fault::Flaw("the XML ends before its closing tag".into())),
            _ => {}
        }
    }
    Ok(())
}
