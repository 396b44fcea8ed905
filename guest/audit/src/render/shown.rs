//! Texts and addresses from a site, made fit to show.

use kit::contacts::{EMAIL_MASK, PHONE_MASK};
use kit::text::{collapse, contains_any, head, is_invisible};
use url::Url;

use super::messages::Messages;
use crate::address::{readable, readable_host};

/// One line, with nothing that could steer a terminal or turn the text around.
pub fn line(text: &str) -> String {
    collapse(&text.replace(is_invisible, ""))
}

/// A line or an address, with hidden contacts named in the reader's language.
pub fn quoted(text: &str, messages: &Messages) -> String {
    let mut text = line(&readable(text));
    for (mask, key) in [(PHONE_MASK, "hidden-phone"), (EMAIL_MASK, "hidden-email")] {
        if text.contains(mask) {
            text = text.replace(mask, &messages.say(key));
        }
    }
    text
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

pub struct Address {
    pub label: String,
    /// None unless it is a whole web address.
    pub href: Option<String>,
}

impl Address {
    pub fn new(url: &str, messages: &Messages) -> Self {
        let is_masked = contains_any(url, &[PHONE_MASK, EMAIL_MASK]);
        let target = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https") && !is_masked);
        Self { label: quoted(url, messages), href: target.map(String::from) }
    }
}
