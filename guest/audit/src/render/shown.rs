//! Texts and addresses from a site, made fit to show.

use kit::text::{collapse, head, is_invisible};

use crate::address::readable_host;

/// One line, with nothing that could steer a terminal or turn the text around.
pub fn line(text: &str) -> String {
    collapse(&text.replace(is_invisible, ""))
}

/// Cut between words where there is a space to cut at.
pub fn shortened(text: &str, limit: usize) -> String {
    let kept = head(text, limit);
    if kept.len() == text.len() {
        return text.into();
    }
    let words = kept.rsplit_once(' ').map_or(kept, |(words, _)| words);
    format!("{}…", words.trim_end_matches([',', '.', ':', ';', '|', '—', '–', '-', ' ']))
}

/// A host, with its port if it has one. A saved page goes by words instead, which stay as they are.
pub fn site(name: &str) -> String {
    if name.contains(' ') {
        return line(name);
    }
    let (host, port) = name.split_at(name.find(':').unwrap_or(name.len()));
    line(&format!("{}{port}", readable_host(host)))
}
