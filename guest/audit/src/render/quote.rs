//! Quotations of a site's texts and addresses, with hidden contacts named in the reader's language.

use kit::contacts::{EMAIL_MASK, PHONE_MASK};
use kit::text::contains_any;
use url::Url;

use super::messages::Messages;
use super::shown::line;
use crate::address::readable;

/// Makes a text or an address one readable line, and translates the masks of hidden contacts.
pub fn quoted(text: &str, messages: &Messages) -> String {
    let mut text = line(&readable(text));
    for (mask, key) in [(PHONE_MASK, "hidden-phone"), (EMAIL_MASK, "hidden-email")] {
        if text.contains(mask) {
            text = text.replace(mask, &messages.say(key));
        }
    }
    text
}

pub struct Address {
    pub label: String,
    /// The link's target. It is None unless the address is HTTP or HTTPS and has no masked part.
    pub href: Option<String>,
}

impl Address {
    pub fn new(url: &str, messages: &Messages) -> Self {
        let is_masked = contains_any(url, &[PHONE_MASK, EMAIL_MASK]);
        let target = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https") && !is_masked);
        Self { label: quoted(url, messages), href: target.map(String::from) }
    }
}
