//! Resolves a page's links, and spares most of them the parser.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use url::{Position, Url};

use super::{Target, classify, classify_in};
use crate::scan::{self, Block};
use crate::text::contains_any;

/// What a page's addresses are relative to.
pub struct Base {
    pub url: Url,
    /// A browser sends a link's query in the page's own encoding.
    encoding: &'static Encoding,
    origin: String,
    /// The path up to its last slash.
    folder: String,
    /// It is on the web, and is no messenger's.
    is_plain_site: bool,
}

impl Base {
    pub fn new(url: Url, encoding: Option<&'static Encoding>) -> Self {
        let origin = url[..Position::BeforePath].to_owned();
        let is_plain_site = matches!(classify(&format!("{origin}/page"), None), Target::Web(_));
        let folder = url.path().trim_end_matches(|c| c != '/').to_owned();
        Self { url, encoding: encoding.unwrap_or(UTF_8), origin, folder, is_plain_site }
    }

    pub fn classify(&self, href: &str) -> Target {
        classify_in(href, Some(&self.url), self.encoding)
    }

    /// Whether a whole address is a plain path on this site, which `classify` would call a web page.
    pub fn is_own_address(&self, url: &str) -> bool {
        self.is_plain_site && url.strip_prefix(&self.origin).is_some_and(is_plain_path)
    }

    /// The address of a link that is a plain path on this site, as most are. It spares the parsing, and gives what
    /// `classify` would.
    pub fn own_address(&self, href: &str) -> Option<String> {
        let path = match href.strip_prefix(&self.origin) {
            Some(path) => Cow::Borrowed(path),
            None if is_page_file(href) => [&self.folder, href].concat().into(),
            None if may_start_with_host(href) => return None,
            None => href.into(),
        };
        (self.is_plain_site && is_plain_path(&path)).then(|| [self.origin.as_str(), &path].concat())
    }
}

/// Whether it is a bare name such as `prices.html`, which no one could mean for a host or a contact.
fn is_page_file(href: &str) -> bool {
    let stem = href.strip_suffix(".html").or_else(|| href.strip_suffix(".php")).unwrap_or_default();
    !stem.is_empty() && stem.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
}

/// Whether it could be a messenger's address that has lost its scheme, such as `/wa.me/77010001122`.
fn may_start_with_host(href: &str) -> bool {
    let first_segment = href.trim_start_matches('/').split(['/', '?']).next().unwrap_or_default();
    first_segment.contains('.') && !is_page_file(first_segment)
}

/// Whether it starts at the root, needs no escaping or resolving, and cannot be a contact in disguise.
fn is_plain_path(path: &str) -> bool {
    let is_plain = |block: Block| {
        let letters = block.within(b'a', b'z') | block.within(b'A', b'Z');
        letters | block.within(b'+', b'9') | block.is(b'_') | block.is(b'?') | block.is(b'=') | block.within(b'%', b'&')
    };
    // The escapes of Cyrillic and Persian letters start with these digits, and those of ASCII do not.
    let opens_letter_escape = |block: Block| {
        block.within(b'8', b'9') | block.within(b'A', b'B') | block.within(b'a', b'b') | block.is(b'D') | block.is(b'd')
    };
    let is_odd = |first: Block, second: Block| {
        !is_plain(first) | first.is(b'/') & second.within(b'.', b'/') | first.is(b'%') & !opens_letter_escape(second)
    };
    // Only a path with one of these pairs of letters can name Cloudflare's folder or a webmail's.
    let may_name_mail = |first: Block, second: Block| {
        let is = |block: Block, letter: u8| block.is(letter) | block.is(letter.to_ascii_uppercase());
        is(first, b'g') & is(second, b'i') | is(first, b'a') & is(second, b'i')
    };
    path.starts_with('/')
        && scan::find_pair(path.as_bytes(), 0, is_odd) == path.len()
        && (scan::find_pair(path.as_bytes(), 0, may_name_mail) == path.len()
            || !contains_any(&path.to_ascii_lowercase(), &["cdn-cgi/", "mail"]))
}
